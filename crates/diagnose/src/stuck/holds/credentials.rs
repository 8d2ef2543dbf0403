//! Credentials that were deleted before the cluster that needs them.

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::SECRET;
use fleetwarden_rules::upstream::{cluster_api, links};

use super::{Context, last_reported};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;

pub fn gone<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    if !cluster_api::has_group(&item.id.group) || item.id.group == cluster_api::GROUP {
        return None;
    }
    let find = |id: &ObjectId| match context.objects.find(id) {
        Found::Item(item) => Some(item),
        _ => None,
    };
    let named_by = |item: &Item| links::credentials(&item.id, item.object());
    // A machine uses the credentials of its cluster.
    let of_cluster = || {
        let cluster = find(&item.cluster()?)?;
        let mut parts = cluster.parts();
        parts.retain(|part| part.kind.get(..3) == item.id.kind.get(..3));
        parts.iter().find_map(|part| named_by(&*find(part)?))
    };
    let first = named_by(item).or_else(of_cluster)?;
    let second = find(&first).and_then(|identity| named_by(&identity));
    let is_checked = |id: &ObjectId| {
        (id.is(&SECRET) || id.kind.ends_with("Identity")) && context.objects.serves(id)
    };
    let mut needed = [first].into_iter().chain(second).filter(is_checked);
    let missing = needed.find(|id| matches!(context.objects.find(id), Found::Gone))?;
    let message = format!(
        "Its credentials, {missing}, are gone.{}",
        last_reported(item)
    );
    let fix = format!("Create {missing} again. The controller then goes on by itself.");
    Some(Cause::new(&item.id, Reason::CredentialsGone, message, fix).with_finalizer_removal(item))
}
