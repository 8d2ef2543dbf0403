//! The chart, as `helm template` renders it.

mod alerts;
mod rules;
mod server;
mod values;

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::{Run, root};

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
    helm.args(served.iter().flat_map(|it| ["--api-versions", it]));
    helm
}

fn values_file(yaml: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let registry = if yaml.contains("registry:") {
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
    let text = helm.succeeds();
    let documents = text.split("---\n").filter(|it| it.contains("kind:"));
    let parse = |it: &str| fleetwarden_manifests::from_yaml(it.as_bytes()).unwrap();
    Rendered(documents.map(parse).collect())
}

impl Rendered {
    fn find(&self, kind: &str, name: &str) -> Option<&Value> {
        let mut all = self.0.iter();
        all.find(|it| it["kind"] == kind && it["metadata"]["name"] == name)
    }

    fn policies(&self) -> impl Iterator<Item = &Value> {
        let all = self.0.iter();
        all.filter(|it| it["kind"] == "ClusterAdmissionPolicy")
    }

    fn spec(&self, name: &str) -> &Value {
        &self.find("ClusterAdmissionPolicy", name).expect(name)["spec"]
    }

    /// A policy's settings, less the user that the chart adds for its look-ups.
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
            .filter(|it| it["apiGroups"] == json!([group]))
            .map(line)
            .collect()
    }

    /// The resources of one group that a role may read.
    fn readable(&self, role: &str, group: &str) -> String {
        let rules = self.find("ClusterRole", role).unwrap()["rules"]
            .as_array()
            .unwrap();
        let rule = rules.iter().find(|it| it["apiGroups"] == json!([group]));
        rule.map(|it| words(&it["resources"])).unwrap_or_default()
    }
}

fn words(list: &Value) -> String {
    let items = list.as_array().unwrap().iter();
    Vec::from_iter(items.map(|it| it.as_str().unwrap())).join(" ")
}
