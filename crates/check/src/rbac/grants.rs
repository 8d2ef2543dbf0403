//! What one user may do, as Kubernetes' RBAC authorizer would work it out.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::model::{RbacObject, RoleId};
use super::roles::Roles;
use super::rule::{Access, PolicyRule};
use super::rule_set::RuleSet;

/// The position of a [`RuleSet`] in [`Grants`].
pub type SetId = usize;

#[derive(Debug, Default)]
struct NamespaceGrants {
    /// The rule set of each role that the user has in other namespaces too.
    shared: Vec<SetId>,
    /// The single rule set for all the other roles.
    own: Option<SetId>,
    /// The roles that the user is bound to, and that the input does not hold.
    missing: BTreeSet<String>,
}

/// A user's rules. Those of a role are held once, in however many namespaces it is bound.
#[derive(Debug, Default)]
pub struct Grants {
    sets: Vec<RuleSet>,
    /// The grants of each namespace. The cluster-wide ones are under the empty name.
    scopes: BTreeMap<String, NamespaceGrants>,
}

impl Grants {
    pub fn of(user: &str, objects: &[RbacObject]) -> Self {
        let (roles, defaults) = (Roles::among(objects), PolicyRule::for_authenticated_users());
        let mut grants = Self::default();
        let mut own = BTreeMap::from([("", Vec::from_iter(&defaults))]);
        for (role, bindings) in bindings_by_role(user, objects) {
            let (rules, mut shared) = (roles.rules(role), None);
            for (&namespace, binding) in &bindings {
                let scope = grants.scopes.entry(namespace.to_owned()).or_default();
                match &rules {
                    None => scope.missing.extend([binding.role_ref.to_string()]),
                    Some(rules) if namespace.is_empty() || bindings.len() == 1 => {
                        own.entry(namespace).or_default().extend(rules);
                    }
                    Some(rules) => {
                        let set = shared.get_or_insert_with(|| add(&mut grants.sets, rules));
                        scope.shared.push(*set);
                    }
                }
            }
        }
        // Namespaces often have copies of one Role.
        let mut known = HashMap::new();
        for (namespace, rules) in &own {
            let set = known
                .entry(rules)
                .or_insert_with(|| add(&mut grants.sets, rules));
            grants
                .scopes
                .entry((*namespace).to_owned())
                .or_default()
                .own = Some(*set);
        }
        grants
    }

    pub fn allow(&self, access: Access<'_>) -> bool {
        let held = self.sets(&self.held_in(access.namespace));
        held.iter().any(|set| set.allows(access))
    }

    /// The sets that count in `namespace`, with those that count in more namespaces first.
    pub fn held_in(&self, namespace: &str) -> Vec<SetId> {
        let scopes = self.scopes(namespace);
        let held = scopes.flat_map(|scope| scope.shared.iter().chain(&scope.own));
        held.copied().collect()
    }

    /// The permissions that `rules` give and the `held` sets do not.
    pub fn lacking<'a>(
        &self,
        rules: impl IntoIterator<Item = &'a PolicyRule>,
        held: &[SetId],
    ) -> Vec<PolicyRule> {
        let held = self.sets(held);
        rules
            .into_iter()
            .flat_map(|rule| rule.beyond(&held))
            .collect()
    }

    /// The roles that count in `namespace` and could not be read.
    pub fn missing(&self, namespace: &str) -> BTreeSet<&str> {
        let missing = self.scopes(namespace).flat_map(|scope| &scope.missing);
        missing.map(String::as_str).collect()
    }

    pub fn sets(&self, ids: &[SetId]) -> Vec<&RuleSet> {
        ids.iter().filter_map(|id| self.sets.get(*id)).collect()
    }

    fn scopes(&self, namespace: &str) -> impl Iterator<Item = &NamespaceGrants> {
        let own = self.scopes.get(namespace).filter(|_| !namespace.is_empty());
        self.scopes.get("").into_iter().chain(own)
    }
}

fn add(sets: &mut Vec<RuleSet>, rules: &[&PolicyRule]) -> SetId {
    sets.push(RuleSet::new(rules));
    sets.len() - 1
}

/// For each of the user's roles, a binding in each namespace where the user has it.
fn bindings_by_role<'a>(
    user: &str,
    objects: &'a [RbacObject],
) -> BTreeMap<RoleId<'a>, BTreeMap<&'a str, &'a RbacObject>> {
    let mut by_role: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for binding in objects.iter().filter(|object| !object.is_role()) {
        let namespace = binding.metadata.namespace.as_str();
        let mut subjects = binding.subjects.iter();
        if subjects.any(|subject| subject.includes(user, namespace)) {
            let bindings = by_role.entry(binding.role_ref.id(namespace)).or_default();
            bindings.insert(namespace, binding);
        }
    }
    by_role
}
