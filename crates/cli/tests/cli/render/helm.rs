use super::argo::{HERE, application};
use crate::{Folder, SERVICE, WEB};

#[test]
fn a_chart_is_rendered_once_for_each_values_file() {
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
    let folder = Folder::with(&[]).with_chart("web");
    let needs =
        r#"{{ if not (.Capabilities.APIVersions.Has "a.test/v1") }}{{ fail "no CRD" }}{{ end }}"#;
    folder.write("web/templates/needs.yaml", needs);
    folder.write("web/values.yaml", "{replicas: 3, db: {enabled: false}}");
    folder.write("web/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{name: db, version: 1.0.0, repository: 'https://charts.example', condition: db.enabled}]}");
    assert_eq!(folder.render(" --fail-on unjudged").code, 0);
}

#[test]
fn a_missing_dependency_excuses_only_what_it_could_mend() {
    assert_eq!(Folder::of_input("broken-chart").render("").code, 2);
    let image = "{kind: ConfigMap, apiVersion: v1, metadata: {name: a}}\n---\nimage: a:{{ .Values.KEY.tag }}";
    for (file, content, code) in [
        ("templates/pdb.yaml", "{{ nonsense }}", 2),
        ("templates/pdb.yaml", "a: b: c", 2),
        ("templates/pdb.yaml", &image.replace("KEY", "web"), 2),
        ("values.yaml", "a: [", 2),
        ("templates/pdb.yaml", "{{ include \"redis.name\" . }}", 0),
        ("templates/pdb.yaml", "{{ .Values.redis.auth.user }}", 0),
        ("templates/pdb.yaml", &image.replace("KEY", "redis"), 0),
    ] {
        let folder = Folder::of_input("broken-chart");
        folder.write("chart/templates/pdb.yaml", "");
        folder.write("chart/values.yaml", "{web: {a: b}, redis: {a: b}}");
        folder.write(&format!("chart/{file}"), content);
        let run = folder.render("");
        assert_eq!(run.code, code, "{content}: {run:?}");
    }
}

#[test]
fn an_open_placeholder_excuses_no_template_that_does_not_parse() {
    let folder = Folder::with(&[("open.yaml", "replicas: ${COUNT}")]).with_chart("web");
    folder.write("web/templates/more.yaml", "{{ if .Values.more }}");
    assert_eq!(folder.render(" --values open.yaml").code, 2);
}

#[test]
fn a_helper_excuses_only_a_template_that_reaches_it() {
    let helpers = r#"{{- define "tag" }}{{ if true }}{{ end }}{{ .Values.redis.tag }}{{ end }}
{{- define "outer" }}{{ template "tag" . }}{{ end }}
{{- define "other" }}{{ .Values.web.tag }}{{ end }}"#;
    for (template, code) in [
        ("a: b: c", 2),
        ("a: my.redis: c", 2),
        ("a: {{ .Release.Name }}: c", 2),
        (r#"image: a:{{ include "other" . }}"#, 2),
        (r#"image: a:{{ include "tag" . }}"#, 0),
        (r#"image: a:{{ include "outer" . }}"#, 0),
        (r#"image: a:{{ include (print "t" "ag") . }}"#, 0),
    ] {
        let folder = Folder::of_input("broken-chart");
        folder.write("chart/values.yaml", "{web: {a: b}, redis: {a: b}}");
        folder.write("chart/templates/_helpers.tpl", helpers);
        folder.write("chart/templates/pdb.yaml", template);
        let run = folder.render("");
        assert_eq!(run.code, code, "{template}: {run:?}");
    }
}

#[test]
fn an_open_placeholder_excuses_only_what_its_value_could_mend() {
    let values = r#"{cmd: "echo ${HOME}", mode: "${MODE}"}"#;
    let source = format!("source: {{{HERE}, path: web, helm: {{valuesObject: {values}}}}}");
    for (template, code) in [
        ("data:\n  a: b\n c: d", 2),
        ("a: {{ .Values.cmd | quote }}: c", 2),
        (r#"{{ required "give a domain" .Values.domain }}"#, 2),
        ("data: {a: {{ .Values.mode }} }", 0),
        (
            r#"{{ if ne .Values.mode "ha" }}{{ fail "no such mode" }}{{ end }}"#,
            0,
        ),
    ] {
        let folder = Folder::with(&[
            ("app.yaml", &application("web", &source)),
            ("service.yaml", SERVICE),
        ])
        .with_chart("web");
        folder.write("web/templates/more.yaml", template);
        let run = folder.render("");
        assert_eq!(run.code, code, "{template}: {run:?}");
    }
}
