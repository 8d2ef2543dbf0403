use super::{NAMES_OF_CONFIG_MAPS, config_map, tight_budget};
use crate::{Folder, SERVICE, WEB};

pub const HERE: &str = "repoURL: 'https://git.example/team/fleet.git'";

pub fn application(name: &str, spec: &str) -> String {
    format!(
        "{{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {{name: {name}}}, spec: {{destination: {{namespace: shop}}, {spec}}}}}"
    )
}

#[test]
fn helm_options_apply_in_argo_cds_order() {
    let findings = |helm: &str| {
        let sources =
            format!("sources: [{{{HERE}, path: chart, helm: {{{helm}}}}}, {{{HERE}, ref: all}}]");
        let folder = Folder::with(&[
            ("app.yaml", &application("web", &sources)),
            ("env/two.yaml", "replicas: 2"),
        ]);
        folder.with_chart("chart").render("").placed()
    };
    let blocked = ["blocks-drain chart/templates/budget.yaml 6 app.yaml#web"];
    for file in ["../env/two.yaml", "/env/two.yaml", "$all/env/two.yaml"] {
        assert_eq!(findings(&format!("valueFiles: ['{file}']")), blocked);
    }
    assert_eq!(
        findings("valueFiles: [/env/two.yaml], values: 'replicas: 3'"),
        [""; 0]
    );
    assert_eq!(
        findings("valuesObject: {replicas: 3}, parameters: [{name: replicas, value: '2'}]"),
        blocked
    );
    assert_eq!(
        findings("valueFiles: [gone.yaml], ignoreMissingValueFiles: true"),
        [""; 0]
    );
}

#[test]
fn the_sources_of_an_application_are_judged_together() {
    let sources = format!(
        "sources: [{{{HERE}, path: web, kustomize: {{replicas: [{{name: web, count: '2'}}]}}}}, {{{HERE}, path: budgets}}]"
    );
    let folder = Folder::with(&[
        (
            "root.yaml",
            &application("root", &format!("source: {{{HERE}, path: apps}}")),
        ),
        ("apps/kustomization.yaml", "resources: [web.yaml]"),
        ("apps/web.yaml", &application("web", &sources)),
        ("web/kustomization.yaml", "resources: [web.yaml]"),
        ("web/web.yaml", &WEB.replace("replicas: 2", "replicas: 3")),
        ("budgets/web.yaml", &tight_budget()),
    ]);
    let run = folder.render("");
    assert_eq!(
        run.placed(),
        ["blocks-drain budgets/web.yaml 6 root.yaml#root#web"]
    );
    assert_eq!(run.findings(&["namespace"]), ["shop"]);
}

#[test]
fn another_repository_and_an_application_set_are_listed() {
    let theirs = "source: {repoURL: 'https://git.example/other/tools', path: web}";
    let folder = Folder::with(&[
        (
            ".git/config",
            "[remote \"origin\"]\n\turl = git@git.example:me/fleet.git",
        ),
        ("a.yaml", &application("theirs", theirs)),
        (
            "b.yaml",
            "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, metadata: {name: all}}",
        ),
        ("web/budget.yaml", &tight_budget()),
    ]);
    assert_eq!(
        folder.render("").unjudged(),
        ["Application theirs", "ApplicationSet all"]
    );
}

#[test]
fn a_path_that_this_repository_lacks_is_an_error_on_the_main_branch() {
    for (revision, code) in [("HEAD", 2), ("v1.0.0", 0)] {
        let source = format!("source: {{{HERE}, path: gone, targetRevision: {revision}}}");
        let folder = Folder::with(&[("app.yaml", &application("web", &source))]);
        folder.write("service.yaml", SERVICE);
        folder.git("init");
        folder.git("remote add origin git@git.example:team/fleet.git");
        let run = folder.render("");
        assert_eq!(run.code, code, "{revision}: {run:?}");
    }
}

#[test]
fn an_applications_images_replace_those_of_the_kustomization() {
    let rule = "policies: {name-pattern: {rules: [{id: image, kinds: [Pod], field: 'spec.containers[].image', maxLength: 1}]}}";
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: 'web:1'}]}}";
    for (entry, image) in [
        ("web:3", "web:3"),
        (
            "web=registry.example:5000/web",
            "registry.example:5000/web:1",
        ),
        ("web=other@sha256:ab", "other@sha256:ab"),
    ] {
        let source = format!("source: {{{HERE}, path: web, kustomize: {{images: ['{entry}']}}}}");
        let run = Folder::with(&[
            (".fleetwarden.yaml", rule),
            ("app.yaml", &application("web", &source)),
            (
                "web/kustomization.yaml",
                "{resources: [pod.yaml], images: [{name: web, newName: old}]}",
            ),
            ("web/pod.yaml", pod),
        ])
        .render("");
        let messages = run.findings(&["message"]).concat();
        assert!(messages.contains(&format!("\"{image}\"")), "{run:?}");
    }
}

#[test]
fn a_missing_path_is_an_error_on_the_checked_out_and_the_default_branch() {
    for (branch, code) in [("develop", 2), ("trunk", 2), ("built", 0)] {
        let source = format!("source: {{{HERE}, path: gone, targetRevision: {branch}}}");
        let folder = Folder::with(&[
            ("app.yaml", &application("web", &source)),
            ("service.yaml", SERVICE),
        ]);
        super::expect_of_a_missing_path(&folder, branch, code);
    }
}

/// A repository with one Application, whose folder `app` has these files.
fn repository(spec: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        (".fleetwarden.yaml", NAMES_OF_CONFIG_MAPS),
        ("app.yaml", &application("web", spec)),
    ]);
    for (name, content) in files {
        folder.write(&format!("app/{name}"), content);
    }
    folder
}

#[test]
fn include_and_exclude_take_braces_anywhere() {
    let run = Folder::of_input("braces").run("check new --render --before old");
    assert_eq!(run.code, 0, "{run:?}");

    let [long, short, deep] = ["long", "short", "deep"].map(config_map);
    let files = [("a.yaml", &*long), ("b.yml", &short), ("c/d.yaml", &deep)];
    for (globs, names) in [
        ("include: '*.{yaml,yml}'", "deep long short"),
        ("include: '{a.yaml,c/*}'", "deep long"),
        ("include: '**/*.yaml'", "deep"),
        ("exclude: '{a,b}.y{a,}ml'", "deep"),
    ] {
        let spec = format!("source: {{{HERE}, path: app, directory: {{recurse: true, {globs}}}}}");
        let found = repository(&spec, &files).render("").config_maps();
        assert_eq!(found.join(" "), names, "{globs}");
    }
}

#[test]
fn a_sources_options_decide_its_type_and_then_a_kustomization_does() {
    let [plain, template, crd] = ["plain", "template", "crd"].map(config_map);
    let budgets =
        config_map("v{{ .Capabilities.APIVersions.Has \"policy/v1/PodDisruptionBudget\" }}");
    let files = [
        ("Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}"),
        ("kustomization.yaml", "resources: [plain.yaml]"),
        ("plain.yaml", &plain),
        ("templates/a.yaml", &template),
        ("templates/b.yaml", &budgets),
        ("crds/a.yaml", &crd),
    ];
    let render = |options| {
        repository(&format!("source: {{{HERE}, path: app, {options}}}"), &files).render("")
    };
    for (options, names) in [
        ("helm: {}, directory: {recurse: false}", "plain"),
        ("helm: {releaseName: a}", "crd template vtrue"),
        (
            "helm: {skipCrds: true, apiVersions: [a/v1]}",
            "template vfalse",
        ),
    ] {
        assert_eq!(render(options).config_maps().join(" "), names, "{options}");
    }
    let run = render("helm: {releaseName: a}, directory: {recurse: true}");
    assert!(
        run.code == 2 && run.err.contains("both helm and directory"),
        "{run:?}"
    );
}

#[test]
fn the_hydrators_dry_source_is_rendered() {
    let spec = format!(
        "sourceHydrator: {{drySource: {{{HERE}, path: app, kustomize: {{namePrefix: dry-}}}}, syncSource: {{targetBranch: live, path: out}}}}"
    );
    let files = [
        ("kustomization.yaml", "resources: [a.yaml]"),
        ("a.yaml", &config_map("plain")),
    ];
    assert_eq!(
        repository(&spec, &files).render("").config_maps(),
        ["dry-plain"]
    );
}
