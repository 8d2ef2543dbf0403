//! The objects that the tests write, and kubectl inside one namespace.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::kubewarden::Kubewarden;
use crate::rig::{ControlPlane, Ran, until};

pub const CAPZ: &str = "system:serviceaccount:capz-system:capz-manager";
pub const HYPERSHIFT: &str = "system:serviceaccount:hypershift:operator";

/// A patch that removes every finalizer.
pub const RELEASE: &str = r#"--type merge --patch {"metadata":{"finalizers":null}}"#;

/// A new namespace, in which the test acts as a person and the providers' controllers may write.
#[derive(Clone, Copy)]
pub struct Namespace(pub &'static str);

impl Namespace {
    pub fn create(cluster: &Kubewarden, name: &'static str) -> Result<Self> {
        cluster.plane.create_namespace(name)?;
        let namespace = Self(name);
        let bind = format!(
            "create clusterrolebinding {name} --clusterrole cluster-admin --user {CAPZ} --user {HYPERSHIFT}"
        );
        namespace.kubectl(cluster, &bind)?.succeeds()?;
        Ok(namespace)
    }

    pub fn kubectl(self, cluster: &Kubewarden, line: &str) -> Result<Ran> {
        cluster
            .plane
            .run(&format!("kubectl --namespace {} {line}", self.0), "")
    }

    /// Fails if an object of these resources is left.
    pub fn holds_no(self, cluster: &Kubewarden, resources: &str) -> Result<()> {
        let list = format!("get {resources} --output name");
        let left = self.kubectl(cluster, &list)?.succeeds()?;
        ensure!(left.is_empty(), "still there: {left}");
        Ok(())
    }

    /// Applies the objects in this order.
    pub fn apply(self, cluster: &Kubewarden, objects: &[Value]) -> Result<Ran> {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        // Validation on the client would only download the cluster's OpenAPI documents.
        let line = format!(
            "kubectl --namespace {} apply --validate=false --filename -",
            self.0
        );
        cluster.plane.run(&line, &list.to_string())
    }

    /// Writes conditions, each as `Type=Status/Reason`, to the status of `kind/name`.
    pub fn report(
        self,
        cluster: &Kubewarden,
        user: &str,
        object: &str,
        conditions: &[&str],
    ) -> Result<Ran> {
        let conditions = conditions.iter().map(|condition| {
            let mut parts = condition.split(['=', '/']);
            json!({"type": parts.next(), "status": parts.next(), "reason": parts.next().unwrap_or("AsExpected")})
        });
        let patch = json!({"status": {"conditions": conditions.collect::<Vec<_>>()}});
        self.kubectl(
            cluster,
            &format!(
                "--as {user} patch {object} --subresource status --type merge --patch {patch}"
            ),
        )
    }
}

/// Installs a schemaless, namespaced kind.
pub fn install_kind(
    plane: &ControlPlane,
    group: &str,
    versions: &[&str],
    kind: &str,
) -> Result<()> {
    install_definition(plane, group, versions, kind, "Namespaced")
}

/// Returns once kubectl and helm can discover the kind.
pub fn install_definition(
    plane: &ControlPlane,
    group: &str,
    versions: &[&str],
    kind: &str,
    scope: &str,
) -> Result<()> {
    let plural = fleetwarden_rules::kubernetes::kinds::plural(kind);
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let versions = versions.iter().enumerate().map(|(index, name)| {
        json!({"name": name, "served": true, "storage": index == 0, "schema": schema})
    });
    let name = format!("{plural}.{group}");
    let spec = json!({
        "group": group, "scope": scope, "names": {"kind": kind, "plural": plural},
        "versions": versions.collect::<Vec<_>>(),
    });
    let definition = object(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        &name,
        spec,
    );
    plane.api.create(&definition)?;
    until(&name, || {
        let served = plane
            .run("kubectl api-resources --output name", "")?
            .succeeds()?;
        ensure!(served.lines().any(|line| line == name), "{served}");
        Ok(())
    })
}

pub fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

pub fn deployment(name: &str, replicas: u32) -> Value {
    let labels = json!({"app": name});
    let pod = json!({"containers": [{"name": "main", "image": "registry.example/app:1"}]});
    let template = json!({"metadata": {"labels": labels}, "spec": pod});
    let spec =
        json!({"replicas": replicas, "selector": {"matchLabels": labels}, "template": template});
    object("apps/v1", "Deployment", name, spec)
}

/// A budget for the pods of the Deployment `app`.
pub fn budget(name: &str, app: &str, max_unavailable: u32) -> Value {
    let spec = json!({
        "selector": {"matchLabels": {"app": app}},
        "maxUnavailable": max_unavailable,
        "unhealthyPodEvictionPolicy": "AlwaysAllow",
    });
    object("policy/v1", "PodDisruptionBudget", name, spec)
}

pub fn aks_cluster(name: &str) -> Value {
    let spec = json!({"location": "westeurope", "resourceGroupName": "demo", "dnsPrefix": "demo"});
    let mut cluster = object(
        "infrastructure.cluster.x-k8s.io/v1beta1",
        "AzureManagedControlPlane",
        name,
        spec,
    );
    cluster["metadata"]["finalizers"] =
        json!(["azuremanagedcontrolplane.infrastructure.cluster.x-k8s.io"]);
    cluster
}

pub fn azure_machine(name: &str) -> Value {
    let spec = json!({"vmSize": "Standard_D4s_v5", "osDisk": {"osType": "Linux"}});
    let mut machine = object(
        "infrastructure.cluster.x-k8s.io/v1beta1",
        "AzureMachine",
        name,
        spec,
    );
    machine["metadata"]["finalizers"] = json!(["azuremachine.infrastructure.cluster.x-k8s.io"]);
    machine
}

/// A NodePool of the hosted cluster `demo`.
pub fn node_pool(name: &str) -> Value {
    let spec = json!({"clusterName": "demo", "management": {"autoRepair": true}});
    object("hypershift.openshift.io/v1beta1", "NodePool", name, spec)
}

pub fn health_check(name: &str) -> Value {
    object(
        "cluster.x-k8s.io/v1beta1",
        "MachineHealthCheck",
        name,
        json!({"clusterName": "demo"}),
    )
}
