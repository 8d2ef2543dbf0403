//! What holds for every namespace.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::namespaces::{has_overlap, namespace, status};
use super::{Cluster, budget, deployment};
use crate::ha_pdb::{index::Index, labels::Labels, selector::Selector};
use crate::{Finding, Level, allowed_evictions, json::Json, testing::seeded};

const STRICT: &str = r#"{"levels": {"missing-budget": "deny", "blocks-drain": "deny", "pins-single-replica": "deny",
    "budget-too-loose": "deny", "overlapping-budgets": "deny"}}"#;

fn rules(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| &*finding.rule).collect()
}

fn is_budget(object: &Value) -> bool {
    object["kind"] == "PodDisruptionBudget"
}

/// A namespace in which `check` finds nothing, and in which some budget has pods to protect.
fn sound_namespace() -> impl Strategy<Value = Vec<Value>> {
    let without_faults = |mut objects: Vec<Value>| {
        // Budgets come last, and taking one away may leave its workload at fault in turn.
        while let Some(at_fault) =
            (Cluster::of(&objects).survey().iter()).rposition(|it| !it.is_empty())
        {
            objects.remove(at_fault);
        }
        objects
    };
    namespace()
        .prop_map(without_faults)
        .prop_filter("no budget is left with a pod", |objects| {
            (objects.iter()).any(|object| is_budget(object) && status(object, objects).0 > 0)
        })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn findings_agree_with_counting_every_pod(objects in namespace()) {
        let texts: Vec<_> = objects.iter().map(Value::to_string).collect();
        let allowed = allowed_evictions(&texts.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        for ((object, allowed), findings) in objects.iter().zip(allowed).zip(Cluster::of(&objects).survey()) {
            let expected = is_budget(object).then(|| status(object, &objects));
            prop_assert_eq!(allowed, expected.map(|(_, allowed)| allowed));
            let rules = rules(&findings);
            let blocks = rules.contains(&"blocks-drain") || rules.contains(&"pins-single-replica");
            prop_assert_eq!(blocks, matches!(expected, Some((1.., 0))));
            prop_assert_eq!(rules.contains(&"overlapping-budgets"), has_overlap(object, &objects));
        }
    }

    /// The audit of a workload does not list Jobs, so those namespaces compare budgets only.
    #[test]
    fn the_audit_scan_agrees_with_the_offline_check(objects in namespace()) {
        let cluster = Cluster::of(&objects);
        let has_job = objects.iter().any(|object| object["kind"] == "Job");
        for (object, offline) in objects.iter().zip(cluster.survey()) {
            if is_budget(object) || !has_job {
                let audited = cluster.admit("{}", object, None, "");
                prop_assert_eq!(rules(&audited), rules(&offline), "{}", object);
            }
        }
    }

    #[test]
    fn the_last_write_of_a_sound_namespace_is_never_denied(objects in sound_namespace()) {
        for (position, object) in objects.iter().enumerate() {
            let mut others = Cluster::of(&objects);
            others.objects.remove(position);
            let findings = others.admit(STRICT, object, None, "admin");
            let is_outright = |finding: &Finding| finding.cause.contains("at any size");
            prop_assert!(findings.iter().all(is_outright), "{object}: {findings:?}");
        }
    }

    #[test]
    fn an_update_that_changes_no_pod_is_allowed_after_one_list(objects in namespace()) {
        for object in &objects {
            let cluster = Cluster::of(&objects);
            let findings = cluster.admit(STRICT, object, Some(object), "admin");
            prop_assert!(findings.iter().all(|finding| finding.level == Level::Warn));
            let asked = cluster.asked.borrow();
            prop_assert!(asked.iter().all(|it| it.kind == "PodDisruptionBudget"));
            prop_assert!(asked.iter().filter(|it| it.is_list).count() <= 1);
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
    let index = Index::new(selectors.iter());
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
