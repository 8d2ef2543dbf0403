//! The files that some paths stand for, which are then read as they are or rendered.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use fleetwarden_check::Report;
use fleetwarden_manifests::{Bulk, Inputs, Location, Reader, Vars};
use fleetwarden_rules::kubernetes::ObjectId;
use glob::Pattern;

use crate::deployers::DeployContext;
use crate::deployers::references::Definitions;
use crate::files::{self, InputFile};
use crate::progress::Progress;
use crate::renderers::Renderers;
use crate::renderers::fetch::Fetcher;
use crate::renderers::shortcut::{Outputs, Shortcut};
use crate::repository::{CHART_FILE, EntryPoint, Layout, Repository};
use crate::targets::change::{self, Revision};
use crate::targets::{Judge, Mode, RenderRun};

/// How kustomize and helm are run.
#[derive(Clone)]
pub struct RenderOptions {
    /// What downloads remote charts and bases, as far as that is allowed.
    pub fetch: Arc<Fetcher>,
    /// Each local chart is rendered with each of these values files.
    pub values: Vec<PathBuf>,
    /// How long one run of kustomize or helm may take.
    pub timeout: Duration,
    /// While an old revision is rendered, the paths of the new one.
    pub new_revision: Vec<PathBuf>,
}

/// Which targets are rendered when two revisions are compared. The report is the same.
#[derive(Clone, Copy)]
pub enum Effort {
    /// Only the targets that the change can reach are rendered, and those that bear on them.
    Reached,
    /// Every target of both revisions is rendered.
    All,
}

/// The files that some paths stand for, and how they are deployed.
pub struct Survey {
    paths: Vec<PathBuf>,
    found: Vec<InputFile>,
    repository: Repository,
    layout: Layout,
    namespace: String,
    vars: Vars,
}

impl Survey {
    /// Looks through files and folders. Objects that name no namespace go to `namespace`, and
    /// `vars` fill their placeholders.
    pub fn new(paths: &[&Path], exclude: &[Pattern], namespace: &str, vars: Vars) -> Self {
        let found = files::find_manifests(paths, files::MANIFESTS, exclude);
        let repository = Repository::new(paths);
        let real = found.iter().filter_map(|file| file.real.clone());
        let real = Vec::from_iter(real.filter(|path| !files::is_large_dump(path)));
        Self {
            paths: paths.iter().map(PathBuf::from).collect(),
            layout: Layout::new(&repository, &real),
            found,
            repository,
            namespace: namespace.to_owned(),
            vars,
        }
    }

    /// Reads the files as they are. Also gives the number of targets that [`Self::render`] would
    /// start from. `bulk` is dropped from large dumps.
    pub fn read(&self, bulk: Option<Bulk>, progress: Progress<'_>) -> (Inputs, usize) {
        let Self {
            found,
            repository,
            layout,
            ..
        } = self;
        let mut reader = Reader::new(&self.namespace)
            .with_vars(self.vars.clone())
            .dropping(bulk);
        let is_used = files::add(&Vec::from_iter(found), &mut reader, progress, |file| {
            layout.role(file)
        });
        let mut targets = 0;
        for (entry_point, is_referenced) in layout.entry_points() {
            targets += usize::from(!is_referenced);
            if let EntryPoint::Chart(folder) = entry_point {
                let location = Location::in_file(&repository.name(&folder.join(CHART_FILE)), None);
                let chart = ObjectId::named("Chart", &repository.name(&folder));
                reader.leave_unrendered(chart, location, "it is not rendered", Vec::new());
            }
        }
        for path in self.paths.iter().filter(|_| !is_used && targets == 0) {
            reader.add_problem(&files::name(path), files::NO_OBJECT);
        }
        (reader.finish(), targets)
    }

    /// Renders each target and gives it to `judge`, and then the files that no target has used.
    pub fn render(
        mut self,
        options: &RenderOptions,
        judge: Judge<'_>,
        progress: Progress<'_>,
    ) -> anyhow::Result<Report> {
        self.repository.add_remotes_of(&options.new_revision);
        let definitions = Definitions::new(&self.repository, &self.found);
        self.run(options, &definitions, judge, progress)
            .check(&self.found)
    }

    /// Renders and checks the targets that differ between an old and a new revision, and returns the
    /// report on each revision. The other targets are left out of both.
    pub fn render_change(
        mut revisions: [(Self, &RenderOptions); 2],
        effort: Effort,
        judge: Judge<'_>,
        progress: Progress<'_>,
    ) -> anyhow::Result<[Report; 2]> {
        for (survey, options) in &mut revisions {
            survey.repository.add_remotes_of(&options.new_revision);
        }
        let definitions = (revisions.each_ref())
            .map(|(survey, _)| Definitions::new(&survey.repository, &survey.found));
        let outputs = Outputs::default();
        let run = |side: usize| {
            let (survey, options) = &revisions[side];
            survey.run(options, &definitions[side], judge, progress)
        };
        let check_nothing: Judge<'_> = &|_| {
            let mut report = Report::default();
            report.keep_objects_of(&Inputs::default());
            report
        };
        let outliners = [0, 1].map(|side| RenderRun {
            judge: check_nothing,
            ..run(side).in_mode(Mode::Outlining, Shortcut::StandIn)
        });
        let compare = |effort| {
            let [old, new] = [0, 1].map(|side| match effort {
                Effort::Reached => run(side).in_mode(
                    Mode::KeepingOutlines(&outliners[side]),
                    Shortcut::Reuse(&outputs),
                ),
                Effort::All => {
                    run(side).in_mode(Mode::RenderingAll(&outliners[side]), Shortcut::None)
                }
            });
            let old = Revision::outline(&old, &revisions[0].0.found)?;
            let new = Revision::outline(&new, &revisions[1].0.found)?;
            anyhow::Ok(change::check(old, new))
        };
        match compare(effort)? {
            Some(reports) => Ok(reports),
            None => compare(Effort::All)?.context("a target makes other objects at each rendering"),
        }
    }

    fn run<'a>(
        &'a self,
        options: &'a RenderOptions,
        definitions: &'a Definitions<'a>,
        judge: Judge<'a>,
        progress: Progress<'a>,
    ) -> RenderRun<'a> {
        RenderRun {
            context: DeployContext {
                renderers: Renderers::new(&self.repository, &options.fetch, options.timeout),
                definitions,
                namespace: &self.namespace,
                vars: &self.vars,
            },
            layout: &self.layout,
            values: &options.values,
            judge,
            progress,
            mode: Mode::OneRevision,
        }
    }
}
