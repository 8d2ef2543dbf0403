//! What one user may do, as Kubernetes' RBAC authorizer would work it out.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{Access, Kind, PolicyRule, RbacObject};

/// Roles by namespace and name. A ClusterRole's namespace is empty.
type Roles<'a> = BTreeMap<(&'a str, &'a str), &'a RbacObject>;

#[derive(Debug, Default)]
struct Scope {
    rules: Vec<PolicyRule>,
    /// The roles that the user is bound to, and that the input does not hold.
    missing: BTreeSet<String>,
}

/// A user's rules by namespace, with the cluster-wide ones under the empty name.
#[derive(Debug, Default)]
pub struct Grants(BTreeMap<String, Scope>);

impl Grants {
    pub fn of(user: &str, objects: &[RbacObject]) -> Self {
        let (roles, bindings): (Vec<_>, Vec<_>) = objects
            .iter()
            .partition(|object| matches!(object.kind, Kind::Role | Kind::ClusterRole));
        let roles: Roles<'_> = roles
            .into_iter()
            .map(|role| ((&*role.metadata.namespace, &*role.metadata.name), role))
            .collect();

        let mut grants = Self::default();
        for binding in bindings {
            let namespace = binding.metadata.namespace.as_str();
            if !binding
                .subjects
                .iter()
                .any(|subject| subject.includes(user, namespace))
            {
                continue;
            }
            let (kind, name) = (binding.role_ref.kind, binding.role_ref.name.as_str());
            let key = (if kind == Kind::Role { namespace } else { "" }, name);
            let scope = grants.0.entry(namespace.to_owned()).or_default();
            match roles.get(&key).filter(|role| role.kind == kind) {
                Some(role) => scope.rules.extend(rules_of(role, &roles)),
                // Every cluster has it, with the same rule.
                None if key == ("", "cluster-admin") => scope.rules.push(PolicyRule::everything()),
                None => scope.missing.extend([format!("{kind:?} {name}")]),
            }
        }
        grants
    }

    pub fn allow(&self, access: Access<'_>) -> bool {
        let mut rules = self.scopes(access.namespace).flat_map(|scope| &scope.rules);
        rules.any(|rule| rule.allows(access))
    }

    /// The roles that count in `namespace` and could not be read.
    pub fn missing(&self, namespace: &str) -> BTreeSet<&str> {
        let missing = self.scopes(namespace).flat_map(|scope| &scope.missing);
        missing.map(String::as_str).collect()
    }

    fn scopes(&self, namespace: &str) -> impl Iterator<Item = &Scope> {
        [self.0.get(""), self.0.get(namespace)]
            .into_iter()
            .flatten()
    }
}

/// A role's rules, through any depth of aggregation.
fn rules_of<'a>(role: &'a RbacObject, roles: &Roles<'a>) -> Vec<PolicyRule> {
    let mut rules = Vec::new();
    let mut seen = BTreeSet::from([&role.metadata.name]);
    let mut pending = vec![role];
    while let Some(role) = pending.pop() {
        // The controller overwrites the rules that a manifest lists beside an aggregation. In
        // a dump they are its result, and its sources may have been left out.
        if role.aggregation_rule.is_none() || role.metadata.resource_version.is_some() {
            rules.extend_from_slice(&role.rules);
        }
        if let Some(aggregation) = &role.aggregation_rule {
            pending.extend(roles.values().copied().filter(|source| {
                source.kind == Kind::ClusterRole
                    && aggregation.selects(&source.metadata.labels)
                    && seen.insert(&source.metadata.name)
            }));
        }
    }
    rules
}
