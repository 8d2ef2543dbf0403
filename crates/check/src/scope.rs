//! The resources that each policy is registered for, from its `metadata.yml`.

use std::collections::HashMap;
use std::sync::LazyLock;

use fleetwarden_rules::{PolicyName, plural};
use serde::Deserialize;
use serde_json::Value;

use crate::ObjectId;
use crate::object::text;

macro_rules! metadata {
    ($($policy:literal),*) => {
        [$(($policy, include_str!(concat!("../../../policies/", $policy, "/metadata.yml")))),*]
    };
}

const METADATA: &[(&str, &str)] = &metadata!(
    "name-pattern",
    "ha-pdb",
    "deletion-conditions",
    "finalizer-guard",
    "condition-propagation"
);

#[derive(Deserialize)]
pub(crate) struct Scope {
    rules: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    api_groups: Vec<String>,
    resources: Vec<String>,
    operations: Vec<String>,
}

impl Scope {
    /// A raw policy's is empty.
    pub fn of(policy: PolicyName) -> &'static Self {
        static EMPTY: Scope = Scope { rules: Vec::new() };
        static ALL: LazyLock<HashMap<&str, Scope>> = LazyLock::new(|| {
            let read =
                |&(name, yaml): &(_, &str)| Some((name, crate::from_yaml(yaml.as_bytes()).ok()?));
            METADATA.iter().filter_map(read).collect()
        });
        ALL.get(policy.as_str()).unwrap_or(&EMPTY)
    }

    /// Whether a cluster would send the policy this request, in some API version.
    pub fn covers(&self, request: &Value) -> bool {
        let resource = match text(request, "/subResource") {
            "" => plural(text(request, "/kind/kind")),
            part => format!("{}/{part}", text(request, "/resource/resource")),
        };
        self.rules.iter().any(|rule| {
            has(&rule.api_groups, text(request, "/resource/group"))
                && has(&rule.resources, &resource)
                && has(&rule.operations, text(request, "/operation"))
        })
    }

    /// Whether the policy is registered for any write to this kind, or to a subresource of it.
    pub fn knows(&self, id: &ObjectId) -> bool {
        let resource = plural(&id.kind);
        self.rules.iter().any(|rule| {
            let mut parents = rule.resources.iter().filter_map(|it| it.split('/').next());
            has(&rule.api_groups, &id.group) && parents.any(|it| it == resource || it == "*")
        })
    }
}

fn has(list: &[String], word: &str) -> bool {
    list.iter().any(|it| it == word || it == "*")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::config::is_raw;
    use crate::request::{for_audit, for_scale};

    #[test]
    fn every_kubernetes_policy_has_a_scope() {
        for &policy in PolicyName::ALL {
            assert_eq!(
                Scope::of(policy).rules.is_empty(),
                is_raw(policy),
                "{policy}"
            );
        }
    }

    #[test]
    fn a_scope_goes_by_group_resource_and_subresource() {
        let object = |api_version, kind| json!({"apiVersion": api_version, "kind": kind});
        let scope = Scope::of(PolicyName::HaPdb);
        assert!(scope.covers(&for_audit(&object("apps/v1", "Deployment"))));
        assert!(scope.covers(&for_scale(&object("apps/v1", "Deployment"), &1.into())));
        assert!(!scope.covers(&for_audit(&object("other.test/v1", "Deployment"))));
        assert!(!scope.covers(&for_scale(&object("apps/v1", "ReplicaSet"), &1.into())));
    }
}
