//! The state machines of the objects that are being deleted, each with its worst move.

use std::collections::{BTreeMap, HashMap};

use fleetwarden_check::{Config, ReportedFinding};
use fleetwarden_manifests::LatestVersion;
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{DeletionProgress, Level, PolicyName};
use serde::Serialize;

use crate::outcome::{Pictures, worst_levels};

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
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
    /// Whether the input has a later update of the object than this one.
    is_earlier: bool,
    /// Whether the settings turn the rule off.
    is_off: bool,
}

/// One update of an object, within one state machine.
struct Attempt<'a> {
    object: &'a ObjectId,
    progress: DeletionProgress,
    verdict: Verdict,
    is_earlier: bool,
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
    let mut all = Vec::new();
    for (object, version) in latest {
        let verdict_on = |progress: &DeletionProgress| {
            let objection = progress.objection.as_ref();
            match objection.map(|rule| levels.get(&(object, rule))) {
                None => Verdict::Pass,
                Some(None) => Verdict::Off,
                Some(Some(Level::Warn)) => Verdict::Warn,
                Some(Some(Level::Deny)) => Verdict::Deny,
            }
        };
        all.extend(worst_attempts(settings, object, version, verdict_on));
    }
    let worst = worst_levels(findings);
    let priority = |attempt: &Attempt<'_>| (attempt.verdict, worst.get(attempt.object).copied());
    Pictures::of(all, priority, |attempt| DeletionPicture {
        object: attempt.object.to_string(),
        rule: attempt.progress.rule,
        states: attempt.progress.states,
        moves: attempt.progress.moves,
        from: attempt.progress.from,
        to: attempt.progress.to,
        verdict: attempt.verdict,
        is_earlier: attempt.is_earlier,
        is_off: attempt.progress.is_off,
    })
}

/// For each state machine in which the object has a state, the last of its worst updates. An
/// object that nothing updates is shown as it stands.
fn worst_attempts<'a>(
    settings: &str,
    object: &'a ObjectId,
    version: &LatestVersion,
    verdict_on: impl Fn(&DeletionProgress) -> Verdict,
) -> impl Iterator<Item = Attempt<'a>> {
    let updates = version.updates.iter();
    let mut updates = Vec::from_iter(updates.map(|(old, new)| (Some(&**old), &**new)));
    if updates.last().is_none_or(|(_, new)| *new != &*version.json) {
        updates.push((None, &version.json));
    }
    let mut worst: BTreeMap<usize, Attempt<'_>> = BTreeMap::new();
    for (age, (old, new)) in updates.into_iter().rev().enumerate() {
        // An object that cannot be read is skipped here, because the report names it already.
        let state_machines = DeletionProgress::of(settings, old, new).unwrap_or_default();
        for (index, progress) in state_machines.into_iter().enumerate() {
            let verdict = verdict_on(&progress);
            let is_entered = progress.from.or(progress.to).is_some();
            let is_shown = match worst.get(&index) {
                Some(later) => verdict > later.verdict,
                None => age == 0 || verdict > Verdict::Pass,
            };
            if is_entered && is_shown {
                let attempt = Attempt {
                    object,
                    progress,
                    verdict,
                    is_earlier: age > 0,
                };
                worst.insert(index, attempt);
            }
        }
    }
    worst.into_values()
}
