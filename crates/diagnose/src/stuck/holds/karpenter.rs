//! What Karpenter waits for: the drain of a Node, and the NodeClaims of a node class.

use fleetwarden_manifests::text::some_of;
use fleetwarden_rules::kubernetes::kinds::{NODE, NODE_CLAIM};
use fleetwarden_rules::kubernetes::kubectl::shell_word;
use fleetwarden_rules::upstream::karpenter;

use super::Context;
use crate::ObjectSource;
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

/// The cause for a node class that NodeClaims still use. It has no last resort, since their nodes run.
pub fn class_in_use<S: ObjectSource>(class: &Item, context: &Context<'_, S>) -> Option<Cause> {
    if !karpenter::is_node_class(&class.id) {
        return None;
    }
    let mut claims = context
        .objects
        .all_in(NODE_CLAIM.group, NODE_CLAIM.name, "");
    claims
        .retain(|claim| karpenter::class_of(&claim.id, claim.object()).as_ref() == Some(&class.id));
    (!claims.is_empty()).then(|| {
        let message = format!(
            "Karpenter waits for the NodeClaims that use it, and does not delete them: {}.",
            some_of(claims.iter().map(|claim| &claim.id.name), 3)
        );
        let fix = "Point their NodePools to another node class, or delete those NodePools. Either way, Karpenter drains and terminates these nodes.";
        Cause::new(&class.id, Reason::NodeClassInUse, message, fix)
    })
}
