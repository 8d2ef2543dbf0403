//! The objects besides pods and nodes on which a replacement depends. Each kind is read only if a
//! drain may wait for a replacement that it concerns.

use std::collections::{BTreeSet, HashMap};

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::kubernetes::Selector;
use fleetwarden_rules::kubernetes::kinds::{
    NAMESPACE, NODE, PERSISTENT_VOLUME_CLAIM, SERVICE, Scope, plural,
};
use fleetwarden_rules::upstream::node_autoscalers::{
    HOSTED_LABEL, NodeAutoscaler, STATUS_CONFIG_MAP,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::node_rules::NodeSelector;
use super::webhook::{Configuration, Service, Webhook};
use crate::drain::node::Node;
use crate::drain::pod::Pod;
use crate::metadata::{Labels, Metadata, PartialObjectMetadata};
use crate::{Coverage, Extent, ObjectSource, Query, Resource};

/// The label that the API server gives every Namespace.
const NAME_LABEL: &str = "kubernetes.io/metadata.name";

#[derive(Default)]
pub struct Surroundings {
    /// Whether the input has every node, as far as can be told.
    pub has_all_nodes: bool,
    /// Whether the input has the pods of every namespace.
    pub has_all_pods: bool,
    pub autoscaler: Option<NodeAutoscaler>,
    /// The webhooks that refuse a new pod when they cannot be reached.
    pub webhooks: Vec<Webhook>,
    namespaces: HashMap<String, Labels>,
    /// The names of the volumes, by the namespace and name of their claims.
    claims: HashMap<(String, String), String>,
    /// The node affinity of each volume that has one.
    volumes: HashMap<String, NodeSelector>,
}

#[derive(Deserialize)]
struct WithSpec<T> {
    metadata: Metadata,
    #[serde(default)]
    spec: T,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ClaimSpec {
    volume_name: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct VolumeSpec {
    node_affinity: VolumeAffinity,
}

#[derive(Default, Deserialize)]
struct VolumeAffinity {
    required: Option<NodeSelector>,
}

/// Lists kinds, and remembers those of which the input has nothing.
struct Lister<'a, S> {
    source: &'a S,
    namespace: Option<&'a str>,
    coverage: &'a mut Coverage,
    absent: Vec<String>,
}

impl<S: ObjectSource> Lister<'_, S> {
    fn list<T: DeserializeOwned>(&mut self, query: Query) -> Vec<T> {
        let plural = query.resource.plural.clone();
        let listed = self.source.list(query.within(self.namespace));
        if listed.as_ref().is_ok_and(Vec::is_empty) {
            self.absent.push(plural);
        }
        self.coverage.ok_or_record(listed).unwrap_or_default()
    }
}

/// The query for a kind that no policy knows.
fn all(api_version: &str, kind: &str, scope: Scope) -> Query {
    let resource = Resource {
        api_version: api_version.into(),
        kind: kind.into(),
        plural: plural(kind),
        scope,
    };
    resource.all()
}

impl Surroundings {
    /// `waiting` are the pods that share a node and a budget with another pod. Only their
    /// replacements can hold up a drain.
    pub fn read<S: ObjectSource>(
        source: &S,
        namespace: Option<&str>,
        nodes: &[Node],
        pods: &[Pod],
        waiting: &[&Pod],
        coverage: &mut Coverage,
    ) -> Self {
        if waiting.is_empty() {
            return Self::default();
        }
        let mut found = Self {
            has_all_nodes: has_all_nodes(S::EXTENT, nodes, pods),
            has_all_pods: S::EXTENT == Extent::Cluster && namespace.is_none(),
            autoscaler: find_autoscaler(source, nodes, pods, coverage),
            ..Self::default()
        };
        let mut lister = Lister {
            source,
            namespace,
            coverage,
            absent: Vec::from_iter((!found.has_all_nodes).then(|| plural(NODE.name))),
        };
        if waiting.iter().any(|pod| !pod.spec.claims.is_empty()) {
            found.read_volumes(&mut lister);
        }
        found.read_webhooks(&mut lister);
        let mut terms = pods.iter().flat_map(|pod| {
            let needs = &pod.spec.needs;
            needs.affinity.iter().chain(&needs.anti_affinity)
        });
        if found.webhooks.iter().any(Webhook::selects_namespaces)
            || terms.any(|term| {
                (term.namespace_selector.as_ref()).is_some_and(|labels| !labels.selects_all())
            })
        {
            let listed: Vec<PartialObjectMetadata> =
                lister.list(Query::all(&NAMESPACE).metadata_only());
            let labels = (listed.into_iter())
                .map(|PartialObjectMetadata { metadata }| (metadata.name, metadata.labels));
            found.namespaces = labels.collect();
        }
        if S::EXTENT == Extent::Dump && !lister.absent.is_empty() {
            let absent = some_of(&lister.absent, usize::MAX);
            coverage.note(format!(
                "the dump lacks {absent}, so it was not checked whether those stop a replacement"
            ));
        }
        found
    }

    fn read_volumes(&mut self, lister: &mut Lister<'_, impl ObjectSource>) {
        let claims: Vec<WithSpec<ClaimSpec>> = lister.list(Query::all(&PERSISTENT_VOLUME_CLAIM));
        let volumes: Vec<WithSpec<VolumeSpec>> =
            lister.list(all("v1", "PersistentVolume", Scope::Cluster));
        let claims = claims.into_iter().map(|WithSpec { metadata, spec }| {
            ((metadata.namespace, metadata.name), spec.volume_name)
        });
        let volumes = (volumes.into_iter())
            .filter_map(|volume| Some((volume.metadata.name, volume.spec.node_affinity.required?)));
        (self.claims, self.volumes) = (claims.collect(), volumes.collect());
    }

    fn read_webhooks(&mut self, lister: &mut Lister<'_, impl ObjectSource>) {
        let mut hooks = Vec::new();
        for kind in [
            "MutatingWebhookConfiguration",
            "ValidatingWebhookConfiguration",
        ] {
            let query = all("admissionregistration.k8s.io/v1", kind, Scope::Cluster);
            let configurations: Vec<Configuration> = lister.list(query);
            hooks.extend((configurations.into_iter()).flat_map(|found| found.gating_pods(kind)));
        }
        if !hooks.is_empty() {
            let services: Vec<Service> = lister.list(Query::all(&SERVICE));
            let served = hooks.into_iter().filter_map(|hook| hook.behind(&services));
            self.webhooks = served.collect();
        }
    }

    /// The pod's volumes that only some nodes can reach, each with its name.
    pub fn volumes_of(&self, pod: &Pod) -> Vec<(&str, &NodeSelector)> {
        let volumes = pod.spec.claims.iter().filter_map(|claim| {
            let volume = (self.claims).get(&(pod.metadata.namespace.clone(), claim.clone()))?;
            Some((&**volume, self.volumes.get(volume)?))
        });
        volumes.collect()
    }

    /// Whether a selector matches a Namespace, if the input tells.
    pub fn selects_namespace(&self, selector: &Selector<'_>, name: &str) -> Option<bool> {
        if let Some(labels) = self.namespaces.get(name) {
            return Some(labels.are_selected_by(selector));
        }
        let asks_name_alone = (selector.requirements().iter()).all(|term| term.key == NAME_LABEL);
        asks_name_alone.then(|| selector.matches(|_| Some(name.into())))
    }
}

/// Whether the input has every node, as far as can be told. A dump lacks one if a pod runs there.
pub(in crate::drain) fn has_all_nodes(extent: Extent, nodes: &[Node], pods: &[Pod]) -> bool {
    let names = BTreeSet::from_iter(nodes.iter().map(|node| &*node.metadata.name));
    let is_shown =
        |pod: &Pod| pod.is_finished() || pod.node().is_empty() || names.contains(pod.node());
    extent == Extent::Cluster || pods.iter().all(is_shown)
}

fn autoscaler_among(nodes: &[Node], pods: &[Pod]) -> Option<NodeAutoscaler> {
    let mut keys = nodes.iter().flat_map(|node| {
        let taints = node.spec.taints.iter().map(|taint| &*taint.key);
        taints.chain(node.metadata.labels.iter().map(|(key, _)| key))
    });
    keys.find_map(NodeAutoscaler::of_node_key).or_else(|| {
        pods.iter().find_map(|pod| {
            NodeAutoscaler::of_pod(&pod.metadata.name)
                .filter(|_| pod.is_healthy() && pod.metadata.labels.get(HOSTED_LABEL).is_none())
        })
    })
}

/// The node autoscaler of the cluster, wherever it runs.
pub(in crate::drain) fn find_autoscaler(
    source: &impl ObjectSource,
    nodes: &[Node],
    pods: &[Pod],
    coverage: &mut Coverage,
) -> Option<NodeAutoscaler> {
    autoscaler_among(nodes, pods).or_else(|| outside(source, coverage))
}

/// Looks for an autoscaler that runs outside the cluster, as that of a managed one does. Not
/// knowing of one hides no hang, so it does not make the answer partial.
fn outside(source: &impl ObjectSource, coverage: &mut Coverage) -> Option<NodeAutoscaler> {
    let (namespace, name) = STATUS_CONFIG_MAP;
    let query = all("v1", "ConfigMap", Scope::Namespaced).within(Some(namespace));
    match source.list::<PartialObjectMetadata>(query.named(name).metadata_only()) {
        Ok(found) => (!found.is_empty()).then_some(NodeAutoscaler::ClusterAutoscaler),
        Err(unread) => {
            coverage.note(format!(
                "no node autoscaler is taken to run, though {namespace}/{name} would tell: {unread}"
            ));
            None
        }
    }
}
