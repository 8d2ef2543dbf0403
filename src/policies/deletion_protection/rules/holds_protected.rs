//! `holds-protected`: the deletion of something that would take a protected object along.

use crate::policies::deletion_protection::WriteContext;
use crate::policies::deletion_protection::cascade::{Cascade, Loss};
use crate::policies::deletion_protection::summary::ObjectSummary;
use crate::policy::finding::{Action, Fault, Rule};
use crate::upstream::links;

pub const RULE: Rule = Rule {
    id: "holds-protected",
    default: Action::Deny,
    what: "The Namespace, the CRD or a watched owner of a protected object is deleted, or a \
           Namespace or CRD that a protected cluster cannot do without. Or a pool with a \
           protection of its own is dropped from its cluster's spec.",
    why: "What follows cannot be stopped. A CRD's objects are deleted without admission, and a \
          refusal of the namespace controller or the garbage collector would only leave the \
          deletion hanging.",
    example: "`kubectl delete namespace fleet`, where `fleet` has a protected Cluster.",
    fix: "If you mean it, run the commands in the message, and delete again.",
};

/// The most protected objects that are reported. Each costs a get, and a few show what is at stake.
const MAX_NAMED: usize = 5;

pub(super) fn check(write: &WriteContext<'_>) -> Vec<Fault> {
    let WriteContext {
        target, inventory, ..
    } = *write;
    // A Namespace's deletion lists the whole cluster too, since a list of that one namespace would
    // leave its watches behind for good.
    let spans_namespaces = links::spans_namespaces(&target.id.group);
    let within = Some(&*target.id.namespace).filter(|name| !name.is_empty() && !spans_namespaces);
    let others = inventory.everything(within);
    let cascade = Cascade::new(write.request, target, &others);
    let loss = |object: &ObjectSummary| {
        object
            .is_protected()
            .then(|| cascade.loss(object))
            .flatten()
    };
    let fault = |listed: &ObjectSummary| {
        let object = inventory.get(&listed.id)?;
        let lost = match loss(&object)? {
            Loss::Deleted => String::new(),
            Loss::Kind(kind) => format!("each {kind} of "),
            Loss::HostedControlPlane => "the control plane of ".into(),
            Loss::Part => "a part of ".into(),
        };
        let mut ancestors = object
            .belongs_to
            .iter()
            .filter_map(|parent| inventory.get(parent));
        let cause = format!("Deleting {target} would destroy {lost}{object}, which is protected.");
        (!ancestors.any(|parent| parent.is_deleting)).then(|| write.refusal(&RULE, cause, &object))
    };
    let at_stake = others.iter().filter(|object| loss(object).is_some());
    at_stake.filter_map(fault).take(MAX_NAMED).collect()
}
