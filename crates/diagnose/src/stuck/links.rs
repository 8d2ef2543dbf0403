//! Which objects a deletion may wait for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{
    CUSTOM_RESOURCE_DEFINITION, HOSTED_CLUSTER, NAMESPACE, NODE_POOL,
};
use fleetwarden_rules::upstream::{self, hypershift, karpenter};

use super::item::Item;

/// For each object, the objects that its deletion may wait for.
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
        let of_kind = |kind| items.values().filter(move |item| item.id.is(kind));
        let hosts = HashMap::<_, _>::from_iter(of_kind(&HOSTED_CLUSTER).filter_map(|host| {
            Some((
                hypershift::control_plane_namespace_of(&host.id, host.object())?,
                &host.id,
            ))
        }));
        let definitions =
            HashMap::<_, _>::from_iter(of_kind(&CUSTOM_RESOURCE_DEFINITION).filter_map(|crd| {
                let field = |path| crd.object().str_at(path);
                Some(((field("spec.group")?, field("spec.names.kind")?), &crd.id))
            }));
        for item in items.values() {
            let (id, object) = (&item.id, item.object());
            for part in item
                .parts()
                .into_iter()
                .chain(karpenter::node_of(id, object))
            {
                links.add(id, &part);
            }
            for owner in object.owners().unwrap_or_default() {
                let found =
                    (items.get(&owner.id(&id.namespace))).or_else(|| items.get(&owner.id("")));
                let has_uid = |found: &&Rc<Item>| {
                    owner.uid.is_empty() || found.object().uid().is_none_or(|uid| uid == owner.uid)
                };
                if let Some(owner) = found.filter(has_uid) {
                    links.add(&owner.id, id);
                }
            }
            let host = hosts.get(if id.is(&NAMESPACE) {
                &id.name
            } else {
                &id.namespace
            });
            let namespace = items.get(&ObjectId::new(&NAMESPACE, "", &id.namespace));
            let namespace = namespace
                .filter(|namespace| namespace.is_deleting())
                .map(|namespace| &namespace.id);
            let definition = definitions.get(&(id.group.as_str().into(), id.kind.as_str().into()));
            let mut wholes = upstream::links::wholes(id, None, object);
            wholes.extend(karpenter::class_of(id, object));
            for parent in
                (wholes.iter().chain(host.copied()).chain(namespace)).chain(definition.copied())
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

    /// The children of an object. Those that are no child of a sibling come first, so that each
    /// object is reached by its longest path.
    pub fn below(&self, id: &ObjectId) -> Vec<&'a Item> {
        let Some(below) = self.below.get(id) else {
            return Vec::new();
        };
        let mut items = Vec::from_iter(
            below
                .iter()
                .filter_map(|child| Some(&**self.items.get(child)?)),
        );
        items.sort_by_cached_key(|item| {
            let is_deeper = self
                .above
                .get(&item.id)
                .into_iter()
                .flatten()
                .any(|parent| below.contains(parent));
            (is_deeper, !item.id.is(&NODE_POOL))
        });
        items
    }
}
