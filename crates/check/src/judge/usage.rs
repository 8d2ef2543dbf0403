//! Tells which plain objects the rules had a use for as they checked requests and watch events.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use fleetwarden_manifests::{Manifest, request};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::group_and_version;
use fleetwarden_rules::{Lookup, LookupError, Needs, Target, Timestamp, World};
use serde_json::Value;

use super::budget_pods::PodLinks;
use crate::Config;
use crate::cluster::strings;

/// A group and the name of a kind.
type GroupKind = (String, String);

/// What the requests were about, and what their rules asked for.
#[derive(Default)]
pub(super) struct Usage {
    /// The requests' own objects, and the look-ups. A list has no name, and a list of all
    /// namespaces has no namespace either.
    read: RefCell<HashSet<ObjectId>>,
    /// The strings in the requests' objects, by the kind of those objects.
    names: BTreeMap<GroupKind, HashSet<String>>,
    /// The pods of the requests' workloads, and the selectors of their budgets.
    pods: PodLinks,
}

/// A world that records each look-up in a [`Usage`].
pub(super) struct RecordingWorld<'a> {
    usage: &'a Usage,
    world: &'a dyn World,
}

impl Usage {
    pub fn add_request(&mut self, request: &Value) {
        let subject = request::subject(request);
        let kind = (subject.group.clone(), subject.kind.clone());
        let versions = ["object", "oldObject"].map(|key| request.get(key));
        let has_pods = |object: &&Value| object["spec"].get("selector").is_some();
        for object in versions.into_iter().flatten().filter(has_pods) {
            self.pods.add(&subject, &object.to_string());
        }
        let names = versions.into_iter().flatten().flat_map(strings);
        (self.names.entry(kind).or_default()).extend(names.map(String::from));
        self.read.get_mut().insert(subject);
    }

    pub fn recording<'a>(&'a self, world: &'a dyn World) -> RecordingWorld<'a> {
        RecordingWorld { usage: self, world }
    }

    /// The objects that no rule has read, and that no request refers to.
    pub fn unused<'a>(
        &'a self,
        manifests: &'a [&'a Manifest],
        config: &Config,
    ) -> impl Iterator<Item = &'a Manifest> {
        let referred = self.references(config);
        let is_referred = move |id: &ObjectId| {
            (referred.iter()).any(|((group, kind), names)| {
                *group == id.group && *kind == id.kind && names.contains(&id.name)
            })
        };
        let is_read_by_name = |id: &ObjectId| self.read.borrow().contains(id);
        let mut pods = self.pods.clone();
        for manifest in manifests
            .iter()
            .filter(|manifest| is_read_by_name(&manifest.id))
        {
            pods.add(&manifest.id, &manifest.json);
        }
        // A list of workloads or budgets also returns those that have nothing to do with a request.
        let is_read = move |manifest: &Manifest| {
            is_read_by_name(&manifest.id)
                || (self.has_listed(&manifest.id)
                    && !(is_about_pods(&manifest.id) && pods.leave_out(manifest)))
        };
        // No look-up is answered with an object that a wrapper sends to another cluster.
        manifests.iter().copied().filter(move |manifest| {
            manifest.cluster.is_some() || !(is_read(manifest) || is_referred(&manifest.id))
        })
    }

    fn has_listed(&self, id: &ObjectId) -> bool {
        let in_namespace = ObjectId {
            name: String::new(),
            ..id.clone()
        };
        let in_cluster = ObjectId {
            namespace: String::new(),
            ..in_namespace.clone()
        };
        let read = self.read.borrow();
        [&in_namespace, &in_cluster]
            .iter()
            .any(|asked| read.contains(*asked))
    }

    /// Each kind that a policy may look up for the requests, with the names that those mention.
    ///
    /// A rule skips a look-up that cannot change its verdict, so a NodePool that stops saying Ready
    /// no longer has its MachineHealthCheck read. That object is still a part of the question. A
    /// policy that lists a namespace follows no names.
    fn references(&self, config: &Config) -> Vec<(GroupKind, &HashSet<String>)> {
        let mut references = Vec::new();
        for policy in config.policies().map(|policy| policy.name()) {
            if policy.checks().needs == Needs::Namespace {
                continue;
            }
            let registration = policy.registration();
            for ((group, kind), names) in &self.names {
                if registration.knows(group, kind) {
                    references.extend(registration.lookups.iter().map(|resource| {
                        let (group, _) = group_and_version(&resource.api_version);
                        ((group.to_owned(), resource.kind.clone()), names)
                    }));
                }
            }
        }
        references
    }
}

/// Whether the object is one of Kubernetes' own workloads, or a budget. A MachineDeployment has a
/// template with labels too.
fn is_about_pods(id: &ObjectId) -> bool {
    ["apps", "batch", "policy"].contains(&id.group.as_str())
}

impl World for RecordingWorld<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let name = match lookup.target {
            Target::List => "",
            Target::Get { name, .. } => name,
        };
        self.usage.read.borrow_mut().insert(ObjectId {
            group: group_and_version(lookup.api_version).0.to_owned(),
            namespace: lookup.namespace.unwrap_or_default().to_owned(),
            ..ObjectId::named(lookup.kind, name)
        });
        self.world.look_up(lookup)
    }

    fn now(&self) -> Timestamp {
        self.world.now()
    }

    fn request_time(&self) -> Option<Timestamp> {
        self.world.request_time()
    }
}
