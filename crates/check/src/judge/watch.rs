//! Judges a recorded watch: each version as an update of the one before, and the last as an end state.

use std::collections::{BTreeMap, HashSet};

use fleetwarden_manifests::{Manifest, Reason, WatchEvent, request};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{Configured, Needs};

use super::{coverage, end_state, requests};
use crate::world::OfflineWorld;
use crate::{Clock, Cluster, Config, Report};

pub(super) fn replay(
    events: &[WatchEvent],
    config: &Config,
    cluster: &mut Cluster,
    clock: Clock,
    report: &mut Report,
) {
    let mut last: BTreeMap<&ObjectId, &Manifest> = BTreeMap::new();
    let mut judged = HashSet::new();
    for WatchEvent { version, deleted } in events {
        let id = &version.id;
        let old = last.insert(id, version);
        if let Some(request) =
            old.and_then(|old| request::for_watched_update(&old.json, &version.json))
        {
            judged.insert(id);
            let world = OfflineWorld { cluster, clock };
            for policy in config.policies().filter(|it| !it.name().is_raw()) {
                requests::admit(policy, &request, &version.written, "", &world, report);
            }
        }
        cluster.insert(id.clone(), version.json.clone());
        if *deleted {
            last.remove(id);
            cluster.remove(id);
        }
    }
    let last = Vec::from_iter(last.into_values());
    judge_end(&last, config, &OfflineWorld { cluster, clock }, report);
    let has_rules = coverage::has_rules(judging_alone(config));
    judged.extend(last.iter().filter(|it| has_rules(it)).map(|it| &it.id));

    report.judged_any |= !judged.is_empty();
    let versions = events.iter().map(|it| &it.version);
    let never_updated = versions.filter(|it| judged.insert(&it.id));
    (report.unjudged).extend(never_updated.map(|it| it.unjudged(Reason::NeverUpdated)));
    report.checked += events.len();
    let note = "a watch does not say who wrote, so the rules that need the user were skipped";
    report.notes.push(note.to_owned());
}

/// The policies that can judge the objects of a watch, which is of one kind only.
fn judging_alone(config: &Config) -> impl Iterator<Item = &Configured> {
    (config.policies()).filter(|policy| policy.name().checks().needs != Needs::Namespace)
}

/// Adds what the updates have not shown, or have shown at a lower level.
fn judge_end(last: &[&Manifest], config: &Config, world: &OfflineWorld<'_>, report: &mut Report) {
    let mut end = Report::default();
    end_state::survey(last, judging_alone(config), world, &mut end);
    let shown = report.findings.iter();
    let shown: HashSet<_> = shown.map(|it| (&it.object, &it.rule, it.level)).collect();
    (end.findings).retain(|it| !shown.contains(&(&it.object, &it.rule, it.level)));
    report.findings.extend(end.findings);
    report.problems.extend(end.problems);
    report.unjudged.extend(end.unjudged);
}
