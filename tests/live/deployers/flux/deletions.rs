//! Changes after which Flux deletes a Cluster, each beside one after which it does not.

use super::manifests::{HELD_BACK, kustomization, release, release_of, scenario};
use crate::deployers::scenario::{
    REMOVED, Scenario, annotated_cluster, chart, cluster, config_map, documents,
};

const RELEASE: &str = "root/release.yaml";
const APPS: &str = "root/apps.yaml";

pub fn scenarios() -> Vec<Scenario> {
    [of_releases(), of_kustomizations()]
        .into_iter()
        .flatten()
        .collect()
}

/// A release with the Cluster `prod`, and the Cluster `kept`, which Helm is told to keep.
fn released(name: &str) -> Scenario {
    scenario(
        name,
        [
            (RELEASE, release("fleet", "")),
            ("root/other.yaml", config_map("other", "")),
            ("chart/Chart.yaml", chart("fleet")),
            ("chart/templates/prod.yaml", cluster("prod")),
            (
                "chart/templates/kept.yaml",
                annotated_cluster("kept", "helm.sh/resource-policy: keep"),
            ),
            ("chart/templates/other.yaml", config_map("of-chart", "")),
        ],
    )
}

fn of_releases() -> Vec<Scenario> {
    let with = |spec| [(RELEASE, release("fleet", spec))];
    let hook = annotated_cluster("prod", "helm.sh/hook: post-install");
    vec![
        released("release-name").deletes(&["prod"], with("releaseName: other")),
        released("same-release-name").keeps_all(with("releaseName: fleet")),
        released("target-namespace").deletes(
            &["prod"],
            with("releaseName: fleet, targetNamespace: <namespace>-b"),
        ),
        released("storage-namespace").deletes(&["prod"], with("storageNamespace: default")),
        released("same-namespaces").keeps_all(with(
            "releaseName: fleet, targetNamespace: <namespace>, storageNamespace: <namespace>",
        )),
        released("chart-name").deletes(&["prod"], [("chart/Chart.yaml", chart("other"))]),
        released("chart-name-in-place")
            .with([(
                RELEASE,
                release("fleet", "").replace(
                    "upgrade: {",
                    "upgrade: {chartNameChangeStrategy: InPlaceUpdate, ",
                ),
            )])
            .keeps_all([("chart/Chart.yaml", chart("other"))]),
        released("chart-folder").keeps_all([
            (RELEASE, release_of("fleet", "chart: ./moved", "")),
            ("moved/Chart.yaml", chart("fleet")),
            ("moved/templates/prod.yaml", cluster("prod")),
        ]),
        released("release-renamed").deletes(
            &["prod"],
            [(
                RELEASE,
                release("other", &format!("releaseName: fleet, {HELD_BACK}")),
            )],
        ),
        released("release-removed").deletes(&["prod"], [(RELEASE, REMOVED)]),
        released("release-moved").keeps_all([
            (RELEASE, REMOVED),
            ("root/moved.yaml", release("fleet", "")),
        ]),
        released("templates-removed").deletes(
            &["prod"],
            [
                ("chart/templates/prod.yaml", REMOVED),
                ("chart/templates/kept.yaml", REMOVED),
            ],
        ),
        released("becomes-a-hook")
            .deletes(&["prod"], [("chart/templates/prod.yaml", hook.clone())]),
        released("hook-removed")
            .with([("chart/templates/prod.yaml", hook)])
            .keeps_all([("chart/templates/prod.yaml", REMOVED)]),
    ]
}

/// The Kustomization `apps` with these fields. It has the Cluster `prod`, and the Cluster `kept`,
/// which it may not prune.
fn applied(name: &str, spec: &str) -> Scenario {
    scenario(
        name,
        [
            (APPS, apps("apps", spec)),
            ("root/other.yaml", config_map("other", "")),
            ("apps/prod.yaml", cluster("prod")),
            (
                "apps/kept.yaml",
                annotated_cluster("kept", "kustomize.toolkit.fluxcd.io/prune: disabled"),
            ),
            ("apps/other.yaml", config_map("of-apps", "")),
        ],
    )
}

fn apps(name: &str, spec: &str) -> String {
    kustomization(name, &format!("path: ./apps, {spec}"))
}

fn of_kustomizations() -> Vec<Scenario> {
    let (prunes, keeps) = ("prune: true", "prune: false");
    let removal = || [("apps/prod.yaml", REMOVED), ("apps/kept.yaml", REMOVED)];
    let renaming = || [(APPS, apps("renamed", &format!("{prunes}, {HELD_BACK}")))];
    let moving = || {
        [
            ("apps/prod.yaml", REMOVED),
            ("second/prod.yaml", cluster("prod")),
            (
                "root/second.yaml",
                kustomization("second", &format!("path: ./second, {prunes}, {HELD_BACK}")),
            ),
        ]
    };
    // Nobody applies this file here, so its Kustomization stands for another management cluster's.
    let elsewhere = [
        (
            "west/sync.yaml",
            kustomization("apps", "path: ./west-apps, prune: true"),
        ),
        (
            "west-apps/account.yaml",
            "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: <namespace>}}"
                .into(),
        ),
    ];
    let nested = [
        (APPS, kustomization("parent", "path: ./parent, prune: true")),
        (
            "parent/apps.yaml",
            documents(&[apps("apps", prunes), config_map("of-parent", "")]),
        ),
    ];
    vec![
        applied("files-removed", prunes).deletes(&["prod"], removal()),
        applied("files-removed-no-prune", keeps).keeps_all(removal()),
        applied("file-renamed", prunes).keeps_all([
            ("apps/prod.yaml", REMOVED),
            ("apps/.eu/prod.yaml", cluster("prod")),
        ]),
        applied("file-ignored", prunes).deletes(&["prod"], [(".sourceignore", "prod.yaml".into())]),
        applied("renamed", prunes).deletes(&["prod"], renaming()),
        applied("renamed-no-prune", keeps).keeps_all(renaming()),
        applied("renamed-orphan", "prune: true, deletionPolicy: Orphan").keeps_all(renaming()),
        applied("removed-delete", "prune: false, deletionPolicy: Delete")
            .deletes(&["prod"], [(APPS, REMOVED)]),
        applied("moved", prunes).deletes(&["prod"], moving()),
        applied("moved-no-prune", keeps).keeps_all(moving()),
        applied("other-cluster", prunes).with(elsewhere).deletes(
            &["prod"],
            [
                ("apps/prod.yaml", REMOVED),
                ("west-apps/prod.yaml", cluster("prod")),
            ],
        ),
        applied("parent-removed", prunes)
            .with(nested.clone())
            .deletes(&["prod"], [(APPS, REMOVED)]),
        applied("parent-removed-no-prune", prunes)
            .with(nested)
            .with([(
                APPS,
                kustomization("parent", "path: ./parent, prune: false"),
            )])
            .keeps_all([(APPS, REMOVED)]),
    ]
}
