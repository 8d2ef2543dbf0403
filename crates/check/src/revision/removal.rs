//! Why a deployer deletes an object, and the order of changes in which it does not.

use std::rc::Rc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::upstream::pruning::{
    ARGO_FINALIZER, ARGO_SYNC_OPTIONS, Approval, Deployer, DeployerKind, Effect,
    HELM_RESOURCE_POLICY, RESOURCE_SET_PRUNE,
};

use crate::ReportedFinding;

/// The deletion of one object.
#[derive(Clone)]
pub(super) struct Removal<'a> {
    pub id: &'a ObjectId,
    /// Whether the deletion waits for a person. It is never [`Effect::Keeps`].
    pub effect: Effect,
    pub trigger: Trigger<'a>,
}

#[derive(Clone)]
pub(super) enum Trigger<'a> {
    /// The object has left the files, which do not say what applies it.
    Gone,
    /// The deployer no longer renders the object.
    Pruned(&'a Deployer),
    /// The deployer cannot be rendered any more, so it may or may not prune the object.
    Unrendered(&'a Deployer),
    /// The object has become a hook.
    Hook,
    /// This part of a HelmRelease's identity has changed.
    Reinstalled(&'a Deployer, &'static str),
    /// The deployer is deleted, and takes its objects along.
    Finalized {
        deployer: &'a Deployer,
        cause: Rc<Removal<'a>>,
        /// Whether the new revision makes the same deployer again.
        returns: bool,
    },
}

impl<'a> Removal<'a> {
    /// The removal of an object that has left the files.
    pub fn gone(id: &'a ObjectId) -> Self {
        Self {
            id,
            effect: Effect::Deletes,
            trigger: Trigger::Gone,
        }
    }

    /// The removal that starts the cascade which ends in this one.
    pub fn first(&self) -> &Self {
        match &self.trigger {
            Trigger::Finalized { cause, .. } => cause.first(),
            _ => self,
        }
    }

    /// The deployer whose output would tell whether the deletion happens, if it does hang on one.
    pub fn unrendered_deployer(&self) -> Option<&'a Deployer> {
        match self.first().trigger {
            Trigger::Unrendered(deployer) => Some(deployer),
            _ => None,
        }
    }

    /// The key by which the surest of several removals is the greatest.
    pub fn certainty(&self) -> (bool, Effect) {
        (self.unrendered_deployer().is_none(), self.effect)
    }

    /// Adds to a finding on a deletion how the change leads to it, and the order that avoids it.
    pub fn explain(&self, finding: &mut ReportedFinding, is_made_again: bool) {
        if let Some(explanation) = self.explanation() {
            finding.cause += &format!(" {explanation}");
        }
        if let Some(condition) = self.condition() {
            finding.cause += &format!(" That happens {condition}.");
        }
        match (self.precaution(), &self.trigger) {
            (_, Trigger::Hook) => finding.fix = "Take the hook annotation off it.".to_owned(),
            (Some(edit), _) if is_made_again => {
                finding.fix = format!(
                    "To keep it, first {edit} in a change of its own. Make this change once that one \
                     is deployed."
                );
            }
            (Some(edit), _) => {
                finding.fix += &format!(" To keep it running instead, first {edit}.")
            }
            (None, _) => {}
        }
    }

    /// The sentences that say how the change leads to the deletion.
    fn explanation(&self) -> Option<String> {
        let id = self.id;
        Some(match &self.trigger {
            Trigger::Gone | Trigger::Unrendered(_) => return None,
            Trigger::Pruned(deployer) => {
                format!("{} no longer has {id}, and so prunes it.", deployer.id)
            }
            Trigger::Hook => format!("{id} becomes a hook, so its deployer deletes it."),
            Trigger::Reinstalled(deployer, part) => format!(
                "The {part} of {} changes, so Flux uninstalls the old release first.",
                deployer.id
            ),
            Trigger::Finalized {
                deployer, cause, ..
            } => {
                let start = cause.explanation().unwrap_or_else(|| {
                    format!(
                        "{} is removed, renamed or moved to another cluster.",
                        deployer.id
                    )
                });
                format!("{start} That {} takes {id} with it.", deployer.id.kind)
            }
        })
    }

    /// The clause that says what the deletion waits for, if it waits.
    pub fn condition(&self) -> Option<&'static str> {
        match self.effect {
            Effect::Keeps | Effect::Deletes => None,
            Effect::Awaits(Approval::Resume) => Some("when its deployer is resumed"),
            Effect::Awaits(Approval::Sync) => Some("at the next sync with pruning"),
            Effect::Awaits(Approval::Confirmation) => Some("when someone confirms it in Argo CD"),
        }
    }

    /// The edit that stops the deletion if it is deployed before the change.
    pub fn precaution(&self) -> Option<String> {
        let id = self.id;
        let annotate = |key: &str, value: &str| format!("give {id} the annotation {key}: {value}");
        let (deployer, is_deleted) = match &self.trigger {
            Trigger::Gone | Trigger::Hook => return None,
            Trigger::Pruned(deployer)
            | Trigger::Unrendered(deployer)
            | Trigger::Reinstalled(deployer, _) => (deployer, false),
            Trigger::Finalized {
                deployer,
                cause,
                returns,
            } => {
                // A set writes its Applications' finalizers, so only the set can take them off.
                let is_generated = (cause.deployer())
                    .is_some_and(|parent| parent.kind == DeployerKind::ApplicationSet);
                match cause.precaution() {
                    Some(earlier) if *returns || is_generated => return Some(earlier),
                    _ => (deployer, true),
                }
            }
        };
        let name = &deployer.id;
        Some(match deployer.kind {
            DeployerKind::Kustomization if is_deleted && deployer.deletion_policy().is_some() => {
                format!("set deletionPolicy: Orphan on {name}")
            }
            DeployerKind::Kustomization => format!("set prune: false on {name}"),
            DeployerKind::HelmRelease => annotate(HELM_RESOURCE_POLICY, "keep"),
            DeployerKind::ResourceSet => annotate(RESOURCE_SET_PRUNE, "disabled"),
            DeployerKind::Application if is_deleted => {
                format!("take the finalizer {ARGO_FINALIZER} off {name}")
            }
            DeployerKind::Application => annotate(ARGO_SYNC_OPTIONS, "Prune=false"),
            DeployerKind::ApplicationSet => {
                let template = match deployer.has_finalizer_in_template() {
                    true => " and take the finalizer out of its template",
                    false => "",
                };
                format!("set syncPolicy.preserveResourcesOnDeletion: true on {name}{template}")
            }
        })
    }

    fn deployer(&self) -> Option<&'a Deployer> {
        match self.trigger {
            Trigger::Gone | Trigger::Hook => None,
            Trigger::Pruned(deployer)
            | Trigger::Unrendered(deployer)
            | Trigger::Reinstalled(deployer, _)
            | Trigger::Finalized { deployer, .. } => Some(deployer),
        }
    }
}
