//! `check --render`, with the real kustomize and helm.

#[cfg(unix)]
mod action;
mod application_sets;
mod argo;
mod before;
mod config;
mod deletions;
mod fetch;
mod flux;
mod flux_fields;
mod helm;
mod kustomize;
#[cfg(unix)]
mod links;
#[cfg(unix)]
mod processes;
mod reach;
mod remote_pods;
mod resource_sets;
mod revision;
mod safety;
mod secrets;
mod setters;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::{BUDGET, Finished, Folder, WEB};

fn find_program(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}

/// A budget that blocks while `web` has two replicas. Its number is on line 6.
fn tight_budget() -> String {
    BUDGET.replace("maxUnavailable: 1", "minAvailable: 2")
}

/// Settings under which each ConfigMap has a finding, so that a report shows which were rendered.
const NAMES_OF_CONFIG_MAPS: &str =
    "policies: {name-pattern: {rules: [{id: rendered, kinds: [ConfigMap], maxLength: 1}]}}";

fn config_map(name: &str) -> String {
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n")
}

impl Folder {
    /// Adds a chart whose budget blocks when `replicas`, which is 3, is set to 2.
    fn with_chart(self, at: &str) -> Self {
        self.write(
            &format!("{at}/Chart.yaml"),
            "{apiVersion: v2, name: web, version: 1.0.0}",
        );
        self.write(&format!("{at}/values.yaml"), "replicas: 3");
        let web = WEB.replace("replicas: 2", "replicas: {{ .Values.replicas }}");
        self.write(&format!("{at}/templates/web.yaml"), &web);
        self.write(&format!("{at}/templates/budget.yaml"), &tight_budget());
        self
    }

    /// Runs git here, with none of the user's settings.
    pub(crate) fn git(&self, args: &str) {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=a", "-c", "user.email=a@example.test"]);
        git.args(args.split(' ')).current_dir(&self.0).env_clear();
        let output = git
            .env("PATH", env::var_os("PATH").unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    fn render(&self, more: &str) -> Finished {
        self.run(&format!("check . --render --format json{more}"))
    }
}

impl Finished {
    /// The rule, file, line and target of each finding, when there is no error.
    fn placed(&self) -> Vec<String> {
        assert_eq!(self.rows("errors", &["message"]), [""; 0]);
        self.findings(&["rule", "file", "line", "target"])
    }

    /// The names of the ConfigMaps that some target deploys, under [`NAMES_OF_CONFIG_MAPS`].
    fn config_maps(&self) -> Vec<String> {
        assert_eq!(self.rows("errors", &["message"]), [""; 0]);
        let report = self.json();
        let findings = report["findings"].as_array().unwrap().iter();
        let deployed = findings.filter(|finding| finding["target"].is_string());
        let mut names =
            Vec::from_iter(deployed.map(|finding| finding["name"].as_str().unwrap().to_owned()));
        names.sort();
        names
    }

    fn unjudged(&self) -> Vec<String> {
        self.rows("unjudged", &["kind", "name"])
    }
}

/// Renders on the branch `develop`, of a remote whose default is `trunk`. The source names `branch`.
#[track_caller]
fn expect_of_a_missing_path(folder: &Folder, branch: &str, code: i32) {
    folder.git("init --initial-branch develop");
    folder.git("remote add origin git@git.example:team/fleet.git");
    folder.git("symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/trunk");
    let run = folder.render("");
    assert_eq!(run.code, code, "{branch}: {run:?}");
    assert_eq!(
        run.screen().contains("does not exist"),
        code == 2,
        "{run:?}"
    );
}
