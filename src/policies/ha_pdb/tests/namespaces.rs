//! Random namespaces, and the disruption controller's answer worked out the slow way, pod by pod.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{budget, object};
use crate::policies::ha_pdb::labels::{POD_INDEX, POD_NAME};

const KEYS: &[&str] = &[
    "app", "tier", "app", "tier", "job-name", POD_NAME, POD_INDEX,
];
const VALUES: &[&str] = &["a", "b", "a", "b", "w0", "w0-1", "w1-0", "0", "1", "01"];

/// Workloads named `w0`, `w1`, ..., some with an HPA, then budgets.
pub fn namespace() -> impl Strategy<Value = Vec<Value>> {
    let label = || option::weighted(0.8, select(&["a", "b"][..]));
    let kind = select(
        &[
            "Deployment",
            "Deployment",
            "StatefulSet",
            "StatefulSet",
            "Job",
            "CronJob",
        ][..],
    );
    let workload = (
        kind,
        0..5_u32,
        label(),
        label(),
        option::weighted(0.2, 1..4_u32),
    );
    (vec(workload, 1..5), vec((limit(), selector()), 0..4)).prop_map(|(workloads, budgets)| {
        let mut objects = Vec::new();
        for (index, (kind, size, app, tier, floor)) in workloads.into_iter().enumerate() {
            let name = format!("w{index}");
            let labels = [("app", app), ("tier", tier)].into_iter();
            let labels: Value = labels
                .filter_map(|(key, value)| Some((key, value?)))
                .collect();
            let template = json!({"metadata": {"labels": labels}});
            if kind.ends_with("Job") {
                let spec = match kind {
                    "Job" => json!({"parallelism": size, "template": template}),
                    _ => json!({"jobTemplate": {"spec": {"template": template}}}),
                };
                objects.push(object("batch/v1", kind, &name, spec));
                continue;
            }
            objects.push(object(
                "apps/v1",
                kind,
                &name,
                json!({"replicas": size, "template": template}),
            ));
            objects.extend(floor.map(|floor| {
                let spec =
                    json!({"minReplicas": floor, "scaleTargetRef": {"kind": kind, "name": name}});
                object("autoscaling/v2", "HorizontalPodAutoscaler", &name, spec)
            }));
        }
        let budgets = budgets.into_iter().enumerate();
        objects.extend(
            budgets.map(|(index, (limit, selector))| budget(&format!("b{index}"), limit, selector)),
        );
        objects
    })
}

fn limit() -> impl Strategy<Value = Value> {
    let share =
        select(&[0, 1, 34, 50, 51, 80, 100][..]).prop_map(|percent| json!(format!("{percent}%")));
    let amount = prop_oneof![(0..5_u32).prop_map(Value::from), share];
    let field = select(&["minAvailable", "maxUnavailable"][..]);
    option::weighted(0.95, (field, amount)).prop_map(|entry| entry.into_iter().collect())
}

fn selector() -> impl Strategy<Value = Value> {
    let operator = select(&["In", "NotIn", "Exists", "DoesNotExist"][..]);
    let expression = (select(KEYS), operator, vec(select(VALUES), 1..4)).prop_map(|(key, operator, values)| {
        json!({"key": key, "operator": operator, "values": operator.ends_with("In").then_some(values)})
    });
    (vec((select(KEYS), select(VALUES)), 0..2), vec(expression, 0..3)).prop_map(|(labels, expressions)| {
        json!({"matchLabels": labels.into_iter().collect::<Value>(), "matchExpressions": expressions})
    })
}

/// The labels of each of an object's pods.
fn pods(workload: &Value, objects: &[Value]) -> Vec<Value> {
    let (name, spec) = (
        workload["metadata"]["name"].as_str().unwrap(),
        &workload["spec"],
    );
    if workload["kind"] == "CronJob" {
        let mut labels = spec["jobTemplate"]["spec"]["template"]["metadata"]["labels"].clone();
        labels["job-name"] = format!("{name}-29000000").into();
        return vec![labels];
    }
    let floor = objects
        .iter()
        .find(|hpa| hpa["spec"]["scaleTargetRef"]["name"] == name);
    let size = match (
        spec["replicas"].as_u64().or(spec["parallelism"].as_u64()),
        floor,
    ) {
        (Some(1..), Some(hpa)) => hpa["spec"]["minReplicas"].as_u64().unwrap(),
        (size, _) => size.unwrap_or(0),
    };
    let pod = |ordinal: u64| {
        let mut labels = spec["template"]["metadata"]["labels"].clone();
        if workload["kind"] == "StatefulSet" {
            labels[POD_NAME] = format!("{name}-{ordinal}").into();
            labels[POD_INDEX] = ordinal.to_string().into();
        } else if workload["kind"] == "Job" {
            labels["job-name"] = name.into();
        }
        labels
    };
    (0..size).map(pod).collect()
}

fn selects(selector: &Value, labels: &Value) -> bool {
    let holds = |expression: &Value| {
        let value = &labels[expression["key"].as_str().unwrap()];
        let is_listed = || expression["values"].as_array().unwrap().contains(value);
        match expression["operator"].as_str().unwrap() {
            "In" => is_listed(),
            "NotIn" => !is_listed(),
            "Exists" => !value.is_null(),
            _ => value.is_null(),
        }
    };
    selector["matchLabels"]
        .as_object()
        .unwrap()
        .iter()
        .all(|(key, value)| labels[key] == *value)
        && selector["matchExpressions"]
            .as_array()
            .unwrap()
            .iter()
            .all(holds)
}

/// Whether any of the workload's pods is under two budgets.
pub fn has_overlap(workload: &Value, objects: &[Value]) -> bool {
    let selectors = objects
        .iter()
        .filter_map(|object| object["spec"].get("selector"));
    pods(workload, objects).iter().any(|pod| {
        selectors
            .clone()
            .filter(|selector| selects(selector, pod))
            .count()
            > 1
    })
}

/// A budget's status once every Job has ended.
pub struct Status {
    pub healthy: u64,
    pub allowed: u64,
    /// Whether the budget blocks a pod that exists, or would block any pod.
    pub blocks: bool,
}

pub fn status(budget: &Value, objects: &[Value]) -> Status {
    let spec = &budget["spec"];
    let (mut healthy, mut scale, mut has_job) = (0, 0, false);
    for workload in objects {
        let pods = pods(workload, objects);
        let selected = pods
            .iter()
            .filter(|pod| selects(&spec["selector"], pod))
            .count() as u64;
        if selected > 0 && workload["apiVersion"] == "batch/v1" {
            has_job = true;
        } else if selected > 0 {
            healthy += selected;
            scale += pods.len() as u64;
        }
    }
    let amount = |amount: &Value| match amount.as_str() {
        Some(share) => (share.trim_end_matches('%').parse::<f64>().unwrap() * scale as f64 / 100.0)
            .ceil() as u64,
        None => amount.as_u64().unwrap(),
    };
    let desired = match (spec.get("minAvailable"), spec.get("maxUnavailable")) {
        (Some(least), _) if least.is_number() || !has_job => amount(least),
        (_, Some(most)) if !has_job => scale.saturating_sub(amount(most)),
        _ => healthy,
    };
    let allowed = healthy.saturating_sub(desired);
    let (least, most) = (&spec["minAvailable"], &spec["maxUnavailable"]);
    let holds_any =
        least == "100%" || most == 0 || most == "0%" || (least.is_null() && most.is_null());
    let holds_some = allowed == 0 && (healthy > 0 || (has_job && !least.is_number()));
    Status {
        healthy,
        allowed,
        blocks: holds_any || holds_some,
    }
}
