//! `installer-forbidden`: the objects that an installer's RBAC does not let it apply.

mod grants;
mod model;
mod resources;
#[cfg(test)]
mod tests;

use fleetwarden_rules::{Action, Explanation, Level};
use serde_json::json;

use self::grants::Grants;
use self::model::{Access, Verb};
use self::resources::{Resource, Resources};
use crate::input::Manifest;
use crate::report::{Problem, Reported};
use crate::{Inputs, Report};

/// Stands where a finding names its policy: no module has this rule.
const POLICY: &str = "installer";
const RULE: &str = "installer-forbidden";

/// A user who applies manifests, and what RBAC lets that user do.
#[derive(Debug)]
pub struct Installer {
    user: String,
    grants: Grants,
    resources: Resources,
    problems: Vec<Problem>,
}

impl Installer {
    /// Takes the roles, bindings and CustomResourceDefinitions in `rbac`.
    pub fn new(user: &str, rbac: &Inputs) -> Self {
        let mut problems = rbac.problems.clone();
        let mut objects = Vec::new();
        for manifest in rbac
            .manifests
            .iter()
            .filter(|it| it.id.group == model::GROUP)
        {
            match model::RbacObject::read(&manifest.json) {
                Ok(object) => objects.push(object),
                Err((path, cause)) => {
                    let cause = format!("{}: {path}: {cause}", manifest.id);
                    problems.push(Problem::new(manifest.written.locate(&path), &cause));
                }
            }
        }
        let mut resources = Resources::default();
        resources.learn(&rbac.manifests);
        Self {
            user: user.to_owned(),
            grants: Grants::of(user, &objects),
            resources,
            problems,
        }
    }

    /// The name that stands for the rule's policy, and the rule's entry in the manual.
    pub fn explain() -> (&'static str, Explanation) {
        let mut entry = Explanation::new(RULE, Action::Deny);
        entry.what = "With `--installer`: the user may not create or patch an object.".into();
        entry.why = "A release that adds a kind fails halfway for everyone whose installer has narrow RBAC.".into();
        entry.example = "A chart gains a PodDisruptionBudget, and its ServiceAccount may only write Deployments.".into();
        entry.fix = "Add the RBAC rule that the finding prints.".into();
        (POLICY, entry)
    }

    /// Reports each plain object in `inputs` that the user may not both create and patch.
    pub fn check(&self, inputs: &Inputs) -> Report {
        let mut resources = self.resources.clone();
        resources.learn(&inputs.manifests);
        let standing = inputs.standing(&mut Report::default());
        let judge = |manifest: &Manifest| self.judge(manifest, &resources.of(&manifest.id));
        let mut report = Report {
            findings: standing.into_iter().filter_map(judge).collect(),
            problems: self.problems.clone(),
            ..Report::default()
        };
        report
            .rules
            .insert((POLICY, RULE.to_owned()), Self::explain().1);
        report
    }

    fn judge(&self, manifest: &Manifest, resource: &Resource) -> Option<Reported> {
        let id = &manifest.id;
        let namespace = if resource.namespaced {
            id.namespace.as_str()
        } else {
            ""
        };
        // A POST's URL has no name, so `resourceNames` cannot allow it.
        let create = Access {
            verb: Verb::Create,
            group: &id.group,
            resource: &resource.plural,
            namespace,
            name: "",
        };
        let is_namespace = id.group.is_empty() && id.kind == "Namespace";
        let patch = Access {
            verb: Verb::Patch,
            // The URL of a Namespace puts it inside itself.
            namespace: if is_namespace { &id.name } else { namespace },
            name: &id.name,
            ..create
        };
        let needed = [Some(create), (!manifest.generated).then_some(patch)];
        let refused = needed
            .into_iter()
            .flatten()
            .filter(|&access| !self.grants.allow(access));
        let verbs: Vec<_> = refused.map(|access| access.verb.as_str()).collect();
        if verbs.is_empty() {
            return None;
        }

        let (scope, role) = match namespace {
            "" => (
                "at cluster scope".to_owned(),
                "a ClusterRole that a ClusterRoleBinding gives",
            ),
            _ => (
                format!("in namespace {namespace}"),
                "a role that is bound there to",
            ),
        };
        let mut cause = format!(
            "{} may not {} {}{}{} {scope}.",
            self.user,
            verbs.join(" or "),
            resource.plural,
            if id.group.is_empty() { "" } else { "." },
            id.group,
        );
        // Server-side apply creates through a PATCH, whose URL has the name.
        let by_name = Access {
            name: &id.name,
            ..create
        };
        let can_apply =
            !manifest.generated && self.grants.allow(by_name) && self.grants.allow(patch);
        if can_apply {
            cause += " Only server-side apply can create it, since the grant is by name.";
        }
        let missing = Vec::from_iter(self.grants.missing(patch.namespace));
        if !missing.is_empty() {
            let missing = missing.join(", ");
            cause += &format!(" It is also bound to {missing}, which the RBAC input lacks.");
        }
        // JSON is YAML too, and keeps odd names as text.
        let (groups, plurals, verbs) = (json!([id.group]), json!([resource.plural]), json!(verbs));
        Some(Reported {
            policy: POLICY,
            rule: RULE.to_owned(),
            level: if can_apply { Level::Warn } else { Level::Deny },
            cause,
            fix: format!(
                "Add {{apiGroups: {groups}, resources: {plurals}, verbs: {verbs}}} to {role} this user."
            ),
            snippet: Some(format!(
                "- apiGroups: {groups}\n  resources: {plurals}\n  verbs: {verbs}\n"
            )),
            object: id.clone(),
            location: manifest.written.locate("kind"),
        })
    }
}
