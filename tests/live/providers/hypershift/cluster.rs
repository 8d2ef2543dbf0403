//! A HostedCluster and its NodePools, on OpenStack.
//!
//! The operator calls no cloud for that platform, and `hypershift destroy cluster openstack` is the
//! only subcommand that heeds `--force` and calls none either.

use anyhow::{Context, Result, ensure};
use fleetwarden_rules::upstream::hypershift::control_plane_namespace;
use serde_json::{Value, json};
use ureq::http::Method;

use super::programs::{self, as_person};
use crate::providers::find_condition;
use crate::rig::{Api, ControlPlane, Ran, Server, text, until};

pub const NAMESPACE: &str = "clusters";
pub const API_VERSION: &str = "hypershift.openshift.io/v1beta1";
pub const CLUSTER_API: &str = "cluster.x-k8s.io/v1beta2";
pub const CONTROL_PLANE_OPERATOR: &str = "control-plane-operator";

pub struct HostedCluster<'a> {
    pub plane: &'a ControlPlane,
    pub name: &'a str,
    /// The control plane's namespace, as our rules derive it.
    pub namespace: String,
    image: &'a str,
    cluster_api: Option<Server>,
}

/// Creates the namespace of the HostedClusters, with the Secrets that they name.
pub fn create_namespace(plane: &ControlPlane) -> Result<()> {
    plane.create_namespace(NAMESPACE)?;
    let pull = json!({".dockerconfigjson": r#"{"auths": {}}"#});
    for (name, data) in [
        ("pull", pull),
        ("cloud", json!({"clouds.yaml": "clouds: {}"})),
    ] {
        plane.api.create(&secret(NAMESPACE, name, &data))?;
    }
    Ok(())
}

/// An object's condition, as `Status/Reason`.
pub fn condition(object: &Value, type_: &str) -> String {
    let found = find_condition(object, type_);
    let [status, reason] =
        ["status", "reason"].map(|key| found.map_or("", |found| text(&found[key])));
    format!("{status}/{reason}")
}

fn secret(namespace: &str, name: &str, data: &Value) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Secret", "metadata": {"name": name, "namespace": namespace},
        "stringData": data,
    })
}

impl<'a> HostedCluster<'a> {
    pub fn new(plane: &'a ControlPlane, name: &'a str, image: &'a str) -> Self {
        Self {
            plane,
            name,
            namespace: control_plane_namespace(NAMESPACE, name),
            image,
            cluster_api: None,
        }
    }

    /// Creates the HostedCluster as a person.
    pub fn create(&self) -> Result<Ran> {
        let strategy = json!({"type": "NodePort", "nodePort": {"address": "127.0.0.1"}});
        let services = ["APIServer", "Ignition", "Konnectivity", "OAuthServer"]
            .map(|service| json!({"service": service, "servicePublishingStrategy": strategy}));
        let identity = json!({"name": "cloud", "cloudName": "openstack"});
        let spec = json!({
            "release": {"image": self.image}, "pullSecret": {"name": "pull"},
            "infraID": self.name.replace('.', "-"), "services": services,
            "platform": {"type": "OpenStack", "openstack": {"identityRef": identity}},
            "etcd": {"managementType": "Managed", "managed": {"storage": {"type": "PersistentVolume"}}},
            "networking": {
                "networkType": "OVNKubernetes", "machineNetwork": [{"cidr": "10.0.0.0/16"}],
                "clusterNetwork": [{"cidr": "10.132.0.0/14"}], "serviceNetwork": [{"cidr": "172.31.0.0/16"}],
            },
        });
        self.create_object("HostedCluster", self.name, &spec)
    }

    /// Creates a NodePool of one machine, whose auto-repair tolerates no unhealthy one.
    pub fn create_pool(&self, name: &str) -> Result<()> {
        let spec = json!({
            "clusterName": self.name, "replicas": 1, "release": {"image": self.image},
            "management": {"upgradeType": "Replace", "autoRepair": true},
            "platform": {"type": "OpenStack", "openstack": {"flavor": "small", "imageName": "rhcos"}},
        });
        self.create_object("NodePool", name, &spec)?.is_accepted()
    }

    fn create_object(&self, kind: &str, name: &str, spec: &Value) -> Result<Ran> {
        let annotations =
            json!({"hypershift.openshift.io/machine-health-check-max-unhealthy": "0"});
        let object = json!({
            "apiVersion": API_VERSION, "kind": kind, "spec": spec,
            "metadata": {"name": name, "namespace": NAMESPACE, "annotations": annotations},
        });
        self.person(&format!("echo '{object}' | kubectl create --filename -"))
    }

    /// Creates the cluster with these pools, and waits until each has its Machine.
    pub fn start(&mut self, pools: &[&str]) -> Result<()> {
        self.create()?.is_accepted()?;
        for pool in pools {
            self.create_pool(pool)?;
        }
        self.waits_for(
            "HostedCluster",
            self.name,
            "ReconciliationSucceeded",
            "True/",
        )?;
        self.stand_in_for_the_control_plane()?;
        self.cluster_api = Some(programs::start_cluster_api(self.plane, &self.namespace)?);
        self.waits_for_machines(pools.len()).map(drop)
    }

    /// Writes what the operator awaits of the control plane's own operator before it makes machines.
    fn stand_in_for_the_control_plane(&self) -> Result<()> {
        let (api, namespace) = (self.control_plane_operator()?, &self.namespace);
        let finalizers = json!({"metadata": {"finalizers": ["hypershift.openshift.io/finalizer"]}});
        let path = self.control_plane_path()?;
        until("the rights of the control plane's operator", || {
            api.call(Method::PATCH, &path, Some(&finalizers))
        })?;
        for name in ["fips", "proxy", "ssh"] {
            let labels = json!({"hypershift.openshift.io/core-ignition-config": "true"});
            api.create(&json!({
                "apiVersion": "v1", "kind": "ConfigMap",
                "metadata": {"name": name, "namespace": namespace, "labels": labels},
            }))?;
        }
        let authority = json!({"tls.crt": self.plane.certificate.pem});
        api.create(&secret(namespace, "ignition-server-ca-cert", &authority))?;
        api.create(&secret(namespace, "admin", &json!({"kubeconfig": "{}"})))?;
        api.create(&json!({
            "apiVersion": "v1", "kind": "Service",
            "metadata": {"name": "ignition-server-proxy", "namespace": namespace},
            "spec": {"type": "NodePort", "ports": [{"port": 443}]},
        }))?;
        let kubeconfig = json!({"name": "admin", "key": "kubeconfig"});
        let status =
            json!({"status": {"ready": false, "initialized": false, "kubeConfig": kubeconfig}});
        api.call(Method::PATCH, &format!("{path}/status"), Some(&status))
            .map(drop)
    }

    /// Lets the HostedControlPlane go, as its operator does once it has cleaned up.
    pub fn release_control_plane(&self) -> Result<()> {
        let patch = json!({"metadata": {"finalizers": null}});
        let api = self.control_plane_operator()?;
        api.call(Method::PATCH, &self.control_plane_path()?, Some(&patch))
            .map(drop)
    }

    /// A client with the ServiceAccount that the operator gave to the control plane's operator.
    pub fn control_plane_operator(&self) -> Result<Api> {
        let token = programs::token_of(self.plane, &self.namespace, CONTROL_PLANE_OPERATOR)?;
        Ok(self.plane.api.with_token(&token))
    }

    pub fn control_plane_path(&self) -> Result<String> {
        let planes =
            (self.plane.api).collection(API_VERSION, "HostedControlPlane", &self.namespace)?;
        Ok(format!("{planes}/{}", self.name))
    }

    /// Runs a line of the shell as a person.
    pub fn person(&self, line: &str) -> Result<Ran> {
        as_person(self.plane, line)
    }

    /// Runs `hypershift destroy cluster` as a person.
    pub fn destroy(&self, options: &str) -> Result<Ran> {
        let name = self.name;
        self.person(&format!(
            "hypershift destroy cluster openstack --name {name} {options}"
        ))
    }

    /// The HostedCluster or NodePool of this name, if it exists.
    pub fn find(&self, kind: &str, name: &str) -> Result<Option<Value>> {
        let mut objects = self.plane.api.list(API_VERSION, kind)?.into_iter();
        Ok(objects.find(|object| object["metadata"]["name"] == name))
    }

    /// The objects of a kind in the control plane's namespace.
    pub fn parts(&self, api_version: &str, kind: &str) -> Result<Vec<Value>> {
        let mut objects = self.plane.api.list(api_version, kind)?;
        objects.retain(|object| object["metadata"]["namespace"] == *self.namespace);
        Ok(objects)
    }

    /// Waits until an object's condition starts with `state`.
    pub fn waits_for(&self, kind: &str, name: &str, type_: &str, state: &str) -> Result<()> {
        until(&format!("{type_}={state} on {kind} {name}"), || {
            let object = self.find(kind, name)?.context("it is gone")?;
            let status = &object["status"];
            ensure!(condition(&object, type_).starts_with(state), "{status:#}");
            Ok(())
        })
    }

    /// Waits until just `count` Machines exist, each with its finalizer. Gives their names.
    pub fn waits_for_machines(&self, count: usize) -> Result<Vec<String>> {
        until(&format!("{count} Machines of {}", self.name), || {
            let machines = self.parts(CLUSTER_API, "Machine")?;
            let is_adopted = |machine: &Value| machine["status"]["phase"].is_string();
            ensure!(
                machines.len() == count && machines.iter().all(is_adopted),
                "{machines:?}"
            );
            let names = machines.iter().map(|machine| &machine["metadata"]["name"]);
            Ok(names.map(|name| text(name).to_owned()).collect())
        })
    }

    pub fn waits_until_gone(&self, kind: &str, name: &str) -> Result<()> {
        until(&format!("{kind} {name} to go"), || {
            ensure!(self.find(kind, name)?.is_none(), "it remains");
            Ok(())
        })
    }

    /// The kinds of which the cluster has left objects behind.
    pub fn remains(&self) -> Result<Vec<&'static str>> {
        let mut kinds = Vec::new();
        let mut pools = self.plane.api.list(API_VERSION, "NodePool")?.into_iter();
        let has_pool = pools.any(|pool| pool["spec"]["clusterName"] == self.name);
        kinds.extend(
            self.find("HostedCluster", self.name)?
                .map(|_| "HostedCluster"),
        );
        kinds.extend(has_pool.then_some("NodePool"));
        for (api_version, kind) in [
            (API_VERSION, "HostedControlPlane"),
            (CLUSTER_API, "Cluster"),
            (CLUSTER_API, "Machine"),
        ] {
            kinds.extend((!self.parts(api_version, kind)?.is_empty()).then_some(kind));
        }
        let path = format!("/api/v1/namespaces/{}", self.namespace);
        let has_namespace = self.plane.api.send(Method::GET, &path, None)?.code != 404;
        kinds.extend(has_namespace.then_some("Namespace"));
        Ok(kinds)
    }

    /// Waits until objects of just these kinds remain.
    pub fn leaves(&self, expected: &[&str]) -> Result<()> {
        until(&format!("{} to leave only {expected:?}", self.name), || {
            let remains = self.remains()?;
            ensure!(remains == expected, "it has {remains:?}");
            Ok(())
        })
    }
}
