//! The least release image that the operator accepts, in a registry on loopback.

use std::fs;

use anyhow::Result;
use serde_json::json;

use crate::kubewarden::Registry;
use crate::rig::{ControlPlane, Ran};

const VERSION: &str = "4.21.0";

/// The components whose images the operator asks for. No container runs, so each is the release
/// image itself.
const COMPONENTS: [&str; 6] = [
    "cli",
    "cluster-capi-controllers",
    "haproxy-router",
    "hypershift",
    "openstack-cluster-api-controllers",
    "openstack-resource-controller",
];

/// A published release, whose registry stops when this is dropped.
pub struct Release {
    pub image: String,
    registry: Registry,
}

impl Release {
    /// Pushes an image with the two files that `support/releaseinfo` reads.
    pub fn publish(plane: &ControlPlane) -> Result<Self> {
        let folder = plane.folder.join("release");
        let manifests = folder.join("release-manifests");
        fs::create_dir_all(&manifests)?;
        let registry = Registry::over_tls(&folder, &plane.certificate)?;
        let image = format!("{}/release:{VERSION}", registry.path());

        let tags = COMPONENTS.map(|name| json!({"name": name, "from": {"name": image}}));
        let references = json!({"metadata": {"name": VERSION}, "spec": {"tags": tags}});
        fs::write(manifests.join("image-references"), references.to_string())?;
        fs::write(
            manifests.join("0000_50_installer_coreos-bootimages.yaml"),
            json!({"data": {"stream": "{}"}}).to_string(),
        )?;
        // Without this label, the operator calls the hosted API server for its certificate.
        let labels = json!({"io.openshift.hypershift.control-plane-operator.v2-isdefault": "true"});
        let config = json!({"architecture": "amd64", "os": "linux", "config": {"Labels": labels}});
        fs::write(folder.join("config.json"), config.to_string())?;

        let mut oras = plane.client("oras");
        oras.current_dir(&folder)
            .args(["push", &image, "--ca-file"])
            .arg(&plane.certificate.file)
            .arg("--config=config.json:application/vnd.oci.image.config.v1+json")
            .arg("release-manifests:application/vnd.oci.image.layer.v1.tar+gzip");
        Ran::command(&mut oras, "")?.succeeds()?;
        Ok(Self { image, registry })
    }

    /// An image that the registry does not have.
    pub fn missing_image(&self) -> String {
        format!("{}/release:missing", self.registry.path())
    }
}
