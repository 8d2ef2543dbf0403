//! No state wedges an object: properties over generated objects of every preset kind.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{NOW, update};
use crate::conditions::model::{Resource, State};
use crate::policies::finalizer_guard::presets;
use crate::testing::seeded;
use crate::upstream::controllers::Controller;
use crate::{
    Configured, Finding, Level, Lookup, LookupError, PolicyName, Timestamp, Verdict, World,
};

/// A cluster in which every health check is blocked.
struct Blocked;

impl World for Blocked {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        let blocked = json!({"type": "RemediationAllowed", "status": "False", "reason": "Many"});
        match lookup.kind {
            "MachineHealthCheck" => Ok(json!({"status": {"conditions": [blocked]}}).to_string()),
            _ => Err(LookupError::NotGranted),
        }
    }

    fn now(&self) -> Timestamp {
        NOW.now()
    }
}

/// Conditions in the words that the kind's states know, and some that are malformed.
fn conditions(resource: &'static Resource) -> impl Strategy<Value = Value> {
    let words = |of: fn(&State) -> Vec<&str>| {
        let known = resource.states.iter().flat_map(of).map(Value::from);
        select(known.chain([json!("Other"), json!(7)]).collect::<Vec<_>>())
    };
    let condition = (
        words(|state| state.types.iter().collect()),
        select(&["True", "True", "False", "False", "Unknown", "Maybe"][..]),
        words(|state| state.reasons.iter().collect()),
    )
        .prop_map(
            |(type_, status, reason)| json!({"type": type_, "status": status, "reason": reason}),
        );
    prop_oneof![9 => vec(condition, 0..4).prop_map(Value::from), 1 => Just(json!("broken"))]
}

/// A kind, as `group/version/Kind`, and an object of it that has its finalizer.
fn objects() -> impl Strategy<Value = (String, Value)> {
    select(presets::ALL).prop_flat_map(|resource| {
        let since = [
            None,
            Some("2025-12-31T23:59:00Z"),
            Some("2025-12-01T00:00:00Z"),
            Some("soon"),
        ];
        let version = select(&["v1beta1", "v1beta2"][..]);
        (version, select(since.to_vec()), conditions(resource)).prop_map(
            move |(version, since, conditions)| {
                let finalizers = [&resource.gates[0].finalizer];
                let object = json!({
                    "metadata": {"deletionTimestamp": since, "finalizers": finalizers},
                    "spec": {
                        "finalizers": finalizers,
                        "clusterName": "demo",
                        "management": {"autoRepair": true},
                    },
                    "status": {"conditions": conditions, "v1beta2": {"conditions": conditions}},
                });
                let kind = &resource.kind;
                (format!("{}/{version}/{}", kind.group, kind.name), object)
            },
        )
    })
}

fn users() -> impl Strategy<Value = &'static str> {
    let users = &[
        "ann",
        "system:serviceaccount:hypershift:operator",
        "system:serviceaccount:tools:janitor",
        "system:serviceaccount:demo:capi-provider",
    ];
    select(&users[..])
}

/// A policy with each of its rules set to deny, and no controller known.
fn strictest(policy: PolicyName) -> Configured {
    let entries = policy.load("{}").unwrap().explain().into_iter();
    let levels: Value = entries.map(|entry| (entry.rule, "deny")).collect();
    let mut settings = json!({"levels": levels, "onLookupError": "deny"});
    if policy == PolicyName::FinalizerGuard {
        let names = Controller::settings();
        settings["controllers"] = names.map(|name| (name, "nobody")).collect();
    }
    policy.load(&settings.to_string()).unwrap()
}

thread_local! {
    /// Every policy that sees Kubernetes requests, with its defaults and at its strictest.
    static POLICIES: Vec<Configured> = (PolicyName::ALL.iter().copied())
        .filter(|policy| policy.as_str() != "adapter-status")
        .flat_map(|policy| [policy.load("{}").unwrap(), strictest(policy)])
        .collect();
}

fn denials(request: &str) -> Vec<String> {
    POLICIES.with(|policies| {
        let admit = |policy: &Configured| policy.admit(request, &Blocked).unwrap();
        let verdicts: Vec<_> = policies.iter().map(admit).collect();
        let findings = verdicts.iter().flat_map(Verdict::findings);
        let denied = findings.filter(|finding| finding.level == Level::Deny);
        denied.map(Finding::message).collect()
    })
}

fn released(object: &Value) -> Value {
    let mut released = object.clone();
    released["metadata"]["finalizers"] = json!([]);
    released["spec"]["finalizers"] = json!([]);
    released
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_break_glass_releases_any_object((kind, stored) in objects(), user in users()) {
        let mut waived = stored.clone();
        waived["metadata"]["annotations"] = json!({"fleetwarden/waive": "finalizer-guard"});
        for (old, new) in [(&stored, &waived), (&waived, &released(&waived))] {
            prop_assert_eq!(denials(&update(&kind, user, old, new)), [""; 0]);
        }
    }

    #[test]
    fn without_the_break_glass_strict_settings_hold_a_live_object(
        (kind, mut stored) in objects(),
        user in users(),
    ) {
        stored["metadata"]["deletionTimestamp"] = Value::Null;
        let denials = denials(&update(&kind, user, &stored, &released(&stored)));
        prop_assert!(denials.iter().any(|denial| denial.contains("kubectl annotate")));
    }

    #[test]
    fn a_change_that_no_rule_reads_is_never_denied((kind, old) in objects(), user in users()) {
        let mut new = old.clone();
        new["metadata"]["labels"] = json!({"team": "a"});
        new["metadata"]["finalizers"].as_array_mut().unwrap().insert(0, "example.com/new".into());
        new["status"]["replicas"] = 3.into();
        for condition in new["status"]["conditions"].as_array_mut().into_iter().flatten() {
            condition["message"] = "Still at it.".into();
        }
        prop_assert_eq!(denials(&update(&kind, user, &old, &new)), [""; 0]);
    }
}
