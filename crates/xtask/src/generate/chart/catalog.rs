//! catalog.json: what the chart's templates know of each policy.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use fleetwarden_rules::{Action, PolicyName};
use serde_json::{Map, Value, json};

use crate::generate::NOTICE;
use crate::metadata::{Metadata, PolicyType, Rule};
use crate::repo::Policy;

/// The annotations that Kubewarden copies into its reports.
const REPORTED: [&str; 2] = [
    "io.kubewarden.policy.category",
    "io.kubewarden.policy.severity",
];

pub fn of(policies: &[Policy]) -> Result<Value> {
    let mut catalog = Map::from_iter([("$comment".to_owned(), NOTICE.into())]);
    for policy in policies {
        let entry = entry(policy).with_context(|| format!("policies/{}", policy.name))?;
        catalog.insert(policy.name.clone(), entry);
    }
    Ok(catalog.into())
}

fn entry(policy: &Policy) -> Result<Value> {
    let metadata = Metadata::of(policy)?;
    let own = policy.name.parse::<PolicyName>()?.load("{}")?.explain();
    let denying = own.iter().filter(|rule| rule.default == Action::Deny);
    let denying: Vec<_> = denying.map(|rule| rule.rule.clone()).collect();
    let rules = own.into_iter().chain(PolicyName::explain_common());
    let annotations: BTreeMap<_, _> = (metadata.annotations.iter())
        .filter(|(key, _)| REPORTED.contains(&key.as_str()))
        .collect();
    let lookups = metadata.context_aware_resources.iter().map(|it| {
        let resource = format!("{}s", it.kind.to_lowercase());
        ensure!(
            !it.kind.ends_with(['s', 'x', 'z', 'h', 'y']),
            "the chart cannot tell the plural of {}",
            it.kind
        );
        Ok(json!({"apiVersion": it.api_version, "kind": it.kind, "resource": resource}))
    });
    Ok(json!({
        "version": metadata.version()?,
        "raw": metadata.policy_type == PolicyType::Raw,
        "backgroundAudit": metadata.background_audit,
        "annotations": annotations,
        "rules": rules.map(|rule| rule.rule).collect::<Vec<_>>(),
        "denying": denying,
        "watches": watches(&metadata.rules)?,
        "lookups": lookups.collect::<Result<Vec<_>>>()?,
    }))
}

/// One entry for each group, version and resource, so that the chart can pick those to audit.
fn watches(rules: &[Rule]) -> Result<Vec<Value>> {
    let mut watches = Vec::new();
    for rule in rules {
        for group in &rule.api_groups {
            for version in &rule.api_versions {
                for resource in &rule.resources {
                    ensure!(
                        ![group, version, resource].iter().any(|it| it.contains('*')),
                        "the audit scan skips a rule with `*`; name each group, version and resource"
                    );
                    watches.push(json!({
                        "group": group,
                        "version": version,
                        "resource": resource,
                        "operations": rule.operations,
                    }));
                }
            }
        }
    }
    Ok(watches)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(versions: Value) -> Result<Vec<Value>> {
        watches(&[serde_json::from_value(json!({
            "apiGroups": ["g"],
            "apiVersions": versions,
            "resources": ["a", "b/status"],
            "operations": ["UPDATE"],
        }))?])
    }

    #[test]
    fn a_rule_becomes_one_watch_for_each_combination() {
        let watches = expand(json!(["v1", "v2"])).unwrap();
        let pairs = watches.iter().map(|it| [&it["version"], &it["resource"]]);
        assert_eq!(
            json!(pairs.collect::<Vec<_>>()),
            json!([
                ["v1", "a"],
                ["v1", "b/status"],
                ["v2", "a"],
                ["v2", "b/status"]
            ])
        );
    }

    #[test]
    fn a_wildcard_is_refused() {
        assert!(expand(json!(["*"])).is_err());
    }
}
