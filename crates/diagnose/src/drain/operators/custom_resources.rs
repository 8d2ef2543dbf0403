//! Reads the operators' own objects, in the clusters that have pods of those operators.

use std::collections::HashMap;

use fleetwarden_rules::kubernetes::kinds::{POSTGRES_CLUSTER, plural};
use fleetwarden_rules::kubernetes::{ObjectId, OwnedObject};
use fleetwarden_rules::upstream::operators::longhorn::{self, DrainPolicy, Replica};
use fleetwarden_rules::upstream::operators::{Operator, kubevirt};

use super::has_label;
use crate::drain::node::Node;
use crate::drain::placement::{find_autoscaler, has_all_nodes};
use crate::drain::pod::Pod;
use crate::{Coverage, Extent, ObjectSource, Query, Unread};

#[derive(Default)]
pub(in crate::drain) struct CustomResources {
    /// The operators of which the cluster has a pod that they hold back.
    pub(super) operators: Vec<Operator>,
    /// Whether the pods of every namespace were read.
    pub(super) has_all_pods: bool,
    pub(super) has_all_nodes: bool,
    pub(super) has_autoscaler: bool,
    /// The PostgreSQL clusters and the VirtualMachineInstances, which own pods.
    pub(super) owners: HashMap<ObjectId, OwnedObject>,
    /// Longhorn's replicas, by volume.
    pub(super) volumes: HashMap<String, Vec<Replica>>,
    pub(super) drain_policy: Option<DrainPolicy>,
}

impl CustomResources {
    /// Makes the answer partial if it lacks a kind that alone can show that a drain hangs.
    pub fn read<S: ObjectSource>(
        source: &S,
        nodes: &[Node],
        pods: &[Pod],
        namespace: Option<&str>,
        coverage: &mut Coverage,
    ) -> Self {
        let is_present =
            |operator: &Operator| pods.iter().any(|pod| has_label(pod, operator.held_pods()));
        let operators = Vec::from_iter(Operator::ALL.into_iter().filter(is_present));
        let mut resources = Self {
            has_all_pods: namespace.is_none(),
            has_all_nodes: !operators.is_empty() && has_all_nodes(S::EXTENT, nodes, pods),
            has_autoscaler: !operators.is_empty()
                && find_autoscaler(source, nodes, pods, coverage).is_some(),
            ..Self::default()
        };
        let list = |group, kind| list(source, group, kind, |query| query.within(namespace));
        for operator in &operators {
            match operator {
                Operator::CloudNativePg => {
                    match list(POSTGRES_CLUSTER.group, POSTGRES_CLUSTER.name) {
                        Ok(clusters) => resources.owners.extend(clusters),
                        Err(unread) => coverage.note(format!(
                            "CloudNativePG is taken to reconcile each of its clusters: {unread}"
                        )),
                    }
                }
                Operator::KubeVirt => {
                    let instances = list(kubevirt::GROUP, kubevirt::INSTANCE_KIND);
                    (resources.owners).extend(coverage.ok_or_record(instances).unwrap_or_default());
                }
                Operator::Longhorn => {
                    let replicas = list(longhorn::GROUP, longhorn::REPLICA_KIND);
                    for (_, object) in coverage.ok_or_record(replicas).unwrap_or_default() {
                        let replica = Replica::of(object.get());
                        let volume = resources.volumes.entry(replica.volume.clone());
                        volume.or_default().push(replica);
                    }
                    resources.drain_policy = drain_policy(source, namespace);
                }
                Operator::Rook | Operator::Strimzi => {}
            }
        }
        Self {
            operators,
            ..resources
        }
    }
}

fn drain_policy(source: &impl ObjectSource, namespace: Option<&str>) -> Option<DrainPolicy> {
    let narrow = |query: Query| query.within(namespace).named(longhorn::DRAIN_POLICY);
    let settings = list(source, longhorn::GROUP, longhorn::SETTING_KIND, narrow).ok()?;
    let (_, setting) = settings.first()?;
    Some(DrainPolicy::of(setting.get()))
}

fn list<S: ObjectSource>(
    source: &S,
    group: &str,
    kind: &str,
    narrow: impl Fn(Query) -> Query,
) -> Result<Vec<(ObjectId, OwnedObject)>, Unread> {
    let Some(resource) = source.discover()?.find(group, kind) else {
        let name = format!("{}.{group}", plural(kind));
        let reason = match S::EXTENT {
            Extent::Cluster => "the cluster does not serve it".to_owned(),
            Extent::Dump => format!("the dump has none; add `kubectl get {name} -A -o yaml`"),
        };
        return Err(Unread::new(name, reason));
    };
    let objects: Vec<OwnedObject> = source.list(narrow(resource.all()))?;
    let identified = objects.into_iter().map(|object| {
        let id = resource.id(&object.get().namespace, &object.get().name);
        (id, object)
    });
    Ok(identified.collect())
}
