//! What this crate's tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::{Lookup, LookupError, Timestamp, World};

/// The settings of a property test that runs the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x666c_6565_7477),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A cluster that grants no look-up, with its clock stopped at an RFC 3339 time.
pub struct StoppedAt(pub &'static str);

impl World for StoppedAt {
    fn look_up(&self, _: &Lookup<'_>) -> Result<String, LookupError> {
        Err(LookupError::NotGranted)
    }

    fn now(&self) -> Timestamp {
        self.0.parse().unwrap()
    }
}
