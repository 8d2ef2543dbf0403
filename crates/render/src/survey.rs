//! The files that some paths stand for, which are then read as they are or rendered.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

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
use crate::repository::{CHART_FILE, EntryPoint, Layout, Repository};
use crate::targets::{Judge, RenderRun};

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
        let run = RenderRun {
            context: DeployContext {
                renderers: Renderers::new(&self.repository, &options.fetch, options.timeout),
                definitions: Definitions::new(&self.repository, &self.found),
                namespace: &self.namespace,
                vars: &self.vars,
            },
            layout: &self.layout,
            values: &options.values,
            judge,
            progress,
        };
        run.check(&self.found)
    }
}
