//! An OSD of a Ceph cluster.

use fleetwarden_rules::upstream::operators::rook::OSD;

use super::{Leaving, Move, Operators};
use crate::drain::budget::Budget;
use crate::drain::pod::Pod;

pub(super) fn release(operators: &Operators<'_>, leaving: &Leaving<'_>) -> Option<Move> {
    let pod = leaving.pod;
    let all = operators.with_label(OSD).iter();
    let (here, others): (Vec<&Pod>, Vec<&Pod>) = all
        .filter(|osd| osd.metadata.namespace == pod.metadata.namespace)
        .partition(|osd| osd.node() == pod.node());
    let blocking = (leaving.budgets.iter()).find(|budget| budget.limit.blocks_at_every_size());
    let Some(blocking) = blocking else {
        return one_at_a_time(leaving, &here, &others);
    };
    let name = blocking.id();
    let down = others
        .into_iter()
        .find(|osd| !osd.is_healthy() && !blocking.selects(osd));
    Some(match down {
        Some(down) => Move::broken(
            format!(
                "Rook keeps {name} until Ceph is clean, and an OSD of another failure domain is down: {}.",
                down.unready_reason()
            ),
            down,
        ),
        None => Move::Awaited(format!(
            "The drain waits for Ceph to be clean, when Rook removes {name}."
        )),
    })
}

/// What becomes of an OSD under the budget that lets one go. Rook acts on a drain only once that has
/// taken the first OSD down, so the budget must have an eviction to spare.
fn one_at_a_time(leaving: &Leaving<'_>, here: &[&Pod], others: &[&Pod]) -> Option<Move> {
    let is_free =
        |budget: &Budget| (budget.current()).is_some_and(|status| status.disruptions_allowed > 0);
    for spent in leaving.budgets.iter().filter(|budget| !is_free(budget)) {
        if let Some(down) = (others.iter()).find(|osd| !osd.is_healthy() && spent.selects(osd)) {
            let (name, reason) = (spent.id(), down.unready_reason());
            let cause = format!("Rook's {name} lets one OSD be down, and {reason}.");
            return Some(Move::broken(cause, down));
        }
    }
    let goes_at_once = here.len() == 1 && matches!(*leaving.budgets, [only] if is_free(only));
    let note = "The drain waits for Rook, which lets the node's other OSDs go once one is down, and holds those of other failure domains until Ceph is clean again.";
    (!goes_at_once).then(|| Move::Awaited(note.into()))
}
