//! What the module asks of the cluster.

use std::collections::HashMap;
use std::time::Duration;

use proptest::prelude::*;
use serde_json::json;

use super::namespaces::namespace;
use super::{Cluster, budget, deployment, object};
use crate::testing::{seeded, write};
use crate::{Lookup, LookupError, PolicyName, Target, Timestamp, World};

proptest! {
    #![proptest_config(seeded(50))]

    /// Each distinct list is a watch that policy-server keeps for good.
    #[test]
    fn each_kind_has_one_list_and_that_is_of_the_namespace(objects in namespace()) {
        let cluster = Cluster::of(&objects);
        for object in &objects {
            cluster.admit("{}", object, None, "admin");
        }
        let mut masks = HashMap::new();
        for list in cluster.asked.borrow().iter().filter(|asked| asked.is_list) {
            prop_assert_eq!(list.namespace.as_deref(), Some("shop"));
            prop_assert_eq!(*masks.entry(&list.kind).or_insert(&list.mask), &list.mask);
        }
    }

    #[test]
    fn the_objects_of_another_namespace_change_nothing(objects in namespace(), mut others in namespace()) {
        for other in &mut others {
            other["metadata"]["namespace"] = "shop-2".into();
        }
        let (alone, among) = (Cluster::of(&objects), Cluster::of(&[others, objects.clone()].concat()));
        for object in &objects {
            prop_assert_eq!(among.admit("{}", object, None, ""), alone.admit("{}", object, None, ""));
        }
    }
}

/// RBAC that allows one kind everywhere, and of the others only a get in the namespace `shop`.
struct ClusterRoleFor<'a>(&'a str, &'a Cluster);

impl World for ClusterRoleFor<'_> {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        if lookup.kind == self.0
            || (lookup.namespace == Some("shop") && lookup.target != Target::List)
        {
            return self.1.look_up(lookup);
        }
        assert_ne!(lookup.target, Target::List, "this list would never return");
        let user = "server".into();
        Err(LookupError::Forbidden { user })
    }

    fn can_list(&self, user: &str, lookup: &Lookup<'_>) -> bool {
        user == "server" && lookup.kind == self.0
    }

    fn now(&self) -> Timestamp {
        self.1.now()
    }
}

#[test]
fn a_list_that_rbac_forbids_is_never_started() {
    let labels = json!({"app": "web"});
    let selector = json!({"matchLabels": labels});
    let cluster = Cluster::of(&[budget("web", json!({"minAvailable": 1}), selector)]);
    let request = write(&deployment("web", 2, &labels), None, "admin");
    let policy = PolicyName::HaPdb
        .load(r#"{"lookupUser": "server"}"#)
        .unwrap();
    for (allowed, missing) in [
        ("Deployment", "poddisruptionbudgets.policy"),
        ("PodDisruptionBudget", "deployments.apps"),
    ] {
        let world = ClusterRoleFor(allowed, &cluster);
        let verdict = policy.admit(&request, &world).unwrap();
        let fixes: Vec<_> = verdict
            .findings()
            .iter()
            .map(|finding| &*finding.fix)
            .collect();
        let fix = format!("Bind it a ClusterRole with get, list and watch on {missing}.");
        assert_eq!(fixes, [fix]);
    }
}

#[test]
fn an_access_review_takes_the_place_of_the_get_that_fails() {
    let request = write(
        &deployment("web", 2, &json!({})),
        None,
        "system:serviceaccount:a:b",
    );
    let gets = |settings| {
        let cluster = Cluster::default();
        let policy = PolicyName::HaPdb.load(settings).unwrap();
        policy
            .admit(&request, &ClusterRoleFor("PodDisruptionBudget", &cluster))
            .unwrap();
        cluster
            .asked
            .take()
            .iter()
            .filter(|asked| !asked.is_list)
            .count()
    };
    assert_eq!(
        [
            "{}",
            r#"{"lookupUser": "server"}"#,
            r#"{"lookupUser": "other"}"#
        ]
        .map(gets),
        [1, 0, 1]
    );
}

#[test]
fn a_denial_waits_up_to_a_second_for_a_budget_of_an_unlikely_name() {
    let labels = json!({"app": "web"});
    let judge = |name, lag, user| {
        let selector = json!({"matchLabels": labels});
        let cluster = Cluster {
            lag: Duration::from_millis(lag),
            ..Cluster::of(&[budget(name, json!({"maxUnavailable": 1}), selector)])
        };
        let findings = cluster.admit("{}", &deployment("web", 2, &labels), None, user);
        (findings.len(), cluster.waited.get().as_millis())
    };
    assert_eq!(judge("guard", 0, "admin"), (0, 0));
    assert_eq!(judge("guard", 5, "admin"), (0, 50));
    assert_eq!(judge("guard", 1000, "admin"), (0, 1000));
    assert_eq!(judge("guard", 1001, "admin"), (1, 1000));
    assert_eq!(judge("web-pdb", 9000, "admin"), (0, 0));
    // A warning is not worth a wait.
    assert_eq!(judge("guard", 5, "system:serviceaccount:a:b"), (1, 0));
}

#[test]
fn a_budget_over_many_workloads_sees_them_all() {
    let labels = |index| json!({"team": "a", "app": format!("w{index}")});
    let mut objects: Vec<_> = (0..20)
        .map(|index| deployment(&format!("w{index}"), 1, &labels(index)))
        .collect();
    objects.push(budget(
        "last",
        json!({"maxUnavailable": 1}),
        json!({"matchLabels": labels(19)}),
    ));
    let team = budget(
        "team",
        json!({"minAvailable": 20}),
        json!({"matchLabels": {"team": "a"}}),
    );
    let findings = Cluster::of(&objects).admit("{}", &team, None, "admin");
    let causes: Vec<_> = findings
        .iter()
        .map(|finding| finding.cause.as_str())
        .collect();
    assert_eq!(
        causes,
        [
            "PodDisruptionBudgets last and team both select pods of Deployment w19, so evicting them fails.",
            "PodDisruptionBudget team allows no eviction: minAvailable: 20, and it covers 20 pods of Deployment w0 and 19 other workloads.",
        ]
    );
}

#[test]
fn the_floors_of_many_workloads_are_all_seen() {
    for count in [7, 8, 9, 20] {
        let labels = json!({"team": "a"});
        let objects = (0..count).flat_map(|index| {
            let name = format!("w{index}");
            let spec =
                json!({"minReplicas": 1, "scaleTargetRef": {"kind": "Deployment", "name": name}});
            [
                deployment(&name, 2, &labels),
                object("autoscaling/v2", "HorizontalPodAutoscaler", &name, spec),
            ]
        });
        let team = budget(
            "team",
            json!({"minAvailable": count}),
            json!({"matchLabels": labels}),
        );
        let findings = Cluster::of(&Vec::from_iter(objects)).admit("{}", &team, None, "admin");
        assert_eq!(
            Vec::from_iter(findings.iter().map(|finding| &finding.rule)),
            ["blocks-drain"]
        );
    }
}

/// A cluster that serves no custom kind, has empty lists, and gives the same reply to every get.
struct FixedReply(&'static str);

impl World for FixedReply {
    fn look_up(&self, lookup: &Lookup<'_>) -> Result<String, LookupError> {
        match lookup.target {
            _ if lookup.api_version.contains('.') => Err(LookupError::UnknownKind),
            Target::List => Ok(r#"{"items": []}"#.into()),
            Target::Get { .. } => Ok(self.0.into()),
        }
    }

    fn now(&self) -> Timestamp {
        Timestamp::from_unix(0)
    }
}

#[test]
fn an_unserved_further_kind_is_empty_and_a_wrong_object_is_an_error() {
    let rules = |object| {
        let settings = r#"{"workloadKinds": [{"apiVersion": "a.test/v1", "kind": "A"}]}"#;
        let policy = PolicyName::HaPdb.load(settings).unwrap();
        let verdict = policy
            .admit(&write(&object, None, "admin"), &FixedReply("{}"))
            .unwrap();
        Vec::from_iter(
            verdict
                .findings()
                .iter()
                .map(|finding| finding.rule.to_string()),
        )
    };
    let all = budget("all", json!({"maxUnavailable": 1}), json!({}));
    assert_eq!(rules(all), [""; 0]);
    assert_eq!(rules(deployment("web", 2, &json!({}))), ["lookup-failed"]);
}
