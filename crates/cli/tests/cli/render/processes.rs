//! A renderer that hangs, and a run that is told to stop.

use std::env;
use std::fs::{self, File, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use super::argo::{HERE, application};
use crate::Folder;

/// A repository with a chart, and a `helm` that runs this script.
fn with_helm(script: &str) -> Folder {
    let script = format!("#!/bin/sh\ntouch \"$TMPDIR/download\"\n{script}");
    let folder = Folder::with(&[("bin/helm", &script)]).with_chart("repo");
    let root = folder.0.path();
    fs::set_permissions(root.join("bin/helm"), Permissions::from_mode(0o755)).unwrap();
    fs::create_dir(root.join("tmp")).unwrap();
    folder
}

fn command(folder: &Folder, program: &str, flags: &str) -> Command {
    let (root, path) = (folder.0.path(), env::var("PATH").unwrap());
    let mut command = Command::new(program);
    command
        .args(["check", "repo", "--render"])
        .args(flags.split_whitespace())
        .current_dir(root)
        .env("PATH", format!("{}:{path}", root.join("bin").display()))
        .env("TMPDIR", root.join("tmp"))
        .env("PIPE", root.join("pipe"));
    command
}

fn temporary_files(folder: &Folder) -> usize {
    fs::read_dir(folder.0.path().join("tmp")).unwrap().count()
}

#[test]
fn a_signal_leaves_no_file_and_no_process() {
    for (program, signal) in [
        (env!("CARGO_BIN_EXE_fleetwarden"), Signal::INT),
        (env!("CARGO_BIN_EXE_fleetwarden"), Signal::TERM),
        (env!("CARGO_BIN_EXE_kubectl-fleetwarden"), Signal::TERM),
    ] {
        // The pipe ends when the renderer and its own child have both ended.
        let folder = with_helm("exec >\"$PIPE\"\n(echo started; sleep 120; echo survived) &\nwait");
        let pipe = folder.0.path().join("pipe");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        let mut run = command(&folder, program, "").spawn().unwrap();
        let (mut pipe, mut said) = (BufReader::new(File::open(pipe).unwrap()), String::new());
        pipe.read_line(&mut said).unwrap();
        assert_ne!(temporary_files(&folder), 0);

        kill_process(Pid::from_child(&run), signal).unwrap();
        assert_eq!(run.wait().unwrap().signal(), Some(signal.as_raw()));
        pipe.read_to_string(&mut said).unwrap();
        assert_eq!((&*said, temporary_files(&folder)), ("started\n", 0));
    }
}

#[test]
fn a_renderer_that_hangs_is_an_error_even_beside_a_remote_dependency() {
    let folder = with_helm("sleep 120");
    folder.write("repo/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0, dependencies: [{name: db, repository: 'https://charts.example'}]}");
    let program = env!("CARGO_BIN_EXE_fleetwarden");
    let output = command(&folder, program, "--render-timeout 100ms")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("helm did not finish in 100ms"), "{said}");
    assert_eq!(
        (output.status.code(), temporary_files(&folder)),
        (Some(2), 0)
    );
}

#[test]
fn verbose_logs_a_renderers_command_line_without_its_values() {
    let folder = with_helm("");
    let helm = "helm: {parameters: [{name: password, value: hunter2}]}";
    let source = format!("source: {{{HERE}, path: ., {helm}}}");
    folder.write("repo/web.yaml", &application("web", &source));
    let origin = "[remote \"origin\"]\n\turl = git@git.example:team/fleet.git";
    folder.write("repo/.git/config", origin);
    let log = |flags| {
        let output = command(&folder, env!("CARGO_BIN_EXE_fleetwarden"), flags).output();
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    let logged = log("--verbose");
    let line = logged.lines().find(|line| line.contains("Application"));
    let line = line.unwrap_or_else(|| panic!("{logged}"));
    assert!(
        line.contains("running helm template --skip-schema-validation"),
        "{line}"
    );
    assert!(
        line.ends_with(" '--set=password=***' -- web ./chart"),
        "{line}"
    );
    assert!(!logged.contains("hunter2") && !log("").contains("running"));
}
