//! What holds for every namespace.

use std::time::Duration;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::namespaces::{has_overlap, namespace, status};
use super::{Cluster, budget, deployment};
use crate::kubernetes::Selector;
use crate::policies::ha_pdb::index::SelectorIndex;
use crate::policies::ha_pdb::labels::Labels;
use crate::testing::seeded;
use crate::value::json::Json;
use crate::{Finding, Level, allowed_evictions};

const STRICT: &str = r#"{"levels": {"missing-budget": "deny", "blocks-drain": "deny", "pins-single-replica": "deny",
    "budget-too-loose": "deny", "overlapping-budgets": "deny"}}"#;

fn rules(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| &*finding.rule).collect()
}

fn is_budget(object: &Value) -> bool {
    object["kind"] == "PodDisruptionBudget"
}

/// Annotations, and the step in which Helm and then Argo CD write an object that has them.
type Timing = (&'static str, [Option<u8>; 2]);

const MAIN: Option<u8> = Some(2);
const TIMINGS: [Timing; 8] = [
    (r#"{"argocd.argoproj.io/sync-wave": "1"}"#, [MAIN, Some(3)]),
    (r#"{"argocd.argoproj.io/hook": "PreSync"}"#, [MAIN, Some(1)]),
    (r#"{"helm.sh/hook": "pre-install"}"#, [Some(1), Some(1)]),
    (
        r#"{"helm.sh/hook": "pre-install", "helm.sh/hook-weight": "-1"}"#,
        [Some(0), Some(0)],
    ),
    (r#"{"helm.sh/hook": "pre-upgrade"}"#, [None, Some(1)]),
    (r#"{"helm.sh/hook": "post-install"}"#, [Some(4), Some(4)]),
    (
        r#"{"helm.sh/hook": "post-install", "argocd.argoproj.io/hook": "PreSync"}"#,
        [Some(4), Some(1)],
    ),
    (r#"{"helm.sh/hook": "test"}"#, [None, None]),
];

fn steps(object: &Value) -> [Option<u8>; 2] {
    let has_annotations =
        |(text, _): &&Timing| text.parse::<Value>().unwrap() == object["metadata"]["annotations"];
    TIMINGS
        .iter()
        .find(has_annotations)
        .map_or([MAIN; 2], |(_, steps)| *steps)
}

fn is_denial(finding: &Finding) -> bool {
    finding.level == Level::Deny
}

/// Removes each object on which `check` has a finding that satisfies `is_fault`.
fn without(is_fault: fn(&Finding) -> bool, mut objects: Vec<Value>) -> Vec<Value> {
    // Budgets come last, and taking one away may leave its workload at fault in turn.
    let last_at_fault = |objects: &[Value]| {
        let findings = Cluster::of(objects).survey();
        findings
            .iter()
            .rposition(|findings| findings.iter().any(is_fault))
    };
    while let Some(position) = last_at_fault(&objects) {
        objects.remove(position);
    }
    objects
}

fn has_a_budget_with_pods(objects: &[Value]) -> bool {
    let mut budgets = objects.iter().filter(|object| is_budget(object));
    budgets.any(|budget| status(budget, objects).healthy > 0)
}

/// A namespace in which `check` finds nothing.
fn sound_namespace() -> impl Strategy<Value = Vec<Value>> {
    namespace()
        .prop_map(|objects| without(|_| true, objects))
        .prop_filter("no budget is left with a pod", |objects| {
            has_a_budget_with_pods(objects)
        })
}

/// A namespace in which `check` denies nothing, with some objects in hooks and sync waves.
fn passing_chart() -> impl Strategy<Value = Vec<Value>> {
    let timing = prop::option::weighted(0.3, prop::sample::select(&TIMINGS[..]));
    (namespace(), prop::collection::vec(timing, 12))
        .prop_map(|(mut objects, timings)| {
            for (object, timing) in objects.iter_mut().zip(timings) {
                if let Some((annotations, _)) = timing {
                    object["metadata"]["annotations"] = annotations.parse().unwrap();
                }
            }
            without(is_denial, objects)
        })
        .prop_filter("no budget is left", |objects| objects.iter().any(is_budget))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn findings_agree_with_counting_every_pod(objects in namespace()) {
        let texts: Vec<_> = objects.iter().map(Value::to_string).collect();
        let allowed = allowed_evictions(&texts.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        for ((object, allowed), findings) in objects.iter().zip(allowed).zip(Cluster::of(&objects).survey()) {
            let expected = is_budget(object).then(|| status(object, &objects));
            prop_assert_eq!(allowed, expected.as_ref().map(|status| status.allowed));
            let rules = rules(&findings);
            let blocks = rules.contains(&"blocks-drain") || rules.contains(&"pins-single-replica");
            prop_assert_eq!(blocks, expected.is_some_and(|status| status.blocks));
            prop_assert_eq!(rules.contains(&"overlapping-budgets"), has_overlap(object, &objects));
        }
    }

    #[test]
    fn the_audit_scan_agrees_with_the_offline_check(objects in namespace()) {
        let cluster = Cluster::of(&objects);
        for (object, offline) in objects.iter().zip(cluster.survey()) {
            let audited = cluster.admit("{}", object, None, "");
            prop_assert_eq!(rules(&audited), rules(&offline), "{}", object);
        }
    }

    /// Both tools write a wave's budgets first, and lists have seen nothing until the policy waits.
    #[test]
    fn what_passes_check_is_never_refused_when_helm_or_argo_cd_installs_it(mut objects in passing_chart(), tool in 0..2_usize) {
        const ORDER: [&str; 6] =
            ["PodDisruptionBudget", "Deployment", "HorizontalPodAutoscaler", "StatefulSet", "Job", "CronJob"];
        objects.retain(|object| steps(object)[tool].is_some());
        objects.sort_by_key(|object| {
            let step = steps(object)[tool];
            let is_helm_hook = tool == 0 && step != MAIN;
            let name = is_helm_hook.then(|| object["metadata"]["name"].to_string());
            (step, name, ORDER.iter().position(|kind| object["kind"] == *kind))
        });
        for (written, object) in objects.iter().enumerate() {
            for lag in [0, 400].map(Duration::from_millis) {
                let cluster = Cluster { lag, ..Cluster::of(&objects[..written]) };
                let findings = cluster.admit("{}", object, None, "admin");
                prop_assert!(!findings.iter().any(is_denial), "{object}: {findings:?}");
            }
        }
    }

    #[test]
    fn the_last_write_of_a_sound_namespace_is_never_denied(objects in sound_namespace()) {
        for (position, object) in objects.iter().enumerate() {
            let mut others = Cluster::of(&objects);
            others.objects.remove(position);
            let findings = others.admit(STRICT, object, None, "admin");
            prop_assert_eq!(findings, [], "{}", object);
        }
    }

    #[test]
    fn an_update_that_changes_no_pod_is_allowed_after_one_list(objects in namespace()) {
        for object in &objects {
            let cluster = Cluster::of(&objects);
            let findings = cluster.admit(STRICT, object, Some(object), "admin");
            prop_assert!(findings.iter().all(|finding| finding.level == Level::Warn));
            let asked = cluster.asked.borrow();
            prop_assert!(asked.iter().all(|lookup| lookup.kind == "PodDisruptionBudget"));
            prop_assert!(asked.iter().filter(|lookup| lookup.is_list).count() <= 1);
        }
    }
}

#[test]
fn labels_that_many_selectors_share_yield_one_candidate() {
    let labels = |index: usize| json!({"all": "same", "column": format!("c{}", index % 40), "row": format!("r{}", index / 40)});
    let texts: Vec<_> = (0..1600)
        .map(|index| json!({"matchLabels": labels(index)}).to_string())
        .collect();
    let selectors: Vec<_> = texts
        .iter()
        .map(|text| Selector::read(Json::parse(text).unwrap()).unwrap())
        .collect();
    let index = SelectorIndex::new(selectors.iter());
    for position in 0..texts.len() {
        let text = labels(position).to_string();
        assert_eq!(
            index.candidates(&Labels::read(Json::parse(&text).unwrap()).unwrap()),
            [position]
        );
    }
}

#[test]
fn the_largest_sizes_do_not_overflow() {
    let labels = json!({"app": "web"});
    let most = i32::MAX.unsigned_abs();
    let shared = budget(
        "web",
        json!({"minAvailable": "50%"}),
        json!({"matchLabels": labels}),
    );
    let texts = [
        deployment("a", most, &labels),
        deployment("b", most, &labels),
        shared,
    ]
    .map(|object| object.to_string());
    assert_eq!(
        allowed_evictions(&texts.each_ref().map(String::as_str)),
        Ok(vec![None, None, Some(most.into())])
    );
}
