//! What one target means for another.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use fleetwarden_check::Located;
use fleetwarden_rules::MISSING_BUDGET;

use super::Renderer;
use super::target::Judged;

/// Drops each target that another has brought in. Of two that bring in each other, the first stays.
pub fn drop_brought_in(judged: &mut Vec<Judged>) {
    let mut users: HashMap<&Path, Vec<usize>> = HashMap::new();
    for (at, target) in judged.iter().enumerate() {
        target
            .used
            .iter()
            .for_each(|path| users.entry(path).or_default().push(at));
    }
    let mut dropped = HashSet::new();
    for (at, target) in judged.iter().enumerate().rev() {
        let users = target.seed.as_deref().and_then(|it| users.get(it));
        if users.is_some_and(|all| all.iter().any(|it| *it != at && !dropped.contains(it))) {
            dropped.insert(at);
        }
    }
    let mut positions = 0..;
    judged.retain(|_| positions.next().is_some_and(|at| !dropped.contains(&at)));
}

/// Judges each target that lacks a budget again, beside those that others bring to its cluster. A
/// target that has the same workload is another copy of the application, and its budget is its own.
pub fn share_budgets(renderer: &Renderer<'_>, judged: &mut [Judged]) {
    let mut budgets: HashMap<_, Vec<(&Judged, &Located)>> = HashMap::new();
    for target in judged.iter().filter(|it| it.cluster.is_some()) {
        for budget in &target.budgets {
            budgets
                .entry((&target.cluster, budget.id().namespace))
                .or_default()
                .push((target, budget));
        }
    }
    let beside = |target: &Judged| -> Vec<Located> {
        let lacking = target
            .report
            .findings
            .iter()
            .filter(|it| it.rule == MISSING_BUDGET);
        let lacking = Vec::from_iter(lacking.map(|it| &it.object));
        let namespaces = BTreeSet::from_iter(lacking.iter().map(|it| it.namespace.clone()));
        let near = namespaces
            .into_iter()
            .filter_map(|it| budgets.get(&(&target.cluster, it)))
            .flatten();
        let others = near.filter(|(other, _)| !lacking.iter().any(|it| other.objects.contains(it)));
        others.map(|(_, budget)| (*budget).clone()).collect()
    };
    let neighbours = Vec::from_iter(judged.iter().map(beside));
    for (target, budgets) in judged.iter_mut().zip(neighbours) {
        if let Some(mut inputs) = target.inputs.take().filter(|_| !budgets.is_empty()) {
            budgets.into_iter().for_each(|it| inputs.add_neighbour(it));
            target.judge(renderer, inputs);
        }
    }
}
