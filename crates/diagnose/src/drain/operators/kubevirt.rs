//! The pod of a virtual machine.

use fleetwarden_rules::shorten;
use fleetwarden_rules::upstream::operators::Operator;
use fleetwarden_rules::upstream::operators::kubevirt::{Eviction, INSTANCE_KIND};

use super::{Leaving, Move, Operators};

pub(super) fn migration(operators: &Operators<'_>, leaving: &Leaving<'_>) -> Option<Move> {
    let machine = (leaving.pod.owner_id()).filter(|owner| owner.kind == INSTANCE_KIND)?;
    let mut budgets = leaving.budgets.iter();
    let has_budget = budgets.any(|budget| budget.operator() == Some(Operator::KubeVirt));
    let eviction = match operators.resources.owners.get(&machine) {
        Some(instance) => Eviction::of(instance.get(), has_budget),
        None if has_budget => Eviction::Migrates,
        None => Eviction::ShutsDown,
    };
    Some(match eviction {
        Eviction::ShutsDown => return None,
        Eviction::Refused(condition) => {
            let why = [condition.message(), condition.reason.clone()].into_iter().find(|text| !text.is_empty());
            Move::by_design(
                format!(
                    "KubeVirt must migrate {machine}, which is not live-migratable: {}.",
                    shorten(why.as_deref().unwrap_or("it gives no reason"), 300).trim_end_matches('.')
                ),
                "Shut the machine down before the drain, or remove what keeps it from migrating.",
            )
        }
        Eviction::Migrates if operators.lacks_other_node(leaving) => Move::by_design(
            format!("KubeVirt must migrate {machine}, and there is no other node that is not cordoned."),
            "Add or uncordon a node, or shut the machine down before the drain.",
        ),
        // The notes name no machine, so that a node with fifty of them has one note.
        Eviction::Migrates => Move::Awaited(
            "The drain waits for KubeVirt to migrate the node's virtual machines, which need room on other nodes.".into(),
        ),
        Eviction::External => Move::Awaited(
            "The drain waits for the controller of each virtual machine with evictionStrategy: External to remove it.".into(),
        ),
    })
}
