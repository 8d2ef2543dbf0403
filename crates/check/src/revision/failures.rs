//! What fails to be read or rendered of the new revision, and so makes objects seem to be gone.
//!
//! A failure does not excuse the deletions of a deployer that renders. That one prunes an object
//! whether or not a broken chart would make it again.

use std::collections::HashSet;

use fleetwarden_manifests::{Loss, Problem, Reason, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::pruning::{Deployer, DeployerKind};

use super::old_omissions::OldOmissions;
use super::placement::Placement;
use super::removal::{Removal, Trigger};
use crate::Report;

#[derive(Default)]
pub(super) struct Failures {
    /// The deployers that fail to render.
    deployers: HashSet<ObjectId>,
    /// The targets in which a deployer fails that may make any kind of object for others to read.
    targets: HashSet<Option<String>>,
    /// The targets that no deployer is known for, and that the change breaks.
    bare_targets: HashSet<Option<String>>,
    /// The files in which the change brings an error that is no failure to render, such as bad YAML.
    files: Vec<String>,
}

impl Failures {
    pub fn new(report: &Report, omissions: &OldOmissions, new: &Placement) -> Self {
        let mut failures = Self::default();
        for problem in (report.problems.iter()).filter(|problem| problem.loss == Loss::Objects) {
            let unrendered = (report.unjudged.iter()).filter(|entry| has_failed(entry, problem));
            let subjects = Vec::from_iter(unrendered.map(|entry| &entry.object));
            let owners = (subjects.iter()).flat_map(|id| new.inventories.of_deployer(id));
            let owners = Vec::from_iter(owners.filter(|owner| !owner.is_rendered));
            (failures.deployers).extend(owners.iter().map(|owner| owner.deployer.id.clone()));
            if omissions.had(problem, new) {
                // The old revision lacks the same objects, so none of them seems to be gone.
                continue;
            }
            let sources = owners.iter();
            let sources = sources.filter(|owner| owner.deployer.kind != DeployerKind::HelmRelease);
            (failures.targets).extend(sources.map(|owner| owner.target.clone()));
            if owners.is_empty() {
                let folders = subjects
                    .iter()
                    .map(|folder| new.relative(Some(&folder.name)));
                failures.bare_targets.extend(folders);
            }
            if subjects.is_empty() {
                failures.files.push(problem.location.file.clone());
            }
        }
        failures
    }

    /// Whether an object may seem to be deleted only because of a failure.
    pub fn may_explain(&self, removal: &Removal<'_>, old: &Placement, new: &Placement) -> bool {
        let first = removal.first();
        match first.trigger {
            Trigger::Unrendered(deployer) => self.deployers.contains(&deployer.id),
            Trigger::Gone => self.may_have_held(first.id, old),
            Trigger::Pruned(deployer) | Trigger::Reinstalled(deployer, _) => {
                self.may_alter_output(deployer, new)
            }
            Trigger::Hook | Trigger::Finalized { .. } => false,
        }
    }

    /// Whether an object that no deployer applies may be in what fails.
    fn may_have_held(&self, id: &ObjectId, old: &Placement) -> bool {
        let is_lost = |failed: &Option<String>| {
            // A failed target that the old revision lacks may be any other under a new name.
            old.has_in_target(id, failed) || old.clusters().all(|(to, _)| to.target != *failed)
        };
        !self.files.is_empty() || self.bare_targets.iter().any(is_lost)
    }

    /// Whether a deployer may render other objects than it would without the failures.
    fn may_alter_output(&self, deployer: &Deployer, new: &Placement) -> bool {
        let successors = Vec::from_iter(new.inventories.of_deployer(&deployer.id));
        let loses_objects = !self.files.is_empty() || !self.bare_targets.is_empty();
        if successors.is_empty() {
            // Only the files tell what an orphaned deployer prunes.
            return loses_objects || !self.targets.is_empty();
        }
        successors.iter().any(|next| {
            let loses_inputs = loses_objects || self.targets.contains(&next.target);
            self.files.iter().any(|file| next.reads(file))
                || (loses_inputs && next.deployer.reads_other_objects())
        })
    }
}

/// Whether an entry stands for the rendering that ends in this problem.
pub(super) fn has_failed(entry: &Unjudged, problem: &Problem) -> bool {
    matches!(entry.reason, Reason::Unrendered(_))
        && entry.location.order() == problem.location.order()
}
