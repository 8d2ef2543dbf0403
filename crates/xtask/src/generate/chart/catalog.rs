//! catalog.json: what the chart's templates know of each policy.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use fleetwarden_rules::kubernetes::kinds::group_and_version;
use fleetwarden_rules::{Action, FinalizerGuard, PolicyName, Watch, kubernetes::kinds::plural};
use serde_json::{Map, Value, json};

use crate::generate::NOTICE;
use crate::repo::PolicyFolder;

/// The annotations that Kubewarden copies into its reports.
const REPORTED: [&str; 2] = [
    "io.kubewarden.policy.category",
    "io.kubewarden.policy.severity",
];

pub fn of(policies: &[PolicyFolder]) -> Result<Value> {
    let mut catalog = Map::from_iter([("$comment".to_owned(), NOTICE.into())]);
    for policy in policies {
        let entry = entry(policy).with_context(|| format!("policies/{}", policy.name))?;
        catalog.insert(policy.name.clone(), entry);
    }
    Ok(catalog.into())
}

fn entry(policy: &PolicyFolder) -> Result<Value> {
    let (name, metadata) = (policy.name.parse::<PolicyName>()?, policy.metadata()?);
    let own = name.load("{}")?.explain();
    let denying = own.iter().filter(|rule| rule.default == Action::Deny);
    let denying = denying.filter(|rule| FinalizerGuard::needs_break_glass(&rule.rule));
    let denying: Vec<_> = denying.map(|rule| rule.rule.clone()).collect();
    let rules = own.into_iter().chain(PolicyName::explain_common());
    let annotations: BTreeMap<_, _> = (metadata.annotations.iter())
        .filter(|(key, _)| REPORTED.contains(&key.as_str()))
        .collect();
    let lookups = (metadata.context_aware_resources.iter()).map(
        |it| json!({"apiVersion": it.api_version, "kind": it.kind, "resource": plural(&it.kind)}),
    );
    let mut entry = json!({
        "version": metadata.version()?,
        "raw": metadata.is_raw(),
        "backgroundAudit": metadata.background_audit,
        "annotations": annotations,
        "rules": rules.map(|rule| rule.rule).collect::<Vec<_>>(),
        "denying": denying,
        "watches": Vec::from_iter(name.registration().watches.iter().flat_map(versions)),
        "lists": !name.registration().lists.is_empty(),
        "lookups": Vec::from_iter(lookups),
    });
    if name == PolicyName::FinalizerGuard {
        entry["controllers"] = FinalizerGuard::controllers().collect();
    }
    if let Some(guard) = name.registration().guard {
        entry["marksCountOn"] = guard.kinds.iter().map(|kind| kind.group_kind).collect();
    }
    Ok(entry)
}

/// An entry for each version of a watch, so that the chart can pick the one to audit.
fn versions(watch: &Watch) -> impl Iterator<Item = Value> {
    watch.api_versions.iter().map(|api_version| {
        let (group, version) = group_and_version(api_version);
        json!({
            "group": group,
            "version": version,
            "kind": watch.kind.name,
            "resource": watch.resource(),
            "operations": [watch.operation],
            "onlyWarns": watch.only_warns,
        })
    })
}
