//! Faults that are planted among the real objects. Each is written as an impersonated user, which
//! tells it from legitimate writes in the audit log. Those that would pass are dry runs.

use anyhow::{Result, ensure};
use serde_json::json;

use super::cluster::{self, Cluster, NAMESPACE, Role, kubectl};
use crate::admission::objects::{RELEASE, budget, deployment};
use crate::rig::audit_log::Finding;
use crate::rig::{ControlPlane, Ran, until};

const PERSON: &str = "--as person@example.com --as-group system:masters";
const MANAGER: &str = "--as system:serviceaccount:capi-system:capi-manager";
const DRY_RUN: &str = "--dry-run=server";

const NO_POOLS: &str = r#"--type merge --patch {"spec":{"topology":{"workers":null}}}"#;

const PRE_DRAIN: &str = "pre-drain.delete.hook.machine.cluster.x-k8s.io/test";
const PRE_TERMINATE: &str = "pre-terminate.delete.hook.machine.cluster.x-k8s.io/test";

/// A deleting worker, which a hook holds after its drain.
pub struct HeldMachine {
    pub name: String,
}

impl HeldMachine {
    pub fn of(plane: &ControlPlane, cluster: Cluster) -> Result<Self> {
        let name = cluster.machine(plane, Role::Worker)?;
        let machine = Self { name };
        machine.kubectl(plane, "annotate", &format!("{PRE_DRAIN}= {PRE_TERMINATE}="))?;
        machine.kubectl(plane, "delete", "--wait=false")?;
        machine.reaches(plane, "WaitingForPreDrainHook")?;
        machine.kubectl(plane, "annotate", &format!("{PRE_DRAIN}-"))?;
        machine.reaches(plane, "WaitingForPreTerminateHook")?;
        Ok(machine)
    }

    pub fn release(self, plane: &ControlPlane) -> Result<()> {
        self.kubectl(plane, "annotate", &format!("{PRE_TERMINATE}-"))
    }

    fn kubectl(&self, plane: &ControlPlane, verb: &str, rest: &str) -> Result<()> {
        kubectl(plane, &format!("{verb} machine/{} {rest}", self.name))?.is_accepted()
    }

    fn reaches(&self, plane: &ControlPlane, reason: &str) -> Result<()> {
        until(reason, || {
            let machine = cluster::get(plane, "Machine", &self.name)?;
            let deleting = cluster::condition(&machine, "Deleting");
            ensure!(deleting["reason"] == reason, "{deleting}");
            Ok(())
        })
    }
}

/// Plants each fault, requires that its writer is told, and returns the findings.
pub fn plant(plane: &ControlPlane, cluster: Cluster, held: &HeldMachine) -> Result<Vec<Finding>> {
    let held = format!("machine/{}", held.name);
    let live = format!("cluster/{}", cluster.name);
    let strip = |object| {
        kubectl(
            plane,
            &format!("{PERSON} patch {object} {RELEASE} {DRY_RUN}"),
        )
    };
    let report = |object, status, reason| {
        let condition = json!({
            "type": "Deleting", "status": status, "reason": reason, "message": "",
            "lastTransitionTime": "2020-01-01T00:00:00Z",
        });
        let patch = json!({"status": {"conditions": [condition]}});
        let options = format!("--subresource status --type merge --patch {patch} {DRY_RUN}");
        kubectl(plane, &format!("{MANAGER} patch {object} {options}"))
    };
    let create = |object: serde_json::Value| {
        let line = format!("kubectl --namespace {NAMESPACE} {PERSON} create --filename -");
        plane.run(&line, &object.to_string())
    };
    let delete = |objects: &str| kubectl(plane, &format!("{PERSON} delete {objects} {DRY_RUN}"));
    let parts = format!("--selector cluster.x-k8s.io/cluster-name={}", cluster.name);
    let mut long_name = deployment(&"a".repeat(53), 1);
    long_name["kind"] = "StatefulSet".into();

    Ok(vec![
        denied(strip(&held)?, "early-removal")?,
        warned(strip(&live)?, "removed-before-deletion")?,
        denied(report(&held, "False", "NotDeleting")?, "deletion-undone")?,
        warned(report(&held, "True", "DrainingNode")?, "deletion-step-back")?,
        warned(
            report(&live, "True", "WaitingForWorkersDeletion")?,
            "deleting-without-timestamp",
        )?,
        denied(create(deployment("bare", 2))?, "missing-budget")?,
        denied(create(budget("pinned", "pinned", 0))?, "blocks-drain")?,
        denied(create(long_name)?, "statefulset-name")?,
        denied(delete(&live)?, "protected")?,
        denied(
            kubectl(
                plane,
                &format!("{PERSON} patch {live} {NO_POOLS} {DRY_RUN}"),
            )?,
            "part-of-protected",
        )?,
        denied(
            delete(&format!("namespace/{NAMESPACE}"))?,
            "holds-protected",
        )?,
        denied(
            delete("crd/devmachines.infrastructure.cluster.x-k8s.io")?,
            "holds-protected",
        )?,
        denied(
            delete(&format!("devmachinetemplates {parts}"))?,
            "part-of-protected",
        )?,
        denied(
            delete(&format!("kubeadmconfigtemplates {parts}"))?,
            "part-of-protected",
        )?,
        denied(
            delete(&format!("devclusters {parts}"))?,
            "part-of-protected",
        )?,
        denied(
            delete(&format!("kubeadmcontrolplanes {parts}"))?,
            "part-of-protected",
        )?,
        denied(
            delete(&format!("machinedeployments {parts}"))?,
            "part-of-protected",
        )?,
    ])
}

fn denied(write: Ran, rule: &str) -> Result<Finding> {
    write.is_denied_by(rule)?;
    Ok(Finding::Denied { rule: rule.into() })
}

fn warned(write: Ran, rule: &str) -> Result<Finding> {
    write.is_warned_of(rule)?;
    Ok(Finding::Warned { rule: rule.into() })
}
