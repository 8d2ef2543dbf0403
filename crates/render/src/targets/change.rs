//! Checks only the targets that a change can reach.
//!
//! Each target of both revisions is first outlined: its files are copied as for a renderer, and a
//! digest of the copies stands in for the output. A target that may lead to further files is rendered
//! instead. One whose [fingerprint](super::footprint::Footprint::fingerprint) is the same in both
//! revisions is untouched. It is left out of the report, and is rendered only if it bears on a
//! target that is not.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use fleetwarden_check::Report;
use fleetwarden_manifests::text::count;
use fleetwarden_rules::kubernetes::ObjectId;
use rayon::prelude::*;

use super::RenderRun;
use super::footprint::Links;
use super::target::{CheckedTarget, Target};
use crate::files::InputFile;

/// The targets of one revision.
pub struct Revision<'a> {
    run: &'a RenderRun<'a>,
    targets: Vec<CheckedTarget>,
    fingerprints: Vec<Option<u64>>,
}

/// The fingerprints of the untouched targets.
type Untouched = HashSet<u64>;

/// The reports on the old and the new revision. It is `None` if an outline has missed a deployer, as
/// when a template puts an API group together from parts.
pub fn check<'a>(mut old: Revision<'a>, mut new: Revision<'a>) -> Option<[Report; 2]> {
    let [before, after] = [&old, &new]
        .map(|revision| Untouched::from_iter(revision.fingerprints.iter().flatten().copied()));
    let mut untouched = &before & &after;
    for revision in [&mut old, &mut new] {
        revision.render(&untouched, |_| false)?;
    }

    // A workload that nobody has touched may have relied on a budget that is now gone.
    let deprived = old.clusters_that_lose_a_budget(&new);
    for (target, fingerprint) in old.targets.iter().zip(&old.fingerprints) {
        if let Some(fingerprint) = fingerprint.filter(|_| deprived.contains(&target.cluster)) {
            untouched.remove(&fingerprint);
        }
    }
    // An object that has left the files which no target uses may be in any target. So may one that
    // the old revision seems to lack, if it was not read in full.
    let needs_all = !old.loose_objects().is_subset(&new.loose_objects())
        || (old.reached(&untouched)).any(|target| !target.report.problems.is_empty());
    // A deployer that has left the files may run on. Other targets' objects tell what its folder holds.
    let abandoned = &old.deployed_folders() - &new.deployed_folders();
    for revision in [&mut old, &mut new] {
        let repository = revision.run.context.renderers.repository;
        revision.render(&untouched, |target| {
            let mut used = target
                .used
                .iter()
                .map(|path| repository.within_revision(path));
            needs_all
                || used.any(|path| {
                    abandoned
                        .iter()
                        .any(|(_, _, folder)| path.starts_with(folder))
                })
        })?;
        let lacking = revision
            .reached(&untouched)
            .filter(|target| target.plan.is_some());
        let lacking: HashSet<_> = lacking.map(|target| target.cluster.clone()).collect();
        revision.render(&untouched, |target| {
            let footprint = target.footprint.as_ref();
            lacking.contains(&target.cluster)
                && footprint.is_some_and(|footprint| footprint.may_hold_budget)
        })?;
    }

    let [old, mut new] = [old, new].map(|revision| revision.report(&untouched));
    if !untouched.is_empty() {
        let targets = count(untouched.len(), "target");
        new.notes
            .push(format!("left out {targets} that the change does not reach"));
    }
    Some([old, new])
}

impl<'a> Revision<'a> {
    pub fn outline(run: &'a RenderRun<'a>, found: &[InputFile]) -> anyhow::Result<Self> {
        let targets = run.find_targets(found)?;
        let footprints = || {
            targets
                .iter()
                .filter_map(|target| target.footprint.as_ref())
        };
        let links = Links::of(footprints());
        let mut names: HashMap<_, usize> = HashMap::new();
        footprints().for_each(|footprint| *names.entry(footprint.name).or_default() += 1);
        // Targets of one name are compared as one.
        let fingerprints = targets.iter().map(|target| {
            let footprint = target.footprint.as_ref()?;
            (footprint.fingerprint(&links)).filter(|_| names.get(&footprint.name) == Some(&1))
        });
        Ok(Self {
            fingerprints: fingerprints.collect(),
            run,
            targets,
        })
    }

    fn reached(&self, untouched: &Untouched) -> impl Iterator<Item = &CheckedTarget> {
        let all = self.targets.iter().zip(&self.fingerprints);
        all.filter(|(_, fingerprint)| is_reached(**fingerprint, untouched))
            .map(|(target, _)| target)
    }

    /// Renders each outlined target that the change reaches, or that `is_needed` all the same. It
    /// gives `None` if one of them makes a deployer after all.
    fn render(
        &mut self,
        untouched: &Untouched,
        is_needed: impl Fn(&CheckedTarget) -> bool + Sync,
    ) -> Option<()> {
        let all = self.targets.iter_mut().zip(&self.fingerprints);
        let chosen = all.filter(|(target, fingerprint)| {
            target.outline_of.is_some()
                && (is_reached(**fingerprint, untouched) || is_needed(target))
        });
        let chosen = Vec::from_iter(chosen.map(|(target, _)| target));
        let count_one = self.run.counter(0, chosen.len());
        chosen.into_par_iter().try_for_each(|target| {
            *target = Target::of(self.run, target.outline_of.take()?).finish();
            count_one();
            (!target.footprint.as_ref()?.makes_deployers).then_some(())
        })
    }

    /// The clusters to which a target of this revision brings a budget that it may not in the `new`
    /// one. A target's budgets also stop counting for a workload that it gains a copy of.
    fn clusters_that_lose_a_budget(&self, new: &Self) -> HashSet<Option<String>> {
        let name = |target: &CheckedTarget| {
            let footprint = target.footprint.as_ref();
            footprint.map(|footprint| (footprint.name, footprint.destination))
        };
        let successors: HashMap<_, _> = new
            .targets
            .iter()
            .map(|target| (name(target), target))
            .collect();
        let loses = |target: &&CheckedTarget| {
            let is_kept = |next: &&CheckedTarget| {
                let budgets = || next.budgets.iter().map(|budget| &budget.value);
                (target.budgets.iter()).all(|budget| budgets().any(|kept| *kept == budget.value))
                    && next.objects.is_subset(&target.objects)
            };
            !target.budgets.is_empty() && !successors.get(&name(target)).is_some_and(is_kept)
        };
        let losers = self.targets.iter().filter(loses);
        losers.map(|target| target.cluster.clone()).collect()
    }

    /// Each deployer that reads a folder of manifests, with its target's name and that folder.
    fn deployed_folders(&self) -> HashSet<(u64, ObjectId, PathBuf)> {
        let footprints = self
            .targets
            .iter()
            .filter_map(|target| target.footprint.as_ref());
        let folders = footprints.flat_map(|footprint| {
            let folders = footprint.folders.iter().cloned();
            folders.map(|(deployer, folder)| (footprint.name, deployer, folder))
        });
        folders.collect()
    }

    /// The objects of the files that no target uses.
    fn loose_objects(&self) -> HashSet<&ObjectId> {
        let deployed = self
            .targets
            .iter()
            .flat_map(|target| &target.report.deployed);
        let loose = deployed.filter(|deployed| deployed.target.is_none());
        loose.flat_map(|deployed| deployed.objects.keys()).collect()
    }

    fn report(mut self, untouched: &Untouched) -> Report {
        for (target, fingerprint) in self.targets.iter_mut().zip(self.fingerprints) {
            if !is_reached(fingerprint, untouched) {
                let footprint = target.footprint.as_ref();
                // An outline has no objects to tell by, and must not make the run seem to be empty.
                target.report.judged_any |=
                    footprint.is_some_and(|footprint| !footprint.makes_deployers);
                target.report.leave_out_as_untouched();
                target.missing.clear();
                target.plan = None;
            }
        }
        self.run.report(self.targets)
    }
}

fn is_reached(fingerprint: Option<u64>, untouched: &Untouched) -> bool {
    fingerprint.is_none_or(|fingerprint| !untouched.contains(&fingerprint))
}
