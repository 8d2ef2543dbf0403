//! The roles of a cluster, and the rules that each comes to.

use std::collections::{BTreeMap, BTreeSet};

use super::model::{RbacKind, RbacObject, RoleRef};
use super::rule::PolicyRule;

/// Roles by namespace and name. A ClusterRole's namespace is empty.
pub struct Roles<'a>(BTreeMap<(String, String), &'a RbacObject>);

impl<'a> Roles<'a> {
    /// Of two roles with one name, the later counts.
    pub fn among(objects: impl IntoIterator<Item = &'a RbacObject>) -> Self {
        let roles = objects.into_iter().filter(|it| it.is_role());
        Self(
            roles
                .map(|role| {
                    (
                        (role.metadata.namespace.clone(), role.metadata.name.clone()),
                        role,
                    )
                })
                .collect(),
        )
    }

    pub fn has(&self, role: &RoleRef, namespace: &str) -> bool {
        self.find(role, namespace).is_some()
    }

    /// The rules that a binding in `namespace` gives, if its role is here.
    pub fn rules(&self, role: &RoleRef, namespace: &str) -> Option<Vec<PolicyRule>> {
        // Every cluster has it, with the same rules.
        let is_admin = role.kind == RbacKind::ClusterRole && role.name == "cluster-admin";
        let found = self.find(role, namespace).map(|role| self.aggregated(role));
        found.or_else(|| is_admin.then(|| PolicyRule::everything().into()))
    }

    fn find(&self, role: &RoleRef, namespace: &str) -> Option<&'a RbacObject> {
        let namespace = if role.kind == RbacKind::Role {
            namespace
        } else {
            ""
        };
        let found = *self.0.get(&(namespace.to_owned(), role.name.clone()))?;
        (found.kind == role.kind).then_some(found)
    }

    /// A role's rules, through any depth of aggregation.
    fn aggregated(&self, role: &'a RbacObject) -> Vec<PolicyRule> {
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
                pending.extend(self.0.values().copied().filter(|source| {
                    source.kind == RbacKind::ClusterRole
                        && aggregation.selects(&source.metadata.labels)
                        && seen.insert(&source.metadata.name)
                }));
            }
        }
        rules
    }
}
