//! The deletions that are watched, and the updates that take a mark off or drop the last pool.

use super::{
    mark::{self, CONVENTIONS},
    passes,
    role::{ENDINGS, KINDS},
};
use crate::{
    admission::request::Operation,
    kinds::{CLUSTER, links::TOPOLOGY_POOLS, providers},
    policy::{
        cel::{self, Cel},
        metadata::ContextAwareResource,
        registration::{Registration, Watch},
    },
};

pub fn of_presets() -> Registration {
    let changes_mark = Cel::changes(CONVENTIONS.iter().map(mark::Convention::path));
    let is_part = ENDINGS.map(|(it, _)| Cel::test(format!("request.kind.kind.endsWith('{it}')")));
    let by_name = KINDS.iter().map(|(kind, _)| (*kind, Cel::TRUE));
    let by_group = (providers::GROUPS.iter()).map(|kind| (kind, Cel::any(is_part.clone())));

    let mut watches = Vec::new();
    for (kind, condition) in by_name.chain(by_group) {
        let drops_pools = (*kind == CLUSTER).then(drops_all_pools);
        let matters = Cel::any(drops_pools.into_iter().chain([changes_mark.clone()]));
        watches.extend(Watch::updates(
            kind,
            None,
            Cel::all([condition.clone(), matters]),
        ));
        watches.push(Watch {
            condition,
            ..Watch::every(Operation::Delete, kind)
        });
    }
    let listed = KINDS.iter().filter(|(_, role)| role.is_listed());
    Registration {
        watches,
        lookups: listed
            .flat_map(|(kind, _)| ContextAwareResource::all_of(kind))
            .collect(),
        lists: true,
        own_kinds: Some(changes_mark),
        can_refuse: Some(passes::can_refuse()),
        fails_closed_for: Some((mark::LABEL, mark::ON)),
        ..Registration::default()
    }
}

fn drops_all_pools() -> Cel {
    let pools = |object, operator| {
        TOPOLOGY_POOLS.map(|path| {
            Cel::test(format!(
                "{object}{}.orValue([]) {operator} []",
                cel::select(path)
            ))
        })
    };
    Cel::all([
        Cel::all(pools("object", "==")),
        Cel::any(pools("oldObject", "!=")),
    ])
}
