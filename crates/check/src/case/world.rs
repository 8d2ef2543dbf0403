//! The cluster and the clock of one step, with the faults that the step asks for.

use std::cell::Cell;

use fleetwarden_rules::{Lookup, LookupError, Timestamp, World};

use super::format::{Failure, Lookups};
use crate::{Cluster, ObjectId};

pub(super) struct StepWorld<'a> {
    cluster: &'a Cluster,
    faults: &'a Lookups,
    now: Timestamp,
    lookups: Cell<usize>,
}

impl<'a> StepWorld<'a> {
    pub fn new(cluster: &'a Cluster, faults: &'a Lookups, now: Timestamp) -> Self {
        Self {
            cluster,
            faults,
            now,
            lookups: Cell::new(0),
        }
    }

    /// A complaint, if more look-ups were made since the last call than the step allows.
    pub fn take_excess(&self) -> Option<String> {
        let made = self.lookups.take();
        let most = self.faults.at_most.filter(|&most| made > most)?;
        Some(format!("look-ups: made {made}, expected at most {most}"))
    }
}

impl World for StepWorld<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        self.lookups.set(self.lookups.get() + 1);
        let lags = |id: &ObjectId| {
            let mut lagging = self.faults.lagging.iter();
            lagging.any(|entry| entry.split_once('/') == Some((&id.kind, &id.name)))
        };
        match self.faults.fail {
            Some(Failure::NotGranted) => Err(LookupError::NotGranted),
            Some(Failure::UnknownKind) => Err(LookupError::UnknownKind),
            Some(Failure::Garbage) => Ok("<html>Bad Gateway".to_owned()),
            None => self.cluster.look_up_lagging(lookup, &lags),
        }
    }

    fn now(&self) -> Timestamp {
        self.now
    }
}
