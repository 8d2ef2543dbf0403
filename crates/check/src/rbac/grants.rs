//! What one user may do, as Kubernetes' RBAC authorizer would work it out.

use std::collections::{BTreeMap, BTreeSet};

use super::model::RbacObject;
use super::roles::Roles;
use super::rule::{Access, PolicyRule};

#[derive(Debug, Default)]
struct NamespaceGrants {
    rules: Vec<PolicyRule>,
    /// The roles that the user is bound to, and that the input does not hold.
    missing: BTreeSet<String>,
}

/// A user's rules by namespace, with the cluster-wide ones under the empty name.
#[derive(Debug, Default)]
pub struct Grants(BTreeMap<String, NamespaceGrants>);

impl Grants {
    pub fn of(user: &str, objects: &[RbacObject]) -> Self {
        let roles = Roles::among(objects);
        let mut grants = Self::default();
        grants.0.entry(String::new()).or_default().rules = PolicyRule::everyones().into();
        for binding in objects.iter().filter(|it| !it.is_role()) {
            let namespace = binding.metadata.namespace.as_str();
            if !binding
                .subjects
                .iter()
                .any(|subject| subject.includes(user, namespace))
            {
                continue;
            }
            let scope = grants.0.entry(namespace.to_owned()).or_default();
            match roles.rules(&binding.role_ref, namespace) {
                Some(rules) => scope.rules.extend(rules),
                None => scope.missing.extend([binding.role_ref.to_string()]),
            }
        }
        grants
    }

    pub fn allow(&self, access: Access<'_>) -> bool {
        let mut rules = self.scopes(access.namespace).flat_map(|scope| &scope.rules);
        rules.any(|rule| rule.allows(access))
    }

    /// What `rules` allow in `namespace`, and the user's own do not.
    pub fn lacking(&self, rules: &[PolicyRule], namespace: &str) -> Vec<PolicyRule> {
        let held: Vec<_> = self
            .scopes(namespace)
            .flat_map(|scope| &scope.rules)
            .collect();
        rules.iter().flat_map(|rule| rule.beyond(&held)).collect()
    }

    /// The roles that count in `namespace` and could not be read.
    pub fn missing(&self, namespace: &str) -> BTreeSet<&str> {
        let missing = self.scopes(namespace).flat_map(|scope| &scope.missing);
        missing.map(String::as_str).collect()
    }

    fn scopes(&self, namespace: &str) -> impl Iterator<Item = &NamespaceGrants> {
        [self.0.get(""), self.0.get(namespace)]
            .into_iter()
            .flatten()
    }
}
