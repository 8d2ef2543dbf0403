//! Judges a recorded watch: each version as an update of the one before, and the last as an end state.

use std::collections::{BTreeMap, HashSet};

use fleetwarden_manifests::{Manifest, Reason, WatchEvent, request};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{Configured, Needs, World};

use super::usage::Usage;
use super::{coverage, end_state, requests};
use crate::world::OfflineWorld;
use crate::{Clock, Cluster, Config, Report};

pub(super) fn replay(
    events: &[WatchEvent],
    config: &Config,
    cluster: &mut Cluster,
    clock: Clock,
    usage: &mut Usage,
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
            usage.add_request(&request);
            let world = OfflineWorld { cluster, clock };
            let world = usage.recording(&world);
            for policy in config.policies().filter(|policy| !policy.name().is_raw()) {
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
    let world = OfflineWorld { cluster, clock };
    judge_end(&last, config, &usage.recording(&world), report);
    let has_rules = coverage::has_rules(single_kind_policies(config));
    judged.extend(
        last.iter()
            .filter(|manifest| has_rules(manifest))
            .map(|manifest| &manifest.id),
    );

    report.judged_any |= !judged.is_empty();
    let versions = events.iter().map(|event| &event.version);
    let never_updated = versions.filter(|version| judged.insert(&version.id));
    (report.unjudged).extend(never_updated.map(|version| version.unjudged(Reason::NeverUpdated)));
    report.checked += events.len();
    let note = "a watch does not say who wrote, so the rules that need the user were skipped";
    report.notes.push(note.to_owned());
}

/// The policies that can judge the objects of a watch, which is of one kind only.
fn single_kind_policies(config: &Config) -> impl Iterator<Item = &Configured> {
    (config.policies()).filter(|policy| policy.name().checks().needs != Needs::Namespace)
}

/// Judges the last versions as an end state, and adds the findings that no update gave at that
/// level.
fn judge_end(last: &[&Manifest], config: &Config, world: &dyn World, report: &mut Report) {
    let mut end = Report::default();
    end_state::judge_objects(last, single_kind_policies(config), world, &mut end);
    let shown = report.findings.iter();
    let shown: HashSet<_> = shown
        .map(|finding| (&finding.object, &finding.rule, finding.level))
        .collect();
    (end.findings)
        .retain(|finding| !shown.contains(&(&finding.object, &finding.rule, finding.level)));
    report.findings.extend(end.findings);
    report.problems.extend(end.problems);
    report.unjudged.extend(end.unjudged);
}
