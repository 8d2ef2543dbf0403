use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::controllers::{Controller, Controllers, SERVICE_ACCOUNT};
use super::*;
use crate::kubernetes::{Object, ObjectId};
use crate::value::text;

fn ask<T>(object: &Value, question: impl Fn(&ObjectId, &Object<'_>) -> T) -> T {
    let text = object.to_string();
    let object = Object::parse(&text).unwrap();
    question(&object.id(), &object)
}

#[test]
fn a_group_is_cluster_apis_only_at_a_dot() {
    for (group, expected) in [
        ("cluster.x-k8s.io", true),
        ("vmware.infrastructure.cluster.x-k8s.io", true),
        ("multicluster.x-k8s.io", false),
        ("cluster.x-k8s.io.example.com", false),
    ] {
        assert_eq!(is_fleet_group(group), expected, "{group}");
    }
}

#[test]
fn each_project_reads_its_own_pause() {
    let (cluster_api_key, crossplane_key) = ("cluster.x-k8s.io/paused", "crossplane.io/paused");
    for (api_version, key, value, is_paused) in [
        ("cluster.x-k8s.io/v1beta2", cluster_api_key, "", true),
        ("cluster.x-k8s.io/v1beta2", cluster_api_key, "false", true),
        ("example.com/v1", cluster_api_key, "true", false),
        ("example.com/v1", crossplane_key, "true", true),
        ("example.com/v1", crossplane_key, "", false),
    ] {
        // Only a Cluster's `spec.paused` stops a deletion.
        let object = json!({"apiVersion": api_version, "kind": "MachineDeployment",
            "metadata": {"annotations": {key: value}}, "spec": {"paused": true}});
        let expected = is_paused.then_some(Pause::Annotation(key));
        assert_eq!(ask(&object, Pause::of), expected, "{object}");
    }
}

#[test]
fn a_machine_set_names_its_pool_before_the_cluster_of_its_spec() {
    let set = json!({"apiVersion": "cluster.x-k8s.io/v1beta2", "kind": "MachineSet",
        "metadata": {"namespace": "a-east", "labels": {"cluster.x-k8s.io/cluster-name": "stale"},
            "annotations": {"hypershift.openshift.io/nodePool": "a/workers"}},
        "spec": {"clusterName": "east"}});
    let wholes = ask(&set, |id, object| links::wholes(id, None, object));
    let wholes = Vec::from_iter(wholes.iter().map(ObjectId::to_string));
    assert_eq!(wholes, ["NodePool a/workers", "Cluster a-east/east"]);
}

#[test]
fn no_two_projects_state_the_same_fact() {
    fn assert_distinct<T: Ord + std::fmt::Debug>(facts: impl Iterator<Item = T>) {
        let mut seen = BTreeSet::new();
        for fact in facts {
            assert_eq!(seen.replace(fact), None);
        }
    }
    assert_distinct(all(|project| project.kinds).map(|(kind, _)| kind.group_kind));
    assert_distinct(all(|project| project.groups).map(|(kind, _)| kind.group));
    assert_distinct(all(|project| project.leaks).map(|(kinds, _)| kinds));
    assert_distinct(finalizers::all().map(|known| (known.kind.group_kind, known.name)));
    assert_distinct(Controller::settings());
}

#[test]
fn the_controller_of_each_named_finalizer_has_a_deployment() {
    // kube-controller-manager is no Deployment.
    for known in finalizers::all().filter(|known| known.name != "kubernetes") {
        let id = ObjectId::new(known.kind, "a", "b");
        let deployments = controllers::deployments(&id, known.name);
        assert!(!deployments.is_empty(), "{}", known.name);
    }
}

proptest! {
    /// The API server matches users against the globs, while the module matches them against the
    /// accounts.
    #[test]
    fn the_globs_take_the_users_that_the_accounts_take(
        user in select(Vec::from_iter(
            all(|project| project.controllers).flat_map(|controller| controller.users("own"))
        )),
        namespace in select(&[None, Some("own"), Some("other")][..]),
        suffix in select(&["", "x"][..]),
        chosen in select(&[Controllers::OfFleet, Controllers::All][..]),
    ) {
        let user = match (controllers::service_account(&user), namespace) {
            (Some((_, name)), Some(moved)) => format!("{SERVICE_ACCOUNT}{moved}:{name}{suffix}"),
            _ => format!("{user}{suffix}"),
        };
        let hosted = chosen.hosted_accounts().into_iter();
        let hosted = hosted.map(|name| format!("{SERVICE_ACCOUNT}own:{name}"));
        let globs = Vec::from_iter(hosted.chain(chosen.user_globs()));
        prop_assert_eq!(chosen.include(&user, "own"), text::any_glob(&globs, &user));
    }
}
