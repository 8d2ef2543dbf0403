//! Plays the kubelets, and the scheduler where none runs, and waits for the real controllers.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::scenario::{Health, SPARE};
use crate::rig::{Api, in_parallel, items, text, until};

/// The annotation on the pods that have been started.
const HEALTH: &str = "example.com/health";

/// By namespace and workload, the pods that are still to come: each one's node and health.
pub type Plan = BTreeMap<(String, String), Vec<(String, Health)>>;

pub fn workload_of(pod: &Value) -> (String, String) {
    let metadata = &pod["metadata"];
    (
        text(&metadata["namespace"]).into(),
        text(&metadata["labels"]["app"]).into(),
    )
}

pub fn has_health(pod: &Value, health: Health) -> bool {
    pod["metadata"]["annotations"][HEALTH] == format!("{health:?}")
}

pub fn owner_kind(pod: &Value) -> &str {
    text(&pod["metadata"]["ownerReferences"][0]["kind"])
}

/// Where the replacement of an evicted pod goes, if one comes.
pub fn replacement(pod: &Value) -> Option<(String, Health)> {
    let health = if has_health(pod, Health::Crashing) {
        Health::Crashing
    } else {
        Health::Ready
    };
    ["ReplicaSet", "StatefulSet"]
        .contains(&owner_kind(pod))
        .then(|| (SPARE.into(), health))
}

/// Starts the pods of the plan, and returns once every budget's status is true of them.
pub fn settle(api: &Api, mut plan: Plan) -> Result<()> {
    end_evicted_pods(api)?;
    until("the pods to be made", || {
        let pods = api.list("v1", "Pod")?;
        let new = pods
            .iter()
            .filter(|pod| pod["metadata"]["annotations"][HEALTH].is_null());
        let placed = Vec::from_iter(
            new.filter_map(|pod| Some((pod, plan.get_mut(&workload_of(pod))?.pop()?))),
        );
        in_parallel(&placed, |(pod, (node, health))| {
            start(api, pod, node, *health)
        })?;
        plan.retain(|_, pods| !pods.is_empty());
        ensure!(plan.is_empty(), "still to come: {plan:?}");
        Ok(())
    })?;
    until("the budgets to be judged", || {
        let pods = api.list("v1", "Pod")?;
        let budgets = api.list("policy/v1", "PodDisruptionBudget")?;
        let stale = Vec::from_iter(
            budgets
                .iter()
                .filter(|budget| is_judged(budget, &pods).is_err()),
        );
        // The controller tells only one of a pod's budgets of its change, so the others need a nudge.
        let nudge = json!({"metadata": {"annotations": {"example.com/nudge": fastrand::u64(..).to_string()}}});
        in_parallel(&stale, |budget| {
            api.call(Method::PATCH, &api.path_of(budget)?, Some(&nudge))
        })?;
        stale.iter().try_for_each(|budget| is_judged(budget, &pods))
    })
}

fn end_evicted_pods(api: &Api) -> Result<()> {
    until("the budgets to see the evictions", || {
        let budgets = api.list("policy/v1", "PodDisruptionBudget")?;
        ensure!(
            budgets
                .iter()
                .all(|budget| budget["status"]["disruptedPods"].is_null()),
            "one has not"
        );
        Ok(())
    })?;
    let mut pods = api.list("v1", "Pod")?;
    pods.retain(|pod| pod["metadata"]["deletionTimestamp"].is_string());
    in_parallel(&pods, |pod| end(api, pod)).map(drop)
}

/// Starts the pods of a namespace that the scheduler has placed, and ends the terminating ones.
/// Fails unless there were none of either, and the budgets' statuses are true of the pods.
pub fn follow(api: &Api, namespace: &str, pods: &[Value]) -> Result<()> {
    let budgets = api.list_in("policy/v1", "PodDisruptionBudget", namespace)?;
    let has_seen_evictions =
        (budgets.iter()).all(|budget| budget["status"]["disruptedPods"].is_null());
    let mut is_still = true;
    for pod in pods {
        let node = text(&pod["spec"]["nodeName"]);
        if pod["metadata"]["deletionTimestamp"].is_string() {
            is_still = false;
            if has_seen_evictions {
                end(api, pod)?;
            }
        } else if !node.is_empty() && pod["metadata"]["annotations"][HEALTH].is_null() {
            is_still = false;
            start(api, pod, node, Health::Ready)?;
        }
    }
    ensure!(is_still, "pods are starting or ending");
    budgets
        .iter()
        .try_for_each(|budget| is_judged(budget, pods))
}

fn end(api: &Api, pod: &Value) -> Result<()> {
    let path = format!("{}?gracePeriodSeconds=0", api.path_of(pod)?);
    api.send(Method::DELETE, &path, None).map(drop)
}

fn start(api: &Api, pod: &Value, node: &str, health: Health) -> Result<()> {
    let path = api.path_of(pod)?;
    if pod["spec"]["nodeName"].is_null() {
        let binding =
            json!({"metadata": {"name": pod["metadata"]["name"]}, "target": {"name": node}});
        api.post(&format!("{path}/binding"), &binding)?;
    }
    let running =
        |ready| json!({"phase": "Running", "conditions": [{"type": "Ready", "status": ready}]});
    let mut status = match health {
        Health::Ready => running("True"),
        Health::Unready | Health::Crashing => running("False"),
        Health::Pending | Health::Succeeded => json!({"phase": format!("{health:?}")}),
    };
    if health == Health::Crashing {
        status["containerStatuses"] =
            json!([{"name": "main", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}]);
    }
    let patch =
        json!({"metadata": {"annotations": {HEALTH: format!("{health:?}")}}, "status": status});
    api.call(Method::PATCH, &format!("{path}/status"), Some(&patch))
        .map(drop)
}

fn is_judged(budget: &Value, pods: &[Value]) -> Result<()> {
    let (spec, status) = (&budget["spec"], &budget["status"]);
    let app = &spec["selector"]["matchLabels"]["app"];
    let pods = pods.iter().filter(|pod| {
        pod["metadata"]["namespace"] == budget["metadata"]["namespace"]
            && (app.is_null() || pod["metadata"]["labels"]["app"] == *app)
    });
    let must_fail = !spec["minAvailable"].is_number()
        && pods
            .clone()
            .any(|pod| ["Job", "DaemonSet"].contains(&owner_kind(pod)));
    let reason = items(&status["conditions"])
        .first()
        .map(|condition| text(&condition["reason"]));
    let healthy = pods.filter(|pod| has_health(pod, Health::Ready)).count();
    let is_counted = reason.is_some_and(|reason| reason != "SyncFailed")
        && status["currentHealthy"] == healthy
        && status["disruptedPods"].is_null();
    ensure!(
        if must_fail {
            reason == Some("SyncFailed")
        } else {
            is_counted
        },
        "{healthy} are healthy under {budget}"
    );
    Ok(())
}
