//! A finding points to the values file, patch or substitution that caused it.

use super::argo::application;
use super::tight_budget;
use crate::before::PROD;
use crate::{Finished, Folder, WEB};

impl Finished {
    /// The places under `setAt` of the only finding.
    fn set_at(&self) -> Vec<String> {
        assert_eq!(self.placed().len(), 1, "{self:?}");
        let finding = &self.json()["findings"][0];
        let places = finding["setAt"].as_array().into_iter().flatten();
        let places = places.map(|place| format!("{}:{}", place["file"], place["line"]));
        places.map(|place| place.replace('"', "")).collect()
    }
}

const SOURCE: &str = "sourceRef: {kind: GitRepository, name: flux-system}";

fn release(spec: &str) -> String {
    format!(
        "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {{name: web}}\nspec:\n  chart: {{spec: {{chart: chart, {SOURCE}}}}}\n  {spec}"
    )
}

fn kustomization(post_build: &str) -> String {
    format!(
        "apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {{name: apps}}\nspec:\n  path: apps\n  {SOURCE}\n  postBuild:\n    {post_build}"
    )
}

#[test]
fn each_format_names_the_values_file_that_sets_a_budgets_pods() {
    let folder = Folder::with(&[("eu.yaml", "other: 2\nreplicas: 2")]).with_chart("chart");
    assert_eq!(folder.render(" --values eu.yaml").set_at(), ["eu.yaml:2"]);
    for (format, words) in [
        ("text", "= note: set at eu.yaml:2"),
        ("markdown", "set at `eu.yaml:2`"),
        ("github", "::notice file=eu.yaml,line=2,"),
        ("sarif", "\"uri\": \"eu.yaml\""),
    ] {
        let run = folder.run(&format!("check . --render --values eu.yaml -o {format}"));
        assert!(run.out.contains(words), "{run:?}");
    }
}

#[test]
fn a_key_that_the_template_does_not_read_is_not_named() {
    let values = "{minAvailable: 2, replicas: 2, other: {replicas: 2}}";
    let folder = Folder::with(&[("eu.yaml", values)]).with_chart("chart");
    folder.write("chart/templates/web.yaml", WEB);
    assert_eq!(folder.render(" --values eu.yaml").set_at(), [""; 0]);
}

#[test]
fn the_last_of_an_applications_values_is_named() {
    for (helm, place) in [
        ("", "eu.yaml:1"),
        (",\n valuesObject: {replicas: 2}", "app.yaml:2"),
        (",\n values: 'replicas: 2'", "app.yaml:2"),
        (
            ",\n\n parameters: [{name: replicas, value: '2'}]",
            "app.yaml:3",
        ),
    ] {
        let source = format!("sources: [{{path: chart, helm: {{valueFiles: [/eu.yaml]{helm}}}}}]");
        let app = application("web", &source);
        let folder = Folder::with(&[("app.yaml", &app), ("eu.yaml", "replicas: 2")]);
        assert_eq!(folder.with_chart("chart").render("").set_at(), [place]);
    }
}

#[test]
fn a_releases_value_is_followed_to_its_config_map_or_its_substitution() {
    let config_map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: eu}\ndata:\n  N: '2'\n  values.yaml: |\n    a: b\n    replicas: 2\n";
    let (inline, reference) = ("substitute: {N: '2'}", "[{kind: ConfigMap, name: eu}]");
    let (referred, open) = (
        format!("substituteFrom: {reference}"),
        "values: {replicas: '${N}'}",
    );
    let config_map = config_map.replace("  N:", "  'N':");
    for (spec, post_build, place) in [
        ("values: {replicas: 2}", inline, "apps/web.yaml:6"),
        (&format!("valuesFrom: {reference}"), inline, "eu.yaml:8"),
        (open, inline, "sync.yaml:8"),
        (open, &referred, "eu.yaml:5"),
    ] {
        let folder = Folder::with(&[
            (
                "sync.yaml",
                &kustomization(&post_build.replace("{N:", "{'N':")),
            ),
            ("apps/web.yaml", &release(spec)),
            ("eu.yaml", &config_map),
        ]);
        assert_eq!(
            folder.with_chart("chart").render("").set_at(),
            [place],
            "{spec}"
        );
    }
}

#[test]
fn an_overlays_patch_is_named() {
    let patch = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {replicas: 2}";
    let folder = Folder::with(&[
        (
            "base/kustomization.yaml",
            "resources: [web.yaml, budget.yaml]",
        ),
        ("base/web.yaml", &WEB.replace('2', "3")),
        ("base/budget.yaml", &tight_budget()),
        (
            "eu/kustomization.yaml",
            "{resources: [../base], patches: [{path: size.yaml}]}",
        ),
        ("eu/size.yaml", patch),
    ]);
    assert_eq!(folder.render("").set_at(), ["eu/size.yaml:4"]);
}

#[test]
fn a_deletion_names_the_old_values() {
    let template = PROD.replace("name: prod", "name: {{ .name }}");
    let template = format!("{{{{ range .Values.clusters }}}}\n---\n{template}{{{{ end }}}}");
    let folder = Folder::committed(&[
        (
            "chart/Chart.yaml",
            "{apiVersion: v2, name: a, version: 1.0.0}",
        ),
        ("chart/templates/a.yaml", &template),
        ("eu.yaml", "clusters:\n- name: east\n- name: west"),
    ]);
    folder.write("eu.yaml", "clusters:\n- name: east");
    let run = folder.render(" --values eu.yaml --before main");
    assert_eq!(run.set_at(), ["main:eu.yaml:3"]);
}
