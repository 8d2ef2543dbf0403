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
    /// A rule has a finding, but the settings turn that rule off.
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
    // If one rule has several findings for an object, the last one is about the latest update.
    let levels = HashMap::<_, _>::from_iter(
        findings
            .iter()
            .map(|finding| ((&finding.object, &finding.rule), finding.level)),
    );
    let worst = worst_levels(findings);
    let with_verdict = |id, progress: DeletionProgress| {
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
        state_machines(settings, version)
            .into_iter()
            .map(move |progress| with_verdict(id, progress))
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
    let priority = |(id, progress, verdict): &(&ObjectId, DeletionProgress, Verdict)| {
        (*verdict, is_entered(progress), worst.get(id).copied())
    };
    Pictures::of(all.collect(), priority, draw)
}

/// The state machines in which the object has a state. If there are none, all those of its kind.
fn state_machines(settings: &str, version: &LatestVersion) -> Vec<DeletionProgress> {
    // An object that cannot be read is skipped here, because the report names it already.
    let mut state_machines =
        DeletionProgress::of(settings, version.previous.as_deref(), &version.json)
            .unwrap_or_default();
    if state_machines.iter().any(is_entered) {
        state_machines.retain(is_entered);
    }
    state_machines
}

fn is_entered(progress: &DeletionProgress) -> bool {
    progress.from.or(progress.to).is_some()
}
