//! The roles of a cluster, and the effective rules of each.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use fleetwarden_rules::kubernetes::LabelSelector;

use super::model::{RbacKind, RbacObject, RoleId};
use super::rule::PolicyRule;

/// Every cluster has `cluster-admin`, with the same rules.
static ADMIN_RULES: LazyLock<[PolicyRule; 2]> = LazyLock::new(PolicyRule::everything);

#[derive(Default)]
pub struct Roles<'a> {
    /// The roles by namespace and name. A ClusterRole's namespace is empty.
    by_name: BTreeMap<(&'a str, &'a str), &'a RbacObject>,
    cluster_roles: Vec<&'a RbacObject>,
    /// The ClusterRoles that have each label and value.
    by_label: HashMap<(&'a String, &'a String), Vec<&'a RbacObject>>,
}

impl<'a> Roles<'a> {
    /// Indexes the roles among these objects. Of two roles with one name, the later counts.
    pub fn among(objects: impl IntoIterator<Item = &'a RbacObject>) -> Self {
        let mut roles = Self::default();
        for role in objects.into_iter().filter(|object| object.is_role()) {
            let name = (&*role.metadata.namespace, &*role.metadata.name);
            roles.by_name.insert(name, role);
        }
        let all = roles.by_name.values().copied();
        for role in all.filter(|role| role.kind == RbacKind::ClusterRole) {
            roles.cluster_roles.push(role);
            for label in &role.metadata.labels {
                roles.by_label.entry(label).or_default().push(role);
            }
        }
        roles
    }

    pub fn has(&self, role: RoleId<'_>) -> bool {
        self.find(role).is_some()
    }

    /// The rules that a binding of this role gives, or `None` if the role is unknown.
    pub fn rules(&self, role: RoleId<'_>) -> Option<Vec<&'a PolicyRule>> {
        let is_admin = role == (RbacKind::ClusterRole, "", "cluster-admin");
        let found = self.find(role).map(|role| self.aggregated(role));
        found.or_else(|| is_admin.then(|| ADMIN_RULES.iter().collect()))
    }

    fn find(&self, (kind, namespace, name): RoleId<'_>) -> Option<&'a RbacObject> {
        let found = *self.by_name.get(&(namespace, name))?;
        (found.kind == kind).then_some(found)
    }

    /// A role's rules, through any depth of aggregation.
    fn aggregated(&self, role: &'a RbacObject) -> Vec<&'a PolicyRule> {
        let mut rules = Vec::new();
        let mut seen = BTreeSet::from([&role.metadata.name]);
        let mut applied = HashSet::new();
        let mut pending = vec![role];
        while let Some(role) = pending.pop() {
            // The controller overwrites the rules that a manifest lists beside an aggregation. In
            // a dump they are its result, and its sources may have been left out.
            if role.aggregation_rule.is_none() || role.metadata.resource_version.is_some() {
                rules.extend(&role.rules);
            }
            let selectors = (role.aggregation_rule.iter())
                .flat_map(|aggregation| &aggregation.cluster_role_selectors)
                .filter(|selector| applied.insert(*selector));
            let sources = selectors.flat_map(|selector| self.selected_by(selector));
            let mut sources =
                Vec::from_iter(sources.filter(|role| seen.insert(&role.metadata.name)));
            sources.sort_by_key(|source| &source.metadata.name);
            pending.append(&mut sources);
        }
        rules
    }

    fn selected_by(&self, selector: &'a LabelSelector) -> impl Iterator<Item = &'a RbacObject> {
        let labelled = (selector.match_labels.iter())
            .map(|label| self.by_label.get(&label).map_or(&[][..], Vec::as_slice));
        let fewest = labelled.min_by_key(|roles| roles.len());
        let candidates = fewest.unwrap_or(&self.cluster_roles).iter().copied();
        candidates
            .filter(|role| selector.matches(|key| role.metadata.labels.get(key).map(Into::into)))
    }
}
