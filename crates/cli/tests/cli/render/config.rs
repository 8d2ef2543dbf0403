//! `render`, `exclude`, `values` and `vars` in the config file.

use crate::before::PROD;
use crate::{Folder, SERVICE, WEB};

const CONFIG: &str = ".fleetwarden.yaml";

#[test]
fn the_config_file_stands_for_the_flags_and_a_flag_wins() {
    let config = "{render: true, exclude: [attic/], values: [two.yaml], vars: {N: 2}}";
    let folder = Folder::with(&[
        (CONFIG, config),
        ("two.yaml", "replicas: 2"),
        ("four.yaml", "replicas: 4"),
        ("attic/web.yaml", &WEB.replace("web", "old")),
        (
            "api/a.yaml",
            &WEB.replace("web", "api").replace('2', "${N}"),
        ),
    ])
    .with_chart("chart");
    let (api, chart) = ("api/a.yaml", "chart/templates/budget.yaml");
    for (args, files) in [
        (".", &[api, chart][..]),
        (". --no-render", &[api]),
        (". --values four.yaml", &[api]),
        (". --var N=1", &[chart]),
        (". --var OTHER=1", &[api, chart]),
        (". --exclude api", &["attic/web.yaml", chart]),
        ("api", &[api]),
    ] {
        let run = folder.run(&format!("check {args} -o json"));
        assert_eq!(run.findings(&["file"]), files, "{args}");
    }
}

#[test]
fn a_bad_key_is_an_error_at_its_line() {
    for (key, cause) in [
        ("render: often", "expected a boolean"),
        ("exclude: ['a**']", "is no glob"),
        ("vars: {a-b: c}", "no placeholder's name"),
        ("vars: {VERSION: 1.30}", "put it in quotes"),
        ("fetch: [charts.example]", "no URL"),
    ] {
        let folder = Folder::with(&[(CONFIG, &format!("policies:\n{key}")), ("a.yaml", SERVICE)]);
        let run = folder.run("check .");
        assert!(
            run.code == 2 && run.err.contains(".yaml:2: ") && run.err.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn the_config_file_names_no_values_outside_the_repository() {
    let outside = Folder::with(&[("values.yaml", "replicas: 2")]);
    let folder = Folder::committed(&[]).with_chart("chart");
    let outside = outside.0.path().join("values.yaml");
    for path in [outside.to_str().unwrap(), ".git/config"] {
        folder.write(CONFIG, &format!("values: ['{path}']"));
        let run = folder.run("check . --render");
        assert!(run.code == 2 && run.err.contains("outside"), "{run:?}");
    }
}

/// A repository whose chart makes the protected cluster that `eu.yaml` names.
fn fleet_chart() -> Folder {
    let template = PROD.replace("name: prod", "name: {{ .Values.name }}");
    Folder::committed(&[
        (CONFIG, "{render: true, values: [eu.yaml]}"),
        (
            "chart/Chart.yaml",
            "{apiVersion: v2, name: a, version: 1.0.0}",
        ),
        ("chart/templates/a.yaml", &template),
        ("eu.yaml", "name: prod"),
    ])
}

#[track_caller]
fn expect_deletion(folder: &Folder, is_deleted: bool) {
    let run = folder.run("check . --before main -o json");
    let rules = Vec::from_iter(is_deleted.then_some("protected"));
    assert_eq!(run.findings(&["rule"]), rules, "{run:?}");
    assert_eq!(run.code, i32::from(is_deleted), "{run:?}");
}

#[test]
fn each_revision_has_the_values_that_its_own_config_names() {
    for name in ["prod", "other"] {
        let folder = fleet_chart();
        folder.remove("eu.yaml");
        folder.write("europe.yaml", &format!("name: {name}"));
        folder.write(CONFIG, "{render: true, values: [europe.yaml]}");
        expect_deletion(&folder, name != "prod");
    }
}

#[test]
fn an_edit_of_values_or_render_hides_no_deletion() {
    for config in [
        "{render: true, values: [decoy.yaml]}",
        "{render: false, values: [eu.yaml]}",
    ] {
        let folder = fleet_chart();
        folder.write("decoy.yaml", "name: prod");
        folder.write("eu.yaml", "name: other");
        folder.write(CONFIG, config);
        expect_deletion(&folder, true);
    }
}

#[test]
fn an_edit_of_exclude_hides_no_deletion_and_is_none() {
    let folder = Folder::committed(&[("eu/a.yaml", PROD)]);
    folder.write(CONFIG, "exclude: [eu]");
    expect_deletion(&folder, false);
    folder.remove("eu/a.yaml");
    expect_deletion(&folder, true);

    let files = [("eu/a.yaml", PROD), ("attic/a.yaml", PROD)];
    let folder = Folder::committed(&[&files[..], &[(CONFIG, "exclude: [attic]")]].concat());
    folder.remove(CONFIG);
    folder.remove("eu/a.yaml");
    expect_deletion(&folder, true);
}

#[test]
fn an_edit_of_vars_hides_no_deletion_and_can_be_one() {
    let named = |name: &str| PROD.replace("name: prod", &format!("name: {name}"));
    let folder = Folder::committed(&[("a.yaml", &named("${A}")), (CONFIG, "vars: {A: prod}")]);
    folder.write(CONFIG, "vars: {A: prod, B: c}");
    expect_deletion(&folder, false);
    folder.write(CONFIG, "vars: {A: other}");
    expect_deletion(&folder, true);
    folder.write("a.yaml", &named("p${A}"));
    folder.write(CONFIG, "vars: {A: rod}");
    expect_deletion(&folder, true);
}
