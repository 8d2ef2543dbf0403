use super::*;

fn cluster() -> Cluster {
    let mut cluster = Cluster::default();
    for (api_version, kind, namespace, name) in [
        ("apps/v1", "Deployment", "a", "one"),
        ("apps/v1", "Deployment", "a", "two"),
        ("apps/v1", "Deployment", "ab", "three"),
        ("apps/v1", "StatefulSet", "a", "four"),
        ("other.test/v1", "Deployment", "a", "five"),
    ] {
        cluster.store(&json!({
            "apiVersion": api_version,
            "kind": kind,
            "metadata": {"namespace": namespace, "name": name, "managedFields": []},
            "spec": {"replicas": 2, "ports": [{"name": "web", "port": 80}]},
            "status": {},
        }));
    }
    cluster
}

fn ask(namespace: Option<&str>, target: Target<'_>, masks: &[&str]) -> Result<Value, LookupError> {
    let reply = cluster().look_up(&Lookup {
        api_version: "apps/v1",
        kind: "Deployment",
        namespace,
        target,
        field_masks: masks,
    })?;
    Ok(serde_json::from_str(&reply).unwrap())
}

#[test]
fn a_list_holds_one_kind_of_one_group_from_every_namespace() {
    let list = ask(None, Target::List, &[]).unwrap();
    let items = list["items"].as_array().unwrap().iter();
    let names: Vec<_> = items.map(|item| &item["metadata"]["name"]).collect();
    assert_eq!(names, ["one", "two", "three"]);
}

#[test]
fn masks_pass_through_lists_and_spare_the_metadata() {
    let list = ask(None, Target::List, &["spec.ports.port", "metadata.name"]).unwrap();
    let item = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": {"namespace": "ab", "name": "three"},
        "spec": {"ports": [{"port": 80}]},
    });
    assert_eq!(list["items"][2], item);
}

#[test]
fn a_get_finds_the_whole_object_or_says_it_is_missing() {
    let get = |name| {
        ask(
            Some("a"),
            Target::Get {
                name,
                disable_cache: true,
            },
            &[],
        )
    };
    assert_eq!(get("two").unwrap()["status"], json!({}));
    assert_eq!(get("three"), Err(LookupError::NotFound));
}

#[test]
fn a_list_by_namespace_holds_that_namespace_alone() {
    let list = ask(Some("a"), Target::List, &[]).unwrap();
    let items = list["items"].as_array().unwrap().iter();
    let names: Vec<_> = items.map(|item| &item["metadata"]["name"]).collect();
    assert_eq!(names, ["one", "two"]);
}

#[test]
fn a_name_is_found_in_each_kind_of_its_group() {
    let cluster = cluster();
    let kinds = |name| Vec::from_iter(cluster.named("apps", "a", name).map(|(id, _)| &id.kind));
    assert_eq!(kinds("two"), ["Deployment"]);
    assert_eq!(kinds("four"), ["StatefulSet"]);
    assert!(kinds("three").is_empty() && kinds("five").is_empty());
}

fn definition(group: &str, kind: &str) -> Value {
    json!({
        "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{}s.{group}", kind.to_lowercase())},
        "spec": {"group": group, "names": {"kind": kind}},
    })
}

/// The names of the objects that a write concerns, in order.
fn family(objects: &[Value], written: &Value) -> Vec<String> {
    let mut cluster = Cluster::default();
    for object in objects.iter().chain([written]) {
        cluster.store(object);
    }
    let protection = fleetwarden_rules::PolicyName::DeletionProtection
        .load("{}")
        .unwrap();
    let families = Families::of(&cluster, protection.links().unwrap());
    let family = families.around(&[written]).into_iter();
    let mut names = Vec::from_iter(family.map(|id| id.name.clone()));
    names.sort();
    names
}

#[test]
fn a_family_has_the_same_size_in_any_fleet() {
    let object = |kind: &str, name: String, spec: Value| {
        // The input lacks the owner that all share.
        let owners = json!([{"apiVersion": "example.com/v1", "kind": "Fleet", "name": "fleet"}]);
        let metadata = json!({"namespace": "fleet", "name": name, "labels": {"env": "prod"}, "ownerReferences": owners});
        let api_version = "hypershift.openshift.io/v1beta1";
        json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})
    };
    let hosted = |number| object("HostedCluster", format!("c{number}"), json!({}));
    let fleet = Vec::from_iter((0..100).flat_map(|number| {
        let spec = json!({"clusterName": format!("c{number}")});
        [
            hosted(number),
            object("NodePool", format!("pool{number}"), spec),
        ]
    }));
    let namespace =
        json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "fleet-c7"}});
    for written in [hosted(7), namespace] {
        assert_eq!(family(&fleet, &written), ["c7", "pool7"]);
    }
    assert!(family(&fleet, &definition("example.com", "Thing")).is_empty());
    for (group, kind) in [("example.com", "Fleet"), ("cluster.x-k8s.io", "MachineSet")] {
        assert_eq!(family(&fleet, &definition(group, kind)).len(), fleet.len());
    }
}

#[test]
fn a_family_reaches_the_cluster_that_refers_to_a_missing_owner() {
    let infrastructure = |name: &str| json!({"apiVersion": "infrastructure.cluster.x-k8s.io/v1beta1", "kind": "AzureCluster", "name": name});
    let clusters = ["prod", "test"].map(|name| {
        json!({
            "apiVersion": "cluster.x-k8s.io/v1beta1", "kind": "Cluster",
            "metadata": {"namespace": "fleet", "name": name},
            "spec": {"infrastructureRef": infrastructure(&format!("{name}-azure"))},
        })
    });
    let network = json!({
        "apiVersion": "network.azure.com/v1api20201101", "kind": "VirtualNetwork",
        "metadata": {"namespace": "fleet", "name": "net", "ownerReferences": [infrastructure("prod-azure")]},
    });
    assert_eq!(family(&clusters, &network), ["prod"]);
}
