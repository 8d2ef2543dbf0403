//! The objects that HyperShift makes for a cluster on Azure, with a service principal for its
//! managed identity. The sources are its `platform/azure/azure.go` and `nodepool/azure.go`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::cloud::{CLIENT_ID, CLIENT_SECRET, RESOURCE_GROUP, SUBSCRIPTION, TENANT, VM_SIZE};

pub const NAMESPACE: &str = "clusters-east";
/// The Cluster has another name than its AzureCluster, so a name that is derived from the wrong one
/// shows.
pub const CLUSTER: &str = "east-x7k2p";

pub const CORE_VERSION: &str = "cluster.x-k8s.io/v1beta2";
pub const AZURE_VERSION: &str = "infrastructure.cluster.x-k8s.io/v1beta1";
const AZURE_GROUP: &str = "infrastructure.cluster.x-k8s.io";

/// A MachineDeployment. No pool's name is a part of another's, so it finds the pool's resources.
#[derive(Clone, Copy)]
pub struct Pool {
    pub name: &'static str,
    pub replicas: usize,
    pub os: Os,
}

#[derive(Clone, Copy, serde::Serialize)]
pub enum Os {
    Linux,
    Windows,
}

impl Pool {
    pub const fn named(name: &'static str) -> Self {
        Self {
            name,
            replicas: 1,
            os: Os::Linux,
        }
    }

    /// The template has a public IP and a data disk, so that each machine has all that can leak.
    pub fn template(self) -> Value {
        let key = format!("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{}", "A".repeat(43));
        let image = "Microsoft.Compute/images/node";
        let group = format!("/subscriptions/{SUBSCRIPTION}/resourceGroups/{RESOURCE_GROUP}");
        let machine = json!({
            "vmSize": VM_SIZE,
            "image": {"id": format!("{group}/providers/{image}")},
            "osDisk": {"osType": self.os, "diskSizeGB": 128},
            "dataDisks": [{"nameSuffix": "data", "diskSizeGB": 32, "lun": 0}],
            "networkInterfaces": [{"subnetName": "nodes"}],
            "allocatePublicIP": true,
            "sshPublicKey": BASE64_STANDARD.encode(key),
        });
        let spec = json!({"template": {"spec": machine}});
        object(AZURE_VERSION, "AzureMachineTemplate", self.name, &spec)
    }

    pub fn deployment(self) -> Value {
        let node_pool = format!("clusters/{}", self.name);
        let spec = json!({
            "clusterName": CLUSTER, "replicas": self.replicas, "selector": {},
            "template": {
                "metadata": {"annotations": {"hypershift.openshift.io/nodePool": node_pool}},
                "spec": {
                    "clusterName": CLUSTER,
                    "bootstrap": {"dataSecretName": "user-data"},
                    "infrastructureRef": reference("AzureMachineTemplate", self.name),
                },
            },
        });
        object(CORE_VERSION, "MachineDeployment", self.name, &spec)
    }
}

pub fn client_secret() -> Value {
    secret("client-secret", "clientSecret", CLIENT_SECRET)
}

pub fn user_data() -> Value {
    secret("user-data", "value", "{}")
}

pub fn identity() -> Value {
    let spec = json!({
        "type": "ServicePrincipal", "tenantID": TENANT, "clientID": CLIENT_ID,
        "clientSecret": client_secret()["metadata"], "allowedNamespaces": {},
    });
    object(AZURE_VERSION, "AzureClusterIdentity", "east", &spec)
}

pub fn azure_cluster() -> Value {
    let spec = json!({
        "location": "eastus", "subscriptionID": SUBSCRIPTION, "resourceGroup": RESOURCE_GROUP,
        "controlPlaneEndpoint": {"host": "api.east.example.com", "port": 6443},
        "networkSpec": {"vnet": {"name": "customer", "resourceGroup": "customer"}},
        // HyperShift leaves the kind out, but CAPZ's webhook, which runs here, requires it.
        "identityRef": {"kind": "AzureClusterIdentity", "name": "east", "namespace": NAMESPACE},
    });
    let mut cluster = object(AZURE_VERSION, "AzureCluster", "east", &spec);
    cluster["metadata"]["annotations"] = json!({"cluster.x-k8s.io/managed-by": "external"});
    cluster
}

pub fn cluster() -> Value {
    let spec = json!({"infrastructureRef": reference("AzureCluster", "east")});
    object(CORE_VERSION, "Cluster", CLUSTER, &spec)
}

fn reference(kind: &str, name: &str) -> Value {
    json!({"apiGroup": AZURE_GROUP, "kind": kind, "name": name})
}

fn object(api_version: &str, kind: &str, name: &str, spec: &Value) -> Value {
    json!({
        "apiVersion": api_version, "kind": kind,
        "metadata": {"name": name, "namespace": NAMESPACE}, "spec": spec,
    })
}

fn secret(name: &str, key: &str, value: &str) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Secret",
        "metadata": {"name": name, "namespace": NAMESPACE}, "stringData": {key: value},
    })
}
