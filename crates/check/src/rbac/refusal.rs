//! The checks that the API server makes of one write, and the words for those that fail.

use fleetwarden_manifests::Manifest;
use fleetwarden_rules::Level;
use fleetwarden_rules::kubernetes::kinds::NAMESPACE;

use super::grants::Grants;
use super::model::{AggregationRule, GROUP, RbacKind, RbacObject};
use super::resources::ApiResource;
use super::rule::{Access, PolicyRule};

/// How many of the rules that a user lacks are named.
const RULES_SHOWN: usize = 3;

/// One object that a user is to apply.
pub struct Apply<'a> {
    pub grants: &'a Grants,
    pub manifest: &'a Manifest,
    pub resource: ApiResource,
}

/// One check that fails.
pub struct Refusal {
    /// What the user may not do, as it follows their name.
    pub cause: String,
    /// The rule that would allow the write.
    pub rule: PolicyRule,
    /// Whether the refusal stops a POST, by which kubectl and Helm 3 create an object.
    stops_post: bool,
    /// Whether the refusal stops a server-side apply, which creates through a PATCH.
    stops_apply: bool,
}

/// Returns `Deny` if the object cannot be created in any way, and `Warn` otherwise.
pub fn level(refusals: &[Refusal]) -> Level {
    let stops = |way: fn(&Refusal) -> bool| refusals.iter().any(way);
    if stops(|refusal| refusal.stops_post) && stops(|refusal| refusal.stops_apply) {
        Level::Deny
    } else {
        Level::Warn
    }
}

impl<'w> Apply<'w> {
    /// The namespace in which the object is created. It is empty at cluster scope.
    pub fn namespace(&self) -> &'w str {
        if self.resource.namespaced {
            &self.manifest.id.namespace
        } else {
            ""
        }
    }

    /// The namespace in which a patch is authorized. For a Namespace, that is the Namespace itself.
    pub fn namespace_of_patch(&self) -> &str {
        let id = &self.manifest.id;
        if id.is(&NAMESPACE) {
            &id.name
        } else {
            self.namespace()
        }
    }

    /// The user must be allowed to create the object, and to patch it at the next release.
    pub fn check_verbs(&self) -> Option<Refusal> {
        let Manifest { id, generated, .. } = self.manifest;
        let patch = Access {
            namespace: self.namespace_of_patch(),
            ..self.access("patch", &id.name)
        };
        // A POST's URL has no name, so `resourceNames` cannot allow it.
        let may_post = self.grants.allow(self.access("create", ""));
        let may_patch = *generated || self.grants.allow(patch);
        let may_apply =
            !generated && may_patch && self.grants.allow(self.access("create", &id.name));
        let (verbs, remark): (&[_], _) = match (may_post, may_patch) {
            (true, true) => return None,
            (true, false) => (
                &["patch"],
                " It can create this object, but neither change it nor use server-side apply.",
            ),
            (false, true) if may_apply => (&["create"], BY_NAME),
            (false, true) => (&["create"], ""),
            (false, false) => (&["create", "patch"], ""),
        };
        let (plural, dot) = (
            &self.resource.plural,
            if id.group.is_empty() { "" } else { "." },
        );
        Some(Refusal {
            cause: format!(
                "may not {} {plural}{dot}{} {}.{remark}",
                verbs.join(" or "),
                id.group,
                self.scope()
            ),
            rule: PolicyRule::new(verbs, &id.group, plural, ""),
            stops_post: !may_post,
            stops_apply: !may_apply,
        })
    }

    /// Whoever writes a role must hold all that it allows, or `escalate`.
    pub fn check_escalation(&self, role: &RbacObject) -> Option<Refusal> {
        if self.grants.allow(self.access("escalate", "")) {
            return None;
        }
        let aggregates = !role
            .aggregation_rule
            .as_ref()
            .is_none_or(AggregationRule::is_empty);
        let held_in = |namespace| self.grants.held_in(namespace);
        let (why, lacking) = if aggregates {
            let lacking = self.grants.lacking(&PolicyRule::everything(), &held_in(""));
            (", which an aggregationRule can gather", lacking)
        } else {
            (
                "",
                self.grants.lacking(&role.rules, &held_in(self.namespace())),
            )
        };
        let Manifest { id, generated, .. } = self.manifest;
        let may_apply = !generated && self.grants.allow(self.access("escalate", &id.name));
        let remark = if may_apply { BY_NAME } else { "" };
        let (plural, scope) = (&self.resource.plural, self.scope());
        Some(Refusal {
            cause: format!(
                "may not escalate {plural} {scope}, and does not itself hold {}{why}.{remark}",
                listed(&lacking, lacking.len())?
            ),
            rule: PolicyRule::new(&["escalate"], GROUP, plural, ""),
            stops_post: true,
            stops_apply: !may_apply,
        })
    }

    /// Whether the user may bind this binding's role, whatever that allows.
    pub fn may_bind(&self, binding: &RbacObject) -> bool {
        self.grants.allow(Access {
            resource: role_resource(binding),
            ..self.access("bind", &binding.role_ref.name)
        })
    }

    /// The refusal for a user who may not `bind` the role, and does not hold its rules in
    /// `lacking`.
    pub fn bind_refusal(&self, binding: &RbacObject, lacking: &str) -> Refusal {
        let (role, scope) = (&binding.role_ref, self.scope());
        Refusal {
            cause: format!("may not bind {role} {scope}, and does not itself hold {lacking}."),
            rule: PolicyRule::new(&["bind"], GROUP, role_resource(binding), &role.name),
            stops_post: true,
            stops_apply: true,
        }
    }

    fn access<'a>(&'a self, verb: &'a str, name: &'a str) -> Access<'a> {
        Access {
            verb,
            group: &self.manifest.id.group,
            resource: &self.resource.plural,
            namespace: self.namespace(),
            name,
        }
    }

    fn scope(&self) -> String {
        match self.namespace() {
            "" => "at cluster scope".to_owned(),
            namespace => format!("in namespace {namespace}"),
        }
    }
}

const BY_NAME: &str = " Only server-side apply can create it, since the grant is by name.";

fn role_resource(binding: &RbacObject) -> &'static str {
    if binding.role_ref.kind == RbacKind::Role {
        "roles"
    } else {
        "clusterroles"
    }
}

/// Names the first few of `count` rules. Returns `None` if there are no rules.
pub fn listed(rules: impl IntoIterator<Item = impl ToString>, count: usize) -> Option<String> {
    let shown = rules.into_iter().take(RULES_SHOWN.min(count));
    let shown = Vec::from_iter(shown.map(|rule| rule.to_string()));
    match count - shown.len() {
        _ if count == 0 => None,
        0 => Some(shown.join(", ")),
        more => Some(format!("{} and {more} more", shown.join(", "))),
    }
}
