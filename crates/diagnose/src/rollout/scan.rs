//! The reports of Kubewarden's audit scan. It writes one for each object, in either of two formats.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{Scope, group_and_version};
use fleetwarden_rules::{Finding, PolicyName};
use serde::Deserialize;

use super::event::rules_in;
use super::{Failing, policy_in};
use crate::{Coverage, Discovery, ObjectSource};

/// They differ in nothing that is read here.
const KINDS: [(&str, &str); 4] = [
    ("openreports.io", "Report"),
    ("openreports.io", "ClusterReport"),
    ("wgpolicyk8s.io", "PolicyReport"),
    ("wgpolicyk8s.io", "ClusterPolicyReport"),
];

#[derive(Deserialize)]
struct Report {
    #[serde(default)]
    scope: Reference,
    #[serde(default)]
    results: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reference {
    api_version: String,
    kind: String,
    namespace: String,
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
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
    coverage.miss(discovery.unread_of(|group| KINDS.iter().any(|it| it.0 == group)));
    let served = KINDS
        .iter()
        .filter_map(|(group, kind)| discovery.find(group, kind));
    let wanted = served.filter(|it| namespace.is_none() || it.scope == Scope::Namespaced);
    let lists =
        source.list_each::<Report>(&Vec::from_iter(wanted.map(|it| it.all().within(namespace))));
    let mut failing: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for Report { scope, results } in lists
        .into_iter()
        .filter_map(|it| coverage.keep(it))
        .flatten()
    {
        let object = ObjectId {
            group: group_and_version(&scope.api_version).0.to_owned(),
            namespace: scope.namespace,
            ..ObjectId::named(&scope.kind, &scope.name)
        };
        for entry in results.iter().filter(|it| it.source == "kubewarden") {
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
