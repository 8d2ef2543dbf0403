//! Does what each finding's fix says, word for word, and then has the API server evict a pod.

use anyhow::{Context, Result, bail, ensure};
use fleetwarden_check::ReportedFinding;
use fleetwarden_manifests::from_yaml;
use serde_json::{Value, json};
use ureq::http::Method;

use super::sets::Kind::{self, DaemonSet, Deployment, Job, StatefulSet};
use super::sets::{NODES, Set, Workload};
use super::{check, dump, settle};
use crate::rig::{Api, ControlPlane, in_parallel, until};

const INDEX: &str = "apps.kubernetes.io/pod-index";

/// The rule that a set breaks, its workloads, how many pods with no owner it has, and its budgets.
type Scenario = (
    &'static str,
    &'static [(Kind, u64)],
    u64,
    &'static [&'static str],
);

#[rustfmt::skip]
const SCENARIOS: [Scenario; 16] = [
    ("missing-budget", &[(Deployment, 2)], 0, &[]),
    ("budget-too-loose", &[(Deployment, 2)], 0, &["maxUnavailable: 2"]),
    ("overlapping-budgets", &[(Deployment, 2)], 0, &["maxUnavailable: 1", "minAvailable: 1"]),
    ("pins-single-replica", &[(Deployment, 1)], 0, &["minAvailable: 1"]),
    ("blocks-drain", &[(Deployment, 2)], 0, &["minAvailable: 80%"]),
    ("blocks-drain", &[(Deployment, 2)], 0, &["maxUnavailable: 0"]),
    ("blocks-drain", &[(Deployment, 2), (Job, 1)], 0, &["maxUnavailable: 1"]),
    ("blocks-drain", &[(Deployment, 2), (Job, 1)], 0, &["minAvailable: 2"]),
    ("blocks-drain", &[(Deployment, 2), (DaemonSet, NODES)], 0, &["maxUnavailable: 1"]),
    ("blocks-drain", &[(Deployment, 2), (DaemonSet, NODES)], 0, &["maxUnavailable: 0"]),
    ("blocks-drain", &[(StatefulSet, 3)], 0, &["{maxUnavailable: 1, some: ['0', '1']}"]),
    ("pins-single-replica", &[(StatefulSet, 3)], 0, &["{minAvailable: 1, some: ['0']}"]),
    ("blocked-now", &[], 2, &["minAvailable: 2"]),
    ("blocked-now", &[], 1, &["minAvailable: 1"]),
    ("blocked-now", &[], 2, &["maxUnavailable: 1"]),
    ("blocks-drain", &[], 2, &["maxUnavailable: 0"]),
];

pub fn every_fix_lets_a_pod_go() -> Result<()> {
    let sets = SCENARIOS
        .iter()
        .enumerate()
        .map(|(at, scenario)| set(format!("fix-{at}"), scenario));
    let sets = sets.collect::<Result<Vec<_>>>()?;
    let plane = ControlPlane::start("fixes")?;
    settle::settle(&plane, &sets)?;
    let both = Vec::from_iter(sets.iter().zip(SCENARIOS));
    let repair = |(set, (rule, ..)): &(&Set, Scenario)| {
        repair(&plane.api, set, rule).context(set.namespace.clone())
    };
    in_parallel(&both, repair).map(drop)
}

fn repair(api: &Api, set: &Set, rule: &str) -> Result<()> {
    let finding = until("the finding", || match findings(api, set)?.as_slice() {
        [only] if only.rule == rule => Ok(only.clone()),
        others => bail!("{others:?}"),
    })?;
    let is_unprotected = ["missing-budget", "budget-too-loose"].contains(&rule);
    ensure!(
        may_evict(api, set)? == is_unprotected,
        "the finding is false: {}",
        finding.message()
    );
    follow(api, set, &finding)?;
    until("the fix to work", || {
        let left = findings(api, set)?;
        ensure!(
            may_evict(api, set)? && left.is_empty(),
            "after {:?}: {left:?}",
            finding.fix
        );
        Ok(())
    })
}

fn findings(api: &Api, set: &Set) -> Result<Vec<ReportedFinding>> {
    let dump = dump(api)?;
    check(&Vec::from_iter(dump.iter().filter(|object| {
        object["metadata"]["namespace"] == *set.namespace
    })))
}

/// Whether a dry run evicts the first pod of the first workload, or of those with no owner.
fn may_evict(api: &Api, set: &Set) -> Result<bool> {
    let pods = api.collection("v1", "Pod", &set.namespace)?;
    let names = api.select(&pods, &json!({"matchLabels": {"workload": "a"}}))?;
    let pod = names.first().context("there is no pod")?;
    let eviction =
        json!({"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": pod}});
    let path = format!("{pods}/{pod}/eviction?dryRun=All");
    Ok(api.send(Method::POST, &path, Some(&eviction))?.code == 201)
}

fn follow(api: &Api, set: &Set, finding: &ReportedFinding) -> Result<()> {
    if let Some(snippet) = &finding.snippet {
        return api.create(&from_yaml(snippet.as_bytes())?).map(drop);
    }
    let path = api.path_of(set.budgets.last().context("there is no budget")?)?;
    let fix = &finding.fix;
    if fix.starts_with("Delete one budget") {
        return api.call(Method::DELETE, &path, None).map(drop);
    }
    let mut spec = json!({});
    let after = |word| fix.split_once(word)?.1.split([' ', '.', ',', '`']).next();
    if let Some(most) = after("maxUnavailable: ") {
        spec = json!({"maxUnavailable": most.parse::<u32>()?, "minAvailable": null});
    } else if let Some(least) = after("minAvailable: ") {
        spec = json!({"maxUnavailable": null, "minAvailable": least.parse::<u32>()?});
    }
    if let Some((key, _)) = fix
        .strip_prefix("Add `")
        .and_then(|rest| rest.split_once(" DoesNotExist`"))
    {
        spec["selector"]["matchExpressions"] = json!([{"key": key, "operator": "DoesNotExist"}]);
    } else if fix.contains(" out of its selector") {
        spec["selector"]["matchLabels"]["workload"] = "a".into();
    } else if fix.starts_with("Select ") {
        spec["selector"]["matchExpressions"] = json!([]);
    }
    api.call(Method::PATCH, &path, Some(&json!({"spec": spec})))
        .map(drop)
}

fn set(namespace: String, (_, workloads, bare, budgets): &Scenario) -> Result<Set> {
    let metadata = |name: &str| json!({"name": name, "namespace": namespace});
    let pod = |workload| {
        json!({
            "metadata": {"labels": {"app": "cart", "workload": workload}},
            "spec": {"containers": [{"name": "main", "image": "registry.example/app"}]},
        })
    };
    let workload = |(&(kind, pods), name): (&(Kind, u64), &'static str)| {
        let mut spec =
            json!({"selector": {"matchLabels": {"workload": name}}, "template": pod(name)});
        match kind {
            Job => {
                spec = json!({"template": pod(name)});
                spec["template"]["spec"]["restartPolicy"] = "Never".into();
            }
            DaemonSet => {}
            Deployment | StatefulSet => spec["replicas"] = pods.into(),
        }
        let manifest = json!({"apiVersion": kind.api_version(), "kind": format!("{kind:?}"), "metadata": metadata(name), "spec": spec});
        Workload {
            kind,
            name,
            pods,
            manifest,
            autoscaler: None,
        }
    };
    let bare = (0..*bare).map(|at| {
        let mut object = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata(&format!("a-{at}")), "spec": pod("a")["spec"]});
        object["metadata"]["labels"] = pod("a")["metadata"]["labels"].take();
        object
    });
    let budget = |(at, limit): (usize, &&str)| {
        let mut spec: Value = from_yaml(limit.as_bytes())?;
        let some = spec
            .as_object_mut()
            .and_then(|fields| fields.remove("some"));
        let some = Vec::from_iter(
            some.map(|values| json!({"key": INDEX, "operator": "In", "values": values})),
        );
        spec["selector"] = json!({"matchLabels": {"app": "cart"}, "matchExpressions": some});
        spec["unhealthyPodEvictionPolicy"] = "AlwaysAllow".into();
        Ok(
            json!({"apiVersion": "policy/v1", "kind": "PodDisruptionBudget", "metadata": metadata(&format!("budget-{at}")), "spec": spec}),
        )
    };
    Ok(Set {
        workloads: workloads.iter().zip(["a", "b"]).map(workload).collect(),
        bare: bare.collect(),
        budgets: budgets
            .iter()
            .enumerate()
            .map(budget)
            .collect::<Result<_>>()?,
        namespace: namespace.clone(),
    })
}
