//! Finds a repository's targets, renders each, and judges it as a cluster of its own.

pub mod change;
mod footprint;
mod plan;
mod rendering;
mod siblings;
mod target;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use fleetwarden_check::Report;
use fleetwarden_manifests::{Inputs, Reader};
use rayon::prelude::*;

use self::plan::Plan;
use self::siblings::{drop_included, share_budgets};
use self::target::{CheckedTarget, Target};
use crate::deployers::DeployContext;
use crate::files::{self, InputFile};
use crate::progress::{Activity, Progress};
use crate::renderers::shortcut::Shortcut;
use crate::repository::{EntryPoint, Layout};

/// Checks the objects of one target. Several targets are checked at once.
pub type Judge<'a> = &'a (dyn Fn(&Inputs) -> Report + Sync);

/// What all targets of one run share.
pub struct RenderRun<'a> {
    pub context: DeployContext<'a>,
    pub layout: &'a Layout,
    /// Each local chart is rendered with each of these values files.
    pub values: &'a [PathBuf],
    pub judge: Judge<'a>,
    pub progress: Progress<'a>,
    pub mode: Mode<'a>,
}

/// How a run treats each target when it first meets it.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// The run renders the target.
    OneRevision,
    /// The run makes an outline for another run, with stand-ins for the renderers' output.
    Outlining,
    /// The run keeps the outline that this other run makes, if that leads to no further target.
    KeepingOutlines(&'a RenderRun<'a>),
    /// The run renders the target, and takes only the footprint from such an outline.
    RenderingAll(&'a RenderRun<'a>),
}

impl<'a> RenderRun<'a> {
    pub fn in_mode(mut self, mode: Mode<'a>, shortcut: Shortcut<'a>) -> Self {
        (self.mode, self.context.renderers.shortcut) = (mode, shortcut);
        self
    }

    /// Judges every target, and then the files that none of them has used.
    pub fn check(&self, found: &[InputFile]) -> anyhow::Result<Report> {
        Ok(self.report(self.find_targets(found)?))
    }

    fn find_targets(&self, found: &[InputFile]) -> anyhow::Result<Vec<CheckedTarget>> {
        let mut judged = self.targets(self.plans()?);
        let used: HashSet<_> = judged.iter().flat_map(|target| &target.used).collect();
        let is_left =
            |file: &&InputFile| !file.real.as_ref().is_some_and(|path| used.contains(path));
        let left = Vec::from_iter(found.iter().filter(is_left));
        let mut leftovers = self.leftovers(&left, judged.is_empty());
        let children = leftovers
            .iter_mut()
            .flat_map(|target| std::mem::take(&mut target.children));
        judged.append(&mut self.targets(children.map(|plan| (plan, false)).collect()));
        judged.append(&mut leftovers);
        drop_included(&mut judged);
        Ok(judged)
    }

    fn report(&self, mut judged: Vec<CheckedTarget>) -> Report {
        (self.progress)(Activity::Checking);
        share_budgets(self, &mut judged);

        let missing =
            BTreeSet::from_iter(judged.iter().flat_map(|target| &target.missing).copied());
        let mut advice = Reader::new(self.context.namespace);
        missing
            .iter()
            .for_each(|tool| advice.add_problem(&tool.to_string(), &tool.advice()));
        let mut report = (self.judge)(advice.inputs());
        report.include(judged.into_iter().map(|target| target.report));
        report
    }

    /// Checks a target, or outlines it.
    fn meet(&self, plan: Plan) -> CheckedTarget {
        let (Mode::KeepingOutlines(outliner) | Mode::RenderingAll(outliner)) = self.mode else {
            return Target::of(self, plan).finish();
        };
        let is_leaf = |target: &CheckedTarget| {
            (target.footprint.as_ref()).is_some_and(|footprint| !footprint.makes_deployers)
        };
        let outline = (!plan.is_set()).then(|| Target::of(outliner, plan.clone()).finish());
        let outline = outline.filter(|outline| {
            is_leaf(outline)
                && outline
                    .footprint
                    .as_ref()
                    .is_some_and(|footprint| footprint.is_complete)
        });
        let needs_renderer = (outline.iter().flat_map(|outline| &outline.footprint))
            .any(|footprint| footprint.needs_renderer);
        match (outline, self.mode) {
            (Some(mut outline), Mode::KeepingOutlines(_)) if !needs_renderer => {
                outline.outline_of = Some(plan);
                outline
            }
            (outline, _) => {
                let mut target = Target::of(self, plan).finish();
                // A target that fails has no output to compare, so its input must tell.
                let goes_by_input = !needs_renderer || !target.report.problems.is_empty();
                if let Some(outline) = outline.filter(|_| goes_by_input && is_leaf(&target)) {
                    target.footprint = outline.footprint;
                }
                target
            }
        }
    }

    /// Shows the progress of a round, and returns what to call after each of its targets.
    fn counter(&self, done: usize, more: usize) -> impl Fn() + Sync {
        let total = done + more;
        let show = move |done| (self.progress)(Activity::Rendering { done, total });
        show(done);
        let done = AtomicUsize::new(done);
        move || show(done.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// Each plan, and whether to defer it because another target may include it.
    fn plans(&self) -> anyhow::Result<Vec<(Plan, bool)>> {
        let values = self.values.iter().map(|file| files::canonical(file));
        let values = values.collect::<anyhow::Result<Vec<_>>>()?;
        let entry_points = Vec::from_iter(self.layout.entry_points());
        let charts = Vec::from_iter(
            entry_points
                .iter()
                .filter(|(entry_point, _)| matches!(entry_point, EntryPoint::Chart(_)))
                .map(|(entry_point, _)| entry_point.path()),
        );
        anyhow::ensure!(
            values.is_empty() || !charts.is_empty(),
            "--values needs a local chart, and there is none"
        );
        let mut plans = Vec::new();
        for (entry_point, is_referenced) in &entry_points {
            // A values file inside a chart is for that chart alone.
            let suits = |file: &&PathBuf| {
                file.starts_with(entry_point.path())
                    || !charts.iter().any(|chart| file.starts_with(chart))
            };
            let values = Vec::from_iter(values.iter().filter(suits));
            match entry_point {
                EntryPoint::Chart(folder) if !values.is_empty() => {
                    plans.extend(
                        values
                            .into_iter()
                            .map(|file| (Plan::chart_with(&self.context, folder, file), false)),
                    );
                }
                _ => plans.push((Plan::of(&self.context, entry_point), *is_referenced)),
            }
        }
        Ok(plans)
    }

    /// Checks the targets in rounds: first those that nothing refers to, then the Applications that
    /// those hold, and last the deferred ones that no target included after all.
    fn targets(&self, plans: Vec<(Plan, bool)>) -> Vec<CheckedTarget> {
        let (deferred, first): (Vec<_>, Vec<_>) = plans
            .into_iter()
            .partition(|(plan, is_referenced)| *is_referenced && plan.entry_point().is_some());
        let [mut round, mut deferred] =
            [first, deferred].map(|plans| Vec::from_iter(plans.into_iter().map(|(plan, _)| plan)));
        let (mut judged, mut seen): (Vec<CheckedTarget>, _) = (Vec::new(), HashSet::new());
        while !round.is_empty() || !deferred.is_empty() {
            if round.is_empty() {
                let used: HashSet<&Path> = judged
                    .iter()
                    .flat_map(|target| &target.used)
                    .map(PathBuf::as_path)
                    .collect();
                round = std::mem::take(&mut deferred);
                round.retain(|plan| !plan.entry_point().is_some_and(|path| used.contains(path)));
            }
            round.retain(|plan| seen.insert(plan.key()));
            let count_one = self.counter(judged.len(), round.len());
            let met = round.into_par_iter().map(|plan| self.meet(plan));
            judged.par_extend(met.inspect(|_| count_one()));
            drop_included(&mut judged);
            round = judged
                .iter_mut()
                .flat_map(|target| std::mem::take(&mut target.children))
                .collect();
        }
        judged
    }

    /// Checks the files that no target has used. They are judged together, except for folders that
    /// disagree on an object: those are most often for different clusters.
    fn leftovers(&self, files: &[&InputFile], is_whole_input: bool) -> Vec<CheckedTarget> {
        let together = Target::of_files(self, files, is_whole_input);
        let apart = BTreeSet::from_iter(together.conflicting_folders());
        if apart.is_empty() {
            return vec![together.finish()];
        }
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for file in files {
            let name = files::name(&file.path);
            let folder = Path::new(&name)
                .parent()
                .and_then(|parent| apart.get(parent));
            groups.entry(folder).or_default().push(*file);
        }
        let judge = |(folder, files): (Option<&PathBuf>, Vec<_>)| {
            let mut judged = Target::of_files(self, &files, false).finish();
            folder.inspect(|path| judged.report.set_target(&files::name(path)));
            judged
        };
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(folder, _)| *folder);
        groups.into_par_iter().map(judge).collect()
    }
}
