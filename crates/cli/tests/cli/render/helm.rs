use crate::{Folder, WEB};

#[test]
fn a_chart_is_rendered_once_for_each_values_file() {
    need_renderers!();
    let folder = Folder::with(&[("small.yaml", "replicas: 2"), ("large.yaml", "replicas: 5")])
        .with_chart("web");
    assert_eq!(folder.render("").code, 0);
    let run = folder.render(" --values small.yaml --values large.yaml");
    assert_eq!(
        run.placed(),
        ["blocks-drain web/templates/budget.yaml 6 web with small.yaml"]
    );
    assert!(run.findings(&["message"])[0].contains("chart web"));
}

#[test]
fn a_local_dependency_is_rendered_and_a_remote_one_listed() {
    need_renderers!();
    let chart = "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [\
        {name: web, version: 1.0.0, repository: 'file://../web'}, {name: db, version: 1.0.0, repository: 'https://charts.example'}]}";
    let folder = Folder::with(&[
        ("shop/Chart.yaml", chart),
        ("shop/values.yaml", "web: {replicas: 2}"),
    ]);
    let run = folder.with_chart("web").render("");
    assert_eq!(
        run.placed(),
        ["blocks-drain web/templates/budget.yaml 6 shop"]
    );
    assert_eq!(run.unjudged(), ["Chart db"]);
}

#[test]
fn a_chart_is_told_that_the_cluster_serves_budgets() {
    need_renderers!();
    let folder = Folder::with(&[]).with_chart("web");
    let asks = "{{ if .Capabilities.APIVersions.Has \"policy/v1/PodDisruptionBudget\" }}\n";
    folder.write(
        "web/templates/budget.yaml",
        &format!("{asks}{}{{{{ end }}}}", crate::BUDGET),
    );
    assert_eq!(folder.render("").placed(), [""; 0]);
}

#[test]
fn a_chart_that_fails_gives_helms_message() {
    need_renderers!();
    let folder = Folder::with(&[("plain/web.yaml", WEB)]).with_chart("web");
    folder.write(
        "web/templates/more.yaml",
        "{{ required \"give a domain\" .Values.domain }}",
    );
    let run = folder.render("");
    assert_eq!(
        (run.code, run.findings(&["file"])),
        (2, vec!["plain/web.yaml".into()])
    );
    assert!(run.err.contains("give a domain"), "{run:?}");
}

#[test]
fn a_chart_that_needs_a_crd_gets_it_and_a_dependency_that_is_off_is_no_gap() {
    need_renderers!();
    let folder = Folder::with(&[]).with_chart("web");
    let needs =
        r#"{{ if not (.Capabilities.APIVersions.Has "a.test/v1") }}{{ fail "no CRD" }}{{ end }}"#;
    folder.write("web/templates/needs.yaml", needs);
    folder.write("web/values.yaml", "{replicas: 3, db: {enabled: false}}");
    folder.write("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{name: db, version: 1.0.0, repository: 'https://charts.example', condition: db.enabled}]}");
    assert_eq!(folder.render(" --fail-on unjudged").code, 0);
}
