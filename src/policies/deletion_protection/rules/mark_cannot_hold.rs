//! `mark-cannot-hold`: a mark is put where some deletion would get past it.

use crate::policies::deletion_protection::inventory::Inventory;
use crate::policies::deletion_protection::mark::{self, Mark, ON};
use crate::policies::deletion_protection::settings::ProtectionSettings;
use crate::policies::deletion_protection::summary::ObjectSummary;
use crate::policies::deletion_protection::{WriteContext, filters};
use crate::policy::finding::{Action, Fault, Rule};
use crate::upstream::cluster_api;

pub const RULE: Rule = Rule {
    id: "mark-cannot-hold",
    default: Action::Warn,
    what: "An object is labelled as protected, but its owner is of a kind that is not watched, or \
           it is the infrastructure or control plane of a cluster that is not protected.",
    why: "The deletion of that owner or cluster passes, and its controller then deletes the \
          protected object. Refusing the controller would only leave the deletion hanging.",
    example: "A KubeadmControlPlane is labelled, and its Cluster is not.",
    fix: "Protect the cluster too, or name the owner's kind under `watch`.",
};

pub(super) fn check(write: &WriteContext<'_>, new: &ObjectSummary) -> Option<Fault> {
    let is_carried =
        |object: &ObjectSummary| matches!(object.marks.first(), Some(Mark::Carried(_)));
    let was_marked = write.request.old.is_some() && is_carried(write.target);
    if !is_carried(new) || was_marked || filters::copies_labels(write.request) {
        return None;
    }
    Some(weakness(new, write.inventory, write.settings)?.at("metadata.labels"))
}

/// The fault that describes a deletion which gets past the mark of `object`, if there is one.
pub fn weakness(
    object: &ObjectSummary,
    inventory: &Inventory<'_>,
    settings: &ProtectionSettings,
) -> Option<Fault> {
    if let Some(owner) = &object.owner
        && !settings.honours_marks_on(&owner.group, &owner.kind)
    {
        let kind = format!("{}/{}", owner.group, owner.kind);
        return Some(RULE.fault(
            format!(
                "{object} would still go with its owner {}, which is not watched.",
                owner.name
            ),
            format!(
                "Add {} to deletion-protection's `watch`.",
                kind.trim_start_matches('/')
            ),
        ));
    }
    // The deletion of a cluster finds the marks of the kinds that are listed.
    let parent =
        cluster_api::referring_kind(object.role).filter(|_| !inventory.lists(&object.id))?;
    let ancestors = inventory.ancestors_of(object);
    if ancestors.iter().any(ObjectSummary::is_protected) || inventory.failure().is_some() {
        return None;
    }
    Some(match ancestors.first() {
        Some(parent) => RULE.fault(
            format!("{object} would still go with {parent}, which is not protected."),
            format!("Run: {}", mark::set_label(&parent.id.for_kubectl(), ON)),
        ),
        None => RULE.fault(
            format!(
                "{object} is safe only while its {} is protected too, and none refers to it yet.",
                parent.name
            ),
            format!("Protect that {} as well.", parent.name),
        ),
    })
}
