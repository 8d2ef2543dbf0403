//! A Secret's values appear in no output, however its file is wrapped or damaged.
#![cfg(test)]

mod damage;

use std::convert::Infallible;

use fleetwarden_check::{Baseline, Case, Clock, Colour, Config, Installer};
use fleetwarden_manifests::{Reader, from_yaml, without_secrets};
use fleetwarden_rules::Level;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use self::damage::{Damage, MARKER, TRACE};

/// These have a finding each, so that both the Secret and its neighbour are reported.
const DENIED: &str = "\
apiVersion: infrastructure.cluster.x-k8s.io/v1beta1
kind: AzureManagedControlPlane
metadata:
  name: a.b
";
const SECRET: &str = r#"apiVersion: v1
kind: Secret
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"data":{"key":"zq7zq7zq7zq7"},"kind":"Secret"}
  deletionTimestamp: "2020-01-01T00:00:00Z"
  finalizers: [example.test/hold]
  name: cloud
"#;
const VALUES: [&str; 2] = [
    "data:\n  key: zq7zq7zq7zq7\n",
    "stringData:\n  key: 'zq7zq7zq7zq7'\n  file: |\n    password: zq7zq7zq7zq7\n",
];

/// Rules of a user's own that quote a Secret's value, if they are given it.
const PRYING: &str = "
policies:
  name-pattern:
    rules:
      - {id: a, kinds: [Secret], field: data.key, maxLength: 1}
      - {id: b, kinds: ['*/*'], field: 'spec.manifests[].data.key', maxLength: 1}
";

fn files() -> Vec<String> {
    let secrets = VALUES.map(|values| [SECRET, values].concat());
    secrets
        .iter()
        .flat_map(|secret| wrappings(secret))
        .collect()
}

fn wrappings(yaml: &str) -> Vec<String> {
    let [denied, secret] = [DENIED, yaml].map(|text| from_yaml::<Value>(text.as_bytes()).unwrap());
    let item = |yaml: &str| format!("- {}\n", yaml.trim_end().replace('\n', "\n  "));
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [denied, secret]});
    let kind = json!({"group": "", "version": "v1", "kind": "Secret"});
    let request =
        json!({"operation": "UPDATE", "kind": kind, "object": secret, "oldObject": secret});
    let event = |kind| json!({"type": kind, "object": secret});
    let mut wrapper = denied.clone();
    wrapper["spec"] = json!({"manifests": [secret]});
    let steps = json!([{"check": {}}, {"audit": secret}]);
    let case =
        json!({"title": "t", "policy": "deletion-conditions", "cluster": [secret], "steps": steps});
    vec![
        yaml.to_owned(),
        format!("{DENIED}---\n{yaml}"),
        format!("{yaml}---\n# Source: c/templates/a.yaml\n{DENIED}"),
        format!("kind: List\nitems:\n{}{}", item(DENIED), item(yaml)),
        list.to_string(),
        format!("{list:#}"),
        format!("{denied}{secret}{denied}"),
        json!({"kind": "AdmissionReview", "request": request}).to_string(),
        format!("{}\n{}", event("ADDED"), event("MODIFIED")),
        wrapper.to_string(),
        format!("{case:#}"),
        format!(
            "title: t\npolicy: deletion-conditions\ncluster:\n{}steps:\n- check: {{}}\n",
            item(yaml)
        ),
    ]
}

/// All that any command prints or writes for this file, and the playground's link.
fn outputs(file: &str) -> String {
    let bytes = file.as_bytes();
    let inputs = Reader::new("default").read("input.yaml", bytes);
    let clock = Clock::Chosen("2026-01-01T00:00:00Z".parse().unwrap());
    let mut all = String::new();
    for config in ["", PRYING].map(|config| Config::read(config.as_bytes()).unwrap()) {
        let mut report = fleetwarden_check::check(&inputs, &config, clock);
        report.merge([Installer::new("nobody", &inputs).check(&inputs)]);
        all.extend([
            report.problems_to_text(Colour::Off),
            report.to_text(Colour::Off),
            report.to_json(),
            report.to_sarif(),
            report.to_junit(Level::Deny),
            report.to_github(),
        ]);
        let Ok(()) =
            fleetwarden_check::kwctl::replays::<Infallible>(&inputs, &config, clock, |replay| {
                all += &format!("{replay:?}");
                Ok(())
            });
    }
    all += &match Case::read(bytes, &|_| Err("no such file".to_owned())) {
        Ok(case) => case.run().failures().concat(),
        Err(error) => error.to_string(),
    };
    // The file may also be given to the wrong option.
    all += &format!(
        "{:?}{:?}",
        Config::read(bytes).err(),
        Baseline::read(bytes).err()
    );
    all + &without_secrets(file).unwrap().text
}

#[test]
fn a_sound_file_is_reported_without_the_values() {
    for file in files() {
        assert!(file.contains(MARKER));
        let outputs = outputs(&file);
        assert!(!outputs.contains(TRACE), "{file}\n{outputs}");
        assert!(
            outputs.contains("cloud") || outputs.contains("a.b"),
            "{outputs}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 600, failure_persistence: None, ..Default::default() })]

    #[test]
    fn so_is_a_damaged_one(
        mut file in select(files()),
        damages in prop::collection::vec((Damage::any(), any::<Index>()), 1..3),
    ) {
        for (damage, place) in damages {
            damage.apply(&mut file, place);
        }
        let outputs = outputs(&file);
        let leak = outputs.lines().find(|line| line.contains(TRACE));
        prop_assert_eq!(leak, None, "from:\n{}", file);
    }
}
