//! Repositories that use the fields which decide what Argo CD renders.

use super::manifests::{HERE, PRUNES, application, of_folder, scenario};
use crate::deployers::scenario::{Scenario, chart, config_map, documents, values_template};

const APP: &str = "root/app.yaml";

pub fn scenarios() -> Vec<Scenario> {
    vec![
        directory(
            "inner-braces",
            "include: '*.{yaml,yml}', exclude: '{b,c}.y{a,}ml'",
        ),
        directory("outer-braces", "include: '{a.yaml,deep/*, b.yml}'"),
        directory("two-stars", "include: '**/*.yaml'"),
        chart_and_kustomization("both", "helm: {}, directory: {recurse: false}"),
        chart_and_kustomization("both-as-chart", "helm: {releaseName: prod}"),
        chart_and_kustomization("own-kinds", "helm: {skipCrds: true, apiVersions: [a/v1]}"),
        chart_and_kustomization(
            "kustomize",
            "kustomize: {namePrefix: a-, commonLabels: {team: a}, commonAnnotations: {note: b}}",
        ),
        helm_options(),
        hydrator(),
    ]
}

fn directory(name: &str, globs: &str) -> Scenario {
    let options = format!("directory: {{recurse: true, {globs}}}");
    scenario(
        name,
        [
            (APP, application("app", "", &of_folder("app", &options))),
            ("app/a.yaml", config_map("long", "")),
            ("app/b.yml", config_map("short", "")),
            ("app/deep/d.yaml", config_map("deep", "")),
            ("app/.hidden/e.yml", config_map("hidden", "")),
        ],
    )
}

fn chart_and_kustomization(name: &str, options: &str) -> Scenario {
    let served =
        "budgets: {{ .Capabilities.APIVersions.Has \"policy/v1/PodDisruptionBudget\" | quote }}";
    scenario(
        name,
        [
            (APP, application("app", "", &of_folder("app", options))),
            ("app/kustomization.yaml", "resources: [plain.yaml]".into()),
            ("app/plain.yaml", config_map("plain", "")),
            ("app/Chart.yaml", chart("fleet")),
            ("app/templates/a.yaml", config_map("template", served)),
            ("app/crds/a.yaml", config_map("crd", "")),
        ],
    )
}

fn helm_options() -> Scenario {
    let helm = "releaseName: prod, valueFiles: [$all/env/a.yaml, /env/b.yaml, gone.yaml], ignoreMissingValueFiles: true, \
        valuesObject: {c: inline, d: inline}, \
        parameters: [{name: d, value: 'x,$ARGOCD_APP_NAME'}, {name: e, value: '1', forceString: true}]";
    let sources = format!(
        "sources: [{{{HERE}, path: chart, helm: {{{helm}}}}}, {{{HERE}, ref: all}}], {PRUNES}"
    );
    scenario(
        "helm-options",
        [
            (APP, application("app", "", &sources)),
            ("env/a.yaml", "{a: first, b: first}".into()),
            ("env/b.yaml", "{b: second, c: second}".into()),
            ("chart/Chart.yaml", chart("fleet")),
            ("chart/values.yaml", "{a: default, z: default}".into()),
            ("chart/templates/values.yaml", values_template()),
        ],
    )
}

fn hydrator() -> Scenario {
    let spec = format!(
        "sourceHydrator: {{drySource: {{{HERE}, path: app, kustomize: {{namePrefix: dry-}}}}, \
         syncSource: {{targetBranch: hydrated, path: out}}}}, {PRUNES}"
    );
    let may_push = "{apiVersion: v1, kind: Secret, metadata: {name: <namespace>, namespace: argocd, \
        labels: {argocd.argoproj.io/secret-type: repository-write}}, stringData: {url: '<url>', type: git}}";
    scenario(
        "hydrator",
        [
            (
                APP,
                documents(&[may_push.into(), application("app", "", &spec)]),
            ),
            ("app/kustomization.yaml", "resources: [a.yaml]".into()),
            ("app/a.yaml", config_map("plain", "a: b")),
        ],
    )
}
