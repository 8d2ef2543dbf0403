//! The drain that Karpenter runs before it lets a Node and its NodeClaim go.

use fleetwarden_rules::kubernetes::kinds::NODE;
use fleetwarden_rules::kubernetes::kubectl::shell_word;
use fleetwarden_rules::upstream::karpenter;

use super::Context;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;

/// Only the NodeClaim reports the drain. The cause has no last resort, since it is pods that hold a drain.
pub fn drain<S>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let claimed_node = |claim: &Item| karpenter::node_of(&claim.id, claim.object());
    let claim = if item.id.is(&NODE) {
        let mut all = context.objects.items.values();
        &**all.find(|claim| claimed_node(claim).as_ref() == Some(&item.id))?
    } else {
        item
    };
    let node = claimed_node(claim)?;
    let hold = claim
        .hold()
        .filter(|hold| hold.type_ == karpenter::DRAINED)?;
    let message = format!("Karpenter is draining the node. Its NodeClaim reports {hold}.");
    let fix = format!(
        "Find what holds the drain: fleetwarden can-drain {}",
        shell_word(&node.name)
    );
    Some(Cause::new(
        &item.id,
        Reason::Condition(hold.reason_or_type().into()),
        message,
        fix,
    ))
}
