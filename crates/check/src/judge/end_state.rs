//! Judges plain objects as an end state. The objects of each cluster are judged together.

use std::collections::{BTreeMap, HashSet};

use fleetwarden_manifests::read::Document;
use fleetwarden_manifests::{Inputs, Location, Manifest, Problem, Reason, Remote, Role, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::POD_DISRUPTION_BUDGET;
use fleetwarden_rules::{
    Certainty, Configured, EndState, Finding, Lack, Needs, PolicyName, World, placeholder,
};

use super::{budget_pods, cluster_of, field_of};
use crate::report::ReportedFinding;
use crate::world::OfflineWorld;
use crate::{Clock, Config, Report};

pub(super) fn judge(
    manifests: &[&Manifest],
    inputs: &Inputs,
    config: &Config,
    clock: Clock,
    report: &mut Report,
) {
    let mut clusters: BTreeMap<Option<&Remote>, Vec<&Manifest>> = BTreeMap::new();
    for manifest in manifests {
        let own = clusters.entry(manifest.cluster.as_deref());
        own.or_default().push(manifest);
    }
    let is_budget =
        |manifest: &&Manifest| POD_DISRUPTION_BUDGET.is(&manifest.id.group, &manifest.id.kind);
    let budgets = Vec::from_iter(manifests.iter().copied().filter(is_budget));
    for (remote, own) in clusters {
        let cluster = &cluster_of(&own);
        let world = OfflineWorld { cluster, clock };
        let mut found = Report::default();
        judge_objects(&own, config.policies(), &world, &mut found);

        let may_reach = |theirs: Option<&Remote>| match (remote, theirs) {
            (Some(ours), Some(theirs)) => ours.may_overlap(theirs),
            (ours, theirs) => ours == theirs,
        };
        let others = budgets
            .iter()
            .filter(|budget| budget.cluster.as_deref() != remote);
        let others = others.copied().chain(&inputs.neighbours);
        let others = Vec::from_iter(others.filter(|budget| may_reach(budget.cluster.as_deref())));
        let uncovered = without_budget(&[&own[..], &others].concat(), &others, config, &world);
        let spots = inputs
            .blind_spots
            .iter()
            .filter(|spot| may_reach(spot.cluster.as_deref()));
        budget_pods::list_unknown(&own, &Vec::from_iter(spots.clone()), &mut found);
        budget_pods::add_setters(&own, &mut found.findings);
        let source_of_budget = |workload: &ObjectId| -> Option<Location> {
            let is_covered = uncovered
                .as_ref()
                .is_some_and(|uncovered| !uncovered.contains(workload));
            let sibling = others
                .iter()
                .find(|budget| is_covered && budget.id.namespace == workload.namespace);
            let object = spots.clone().next().and_then(|_| cluster.object(workload));
            let unread =
                object.and_then(|object| spots.clone().find(|spot| spot.reach.has(&object)));
            (sibling.map(|budget| budget.written.locate("")))
                .or(unread.map(|spot| spot.location.clone()))
        };
        for finding in found.findings {
            let is_missing = finding.lacks_budget();
            match is_missing
                .then(|| source_of_budget(&finding.object))
                .flatten()
            {
                Some(source) => {
                    (report.unjudged).push(finding.into_unjudged(Reason::BudgetMayCome(source)))
                }
                None => report.findings.push(finding),
            }
        }
        report.problems.extend(found.problems);
        report.unjudged.extend(found.unjudged);
    }
    report.checked += manifests.len();
}

/// The workloads that lack a budget even among `all`, which includes `others`. Returns `None` if
/// there are no `others`, since the answer is then known already.
fn without_budget(
    all: &[&Manifest],
    others: &[&Manifest],
    config: &Config,
    world: &OfflineWorld<'_>,
) -> Option<HashSet<ObjectId>> {
    others.first()?;
    let mut report = Report::default();
    judge_objects(
        all,
        config.policies_needing(Needs::Namespace),
        world,
        &mut report,
    );
    let missing = (report.findings.into_iter()).filter(ReportedFinding::lacks_budget);
    Some(missing.map(|finding| finding.object).collect())
}

pub(super) fn judge_objects<'c>(
    manifests: &[&Manifest],
    policies: impl Iterator<Item = &'c Configured>,
    world: &dyn World,
    report: &mut Report,
) {
    let objects: Vec<&str> = manifests.iter().map(|manifest| &*manifest.json).collect();
    let state = EndState::parse(&objects);
    for policy in policies.filter(|policy| !policy.name().is_raw()) {
        for (manifest, findings) in manifests.iter().zip(policy.survey_parsed(&state, world)) {
            for finding in findings {
                record(finding, policy.name(), manifest, report);
            }
        }
    }
}

/// Adds a finding to the report as a fault, as an error, or as an object that was not judged.
fn record(finding: Finding, policy: PolicyName, manifest: &Manifest, report: &mut Report) {
    let location = manifest.written.locate(field_of(&finding));
    let is_malformed = finding.rule == Finding::MALFORMED_FIELD;
    let reason = if let Certainty::NotChecked(lack) = &finding.certainty {
        Some(match lack {
            Lack::Object(other) => Reason::Lacks(ObjectId::clone(other)),
            Lack::Fact => Reason::Other(finding.cause.clone()),
        })
    } else if is_malformed && holds_placeholder(manifest, field_of(&finding)) {
        Some(Reason::Placeholder(field_of(&finding).to_owned()))
    } else {
        let is_patch = manifest.partial && manifest.role != Role::Plain;
        (is_patch || manifest.role == Role::Unsettled).then_some(Reason::Unsettled)
    };
    let object = manifest.id.clone();
    if let Some(reason) = reason {
        report.unjudged.push(Unjudged {
            object,
            location,
            reason,
        });
    } else if is_malformed || finding.rule == Finding::LOOKUP_FAILED {
        let cause = format!("{object}: {}", finding.cause.trim_end_matches('.'));
        report.problems.push(Problem::in_field(location, &cause));
    } else {
        let setters = manifest.written.set_at(field_of(&finding));
        let replacement = finding.replacement.as_ref();
        let mut finding = ReportedFinding {
            is_wrapped: manifest.cluster.is_some(),
            edit: replacement.and_then(|replacement| manifest.written.edit("", replacement)),
            ..ReportedFinding::new(policy, finding, object, location)
        };
        finding.add_setters(setters);
        if policy.checks().points_to_chart
            && let Some(chart) = chart_of(manifest)
        {
            finding.fix += &format!(
                " It comes from chart {chart}: make the change in its values or templates."
            );
        }
        if finding.is_wrapped && finding.lacks_budget() {
            finding.fix += " Put it beside the workload, so that it reaches the same cluster.";
        }
        report.findings.push(finding);
    }
}

fn holds_placeholder(manifest: &Manifest, field: &str) -> bool {
    Document::field(&manifest.json, field)
        .is_some_and(|value| value.starts_with('"') && placeholder::is_open(value))
}

/// The chart that rendered an object, or that installed a stored one.
fn chart_of(manifest: &Manifest) -> Option<String> {
    if let Some(template) = manifest.written.template() {
        let folder = template.split("/templates/").next()?;
        return folder.rsplit('/').next().map(String::from);
    }
    let field = |path| serde_json::from_str(Document::field(&manifest.json, path)?).ok();
    let release: String = field("metadata.annotations.meta.helm.sh/release-name")?;
    field("metadata.labels.helm.sh/chart").or(Some(format!("of release {release}")))
}
