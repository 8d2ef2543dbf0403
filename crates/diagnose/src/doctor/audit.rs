//! Whether the policies' rules fit the kinds that the cluster serves today.

use std::collections::BTreeSet;

use fleetwarden_manifests::text::count;
use fleetwarden_rules::OptionalKinds;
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
        let rules = Vec::from_iter(siblings.clone().flat_map(Installed::rules));
        let operators = policy.registration().optional_kinds.iter();
        for kinds in operators.filter(|kinds| !installed.lists(kinds.turned_off_by)) {
            faults.extend(unsent(discovery, kinds, &rules).map(|resources| {
                format!("{policy} is never sent {resources}, though it has rules for them.")
            }));
        }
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
        summary: format!("The audit scan covers all that the policies check: {}.", count(scanned.len(), "kind")),
        fix: "Run `helm upgrade`, which reads the served kinds again. With `helm template`, give them under `apiVersions`.".into(),
    }
}

/// Those of an operator's kinds that are served and that no rule names, in words. The chart
/// registers only the ones that were served when Helm ran.
fn unsent(discovery: &Discovery, kinds: &OptionalKinds, rules: &[&Rule]) -> Option<String> {
    let mut unsent = discovery.preferred().filter(|resource| {
        kinds.has(resource.group(), &resource.kind)
            && !(rules.iter()).any(|rule| names_resource(rule, resource, true))
    });
    let first = unsent.next()?;
    Some(match unsent.count() {
        0 => first.to_string(),
        others => format!("{first} and {}", count(others, "other kind")),
    })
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

#[cfg(test)]
mod tests {
    use fleetwarden_rules::PolicyName;
    use fleetwarden_rules::kubernetes::kinds::Scope;

    use super::*;

    #[test]
    fn an_operators_kinds_that_came_after_the_chart_are_named() {
        const GROUP: &str = "iam.aws.upbound.io";
        let resource = |kind: &str| Resource {
            api_version: format!("{GROUP}/v1beta1"),
            kind: kind.into(),
            plural: plural(kind),
            scope: Scope::Cluster,
        };
        let discovery = Discovery {
            resources: ["AccessKey", "Role", "User"].map(resource).into(),
            unread: Vec::new(),
        };
        let unsent_beside = |resources: &[&str]| {
            let rule = Rule {
                api_groups: vec![GROUP.into()],
                resources: resources.iter().map(ToString::to_string).collect(),
                ..Rule::default()
            };
            let operators = PolicyName::NamePattern.registration().optional_kinds.iter();
            Vec::from_iter(operators.filter_map(|kinds| unsent(&discovery, kinds, &[&rule])))
        };
        assert_eq!(
            unsent_beside(&[]),
            [format!("roles.{GROUP} and 1 other kind")]
        );
        assert_eq!(unsent_beside(&["roles"]), [format!("users.{GROUP}")]);
        assert_eq!(unsent_beside(&["roles", "users"]), [""; 0]);
    }
}
