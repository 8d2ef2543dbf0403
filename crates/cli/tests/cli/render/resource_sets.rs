//! The Flux Operator's ResourceSets.

use serde_json::{Value, json};

use crate::{Finished, Folder, SERVICE};

/// A budget that blocks every drain if `most` is 0.
fn budget(name: &str, most: &str) -> Value {
    json!({
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": name},
        "spec": {"maxUnavailable": most, "unhealthyPodEvictionPolicy": "AlwaysAllow", "selector": {"matchLabels": {"app": name}}},
    })
}

fn object(kind: &str, name: &str, spec: &Value) -> String {
    let metadata = json!({"name": name, "namespace": "shop", "labels": {"team": "a"}});
    json!({"apiVersion": "fluxcd.controlplane.io/v1", "kind": kind, "metadata": metadata, "spec": spec})
        .to_string()
}

fn expand(spec: &Value, provider: &Value) -> Finished {
    let folder = Folder::with(&[
        ("set.yaml", &object("ResourceSet", "all", spec)),
        (
            "provider.yaml",
            &object("ResourceSetInputProvider", "my-zones", provider),
        ),
        ("service.yaml", SERVICE),
    ]);
    folder.with_chart("chart").render("")
}

fn blocked(run: &Finished) -> Vec<String> {
    assert_eq!(run.rows("errors", &["message"]), [""; 0]);
    let mut names = run.findings(&["name"]);
    names.sort();
    names
}

#[test]
fn each_input_makes_the_resources_and_the_template() {
    let mut optional = budget("<< inputs.name | slugify >>-more", "0%");
    optional["metadata"]["annotations"] =
        json!({"fluxcd.controlplane.io/reconcile": "<< inputs.more >>"});
    let spec = json!({
        "inputs": [{"name": "a", "most": 0, "more": "disabled"}, {"name": "B&c", "most": 1, "more": "enabled"}],
        "resources": [budget("<< slugify inputs.name >>", "<< inputs.most >>")],
        "resourcesTemplate": optional.to_string(),
    });
    assert_eq!(blocked(&expand(&spec, &json!({}))), ["a", "bandc-more"]);
}

#[test]
fn a_release_that_a_set_makes_is_rendered() {
    let release = json!({
        "apiVersion": "helm.toolkit.fluxcd.io/v2",
        "kind": "HelmRelease",
        "metadata": {"name": "web"},
        "spec": {
            "chart": {"spec": {"chart": "chart", "sourceRef": {"kind": "GitRepository", "name": "flux-system"}}},
            "values": "<< inputs.values | toYaml | nindent 4 >>",
        },
    });
    let spec = json!({"inputs": [{"values": {"replicas": 2}}], "steps": [{"name": "a", "resources": [release]}]});
    let run = expand(&spec, &json!({}));
    assert_eq!(
        run.placed(),
        ["blocks-drain chart/templates/budget.yaml 6 set.yaml#all"]
    );
}

#[test]
fn a_static_provider_gives_inputs_and_any_other_is_listed() {
    let fixed = json!({"type": "Static", "defaultValues": {"name": "eu"}});
    let mut spec = json!({
        "inputs": [{"name": "a"}, {"name": "b"}],
        "inputsFrom": [{"selector": {"matchLabels": {"team": "a"}}}],
        "resources": [budget("<< inputs.name >>", "0%")],
    });
    assert_eq!(blocked(&expand(&spec, &fixed)), ["a", "b", "eu"]);
    let live = expand(&spec, &json!({"type": "GitHubPullRequest"}));
    assert_eq!(live.unjudged(), ["ResourceSet all"]);

    spec["inputStrategy"] = json!({"name": "Permute"});
    let run = expand(&spec, &fixed);
    assert!(run.code == 2 && run.err.contains("the key name"), "{run:?}");
    spec["resources"] = json!([budget(
        "<< inputs.all.name >>-<< inputs.my_zones.name >>",
        "0%"
    )]);
    assert_eq!(blocked(&expand(&spec, &fixed)), ["a-eu", "b-eu"]);
}

#[test]
fn no_value_of_a_secret_reaches_a_finding_or_an_error() {
    let secret = |value: &str| json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a", "labels": {"a": 1}}, "stringData": {"key": value}});
    let unparsable = "kind: Secret\nstringData:\n  key: << inputs.key >>: [*hunter2";
    for mut spec in [
        json!({"resources": [secret("hunter2")]}),
        json!({"resources": [secret("<< fail inputs.key >>")]}),
        json!({"resources": [secret("<< \"hunter2\" | len | b64enc | index 1 >>")]}),
        json!({"resourcesTemplate": secret("hunter2").to_string()}),
        json!({"resourcesTemplate": unparsable}),
    ] {
        spec["inputs"] = json!([{"key": "hunter2"}]);
        let folder = Folder::with(&[("set.yaml", &object("ResourceSet", "all", &spec))]);
        let run = folder.run("check . --render");
        assert!(
            run.code == 2 && !run.screen().contains("hunter2"),
            "{run:?}"
        );
    }
}
