//! A Kafka or ZooKeeper pod of Strimzi.

use fleetwarden_rules::upstream::operators::Operator;
use fleetwarden_rules::upstream::operators::strimzi::{
    COMPONENT_LABEL, DRAIN_CLEANER, ROLL_ANNOTATION, is_rolled,
};

use super::{Leaving, Move, Operators};
use crate::drain::budget::Budget;

pub(super) fn roll(operators: &Operators<'_>, leaving: &Leaving<'_>) -> Option<Move> {
    let pod = leaving.pod;
    pod.metadata
        .labels
        .get(COMPONENT_LABEL)
        .filter(|component| is_rolled(component))?;
    let signal = leaving.budgets.iter().find(|budget| is_signal(budget));
    let cleaners = operators.with_label(DRAIN_CLEANER);
    let waits = "The drain waits for Strimzi to roll the node's Kafka pods, which it does once no partition would fall below its minimum of in-sync replicas.";
    if cleaners.iter().any(|cleaner| cleaner.is_healthy()) {
        let refusal = match signal {
            Some(_) => "",
            None => {
                " Until then its Drain Cleaner answers each eviction with 500, so kubectl stops and must be run again. Cluster API retries."
            }
        };
        return Some(Move::Awaited(format!("{waits}{refusal}")));
    }
    let needs = format!("{} leaves it to Strimzi to roll the pod", signal?.id());
    Some(match cleaners.first() {
        Some(down) => Move::broken(
            format!(
                "{needs}, and the Drain Cleaner that asks for that is down: {}.",
                down.unready_reason()
            ),
            down,
        ),
        None if !operators.resources.has_all_pods => Move::Awaited(format!(
            "{waits} That needs its Drain Cleaner, which was not looked for in other namespaces."
        )),
        None => Move::by_design(
            format!("{needs}, and no pod of the Drain Cleaner is there to ask for that."),
            format!(
                "Install Strimzi's Drain Cleaner. Or cordon the node, and give the pod the annotation {ROLL_ANNOTATION}=true."
            ),
        ),
    })
}

/// Whether a budget is Strimzi's, and allows no eviction even when all its pods are healthy.
fn is_signal(budget: &Budget) -> bool {
    let is_tight = (budget.status.as_ref()).is_some_and(|status| {
        status.expected_pods > 0 && status.desired_healthy >= status.expected_pods
    });
    budget.operator() == Some(Operator::Strimzi)
        && (is_tight || budget.limit.blocks_at_every_size())
}
