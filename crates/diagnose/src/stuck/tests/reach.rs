//! Whatever is deleting is followed, of any kind.

use std::cell::RefCell;

use serde::de::DeserializeOwned;

use super::*;
use crate::{Discovery, Extent, Query};

fn named(name: &str, objects: &[Value]) -> Vec<String> {
    let question = Question {
        name: Some(name),
        ..Question::at(NOON.parse().unwrap())
    };
    chains(&answer(&dump(objects), &question).unwrap())
}

#[test]
fn a_live_object_leads_to_what_is_deleting_below_it_and_to_nothing_else() {
    let pool = object(
        "NodePool c/workers live",
        json!({"spec": {"clusterName": "demo"}}),
    );
    let of_pool = json!({"hypershift.openshift.io/nodePool": "c/workers"});
    let web = plain("Deployment shop/web live");
    let objects = [
        plain("Cluster a/east live"),
        of_east(plain("Machine a/m")),
        plain("Machine a/stranger"),
        plain("HostedCluster c/demo live"),
        pool,
        with(
            plain("Machine c-demo/hosted"),
            "metadata.annotations",
            of_pool,
        ),
        plain("Namespace /shop live"),
        owned(plain("Pod shop/web-1"), &web),
        web,
        plain("Database shop/orders"),
    ];
    assert_eq!(
        named("cluster/east", &objects),
        ["Machine < Machine m: Unexplained"]
    );
    for name in [
        "hostedcluster/demo",
        "nodepools.hypershift.openshift.io/workers",
    ] {
        assert_eq!(
            named(name, &objects),
            ["Machine < Machine hosted: Unexplained"]
        );
    }
    let (pod, database) = (
        "Pod < Pod web-1: PodTerminating",
        "Database < Database orders: Unexplained",
    );
    assert_eq!(named("deployment/web", &objects), [pod]);
    assert_eq!(named("orders", &objects), [database]);
    assert_eq!(named("namespace/shop", &objects), [pod, database]);
}

#[test]
fn a_definition_waits_for_its_objects() {
    let definition = json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": "databases.example.com", "deletionTimestamp": "2026-03-02T09:00:00Z"},
        "spec": {"group": "example.com", "names": {"kind": "Database"}},
    });
    let objects = [definition, plain("Database shop/orders")];
    let chain = ["CustomResourceDefinition < Database orders: Unexplained"];
    expect(&objects, &chain, &[]);
    assert_eq!(named("databases.example.com", &objects), chain);
}

#[test]
fn a_pod_that_is_ending_does_not_hide_the_condition_of_its_cluster() {
    let hosted = with_conditions(
        plain("HostedCluster c/demo"),
        &["CloudResourcesDestroyed=False/RemainingCloudResources"],
    );
    expect(
        &[hosted, plain("Pod c-demo/etcd-0")],
        &[
            "HostedCluster < HostedCluster demo: RemainingCloudResources",
            "HostedCluster < Pod etcd-0: PodTerminating",
        ],
        &[],
    );
}

#[test]
fn the_answer_for_a_cluster_says_that_a_dump_has_no_machines() {
    let question = Question {
        name: Some("cluster/east"),
        ..Question::at(NOON.parse().unwrap())
    };
    let says_so = |objects: &[Value]| {
        answer(&dump(objects), &question)
            .unwrap()
            .to_text()
            .contains("no Machines")
    };
    assert!(says_so(&[plain("Cluster a/east live")]));
    assert!(!says_so(&[
        plain("Cluster a/east live"),
        plain("Machine a/m live")
    ]));
}

/// A dump that records the namespace of each list of Events.
struct Watched(Dump, RefCell<Vec<Option<String>>>);

impl ObjectSource for Watched {
    const EXTENT: Extent = Extent::Dump;

    fn discover(&self) -> Result<&Discovery, Unread> {
        self.0.discover()
    }

    fn list_each<T: DeserializeOwned>(&self, queries: &[Query]) -> Vec<Result<Vec<T>, Unread>> {
        let events = (queries.iter())
            .filter(|query| query.resource.kind == "Event" && !query.is_metadata_only);
        (self.1.borrow_mut()).extend(events.map(|query| query.namespace.clone()));
        self.0.list_each(queries)
    }
}

#[test]
fn events_are_listed_once_and_only_where_a_deletion_is_unexplained() {
    let event =
        json!({"apiVersion": "v1", "kind": "Event", "metadata": {"namespace": "a", "name": "e"}});
    let objects = [
        plain("Database a/one"),
        plain("Database a/two"),
        plain("Database b/one live"),
        event,
    ];
    let source = Watched(dump(&objects), RefCell::default());
    answer(&source, &Question::at(NOON.parse().unwrap())).unwrap();
    assert_eq!(source.1.into_inner(), [Some("a".to_owned())]);
}
