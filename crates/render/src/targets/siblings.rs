//! How the targets of one run affect each other.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

use fleetwarden_manifests::Located;
use rayon::prelude::*;

use super::RenderRun;
use super::target::{CheckedTarget, Target};

/// Drops each target that another includes. Of two that include each other, the first stays.
pub fn drop_included(judged: &mut Vec<CheckedTarget>) {
    let mut users: HashMap<&Path, Vec<usize>> = HashMap::new();
    for (at, target) in judged.iter().enumerate() {
        target
            .used
            .iter()
            .for_each(|path| users.entry(path).or_default().push(at));
    }
    let mut dropped = HashSet::new();
    for (at, target) in judged.iter().enumerate().rev() {
        let users = target
            .entry_point
            .as_deref()
            .and_then(|entry_point| users.get(entry_point));
        if users.is_some_and(|all| {
            all.iter()
                .any(|user| *user != at && !dropped.contains(user))
        }) {
            dropped.insert(at);
        }
    }
    let mut positions = 0..;
    judged.retain(|_| positions.next().is_some_and(|at| !dropped.contains(&at)));
}

/// Judges each target that lacks a budget again, beside those that others bring to its cluster. A
/// target that has the same workload is another copy of the application, and its budget is its own.
///
/// The target is rendered again too, since the objects of all targets would not fit in memory.
pub fn share_budgets(run: &RenderRun<'_>, judged: &mut [CheckedTarget]) {
    let mut budgets: HashMap<_, Vec<(&CheckedTarget, Vec<&Located>)>> = HashMap::new();
    for target in &*judged {
        let mut by_namespace: HashMap<_, Vec<_>> = HashMap::new();
        for budget in &target.budgets {
            by_namespace
                .entry(budget.id().namespace)
                .or_default()
                .push(budget);
        }
        for (namespace, own) in by_namespace {
            let known = budgets.entry((&target.cluster, namespace)).or_default();
            known.push((target, own));
        }
    }
    let judge_again = |target: &CheckedTarget| {
        let plan = target.plan.as_ref()?;
        let lacking = Vec::from_iter(target.lacking_budget());
        let namespaces = BTreeSet::from_iter(lacking.iter().map(|id| &id.namespace));
        let near = namespaces
            .into_iter()
            .filter_map(|namespace| budgets.get(&(&target.cluster, namespace.clone())))
            .flatten();
        let others = near.filter(|(other, _)| !lacking.iter().any(|id| other.objects.contains(id)));
        let beside = Vec::from_iter(others.flat_map(|(_, budgets)| budgets).copied().cloned());
        (!beside.is_empty()).then(|| {
            Target::of(run, plan.clone())
                .finish_with_budgets(beside)
                .report
        })
    };
    let reports: Vec<_> = judged.par_iter().map(judge_again).collect();
    for (target, report) in judged.iter_mut().zip(reports) {
        if let Some(report) = report {
            target.report = report;
        }
    }
}
