//! Finds a repository's targets, renders each, and judges it as a cluster of its own.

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
use self::siblings::{drop_brought_in, share_budgets};
use self::target::{Judged, Target};
use crate::deployers::DeployContext;
use crate::files::{self, Found};
use crate::progress::{Activity, Progress};
use crate::repository::{Layout, Seed};

/// Checks the objects of one target. Several targets are checked at once.
pub type Judge<'a> = &'a (dyn Fn(&Inputs) -> Report + Sync);

/// What all targets of one run share.
pub struct Run<'a> {
    pub context: DeployContext<'a>,
    pub layout: &'a Layout,
    /// Each local chart is rendered with each of these values files.
    pub values: &'a [PathBuf],
    pub judge: Judge<'a>,
    pub progress: Progress<'a>,
}

impl Run<'_> {
    /// Judges every target, and then the files that none of them has used.
    pub fn check(&self, found: &[Found]) -> anyhow::Result<Report> {
        let mut judged = self.targets(self.plans()?);
        let used: HashSet<_> = judged.iter().flat_map(|it| &it.used).collect();
        let is_left = |file: &&Found| !file.real.as_ref().is_some_and(|it| used.contains(it));
        let left = Vec::from_iter(found.iter().filter(is_left));
        let mut leftovers = self.leftovers(&left, judged.is_empty());
        let spawned = leftovers
            .iter_mut()
            .flat_map(|it| std::mem::take(&mut it.spawned));
        judged.append(&mut self.targets(spawned.map(|it| (it, false)).collect()));
        judged.append(&mut leftovers);
        drop_brought_in(&mut judged);
        (self.progress)(Activity::Checking);
        share_budgets(self, &mut judged);

        let missing = BTreeSet::from_iter(judged.iter().flat_map(|it| &it.missing).copied());
        let mut advice = Reader::new(self.context.namespace);
        missing
            .iter()
            .for_each(|tool| advice.add_problem(&tool.to_string(), &tool.advice()));
        let mut report = (self.judge)(advice.inputs());
        report.include(judged.into_iter().map(|it| it.report));
        Ok(report)
    }

    /// Each plan, and whether it can wait to see if another target brings it in.
    fn plans(&self) -> anyhow::Result<Vec<(Plan, bool)>> {
        let values = self.values.iter().map(|it| files::canonical(it));
        let values = values.collect::<anyhow::Result<Vec<_>>>()?;
        let seeds = Vec::from_iter(self.layout.seeds());
        let charts = Vec::from_iter(
            seeds
                .iter()
                .filter(|it| matches!(it.0, Seed::Chart(_)))
                .map(|it| it.0.path()),
        );
        anyhow::ensure!(
            values.is_empty() || !charts.is_empty(),
            "--values needs a local chart, and there is none"
        );
        let mut plans = Vec::new();
        for (seed, is_awaited) in &seeds {
            // A values file inside a chart is for that chart alone.
            let suits = |file: &&PathBuf| {
                file.starts_with(seed.path()) || !charts.iter().any(|it| file.starts_with(it))
            };
            let values = Vec::from_iter(values.iter().filter(suits));
            match seed {
                Seed::Chart(folder) if !values.is_empty() => {
                    plans.extend(
                        values
                            .into_iter()
                            .map(|it| (Plan::chart_with(&self.context, folder, it), false)),
                    );
                }
                _ => plans.push((Plan::of(&self.context, seed), *is_awaited)),
            }
        }
        Ok(plans)
    }

    /// Goes in rounds: first what nothing else names, then the Applications which those hold, and
    /// last whatever was expected to be brought in and was not.
    fn targets(&self, plans: Vec<(Plan, bool)>) -> Vec<Judged> {
        let (awaited, first): (Vec<_>, Vec<_>) = plans
            .into_iter()
            .partition(|(plan, is_awaited)| *is_awaited && plan.seed().is_some());
        let [mut round, mut awaited] =
            [first, awaited].map(|it| Vec::from_iter(it.into_iter().map(|it| it.0)));
        let (mut judged, mut seen): (Vec<Judged>, _) = (Vec::new(), HashSet::new());
        while !round.is_empty() || !awaited.is_empty() {
            if round.is_empty() {
                let used: HashSet<&Path> = judged
                    .iter()
                    .flat_map(|it| &it.used)
                    .map(PathBuf::as_path)
                    .collect();
                round = std::mem::take(&mut awaited);
                round.retain(|it| !it.seed().is_some_and(|it| used.contains(it)));
            }
            round.retain(|plan| seen.insert(plan.key()));
            let (done, total) = (AtomicUsize::new(judged.len()), judged.len() + round.len());
            let show = |done| (self.progress)(Activity::Rendering { done, total });
            show(judged.len());
            let rendered = round
                .into_par_iter()
                .map(|plan| Target::of(self, plan).finish());
            judged.par_extend(rendered.inspect(|_| show(done.fetch_add(1, Ordering::Relaxed) + 1)));
            drop_brought_in(&mut judged);
            round = judged
                .iter_mut()
                .flat_map(|it| std::mem::take(&mut it.spawned))
                .collect();
        }
        judged
    }

    /// They are judged together, but for the folders that disagree on an object: those are most
    /// often for different clusters.
    fn leftovers(&self, files: &[&Found], are_all: bool) -> Vec<Judged> {
        let together = Target::of_files(self, files, are_all);
        let apart = BTreeSet::from_iter(together.conflicting_folders());
        if apart.is_empty() {
            return vec![together.finish()];
        }
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        for file in files {
            let name = files::name(&file.path);
            let folder = Path::new(&name).parent().and_then(|it| apart.get(it));
            groups.entry(folder).or_default().push(*file);
        }
        let judge = |(folder, files): (Option<&PathBuf>, Vec<_>)| {
            let mut judged = Target::of_files(self, &files, false).finish();
            folder.inspect(|it| judged.report.set_target(&files::name(it)));
            judged
        };
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(folder, _)| *folder);
        groups.into_par_iter().map(judge).collect()
    }
}
