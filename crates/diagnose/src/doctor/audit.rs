//! Whether the policies' rules fit the kinds that the cluster serves today.

use std::collections::BTreeSet;

use fleetwarden_manifests::text::count;
use fleetwarden_rules::kubernetes::kinds::{group_and_version, plural};

use super::Observation;
use crate::installed::{Installed, Rule};
use crate::{Discovery, Resource};

pub(super) fn coverage(discovery: &Discovery, policies: &[Installed]) -> Observation {
    let (mut faults, mut scanned) = (BTreeSet::new(), BTreeSet::new());
    for installed in policies {
        let (policy, audited) = (installed.policy, installed.audited());
        for (api_version, plural) in &audited {
            if discovery.serves(api_version, plural).is_none() {
                faults.insert(format!("The scanner skips all of {policy}, since {plural} is not served in {api_version}."));
            }
        }
        // The chart gives a policy a second object for the creations that must fail closed.
        let siblings = policies.iter().filter(|other| other.policy == policy);
        let own = installed
            .configured()
            .map(|configured| configured.own_kinds())
            .unwrap_or_default();
        for resource in discovery.preferred() {
            let is_resource = |(api_version, plural): &(String, &str)| {
                *plural == resource.plural && group_and_version(api_version).0 == resource.group()
            };
            let is_own = own.iter().any(|own_kind| {
                !own_kind.is_only_looked_up && own_kind.matches(resource.group(), &resource.kind)
            });
            let mut rules = siblings.clone().flat_map(Installed::rules);
            if audited.iter().any(is_resource) {
                scanned.insert(resource.to_string());
            } else if installed
                .audited_rules()
                .any(|rule| names_resource(rule, resource, is_own))
            {
                faults.insert(format!(
                    "{resource} is served, but {policy} does not audit it."
                ));
            } else if is_own
                && resource.plural != plural(&resource.kind)
                && !rules.any(|rule| names_resource(rule, resource, true))
            {
                faults.insert(format!("{policy} is never sent {resource}, which its settings name. Give that under `plurals`."));
            }
        }
    }
    Observation {
        faults: faults.into_iter().collect(),
        summary: format!("The audit scan covers all that the policies judge: {}.", count(scanned.len(), "kind")),
        fix: "Run `helm upgrade`, which reads the served kinds again. With `helm template`, give them under `apiVersions`.".into(),
    }
}

/// Whether a rule names a resource. A `*` may match more than was meant, so it counts only for the
/// kinds that the settings name.
fn names_resource(rule: &Rule, resource: &Resource, is_own: bool) -> bool {
    let has = |list: &[String], word: &str| {
        list.iter()
            .any(|entry| entry == word || (is_own && entry == "*"))
    };
    has(&rule.api_groups, resource.group()) && has(&rule.resources, &resource.plural)
}
