//! What rules see offline: the input files as the cluster, and a clock.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};

use fleetwarden_rules::{Lookup, LookupError, PolicyName, Target, Timestamp, World};
use serde_json::Value;

use crate::Cluster;

/// The time at which a run judges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The present. Stored requests are of unknown age, so the rules on freshness are skipped.
    Present(Timestamp),
    /// A time that the user chose, at which the requests count as made.
    Chosen(Timestamp),
}

impl Clock {
    /// The time, if the user chose it.
    pub fn chosen(self) -> Option<Timestamp> {
        matches!(self, Self::Chosen(_)).then(|| self.now())
    }

    /// The time.
    pub fn now(self) -> Timestamp {
        let (Self::Present(now) | Self::Chosen(now)) = self;
        now
    }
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
        self.clock.now()
    }

    fn request_time(&self) -> Option<Timestamp> {
        self.clock.chosen()
    }
}

/// The lists of a cluster that does not change, each made once.
#[derive(Default)]
pub(crate) struct Lists(RefCell<HashMap<String, String>>);

/// The world as one policy needs it for one request.
pub(crate) struct RequestWorld<'a> {
    lists: &'a Lists,
    world: &'a OfflineWorld<'a>,
    /// The only one whose items the policy keeps, if that is so.
    namespace: Option<&'a str>,
}

impl Lists {
    pub fn world<'a>(
        &'a self,
        world: &'a OfflineWorld<'a>,
        policy: PolicyName,
        request: &'a Value,
    ) -> RequestWorld<'a> {
        let mut objects = [
            "/object/metadata/namespace",
            "/oldObject/metadata/namespace",
        ]
        .into_iter();
        let namespace = objects.find_map(|it| request.pointer(it)?.as_str());
        let namespace = namespace.filter(|_| policy == PolicyName::HaPdb);
        RequestWorld {
            lists: self,
            world,
            namespace,
        }
    }
}

impl World for RequestWorld<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        if lookup.target != Target::List {
            return self.world.look_up(lookup);
        }
        let mut lookup = *lookup;
        lookup.namespace = self.namespace;
        match self.lists.0.borrow_mut().entry(format!("{lookup:?}")) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(free) => Ok(free.insert(self.world.look_up(&lookup)?).clone()),
        }
    }

    fn now(&self) -> Timestamp {
        self.world.now()
    }

    fn request_time(&self) -> Option<Timestamp> {
        self.world.request_time()
    }
}
