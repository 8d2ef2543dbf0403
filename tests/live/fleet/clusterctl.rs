//! The providers in Cluster API's own checkout, as clusterctl installs them.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use crate::management::{self, CORE, Manager, Provider};
use crate::rig::{Certificate, ControlPlane, Ran};
use crate::upstream::{self, CLUSTER_API_SOURCE, CLUSTERCTL};

const BOOTSTRAP: Provider = Provider {
    source: CLUSTER_API_SOURCE,
    kustomization: "bootstrap/kubeadm/config/default",
    prefix: "capi-kubeadm-bootstrap",
    program: upstream::BOOTSTRAP_MANAGER,
};
const CONTROL_PLANE: Provider = Provider {
    source: CLUSTER_API_SOURCE,
    kustomization: "controlplane/kubeadm/config/default",
    prefix: "capi-kubeadm-control-plane",
    program: upstream::CONTROL_PLANE_MANAGER,
};
/// The infrastructure provider. Its manager listens on fixed ports, so only one can run at a time.
pub const INFRASTRUCTURE: Provider = Provider {
    source: CLUSTER_API_SOURCE,
    kustomization: "test/infrastructure/docker/config/default",
    prefix: "capd",
    program: upstream::INFRASTRUCTURE_MANAGER,
};

/// A provider in clusterctl's configuration.
struct Repository {
    provider: &'static Provider,
    name: &'static str,
    type_: &'static str,
    /// The option of `clusterctl init` for the type.
    option: &'static str,
}

const REPOSITORIES: [Repository; 4] = [
    Repository {
        provider: &CORE,
        name: "cluster-api",
        type_: "CoreProvider",
        option: "core",
    },
    Repository {
        provider: &BOOTSTRAP,
        name: "kubeadm",
        type_: "BootstrapProvider",
        option: "bootstrap",
    },
    Repository {
        provider: &CONTROL_PLANE,
        name: "kubeadm",
        type_: "ControlPlaneProvider",
        option: "control-plane",
    },
    Repository {
        provider: &INFRASTRUCTURE,
        name: "docker",
        type_: "InfrastructureProvider",
        option: "infrastructure",
    },
];

/// The certificate for the webhooks of all four providers.
pub fn certificate(folder: &Path) -> Result<Certificate> {
    management::certificate(folder, &REPOSITORIES.map(|repository| repository.provider))
}

/// clusterctl, with the providers of the checkout.
pub fn command(plane: &ControlPlane) -> Command {
    let mut command = plane.client(CLUSTERCTL);
    command
        .env("CLUSTERCTL_DISABLE_VERSIONCHECK", "true")
        .env("CLUSTER_TOPOLOGY", "true");
    command
}

/// Runs `clusterctl init`, and starts every manager but that of [`INFRASTRUCTURE`].
pub fn install(plane: &ControlPlane, certificate: &Certificate) -> Result<Vec<Manager>> {
    // clusterctl takes the stand-in for cert-manager, and so does not download it.
    management::with_cert_manager(plane, certificate, || init(plane))?;
    let providers = [CORE, BOOTSTRAP, CONTROL_PLANE];
    providers
        .iter()
        .map(|provider| provider.start(plane))
        .collect()
}

fn init(plane: &ControlPlane) -> Result<()> {
    let source = upstream::source(CLUSTER_API_SOURCE)?;
    let metadata = fs::read(source.join("metadata.yaml"))?;
    let releases: serde_json::Value = fleetwarden_manifests::from_yaml(&metadata)?;
    let newest = &releases["releaseSeries"][0];
    let version = format!("v{}.{}.0", newest["major"], newest["minor"]);

    let (mut init, mut entries) = (command(plane), Vec::new());
    init.arg("init");
    for repository in &REPOSITORIES {
        let Repository {
            provider,
            name,
            type_,
            option,
        } = repository;
        let folder = plane.folder.join(repository.label()).join(&version);
        let components = folder.join("components.yaml");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("metadata.yaml"), &metadata)?;
        fs::write(&components, provider.components(plane)?)?;
        entries.push(json!({"name": name, "type": type_, "url": components}));
        init.arg(format!("--{option}={name}:{version}"));
    }
    let config = plane.folder.join("clusterctl.yaml");
    fs::write(&config, json!({"providers": entries}).to_string())?;
    Ran::command(init.arg("--config").arg(config), "")?
        .succeeds()
        .map(drop)
}

impl Repository {
    /// The name that clusterctl requires of the provider's folder.
    fn label(&self) -> String {
        match self.name {
            "cluster-api" => self.name.to_owned(),
            name => format!("{}-{name}", self.option),
        }
    }
}
