//! Repositories that use the fields which decide what Flux renders.

use super::manifests::{bootstrap, kustomization, release, release_of, scenario};
use crate::deployers::scenario::{Scenario, chart, config_map, documents, values_template};

pub fn scenarios() -> Vec<Scenario> {
    vec![
        values_files(),
        values_from(),
        edits(),
        substitution(),
        with_source("whole-source", ""),
        with_source("ignore", "ignore: \"old/\\nb.yaml\""),
        with_source(
            "ignore-all-but",
            "ignore: \"/*\\n!/root/old/a.yaml\\n!/root/apps\\n!/chart\"",
        ),
        with_source("sparse-checkout", "sparseCheckout: [root/apps, chart]"),
        with_source("ignore-file", "ignore: '!/root/old/a.yaml'")
            .with([("root/.sourceignore", "/old\n.hidden\n".into())]),
    ]
}

fn values_files() -> Scenario {
    let with_files = |name, fields| release_of(name, &format!("chart: ./chart, {fields}"), "");
    let releases = [
        release("defaults", ""),
        with_files("replaced", "valuesFiles: [./prod.yaml]"),
        with_files("merged", "valuesFiles: [chart/values.yaml, prod.yaml]"),
        with_files(
            "missing",
            "valuesFiles: [gone.yaml], ignoreMissingValuesFiles: true",
        ),
    ];
    scenario(
        "values-files",
        [
            ("root/releases.yaml", documents(&releases)),
            ("chart/Chart.yaml", chart("fleet")),
            (
                "chart/values.yaml",
                "{create: true, pool: {size: 1, zone: a}}".into(),
            ),
            ("chart/templates/values.yaml", values_template()),
            ("prod.yaml", "pool: {size: 3}".into()),
        ],
    )
}

fn values_from() -> Scenario {
    let entry = |key: &str, more: &str| {
        format!("{{kind: ConfigMap, name: given, valuesKey: {key}, {more}}}")
    };
    let (file, size) = (
        &entry("file", ""),
        &entry("number", "targetPath: pool.size"),
    );
    let (other, quoted) = (
        &entry("number", "targetPath: other"),
        &entry("quoted", "targetPath: pool.size"),
    );
    let (item, list) = (
        &entry("number", "targetPath: 'zones[1]'"),
        &entry("list", r"targetPath: 'a\.b'"),
    );
    let inline = "{pool: {size: inline}, other: inline, zones: [a, b]}";
    let releases = [
        ("path-last", [file, size], "{}"),
        ("file-last", [size, file], "{}"),
        ("two-paths", [size, quoted], "{}"),
        ("inline-after-file", [file, size], inline),
        ("inline-after-path", [other, size], inline),
        ("into-inline", [size, file], inline),
        ("into-inline-twice", [size, quoted], "{pool: {zone: a}}"),
        ("lists", [list, item], inline),
    ];
    let releases = releases.map(|(name, [first, second], values)| {
        release(
            name,
            &format!("valuesFrom: [{first}, {second}], values: {values}"),
        )
    });
    let given = r#"file: 'pool: {size: file, kind: file}', number: '123456789012', quoted: '"7"', list: '{a,b}'"#;
    scenario(
        "values-from",
        [
            ("root/given.yaml", config_map("given", given)),
            ("root/releases.yaml", documents(&releases)),
            ("chart/Chart.yaml", chart("fleet")),
            ("chart/templates/values.yaml", values_template()),
        ],
    )
}

fn edits() -> Scenario {
    let common = "commonMetadata: {labels: {team: a}, annotations: {note: b}}";
    let patch = "patches: [{target: {kind: ConfigMap}, patch: '- {op: add, path: /data/patched, value: z}'}]";
    let spec = format!(
        "path: ./apps, prune: true, targetNamespace: <namespace>, namePrefix: a-, nameSuffix: -z, \
         components: [../extra], {patch}, {common}"
    );
    let component =
        "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, resources: [a.yaml]}";
    scenario(
        "edits",
        [
            (
                "root/all.yaml",
                documents(&[kustomization("apps", &spec), release("prod", common)]),
            ),
            (
                "apps/a.yaml",
                config_map("app", "a: b").replace("<namespace>", "elsewhere"),
            ),
            ("extra/kustomization.yaml", component.into()),
            ("extra/a.yaml", config_map("extra", "a: b")),
            ("chart/Chart.yaml", chart("fleet")),
            ("chart/templates/values.yaml", values_template()),
        ],
    )
}

/// Each parent has a child whose patch holds placeholders, and a ConfigMap that holds them too.
fn substitution() -> Scenario {
    let text = "${WHO:=default} $${WHO:=escaped} ${OTHER:=default} $$";
    let opted_out = |object: String| {
        let label = "labels: {kustomize.toolkit.fluxcd.io/substitute: disabled}";
        (object.replace("metadata:\n", &format!("metadata:\n  {label}\n")))
            .replace("metadata: {", &format!("metadata: {{{label}, "))
    };
    let child = |name: &str| {
        kustomization(
            &format!("{name}-child"),
            &format!(
                "path: ./child, prune: true, namePrefix: {name}-, postBuild: {{substitute: {{WHO: child}}}}, \
             patches: [{{target: {{kind: ConfigMap}}, patch: '- {{op: add, path: /data/text, value: \"{text}\"}}'}}]"
            ),
        )
    };
    let plain = |name: &str| config_map(name, &format!("text: '{text}'"));
    let both = |name| documents(&[child(name), plain(name)]);
    let parent = |name: &str, spec: &str| {
        kustomization(name, &format!("path: ./{name}, prune: true, {spec}"))
    };
    let parents = [
        parent(
            "filled",
            "postBuild: {substituteFrom: [{kind: ConfigMap, name: given}]}",
        ),
        parent("disabled", "postBuild: {substitute: {WHO: parent}}"),
        parent("none", ""),
        parent("empty", "postBuild: {}"),
        config_map("given", "WHO: parent"),
    ];
    scenario(
        "substitution",
        [
            ("root/parents.yaml", documents(&parents)),
            ("filled/all.yaml", both("filled")),
            (
                "disabled/all.yaml",
                documents(&[child("disabled"), plain("disabled")].map(opted_out)),
            ),
            ("none/all.yaml", both("none")),
            ("empty/all.yaml", both("empty")),
            ("child/a.yaml", config_map("patched", "a: b")),
        ],
    )
}

/// A repository with a ConfigMap in each of several places, and a source with these fields.
fn with_source(name: &str, source_spec: &str) -> Scenario {
    scenario(
        name,
        [
            bootstrap(source_spec),
            ("root/.hidden/a.yaml", config_map("hidden", "")),
            ("root/.github/a.yaml", config_map("github", "")),
            ("root/old/a.yaml", config_map("old", "")),
            ("root/old/b.yaml", config_map("older", "")),
            ("root/apps/release.yaml", release("prod", "")),
            ("chart/Chart.yaml", chart("fleet")),
            ("chart/templates/a.yaml", config_map("first", "")),
            ("chart/templates/b.yaml", config_map("second", "")),
        ],
    )
}
