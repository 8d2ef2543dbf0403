//! Which objects a deletion may wait for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::links::control_plane_namespace;
use fleetwarden_rules::kubernetes::kinds::{
    CLUSTER, CUSTOM_RESOURCE_DEFINITION, HOSTED_CLUSTER, MACHINE_POOL, NAMESPACE, NODE, NODE_CLAIM,
    NODE_POOL,
};

use super::item::Item;

/// HyperShift puts `NAMESPACE/NAME` of a NodePool on what it makes for it.
pub(super) const NODE_POOL_ANNOTATION: &str = "hypershift.openshift.io/nodePool";

/// The namespace of a HostedCluster's control plane, or of a NodePool's machines.
pub(super) fn hosted_in(item: &Item) -> Option<String> {
    let cluster = match &item.id {
        id if id.is(&HOSTED_CLUSTER) => &id.name,
        id if id.is(&NODE_POOL) => item.text("/spec/clusterName")?,
        _ => return None,
    };
    Some(control_plane_namespace(&item.id.namespace, cluster))
}

/// The objects that it names as its parts. A template is shared, and so is no part.
pub(super) fn parts(item: &Item) -> impl Iterator<Item = ObjectId> {
    let spec = if item.id.is(&MACHINE_POOL) {
        "/spec/template/spec"
    } else {
        "/spec"
    };
    let fields = [
        "controlPlaneRef",
        "infrastructureRef",
        "bootstrap/configRef",
    ]
    .into_iter();
    let named = fields.filter_map(move |field| item.reference(&format!("{spec}/{field}")));
    named.filter(|it| item.id.group == CLUSTER.group && !it.kind.ends_with("Template"))
}

/// The Node of a Karpenter NodeClaim.
pub(super) fn claimed_node(item: &Item) -> Option<ObjectId> {
    let name = item
        .id
        .is(&NODE_CLAIM)
        .then(|| item.text("/status/nodeName"))??;
    Some(ObjectId::new(&NODE, "", name))
}

/// The objects below each one.
pub(super) struct Links<'a> {
    items: &'a BTreeMap<ObjectId, Rc<Item>>,
    below: HashMap<&'a ObjectId, BTreeSet<&'a ObjectId>>,
    above: HashMap<&'a ObjectId, Vec<&'a ObjectId>>,
}

impl<'a> Links<'a> {
    pub fn new(items: &'a BTreeMap<ObjectId, Rc<Item>>) -> Self {
        let mut links = Self {
            items,
            below: HashMap::new(),
            above: HashMap::new(),
        };
        let hosts = items.values().filter(|it| it.id.is(&HOSTED_CLUSTER));
        let hosts =
            HashMap::<_, _>::from_iter(hosts.filter_map(|it| Some((hosted_in(it)?, &it.id))));
        let definitions = items
            .values()
            .filter(|item| item.id.is(&CUSTOM_RESOURCE_DEFINITION));
        let definitions = HashMap::<_, _>::from_iter(definitions.filter_map(|crd| {
            Some((
                (crd.text("/spec/group")?, crd.text("/spec/names/kind")?),
                &crd.id,
            ))
        }));
        for item in items.values() {
            let (id, namespace) = (&item.id, &*item.id.namespace);
            for part in parts(item).chain(claimed_node(item)) {
                links.add(id, &part);
            }
            for owner in &item.metadata.owner_references {
                let is_it = |it: &&Rc<Item>| {
                    owner.uid.is_empty()
                        || it.metadata.uid.is_empty()
                        || it.metadata.uid == owner.uid
                };
                let found = (items.get(&owner.id(namespace))).or_else(|| items.get(&owner.id("")));
                if let Some(owner) = found.filter(is_it) {
                    links.add(&owner.id, id);
                }
            }
            let pool = item
                .annotation(NODE_POOL_ANNOTATION)
                .and_then(|it| it.split_once('/'));
            let pool = pool.map(|(namespace, name)| ObjectId::new(&NODE_POOL, namespace, name));
            let host = match id {
                _ if id.is(&NAMESPACE) => hosts.get(&id.name),
                _ if id.is(&NODE_POOL) => hosted_in(item).and_then(|it| hosts.get(&it)),
                _ => hosts.get(namespace),
            };
            let home = ObjectId::new(&NAMESPACE, "", namespace);
            let home = items
                .get(&home)
                .is_some_and(|it| it.is_deleting())
                .then_some(home);
            let definition = definitions.get(&(&*id.group, &*id.kind)).copied().cloned();
            for parent in [
                item.cluster(),
                pool,
                host.copied().cloned(),
                home,
                definition,
            ]
            .iter()
            .flatten()
            {
                links.add(parent, id);
            }
        }
        links
    }

    fn add(&mut self, parent: &ObjectId, child: &ObjectId) {
        if let (Some(parent), Some(child)) = (self.items.get(parent), self.items.get(child))
            && parent.id != child.id
            && self.below.entry(&parent.id).or_default().insert(&child.id)
        {
            self.above.entry(&child.id).or_default().push(&parent.id);
        }
    }

    /// Those that are below none of the others come first, so that each object is met by its longest way.
    pub fn below(&self, id: &ObjectId) -> Vec<&'a Item> {
        let Some(below) = self.below.get(id) else {
            return Vec::new();
        };
        let mut items = Vec::from_iter(below.iter().filter_map(|it| Some(&**self.items.get(it)?)));
        items.sort_by_cached_key(|item| {
            let is_deeper = self
                .above
                .get(&item.id)
                .into_iter()
                .flatten()
                .any(|it| below.contains(it));
            (is_deeper, !item.id.is(&NODE_POOL))
        });
        items
    }
}
