//! `make push`, against a real registry.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::registry::Registry;
use crate::{Run, module, policies, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LAYER: &str = "application/vnd.wasm.content.layer.v1+wasm";

/// A policy's name and tag, as the chart has them.
fn tagged(policy: &str) -> String {
    let catalog = fs::read(root().join("chart/catalog.json")).unwrap();
    let catalog: Value = serde_json::from_slice(&catalog).unwrap();
    format!(
        "{policy}:v{}",
        catalog["policies"][policy]["version"].as_str().unwrap()
    )
}

/// The addresses that a push printed with this outcome.
fn addresses<'a>(printed: &'a str, outcome: &str) -> Vec<&'a str> {
    let lines = printed
        .lines()
        .filter_map(|line| line.strip_prefix(outcome));
    lines.map(str::trim).collect()
}

fn put_with_oras(registry: &Registry, policy: &str, bytes: &[u8]) {
    fs::write(registry.file("module"), bytes).unwrap();
    let (path, tagged) = (registry.path(), tagged(policy));
    let push = format!("oras push --plain-http {path}/{tagged} module:{LAYER}");
    registry.tool(&push).succeeds();
}

#[test]
fn modules_come_back_identical_in_kwctls_layout() {
    let registry = Registry::open();
    let printed = registry.push().succeeds();
    let path = registry.path();
    for policy in policies() {
        let tagged = tagged(policy);
        let manifest = registry.manifest(&tagged);
        let keys: Vec<_> = manifest.as_object().unwrap().keys().collect();
        assert_eq!(keys, ["annotations", "config", "layers", "schemaVersion"]);
        assert_eq!(
            manifest["annotations"]["io.kubewarden.policy.title"],
            policy
        );
        assert_eq!(
            manifest["config"]["mediaType"],
            "application/vnd.wasm.config.v1+json"
        );
        let [layer] = manifest["layers"].as_array().unwrap().as_slice() else {
            panic!("not one layer: {manifest}");
        };
        assert_eq!(layer["mediaType"], LAYER);

        let digest = layer["digest"].as_str().unwrap();
        let fetch =
            format!("oras blob fetch --plain-http --output pulled {path}/{policy}@{digest}");
        registry.tool(&fetch).succeeds();
        assert!(
            fs::read(registry.file("pulled")).unwrap() == module(policy),
            "{policy}"
        );

        let resolve = format!("oras resolve --plain-http {path}/{tagged}");
        let digest = registry.tool(&resolve).succeeds();
        assert!(
            printed.contains(&format!("{path}/{tagged}@{digest}")),
            "{printed}"
        );
    }
}

#[test]
fn helm_renders_the_pushed_chart_as_it_does_the_folder() {
    let registry = Registry::open();
    registry.push().succeeds();
    let path = registry.path();
    let pull = format!("helm pull --plain-http oci://{path}/fleetwarden --version {VERSION}");
    registry.tool(&pull).succeeds();
    let render = |chart| {
        let mut helm = registry.tool(&format!("helm template --set registry={path} fleetwarden"));
        helm.arg(chart).succeeds()
    };
    let rendered = render(registry.file(&format!("fleetwarden-{VERSION}.tgz")));
    assert_eq!(rendered, render(root().join("chart")));
    assert!(rendered.contains(&format!("registry://{path}/{}", tagged("ha-pdb"))));
}

#[test]
fn a_rerun_finishes_the_job_and_then_changes_nothing() {
    let registry = Registry::open();
    // A file where the registry needs a folder fails this one upload.
    let obstacle = registry.storage("ha-pdb").join("_uploads");
    fs::create_dir_all(registry.storage("ha-pdb")).unwrap();
    fs::write(&obstacle, "").unwrap();
    registry
        .push()
        .fails_with(&["pushing", "/ha-pdb:v", "run this again", "500"]);
    assert!(!registry.storage("fleetwarden").exists());

    fs::remove_file(obstacle).unwrap();
    let second = registry.push().succeeds();
    assert!(!addresses(&second, "present").is_empty());
    assert!(addresses(&second, "pushed")[0].contains("/ha-pdb:v"));

    let third = registry.push().succeeds();
    assert_eq!(addresses(&third, "present").len(), policies().len() + 1);
    assert_eq!(third, second.replace("pushed ", "present"));
}

#[test]
fn a_tag_with_other_bytes_stops_the_whole_push() {
    let registry = Registry::open();
    put_with_oras(&registry, "name-pattern", b"other");
    let tagged = tagged("name-pattern");
    let before = registry.manifest(&tagged);
    registry
        .push()
        .fails_with(&["nothing was pushed", "other bytes", &tagged]);
    assert_eq!(registry.manifest(&tagged), before);
    assert_eq!(fs::read_dir(registry.storage("")).unwrap().count(), 1);
}

#[test]
fn the_same_bytes_from_another_tool_are_kept() {
    let registry = Registry::open();
    put_with_oras(&registry, "ha-pdb", &module("ha-pdb"));
    let before = registry.manifest(&tagged("ha-pdb"));
    let printed = registry.push().succeeds();
    assert_eq!(addresses(&printed, "present").len(), 1);
    assert_eq!(registry.manifest(&tagged("ha-pdb")), before);
}

#[test]
fn plain_http_must_be_asked_for_and_a_dead_registry_is_named() {
    let mut registry = Registry::open();
    registry.push_securely().fails_with(&["INSECURE=1"]);
    assert!(!registry.storage("").exists());
    registry.stop();
    registry
        .push()
        .fails_with(&["cannot reach", &registry.host]);
}

#[test]
fn dockers_credentials_are_used() {
    let registry = Registry::with_password();
    let host = &registry.host;
    let configure = |text: String| fs::write(registry.file("config.json"), text).unwrap();
    let log_in = |auth| configure(json!({"auths": {host: {"auth": auth}}}).to_string());
    registry
        .push()
        .fails_with(&["needs credentials", "docker login"]);
    configure("{".to_owned());
    registry.push().fails_with(&["config.json"]);
    log_in("YWxpY2U6d3Jvbmc="); // alice:wrong
    registry
        .push()
        .fails_with(&["refused the credentials of alice"]);
    log_in("YWxpY2U6c2VjcmV0"); // alice:secret
    let printed = registry.push().succeeds();
    assert_eq!(addresses(&printed, "pushed").len(), policies().len() + 1);

    let helper = registry.file("docker-credential-test");
    let answer = json!({"Username": "alice", "Secret": "secret"});
    fs::write(&helper, format!("#!/bin/sh\nread -r _\necho '{answer}'\n")).unwrap();
    fs::set_permissions(&helper, fs::Permissions::from_mode(0o755)).unwrap();
    configure(json!({"credHelpers": {host: "test"}}).to_string());
    registry.push().env("PATH", registry.file("")).succeeds();
}

#[test]
fn cosign_verifies_everything_with_the_signing_key_and_no_other() {
    let registry = Registry::open();
    for name in ["ours", "theirs"] {
        let generate = format!("cosign generate-key-pair --output-key-prefix {name}");
        registry.tool(&generate).succeeds();
    }
    let push = || {
        let mut push = registry.push();
        push.args(["--key", "ours.key"]);
        push
    };
    push().env("PATH", "").fails_with(&["needs cosign"]);
    assert!(!registry.storage("").exists());

    let printed = push().succeeds();
    let pushed = addresses(&printed, "pushed");
    assert_eq!(pushed.len(), policies().len() + 1);
    let verify = |key, address| {
        let flags = "--allow-http-registry --insecure-ignore-tlog --new-bundle-format=false";
        registry.tool(&format!("cosign verify {flags} --key {key}.pub {address}"))
    };
    for address in &pushed {
        verify("ours", address).succeeds();
    }
    verify("theirs", &pushed[0]).fails_with(&["no matching signatures"]);
}
