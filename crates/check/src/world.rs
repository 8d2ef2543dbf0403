//! What rules see offline: the input files as the cluster, and a clock.

use std::cell::{OnceCell, RefCell};
use std::collections::hash_map::{Entry, HashMap};

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::group_and_version;
use fleetwarden_rules::{Lookup, LookupError, Needs, PolicyName, Target, Timestamp, World};
use serde_json::Value;

use crate::Cluster;
use crate::cluster::Families;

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

/// A world that answers look-ups from objects in memory.
pub struct OfflineWorld<'a> {
    /// The objects.
    pub cluster: &'a Cluster,
    /// The time.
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

/// A cache of a cluster's lists. A list is kept until an object of its kind changes.
#[derive(Default)]
pub(crate) struct ListCache {
    /// The replies to look-ups, by group and kind.
    replies: RefCell<HashMap<(String, String), HashMap<ListKey, String>>>,
    /// The index of linked objects. If there is one, a policy that needs linked objects gets lists
    /// of one family.
    families: Option<Families>,
}

/// What tells one list of a kind from another.
#[derive(PartialEq, Eq, Hash)]
struct ListKey {
    api_version: String,
    namespace: Option<String>,
    field_masks: Vec<String>,
}

/// The world as one policy needs it for one request.
pub(crate) struct RequestWorld<'a> {
    lists: &'a ListCache,
    world: &'a OfflineWorld<'a>,
    policy: PolicyName,
    /// The request's new and old object, where it has them.
    versions: Vec<&'a Value>,
    /// The objects that are linked to the request's, for a policy that needs no others.
    family: OnceCell<Cluster>,
}

impl ListCache {
    pub fn by_family(families: Option<Families>) -> Self {
        Self {
            families,
            ..Self::default()
        }
    }

    /// Drops the lists that a change to this object makes stale.
    pub fn invalidate(&mut self, id: &ObjectId) {
        let kind = (id.group.clone(), id.kind.clone());
        self.replies.get_mut().remove(&kind);
    }

    pub fn world<'a>(
        &'a self,
        world: &'a OfflineWorld<'a>,
        policy: PolicyName,
        request: &'a Value,
    ) -> RequestWorld<'a> {
        let versions = ["object", "oldObject"].map(|key| request.get(key));
        RequestWorld {
            lists: self,
            world,
            policy,
            versions: versions.into_iter().flatten().collect(),
            family: OnceCell::new(),
        }
    }
}

impl RequestWorld<'_> {
    fn family(&self) -> Option<&Cluster> {
        let families = self.lists.families.as_ref();
        let families = families.filter(|_| self.policy.checks().needs == Needs::LinkedObjects)?;
        let find = || self.world.cluster.subset(families.around(&self.versions));
        Some(self.family.get_or_init(find))
    }
}

impl World for RequestWorld<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        if lookup.target != Target::List {
            return self.world.look_up(lookup);
        } else if let Some(family) = self.family() {
            return family.look_up(lookup);
        }
        let (group, _) = group_and_version(lookup.api_version);
        let mut replies = self.lists.replies.borrow_mut();
        let replies = replies.entry((group.to_owned(), lookup.kind.to_owned()));
        let key = ListKey {
            api_version: lookup.api_version.to_owned(),
            namespace: lookup.namespace.map(String::from),
            field_masks: lookup.field_masks.iter().map(ToString::to_string).collect(),
        };
        match replies.or_default().entry(key) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(free) => Ok(free.insert(self.world.look_up(lookup)?).clone()),
        }
    }

    fn now(&self) -> Timestamp {
        self.world.now()
    }

    fn request_time(&self) -> Option<Timestamp> {
        self.world.request_time()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use fleetwarden_manifests::request::{self, ObjectWrite};
    use serde_json::json;

    use super::*;
    use crate::Case;

    const CLOCK: Clock = Clock::Chosen(Timestamp::from_unix(0));

    #[test]
    fn a_list_keeps_its_namespace_and_shows_what_was_stored_since() {
        let service = |namespace: &str, name: &str| {
            let metadata = json!({"namespace": namespace, "name": name});
            json!({"apiVersion": "v1", "kind": "Service", "metadata": metadata})
        };
        let count = |lists: &ListCache, cluster: &Cluster| {
            let world = OfflineWorld {
                cluster,
                clock: CLOCK,
            };
            let world = lists.world(&world, PolicyName::DeletionProtection, &Value::Null);
            let reply = world.look_up(&Lookup {
                api_version: "v1",
                kind: "Service",
                namespace: Some("a"),
                target: Target::List,
                field_masks: &[],
            });
            reply.unwrap().matches(r#""name":"#).count()
        };
        let (mut lists, mut cluster) = (ListCache::default(), Cluster::default());
        cluster.store(&service("a", "one"));
        cluster.store(&service("b", "two"));
        assert_eq!(count(&lists, &cluster), 1);
        cluster.store(&service("a", "three"));
        lists.invalidate(&ObjectId::of(&service("a", "three")));
        assert_eq!(count(&lists, &cluster), 2);
    }

    /// A family that lacks a link which the policy follows would let a deletion pass.
    #[test]
    fn in_every_case_a_family_gives_the_findings_of_the_whole_cluster() {
        let name = PolicyName::DeletionProtection;
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../../policies/deletion-protection/cases");
        let read = |file: &str| fs::read(folder.join(file)).map_err(|error| error.to_string());
        let paths = fs::read_dir(&folder)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let mut findings = 0;
        for path in paths.filter(|path| path.is_file()) {
            let case = Case::read(&fs::read(&path).unwrap(), &read).unwrap();
            let policy = name.load(case.settings()).unwrap();
            let steps = case.run_keeping_inputs().steps.into_iter();
            for (number, input) in steps.filter_map(|step| step.input).enumerate() {
                // Between two revisions, the cluster holds each object that is written.
                let mut cluster = input.cluster;
                for key in ["oldObject", "object"] {
                    let version = input.request.as_ref().and_then(|request| request.get(key));
                    version.inspect(|object| cluster.store(object));
                }
                let cluster = &cluster;
                let whole = OfflineWorld {
                    cluster,
                    clock: CLOCK,
                };
                let lists =
                    ListCache::by_family(Some(Families::of(cluster, policy.links().unwrap())));
                let stored = cluster.iter().filter(|_| number == 0);
                let deletions = stored.map(|(id, _)| {
                    request::for_write(ObjectWrite::Delete(&cluster.object(id).unwrap()))
                });
                for request in deletions.chain(input.request) {
                    let judge = |world: &dyn World| {
                        let verdict = policy.admit(&request.to_string(), world).unwrap();
                        Vec::from_iter(verdict.findings().iter().map(|finding| finding.message()))
                    };
                    let expected = judge(&whole);
                    let found = judge(&lists.world(&whole, name, &request));
                    assert_eq!(found, expected, "{}: {request}", path.display());
                    findings += expected.len();
                }
            }
        }
        assert!(findings > 100, "{findings}");
    }
}
