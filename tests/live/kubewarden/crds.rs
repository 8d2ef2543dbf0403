//! Schemaless stand-ins for the providers' and Kubewarden's custom resources.

use std::env;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::rig::{ControlPlane, Ran, until};

/// The variable that names a folder with Kubewarden's own CRDs, to use in place of the stand-ins.
const VARIABLE: &str = "FLEETWARDEN_KUBEWARDEN_CRDS";

const PROVIDERS: [(&str, &str); 11] = [
    ("cluster.x-k8s.io/v1beta1", "MachineDeployment"),
    (
        "controlplane.cluster.x-k8s.io/v1beta1",
        "KubeadmControlPlane",
    ),
    ("hypershift.openshift.io/v1beta1", "HostedControlPlane"),
    ("infrastructure.cluster.x-k8s.io/v1beta1", "AzureCluster"),
    ("cluster.x-k8s.io/v1beta1", "Cluster"),
    ("cluster.x-k8s.io/v1beta1", "Machine"),
    ("cluster.x-k8s.io/v1beta1", "MachineHealthCheck"),
    ("hypershift.openshift.io/v1beta1", "HostedCluster"),
    ("hypershift.openshift.io/v1beta1", "NodePool"),
    ("infrastructure.cluster.x-k8s.io/v1beta1", "AzureMachine"),
    (
        "infrastructure.cluster.x-k8s.io/v1beta1",
        "AzureManagedControlPlane",
    ),
];

const KUBEWARDEN: [(&str, &str); 2] = [
    ("policies.kubewarden.io/v1", "ClusterAdmissionPolicy"),
    ("policies.kubewarden.io/v1", "PolicyServer"),
];

/// Installs the CRDs, and returns once discovery shows them all.
pub fn install(plane: &ControlPlane) -> Result<()> {
    let api = &plane.api;
    for kind in PROVIDERS {
        api.create(&definition(kind, "Namespaced"))?;
    }
    if let Some(folder) = env::var_os(VARIABLE) {
        let mut kubectl = plane.client("kubectl");
        Ran::command(kubectl.args(["create", "--filename"]).arg(folder), "")?.succeeds()?;
    } else {
        for kind in KUBEWARDEN {
            api.create(&definition(kind, "Cluster"))?;
        }
    }
    for (api_version, kind) in PROVIDERS.into_iter().chain(KUBEWARDEN) {
        until(kind, || api.list(api_version, kind))?;
    }
    // kubectl and helm read another, aggregated discovery document.
    until("aggregated discovery", || {
        let served = plane
            .run("kubectl api-resources --no-headers", "")?
            .succeeds()?;
        let mut kinds = PROVIDERS.into_iter().chain(KUBEWARDEN);
        let all = kinds.all(|(_, kind)| {
            served
                .lines()
                .any(|line| line.ends_with(&format!(" {kind}")))
        });
        all.then_some(()).context(served)
    })
}

/// A CRD that takes any object.
pub fn definition((api_version, kind): (&str, &str), scope: &str) -> Value {
    let (group, version) = api_version.split_once('/').unwrap_or_default();
    let plural = fleetwarden_rules::kubernetes::kinds::plural(kind);
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{plural}.{group}")},
        "spec": {
            "group": group, "scope": scope, "names": {"kind": kind, "plural": plural},
            "versions": [{
                "name": version, "served": true, "storage": true, "subresources": {"status": {}},
                "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}},
            }],
        },
    })
}
