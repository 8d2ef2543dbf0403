//! What rules see offline: the input files as the cluster, and a clock.

use fleetwarden_rules::{Lookup, LookupError, Timestamp, World};

use crate::Cluster;

/// The time at which a run judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The present. Stored requests are of unknown age, so the rules on freshness are skipped.
    Present(Timestamp),
    /// A time that the user chose, at which the requests count as made.
    Chosen(Timestamp),
}

pub(crate) struct OfflineWorld<'a> {
    pub cluster: &'a Cluster,
    pub clock: Clock,
}

impl World for OfflineWorld<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        self.cluster.look_up(lookup)
    }

    fn now(&self) -> Timestamp {
        let (Clock::Present(now) | Clock::Chosen(now)) = self.clock;
        now
    }

    fn request_time(&self) -> Option<Timestamp> {
        matches!(self.clock, Clock::Chosen(_)).then(|| self.now())
    }
}
