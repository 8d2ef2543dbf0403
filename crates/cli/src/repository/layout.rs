//! Finds a repository's kustomizations, charts and deployers, and which of them bring in which.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use fleetwarden_check::{Located, Role};
use fleetwarden_rules::kinds::{APPLICATION, HELM_RELEASE, KUSTOMIZATION};
use memchr::memmem;
use serde_json::Value;

use super::kustomization::{self, Use};
use super::{Repository, items, text};

pub const CHART_FILE: &str = "Chart.yaml";

/// What a target starts from.
#[derive(Clone)]
pub enum Seed {
    /// A folder whose kustomization no other includes.
    Kustomization(PathBuf),
    /// A chart's folder.
    Chart(PathBuf),
    /// A Flux Kustomization or an Argo CD Application in a file that no kustomization includes.
    Deployer(PathBuf, Box<Located>),
}

#[derive(Default)]
pub struct Layout {
    /// Each folder with a kustomization, and the paths that it takes resources from.
    kustomizations: BTreeMap<PathBuf, Vec<PathBuf>>,
    components: HashSet<PathBuf>,
    /// What a kustomization takes as a resource, and what as anything else.
    included: HashSet<PathBuf>,
    auxiliary: HashSet<PathBuf>,
    /// What a kustomization that edits objects takes, at any depth.
    edited: HashSet<PathBuf>,
    /// Each chart's folder, and whether it can be installed.
    charts: BTreeMap<PathBuf, bool>,
    /// Flux's Kustomizations and HelmReleases and Argo CD's Applications, by file.
    pub deployers: BTreeMap<PathBuf, Vec<Located>>,
    /// Each folder that a deployer or a chart names, with the files that name it.
    named: HashMap<PathBuf, BTreeSet<PathBuf>>,
}

impl Seed {
    pub fn path(&self) -> &Path {
        let (Self::Kustomization(path) | Self::Chart(path) | Self::Deployer(path, _)) = self;
        path
    }
}

impl Layout {
    /// What cannot be read here is reported when it is judged or rendered.
    pub fn new(repository: &Repository, files: &[PathBuf]) -> Self {
        let mut layout = Self::default();
        let mut editors = Vec::new();
        for path in files {
            let (Some(folder), Ok(file)) = (path.parent(), repository.read(path)) else {
                continue;
            };
            let first = || {
                file.objects()
                    .first()
                    .map_or(Value::Null, |it| it.value.clone())
            };
            let mentions = |word: &str| memmem::find(file.bytes(), word.as_bytes()).is_some();
            if kustomization::is_file_name(path)
                && !text(&first(), "/apiVersion").contains(KUSTOMIZATION.group)
            {
                editors.extend(kustomization::edits_objects(&first()).then(|| folder.to_owned()));
                layout.add_kustomization(folder, first());
            } else if path.ends_with(CHART_FILE) {
                layout.add_chart(folder, &first());
            } else if [KUSTOMIZATION, HELM_RELEASE, APPLICATION]
                .iter()
                .any(|it| mentions(it.group))
            {
                for object in file.objects().iter().filter(|it| is_deployer(it)) {
                    layout.add_deployer(repository, path, object);
                }
            }
        }
        while let Some(path) = editors.pop() {
            let inner = layout.kustomizations.get(&path).cloned();
            if layout.edited.insert(path) {
                editors.extend(inner.unwrap_or_default());
            }
        }
        let in_charts = Vec::from_iter(
            layout
                .deployers
                .keys()
                .filter(|it| layout.is_in_chart(it))
                .cloned(),
        );
        in_charts
            .iter()
            .for_each(|file| drop(layout.deployers.remove(file)));
        layout
    }

    fn add_kustomization(&mut self, folder: &Path, mut content: Value) {
        if text(&content, "/kind") == "Component" {
            self.components.insert(folder.to_owned());
        }
        let real = |entry: &str| folder.join(entry).canonicalize().ok();
        let plugins = ["/generators", "/transformers", "/validators"].map(|it| items(&content, it));
        self.auxiliary.extend(
            plugins
                .into_iter()
                .flatten()
                .filter_map(|it| real(it.as_str()?)),
        );
        for chart in items(&content, "/helmCharts") {
            let home = super::text_or(&content, "/helmGlobals/chartHome", "charts");
            self.auxiliary
                .extend(real(&format!("{home}/{}", text(chart, "/name"))));
        }
        let mut resources = Vec::new();
        kustomization::for_each_path(&mut content, |usage, entry| {
            let path = real(text(entry, "").rsplit('=').next().unwrap_or_default());
            match usage {
                Use::Resource => resources.extend(path),
                Use::Patch => self.auxiliary.extend(path),
                // A generator may wrap manifests, which something else then applies.
                Use::KeyedFile | Use::Data => self.included.extend(path),
            }
        });
        self.included.extend(resources.iter().cloned());
        self.kustomizations.insert(folder.to_owned(), resources);
    }

    fn add_chart(&mut self, folder: &Path, chart: &Value) {
        self.charts
            .insert(folder.to_owned(), text(chart, "/type") != "library");
        for dependency in items(chart, "/dependencies") {
            let path = text(dependency, "/repository").strip_prefix("file://");
            self.auxiliary
                .extend(path.and_then(|it| folder.join(it).canonicalize().ok()));
        }
    }

    fn add_deployer(&mut self, repository: &Repository, file: &Path, object: &Located) {
        let sources = items(&object.value, "/spec/sources")
            .iter()
            .map(|it| text(it, "/path"));
        let paths =
            ["/spec/path", "/spec/source/path", "/spec/chart/spec/chart"].map(|it| object.text(it));
        for path in sources.chain(paths).filter(|it| !it.is_empty()) {
            if let Some((_, folder)) = repository.resolve(file, path) {
                self.named
                    .entry(folder)
                    .or_default()
                    .insert(file.to_owned());
            }
        }
        self.deployers
            .entry(file.to_owned())
            .or_default()
            .push(object.clone());
    }

    /// Every seed, with whether some deployer is likely to bring it in.
    pub fn seeds(&self) -> impl Iterator<Item = (Seed, bool)> {
        let is_free =
            |path: &&PathBuf| !self.included.contains(*path) && !self.auxiliary.contains(*path);
        let is_outermost = |path: &&PathBuf| !path.parent().is_some_and(|it| self.is_in_chart(it));
        let loose = self.deployers.iter().filter(move |(file, _)| is_free(file));
        let deployers = loose.flat_map(|(file, objects)| {
            let roots = objects
                .iter()
                .filter(|it| !HELM_RELEASE.is(&it.id().group, &it.id().kind));
            roots.map(|it| Seed::Deployer(file.clone(), it.clone().into()))
        });
        let folders = self
            .kustomizations
            .keys()
            .filter(move |it| is_free(it) || self.includes_itself(it));
        let folders = folders.filter(move |it| !self.components.contains(*it) && is_outermost(it));
        let charts = self
            .charts
            .iter()
            .filter_map(|(folder, installs)| installs.then_some(folder));
        let charts = charts.filter(is_free).filter(is_outermost);
        let seeds = deployers
            .chain(folders.cloned().map(Seed::Kustomization))
            .chain(charts.cloned().map(Seed::Chart));
        seeds.map(|seed| {
            let path = seed.path();
            let mut namers = path
                .ancestors()
                .filter_map(|it| self.named.get(it))
                .flatten();
            let is_awaited = namers.any(|file| !file.starts_with(path));
            (seed, is_awaited)
        })
    }

    /// Such a cycle has no outermost kustomization, and must not go unreported for that.
    fn includes_itself(&self, folder: &Path) -> bool {
        let (mut open, mut seen) = (vec![folder], HashSet::new());
        while let Some(inner) = open.pop().map(|it| self.kustomizations.get(it)) {
            let inner = inner.into_iter().flatten().map(PathBuf::as_path);
            open.extend(
                inner.filter(|it| self.kustomizations.contains_key(*it) && seen.insert(*it)),
            );
        }
        seen.contains(folder)
    }

    /// What a file is when nothing is rendered. None if it is no manifest: a patch, or part of a chart.
    pub fn role(&self, file: &Path) -> Option<Role> {
        if self.is_in_chart(file)
            || (self.auxiliary.contains(file) && !self.included.contains(file))
        {
            None
        } else if self.edited.contains(file) {
            Some(Role::Unsettled)
        } else if !(self.kustomizations.is_empty()
            && self.charts.is_empty()
            && self.deployers.is_empty())
        {
            Some(Role::Deployed)
        } else {
            Some(Role::Plain)
        }
    }

    /// What a file is that no rendered target has used. None if it is no manifest of its own.
    pub fn role_as_leftover(&self, file: &Path) -> Option<Role> {
        let is_taken = self.included.contains(file)
            || kustomization::is_file_name(file) && !self.deployers.contains_key(file);
        let role = if self.is_stray(file) {
            Role::Unsettled
        } else {
            Role::Deployed
        };
        self.role(file).filter(|_| !is_taken).map(|_| role)
    }

    /// Whether the kustomization beside a file leaves it out.
    fn is_stray(&self, file: &Path) -> bool {
        let is_beside = file
            .parent()
            .is_some_and(|it| self.kustomizations.contains_key(it));
        is_beside && !self.included.contains(file) && !self.deployers.contains_key(file)
    }

    fn is_in_chart(&self, path: &Path) -> bool {
        let mut folders = path.ancestors();
        folders.any(|it| self.charts.contains_key(it))
    }
}

fn is_deployer(object: &Located) -> bool {
    let id = object.id();
    [KUSTOMIZATION, HELM_RELEASE, APPLICATION]
        .iter()
        .any(|it| it.is(&id.group, &id.kind))
}
