//! Finds the kinds in users' settings that match nothing, and the spelling that was meant.

use std::collections::BTreeSet;

use fleetwarden_rules::kubernetes::kinds::{self, CLUSTER, CORE_KINDS, group_and_version};
use fleetwarden_rules::{OwnKind, PolicyName};

/// How many letters of a name or a group may be wrong in a slip.
const SLIP: usize = 2;

/// The other kinds of Kubernetes' own that people write rules for.
#[rustfmt::skip]
const OTHERS: [(&str, &[&str]); 8] = [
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
pub(crate) struct Known<'k> {
    all: BTreeSet<(&'k str, &'k str)>,
    in_input: BTreeSet<(&'k str, &'k str)>,
}

impl<'k> Known<'k> {
    pub fn with(in_input: impl Iterator<Item = (&'k str, &'k str)>) -> Self {
        let in_input = BTreeSet::from_iter(in_input);
        let built_in = kinds::ALL
            .iter()
            .map(|it| (it.group, it.name))
            .chain(CORE_KINDS.map(|it| ("", it)));
        Self {
            all: built_in
                .chain(
                    OTHERS
                        .iter()
                        .flat_map(|&(group, kinds)| kinds.iter().map(move |it| (group, *it))),
                )
                .chain(in_input.clone())
                .collect(),
            in_input,
        }
    }

    /// A line on a kind in a policy's settings, if it matches no known one.
    pub fn doubt(&self, policy: PolicyName, own: &OwnKind) -> Option<String> {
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
        match self.nearest(group, kind) {
            Some(("", kind)) => Some(format!(
                "{setting}: `{pattern}` {fault}; did you mean `{kind}`?"
            )),
            Some((group, kind)) => Some(format!(
                "{setting}: `{pattern}` {fault}; did you mean `{group}/{kind}`?"
            )),
            None => Some(format!("{setting}: `{pattern}` {fault}")),
        }
    }

    /// One that differs by a slip, or only in that it has a group.
    fn nearest(&self, group: &str, kind: &str) -> Option<(&'k str, &'k str)> {
        let distance =
            |a: &str, b: &str| strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase());
        let near = self.all.iter().filter_map(|&known| {
            let in_name = distance(kind, known.1);
            let in_group = match distance(group, known.0) {
                far if group.is_empty() || group == "core" || known.0.starts_with(group) => {
                    far.min(1)
                }
                far => far,
            };
            let preference = (!self.in_input.contains(&known), known.0 != CLUSTER.group);
            (in_name <= SLIP.min(kind.len() / 3) && in_group <= SLIP).then_some((
                in_name + in_group,
                preference,
                known,
            ))
        });
        near.min().map(|it| it.2)
    }
}

#[cfg(test)]
mod tests {
    use fleetwarden_rules::Timestamp;

    use crate::Config;

    fn remark(kind: &str) -> String {
        let config = format!(
            "policies: {{name-pattern: {{rules: [{{id: a, kinds: ['{kind}'], maxLength: 9}}]}}}}"
        );
        Config::read(config.as_bytes())
            .unwrap()
            .remarks(
                [("example.com", "Database")].into_iter(),
                Timestamp::from_unix(0),
            )
            .concat()
    }

    #[test]
    fn a_slip_gets_the_spelling_that_was_meant() {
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
            let remark = remark(written);
            assert!(
                remark.starts_with("policies.name-pattern.rules[0].kinds[0]: "),
                "{written}"
            );
            assert!(
                remark.ends_with(&format!("did you mean `{meant}`?")),
                "{remark}"
            );
        }
        assert!(remark("example.com/Queue").ends_with("may match nothing"));
    }

    #[test]
    fn a_kind_that_exists_gets_no_remark() {
        for kind in [
            "ConfigMap",
            "*",
            "*.x-k8s.io/Azure*",
            "example.com/Database",
            "networking.k8s.io/Ingress",
        ] {
            assert_eq!(remark(kind), "");
        }
    }
}
