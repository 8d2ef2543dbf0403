//! Creates the sets in the cluster. The controllers make the pods, and the test acts as their
//! kubelet.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::sets::{Kind, NODES, Set};
use crate::rig::{Api, ControlPlane, in_parallel, items, text, until};

/// Returns once the disruption controller has judged every budget with every Job ended,
/// and every other pod healthy.
pub fn settle(plane: &ControlPlane, sets: &[Set]) -> Result<()> {
    let api = &plane.api;
    for number in 0..NODES {
        let metadata = json!({"name": format!("node-{number}")});
        api.create(&json!({"apiVersion": "v1", "kind": "Node", "metadata": metadata}))?;
    }
    in_parallel(sets, |set| {
        plane.create_namespace(&set.namespace)?;
        set.workload_manifests()
            .chain(&set.bare)
            .try_for_each(|object| api.create(object).map(drop))
    })?;
    until("the pods to be ready", || {
        mark_pods_ready(api)?;
        Kind::ALL
            .into_iter()
            .try_for_each(|kind| all_ready(api, sets, kind))
    })?;
    // The controllers share their caches. The workload controllers have counted every ready pod, so
    // the disruption controller's first status for a new budget is final.
    in_parallel(sets, |set| {
        set.budgets
            .iter()
            .try_for_each(|budget| api.create(budget).map(drop))
    })?;
    until("the disruption controller", || {
        let budgets = api.list("policy/v1", "PodDisruptionBudget")?;
        let waiting = budgets
            .iter()
            .filter(|budget| items(&budget["status"]["conditions"]).is_empty());
        let waiting = waiting.count();
        ensure!(waiting == 0, "{waiting} budgets have no status");
        Ok(())
    })
}

fn mark_pods_ready(api: &Api) -> Result<()> {
    let pending = api.get("/api/v1/pods?fieldSelector=status.phase=Pending")?;
    let ready = json!({
        "status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]},
    });
    let ended = json!({"status": {"phase": "Succeeded"}});
    let patched = in_parallel(items(&pending["items"]), |pod| {
        let [namespace, name] = ["namespace", "name"].map(|key| text(&pod["metadata"][key]));
        let path = format!("/api/v1/namespaces/{namespace}/pods/{name}/status");
        let is_of_job = pod["metadata"]["ownerReferences"][0]["kind"] == "Job";
        api.call(
            Method::PATCH,
            &path,
            Some(if is_of_job { &ended } else { &ready }),
        )
        .map(drop)
    });
    patched.map(drop)
}

fn all_ready(api: &Api, sets: &[Set], kind: Kind) -> Result<()> {
    let live = api.list(kind.api_version(), &format!("{kind:?}"))?;
    for set in sets {
        for workload in set
            .workloads
            .iter()
            .filter(|workload| workload.kind == kind)
        {
            let ready = find(&live, &set.namespace, workload.name)
                .and_then(|object| object["status"][kind.settled_field()].as_u64());
            ensure!(
                ready.unwrap_or_default() == workload.pods,
                "{kind:?} {}/{} has {ready:?} of {} pods ready",
                set.namespace,
                workload.name,
                workload.pods,
            );
        }
    }
    Ok(())
}

fn find<'a>(objects: &'a [Value], namespace: &str, name: &str) -> Option<&'a Value> {
    let mut objects = objects.iter();
    objects.find(|object| {
        object["metadata"]["namespace"] == namespace && object["metadata"]["name"] == name
    })
}
