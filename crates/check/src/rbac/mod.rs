//! `installer-forbidden`: the objects that an installer's RBAC does not let it apply.

mod grants;
mod model;
mod refusal;
mod resources;
mod roles;
mod rule;
mod rule_set;
mod shortfall;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use fleetwarden_manifests::{Inputs, Loss, Problem, Reason};
use fleetwarden_rules::{Action, Explanation, Level};

use self::grants::Grants;
use self::model::RbacObject;
use self::refusal::{Apply, Refusal};
use self::resources::ApiResources;
use self::roles::Roles;
use self::shortfall::{Shortfalls, UnknownRole};
use crate::config::{INSTALLER, INSTALLER_RULE, InstallerSettings};
use crate::report::ReportedFinding;
use crate::{Config, Report};

/// A user who applies manifests, and what RBAC lets that user do.
///
/// ```
/// use fleetwarden_check::Installer;
/// use fleetwarden_manifests::{Inputs, Reader};
///
/// let no_roles = Inputs::default();
/// let service = b"{apiVersion: v1, kind: Service, metadata: {name: web}}";
/// let release = Reader::new("shop").read("web.yaml", service);
/// let report = Installer::new("alice", &no_roles).check(&release);
/// let cause = "alice may not create or patch services in namespace shop.";
/// assert_eq!(report.findings[0].cause, cause);
/// ```
#[derive(Debug)]
pub struct Installer {
    user: String,
    rbac: Vec<RbacObject>,
    grants: Grants,
    resources: ApiResources,
    problems: Vec<Problem>,
    /// The reason why no refusal is certain, if some of the RBAC input could not be read.
    unread: Option<Reason>,
    settings: InstallerSettings,
}

impl Installer {
    /// Takes the roles, bindings and CustomResourceDefinitions in `rbac`.
    pub fn new(user: &str, rbac: &Inputs) -> Self {
        let mut problems = rbac.problems.clone();
        let manifests = rbac.applied().manifests;
        let (mut objects, mut seen) = (Vec::new(), HashMap::new());
        for manifest in manifests {
            let Some(object) = RbacObject::read(manifest, &mut problems) else {
                continue;
            };
            if seen
                .insert(&manifest.id, &manifest.json)
                .is_some_and(|earlier| *earlier != manifest.json && !manifest.generated)
            {
                let cause = format!(
                    "wrappers give {} differently to several clusters; give --rbac those of one",
                    manifest.id
                );
                problems.push(Problem::new(manifest.written.locate(""), &cause));
            }
            objects.push(object);
        }
        let mut resources = ApiResources::default();
        resources.learn(&rbac.manifests);
        Self {
            user: user.to_owned(),
            grants: Grants::of(user, &objects),
            rbac: objects,
            resources,
            problems,
            unread: (rbac.problems.iter())
                .find(|problem| problem.loss == Loss::Objects)
                .map(Reason::unread),
            settings: InstallerSettings::default(),
        }
    }

    /// Takes the rule's level from a config file.
    pub fn configured(self, config: &Config) -> Self {
        let settings = config.installer;
        Self { settings, ..self }
    }

    /// The name that stands for the rule's policy, and the rule's entry in the manual.
    pub fn explain() -> (&'static str, Explanation) {
        let mut entry = Explanation::new(INSTALLER_RULE, Action::Deny);
        entry.what = "With `--installer`: the user may not create an object, or may not grant what a role or a binding grants. Lacking only `patch` is a warning.".into();
        entry.why = "A release that adds a kind fails halfway for everyone whose installer has narrow RBAC.".into();
        entry.example = "A chart gains a PodDisruptionBudget, and its ServiceAccount may only write Deployments.".into();
        entry.fix = "Add the RBAC rule that the finding prints.".into();
        (INSTALLER, entry)
    }

    /// Reports each plain object in `inputs` that the user may not create, or not change later.
    pub fn check(&self, inputs: &Inputs) -> Report {
        let mut report = Report::default();
        report.problems.clone_from(&self.problems);
        if self.settings.levels.forbidden == Some(Action::Off) {
            return report;
        }
        let mut resources = self.resources.clone();
        resources.learn(&inputs.manifests);
        let mut manifests = inputs.applied().manifests;
        // The objects that a wrapper sends to another cluster are applied by that cluster's agent.
        manifests.retain(|manifest| manifest.cluster.is_none());
        let applied: Vec<_> = manifests
            .iter()
            .map(|manifest| RbacObject::read(manifest, &mut report.problems))
            .collect();
        let new_roles = Roles::among(applied.iter().flatten());
        let old_roles = Roles::among(&self.rbac);
        let all_roles = Roles::among(self.rbac.iter().chain(applied.iter().flatten()));
        let mut shortfalls = Shortfalls::new(&self.grants);

        for (manifest, rbac) in manifests.iter().zip(&applied) {
            let (grants, resource) = (&self.grants, resources.of(&manifest.id));
            let write = Apply {
                grants,
                manifest,
                resource,
            };
            let mut refusals = Vec::from_iter(write.check_verbs());
            match rbac {
                Some(role) if role.is_role() => refusals.extend(write.check_escalation(role)),
                Some(binding) if !write.may_bind(binding) => {
                    let namespace = write.namespace();
                    let role = binding.role_ref.id(namespace);
                    // Rules that the input adds to an existing aggregated role also go to those who
                    // hold that role, so they do not count here.
                    let roles = if new_roles.has(role) {
                        &all_roles
                    } else {
                        &old_roles
                    };
                    match shortfalls.of(role, roles, namespace) {
                        Ok(lacking) => refusals
                            .extend(lacking.map(|rules| write.bind_refusal(binding, &rules))),
                        Err(UnknownRole) => {
                            let reason = Reason::UnknownRole(binding.role_ref.to_string());
                            report.unjudged.push(manifest.unjudged(reason));
                        }
                    }
                }
                _ => {}
            }
            match &self.unread {
                _ if refusals.is_empty() => {}
                Some(reason) => report.unjudged.push(manifest.unjudged(reason.clone())),
                None => report.findings.push(self.finding(&write, &refusals)),
            }
        }
        report.judged_any = !manifests.is_empty();
        report
            .rules
            .insert((INSTALLER, INSTALLER_RULE.to_owned()), Self::explain().1);
        report
    }

    fn finding(&self, write: &Apply<'_>, refusals: &[Refusal]) -> ReportedFinding {
        let causes: Vec<_> = refusals.iter().map(|refusal| &*refusal.cause).collect();
        let mut cause = format!("{} {}", self.user, causes.join(" It "));
        let missing = Vec::from_iter(self.grants.missing(write.namespace_of_patch()));
        if !missing.is_empty() {
            let missing = missing.join(", ");
            cause += &format!(" It is also bound to {missing}, which the RBAC input lacks.");
        }
        let rules: Vec<_> = refusals
            .iter()
            .map(|refusal| refusal.rule.to_string())
            .collect();
        let role = match write.namespace() {
            "" => "a ClusterRole that a ClusterRoleBinding gives",
            _ => "a role that is bound there to",
        };
        let level = match self.settings.levels.forbidden {
            Some(Action::Deny) => Level::Deny,
            Some(Action::Warn | Action::Off) => Level::Warn,
            None => refusal::level(refusals),
        };
        let snippet = refusals.iter().map(|refusal| refusal.rule.to_yaml());
        ReportedFinding {
            snippet: Some(snippet.collect()),
            ..ReportedFinding::outside_modules(
                (INSTALLER, INSTALLER_RULE),
                level,
                cause,
                format!("Add {} to {role} this user.", rules.join(" and ")),
                write.manifest.id.clone(),
                write.manifest.written.locate("kind"),
            )
        }
    }
}
