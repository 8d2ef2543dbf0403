//! Fuzz targets for the four kinds of input: requests, settings, host replies and manifests.
//!
//! For the first three, an input's first two bytes pick one step of the project's cases, and the
//! rest replaces that step's request, settings or replies.

mod invariants;
mod samples;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use serde_json::Value;

use self::samples::Sample;

/// The input that a target varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FuzzTarget {
    /// An admission request, or an adapter's report.
    Request,
    /// A policy's settings.
    Settings,
    /// What the host answers to look-ups.
    Reply,
    /// A file for `fleetwarden check`.
    Manifest,
}

fn samples() -> Result<&'static [Sample]> {
    static SAMPLES: OnceLock<Result<Vec<Sample>>> = OnceLock::new();
    let samples = SAMPLES.get_or_init(samples::from_cases).as_deref();
    samples.map_err(|error| anyhow!("cannot read the cases: {error:#}"))
}

impl FuzzTarget {
    /// Runs one input. An error is a broken invariant.
    pub fn run(self, input: &[u8]) -> Result<()> {
        if self == Self::Manifest {
            return invariants::report(input);
        }
        let Some((pick, text)) = input.split_first_chunk() else {
            return Ok(());
        };
        let samples = samples()?;
        let mut sample = samples[usize::from(u16::from_le_bytes(*pick)) % samples.len()].clone();
        *self.part(&mut sample) = String::from_utf8_lossy(text).into_owned();
        invariants::verdict(&sample)
    }

    fn part(self, sample: &mut Sample) -> &mut String {
        match self {
            Self::Request | Self::Manifest => &mut sample.request,
            Self::Settings => &mut sample.settings,
            Self::Reply => &mut sample.replies,
        }
    }

    /// Good inputs to start from.
    pub fn seeds(self) -> Result<Vec<Vec<u8>>> {
        let mut seen = BTreeSet::new();
        let mut seeds = Vec::new();
        for (pick, sample) in (0..=u16::MAX).zip(samples()?) {
            let text = self.part(&mut sample.clone()).clone();
            if text.is_empty() || !seen.insert((sample.policy, text.clone())) {
                continue;
            }
            if self == Self::Manifest {
                seeds.extend([as_manifests(sample)?.into_bytes(), text.into_bytes()]);
            } else {
                seeds.push([&pick.to_le_bytes(), text.as_bytes()].concat());
            }
        }
        Ok(seeds)
    }

    /// Writes the seeds into a folder, as a corpus for libFuzzer.
    pub fn write_seeds(self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        for (index, seed) in self.seeds()?.iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
        Ok(())
    }
}

/// The sample's object as block YAML with an anchor, and then the lists that it looked up.
fn as_manifests(sample: &Sample) -> Result<String> {
    let request: Value = serde_json::from_str(&sample.request)?;
    let fields = request["object"].as_object().into_iter().flatten();
    let object: String = fields
        .map(|(key, value)| format!("{key}: &{key} {value}\n"))
        .collect();
    let lists = sample.replies.replace('\n', "\n---\n");
    Ok(format!(
        "# Source: chart/templates/a.yaml\n{object}x:\n  - <<: *metadata\n    y: |\n      z\n---\n{lists}"
    ))
}

/// Makes a binary the libFuzzer target for one [`FuzzTarget`]. Built without `cargo fuzz`, it writes
/// that target's seeds into the folder that it is given.
#[macro_export]
macro_rules! target {
    ($target:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|input: &[u8]| {
            let outcome = $crate::FuzzTarget::$target.run(input);
            assert!(outcome.is_ok(), "{outcome:?}");
        });

        #[cfg(not(fuzzing))]
        fn main() -> anyhow::Result<()> {
            let folder = std::env::args_os().nth(1);
            let folder = anyhow::Context::context(folder, "name a folder for the seeds")?;
            $crate::FuzzTarget::$target.write_seeds(folder.as_ref())
        }
    };
}
