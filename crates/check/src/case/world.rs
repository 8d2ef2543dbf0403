//! The cluster and the clock of one step, with the faults that the step asks for.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::time::Duration;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{Lookup, LookupError, Timestamp, World};

use super::format::{LookupFault, Lookups};
use crate::Cluster;

/// The time for which lists omit the objects under the step's `lagging`.
const LAG: Duration = Duration::from_millis(500);

pub(super) struct StepWorld<'a> {
    cluster: &'a Cluster,
    faults: &'a Lookups,
    now: Timestamp,
    kinds_read: RefCell<BTreeSet<String>>,
    waited: Cell<Duration>,
}

impl<'a> StepWorld<'a> {
    pub fn new(cluster: &'a Cluster, faults: &'a Lookups, now: Timestamp) -> Self {
        Self {
            cluster,
            faults,
            now,
            kinds_read: RefCell::default(),
            waited: Cell::default(),
        }
    }

    /// Resets the world for the next evaluation. Returns a failure if this one looked up more kinds
    /// than the step allows.
    pub fn finish(&self) -> Option<String> {
        self.waited.take();
        let read = Vec::from_iter(self.kinds_read.take());
        let most = self.faults.at_most.filter(|&most| read.len() > most)?;
        let read = read.join(", ");
        Some(format!("look-ups: read {read}; expected at most {most}"))
    }
}

impl World for StepWorld<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        self.kinds_read.borrow_mut().insert(lookup.kind.to_owned());
        let lags = |id: &ObjectId| {
            let mut lagging = self.faults.lagging.iter();
            self.waited.get() < LAG
                && lagging.any(|entry| entry.split_once('/') == Some((&id.kind, &id.name)))
        };
        match self.faults.fail {
            Some(LookupFault::NotGranted) => Err(LookupError::NotGranted),
            Some(LookupFault::Forbidden) => Err(LookupError::Forbidden {
                user: "system:serviceaccount:kubewarden:policy-server".to_owned(),
            }),
            Some(LookupFault::UnknownKind) => Err(LookupError::UnknownKind),
            Some(LookupFault::Garbage) => Ok("<html>Bad Gateway".to_owned()),
            None => self.cluster.look_up_lagging(lookup, &lags),
        }
    }

    fn pause(&self, length: Duration) {
        self.waited.update(|waited| waited.saturating_add(length));
    }

    fn now(&self) -> Timestamp {
        self.now
    }
}
