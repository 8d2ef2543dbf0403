//! Runs `kubectl drain` on one cluster, and tells a hang by the verdicts of the scheduler and the
//! eviction API, not by a timeout.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::cluster::{Cluster, GUARD, Webhook, cordon};
use super::guard;
use crate::answers::kubelet::{self, workload_of};
use crate::rig::{Api, ControlPlane, Server, items, text, until};

#[derive(Debug)]
pub enum Ending {
    Ends,
    /// The drain hangs, and the scheduler says this of the pods that have no node.
    Hangs(BTreeSet<String>),
}

pub fn drain(plane: &ControlPlane, cluster: &Cluster) -> Result<Ending> {
    let (api, node) = (&plane.api, cluster.node_name(0));
    if cluster.has_surge {
        api.create(&cluster.node(0, &format!("{}-new", cluster.name)))?;
    }
    // No node lifecycle controller runs, which would add this taint on seeing the cordon.
    let taint = json!({"spec": {"taints": [cordon()]}});
    api.call(
        Method::PATCH,
        &format!("/api/v1/nodes/{node}"),
        Some(&taint),
    )?;
    let pods = api.list_in("v1", "Pod", &cluster.name)?;
    let evicted = uids(pods.iter().filter(|pod| pod["spec"]["nodeName"] == node));
    let mut command = plane.client("kubectl");
    command.args([
        "drain",
        &node,
        "--ignore-daemonsets",
        "--delete-emptydir-data",
        "--force",
    ]);
    let mut kubectl = Server::start(&mut command, &plane.folder)?;

    let mut last_standstill = None;
    until(&format!("the drain of {node}"), || {
        match kubectl.exit_status()? {
            Some(status) if status.success() => return Ok(Ok(Ending::Ends)),
            Some(status) => return Ok(Err(anyhow!("kubectl drain {node} ended with {status}"))),
            None => {}
        }
        let pods = api.list_in("v1", "Pod", &cluster.name)?;
        kubelet::follow(api, &cluster.name, &pods)?;
        let (pending, bound): (Vec<_>, Vec<_>) = pods
            .iter()
            .partition(|pod| pod["spec"]["nodeName"].is_null());
        let verdicts = pending
            .iter()
            .map(|pod| verdict(pod))
            .collect::<Result<_>>()?;
        require_all_made(cluster, &pods)?;
        let waiting = bound
            .iter()
            .filter(|pod| evicted.contains(text(&pod["metadata"]["uid"])));
        require_refusals(api, &Vec::from_iter(waiting.copied()))?;
        // A verdict may be older than the last change. So each pod without a node is made anew, and
        // the drain hangs if the scheduler refuses those too while nothing else has moved.
        let standstill = Some(uids(bound.into_iter()));
        if standstill == last_standstill {
            return Ok(Ok(Ending::Hangs(verdicts)));
        }
        for pod in pending {
            api.call(Method::DELETE, &api.path_of(pod)?, None)?;
        }
        last_standstill = standstill;
        bail!("the scheduler is asked again")
    })?
}

fn uids<'a>(pods: impl Iterator<Item = &'a Value>) -> BTreeSet<String> {
    pods.map(|pod| text(&pod["metadata"]["uid"]).to_owned())
        .collect()
}

/// Why the scheduler has given up on a pod. One for which it preempts is still on its way.
fn verdict(pod: &Value) -> Result<String> {
    let status = &pod["status"];
    let conditions = items(&status["conditions"]);
    match conditions
        .iter()
        .find(|condition| condition["reason"] == "Unschedulable")
    {
        Some(refusal) if status["nominatedNodeName"].is_null() => {
            Ok(text(&refusal["message"]).into())
        }
        _ => bail!("{} is being scheduled", pod["metadata"]["name"]),
    }
}

/// Requires every replica to exist, unless the webhook refuses it.
fn require_all_made(cluster: &Cluster, pods: &[Value]) -> Result<()> {
    for workload in &cluster.workloads {
        let is_asked = (cluster.webhook)
            .is_some_and(|asked| asked == Webhook::AllPods || workload.name != GUARD);
        let made = pods
            .iter()
            .filter(|pod| workload_of(pod).1 == workload.name);
        ensure!(
            made.count() == workload.nodes.len() || (is_asked && !guard::is_served(pods)),
            "{} lacks a pod",
            workload.name
        );
    }
    Ok(())
}

/// Requires that some pods are still to be evicted, and that a dry run of each gets 429.
fn require_refusals(api: &Api, waiting: &[&Value]) -> Result<()> {
    ensure!(!waiting.is_empty(), "kubectl is about to end");
    for pod in waiting {
        let name = &pod["metadata"]["name"];
        let eviction =
            json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}});
        let path = format!("{}/eviction?dryRun=All", api.path_of(pod)?);
        let reply = api.send(Method::POST, &path, Some(&eviction))?;
        ensure!(
            reply.code == 429,
            "the eviction of {name} gives {}",
            reply.code
        );
    }
    Ok(())
}
