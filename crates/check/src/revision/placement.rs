//! Which objects a revision deploys to which cluster.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use fleetwarden_manifests::Remote;
use fleetwarden_rules::kubernetes::ObjectId;

use super::inventories::Inventories;
use crate::Inventory;
use crate::deployed::{Deployed, DeployedObject};

/// A cluster, by a name that is the same in each revision.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Destination {
    /// The target's [relative name](Placement::relative). Files that no target uses have none.
    pub target: Option<String>,
    /// The cluster that a wrapper in that target sends objects to.
    pub remote: Option<Arc<Remote>>,
}

/// An object, with the cluster that a revision deploys it to.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub destination: &'a Destination,
    pub cluster: &'a Deployed,
    pub id: &'a ObjectId,
    pub object: &'a DeployedObject,
}

/// The objects of one revision.
#[derive(Debug)]
pub(super) struct Placement {
    roots: Vec<String>,
    pub inventories: Inventories,
    clusters: BTreeMap<Arc<Destination>, Deployed>,
    /// The destinations of each object. The index is made when an object is first looked for.
    destinations: OnceCell<HashMap<ObjectId, Vec<Arc<Destination>>>>,
    /// The namespaces that have an object of each kind and name. This index is made on first use
    /// too.
    namespaces: OnceCell<HashMap<ObjectId, Vec<String>>>,
}

impl Placement {
    pub fn new(
        deployed: Vec<Deployed>,
        mut inventories: Vec<Inventory>,
        roots: Vec<String>,
    ) -> Self {
        let mut placement = Self {
            roots,
            inventories: Inventories::new(Vec::new()),
            clusters: BTreeMap::new(),
            destinations: OnceCell::new(),
            namespaces: OnceCell::new(),
        };
        for mut part in deployed {
            let destination = Destination {
                target: placement.relative(part.target.as_ref()),
                remote: part.remote,
            };
            let cluster = placement.clusters.entry(destination.into()).or_default();
            (cluster.target, cluster.is_synced) = (part.target, part.is_synced);
            cluster.objects.append(&mut part.objects);
            cluster.secrets.append(&mut part.secrets);
        }
        for inventory in &mut inventories {
            inventory.target = placement.relative(inventory.target.as_ref());
            inventory.home = (placement.relative(Some(&inventory.home))).unwrap_or_default();
        }
        placement.inventories = Inventories::new(inventories);
        placement
    }

    /// Frees the files' text. A finding on an object then points to the object's name.
    pub fn forget_source_text(&mut self) {
        let clusters = self.clusters.values_mut();
        for object in clusters.flat_map(|cluster| cluster.objects.values_mut()) {
            object.written = object.written.pinned_at("metadata.name");
        }
    }

    /// A target's name without the folder that the revision is in.
    pub fn relative(&self, target: Option<&String>) -> Option<String> {
        let mut name = target?.clone();
        for root in self.roots.iter().filter(|root| *root != ".") {
            // The name may hold several paths, such as a chart's and that of its values.
            let (paths, root) = (format!("{name}/"), format!("{root}/"));
            let mut rest = paths.as_str();
            name.clear();
            while let Some((before, after)) = rest.split_once(&root) {
                name += before;
                if name
                    .ends_with(|letter: char| letter.is_alphanumeric() || "-_./".contains(letter))
                {
                    name += &root;
                }
                rest = after;
            }
            name += rest;
        }
        Some(name.trim_end_matches(['/', '.']).to_owned())
    }

    pub fn clusters(&self) -> impl Iterator<Item = (&Destination, &Deployed)> {
        let clusters = self.clusters.iter();
        clusters.map(|(destination, cluster)| (&**destination, cluster))
    }

    pub fn cluster(&self, destination: &Destination) -> Option<&Deployed> {
        self.clusters.get(destination)
    }

    pub fn object(&self, destination: &Destination, id: &ObjectId) -> Option<&DeployedObject> {
        self.cluster(destination)?.objects.get(id)
    }

    pub fn placed<'a>(&'a self, destination: &Destination, id: &ObjectId) -> Option<Placed<'a>> {
        let (destination, cluster) = self.clusters.get_key_value(destination)?;
        let (id, object) = cluster.objects.get_key_value(id)?;
        Some(Placed {
            destination,
            cluster,
            id,
            object,
        })
    }

    /// Every object of every cluster.
    pub fn all(&self) -> impl Iterator<Item = Placed<'_>> {
        (self.clusters.keys()).flat_map(|destination| self.all_in(destination))
    }

    /// The objects of one cluster.
    pub fn all_in<'a>(&'a self, destination: &'a Destination) -> impl Iterator<Item = Placed<'a>> {
        let cluster = self.cluster(destination).into_iter();
        cluster.flat_map(move |cluster| {
            cluster.objects.iter().map(move |(id, object)| Placed {
                destination,
                cluster,
                id,
                object,
            })
        })
    }

    /// This object in each destination that gets it.
    pub fn copies_of<'a>(&'a self, id: &'a ObjectId) -> impl Iterator<Item = Placed<'a>> {
        (self.destinations_of(id)).filter_map(|destination| self.placed(destination, id))
    }

    /// The destinations that get this object, in order.
    pub fn destinations_of(&self, id: &ObjectId) -> impl Iterator<Item = &Destination> {
        let index = self.destinations.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::new();
            for (destination, cluster) in &self.clusters {
                for id in cluster.objects.keys() {
                    index
                        .entry(id.clone())
                        .or_default()
                        .push(destination.clone());
                }
            }
            index
        });
        index.get(id).into_iter().flatten().map(Arc::as_ref)
    }

    /// Whether any destination gets this object.
    pub fn has(&self, id: &ObjectId) -> bool {
        self.destinations_of(id).next().is_some()
    }

    /// Whether the target of this relative name has this object.
    pub fn has_in_target(&self, id: &ObjectId, target: &Option<String>) -> bool {
        (self.destinations_of(id)).any(|destination| destination.target == *target)
    }

    /// The objects that have the same kind and name as this one, in any namespace.
    pub fn namesakes(&self, id: &ObjectId) -> impl Iterator<Item = ObjectId> {
        let in_namespace = |id: &ObjectId, namespace: &str| ObjectId {
            namespace: namespace.to_owned(),
            ..id.clone()
        };
        let index = self.namespaces.get_or_init(|| {
            let mut index: HashMap<_, Vec<_>> = HashMap::new();
            for id in self
                .clusters
                .values()
                .flat_map(|cluster| cluster.objects.keys())
            {
                index
                    .entry(in_namespace(id, ""))
                    .or_default()
                    .push(id.namespace.clone());
            }
            index
        });
        let namespaces = index.get(&in_namespace(id, "")).into_iter().flatten();
        namespaces.map(move |namespace| in_namespace(id, namespace))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_start_of_a_path_is_taken_for_the_root() {
        let placement = Placement::new(Vec::new(), Vec::new(), vec!["old".to_owned()]);
        for (name, relative) in [
            ("old/clusters/gold", "clusters/gold"),
            ("old/clusters/old", "clusters/old"),
            ("old/apps.yaml#web", "apps.yaml#web"),
            ("old", ""),
        ] {
            assert_eq!(
                placement.relative(Some(&name.to_owned())).unwrap(),
                relative
            );
        }
    }
}
