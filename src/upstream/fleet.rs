//! The size and the version that a manifest gives a cluster or a pool of Cluster API or HyperShift.
//!
//! The sources are Cluster API's `api/core` with its contract for control planes, and HyperShift's
//! `api/hypershift/v1beta1`.

use std::fmt;

use super::links::{self, Entries, ManagedList, REPLICAS};
use super::role::Role;
use super::{cluster_api, is_fleet_group};
use crate::kubernetes::kinds::CLUSTER;
use crate::kubernetes::{Object, ObjectId};
use crate::value::json::Json;

/// The annotations between whose values the cluster autoscaler sizes a pool of Cluster API.
const AUTOSCALER_BOUNDS: [&str; 2] = [
    "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size",
    "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size",
];

/// The endings by which the tag of an OpenShift release names its architecture.
const ARCHITECTURES: [&str; 5] = ["-multi", "-x86_64", "-aarch64", "-ppc64le", "-s390x"];

/// A cluster or a pool.
#[derive(Clone, Debug)]
pub struct Member {
    /// The object. A topology's pool gets a random name, so it is called `cluster/entry` here.
    pub id: ObjectId,
    /// The cluster that a pool belongs to, and is deleted with.
    pub cluster: Option<ObjectId>,
    /// The machines of a pool, or of a cluster's control plane.
    pub size: Option<Size>,
    /// The version of Kubernetes or OpenShift, or else a release image that has no tag.
    pub version: Option<String>,
}

/// A number of machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The manifest gives the number.
    Fixed(i64),
    /// An autoscaler picks the number, from the first of these to the second.
    Between(i64, i64),
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(replicas) => write!(f, "{replicas}"),
            Self::Between(least, most) => write!(f, "{least}-{most}"),
        }
    }
}

impl Member {
    /// Whether objects of this kind are clusters or pools.
    pub fn is_kind_of(id: &ObjectId) -> bool {
        is_fleet_group(&id.group)
            && matches!(Role::of(&id.group, &id.kind), Role::Cluster | Role::Pool)
    }

    /// The cluster or the pool that an object is, followed by the pools of its topology. `find`
    /// gives the JSON of another object, since a Cluster's control plane may hold its version.
    pub fn all_in<'a>(json: &str, find: impl Fn(&ObjectId) -> Option<&'a str>) -> Vec<Self> {
        let Ok(object) = Object::parse(json) else {
            return Vec::new();
        };
        let id = object.id();
        if !Self::is_kind_of(&id) {
            return Vec::new();
        }
        if !id.is(&CLUSTER) {
            return vec![Self::standalone(id, &object)];
        }
        let mut parts = cluster_api::parts(&id, &object).into_iter();
        let control_plane = parts
            .find(|part| Role::of(&part.group, &part.kind) == Role::ControlPlane)
            .and_then(|part| Object::parse(find(&part)?).ok());
        let version = (object.str_at("spec.topology.version").map(String::from))
            .or_else(|| Some(control_plane.as_ref()?.str_at("spec.version")?.into()));
        let replicas = number(&object, "spec.topology.controlPlane.replicas")
            .or_else(|| number(control_plane.as_ref()?, REPLICAS));
        let pools = Self::in_topology(&id, &object);
        let cluster = Self {
            id,
            cluster: None,
            size: replicas.map(Size::Fixed),
            version,
        };
        [cluster].into_iter().chain(pools).collect()
    }

    /// A HostedCluster, or a pool that is an object of its own.
    fn standalone(id: ObjectId, object: &Object<'_>) -> Self {
        let bounds = ["spec.autoScaling.min", "spec.autoScaling.max"];
        let size = match bounds.map(|path| number(object, path)) {
            [least, Some(most)] => Some(Size::Between(least.unwrap_or(0), most)),
            _ => size(number(object, REPLICAS), object.metadata("annotations")),
        };
        let release = object.str_at("spec.release.image");
        let version = (release.map(|image| release_version(&image).to_owned()))
            .or_else(|| Some(object.str_at("spec.template.spec.version")?.into()));
        let mut wholes = links::wholes(&id, None, object).into_iter();
        Self {
            cluster: wholes.find(|whole| Role::of(&whole.group, &whole.kind) == Role::Cluster),
            id,
            size,
            version,
        }
    }

    /// These pools have no version of their own, since they follow their cluster's.
    fn in_topology(cluster: &ObjectId, object: &Object<'_>) -> Vec<Self> {
        let mut pools = Vec::new();
        for list in ManagedList::all().filter(|list| list.holders.contains(&CLUSTER)) {
            let Entries::Pools { kind, replicas, .. } = list.of else {
                continue;
            };
            let entries = object.field(list.path, Json::items).into_iter().flatten();
            pools.extend(entries.filter_map(|entry| {
                let name = format!("{}/{}", cluster.name, entry.read("name", Json::str).ok()??);
                Some(Self {
                    id: ObjectId::new(kind, &cluster.namespace, &name),
                    cluster: Some(cluster.clone()),
                    size: size(
                        entry.read(replicas, Json::int).ok().flatten(),
                        entry.at("metadata.annotations").unwrap_or_default(),
                    ),
                    version: None,
                })
            }));
        }
        pools
    }
}

fn number(object: &Object<'_>, path: &str) -> Option<i64> {
    object.field(path, Json::int).ok()?
}

/// A deployer applies `replicas` again and again, so that field counts before an autoscaler's bounds.
fn size(replicas: Option<i64>, annotations: Json<'_>) -> Option<Size> {
    let bound = |key| annotations.get(key).ok()?.str().ok()??.parse().ok();
    let [least, most] = AUTOSCALER_BOUNDS.map(bound);
    (replicas.map(Size::Fixed)).or_else(|| Some(Size::Between(least?, most?)))
}

/// The version in a release image's tag, or the whole image if it has no tag.
fn release_version(image: &str) -> &str {
    let named = image.split('@').next().unwrap_or(image);
    // A colon before a slash stands before a registry's port.
    let Some((_, tag)) = named.rsplit_once(':').filter(|(_, tag)| !tag.contains('/')) else {
        return image;
    };
    let version = (ARCHITECTURES.iter()).find_map(|ending| tag.strip_suffix(ending));
    version.unwrap_or(tag)
}
