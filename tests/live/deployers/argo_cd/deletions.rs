//! Changes after which Argo CD deletes a Cluster, each beside one after which it does not.

use super::manifests::{FINALIZER, application, application_set, git, of_folder, scenario, source};
use crate::deployers::scenario::{REMOVED, Scenario, annotated_cluster, cluster, config_map};

const APP: &str = "root/app.yaml";
const SET: &str = "root/set.yaml";

pub fn scenarios() -> Vec<Scenario> {
    [of_applications(), of_sets()]
        .into_iter()
        .flatten()
        .collect()
}

/// An Application with the Cluster `prod`, and a Cluster for each of the options that keep one.
fn synced(name: &str, metadata: &str, spec: &str) -> Scenario {
    let with_option = |name, option| {
        annotated_cluster(name, &format!("argocd.argoproj.io/sync-options: {option}"))
    };
    scenario(
        name,
        [
            (APP, application("app", metadata, spec)),
            ("root/other.yaml", config_map("other", "")),
            ("app/prod.yaml", cluster("prod")),
            ("app/no-prune.yaml", with_option("no-prune", "Prune=false")),
            (
                "app/no-delete.yaml",
                with_option("no-delete", "Delete=false"),
            ),
            (
                "app/kept.yaml",
                annotated_cluster("kept", "helm.sh/resource-policy: keep"),
            ),
            ("app/other.yaml", config_map("of-app", "")),
        ],
    )
}

fn of_applications() -> Vec<Scenario> {
    let prunes = &of_folder("app", "");
    let keeps = &format!(
        "{}, syncPolicy: {{automated: {{prune: false}}}}",
        source("app", "")
    );
    let removal = || {
        [
            "app/prod.yaml",
            "app/no-prune.yaml",
            "app/no-delete.yaml",
            "app/kept.yaml",
        ]
        .map(|path| (path, REMOVED))
    };
    // The old Application's deletion races the new one's first sync. The new one waits for a person,
    // so that the old one wins.
    let renaming = || [(APP, application("renamed", FINALIZER, &source("app", "")))];
    let excluding = application(
        "app",
        "",
        &of_folder("app", "directory: {exclude: 'prod.{yaml,yml}'}"),
    );
    vec![
        synced("files-removed", "", prunes).deletes(&["kept", "no-delete", "prod"], removal()),
        synced("files-removed-no-prune", "", keeps).keeps_all(removal()),
        synced("file-renamed", "", prunes)
            .keeps_all([("app/prod.yaml", REMOVED), ("app/eu.yaml", cluster("prod"))]),
        synced("file-excluded", "", prunes).deletes(&["prod"], [(APP, excluding)]),
        synced("renamed", FINALIZER, prunes).deletes(&["no-prune", "prod"], renaming()),
        synced("renamed-no-finalizer", "", prunes).keeps_all(renaming()),
        synced("removed", FINALIZER, keeps).deletes(&["no-prune", "prod"], [(APP, REMOVED)]),
        synced("removed-no-finalizer", "", prunes).keeps_all([(APP, REMOVED)]),
    ]
}

fn set_of(generator: &str, parameter: &str, sync_policy: &str) -> String {
    let fields = format!("generators: [{generator}], syncPolicy: {{{sync_policy}}}");
    application_set(
        &fields,
        parameter,
        &of_folder(&format!("sites/{parameter}"), ""),
    )
}

/// A set with one Application for the Cluster `east`, and one for `west`.
fn generated(name: &str, set: String) -> Scenario {
    scenario(
        name,
        [
            (SET, set),
            ("root/other.yaml", config_map("other", "")),
            ("sites/east/cluster.yaml", cluster("east")),
            ("sites/west/cluster.yaml", cluster("west")),
        ],
    )
}

fn of_sets() -> Vec<Scenario> {
    let listing = |elements: &str, policy| {
        set_of(
            &format!("{{list: {{elements: [{elements}]}}}}"),
            "{{site}}",
            policy,
        )
    };
    let both = "{site: east}, {site: west}";
    let losing_element = |name, policy, deleted| {
        generated(name, listing(both, policy))
            .deletes(deleted, [(SET, listing("{site: east}", policy))])
    };
    let preserves = "preserveResourcesOnDeletion: true";
    let by_folder = |policy| {
        set_of(
            &git("directories: [{path: 'sites/*'}]"),
            "{{path.basename}}",
            policy,
        )
    };
    vec![
        losing_element("element-lost", "", &["west"]),
        losing_element("element-preserved", preserves, &[]),
        losing_element(
            "element-create-update",
            "applicationsSync: create-update",
            &[],
        ),
        losing_element(
            "element-create-delete",
            "applicationsSync: create-delete",
            &["west"],
        ),
        generated("elements-reordered", listing(both, ""))
            .keeps_all([(SET, listing("{site: west}, {site: east}", ""))]),
        generated("folder-lost", by_folder(""))
            .deletes(&["west"], [("sites/west/cluster.yaml", REMOVED)]),
        generated("folder-preserved", by_folder(preserves))
            .keeps_all([("sites/west/cluster.yaml", REMOVED)]),
        generated(
            "folder-create-update",
            by_folder("applicationsSync: create-update"),
        )
        .keeps_all([("sites/west/cluster.yaml", REMOVED)]),
        generated("set-removed", listing(both, "")).deletes(&["east", "west"], [(SET, REMOVED)]),
        generated("set-removed-preserved", listing(both, preserves)).keeps_all([(SET, REMOVED)]),
    ]
}
