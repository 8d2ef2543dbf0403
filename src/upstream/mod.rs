//! What we know about other programs. Each fact stands once, in its project's file, with its source.
//!
//! A project's file fills in one `Project`. The files `controllers`, `finalizers`, `hold`, `links`,
//! `pause` and `role` answer a question from all projects together, and the policies and `stuck`
//! ask those. To add a provider, write its file and list it in `PROJECTS`.
//!
//! ```
//! use fleetwarden_rules::kubernetes::Object;
//! use fleetwarden_rules::upstream::{Pause, finalizers};
//!
//! let machine = Object::parse(r#"{
//!     "apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "Machine",
//!     "metadata": {"name": "a", "annotations": {"cluster.x-k8s.io/paused": ""}}
//! }"#)?;
//! let pause = Pause::of(&machine.id(), &machine);
//! assert_eq!(pause, Some(Pause::Annotation("cluster.x-k8s.io/paused")));
//! let leaks = finalizers::leaks("cluster.x-k8s.io", "Machine", "machine.cluster.x-k8s.io");
//! assert_eq!(leaks, Some("its instance and its Node"));
//! # Ok::<(), fleetwarden_rules::Invalid>(())
//! ```

#[macro_use]
mod project;

pub(crate) mod claims;
mod cloud_error;
pub mod controllers;
pub mod finalizers;
pub mod fleet;
mod hold;
pub(crate) mod hooks;
mod kubeconfig;
pub mod links;
pub(crate) mod marks;
mod pause;
pub mod pruning;
pub(crate) mod role;
mod status_error;

pub(crate) mod argo_cd;
pub mod argo_rollouts;
pub(crate) mod aws;
pub mod azure;
pub mod cloud_operators;
pub mod cluster_api;
pub mod controller_manager;
mod crossplane;
pub mod deployers;
pub(crate) mod flux;
mod gcp;
mod hetzner;
pub(crate) mod hive;
pub mod hypershift;
pub mod karpenter;
pub(crate) mod keda;
mod metal3;
pub mod node_autoscalers;
mod nutanix;
pub(crate) mod openshift;
mod openstack;
pub mod operators;
pub(crate) mod rancher;
pub(crate) mod velero;
mod vsphere;

#[cfg(test)]
mod tests;

pub use cloud_error::CloudError;
pub use hold::{Hold, Weight, condition};
pub use kubeconfig::KubeconfigSecret;
pub use pause::Pause;
use project::Project;
pub use status_error::StatusError;

static PROJECTS: &[&Project] = &[
    &azure::PROJECT,
    &aws::PROJECT,
    &cluster_api::PROJECT,
    &gcp::PROJECT,
    &hetzner::PROJECT,
    &nutanix::PROJECT,
    &openstack::PROJECT,
    &vsphere::PROJECT,
    &hypershift::PROJECT,
    &rancher::PROJECT,
    &hive::PROJECT,
    &karpenter::PROJECT,
    &metal3::PROJECT,
    &crossplane::PROJECT,
    &controller_manager::PROJECT,
];

/// The rows that all projects have in one of their tables.
fn all<T>(table: impl Fn(&Project) -> &'static [T]) -> impl Iterator<Item = &'static T>
where
    T: 'static,
{
    PROJECTS.iter().flat_map(move |project| table(project))
}

/// Whether an API group is Cluster API's, a provider's or HyperShift's.
pub fn is_fleet_group(group: &str) -> bool {
    cluster_api::has_group(group) || group == hypershift::GROUP
}
