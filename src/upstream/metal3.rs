//! Metal3: its provider for Cluster API, and the operator of its hosts.
//!
//! The sources are `config/` and the API packages of metal3-io/cluster-api-provider-metal3 and
//! metal3-io/baremetal-operator.

use super::Project;
use super::controllers::{Controller, Deployment};
use super::finalizers::Finalizer;
use crate::kubernetes::kinds;

pub const PROJECT: Project = Project {
    controllers: &[Controller {
        deployments: &[Deployment::Movable("baremetal-operator-controller-manager")],
        removes: &[("*.metal3.io", "metal3.io/*")],
        ..Controller::BLANK
    }],
    finalizers: &[Finalizer {
        kind: &kinds::BARE_METAL_HOST,
        name: "baremetalhost.metal3.io",
        leaks: "a host that is not wiped",
    }],
    leaks: &[("Metal3Machine", "the claim on its host")],
    ..Project::PROVIDER
};
