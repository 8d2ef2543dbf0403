//! Tests that a case file cannot express: refused settings, properties over all states, and very
//! large objects.

mod properties;
mod settings;

use std::cell::Cell;

use serde_json::{Value, json};

use crate::testing::StoppedAt;
use crate::{Finding, Level, Lookup, LookupError, PolicyName, Target, Timestamp, World};

const NOW: StoppedAt = StoppedAt("2026-01-01T00:00:00Z");
const AZURE_FINALIZER: &str = "azuremachine.infrastructure.cluster.x-k8s.io";

/// An UPDATE of an object of `group/version/Kind`.
fn update(kind: &str, user: &str, old: &Value, new: &Value) -> String {
    let parts: Vec<_> = kind.split('/').collect();
    json!({
        "kind": {"group": parts[0], "version": parts[1], "kind": parts[2]},
        "operation": "UPDATE",
        "name": "it",
        "namespace": "default",
        "userInfo": {"username": user},
        "oldObject": old,
        "object": new,
    })
    .to_string()
}

fn azure_update(user: &str, old: &Value, new: &Value) -> String {
    let kind = "infrastructure.cluster.x-k8s.io/v1beta1/AzureMachine";
    update(kind, user, old, new)
}

fn deleting(finalizers: &[impl serde::Serialize], conditions: &[Value]) -> Value {
    json!({
        "metadata": {"deletionTimestamp": "2025-12-31T23:00:00Z", "finalizers": finalizers},
        "status": {"conditions": conditions},
    })
}

fn vm(status: &str, reason: &str) -> Value {
    json!({"type": "VMRunning", "status": status, "reason": reason})
}

fn findings(policy: PolicyName, request: &str) -> Vec<Finding> {
    let verdict = policy.load("{}").unwrap().admit(request, &NOW).unwrap();
    verdict.findings().to_vec()
}

fn levels(policy: PolicyName, request: &str) -> Vec<Level> {
    let findings = findings(policy, request);
    findings.iter().map(|finding| finding.level).collect()
}

#[test]
fn without_a_user_transitions_are_judged_and_gates_are_not() {
    let old = deleting(&[AZURE_FINALIZER], &[vm("False", "Deleting")]);
    let new = deleting(&["other"], &[vm("True", "")]);
    let (named, anonymous) = (
        azure_update("ann", &old, &new),
        azure_update("", &old, &new),
    );
    assert_eq!(levels(PolicyName::FinalizerGuard, &named), [Level::Deny]);
    assert_eq!(levels(PolicyName::FinalizerGuard, &anonymous), []);
    let transitions = levels(PolicyName::DeletionConditions, &anonymous);
    assert_eq!(transitions, [Level::Deny]);
}

#[test]
fn ten_thousand_conditions_and_finalizers_hide_nothing() {
    let padded = |last| {
        let others =
            (0..10_000).map(|index| json!({"type": format!("T{index}"), "status": "True"}));
        others.chain([last]).collect::<Vec<_>>()
    };
    let mut finalizers: Vec<_> = (0..10_000)
        .map(|index| format!("example.com/f{index}"))
        .collect();
    let new = deleting(&finalizers, &padded(vm("True", "")));
    finalizers.push(AZURE_FINALIZER.into());
    let old = deleting(&finalizers, &padded(vm("False", "Deleting")));
    let request = azure_update("ann", &old, &new);
    for policy in [PolicyName::DeletionConditions, PolicyName::FinalizerGuard] {
        assert_eq!(levels(policy, &request), [Level::Deny], "{policy}");
    }
}

#[test]
fn ten_thousand_flaws_make_one_finding() {
    let object = deleting(&["a"], &vec![json!({"type": "Ready"}); 10_000]);
    let request = azure_update("ann", &object, &object);
    let found = findings(PolicyName::DeletionConditions, &request);
    assert_eq!(found.len(), 1);
    assert!(found[0].cause.contains("9999 more"), "{}", found[0].cause);
}

#[test]
fn the_break_glass_command_quotes_an_odd_name() {
    let mut old = deleting(&[AZURE_FINALIZER], &[]);
    old["metadata"]["name"] = "a'; b".into();
    let request = azure_update("ann", &old, &json!({}));
    let fix = &findings(PolicyName::FinalizerGuard, &request)[0].fix;
    assert!(fix.contains(r" 'a'\''; b' -n default "), "{fix}");
}

#[test]
fn a_diagram_shows_allowed_and_refused_moves_with_text_kept_as_text() {
    let settings = json!({"resources": [{
        "kind": "example.com/Disk",
        "states": [
            {"name": "up", "type": "Up", "status": true},
            {"name": "down", "type": "Up", "status": false, "reasons": ["A", "\"]<b>"]},
            {"name": "unused", "type": "Other"},
        ],
        "transitions": [{"id": "mine", "edges": [{"from": "up", "to": "down"}]}],
    }]});
    let policy = PolicyName::DeletionConditions.load(&settings.to_string());
    let entries = policy.unwrap().explain();
    let diagram = |rule| {
        let entry = entries.iter().find(|entry| entry.rule == rule);
        entry.unwrap().diagram.as_deref()
    };
    let expected = r#"flowchart TB
  subgraph k4 [Disk]
    k4s0["Up=True"]
    k4s1["Up=False/A or #34;#93;#60;b#62;"]
    k4s0 --> k4s1
    k4s1 -. deny .-> k4s0
  end
"#;
    assert_eq!(diagram("mine"), Some(expected));
    assert_eq!(diagram("stuck-deletion"), None);
}

#[test]
fn each_manual_example_is_the_settings_of_a_case() {
    macro_rules! pages {
        ($($policy:literal),*) => {[$((
            include_str!(concat!("../../../../policies/", $policy, "/README.md")),
            include_str!(concat!("../../../../policies/", $policy, "/cases/custom-resource.yaml")),
        )),*]};
    }
    for (manual, case) in pages!(
        "deletion-conditions",
        "finalizer-guard",
        "condition-propagation"
    ) {
        let lines = case.lines().skip_while(|&line| line != "settings:").skip(1);
        let settings = lines.take_while(|line| line.starts_with("  "));
        let indented: String = settings.map(|line| format!("  {line}\n")).collect();
        let block = format!(":\n{indented}```");
        assert!(manual.contains(&block), "the manual lacks:\n{block}");
    }
}

/// A cluster that serves only v1beta2, and records whether a look-up bypassed the cache.
struct HealthChecks {
    answer: Result<String, LookupError>,
    uncached: Cell<bool>,
}

impl World for HealthChecks {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        self.uncached.set(matches!(
            lookup.target,
            Target::Get {
                disable_cache: true,
                ..
            }
        ));
        match lookup.api_version {
            "cluster.x-k8s.io/v1beta2" => self.answer.clone(),
            _ => Err(LookupError::UnknownKind),
        }
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_unix(0)
    }
}

#[test]
fn a_related_object_is_sought_in_each_version_and_fresh_only_to_deny() {
    let judge = |level, user, answer| {
        let conditions = ["Ready", "ReachedIgnitionEndpoint"]
            .map(|type_| json!({"type": type_, "status": "True"}));
        let request = json!({
            "kind": {"group": "hypershift.openshift.io", "kind": "NodePool"},
            "operation": "CREATE", "name": "a", "namespace": "b", "userInfo": {"username": user},
            "object": {"spec": {"clusterName": "c", "management": {"autoRepair": true}}, "status": {"conditions": conditions}},
        });
        let settings = json!({"levels": {"ready-while-remediation-blocked": level}}).to_string();
        let policy = PolicyName::ConditionPropagation.load(&settings).unwrap();
        let world = HealthChecks {
            answer,
            uncached: Cell::new(false),
        };
        let verdict = policy.admit(&request.to_string(), &world).unwrap();
        let fix = verdict
            .findings()
            .first()
            .map(|finding| finding.fix.clone());
        (fix, world.uncached.get())
    };
    let absent = || Err(LookupError::NotFound);
    assert_eq!(judge("warn", "admin", absent()), (None, false));
    assert_eq!(judge("deny", "admin", absent()), (None, true));
    assert_eq!(judge("deny", "", absent()), (None, false));
    assert!(judge("warn", "admin", Ok("null".into())).0.is_some());
    let (fix, _) = judge("warn", "admin", Err(LookupError::NotGranted));
    assert!(fix.unwrap().contains("contextAwareResources"));
}
