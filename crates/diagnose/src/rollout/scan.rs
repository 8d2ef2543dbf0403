//! The reports of Kubewarden's audit scan. It writes one for each object, in either of two formats.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{Scope, group_and_version};
use fleetwarden_rules::{Finding, PolicyName};
use serde::Deserialize;

use super::event::rules_in;
use super::{Failing, policy_in};
use crate::{Coverage, Discovery, ObjectSource};

/// The kinds of report, which differ in no field that is read here.
const KINDS: [(&str, &str); 4] = [
    ("openreports.io", "Report"),
    ("openreports.io", "ClusterReport"),
    ("wgpolicyk8s.io", "PolicyReport"),
    ("wgpolicyk8s.io", "ClusterPolicyReport"),
];

#[derive(Deserialize)]
struct ScanReport {
    #[serde(default)]
    scope: ReportScope,
    #[serde(default)]
    results: Vec<ScanResult>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ReportScope {
    api_version: String,
    kind: String,
    namespace: String,
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ScanResult {
    source: String,
    policy: String,
    result: Verdict,
    message: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verdict {
    Fail,
    Error,
    #[default]
    #[serde(other)]
    Other,
}

pub(super) fn failing(
    source: &impl ObjectSource,
    discovery: &Discovery,
    namespace: Option<&str>,
    coverage: &mut Coverage,
) -> BTreeMap<PolicyName, Vec<Failing>> {
    coverage
        .add_unread(discovery.unread_of(|group| KINDS.iter().any(|(known, _)| *known == group)));
    let served = KINDS
        .iter()
        .filter_map(|(group, kind)| discovery.find(group, kind));
    let wanted =
        served.filter(|resource| namespace.is_none() || resource.scope == Scope::Namespaced);
    let lists = source.list_each::<ScanReport>(&Vec::from_iter(
        wanted.map(|resource| resource.all().within(namespace)),
    ));
    let mut failing: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for ScanReport { scope, results } in lists
        .into_iter()
        .filter_map(|list| coverage.ok_or_record(list))
        .flatten()
    {
        let object = ObjectId {
            group: group_and_version(&scope.api_version).0.to_owned(),
            namespace: scope.namespace,
            ..ObjectId::named(&scope.kind, &scope.name)
        };
        for entry in results.iter().filter(|entry| entry.source == "kubewarden") {
            let Some(policy) = policy_in(&entry.policy) else {
                continue;
            };
            let rules = match entry.result {
                Verdict::Fail => rules_in(&entry.message).collect(),
                Verdict::Error => vec![Finding::LOOKUP_FAILED],
                Verdict::Other => Vec::new(),
            };
            failing
                .entry(policy)
                .or_default()
                .extend(rules.into_iter().map(|rule| Failing {
                    rule: rule.into(),
                    object: object.clone(),
                }));
        }
    }
    if failing.is_empty() {
        coverage.note("the cluster has no result of an audit scan for these policies");
    }
    failing
        .into_iter()
        .map(|(policy, all)| (policy, Vec::from_iter(all)))
        .collect()
}
