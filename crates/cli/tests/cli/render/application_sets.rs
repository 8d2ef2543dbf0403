//! ApplicationSets. Each Application here deploys one faulty budget, so that its target shows.

use serde_json::{Value, json};

use super::tight_budget;
use crate::before::{PROD, run};
use crate::{Finished, Folder, SERVICE, WEB};

const URL: &str = "https://git.example/team/fleet.git";

/// A set whose Applications have this name. `spec` is laid over the rest.
fn set(name: &str, spec: &Value) -> String {
    let mut set = json!({
        "apiVersion": "argoproj.io/v1alpha1",
        "kind": "ApplicationSet",
        "metadata": {"name": "all", "namespace": "argocd"},
        "spec": {"template": {
            "metadata": {"name": name},
            "spec": {"destination": {"namespace": "shop"}, "source": {"repoURL": URL, "path": "web"}},
        }},
    });
    json_patch::merge(&mut set["spec"], spec);
    set.to_string()
}

fn expand(name: &str, spec: &Value, files: &[(&str, &str)], options: &str) -> Finished {
    let folder = Folder::with(files);
    folder.write(".git/config", &format!("url = {URL}"));
    folder.write("set.yaml", &set(name, spec));
    folder.write("web/all.yaml", &format!("{WEB}---\n{}", tight_budget()));
    folder.write("other/service.yaml", SERVICE);
    folder.render(options)
}

/// The names of the Applications that were rendered, and of those that were listed for their names.
fn applications(run: &Finished) -> Vec<String> {
    assert_eq!(run.rows("errors", &["message"]), [""; 0]);
    let report = run.json();
    let targets = report["targets"].as_array().unwrap().iter();
    let names = targets.filter_map(|target| target.as_str()?.strip_prefix("set.yaml#all#"));
    let mut names = Vec::from_iter(names.map(String::from));
    let listed = run.unjudged().into_iter();
    names.extend(listed.filter_map(|entry| entry.strip_prefix("Application ").map(String::from)));
    names.sort();
    names
}

fn flat(name: &str, generator: Value, files: &[(&str, &str)]) -> Vec<String> {
    applications(&expand(
        name,
        &json!({"generators": [generator]}),
        files,
        "",
    ))
}

fn go(name: &str, generator: Value, files: &[(&str, &str)]) -> Vec<String> {
    let spec = json!({"goTemplate": true, "generators": [generator]});
    applications(&expand(name, &spec, files, ""))
}

fn list(elements: Value) -> Value {
    json!({"list": {"elements": elements}})
}

fn git(kind: &str, entries: Value) -> Value {
    json!({"git": {"repoURL": URL, kind: entries}})
}

fn cluster(name: &str, stage: &str) -> String {
    let config = r#"{"bearerToken": "hunter2-token"}"#;
    json!({
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {
            "name": name.to_lowercase(),
            "namespace": "argocd",
            "labels": {"argocd.argoproj.io/secret-type": "cluster", "stage": stage},
            "annotations": {"kubectl.kubernetes.io/last-applied-configuration": config},
        },
        "stringData": {"name": name, "server": format!("https://me:hunter2@{name}.example"), "config": config},
    })
    .to_string()
}

#[test]
fn a_list_is_selected_from_in_both_syntaxes() {
    let mut generator = list(json!([
        {"name": "a", "values": {"zone": "eu"}},
        {"name": "b", "values": {"zone": "us"}},
    ]));
    assert_eq!(
        flat("{{ name }}-{{values.zone}}", generator.clone(), &[]),
        ["a-eu", "b-us"]
    );
    generator["selector"] = json!({"matchLabels": {"values.zone": "us"}});
    assert_eq!(flat("{{name}}", generator.clone(), &[]), ["b"]);
    assert_eq!(
        go("{{.name}}-{{ upper .values.zone }}", generator, &[]),
        ["b-US"]
    );
}

#[test]
fn directories_are_matched_name_by_name() {
    let files = [
        "fleet/Eu_1/a/x",
        "fleet/us/x",
        "fleet/old/x",
        "fleet/.hidden/x",
        "fleet/file",
    ];
    let files = files.map(|name| (name, ""));
    let entries = json!([{"path": "fleet/*"}, {"path": "*/old", "exclude": true}]);
    let mut generator = git("directories", entries);
    let names = flat(
        "{{path[0]}}-{{path.basenameNormalized}}",
        generator.clone(),
        &files,
    );
    assert_eq!(names, ["fleet-eu-1", "fleet-us"]);
    generator["git"]["pathParamPrefix"] = "at".into();
    generator["git"]["values"] = json!({"last": "{{ index .at.path.segments 1 }}"});
    assert_eq!(go("{{ .values.last }}", generator, &files), ["Eu_1", "us"]);
}

#[test]
fn a_star_in_a_pattern_of_files_matches_slashes() {
    let files = [
        ("fleet/a/config.yaml", "aws: {account: 12345678}"),
        (
            "fleet/b/deep/config.yaml",
            "- aws: {account: 7}\n- aws: {account: x}",
        ),
        ("fleet/config.yaml", "aws: {account: top}"),
    ];
    let generator = git("files", json!([{"path": "fleet/**/config.yaml"}]));
    let names = ["a-1.2345678e+07", "deep-7", "deep-x"];
    assert_eq!(
        flat(
            "{{path.basename}}-{{aws.account}}",
            generator.clone(),
            &files
        ),
        names
    );
    assert_eq!(
        go("{{.path.basename}}-{{.aws.account}}", generator, &files),
        names
    );
}

#[test]
fn a_matrix_fills_its_second_generator_in_one_run_of_helm() {
    let files = [
        (
            "fleet/a.yaml",
            "{name: a, apps: [{app: x}, {app: z, name: lost}]}",
        ),
        ("fleet/b.yaml", "{name: b, apps: [{app: x}]}"),
    ];
    let generators = [
        git("files", json!([{"path": "fleet/*.yaml"}])),
        json!({"list": {"elementsYaml": "{{ .apps | toJson }}"}}),
    ];
    let spec = json!({"goTemplate": true, "generators": [{"matrix": {"generators": generators}}]});
    let run = expand("{{.name}}-{{.app}}", &spec, &files, " --verbose");
    assert_eq!(applications(&run), ["a-x", "a-z", "b-x"]);
    assert_eq!(run.err.matches("running helm").count(), 2, "{run:?}");
}

#[test]
fn a_merge_overrides_only_what_its_first_generator_has() {
    let generators = [
        list(json!([{"name": "a", "size": "s"}, {"name": "b", "size": "s"}])),
        list(json!([{"name": "b", "size": "l"}, {"name": "c", "size": "l"}])),
    ];
    let merge = json!({"merge": {"mergeKeys": ["name"], "generators": generators}});
    assert_eq!(
        flat("{{name}}-{{size}}", merge.clone(), &[]),
        ["a-s", "b-l"]
    );
    let matrix = json!({"matrix": {"generators": [list(json!([{"zone": "eu"}])), merge]}});
    assert_eq!(
        go("{{.zone}}-{{.name}}-{{.size}}", matrix, &[]),
        ["eu-a-s", "eu-b-l"]
    );
}

#[test]
fn clusters_come_from_their_secrets_without_the_credentials() {
    let (east, west) = (cluster("East", "prod"), cluster("west", "dev"));
    let files = [
        ("clusters/east.yaml", &*east),
        ("clusters/west.yaml", &*west),
    ];
    let all = json!({"clusters": {}});
    assert_eq!(
        flat("{{nameNormalized}}", all, &files),
        ["east", "in-cluster", "west"]
    );
    let prod = json!({"clusters": {"selector": {"matchLabels": {"stage": "prod"}}}});
    let name = r#"{{ .metadata.labels.stage }}{{ index .metadata.labels "none" }}"#;
    assert_eq!(go(name, prod.clone(), &files), ["prod"]);
    let everything = go("{{ toJson . }}", prod, &files).concat();
    assert!(
        everything.contains("East.example") && !everything.contains("hunter2"),
        "{everything}"
    );
}

#[test]
fn a_template_of_a_generator_and_a_patch_change_the_application() {
    let mut generator = list(json!([{"name": "a", "moved": false}, {"name": "b", "moved": true}]));
    generator["list"]["template"] =
        json!({"metadata": {"name": "own-{{.name}}"}, "spec": {"source": {"path": ""}}});
    let patch = "{{ if .moved }}spec: {destination: {namespace: moved}}{{ end }}";
    let spec = json!({"goTemplate": true, "generators": [generator], "templatePatch": patch});
    let folder = Folder::with(&[("set.yaml", &set("unused", &spec))]);
    let budget = tight_budget().replace(
        "name: web",
        "name: {{ .Release.Name }}-{{ .Release.Namespace }}",
    );
    let folder = folder.with_chart("web");
    folder.write("web/values.yaml", "replicas: 2");
    folder.write("web/templates/budget.yaml", &budget);
    let mut found = folder.render("").findings(&["name"]);
    found.sort();
    assert_eq!(found, ["own-a-shop", "own-b-moved"]);
}

#[test]
fn go_templates_have_argo_cds_functions_and_missing_keys() {
    let element = list(json!([{"name": "Feature/Big_one.2", "none": null}]));
    let name = r#"{{ normalize .name }} {{ .name | slugify }} {{ slugify 13 .name }} {{ .name | slugify 9 false }} {{ .a.b }} {{ ".a.b }}" }}"#;
    assert_eq!(
        go(name, element.clone(), &[]),
        ["feature-big-one.2 feature-big-one-2 feature-big feature-b <no value> .a.b }}"]
    );
    let strict = json!({"goTemplate": true, "goTemplateOptions": ["missingkey=error"], "generators": [element]});
    let run = expand(
        r#"{{ .none | default "x" }}{{ index . "a" | default "z" }}"#,
        &strict,
        &[],
        "",
    );
    assert_eq!(applications(&run), ["xz"]);
    let run = expand("{{ .nmae }}", &strict, &[], "");
    assert!(
        run.code == 2 && run.err.contains("the key nmae, which is not set"),
        "{run:?}"
    );
}

#[test]
fn what_needs_a_live_system_is_listed_beside_the_rest() {
    let sealed = json!({
        "apiVersion": "bitnami.com/v1alpha1",
        "kind": "SealedSecret",
        "metadata": {"name": "east"},
        "spec": {"template": {"metadata": {"labels": {"argocd.argoproj.io/secret-type": "cluster"}}}},
    });
    let (sealed, theirs) = (sealed.to_string(), "https://git.example/team/other");
    for (generator, files, reason) in [
        (json!({"pullRequest": {}}), &[][..], "needs a live system"),
        (json!({"clusters": {}}), &[], "which the repository lacks"),
        (
            json!({"clusters": {}}),
            &[("east.yaml", &*sealed)],
            "SealedSecret east",
        ),
        (
            json!({"git": {"repoURL": theirs, "directories": [{"path": "*"}]}}),
            &[],
            "not this repository",
        ),
    ] {
        let spec = json!({"generators": [generator, list(json!([{"name": "a"}]))]});
        let run = expand("{{name}}", &spec, files, "");
        assert_eq!(applications(&run), ["a"]);
        assert_eq!(run.unjudged(), ["ApplicationSet all"]);
        assert!(run.out.contains(reason), "{run:?}");
    }
}

#[test]
fn an_application_that_cannot_be_created_is_listed_and_not_rendered() {
    let elements = list(json!([{"name": "a"}, {"name": "a"}, {"other": "b"}]));
    let spec = json!({"goTemplate": true, "generators": [elements]});
    let run = expand("{{ .name }}", &spec, &[], "");
    assert_eq!(run.findings(&["target"]), ["set.yaml#all#a"]);
    assert_eq!(run.unjudged(), ["Application <no value>", "Application a"]);
}

#[test]
fn what_argo_cd_refuses_is_an_error() {
    let one = |value: &str| list(json!([{"name": value}]));
    let twice = list(json!([{"name": "a"}, {"name": "a"}]));
    for (is_go, generator, cause) in [
        (
            false,
            list(json!([{"name": 1}])),
            "name of a list's element must be a string",
        ),
        (
            false,
            json!({"matrix": {"generators": [one("a")]}}),
            "exactly two",
        ),
        (
            false,
            json!({"matrix": {"generators": [one("a"), one("b")]}}),
            "to different values",
        ),
        (
            false,
            json!({"merge": {"mergeKeys": ["name"], "generators": [twice, one("a")]}}),
            "mergeKeys",
        ),
        (
            false,
            git("files", json!([{"path": "bad.txt"}])),
            "cannot read bad.txt",
        ),
        (true, one("a"), "function \"name\" not defined"),
    ] {
        let spec = json!({"goTemplate": is_go, "generators": [generator]});
        let run = expand("{{name}}", &spec, &[("bad.txt", "text")], "");
        assert!(run.code == 2 && run.err.contains(cause), "{cause}: {run:?}");
    }
}

#[test]
fn a_folder_that_goes_takes_its_cluster_with_it() {
    let spec = json!({
        "generators": [git("directories", json!([{"path": "fleet/*"}]))],
        "template": {"spec": {"source": {"path": "{{path}}"}}},
    });
    let set = set("{{path.basename}}", &spec);
    let new = [("set.yaml", &*set), ("fleet/dev/a.yaml", SERVICE)];
    let old = [&new[..], &[("fleet/prod/a.yaml", PROD)]].concat();
    assert_eq!(
        run(&old, &new, " --render").findings(&["rule"]),
        ["protected"]
    );
}
