//! A pull request can hold anything.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpListener;
use std::{fs, thread};

use crate::{Folder, WEB};

const MARKER: &str = "hunter2hunter2";

fn contents(folder: &Folder) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(&folder.0)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    entries
        .map(|it| (it.path().to_owned(), fs::read(it.path()).ok()))
        .collect()
}

#[test]
fn nothing_is_fetched_without_the_flag_and_nothing_is_changed() {
    need_renderers!();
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
    need_renderers!();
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
#[cfg(unix)]
fn nothing_outside_the_work_tree_is_read() {
    need_renderers!();
    let folder = Folder::with(&[
        ("outside.yaml", MARKER),
        ("repo/.git/config", ""),
        (
            "repo/a/kustomization.yaml",
            "patches: [{path: ../../outside.yaml}]",
        ),
        (
            "repo/chart/templates/show.yaml",
            "{{ .Files.Get \"link\" | fail }}",
        ),
    ])
    .with_chart("repo/chart");
    std::os::unix::fs::symlink(
        "../../outside.yaml",
        folder.0.path().join("repo/chart/link"),
    )
    .unwrap();
    let screen = folder.run("check repo --render").screen();
    assert!(
        screen.contains("outside the repository") && !screen.contains(MARKER),
        "{screen}"
    );
}

#[test]
fn a_renderers_error_shows_no_secret() {
    need_renderers!();
    let broken = format!("kind: Secret\nstringData:\n  password: {MARKER}\n broken: [");
    for kustomization in [
        "patches: [{path: patch.yaml}]".to_owned(),
        format!("secretGenerator: [{{name: a, literals: [{MARKER}]}}]"),
    ] {
        let run = Folder::with(&[
            ("kustomization.yaml", &kustomization),
            ("patch.yaml", &broken),
        ])
        .render("");
        assert!(run.code == 2 && !run.screen().contains(MARKER), "{run:?}");
    }
}

#[test]
fn an_encrypted_file_is_no_error() {
    need_renderers!();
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
