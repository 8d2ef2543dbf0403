//! A pull request can hold anything.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpListener;
use std::{fs, thread};

use crate::{Folder, WEB};

const MARKER: &str = "hunter2hunter2";

pub fn contents(folder: &Folder) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(&folder.0)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    entries
        .map(|entry| (entry.path().to_owned(), fs::read(entry.path()).ok()))
        .collect()
}

#[test]
fn nothing_is_fetched_without_the_flag_and_nothing_is_changed() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/web.yaml", server.local_addr().unwrap());
    let folder = Folder::with(&[]).with_chart("chart");
    folder.write(
        "chart/values.schema.json",
        &format!(r#"{{"$ref": "{url}"}}"#),
    );
    for (at, content) in [
        "resources: ['URL']",
        "Resources: ['URL']",
        "patches: [{path: 'URL'}]",
        "configMapGenerator: [{name: a, files: ['a=URL']}]",
        "helmCharts: [{name: a, repo: 'URL'}]",
        "transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: \"URL\"}']",
    ].iter().enumerate() {
        folder.write(&format!("{at}/kustomization.yaml"), &content.replace("URL", &url));
    }
    folder.write(
        "inflated/kustomization.yaml",
        "{helmGlobals: {chartHome: ..}, helmCharts: [{name: chart}]}",
    );
    let before = contents(&folder);
    let run = folder.render("");
    assert_eq!((run.code, run.unjudged().len()), (0, 6), "{run:?}");
    assert_eq!(contents(&folder), before);
    server.set_nonblocking(true).unwrap();
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);

    server.set_nonblocking(false).unwrap();
    thread::spawn(move || {
        let (mut stream, _) = server.accept().unwrap();
        assert!(stream.read(&mut [0; 4096]).unwrap() > 0);
        write!(stream, "HTTP/1.0 200 OK\r\n\r\n{WEB}").unwrap();
    });
    let run = folder.run("check 0 --render --fetch --format json");
    assert_eq!(run.placed(), ["missing-budget 0/kustomization.yaml 1 0"]);
}

#[test]
fn no_plugin_is_run_and_a_dash_starts_no_flag() {
    let plugin = "{apiVersion: a.test/v1, kind: Maker, metadata: {name: a, annotations: {config.kubernetes.io/function: 'exec: {path: ./run.sh}'}}}";
    let folder = Folder::with(&[
        ("a/kustomization.yaml", "generators: [plugin.yaml]"),
        ("a/plugin.yaml", plugin),
        ("--help/kustomization.yaml", "resources: [-o.yaml]"),
        ("--help/-o.yaml", WEB),
    ]);
    let run = folder.with_chart("--version").render("");
    assert_eq!(run.placed(), ["missing-budget --help/-o.yaml 6 --help"]);
    assert_eq!(run.unjudged(), ["Generator Maker"]);
}

#[test]
fn an_entry_that_looks_like_yaml_is_not_fetched() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/team/base.git", server.local_addr().unwrap());
    for field in ["resources", "bases", "components"] {
        let folded = format!("{field}:\n  - >\n    {url}\n");
        let folder = Folder::with(&[("kustomization.yaml", &folded)]);
        let run = folder.render(" --render-timeout 20s");
        assert!(run.unjudged().contains(&format!("Base {url}")), "{run:?}");
    }
    for field in ["patchesStrategicMerge", "transformers", "crds"] {
        let folded = format!("{field}:\n  - >\n    {url}\n");
        Folder::with(&[("kustomization.yaml", &folded)]).render(" --render-timeout 20s");
    }
    server.set_nonblocking(true).unwrap();
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn no_entry_leads_outside_the_work_tree() {
    let named = WEB.replace("web", MARKER);
    let folder = Folder::with(&[
        ("outside/kustomization.yaml", "resources: [web.yaml]"),
        ("outside/web.yaml", &named),
        ("repo/.git/web.yaml", &named),
    ]);
    let outside = folder.0.path().join("outside");
    let climb = format!("{}{}", "/..".repeat(20), outside.display());
    for content in [
        format!("resources: ['{{{climb}']"),
        format!("resources: [\"a\\n{climb}\"]"),
        format!("resources: ['a@{climb}']"),
        format!("patchesStrategicMerge: ['{{{climb}/web.yaml']"),
        format!("transformers: ['{{{climb}']"),
        "patches: [{path: ../outside/web.yaml}]".to_owned(),
        "resources: [.git/web.yaml]".to_owned(),
    ] {
        folder.write("repo/kustomization.yaml", &content);
        let run = folder.run("check repo --render");
        assert!(
            run.code == 2 && !run.screen().contains(MARKER),
            "{content}: {run:?}"
        );
    }
}

#[test]
fn a_patch_or_a_transformer_may_be_written_in_place() {
    let patch =
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1}}";
    let builtin = "apiVersion: builtin, metadata: {name: a}";
    for edit in [
        format!("patchesStrategicMerge: ['{patch}']"),
        format!(
            "transformers: ['{{{builtin}, kind: PatchStrategicMergeTransformer, paths: [\"{patch}\"]}}']"
        ),
    ] {
        let content = format!("{{resources: ['{{web}}.yaml'], {edit}}}");
        let run = Folder::with(&[("kustomization.yaml", &content), ("{web}.yaml", WEB)]).render("");
        assert_eq!((run.placed(), run.unjudged()), (vec![], vec![]), "{edit}");
    }
}

#[test]
fn an_encrypted_file_is_no_error() {
    let folder = Folder::with(&[
        ("kustomization.yaml", "resources: [crypt.yaml, sops.yaml]"),
        ("service.yaml", crate::SERVICE),
        ("crypt.yaml", "\0GITCRYPT\0a"),
        (
            "sops.yaml",
            "apiVersion: ENC[AES256_GCM,data:a]\nkind: ENC[AES256_GCM,data:b]\nsops: {mac: a}",
        ),
    ]);
    for run in [
        folder.render(""),
        folder.run("check crypt.yaml sops.yaml service.yaml --format json"),
    ] {
        assert_eq!(
            (run.code, run.unjudged()),
            (0, vec!["File crypt.yaml".into(), "File sops.yaml".into()])
        );
    }
}
