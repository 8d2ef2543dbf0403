//! The moves that the controllers made with a condition, against the table of `deletion-conditions`.
//!
//! The rules judge each move here, whether or not the chart sent it to the module.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use fleetwarden_manifests::request::{self, ObjectWrite};
use fleetwarden_rules::{Configured, PolicyName};
use fleetwarden_tests::FixedWorld;
use serde_json::Value;

use super::find_condition;
use super::history::Update;
use crate::rig::text;

/// Prints and returns each move of a deleting `kind`'s `condition`, such as
/// `True -> False/Deleting`. Fails if the table denies or does not know a controller's move, or if
/// there was none.
pub fn check(updates: &[Update], kind: &str, condition: &str) -> Result<BTreeSet<String>> {
    let policy = PolicyName::DeletionConditions.load("{}")?;
    let mut moves = BTreeMap::<String, usize>::new();
    let mut faults = BTreeSet::new();
    for update in updates {
        if update.kind() != kind || update.event.impersonated_user.is_some() {
            continue;
        }
        faults.extend(judge(&policy, update)?);
        let (from, to) = (state(&update.old, condition), state(&update.new, condition));
        if from != to && update.deleting_since().is_some() {
            *moves.entry(format!("{from} -> {to}")).or_default() += 1;
        }
    }
    println!("\n{condition} of a deleting {kind}");
    for (name, count) in &moves {
        println!("{count:>6} {name}");
    }
    ensure!(faults.is_empty(), "the table is wrong: {faults:#?}");
    ensure!(!moves.is_empty(), "no deleting {kind} changed {condition}");
    Ok(moves.into_keys().collect())
}

fn judge(policy: &Configured, update: &Update) -> Result<Vec<String>> {
    let Update { old, new, event } = update;
    let mut request = request::for_write(ObjectWrite::Update { old, new });
    request["subResource"] = event.object_ref.subresource.as_str().into();
    let verdict = policy.admit(&request.to_string(), &FixedWorld::default())?;
    let findings = verdict.findings().iter();
    Ok(findings
        .map(|finding| format!("[{}] {}", finding.rule, finding.cause))
        .collect())
}

/// A condition's status and reason.
fn state(object: &Value, type_: &str) -> String {
    let Some(condition) = find_condition(object, type_) else {
        return "absent".to_owned();
    };
    match (text(&condition["status"]), text(&condition["reason"])) {
        (status, "") => status.to_owned(),
        (status, reason) => format!("{status}/{reason}"),
    }
}
