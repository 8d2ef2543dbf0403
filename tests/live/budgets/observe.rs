//! What Kubernetes makes of a set, and the findings that follow from it.
//!
//! No selector or percentage is worked out here. The API server says which pods a budget selects
//! and whether an eviction fails, and the controller says how many may go. Only a budget that
//! blocks at every size is known by its text, since it is a fault with no pods too.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use ureq::http::Method;

use super::sets::{Kind, Set, Workload};
use crate::rig::{Api, items, text};

/// A rule, and the name of the object that it reports.
pub type Findings = BTreeSet<(String, String)>;

pub struct Observed {
    /// The observed budgets, in the order of the set's.
    pub budgets: Vec<Budget>,
    pub findings: Vec<(&'static str, String)>,
    /// The Jobs that were under two budgets while they ran.
    pub overlapped_jobs: Vec<String>,
    /// The budgets that allow no disruption because of Jobs, and that select no other pod.
    pub held_by_jobs_alone: Vec<String>,
}

pub struct Budget {
    name: String,
    pods: Vec<String>,
    pub allowed: u64,
    blocks_at_every_size: bool,
    /// Whether the disruption controller failed to count the budget's pods.
    pub sync_failed: bool,
}

pub fn observe(api: &Api, set: &Set) -> Result<Observed> {
    let collection = api.collection("v1", "Pod", &set.namespace)?;
    let budgets = set
        .budgets
        .iter()
        .map(|manifest| budget(api, manifest, &collection));
    let budgets = budgets.collect::<Result<Vec<_>>>()?;
    let mut findings = Vec::new();
    let (mut autoscaled, mut ended) = (Vec::new(), Vec::new());
    let (mut overlapped_jobs, mut held_by_jobs_alone) = (Vec::new(), Vec::new());
    for workload in &set.workloads {
        let pods = api.select(
            &collection,
            &json!({"matchLabels": {"workload": workload.name}}),
        )?;
        let rule = if eviction_breaks(api, &collection, &pods)? {
            Some("overlapping-budgets")
        } else {
            unprotected(workload, &pods, &budgets)
        };
        findings.extend(rule.map(|rule| (rule, workload.name.to_owned())));
        if workload.kind == Kind::Job {
            let over = budgets
                .iter()
                .filter(|budget| pods.iter().any(|pod| budget.pods.contains(pod)));
            overlapped_jobs.extend((over.count() > 1).then(|| workload.name.to_owned()));
            ended.extend(pods);
        } else if workload.autoscaler.is_some() {
            autoscaled.extend(pods);
        }
    }
    let unaimed = set
        .budgets
        .iter()
        .filter(|manifest| manifest["spec"]["selector"].is_null());
    findings.extend(unaimed.map(|manifest| {
        (
            "selects-nothing",
            text(&manifest["metadata"]["name"]).to_owned(),
        )
    }));
    for budget in budgets.iter().filter(|budget| budget.allowed == 0) {
        let running = budget.pods.iter().filter(|pod| !ended.contains(pod));
        let rule = match running.collect::<Vec<_>>().as_slice() {
            _ if budget.blocks_at_every_size => "blocks-drain",
            [] => {
                held_by_jobs_alone.extend(budget.sync_failed.then(|| budget.name.clone()));
                continue;
            }
            [only] if !budget.sync_failed && !autoscaled.contains(only) => "pins-single-replica",
            _ => "blocks-drain",
        };
        findings.push((rule, budget.name.clone()));
    }
    Ok(Observed {
        budgets,
        findings,
        overlapped_jobs,
        held_by_jobs_alone,
    })
}

fn budget(api: &Api, manifest: &Value, pods: &str) -> Result<Budget> {
    let status = &api.get(&api.path_of(manifest)?)?["status"];
    let spec = &manifest["spec"];
    let (least, most) = (&spec["minAvailable"], &spec["maxUnavailable"]);
    let allows_none =
        least == "100%" || most == 0 || most == "0%" || (least.is_null() && most.is_null());
    Ok(Budget {
        blocks_at_every_size: allows_none && !spec["selector"].is_null(),
        name: text(&manifest["metadata"]["name"]).to_owned(),
        pods: api.select(pods, &manifest["spec"]["selector"])?,
        allowed: serde_json::from_value(status["disruptionsAllowed"].clone())?,
        sync_failed: items(&status["conditions"])
            .iter()
            .any(|condition| condition["reason"] == "SyncFailed"),
    })
}

/// Whether a dry-run eviction of any of the pods is an error, and not just a yes or a no.
fn eviction_breaks(api: &Api, collection: &str, pods: &[String]) -> Result<bool> {
    for pod in pods {
        let path = format!("{collection}/{pod}/eviction?dryRun=All");
        let body =
            json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}});
        let reply = api.send(Method::POST, &path, Some(&body))?;
        match reply.code {
            201 | 429 => {}
            500 if reply.body.contains("more than one PodDisruptionBudget") => return Ok(true),
            code => bail!("POST {path} gave {code}: {}", reply.body),
        }
    }
    Ok(false)
}

/// The rule that a workload of several replicas breaks if all of them can go at once.
fn unprotected(workload: &Workload, pods: &[String], budgets: &[Budget]) -> Option<&'static str> {
    let covered =
        |budget: &Budget| pods.iter().filter(|pod| budget.pods.contains(pod)).count() as u64;
    if !workload.kind.scales() || pods.len() < 2 {
        None
    } else if budgets.iter().all(|budget| covered(budget) == 0) {
        Some("missing-budget")
    } else if budgets
        .iter()
        .all(|budget| covered(budget) <= budget.allowed)
    {
        Some("budget-too-loose")
    } else {
        None
    }
}
