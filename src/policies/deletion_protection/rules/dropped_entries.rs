//! `holds-protected` and `part-of-protected` for an UPDATE that drops a part from a spec. The
//! DELETE that follows is a controller's, which always passes, so the UPDATE is judged.

use super::{holds_protected, part_of_protected};
use crate::kubernetes::ObjectId;
use crate::kubernetes::kinds::Kind;
use crate::policies::deletion_protection::dropped::{self, Dropped};
use crate::policies::deletion_protection::item::Item;
use crate::policies::deletion_protection::mark::{LABEL, OFF};
use crate::policies::deletion_protection::{Write, edit_first, inventory};
use crate::policy::finding::Fault;
use crate::upstream::links::Entries;
use crate::upstream::rancher;

pub(super) fn check(write: &Write<'_>) -> Vec<Fault> {
    let Write {
        target, inventory, ..
    } = *write;
    let dropped = dropped::by(write.request);
    if dropped.is_empty() {
        return Vec::new();
    }
    let made = rancher::cluster_made_for(&target.id);
    let cluster = made.as_ref().unwrap_or(&target.id);
    let made = made
        .as_ref()
        .and_then(|cluster| inventory.get(cluster))
        .filter(Item::is_protected);
    let wholes = inventory.wholes_of(target);
    let protected = (Some(target).filter(|target| target.is_protected()))
        .or(made.as_ref())
        .or_else(|| inventory::protector(target, &wholes));

    let fault = |entry: &Dropped<'_>| {
        let pool = match entry.list.of {
            Entries::Pools { kind, .. } => {
                let pool = pool_of(write, kind, cluster, entry);
                inventory.has_read(kind).then_some(pool)?
            }
            Entries::AzureResources => None,
        };
        // The pool that could not be read may have the label that lets it go.
        if inventory.failure().is_some() || pool.as_ref().is_some_and(|pool| pool.is_deleting) {
            return None;
        }
        Some(judge(write, entry, pool.as_ref(), protected)?.at(entry.list.path))
    };
    dropped.iter().filter_map(fault).collect()
}

fn pool_of(
    write: &Write<'_>,
    kind: &Kind,
    cluster: &ObjectId,
    entry: &Dropped<'_>,
) -> Option<Item> {
    let is_its_pool =
        |pool: &Item| pool.entry.as_ref() == Some(&entry.name) && pool.belongs_to.contains(cluster);
    write
        .inventory
        .find(kind, Some(&cluster.namespace), &is_its_pool)
}

/// Files have no `pool` for an entry, and neither has a cluster that is still making it.
fn judge(
    write: &Write<'_>,
    entry: &Dropped<'_>,
    pool: Option<&Item>,
    protected: Option<&Item>,
) -> Option<Fault> {
    let Dropped { name, list, .. } = entry;
    let label = entry.label.as_deref();
    let lost = match (pool, list.of) {
        (Some(pool), _) => pool.to_string(),
        (None, Entries::Pools { .. }) => "that pool".into(),
        (None, Entries::AzureResources) => "that resource in Azure".into(),
    };
    let harm = format!("Dropping {name} from {} would destroy {lost}", list.path);
    let is_marked = pool.map_or(label.is_some_and(|value| value != OFF), Item::is_protected);
    let is_released =
        entry.is_harmless || label == Some(OFF) || pool.is_some_and(|pool| pool.is_released);
    let (rule, cause) = if is_marked {
        (
            &holds_protected::RULE,
            format!("{harm}, which is protected."),
        )
    } else {
        let whole = protected.filter(|_| !is_released)?;
        let cause = format!("{harm}, a part of {whole}, which is protected.");
        (&part_of_protected::RULE, cause)
    };
    Some(match pool {
        // A label that comes from the entry would be put back.
        Some(pool) if label.is_none_or(|value| value == OFF) => write.refusal(rule, cause, pool),
        _ => rule.fault(
            cause,
            edit_first(&format!("give its entry the label {LABEL}: \"{OFF}\"")),
        ),
    })
}
