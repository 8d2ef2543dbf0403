//! Turns a row of the mix into objects, and the requests that change them.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};
use ureq::http::Method;

use super::kinds::{
    AZURE_CLUSTER, BUDGET, CLUSTER, CONTROL_PLANE, DEPLOYMENT, HEALTH_CHECK, HOSTED_CONTROL_PLANE,
    KUBEADM_CONFIG, Kind, MACHINE, MACHINE_DEPLOYMENT, MACHINE_SET, NODE_POOL, SECRET,
};
use super::mix::{Change, MIX, Row};
use crate::admission::objects::{CAPZ, HYPERSHIFT, budget, deployment, object};
use crate::rig::Api;

/// One of the writes of a row of [`MIX`]. They are made in the order of their numbers.
#[derive(Clone, Copy)]
pub struct Write {
    pub row: usize,
    pub number: usize,
}

impl Write {
    fn row(self) -> &'static Row {
        &MIX[self.row]
    }

    /// Whether an object can take this change only once.
    fn has_its_own_object(self) -> bool {
        use Change::{Create, CreateOwned, Delete, References, RemoveFinalizer, StatusState};
        matches!(
            self.row().change,
            Create | CreateOwned | Delete | References | RemoveFinalizer | StatusState
        )
    }

    /// The controller that makes the write. Cluster API creates and deletes a provider's objects.
    pub fn user(self, namespace: &str) -> String {
        let Row { kind, change, .. } = *self.row();
        let is_providers = kind.api_version == AZURE_CLUSTER.api_version;
        match change {
            Change::CreateOwned => {
                format!("system:serviceaccount:{namespace}:control-plane-operator")
            }
            _ if kind.name == NODE_POOL.name => HYPERSHIFT.to_owned(),
            _ if is_providers && !matches!(change, Change::Create | Change::Delete) => {
                CAPZ.to_owned()
            }
            _ => "system:serviceaccount:capi-system:capi-manager".to_owned(),
        }
    }

    /// Stores the object as it is before the write, unless an earlier write has.
    pub fn prepare(self, api: &Api, namespace: &str) -> Result<()> {
        let Row {
            kind,
            change,
            is_deleting,
            ..
        } = *self.row();
        let is_new = matches!(change, Change::Create | Change::CreateOwned);
        if is_new || (self.number > 0 && !self.has_its_own_object()) {
            return Ok(());
        }
        let object = self.object(namespace);
        let path = api.path_of(&object)?;
        api.create(&object)?;
        if kind.name == DEPLOYMENT.name {
            let mut budget = budget(&self.name(), &self.name(), 1);
            budget["metadata"]["namespace"] = namespace.into();
            api.create(&budget)?;
        }
        if kind.name == NODE_POOL.name {
            let mut health_check = object_of(&HEALTH_CHECK, &self.name());
            health_check["metadata"]["namespace"] = control_plane_namespace(namespace).into();
            api.create(&health_check)?;
        }
        if kind.is_custom() {
            let status = status(kind, &self.conditions_before());
            api.call(Method::PATCH, &format!("{path}/status"), Some(&status))?;
        }
        if is_deleting {
            api.call(Method::DELETE, &path, None)?;
        }
        Ok(())
    }

    /// Makes the write, which must succeed, and gives the time that it took.
    pub fn time(self, api: &Api, namespace: &str) -> Result<Duration> {
        let Row { kind, change, .. } = *self.row();
        let (mut object, number) = (self.object(namespace), self.number + 1);
        let api = &api.impersonating(&self.user(namespace));
        let path = api.path_of(&object)?;
        let patch = |end: &str, body| api.time(Method::PATCH, &format!("{path}{end}"), &body);
        let annotation =
            json!({"metadata": {"annotations": {"example.com/pass": number.to_string()}}});
        match change {
            Change::Create => api.time(Method::POST, &api.collection_of(&object)?, &object),
            Change::CreateOwned => {
                let owner = api.get(&api.path_of(&hosted_control_plane(namespace))?)?;
                object["metadata"]["ownerReferences"] = json!([{
                    "apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": true,
                    "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"],
                }]);
                api.time(Method::POST, &api.collection_of(&object)?, &object)
            }
            Change::Delete => api.time(Method::DELETE, &path, &json!({})),
            Change::Nothing => patch("", object),
            Change::DryRun => patch("?dryRun=All", annotation),
            Change::Annotation => patch("", annotation),
            Change::Spec => patch("", json!({"spec": resized(kind, number)})),
            Change::References => {
                let spec = if kind.name == CLUSTER.name {
                    json!({"infrastructureRef": reference("AzureCluster")})
                } else {
                    json!({"clusterName": "east"})
                };
                patch("", json!({"spec": spec}))
            }
            Change::Image => {
                let main =
                    json!({"name": "main", "image": format!("registry.example/app:1.{number}")});
                patch(
                    "",
                    json!({"spec": {"template": {"spec": {"containers": [main]}}}}),
                )
            }
            Change::RemoveFinalizer => patch("", json!({"metadata": {"finalizers": null}})),
            // This is the one counter that the Deployment controller does not answer with its own
            // write.
            Change::StatusCounter => {
                patch("/status", json!({"status": {"collisionCount": number}}))
            }
            Change::StatusMessage | Change::StatusCondition | Change::StatusState => {
                patch("/status", status(kind, &self.conditions_after()))
            }
        }
    }

    fn name(self) -> String {
        let number = if self.has_its_own_object() {
            self.number
        } else {
            0
        };
        format!("row{}-{number}", self.row)
    }

    fn object(self, namespace: &str) -> Value {
        let (kind, name) = (self.row().kind, self.name());
        let mut object = if kind.name == DEPLOYMENT.name {
            let mut deployment = deployment(&name, 2);
            // A paused Deployment spares the controllers its pods.
            deployment["spec"]["paused"] = true.into();
            deployment
        } else if kind.name == BUDGET.name {
            // The previous row creates the Deployments.
            budget(
                &name,
                &Self {
                    row: self.row - 1,
                    ..self
                }
                .name(),
                1,
            )
        } else if kind.name == SECRET.name {
            json!({"apiVersion": kind.api_version, "kind": kind.name, "metadata": {"name": name}})
        } else {
            object_of(kind, &name)
        };
        let metadata = &mut object["metadata"];
        metadata["namespace"] = namespace.into();
        metadata["labels"] = json!({"cluster.x-k8s.io/cluster-name": "demo"});
        metadata["finalizers"] = json!([kind.finalizer]);
        object
    }

    fn conditions_before(self) -> Vec<Value> {
        let Row {
            kind,
            change,
            is_deleting,
            ..
        } = *self.row();
        let followed = kind.followed.and_then(|followed| {
            let state = match (is_deleting, change) {
                (false, Change::StatusState) => return None,
                (false, _) => followed.live,
                (true, Change::RemoveFinalizer) => followed.deleting[2],
                (true, _) => followed.deleting[0],
            };
            Some(condition(followed.name, state))
        });
        let others = kind.conditions.split_whitespace();
        let others = others.map(|name| condition(name, ("True", "AsExpected")));
        others.chain(followed).collect()
    }

    fn conditions_after(self) -> Vec<Value> {
        let Row {
            kind,
            change,
            is_deleting,
            ..
        } = *self.row();
        let mut conditions = self.conditions_before();
        match (change, kind.followed) {
            (Change::StatusState, Some(followed)) => {
                conditions.retain(|condition| condition["type"] != followed.name);
                let state = if is_deleting {
                    followed.deleting[1]
                } else {
                    followed.live
                };
                conditions.push(condition(followed.name, state));
            }
            // Every second write changes the condition back.
            (Change::StatusCondition, _) if self.number.is_multiple_of(2) => {
                conditions[0]["status"] = "False".into();
                conditions[0]["reason"] = "Waiting".into();
                conditions[0]["lastTransitionTime"] = "2026-01-05T10:00:00Z".into();
            }
            _ => conditions[0]["message"] = format!("Pass {}", self.number).into(),
        }
        conditions
    }
}

/// Where HyperShift keeps the MachineHealthChecks of a namespace's NodePools.
pub fn control_plane_namespace(namespace: &str) -> String {
    format!("{namespace}-demo")
}

/// The owner of a namespace's new Deployments and budgets.
pub fn hosted_control_plane(namespace: &str) -> Value {
    let mut owner = object_of(&HOSTED_CONTROL_PLANE, "demo");
    owner["metadata"]["namespace"] = namespace.into();
    owner
}

fn reference(kind: &str) -> Value {
    json!({"apiGroup": "infrastructure.cluster.x-k8s.io", "kind": kind, "name": "demo"})
}

/// A custom resource that is valid under its real schema.
fn object_of(kind: &Kind, name: &str) -> Value {
    let machine = |infrastructure| {
        json!({
            "clusterName": "demo", "version": "v1.34.0", "bootstrap": {"dataSecretName": "demo"},
            "infrastructureRef": reference(infrastructure),
        })
    };
    let selector = json!({"matchLabels": {"pool": name}});
    let spec = if kind.name == CLUSTER.name {
        json!({"topology": {"classRef": {"name": "azure"}, "version": "v1.34.0"}})
    } else if kind.name == NODE_POOL.name {
        json!({"clusterName": "demo", "replicas": 3, "management": {"autoRepair": true}})
    } else if [MACHINE_DEPLOYMENT.name, MACHINE_SET.name].contains(&kind.name) {
        let template = json!({"spec": machine("AzureMachineTemplate")});
        json!({"clusterName": "demo", "replicas": 3, "selector": selector, "template": template})
    } else if kind.name == CONTROL_PLANE.name {
        let template = json!({"spec": {"infrastructureRef": reference("AzureMachineTemplate")}});
        json!({"version": "v1.34.0", "replicas": 3, "machineTemplate": template})
    } else if kind.name == HEALTH_CHECK.name {
        json!({"clusterName": "demo", "selector": selector})
    } else if kind.name == KUBEADM_CONFIG.name {
        json!({"format": "cloud-config"})
    } else {
        machine("AzureMachine")
    };
    object(kind.api_version, kind.name, name, spec)
}

/// A change of a number that the kind's real schema has, so that the API server does not drop it.
fn resized(kind: &Kind, number: usize) -> Value {
    if kind.name == CLUSTER.name {
        json!({"topology": {"controlPlane": {"replicas": number}}})
    } else if kind.name == MACHINE.name {
        json!({"minReadySeconds": number})
    } else {
        json!({"replicas": number})
    }
}

fn condition(name: &str, (status, reason): (&str, &str)) -> Value {
    json!({
        "type": name, "status": status, "reason": reason, "message": reason,
        "observedGeneration": 1, "lastTransitionTime": "2026-01-05T09:00:00Z",
    })
}

/// A patch of the status. Cluster API repeats about half of its conditions in their old form.
fn status(kind: &Kind, conditions: &[Value]) -> Value {
    let mut patch = json!({"status": {"conditions": conditions}});
    if kind.api_version.ends_with("v1beta2") {
        let repeated = &conditions[..conditions.len() / 2];
        patch["status"]["deprecated"] = json!({"v1beta1": {"conditions": repeated}});
    }
    patch
}
