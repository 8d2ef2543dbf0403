//! Seeded choices.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

const VARIABLE: &str = "FLEETWARDEN_SEED";

/// A generator that repeats itself for the same seed.
pub struct Random(fastrand::Rng);

impl Random {
    /// A generator with the seed from the environment, or else a fixed one.
    pub fn seeded() -> Result<Self> {
        let seed = std::env::var(VARIABLE).map_or(Ok(1), |seed| seed.parse());
        let seed = seed.with_context(|| format!("{VARIABLE} is not a number"))?;
        Ok(Self(fastrand::Rng::with_seed(seed)))
    }

    pub fn between(&mut self, least: u64, most: u64) -> u64 {
        self.0.u64(least..=most)
    }

    pub fn one_in(&mut self, count: u64) -> bool {
        self.between(1, count) == 1
    }

    pub fn pick<T: Clone, const N: usize>(&mut self, options: [T; N]) -> T {
        options[self.0.usize(..N)].clone()
    }

    /// One or two of the options.
    pub fn some<T: Clone, const N: usize>(&mut self, options: [T; N]) -> Vec<T> {
        let count = self.0.usize(1..=2);
        self.0.choose_multiple(options, count)
    }
}

/// How often each outcome came up, so that a generator cannot drift into easy cases unnoticed.
#[derive(Debug, Default)]
pub struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    pub fn count(&mut self, outcome: &'static str) {
        *self.0.entry(outcome).or_default() += 1;
    }

    /// Prints the counts, and fails if one of `outcomes` is rare.
    pub fn require(&self, outcomes: &[&str]) -> Result<()> {
        println!("{:?}", self.0);
        for outcome in outcomes {
            let count = self.0.get(outcome).copied().unwrap_or_default();
            ensure!(
                count >= 5,
                "only {count} random cases came out as {outcome}"
            );
        }
        Ok(())
    }
}
