//! The answer of `can-drain` as a table of nodes, and the causes of what blocks them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fleetwarden_diagnose::Answer;
use fleetwarden_diagnose::drain::{BlockerCause, Drain, Drains};
use fleetwarden_manifests::text::{count, some_of};
use serde::Serialize;

/// How many nodes are shown, and how many causes.
const MAX_ROWS: usize = 30;

/// How many objects one sentence names.
const MAX_NAMES: usize = 4;

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DrainTable {
    /// The nodes, with the worst outcome first.
    rows: Vec<DrainRow>,
    causes: Vec<DrainCause>,
    /// The totals, what the answer assumes, and what it could not see.
    remarks: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct DrainRow {
    node: String,
    outcome: String,
    /// What else there is to know of this drain, in whole sentences.
    effects: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
struct DrainCause {
    cause: String,
    pods: String,
    fix: String,
}

impl DrainTable {
    pub fn of(answer: &Drains) -> Self {
        let mut rows = Vec::from_iter(answer.nodes.iter().map(|drain| (drain.outcome, row(drain))));
        rows.sort_by_key(|(outcome, row)| (Reverse(*outcome), row.effects.is_empty()));
        let mut causes = causes(&answer.nodes);
        let hidden = [(rows.len(), "more node"), (causes.len(), "more cause")]
            .into_iter()
            .filter(|(all, _)| *all > MAX_ROWS)
            .map(|(all, noun)| format!("Not shown here: {}.", count(all - MAX_ROWS, noun)));
        // The command's text ends in a paragraph with the totals and the assumptions.
        let (body, coverage) = (answer.body(), answer.coverage().to_text());
        let summary = body.rsplit("\n\n").next().unwrap_or_default();
        let remarks = summary.lines().chain(coverage.lines()).map(String::from);
        causes.truncate(MAX_ROWS);
        Self {
            rows: rows
                .into_iter()
                .take(MAX_ROWS)
                .map(|(_, row)| row)
                .collect(),
            causes,
            remarks: hidden.chain(remarks).collect(),
        }
    }
}

fn row(drain: &Drain) -> DrainRow {
    let blockers = drain.blockers.iter();
    let blocked = blockers.map(|blocker| format!("{}/{}", blocker.namespace, blocker.pod));
    let effects = [
        ("Blocked by", some_of(blocked, MAX_NAMES)),
        (
            "No ready replica is left of",
            some_of(&drain.outages, MAX_NAMES),
        ),
        ("No owner brings back", some_of(&drain.unowned, MAX_NAMES)),
    ];
    let effects = (effects.into_iter())
        .filter(|(_, names)| !names.is_empty())
        .map(|(effect, names)| format!("{effect} {names}."));
    DrainRow {
        node: drain.name.clone(),
        outcome: drain.outcome.to_string(),
        effects: effects.chain(drain.notes.iter().cloned()).collect(),
    }
}

fn causes(drains: &[Drain]) -> Vec<DrainCause> {
    let mut pods: BTreeMap<&BlockerCause, Vec<String>> = BTreeMap::new();
    for drain in drains {
        for blocker in &drain.blockers {
            let pod = format!("{}/{} on {}", blocker.namespace, blocker.pod, drain.name);
            pods.entry(&blocker.why).or_default().push(pod);
        }
    }
    let causes = pods.into_iter().map(|(why, pods)| DrainCause {
        cause: why.cause.clone(),
        pods: some_of(pods, MAX_NAMES),
        fix: why.fix.clone(),
    });
    causes.collect()
}
