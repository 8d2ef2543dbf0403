//! The command, run as a user runs it.
#![cfg(test)]

mod adapter;
mod advice;
mod baseline;
mod before;
mod cases;
mod check;
mod cluster;
mod config;
mod habits;
mod manual;
mod odd;
mod placeholders;
mod plan;
mod protected;
#[cfg(unix)]
mod release;
mod render;
mod report;
mod subcommands;
mod unjudged;
mod unread;
mod watch;
mod wrappers;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A Deployment with two replicas, which are on line 6.
const WEB: &str = "\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template: {metadata: {labels: {app: web}}}
";

const BUDGET: &str = "\
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app: web}}
  unhealthyPodEvictionPolicy: AlwaysAllow
";

/// A sound object that a rule applies to, so that a run has checked something.
const SERVICE: &str = "{apiVersion: v1, kind: Service, metadata: {name: a}}";

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A file of `tests/inputs`.
fn input(name: &str) -> String {
    fs::read_to_string(repository().join("crates/cli/tests/inputs").join(name)).unwrap()
}

/// A working directory with some files.
struct Folder(TempDir);

#[derive(Debug)]
struct Finished {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, content) in files {
            folder.write(name, content);
        }
        folder
    }

    /// A copy of a folder of `tests/inputs`.
    fn of_input(name: &str) -> Self {
        let (folder, inputs) = (
            Self::with(&[]),
            repository().join("crates/cli/tests/inputs").join(name),
        );
        for entry in walkdir::WalkDir::new(&inputs)
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file())
        {
            let name = entry.path().strip_prefix(&inputs).unwrap();
            folder.write(
                name.to_str().unwrap(),
                &fs::read_to_string(entry.path()).unwrap(),
            );
        }
        folder
    }

    fn write(&self, name: &str, content: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fleetwarden"));
        command.args(args.split(' ')).current_dir(&self.0);
        // No test may reach the cluster of whoever runs it.
        command
            .env("KUBECONFIG", "none")
            .env_remove("KUBERNETES_SERVICE_HOST");
        command.env_remove("FLEETWARDEN_CACHE_DIR");
        // Not even this variable may put colour into a pipe.
        command.env("CLICOLOR_FORCE", "1");
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn run(&self, args: &str) -> Finished {
        self.pipe("", args)
    }

    fn pipe(&self, input: &str, args: &str) -> Finished {
        Finished::running(&mut self.command(args), input)
    }
}

impl Finished {
    fn running(command: &mut Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// These keys of each finding, joined by spaces.
    fn findings(&self, keys: &[&str]) -> Vec<String> {
        self.rows("findings", keys)
    }

    fn rows(&self, list: &str, keys: &[&str]) -> Vec<String> {
        let plain = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
        let row = |finding: &Value| {
            let values: Vec<_> = keys.iter().map(|key| plain(&finding[key])).collect();
            values.join(" ")
        };
        self.json()[list]
            .as_array()
            .unwrap()
            .iter()
            .map(row)
            .collect()
    }

    /// Everything that the user sees.
    fn screen(&self) -> String {
        format!("{}{}[exit {}]", self.err, self.out, self.code)
    }
}
