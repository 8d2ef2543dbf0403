//! The fields that decide which files, values and variables Flux renders with.

use super::flux::{data, kustomization, release};
use super::{NAMES_OF_CONFIG_MAPS, config_map};
use crate::Folder;

fn apps(spec: &str) -> String {
    kustomization("apps", &format!("path: ./apps, {spec}"))
}

/// A repository whose Kustomization `apps` deploys a release of a chart with one template.
fn chart_repository(release: &str, template: &str) -> Folder {
    Folder::with(&[
        (".fleetwarden.yaml", NAMES_OF_CONFIG_MAPS),
        ("cluster/apps.yaml", &apps("targetNamespace: flux-system")),
        ("apps/web.yaml", release),
        (
            "chart/Chart.yaml",
            "{apiVersion: v2, name: web, version: 1.0.0}",
        ),
        ("chart/templates/a.yaml", template),
    ])
}

#[test]
fn values_files_replace_the_charts_own() {
    let run = Folder::of_input("values-files").run("check new --render --before old --format json");
    assert_eq!(run.findings(&["rule", "name"]), ["protected prod"]);

    let names = |files: &str, defaults: Option<&str>| {
        let release = release("interval: 1m")
            .replace("chart: ./chart,", &format!("chart: ./chart, {files},"));
        let folder = chart_repository(&release, &config_map("v{{ .Values.a }}{{ .Values.b }}"));
        folder.write("chart/b.yaml", "b: b");
        if let Some(defaults) = defaults {
            folder.write("chart/values.yaml", defaults);
        }
        folder.render("")
    };
    for (files, name) in [
        ("valuesFiles: []", "va"),
        ("valuesFiles: [chart/b.yaml]", "vb"),
        ("valuesFiles: [chart/values.yaml, /chart/b.yaml]", "vab"),
    ] {
        assert_eq!(names(files, Some("a: a")).config_maps(), [name]);
    }
    let run = names("valuesFiles: [chart/b.yaml]", None);
    assert!(
        run.code == 2 && run.err.contains("add chart/values.yaml"),
        "{run:?}"
    );
}

#[test]
fn a_target_path_gives_way_to_what_flux_merges_later() {
    let path = "{kind: ConfigMap, name: given, valuesKey: one, targetPath: pool.size}";
    let other = &path.replace("pool.size", "other");
    let file = "{kind: ConfigMap, name: given}";
    let inline = "{pool: {size: inline}}";
    for (from, values, name) in [
        ([file, path], "{}", "v123456789012"),
        ([path, file], "{}", "vfile"),
        ([file, path], inline, "vinline"),
        ([other, path], inline, "vinline"),
        // The first assignment changes a mapping that only `values` has in place.
        ([path, file], inline, "v123456789012"),
    ] {
        let spec = format!("valuesFrom: [{}], values: {values}", from.join(", "));
        let folder = chart_repository(&release(&spec), &config_map("v{{ .Values.pool.size }}"));
        let entries = "data: {one: '123456789012', values.yaml: 'pool: {size: file}'}";
        folder.write("cluster/given.yaml", &data("ConfigMap", entries));
        let mut names = folder.render("").config_maps();
        names.retain(|name| name != "given");
        assert_eq!(names, [name], "{spec}");
    }
}

#[test]
fn a_releases_common_metadata_can_protect_a_cluster() {
    let cluster = "apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: {name: prod}";
    for (labels, code) in [("{fleetwarden/protect: 'true'}", 1), ("{team: a}", 0)] {
        let release = release(&format!("commonMetadata: {{labels: {labels}}}"));
        let files = |template| {
            [
                ("web.yaml", release.as_str()),
                (
                    "chart/Chart.yaml",
                    "{apiVersion: v2, name: web, version: 1.0.0}",
                ),
                ("chart/templates/a.yaml", template),
            ]
        };
        let run = crate::before::run(&files(cluster), &files(""), " --render");
        assert_eq!(run.code, code, "{run:?}");
    }
}

/// A repository with a ConfigMap in each of several places, and a source with these fields.
fn filtered_repository(source_spec: &str) -> Folder {
    let source = format!(
        "{{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, \
         metadata: {{name: flux-system, namespace: flux-system}}, spec: {{{source_spec}}}}}"
    );
    let folder = chart_repository(&release("interval: 1m"), &config_map("template"));
    folder.write("cluster/source.yaml", &source);
    folder.write("apps/.hidden/a.yaml", &config_map("hidden"));
    folder.write("apps/.github/a.yaml", &config_map("github"));
    folder.write("apps/old/a.yaml", &config_map("old"));
    folder
}

#[test]
fn a_source_holds_hidden_folders_but_not_what_it_ignores() {
    for (spec, names) in [
        ("", "hidden old template"),
        // Any pattern turns off Flux's own.
        ("ignore: old/", "github hidden template"),
        ("ignore: a.yaml", ""),
        (r#"ignore: "/apps/*\n!/apps/old/a.yaml""#, "old"),
        ("sparseCheckout: [apps/old]", "old"),
    ] {
        let found = filtered_repository(spec).render("").config_maps();
        assert_eq!(found.join(" "), names, "{spec}");
    }
    for (spec, names) in [
        ("", "github hidden template"),
        ("ignore: '!old'", "github hidden old template"),
    ] {
        let folder = filtered_repository(spec);
        folder.write("apps/.sourceignore", "/old");
        assert_eq!(folder.render("").config_maps().join(" "), names, "{spec}");
    }
}

#[test]
fn a_kustomization_that_names_an_ignored_file_is_an_error() {
    let folder = filtered_repository("ignore: old/");
    folder.write("apps/kustomization.yaml", "resources: [old/a.yaml]");
    let run = folder.render("");
    assert!(
        run.code == 2 && run.err.contains("Flux leaves apps/old/a.yaml out"),
        "{run:?}"
    );
}

#[test]
fn a_childs_placeholder_is_filled_by_the_first_kustomization_that_substitutes_in_it() {
    assert_eq!(Folder::of_input("substitute-disabled").render("").code, 0);

    let substitutes = "postBuild: {substitute: {WHO: parent}}";
    let opts_out = "labels: {kustomize.toolkit.fluxcd.io/substitute: disabled},";
    for (parent, metadata, placeholder, name) in [
        (Some(substitutes), "", "${WHO:=default}", "parent"),
        (Some(substitutes), opts_out, "${WHO:=default}", "child"),
        (Some(substitutes), "", "$${WHO:=default}", "child"),
        (Some("interval: 1m"), "", "${WHO:=default}", "child"),
        (Some("postBuild: {}"), "", "${WHO:=default}", "child"),
        (None, "", "${WHO:=default}", "child"),
    ] {
        let spec = format!(
            "path: ./child, postBuild: {{substitute: {{WHO: child}}}}, patches: [{{target: {{kind: ConfigMap}}, \
             patch: '- {{op: replace, path: /metadata/name, value: \"{placeholder}\"}}'}}]"
        );
        let child = kustomization("child", &spec)
            .replace("metadata: {", &format!("metadata: {{{metadata} "));
        let folder = Folder::with(&[
            (".fleetwarden.yaml", NAMES_OF_CONFIG_MAPS),
            ("cluster/apps.yaml", &parent.map(apps).unwrap_or_default()),
            ("apps/child.yaml", &child),
            ("child/a.yaml", &config_map("written")),
        ]);
        assert_eq!(
            folder.render("").config_maps(),
            [name],
            "{parent:?} {child}"
        );
    }
}
