//! `holds-protected` and `part-of-protected` for an UPDATE that drops a part from a spec. The
//! DELETE that follows is a controller's, which always passes, so the UPDATE is judged.

use super::{holds_protected, part_of_protected};
use crate::kubernetes::ObjectId;
use crate::kubernetes::kinds::Kind;
use crate::policies::deletion_protection::dropped::{self, DroppedEntry};
use crate::policies::deletion_protection::mark::{LABEL, OFF};
use crate::policies::deletion_protection::summary::ObjectSummary;
use crate::policies::deletion_protection::{WriteContext, edit_first, inventory};
use crate::policy::finding::Fault;
use crate::upstream::links::Entries;
use crate::upstream::rancher;

pub(super) fn check(write: &WriteContext<'_>) -> Vec<Fault> {
    let WriteContext {
        target, inventory, ..
    } = *write;
    let dropped = dropped::entries_dropped_by(write.request);
    if dropped.is_empty() {
        return Vec::new();
    }
    let generated = rancher::cluster_made_for(&target.id);
    let cluster = generated.as_ref().unwrap_or(&target.id);
    let generated = generated
        .as_ref()
        .and_then(|cluster| inventory.get(cluster))
        .filter(ObjectSummary::is_protected);
    let ancestors = inventory.ancestors_of(target);
    let protected = (Some(target).filter(|target| target.is_protected()))
        .or(generated.as_ref())
        .or_else(|| inventory::protector(target, &ancestors));

    let fault = |entry: &DroppedEntry<'_>| {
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
    write: &WriteContext<'_>,
    kind: &Kind,
    cluster: &ObjectId,
    entry: &DroppedEntry<'_>,
) -> Option<ObjectSummary> {
    let is_its_pool = |pool: &ObjectSummary| {
        pool.name_in_spec.as_ref() == Some(&entry.name) && pool.belongs_to.contains(cluster)
    };
    write
        .inventory
        .find(kind, Some(&cluster.namespace), &is_its_pool)
}

/// Judges one dropped entry. `pool` is `None` in a check of files, and while the cluster is still
/// creating the pool.
fn judge(
    write: &WriteContext<'_>,
    entry: &DroppedEntry<'_>,
    pool: Option<&ObjectSummary>,
    protected: Option<&ObjectSummary>,
) -> Option<Fault> {
    let DroppedEntry { name, list, .. } = entry;
    let label = entry.label.as_deref();
    let lost = match (pool, list.of) {
        (Some(pool), _) => pool.to_string(),
        (None, Entries::Pools { .. }) => "that pool".into(),
        (None, Entries::AzureResources) => "that resource in Azure".into(),
    };
    let harm = format!("Dropping {name} from {} would destroy {lost}", list.path);
    let is_marked = pool.map_or(
        label.is_some_and(|value| value != OFF),
        ObjectSummary::is_protected,
    );
    let is_expendable =
        entry.is_harmless || label == Some(OFF) || pool.is_some_and(|pool| pool.is_expendable);
    let (rule, cause) = if is_marked {
        (
            &holds_protected::RULE,
            format!("{harm}, which is protected."),
        )
    } else {
        let parent = protected.filter(|_| !is_expendable)?;
        let cause = format!("{harm}, a part of {parent}, which is protected.");
        (&part_of_protected::RULE, cause)
    };
    Some(match pool {
        // The fix changes the pool only if its label does not come from the entry, since the
        // controller would put that label back.
        Some(pool) if label.is_none_or(|value| value == OFF) => write.refusal(rule, cause, pool),
        _ => rule.fault(
            cause,
            edit_first(&format!("give its entry the label {LABEL}: \"{OFF}\"")),
        ),
    })
}
