//! The state machines of the objects that are being deleted, with the step that each attempts.

use std::collections::{BTreeMap, HashMap};

use fleetwarden_check::{Config, ReportedFinding};
use fleetwarden_manifests::LatestVersion;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{DeletionProgress, Level, PolicyName};
use serde::Serialize;

use crate::outcome::{Pictures, worst_levels};

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DeletionPicture {
    object: String,
    /// The rule that judges the moves.
    rule: String,
    /// Each state's name, and the test that defines it. The other fields give states by index.
    states: Vec<(String, String)>,
    moves: Vec<(usize, usize)>,
    from: Option<usize>,
    to: Option<usize>,
    verdict: Verdict,
}

/// What became of the step, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Pass,
    /// A rule objects, and the settings silence it.
    Off,
    Warn,
    Deny,
}

pub fn pictures(
    latest: &BTreeMap<ObjectId, LatestVersion>,
    config: &Config,
    findings: &[ReportedFinding],
) -> Pictures<DeletionPicture> {
    let Some(settings) = config.settings(PolicyName::DeletionConditions) else {
        return Pictures::default();
    };
    // Of an object's findings by one rule, the last is on its last step.
    let levels =
        HashMap::<_, _>::from_iter(findings.iter().map(|it| ((&it.object, &it.rule), it.level)));
    let worst = worst_levels(findings);
    let judged = |id, progress: DeletionProgress| {
        let verdict = match progress
            .objection
            .as_ref()
            .map(|rule| levels.get(&(id, rule)))
        {
            None => Verdict::Pass,
            Some(None) => Verdict::Off,
            Some(Some(Level::Warn)) => Verdict::Warn,
            Some(Some(Level::Deny)) => Verdict::Deny,
        };
        (id, progress, verdict)
    };
    let all = latest.iter().flat_map(|(id, version)| {
        machines(settings, version)
            .into_iter()
            .map(move |it| judged(id, it))
    });
    let draw = |(id, progress, verdict): (&ObjectId, DeletionProgress, _)| DeletionPicture {
        object: id.to_string(),
        rule: progress.rule,
        states: progress.states,
        moves: progress.moves,
        from: progress.from,
        to: progress.to,
        verdict,
    };
    let weight = |(id, progress, verdict): &(&ObjectId, DeletionProgress, Verdict)| {
        (*verdict, is_entered(progress), worst.get(id).copied())
    };
    Pictures::of(all.collect(), weight, draw)
}

/// The machines that the object is in or, if there is none, all of its kind's.
fn machines(settings: &str, version: &LatestVersion) -> Vec<DeletionProgress> {
    // The report names an object that cannot be read.
    let mut machines = DeletionProgress::of(settings, version.previous.as_deref(), &version.json)
        .unwrap_or_default();
    if machines.iter().any(is_entered) {
        machines.retain(is_entered);
    }
    machines
}

fn is_entered(machine: &DeletionProgress) -> bool {
    machine.from.or(machine.to).is_some()
}
