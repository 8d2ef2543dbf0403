//! The narrowest settings under which `enforce` would have let the same writes pass.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::Finding;
use serde_json::{Value, json};

use super::tally::{OTHERS, WriteOutcome, Writes};

/// The most users or namespaces that a suggested exemption lists.
const LONGEST_LIST: usize = 10;

pub(super) fn settings(writes: &[Writes]) -> Option<Value> {
    let mut by_rule: BTreeMap<&str, BTreeMap<&str, BTreeSet<&str>>> = BTreeMap::new();
    for row in writes
        .iter()
        .filter(|row| row.outcome == WriteOutcome::WouldDeny)
    {
        by_rule
            .entry(&row.rule)
            .or_default()
            .entry(&row.writer)
            .or_default()
            .insert(&row.namespace);
    }
    let (mut settings, mut exempt) = (Value::Null, Vec::new());
    for (rule, writers) in by_rule {
        if rule == Finding::LOOKUP_FAILED {
            settings["onLookupError"] = "allow".into();
        } else if writers.len() > LONGEST_LIST || writers.contains_key(OTHERS) {
            settings["levels"][rule] = "warn".into();
        } else {
            exempt.extend(writers.into_iter().map(|(writer, namespaces)| {
                let mut entry = json!({"rules": [rule], "users": [writer]});
                if namespaces.len() <= LONGEST_LIST && !namespaces.contains("") {
                    entry["namespaces"] = json!(namespaces);
                }
                entry
            }));
        }
    }
    if !exempt.is_empty() {
        settings["exempt"] = exempt.into();
    }
    Some(settings).filter(|settings| !settings.is_null())
}

/// Advice to print beside a rule's exemption: a more precise setting, or a warning.
pub(super) fn alternative(rule: &str) -> Option<&'static str> {
    match rule {
        "missing-budget" => Some(
            "If that installer writes the budget after the workload, list it under workloadFirstInstallers instead.",
        ),
        "early-removal" => Some(
            "If that is the finalizer's own controller, list it under controllers instead. Anyone else whom this lets through can leak cloud resources.",
        ),
        "finalizer-stripped" => Some("Whoever this lets through can leak cloud resources."),
        _ => None,
    }
}
