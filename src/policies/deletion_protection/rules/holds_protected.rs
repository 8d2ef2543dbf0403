//! `holds-protected`: the deletion of something that would take a protected object along.

use crate::policies::deletion_protection::Write;
use crate::policies::deletion_protection::cascade::{Cascade, Loss};
use crate::policies::deletion_protection::item::Item;
use crate::policy::finding::{Action, Fault, Rule};
use crate::upstream::links;

pub const RULE: Rule = Rule {
    id: "holds-protected",
    default: Action::Deny,
    what: "The Namespace, the CRD or a watched owner of a protected object is deleted, or a \
           Namespace or CRD that a protected cluster cannot do without. Or a pool with a \
           mark of its own is dropped from its cluster's spec.",
    why: "What follows cannot be stopped. A CRD's objects are deleted without admission, and a \
          refusal of the namespace controller or the garbage collector would only leave the \
          deletion hanging.",
    example: "`kubectl delete namespace fleet`, where `fleet` has a protected Cluster.",
    fix: "If you mean it, run the commands in the message, and delete again.",
};

/// Each costs a get, and a few show what is at stake.
const MOST_NAMED: usize = 5;

pub(super) fn check(write: &Write<'_>) -> Vec<Fault> {
    let Write {
        target, inventory, ..
    } = *write;
    // A Namespace's deletion lists the whole cluster too, since a list of that one namespace would
    // leave its watches behind for good.
    let reaches_out = links::spans_namespaces(&target.id.group);
    let within = Some(&*target.id.namespace).filter(|name| !name.is_empty() && !reaches_out);
    let others = inventory.everything(within);
    let cascade = Cascade::new(write.request, target, &others);
    let loss = |item: &Item| item.is_protected().then(|| cascade.loss(item)).flatten();
    let fault = |listed: &Item| {
        let item = inventory.get(&listed.id)?;
        let lost = match loss(&item)? {
            Loss::Deleted => String::new(),
            Loss::Kind(kind) => format!("each {kind} of "),
            Loss::HostedControlPlane => "the control plane of ".into(),
            Loss::Part => "a part of ".into(),
        };
        let mut wholes = item
            .belongs_to
            .iter()
            .filter_map(|whole| inventory.get(whole));
        let cause = format!("Deleting {target} would destroy {lost}{item}, which is protected.");
        (!wholes.any(|whole| whole.is_deleting)).then(|| write.refusal(&RULE, cause, &item))
    };
    let at_stake = others.iter().filter(|item| loss(item).is_some());
    at_stake.filter_map(fault).take(MOST_NAMED).collect()
}
