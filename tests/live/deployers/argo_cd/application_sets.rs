//! ApplicationSets with each generator that a repository's own files can answer.

use super::manifests::{application_set, git, of_folder, scenario};
use crate::deployers::scenario::{Scenario, chart, documents, values_template};

const GO: &str = "goTemplate: true, goTemplateOptions: [missingkey=error]";
const LIST: &str = "{list: {elements: [{env: dev, size: '1'}, {env: prod, size: '3'}]}}";

pub fn scenarios() -> Vec<Scenario> {
    let folders = git("directories: [{path: 'sites/*'}, {path: sites/old, exclude: true}]");
    let files = git("files: [{path: 'sites/**/site.yaml'}], values: {tier: gold}");
    let overrides = "{list: {elements: [{env: prod, size: '5'}, {env: unmatched, size: '9'}]}}";
    let clusters = "{clusters: {selector: {matchLabels: {scenario: <namespace>}}, values: {where: '{{metadata.labels.region}}'}}}";
    let patch = r#"templatePatch: "{{ if eq .env \"prod\" }}metadata: {labels: {size: '{{ .size }}'}}{{ else }}{}{{ end }}""#;
    vec![
        generated(
            "list",
            &format!("generators: [{LIST}]"),
            "{{env}}",
            "{{ size }} {{unknown}}",
        ),
        generated(
            "list-go",
            &format!("{GO}, generators: [{LIST}], {patch}"),
            "{{ .env }}",
            "{{ .env | upper }} {{ add .size 1 }} {{ normalize \"A_b\" }}",
        ),
        generated(
            "selector",
            &format!(
                "generators: [{}, selector: {{matchLabels: {{env: prod}}}}}}]",
                LIST.strip_suffix('}').unwrap_or_default()
            ),
            "{{env}}",
            "{{size}}",
        ),
        generated(
            "folders",
            &format!("generators: [{folders}]"),
            "{{path.basenameNormalized}}",
            "{{path}} {{path[0]}} {{path.basename}}",
        ),
        generated(
            "folders-go",
            &format!("{GO}, generators: [{folders}]"),
            "{{ .path.basenameNormalized }}",
            "{{ .path.path }} {{ index .path.segments 1 }}",
        ),
        generated(
            "files",
            &format!("generators: [{files}]"),
            "{{site.name}}",
            "{{site.size}} {{path}} {{path.filename}} {{values.tier}}",
        ),
        generated(
            "files-go",
            &format!("{GO}, generators: [{files}]"),
            "{{ .site.name }}",
            "{{ .site.size }} {{ .path.filename }} {{ .values.tier }}",
        ),
        generated(
            "matrix",
            &format!("{GO}, generators: [{{matrix: {{generators: [{LIST}, {files}]}}}}]"),
            "{{ .env }}-{{ .site.name }}",
            "{{ .size }} {{ .site.size }}",
        ),
        generated(
            "merge",
            &format!(
                "generators: [{{merge: {{mergeKeys: [env], generators: [{LIST}, {overrides}]}}}}]"
            ),
            "{{env}}",
            "{{size}}",
        ),
        generated(
            "clusters",
            &format!("generators: [{clusters}]"),
            "{{nameNormalized}}",
            "{{name}} {{server}} {{values.where}}",
        )
        .with([(
            "root/clusters.yaml",
            documents(&[cluster_secret("east", 1), cluster_secret("west", 2)]),
        )]),
    ]
}

/// A set whose Applications have this `name`, and each give a chart this `value`.
fn generated(scenario_name: &str, fields: &str, name: &str, value: &str) -> Scenario {
    let helm = format!(
        "helm: {{releaseName: '{name}', parameters: [{{name: given, value: 'is {value}'}}]}}"
    );
    let site = |name, size| format!("site: {{name: {name}, size: {size}}}");
    scenario(
        &format!("set-{scenario_name}"),
        [
            (
                "root/set.yaml",
                application_set(fields, name, &of_folder("chart", &helm)),
            ),
            ("chart/Chart.yaml", chart("fleet")),
            ("chart/templates/values.yaml", values_template()),
            ("sites/EU_1/site.yaml", site("eu", 2)),
            ("sites/us/east/site.yaml", site("us", 4)),
            ("sites/old/notes.txt", "No site is here.".into()),
            ("sites/.hidden/notes.txt", "No site is here.".into()),
        ],
    )
}

/// The Secret of a cluster that nothing is deployed to, at a closed port of loopback.
fn cluster_secret(region: &str, port: u16) -> String {
    format!(
        "{{apiVersion: v1, kind: Secret, metadata: {{name: <namespace>-{region}, namespace: argocd, \
         labels: {{argocd.argoproj.io/secret-type: cluster, scenario: <namespace>, region: {region}}}}}, \
         stringData: {{name: Site_{region}, server: 'https://127.0.0.1:{port}', config: '{{}}'}}}}"
    )
}
