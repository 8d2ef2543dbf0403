//! The chart, as `helm template` renders it.

#![cfg(test)]

mod on_call;
mod operators;
#[path = "../live/random.rs"]
mod random;
mod random_values;
mod refused;
mod rules;
mod sent;
mod server;
mod values;

use std::fs;
use std::process::Command;

use fleetwarden_rules::PolicyName;
use fleetwarden_tests::root;
use serde_json::{Value, json};
use tempfile::NamedTempFile;

const CUSTOM: [&str; 5] = [
    "db.example.com/v1/Database",
    "db.example.com/v2/Database",
    "db.example.com/v1/Proxy",
    "db.example.com/v1/Index",
    "db.example.com/v1/Scale",
];

fn helm(values: &NamedTempFile, served: &[&str]) -> Command {
    release("fw", values, served)
}

fn release(name: &str, values: &NamedTempFile, served: &[&str]) -> Command {
    let mut helm = Command::new("helm");
    helm.args(["template", name, "--namespace", "kubewarden"])
        .arg(root().join("chart"));
    helm.arg("--values").arg(values.path());
    helm.args(served.iter().flat_map(|api| ["--api-versions", api]));
    helm
}

fn values_file(yaml: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let registry = if yaml.contains("registry") {
        ""
    } else {
        "registry: r.example/p\n"
    };
    fs::write(&file, format!("{registry}{yaml}")).unwrap();
    file
}

struct Rendered(Vec<Value>);

fn render(yaml: &str, served: &[&str]) -> Rendered {
    read(&mut helm(&values_file(yaml), served))
}

fn read(helm: &mut Command) -> Rendered {
    Rendered::parse(&run(helm).unwrap_or_else(|errors| panic!("{helm:?}:\n{errors}")))
}

/// Runs Helm, and returns its output or else its errors.
fn run(helm: &mut Command) -> Result<String, String> {
    let output = helm.output().expect("helm is missing; run `make test`");
    match output.status.success() {
        true => Ok(String::from_utf8(output.stdout).unwrap()),
        false => Err(String::from_utf8(output.stderr).unwrap()),
    }
}

/// Requires that Helm fails with an error that contains `words`.
#[track_caller]
fn fails_with(helm: &mut Command, words: &str) {
    let errors = run(helm).expect_err(words);
    assert!(errors.contains(words), "no `{words}` in:\n{errors}");
}

impl Rendered {
    fn parse(text: &str) -> Self {
        let documents = text.split("---\n").filter(|text| text.contains("kind:"));
        let parse = |text: &str| fleetwarden_manifests::from_yaml(text.as_bytes()).unwrap();
        Self(documents.map(parse).collect())
    }

    /// The spec of a policy at the stage `enforce`, on the chart's own server.
    fn spec_of(&self, policy: PolicyName) -> &Value {
        self.spec(&format!("fw-{policy}-own"))
    }

    fn find(&self, kind: &str, name: &str) -> Option<&Value> {
        let mut all = self.0.iter();
        all.find(|object| object["kind"] == kind && object["metadata"]["name"] == name)
    }

    fn policies(&self) -> impl Iterator<Item = &Value> {
        let all = self.0.iter();
        all.filter(|object| object["kind"] == "ClusterAdmissionPolicy")
    }

    fn spec(&self, name: &str) -> &Value {
        &self.find("ClusterAdmissionPolicy", name).expect(name)["spec"]
    }

    /// A policy's settings, without the user that the chart adds for its look-ups.
    fn settings(&self, name: &str) -> Value {
        let mut settings = self.spec(name)["settings"].clone();
        settings.as_object_mut().unwrap().remove("lookupUser");
        settings
    }

    /// A policy's rules for one group, each as `version/resource OPERATION...`.
    fn rules(&self, name: &str, group: &str) -> Vec<String> {
        let rules = self.spec(name)["rules"].as_array().unwrap().iter();
        let line = |rule: &Value| {
            let [versions, resources, operations] =
                ["apiVersions", "resources", "operations"].map(|key| words(&rule[key]));
            format!("{versions}/{resources} {operations}")
        };
        rules
            .filter(|rule| rule["apiGroups"] == json!([group]))
            .map(line)
            .collect()
    }

    /// The resources of one group that a role may read.
    fn readable(&self, role: &str, group: &str) -> String {
        let rules = self.find("ClusterRole", role).unwrap()["rules"]
            .as_array()
            .unwrap();
        let rule = rules
            .iter()
            .find(|rule| rule["apiGroups"] == json!([group]));
        rule.map(|rule| words(&rule["resources"]))
            .unwrap_or_default()
    }
}

fn words(list: &Value) -> String {
    let items = list.as_array().unwrap().iter();
    Vec::from_iter(items.map(|item| item.as_str().unwrap())).join(" ")
}
