//! Runs the policies on the inputs: as an end state, as requests, or as a watch.

mod adapter;
mod budget_pods;
mod chart_settings;
mod coverage;
mod end_state;
mod proposals;
pub(crate) mod requests;
#[cfg(test)]
mod tests;
mod usage;
mod watch;

use std::collections::BTreeSet;

use fleetwarden_manifests::{Inputs, Manifest, Problem, Reason};
use fleetwarden_rules::Finding;

pub use self::adapter::{Stored, state_tables};
pub use self::chart_settings::explain_chart_settings;
use self::usage::Usage;
use crate::world::OfflineWorld;
use crate::{Clock, Cluster, Config, Report};

/// Judges everything that was read.
///
/// Plain objects are judged together, as an end state. If the user named a file with admission
/// requests or watch events, the plain objects only stand for the cluster, and those that the
/// rules had no use for are listed as not checked.
pub fn check(inputs: &Inputs, config: &Config, clock: Clock) -> Report {
    check_with_stored(inputs, &Stored::default(), config, clock)
}

/// Does the same as [`check`], and judges adapters' reports against the `stored` state of
/// HyperFleet's API.
pub fn check_with_stored(
    inputs: &Inputs,
    stored: &Stored,
    config: &Config,
    clock: Clock,
) -> Report {
    let applied = inputs.applied();
    let manifests = &applied.manifests;
    let mut report = Report {
        skipped: inputs.skipped,
        problems: [inputs.problems.clone(), applied.problems].concat(),
        unjudged: [inputs.unjudged.clone(), applied.replaced].concat(),
        kinds: kinds_of(inputs),
        ..Report::default()
    };
    let local = manifests
        .iter()
        .filter(|manifest| manifest.cluster.is_none());
    let mut cluster = cluster_of(&Vec::from_iter(local.copied()));
    let world = OfflineWorld {
        cluster: &cluster,
        clock,
    };
    let mut usage = Usage::default();
    requests::judge_recorded(&inputs.requests, config, &world, &mut usage, &mut report);
    proposals::add(inputs, config, &world, &mut report);
    adapter::judge(inputs, stored, config, &world, &mut report);
    if !inputs.has_named_writes {
        end_state::judge(manifests, inputs, config, clock, &mut report);
        if !config.is_narrowed() {
            chart_settings::judge(manifests, &mut report);
        }
        coverage::list_unjudged(manifests, &inputs.rendered, config, &mut report);
    }
    if !inputs.events.is_empty() {
        watch::replay(
            &inputs.events,
            config,
            &mut cluster,
            clock,
            &mut usage,
            &mut report,
        );
    }
    if inputs.has_named_writes {
        let unused = usage.unused(manifests, config);
        (report.unjudged).extend(unused.map(|manifest| manifest.unjudged(Reason::StoodForCluster)));
    }
    withhold_doubtful_findings(inputs, &mut report);
    if report.judged_any {
        (report.unjudged).retain(|entry| entry.reason != Reason::NoRule);
    } else if config.policies().all(|policy| policy.name().is_raw()) {
        let watched = inputs.events.iter().map(|event| &event.version);
        if let Some(first) = manifests.iter().copied().chain(watched).next() {
            let cause = "none of the chosen policies can check Kubernetes objects";
            (report.problems).push(Problem::new(first.written.locate(""), cause));
        }
    }
    report.describe_rules(config);
    report.normalize();
    report
}

/// The groups and names of the kinds that the input has, or that its cluster serves.
fn kinds_of(inputs: &Inputs) -> BTreeSet<(String, String)> {
    let watched = inputs.events.iter().map(|event| &event.version);
    let ids = inputs
        .manifests
        .iter()
        .chain(watched)
        .map(|manifest| &manifest.id);
    let kinds = BTreeSet::from_iter(ids.map(|id| (&id.group, &id.kind))).into_iter();
    let kinds = kinds.map(|(group, kind)| (group.clone(), kind.clone()));
    kinds.chain(inputs.served.iter().cloned()).collect()
}

/// Lists as not judged each finding that an unread or misspelt object may disprove.
fn withhold_doubtful_findings(inputs: &Inputs, report: &mut Report) {
    let mut doubts = inputs.doubts.clone();
    for (manifest, problem) in inputs.near_misses() {
        doubts.add_unread(Some(&manifest.json), &problem);
        report.problems.push(problem);
    }
    for finding in std::mem::take(&mut report.findings) {
        match finding.premise.and_then(|premise| doubts.about(premise)) {
            Some(problem) => (report.unjudged).push(finding.into_unjudged(Reason::unread(problem))),
            None => report.findings.push(finding),
        }
    }
}

pub(crate) fn cluster_of(manifests: &[&Manifest]) -> Cluster {
    let mut cluster = Cluster::default();
    for manifest in manifests {
        cluster.insert(manifest.id.clone(), manifest.json.clone());
    }
    cluster
}

fn field_of(finding: &Finding) -> &str {
    finding.field.as_deref().unwrap_or("metadata.name")
}
