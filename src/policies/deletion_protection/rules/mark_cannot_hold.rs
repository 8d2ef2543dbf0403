//! `mark-cannot-hold`: a mark is put where some deletion would get past it.

use crate::policies::deletion_protection::inventory::Inventory;
use crate::policies::deletion_protection::item::Item;
use crate::policies::deletion_protection::mark::{self, Mark, ON};
use crate::policies::deletion_protection::settings::ProtectionSettings;
use crate::policies::deletion_protection::{Write, passes};
use crate::policy::finding::{Action, Fault, Rule};
use crate::upstream::cluster_api;

pub const RULE: Rule = Rule {
    id: "mark-cannot-hold",
    default: Action::Warn,
    what: "A mark is put on an object whose owner is of a kind that is not watched, or on the \
           infrastructure or control plane of a cluster that has no mark.",
    why: "The deletion of that owner or cluster passes, and its controller then deletes the marked \
          object. Refusing the controller would only leave the deletion hanging.",
    example: "A KubeadmControlPlane is labelled, and its Cluster is not.",
    fix: "Mark the cluster too, or name the owner's kind under `watch`.",
};

pub(super) fn check(write: &Write<'_>, new: &Item) -> Option<Fault> {
    let is_carried = |item: &Item| matches!(item.marks.first(), Some(Mark::Carried(_)));
    let was_marked = write.request.old.is_some() && is_carried(write.target);
    if !is_carried(new) || was_marked || passes::copies_labels(write.request) {
        return None;
    }
    Some(weakness(new, write.inventory, write.settings)?.at("metadata.labels"))
}

/// The way round the mark of `item`, if there is one.
pub fn weakness(
    item: &Item,
    inventory: &Inventory<'_>,
    settings: &ProtectionSettings,
) -> Option<Fault> {
    if let Some(owner) = &item.owner
        && !settings.honours_marks_on(&owner.group, &owner.kind)
    {
        let kind = format!("{}/{}", owner.group, owner.kind);
        return Some(RULE.fault(
            format!(
                "{item} would still go with its owner {}, which is not watched.",
                owner.name
            ),
            format!(
                "Add {} to deletion-protection's `watch`.",
                kind.trim_start_matches('/')
            ),
        ));
    }
    // The deletion of a cluster finds the marks of the kinds that are listed.
    let whole = cluster_api::referring_kind(item.role).filter(|_| !inventory.lists(&item.id))?;
    let wholes = inventory.wholes_of(item);
    if wholes.iter().any(Item::is_protected) || inventory.failure().is_some() {
        return None;
    }
    Some(match wholes.first() {
        Some(whole) => RULE.fault(
            format!("{item} would still go with {whole}, which has no mark."),
            format!("Run: {}", mark::set_label(&whole.id.for_kubectl(), ON)),
        ),
        None => RULE.fault(
            format!(
                "The mark of {item} holds only while its {} has one too, and none names it yet.",
                whole.name
            ),
            format!("Mark that {} as well.", whole.name),
        ),
    })
}
