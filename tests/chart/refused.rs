//! Settings that a module would refuse never reach policy-server unnoticed.

use anyhow::{Result, ensure};
use fleetwarden_check::{Clock, Config, check};
use fleetwarden_manifests::Reader;
use fleetwarden_rules::PolicyName;
use serde_json::{Value, json};

use super::{Rendered, helm, random_values, run, values_file};
use crate::random::{Random, Tally};

const ROUNDS: usize = 60;

/// Whether `fleetwarden check` denies the settings in these manifests.
fn check_refuses(manifests: &str) -> Result<bool> {
    let inputs = Reader::new("kubewarden").read("input.yaml", manifests.as_bytes());
    let clock = Clock::Present("2026-01-01T00:00:00Z".parse()?);
    let report = check(&inputs, &Config::read(b"").unwrap(), clock);
    ensure!(report.problems.is_empty(), "{:?}", report.problems);
    Ok((report.findings.iter()).any(|finding| finding.rule == "invalid-settings"))
}

fn a_module_refuses(chart: &Rendered) -> bool {
    chart.policies().any(|policy| {
        let name = &policy["metadata"]["labels"]["app.kubernetes.io/component"];
        let name: PolicyName = name.as_str().unwrap().parse().unwrap();
        name.load(&policy["spec"]["settings"].to_string()).is_err()
    })
}

/// The JSON pointer of each value below `value`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => (fields.iter())
            .map(|(key, field)| (format!("{at}/{key}"), field))
            .collect(),
        Value::Array(items) => (items.iter().enumerate())
            .map(|(index, item)| (format!("{at}/{index}"), item))
            .collect(),
        _ => Vec::new(),
    };
    let with_descendants =
        |(at, child): (String, &Value)| [pointers(child, &at), vec![at]].concat();
    children.into_iter().flat_map(with_descendants).collect()
}

/// Changes one setting, mostly to another value of its own type, which a schema cannot see through.
fn edit(random: &mut Random, values: &mut Value) {
    let webhooks = Vec::from_iter(PolicyName::ALL.iter().filter(|policy| !policy.is_raw()));
    let places = webhooks.iter().flat_map(|policy| {
        let settings = &values["policies"][policy.as_str()];
        pointers(settings, &format!("/policies/{policy}"))
    });
    let places = Vec::from_iter(places);
    let place = &places[random.between(0, places.len() as u64 - 1) as usize];
    let value = values.pointer_mut(place).unwrap();
    *value = match &*value {
        Value::String(_) => random.pick(["(", "a[", "{a", "other", ""]).into(),
        Value::Bool(flag) => (!flag).into(),
        _ => random.pick([json!(0), json!([]), json!({}), json!(null), json!("a")]),
    };
}

#[test]
fn after_a_random_edit_helm_or_check_refuses_what_a_module_would() -> Result<()> {
    let (mut random, mut tally) = (Random::seeded()?, Tally::default());
    for _ in 0..ROUNDS {
        let (mut values, _) = random_values::values(&mut random);
        edit(&mut random, &mut values);
        let release = json!({
            "apiVersion": "helm.toolkit.fluxcd.io/v2", "kind": "HelmRelease", "metadata": {"name": "fw"},
            "spec": {"chart": {"spec": {"chart": "fleetwarden"}}, "values": values},
        });
        let is_release_refused = check_refuses(&release.to_string())?;
        match run(&mut helm(&values_file(&values.to_string()), &[])) {
            Err(errors) => {
                ensure!(is_release_refused, "only Helm refuses {values}:\n{errors}");
                tally.count("refused by Helm");
            }
            Ok(manifests) => {
                let is_bad = a_module_refuses(&Rendered::parse(&manifests));
                ensure!(check_refuses(&manifests)? == is_bad, "rendered: {values}");
                ensure!(is_release_refused == is_bad, "in a HelmRelease: {values}");
                tally.count(if is_bad { "refused by check" } else { "sound" });
            }
        }
    }
    tally.require(&["refused by Helm", "refused by check", "sound"])
}
