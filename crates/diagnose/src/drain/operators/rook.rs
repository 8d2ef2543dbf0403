//! An OSD of a Ceph cluster.

use fleetwarden_rules::upstream::operators::rook::OSD;

use super::{Leaving, Move, Operators};
use crate::drain::budget::BudgetStatus;
use crate::drain::pod::Pod;

pub(super) fn release(operators: &Operators<'_>, leaving: &Leaving<'_>) -> Option<Move> {
    let pod = leaving.pod;
    let all = operators.with_label(OSD).iter();
    let (here, others): (Vec<&Pod>, Vec<&Pod>) = all
        .filter(|osd| osd.metadata.namespace == pod.metadata.namespace)
        .partition(|osd| osd.node() == pod.node());
    let blocking = (leaving.budgets.iter()).find(|budget| budget.limit.blocks_at_every_size());
    let Some(blocking) = blocking else {
        let is_free = |status: &BudgetStatus| status.disruptions_allowed > 0;
        let goes_at_once = here.len() == 1
            && matches!(*leaving.budgets, [only] if only.current().is_some_and(is_free));
        let note = "The drain waits for Rook, which lets the node's other OSDs go once one is down, and holds those of other failure domains until Ceph is clean again.";
        return (!goes_at_once).then(|| Move::Awaited(note.into()));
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
