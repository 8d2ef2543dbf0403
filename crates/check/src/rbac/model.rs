//! RBAC objects, and what each of their parts matches.

use std::collections::BTreeMap;
use std::fmt;

use fleetwarden_manifests::{Manifest, Problem};
use fleetwarden_rules::kubernetes::LabelSelector;
use fleetwarden_rules::upstream::controllers::service_account;
use serde::Deserialize;

use super::rule::PolicyRule;

pub const GROUP: &str = "rbac.authorization.k8s.io";

/// A Role, a ClusterRole or a binding of either kind.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RbacObject {
    pub kind: RbacKind,
    pub metadata: RbacMetadata,
    pub rules: Vec<PolicyRule>,
    pub aggregation_rule: Option<AggregationRule>,
    pub subjects: Vec<Subject>,
    pub role_ref: RoleRef,
}

impl RbacObject {
    /// Returns `None` for an object of another group, and for a malformed one, which it adds to
    /// `problems`.
    pub fn read(manifest: &Manifest, problems: &mut Vec<Problem>) -> Option<Self> {
        if manifest.id.group != GROUP {
            return None;
        }
        // Parsing goes through a `Value`, so that an error names no line of JSON that the user
        // never wrote.
        let value: serde_json::Value = serde_json::from_str(&manifest.json).unwrap_or_default();
        let read = serde_path_to_error::deserialize(value).map_err(|error| {
            let path = error.path().to_string();
            let cause = format!("{}: {path}: {}", manifest.id, error.inner());
            problems.push(Problem::new(manifest.written.locate(&path), &cause));
        });
        read.ok()
    }

    pub fn is_role(&self) -> bool {
        matches!(self.kind, RbacKind::Role | RbacKind::ClusterRole)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum RbacKind {
    #[default]
    Role,
    ClusterRole,
    RoleBinding,
    ClusterRoleBinding,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct RbacMetadata {
    pub name: String,
    pub namespace: String,
    pub labels: BTreeMap<String, String>,
    /// Only an object that was read back from a cluster has one.
    pub resource_version: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct RoleRef {
    pub kind: RbacKind,
    pub name: String,
}

/// A role's kind, namespace and name.
pub type RoleId<'a> = (RbacKind, &'a str, &'a str);

impl RoleRef {
    /// The role that this reference names, from a binding in `namespace`.
    pub fn id<'a>(&'a self, namespace: &'a str) -> RoleId<'a> {
        let is_namespaced = self.kind == RbacKind::Role;
        (
            self.kind,
            if is_namespaced { namespace } else { "" },
            &self.name,
        )
    }
}

impl fmt::Display for RoleRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {}", self.kind, self.name)
    }
}

#[derive(Debug, Deserialize)]
pub struct Subject {
    kind: SubjectKind,
    name: String,
    #[serde(default)]
    namespace: String,
}

#[derive(Debug, Deserialize)]
enum SubjectKind {
    User,
    Group,
    ServiceAccount,
}

impl Subject {
    /// Whether this subject is `user`, or a group that follows from the user's name.
    pub fn includes(&self, user: &str, binding_namespace: &str) -> bool {
        let account = service_account(user);
        match self.kind {
            SubjectKind::User => self.name == user,
            SubjectKind::ServiceAccount => {
                let namespace = match self.namespace.as_str() {
                    "" => binding_namespace,
                    given => given,
                };
                account == Some((namespace, &self.name))
            }
            SubjectKind::Group => {
                fleetwarden_manifests::request::groups_of(user).contains(&self.name)
            }
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AggregationRule {
    pub cluster_role_selectors: Vec<LabelSelector>,
}

impl AggregationRule {
    pub fn is_empty(&self) -> bool {
        self.cluster_role_selectors.is_empty()
    }
}
