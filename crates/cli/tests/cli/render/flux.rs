use super::tight_budget;
use crate::{Folder, SERVICE, WEB};

pub fn kustomization(name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {{name: {name}, namespace: flux-system}}, \
         spec: {{sourceRef: {{kind: GitRepository, name: flux-system}}, {spec}}}}}"
    )
}

pub fn release(spec: &str) -> String {
    format!(
        "{{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {{name: web}}, \
         spec: {{chart: {{spec: {{chart: ./chart, sourceRef: {{kind: GitRepository, name: flux-system}}}}}}, {spec}}}}}"
    )
}

pub fn data(kind: &str, fields: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: {kind}, metadata: {{name: given, namespace: flux-system}}, {fields}}}"
    )
}

#[test]
fn a_kustomization_brings_in_its_releases() {
    let run = Folder::of_input("flux").render("");
    assert_eq!(
        run.placed(),
        [
            "missing-budget apps/cart/cart.yaml 5 clusters/prod/apps.yaml#apps",
            "blocks-drain charts/feed/templates/feed.yaml 15 clusters/prod/apps.yaml#apps",
        ]
    );
    assert_eq!(run.unjudged(), ["HelmRelease search"]);
}

#[test]
fn a_bootstrapped_cluster_is_one_target_although_it_includes_itself() {
    let patches = "patches: [{target: {kind: Deployment}, patch: '- {op: replace, path: /spec/replicas, value: 2}'}]";
    let folder = Folder::with(&[
        (
            "prod/flux-system/kustomization.yaml",
            "resources: [sync.yaml]",
        ),
        (
            "prod/flux-system/sync.yaml",
            &kustomization("flux-system", "path: ./prod"),
        ),
        (
            "prod/apps.yaml",
            &kustomization(
                "apps",
                &format!("path: ./apps, components: [../budget], {patches}"),
            ),
        ),
        (
            "apps/deep/web.yaml",
            &WEB.replace("replicas: 2", "replicas: 3"),
        ),
        (
            "budget/kustomization.yaml",
            "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [budget.yaml]}",
        ),
        ("budget/budget.yaml", &tight_budget()),
    ]);
    let run = folder.render("");
    assert_eq!(
        run.placed(),
        ["blocks-drain budget/budget.yaml 6 prod/flux-system"]
    );
    assert_eq!(run.json()["targets"].as_array().unwrap().len(), 1);
}

#[test]
fn a_cycle_that_makes_new_names_ends() {
    let spec = "path: ./loop, postBuild: {substitute: {N: '${N}x'}}";
    let folder = Folder::with(&[
        ("loop/it.yaml", &kustomization("'a${N}'", spec)),
        (
            "start.yaml",
            &kustomization("start", "path: ./loop, postBuild: {substitute: {N: x}}"),
        ),
    ]);
    assert!(folder.render("").out.contains("brings in itself"));
}

#[test]
fn substitutions_come_from_the_flag_the_object_its_config_maps_and_the_default() {
    let from = |kind| format!("substituteFrom: [{{kind: {kind}, name: given}}]");
    let verdict = |post_build: &str, given: &str, flags| {
        let folder = Folder::with(&[
            (
                "cluster/apps.yaml",
                &kustomization(
                    "apps",
                    &format!("path: ./apps, postBuild: {{{post_build}}}"),
                ),
            ),
            ("cluster/given.yaml", given),
            (
                "apps/web.yaml",
                &WEB.replace("replicas: 2", "replicas: ${N:=2}"),
            ),
        ]);
        let run = folder.render(flags);
        (run.placed().len(), run.unjudged().len())
    };
    let one = data("ConfigMap", "data: {N: '1'}").replace("N:", "'N':");
    let inline = format!("{}, substitute: {{'N': '3'}}", from("ConfigMap"));
    assert_eq!(verdict("substituteStrategy: Always", "", ""), (1, 0));
    assert_eq!(verdict("", "", ""), (0, 1));
    assert_eq!(verdict("", "", " --var N=2"), (1, 0));
    assert_eq!(verdict(&from("ConfigMap"), &one, ""), (0, 0));
    assert_eq!(verdict(&inline, &one, ""), (1, 0));
    assert_eq!(verdict(&inline, &one, " --var N=1"), (0, 0));
    assert_eq!(verdict(&from("ConfigMap"), "", ""), (0, 1));
    assert_eq!(
        verdict(
            &from("Secret"),
            &data("Secret", "stringData: {'N': '3'}"),
            ""
        ),
        (0, 1)
    );
}

#[test]
fn a_release_takes_values_from_the_repository_or_is_not_judged() {
    let verdict = |spec: &str, given: &str| {
        let folder = Folder::with(&[
            (
                "cluster/apps.yaml",
                &kustomization("apps", "path: ./apps, targetNamespace: flux-system"),
            ),
            ("apps/web.yaml", &release(spec)),
            ("apps/given.yaml", given),
            ("apps/service.yaml", crate::SERVICE),
        ]);
        let run = folder.with_chart("chart").render("");
        (
            run.placed().len(),
            run.unjudged().contains(&"HelmRelease web".into()),
        )
    };
    let from = |more| format!("valuesFrom: [{{name: given, {more}}}]");
    let two = data("ConfigMap", "data: {values.yaml: 'replicas: 2', size: '2'}");
    assert_eq!(verdict(&from("kind: ConfigMap"), &two), (1, false));
    assert_eq!(
        verdict(&(from("kind: ConfigMap") + ", values: {replicas: 4}"), &two),
        (0, false)
    );
    assert_eq!(
        verdict(
            &from("kind: ConfigMap, valuesKey: size, targetPath: replicas"),
            &two
        ),
        (1, false)
    );
    assert_eq!(
        verdict(
            &from("kind: Secret"),
            &data("Secret", "data: {values.yaml: cmVwbGljYXM6IDI=}")
        ),
        (1, false)
    );
    assert_eq!(
        verdict(&from("kind: Secret, optional: true"), ""),
        (0, false)
    );
    assert_eq!(verdict(&from("kind: Secret"), ""), (0, true));
    assert_eq!(
        verdict(
            &from("kind: Secret"),
            &data(
                "Secret",
                "data: {values.yaml: 'ENC[AES256_GCM,data:a]'}, sops: {mac: a}"
            )
        ),
        (0, true)
    );
    assert_eq!(
        verdict(
            "values: {replicas: 2}, postRenderers: [{kustomize: {}}]",
            ""
        ),
        (0, true)
    );
}

#[test]
fn a_remote_chart_may_bring_the_budget_of_a_workload_named_after_it() {
    let folder = Folder::of_input("flux");
    folder.write(
        "apps/cart/cart.yaml",
        &WEB.replace("name: web", "name: search-worker"),
    );
    assert_eq!(
        folder.render("").unjudged(),
        ["Deployment search-worker", "HelmRelease search"]
    );
}

#[test]
fn a_sibling_may_bring_the_budget_but_a_second_copy_keeps_its_own() {
    let both = ["web", "budgets"].map(|name| kustomization(name, &format!("path: ./{name}")));
    let folder = Folder::with(&[
        ("prod/all.yaml", &both.join("\n---\n")),
        ("web/web.yaml", WEB),
        ("budgets/web.yaml", crate::BUDGET),
    ]);
    let run = folder.render("");
    assert_eq!(
        (run.placed(), run.unjudged()),
        (vec![], vec!["Deployment web".into()])
    );
    folder.write("budgets/copy.yaml", WEB);
    assert_eq!(
        folder.render("").placed(),
        ["missing-budget web/web.yaml 6 prod/all.yaml#web"]
    );
}

#[test]
fn a_value_from_a_secret_is_hidden_where_the_chart_puts_it() {
    let values = release("valuesFrom: [{kind: Secret, name: given}]")
        .replace("{name: web}", "{name: web, namespace: flux-system}");
    let secret = data(
        "Secret",
        "stringData: {values.yaml: 'replicas: hunter2hunter2'}",
    );
    let run = Folder::with(&[("web.yaml", &values), ("given.yaml", &secret)])
        .with_chart("chart")
        .render("");
    assert!(
        run.code == 2 && !run.screen().contains("hunter2"),
        "{run:?}"
    );
}

#[test]
fn two_clusters_from_one_line_are_two_findings_that_a_baseline_holds() {
    let folder = Folder::of_input("one-template");
    let run = folder.render("");
    assert_eq!(
        run.findings(&["name", "target"]),
        ["prod-eu eu/ks.yaml#prod-eu", "prod-us us/ks.yaml#prod-us"]
    );
    folder.write("baseline.txt", &run.out);
    assert_eq!(folder.render(" --baseline baseline.txt").code, 0);
}

#[test]
fn a_path_that_this_repository_lacks_is_an_error() {
    let run = Folder::of_input("flux-typo").render("");
    assert!(
        run.code == 2 && run.err.contains("./aps does not exist"),
        "{run:?}"
    );
    let run = Folder::with(&[("web.yaml", &release("interval: 1m"))]).render("");
    assert!(
        run.code == 2 && run.err.contains("./chart does not exist"),
        "{run:?}"
    );
}

#[test]
fn a_path_that_may_be_elsewhere_is_only_listed() {
    let here = "url: 'https://git.example/team/fleet'";
    for (name, spec, path, code) in [
        ("apps", here, "gone", 2),
        ("apps", &format!("{here}, ref: {{branch: main}}"), "gone", 2),
        (
            "apps",
            &format!("{here}, ref: {{branch: built}}"),
            "gone",
            0,
        ),
        ("apps", &format!("{here}, ref: {{tag: v1}}"), "gone", 0),
        (
            "apps",
            &format!("{here}, include: [{{toPath: gone}}]"),
            "gone",
            0,
        ),
        ("apps", here, "'${CLUSTER}'", 0),
        ("apps", here, "submodule/apps", 0),
        ("apps", "url: 'https://git.example/other/fleet'", "gone", 0),
        (
            "flux-system",
            "url: 'https://git.example/team/other'",
            "gone",
            0,
        ),
    ] {
        let source = format!(
            "{{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {{name: {name}, namespace: flux-system}}, spec: {{{spec}}}}}"
        );
        let apps = kustomization("web", &format!("path: {path}"))
            .replace("name: flux-system", &format!("name: {name}"));
        let folder = Folder::with(&[("source.yaml", &source), ("apps.yaml", &apps)]);
        folder.git("init");
        folder.git("remote add origin git@git.example:team/fleet.git");
        folder.write("service.yaml", SERVICE);
        std::fs::create_dir(folder.0.path().join("submodule")).unwrap();
        let run = folder.render("");
        assert_eq!(run.code, code, "{spec} {path}: {run:?}");
        assert!(run.unjudged().contains(&"Kustomization web".into()));
    }
}

#[test]
fn a_missing_path_is_an_error_on_the_checked_out_and_the_default_branch() {
    for (branch, code) in [("develop", 2), ("trunk", 2), ("built", 0)] {
        let source = format!(
            "{{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {{name: apps, namespace: flux-system}}, \
             spec: {{url: 'https://git.example/team/fleet', ref: {{branch: {branch}}}}}}}"
        );
        let apps = kustomization("web", "path: gone").replace("name: flux-system", "name: apps");
        let folder = Folder::with(&[
            ("source.yaml", &source),
            ("apps.yaml", &apps),
            ("service.yaml", SERVICE),
        ]);
        super::expect_of_a_missing_path(&folder, branch, code);
    }
}
