//! Tests of what ships, with the real tools that users have. `make e2e` installs and runs them.

#![cfg(test)]

mod alerts;
mod dist;
mod push;
mod registry;

use std::path::Path;
use std::process::{Command, Output};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

/// The folders under `policies/`.
fn policies() -> Vec<&'static str> {
    let all = fleetwarden_rules::PolicyName::ALL.iter();
    all.map(|policy| policy.as_str()).collect()
}

fn module(policy: &str) -> Vec<u8> {
    std::fs::read(root().join(format!("dist/{policy}.wasm"))).expect("run `make build`")
}

fn xtask() -> Command {
    Command::new(env!("CARGO_BIN_EXE_xtask"))
}

/// Runs a command to its end.
trait Run {
    /// Asserts that the command succeeds, and returns its standard output.
    fn succeeds(&mut self) -> String;
    /// Asserts that the command fails, and that its standard error contains each of `words`.
    fn fails_with(&mut self, words: &[&str]);
}

impl Run for Command {
    fn succeeds(&mut self) -> String {
        let (output, errors) = finish(self);
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.success(), "{self:?}:\n{printed}{errors}");
        printed
    }

    fn fails_with(&mut self, words: &[&str]) {
        let (output, errors) = finish(self);
        assert!(!output.status.success(), "{self:?} succeeded");
        for word in words {
            assert!(errors.contains(word), "no `{word}` in:\n{errors}");
        }
    }
}

fn finish(command: &mut Command) -> (Output, String) {
    let output = command.output();
    let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}; run `make e2e`"));
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    (output, errors)
}

/// One workflow uses action.yml, so actionlint checks that file too.
#[test]
fn the_workflows_pass_actionlint() {
    let folder = std::fs::read_dir(root().join(".github/workflows")).unwrap();
    let files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    Command::new("actionlint")
        .current_dir(root())
        .args(files)
        .succeeds();
}
