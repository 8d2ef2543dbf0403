//! Finds the kinds in users' settings that match nothing, and the spelling that was meant.

use std::collections::BTreeSet;

use fleetwarden_rules::kubernetes::kinds::{self, CLUSTER, CORE_KINDS, group_and_version};
use fleetwarden_rules::{OwnKind, PolicyName};

/// The most letters of a kind or a group that may be wrong in a typo.
const MAX_TYPO_DISTANCE: usize = 2;

/// The other built-in kinds that people write rules for, by group.
#[rustfmt::skip]
const OTHER_KINDS: [(&str, &[&str]); 8] = [
    ("admissionregistration.k8s.io", &["MutatingWebhookConfiguration", "ValidatingAdmissionPolicy", "ValidatingWebhookConfiguration"]),
    ("coordination.k8s.io", &["Lease"]),
    ("discovery.k8s.io", &["EndpointSlice"]),
    ("gateway.networking.k8s.io", &["GRPCRoute", "Gateway", "GatewayClass", "HTTPRoute"]),
    ("networking.k8s.io", &["Ingress", "IngressClass", "NetworkPolicy"]),
    ("rbac.authorization.k8s.io", &["ClusterRole", "ClusterRoleBinding", "Role", "RoleBinding"]),
    ("scheduling.k8s.io", &["PriorityClass"]),
    ("storage.k8s.io", &["CSIDriver", "StorageClass"]),
];

/// The kinds that we know to exist, as groups and names.
pub(crate) struct KnownKinds<'k> {
    all: BTreeSet<(&'k str, &'k str)>,
    in_input: BTreeSet<(&'k str, &'k str)>,
}

impl<'k> KnownKinds<'k> {
    pub fn with(in_input: impl Iterator<Item = (&'k str, &'k str)>) -> Self {
        let in_input = BTreeSet::from_iter(in_input);
        let built_in = kinds::ALL
            .iter()
            .map(|kind| (kind.group, kind.name))
            .chain(CORE_KINDS.map(|kind| ("", kind)));
        Self {
            all: built_in
                .chain(
                    OTHER_KINDS
                        .iter()
                        .flat_map(|&(group, kinds)| kinds.iter().map(move |kind| (group, *kind))),
                )
                .chain(in_input.clone())
                .collect(),
            in_input,
        }
    }

    /// A warning if a kind in a policy's settings matches no known kind.
    pub fn warning_for(&self, policy: PolicyName, own: &OwnKind) -> Option<String> {
        if self
            .all
            .iter()
            .any(|(group, kind)| own.matches(group, kind))
        {
            return None;
        }
        let OwnKind {
            setting, pattern, ..
        } = own;
        let setting = format!("policies.{policy}.{setting}");
        let (group, kind) = group_and_version(pattern);
        let fault = match group {
            "" => "has no group, so it means a core kind, and matches nothing",
            _ => {
                "is no kind that fleetwarden knows or the input has, so its rule may match nothing"
            }
        };
        let hint = match self.nearest(group, kind) {
            Some(("", kind)) => format!("; did you mean `{kind}`?"),
            Some((group, kind)) => format!("; did you mean `{group}/{kind}`?"),
            None => String::new(),
        };
        Some(format!("{setting}: `{pattern}` {fault}{hint}"))
    }

    /// The known kind that differs from this one by a typo, or only by having a group.
    fn nearest(&self, group: &str, kind: &str) -> Option<(&'k str, &'k str)> {
        let distance = |written: &str, known: &str| {
            strsim::osa_distance(&written.to_lowercase(), &known.to_lowercase())
        };
        let near = self.all.iter().filter_map(|&known| {
            let in_name = distance(kind, known.1);
            let in_group = match distance(group, known.0) {
                far if group.is_empty() || group == "core" || known.0.starts_with(group) => {
                    far.min(1)
                }
                far => far,
            };
            let preference = (!self.in_input.contains(&known), known.0 != CLUSTER.group);
            (in_name <= MAX_TYPO_DISTANCE.min(kind.len() / 3) && in_group <= MAX_TYPO_DISTANCE)
                .then_some((in_name + in_group, preference, known))
        });
        near.min().map(|(_, _, known)| known)
    }
}

#[cfg(test)]
mod tests {
    use fleetwarden_rules::Timestamp;

    use crate::Config;

    fn warning(kind: &str) -> String {
        let config = format!(
            "policies: {{name-pattern: {{rules: [{{id: a, kinds: ['{kind}'], maxLength: 9}}]}}}}"
        );
        Config::read(config.as_bytes())
            .unwrap()
            .warnings(
                [("example.com", "Database")].into_iter(),
                Timestamp::from_unix(0),
            )
            .concat()
    }

    #[test]
    fn a_typo_gets_the_spelling_that_was_meant() {
        for (written, meant) in [
            ("Cluster", "cluster.x-k8s.io/Cluster"),
            ("cluster.x-k8s.io/Clustr", "cluster.x-k8s.io/Cluster"),
            ("cluster.k8s.io/Machines", "cluster.x-k8s.io/Machine"),
            ("hypershift/NodePool", "hypershift.openshift.io/NodePool"),
            ("networking.k8s.io/Ingres", "networking.k8s.io/Ingress"),
            ("Deployment", "apps/Deployment"),
            ("core/Configmap", "ConfigMap"),
            ("example.com/Databse", "example.com/Database"),
        ] {
            let warning = warning(written);
            assert!(
                warning.starts_with("policies.name-pattern.rules[0].kinds[0]: "),
                "{written}"
            );
            assert!(
                warning.ends_with(&format!("did you mean `{meant}`?")),
                "{warning}"
            );
        }
        assert!(warning("example.com/Queue").ends_with("may match nothing"));
    }

    #[test]
    fn a_kind_that_exists_gets_no_warning() {
        for kind in [
            "ConfigMap",
            "*",
            "*.x-k8s.io/Azure*",
            "example.com/Database",
            "networking.k8s.io/Ingress",
        ] {
            assert_eq!(warning(kind), "");
        }
    }
}
