//! Relates a PodDisruptionBudget to where its pods come from, which may be outside the input.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use fleetwarden_manifests::read::Document;
use fleetwarden_manifests::{BlindSpot, Manifest, Reason};
use fleetwarden_rules::kubernetes::kinds::{POD, POD_DISRUPTION_BUDGET};
use fleetwarden_rules::kubernetes::{ObjectId, Selector};
use fleetwarden_rules::{Json, Level, Premise};
use serde_json::value::RawValue;

use crate::{Report, ReportedFinding};

/// Where an object that is no Pod has the labels of its pods.
const TEMPLATE_LABELS: [&str; 2] = [
    "spec.template.metadata.labels",
    "spec.jobTemplate.spec.template.metadata.labels",
];

type Labels = BTreeMap<String, String>;

/// The pods' labels and the budgets' selectors of some objects, by namespace.
#[derive(Clone, Default)]
pub(super) struct PodLinks {
    labels: HashMap<String, HashSet<Labels>>,
    selectors: HashMap<String, HashSet<Selector<'static>>>,
}

impl PodLinks {
    pub fn add(&mut self, id: &ObjectId, json: &str) {
        if let Some(labels) = pod_labels(id, json) {
            (self.labels.entry(id.namespace.clone()).or_default()).insert(labels);
        } else if let Some(selector) = budget_selector(id, json) {
            (self.selectors.entry(id.namespace.clone()).or_default()).insert(selector.into_owned());
        }
    }

    /// Whether this is a workload that none of the budgets selects, or a budget that selects none
    /// of the workloads.
    pub fn leave_out(&self, Manifest { id, json, .. }: &Manifest) -> bool {
        if let Some(labels) = pod_labels(id, json) {
            let mut selectors = self.selectors.get(&id.namespace).into_iter().flatten();
            return !selectors.any(|selector| selects(selector, &labels));
        }
        let mut workloads = self.labels.get(&id.namespace).into_iter().flatten();
        id.is(&POD_DISRUPTION_BUDGET)
            && !budget_selector(id, json)
                .is_some_and(|selector| workloads.any(|labels| selects(&selector, labels)))
    }
}

fn pod_labels(id: &ObjectId, json: &str) -> Option<Labels> {
    let paths = match id.is(&POD) {
        true => &["metadata.labels"][..],
        false => &TEMPLATE_LABELS,
    };
    let labels = (paths.iter()).find_map(|path| Document::field(json, path))?;
    serde_json::from_str(labels).ok()
}

/// The object's selector, if it is a budget that can select a pod.
fn budget_selector<'j>(id: &ObjectId, json: &'j str) -> Option<Selector<'j>> {
    if !id.is(&POD_DISRUPTION_BUDGET) {
        return None;
    }
    let api_version = Document::field(json, "apiVersion")?.trim_matches('"');
    let selector = Document::field(json, "spec.selector")?;
    let selector = Json::from(serde_json::from_str::<&RawValue>(selector).ok()?);
    let selector = Selector::of_budget(api_version, selector).ok()?;
    (selector != Selector::Nothing).then_some(selector)
}

fn selects(selector: &Selector<'_>, labels: &Labels) -> bool {
    selector.matches(|key| labels.get(key).map(|value| Cow::from(value.as_str())))
}

/// The objects that make pods, with their pods' labels, by namespace.
struct Workloads<'m>(HashMap<&'m str, Vec<(&'m Manifest, Labels)>>);

impl<'m> Workloads<'m> {
    fn among(manifests: impl Iterator<Item = &'m Manifest>) -> Self {
        let mut by_namespace: HashMap<_, Vec<_>> = HashMap::new();
        for manifest in manifests {
            if let Some(labels) = pod_labels(&manifest.id, &manifest.json) {
                let workloads = by_namespace.entry(manifest.id.namespace.as_str());
                workloads.or_default().push((manifest, labels));
            }
        }
        Self(by_namespace)
    }

    fn under(&self, budget: &Manifest, selector: &Selector<'_>) -> Vec<&'m Manifest> {
        let workloads = self
            .0
            .get(budget.id.namespace.as_str())
            .into_iter()
            .flatten();
        let selected = workloads.filter(|(_, labels)| selects(selector, labels));
        selected.map(|(manifest, _)| *manifest).collect()
    }
}

/// Each budget that can select a pod, with its selector.
fn budgets<'m>(manifests: &[&'m Manifest]) -> impl Iterator<Item = (&'m Manifest, Selector<'m>)> {
    let budgets = manifests.iter().copied();
    budgets.filter_map(|budget| Some((budget, budget_selector(&budget.id, &budget.json)?)))
}

fn counts_pods(finding: &ReportedFinding) -> bool {
    finding.premise == Some(Premise::AllPods)
}

/// Lists as not checked each budget whose pods may come from what was not rendered, and withdraws
/// the findings that rest on its number of pods.
///
/// That is a budget which selects no pod of the input, or selects all pods, or selects by the name
/// of the release or the chart.
pub(super) fn list_unknown(manifests: &[&Manifest], spots: &[&BlindSpot], report: &mut Report) {
    if spots.is_empty() {
        return;
    }
    let workloads = Workloads::among(manifests.iter().copied());
    // A budget that is denied whatever its pods are needs no more checking.
    let denials = report.findings.iter();
    let denials = denials.filter(|finding| finding.level == Level::Deny && !counts_pods(finding));
    let denied: HashSet<_> = denials.map(|finding| &finding.object).collect();
    let mut listed = HashSet::new();
    for (budget, selector) in budgets(manifests).filter(|(budget, _)| !denied.contains(&budget.id))
    {
        let mut near = spots.iter().filter(|spot| {
            (spot.reach.namespace.as_ref())
                .is_none_or(|namespace| *namespace == budget.id.namespace)
        });
        let wanted = selector
            .requirements()
            .iter()
            .flat_map(|term| term.wanted());
        let wanted = Vec::from_iter(wanted.map(|value| &**value));
        let named = (near.clone())
            .find(|spot| (spot.reach.names.iter()).any(|name| wanted.contains(&name.as_str())));
        let is_open =
            || selector.requirements().is_empty() || workloads.under(budget, &selector).is_empty();
        if let Some(spot) = named.or_else(|| near.next().filter(|_| is_open())) {
            let reason = Reason::PodsMayCome(spot.location.clone());
            report.unjudged.push(budget.unjudged(reason));
            listed.insert(&budget.id);
        }
    }
    (report.findings).retain(|finding| !(counts_pods(finding) && listed.contains(&finding.object)));
}

/// Adds to each finding that rests on a budget's number of pods the places that set that number.
pub(super) fn add_setters(manifests: &[&Manifest], findings: &mut [ReportedFinding]) {
    if !findings.iter().any(counts_pods) {
        return;
    }
    let rendered = manifests.iter().copied();
    let workloads = Workloads::among(rendered.filter(|manifest| manifest.written.has_setters()));
    let selectors = budgets(manifests).map(|(budget, selector)| (&budget.id, (budget, selector)));
    let selectors: HashMap<_, _> = selectors.collect();
    for finding in findings.iter_mut().filter(|finding| counts_pods(finding)) {
        if let Some((budget, selector)) = selectors.get(&finding.object) {
            for workload in workloads.under(budget, selector) {
                finding.add_setters(workload.written.set_at("spec.replicas"));
            }
        }
    }
}
