//! The programs and sources of Kubewarden and Cluster API, which no package provides.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fleetwarden_tests::is_on_path;

use self::Need::{Program, Source};

pub const POLICY_SERVER: &str = "policy-server";
pub const KUBEWARDEN_CONTROLLER: &str = "kubewarden-controller";
pub const AUDIT_SCANNER: &str = "audit-scanner";
pub const CORE_MANAGER: &str = "capi-manager";
pub const BOOTSTRAP_MANAGER: &str = "capi-kubeadm-bootstrap-manager";
pub const CONTROL_PLANE_MANAGER: &str = "capi-kubeadm-control-plane-manager";
pub const INFRASTRUCTURE_MANAGER: &str = "capd-manager";
pub const CLUSTERCTL: &str = "clusterctl";

pub const KUBEWARDEN_SOURCE: &str = "FLEETWARDEN_KUBEWARDEN_SOURCE";
pub const CLUSTER_API_SOURCE: &str = "FLEETWARDEN_CLUSTER_API_SOURCE";

/// What every management cluster needs.
pub const FOR_KUBEWARDEN: &[Need] = &[
    Program(POLICY_SERVER),
    Program(KUBEWARDEN_CONTROLLER),
    Source(KUBEWARDEN_SOURCE),
];

pub const FOR_THE_FLEET: &[Need] = &[
    Program(POLICY_SERVER),
    Program(KUBEWARDEN_CONTROLLER),
    Program(AUDIT_SCANNER),
    Program(CORE_MANAGER),
    Program(BOOTSTRAP_MANAGER),
    Program(CONTROL_PLANE_MANAGER),
    Program(INFRASTRUCTURE_MANAGER),
    Program(CLUSTERCTL),
    Source(KUBEWARDEN_SOURCE),
    Source(CLUSTER_API_SOURCE),
];

/// Something that a test cannot run without.
#[derive(Clone, Copy)]
pub enum Need {
    Program(&'static str),
    /// A checkout, by the variable that names it.
    Source(&'static str),
}

/// Fails with a line for each need that is not met.
pub fn require(needs: &[Need]) -> Result<()> {
    let missing = needs.iter().filter_map(|&need| match need {
        Program(name) => (!is_on_path(name)).then(|| format!("  {name} is not on PATH\n")),
        Source(variable) => source(variable).err().map(|error| format!("  {error}\n")),
    });
    let missing: String = missing.collect();
    ensure!(
        missing.is_empty(),
        "These are missing; see docs/testing.md:\n{missing}"
    );
    Ok(())
}

/// The checkout that a variable names.
pub fn source(variable: &str) -> Result<PathBuf> {
    let folder = PathBuf::from(env::var_os(variable).unwrap_or_default());
    ensure!(
        folder.is_absolute() && folder.join("go.mod").is_file(),
        "{variable} is not the absolute path of a checkout"
    );
    Ok(folder)
}
