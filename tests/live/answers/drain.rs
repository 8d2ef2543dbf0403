//! `can-drain` against real evictions.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::kubelet::{self, Plan, has_health, owner_kind, workload_of};
use super::scenario::{Health, SPARE, Scenario};
use crate::admission::objects::object;
use crate::random::{Random, Tally};
use crate::rig::{Api, ControlPlane, in_parallel, items, text};

const NODES: usize = 320;

/// What the eviction API last said to each pod that is still on its node.
type Refusals = BTreeMap<String, BTreeMap<String, u16>>;

pub fn agrees_with_the_eviction_api() -> Result<()> {
    let plane = ControlPlane::start("drain")?;
    let mut random = Random::seeded()?;
    let scenarios = Vec::from_iter((0..NODES).map(|number| Scenario::random(number, &mut random)));
    plane.api.create(&object("v1", "Node", SPARE, json!({})))?;
    in_parallel(&scenarios, |scenario| scenario.create(&plane))?;
    kubelet::settle(&plane.api, first_pods(&scenarios))?;

    let (_, predicted) = plane.ask("can-drain -l scenario", "")?;
    let dump = plane
        .run(
            "kubectl get nodes,pods,pdb,replicasets,daemonsets -A -o yaml",
            "",
        )?
        .succeeds()?;
    // The answer from a dump also has a note on the kinds that the dump lacks.
    ensure!(
        plane.ask("can-drain -l scenario --from -", &dump)?.1["nodes"] == predicted["nodes"],
        "a dump gives another answer"
    );

    let mut refusals = drain_all(&plane.api)?;
    let mut tally = Tally::default();
    for (at, scenario) in scenarios.iter().enumerate() {
        let node = items(&predicted["nodes"])
            .get(at)
            .context("a node is missing")?;
        let refused = refusals.remove(&scenario.name).unwrap_or_default();
        // kubectl reports a failure only once every other eviction has ended.
        let outcome = match refused.values().min() {
            None => "drains",
            Some(429) => "hangs",
            Some(_) => "fails",
        };
        let blocked = BTreeSet::from_iter(
            items(&node["blockers"])
                .iter()
                .map(|blocker| text(&blocker["pod"])),
        );
        let agrees = node["outcome"] == outcome && refused.keys().eq(blocked);
        ensure!(
            agrees,
            "the API refused {refused:?}, and we said {node:#}\nof {scenario:?}"
        );
        tally.count(outcome);
    }
    tally.require(&["drains", "hangs", "fails"])
}

fn first_pods(scenarios: &[Scenario]) -> Plan {
    let mut plan = Plan::new();
    for Scenario {
        name, workloads, ..
    } in scenarios
    {
        for workload in workloads {
            let pods = workload
                .pods
                .iter()
                .map(|&(is_here, health)| (if is_here { name } else { SPARE }.into(), health));
            plan.insert((name.clone(), workload.name.clone()), pods.collect());
        }
    }
    plan
}

/// Evicts as kubectl does, until a round moves nothing. No node shares a budget with another.
fn drain_all(api: &Api) -> Result<Refusals> {
    let mut by_node: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for pod in api.list("v1", "Pod")? {
        let is_left = owner_kind(&pod) == "DaemonSet"
            || pod["metadata"]["annotations"]["kubernetes.io/config.mirror"].is_string();
        if !is_left && pod["spec"]["nodeName"] != SPARE {
            by_node
                .entry(text(&pod["spec"]["nodeName"]).into())
                .or_default()
                .push(pod);
        }
    }
    let mut waiting = Vec::from_iter(by_node.into_values());
    // Real evictions come in any order, so the test takes the worst one.
    (waiting.iter_mut()).for_each(|pods| {
        pods.sort_by_key(|pod| !(owner_kind(pod).is_empty() && has_health(pod, Health::Ready)))
    });
    loop {
        let codes = in_parallel(&waiting, |pods| {
            pods.iter()
                .map(|pod| evict(api, pod))
                .collect::<Result<Vec<_>>>()
        })?;
        let (mut plan, mut refusals, mut has_moved) = (Plan::new(), Refusals::new(), false);
        for (pods, codes) in waiting.iter_mut().zip(codes) {
            for (pod, code) in std::mem::take(pods).into_iter().zip(codes) {
                if code == 201 {
                    has_moved = true;
                    plan.entry(workload_of(&pod))
                        .or_default()
                        .extend(kubelet::replacement(&pod));
                } else {
                    refusals
                        .entry(workload_of(&pod).0)
                        .or_default()
                        .insert(text(&pod["metadata"]["name"]).into(), code);
                    pods.push(pod);
                }
            }
        }
        if !has_moved {
            return Ok(refusals);
        }
        kubelet::settle(api, plan)?;
    }
}

fn evict(api: &Api, pod: &Value) -> Result<u16> {
    let eviction = json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod["metadata"]["name"]}});
    let reply = api.send(
        Method::POST,
        &format!("{}/eviction", api.path_of(pod)?),
        Some(&eviction),
    )?;
    match reply.code {
        201 | 429 => Ok(reply.code),
        500 if reply.body.contains("more than one PodDisruptionBudget") => Ok(500),
        code => bail!("an eviction gave {code}: {}", reply.body),
    }
}
