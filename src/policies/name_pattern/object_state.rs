//! Whether an object can still get another name, and whether its writer could choose one.

use crate::admission::request::{Phase, Request};
use crate::upstream;
use crate::upstream::cluster_api::CLUSTERCTL;
use crate::upstream::controllers::Controllers;

/// Fields that only the API server or a controller writes. An object that has one is from a dump.
const SERVER_SET_FIELDS: [&str; 5] = [
    "metadata.uid",
    "metadata.creationTimestamp",
    "metadata.resourceVersion",
    "status.phase",
    "status.conditions[0]",
];

/// Whether the object exists, which decides what a change of its name would cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectState {
    /// The request creates the object.
    New,
    /// The object is in a file, which does not show whether it has been applied.
    Manifest,
    /// The object exists, and this request brings the bad name.
    Edited,
    /// The object exists with that name, and may be running.
    Existing,
}

impl ObjectState {
    /// The state of a request's object, for a name that the request does not change.
    pub fn of(request: &Request<'_>) -> Self {
        let has = |path: &&str| request.object.at(path).is_ok_and(|value| !value.is_null());
        let exists = match request.phase {
            Phase::Audit => true,
            Phase::Offline => SERVER_SET_FIELDS.iter().any(has),
            Phase::Admission => request.old.is_some() || is_clusterctl_move(request),
        };
        match request.phase {
            _ if exists => Self::Existing,
            Phase::Offline => Self::Manifest,
            _ => Self::New,
        }
    }

    /// Whether a fix may offer the object another name.
    pub fn may_be_new(self) -> bool {
        matches!(self, Self::New | Self::Manifest)
    }
}

/// Whether `clusterctl move` is copying an object that a controller has worked on. Its user cannot
/// rename it, and a refusal would leave the cluster paused and half moved.
pub fn is_clusterctl_move(request: &Request<'_>) -> bool {
    let mut finalizers = request
        .object
        .metadata("finalizers")
        .items()
        .into_iter()
        .flatten();
    finalizers.next().is_some() && request.is_through(&[CLUSTERCTL])
}

/// Whether the writer is a controller of Cluster API or HyperShift, which derives its names and
/// labels. A controller with an unknown ServiceAccount is recognised by the owner that it sets.
pub fn is_by_fleet_controller(request: &Request<'_>) -> bool {
    let has_fleet_owner = || {
        let mut owners = request.object.owners().into_iter().flatten();
        owners.any(|owner| owner.controller && upstream::is_fleet_group(owner.group()))
    };
    request.is_by_controller(Controllers::OfFleet)
        || (request.old.is_none() && request.is_by_system_user() && has_fleet_owner())
}
