//! Finds a repository's kustomizations, charts and deployers, and which of them bring in which.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use fleetwarden_manifests::{Located, Role};
use fleetwarden_rules::kubernetes::kinds::{
    APPLICATION, APPLICATION_SET, HELM_RELEASE, KUSTOMIZATION,
};
use memchr::memmem;
use serde_json::Value;

use super::kustomization::{self, Use};
use super::{Repository, items, text};
use crate::files::git::GIT_FOLDER;
use crate::files::is_kustomization;

pub const CHART_FILE: &str = "Chart.yaml";

/// The folders of a chart that hold its own files.
const CHART_PARTS: [&str; 3] = ["templates", "charts", "crds"];

/// The options by which a deployer changes what it deploys.
const EDITS: [&str; 4] = [
    "\"patches",
    "\"components\"",
    "\"postBuild\"",
    "\"kustomize\"",
];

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
    /// What a kustomization or a deployer edits, at any depth.
    edited: HashSet<PathBuf>,
    /// The folders under which an ApplicationSet gives charts their values.
    in_sets: HashSet<PathBuf>,
    /// Each chart's folder, and whether it can be installed.
    charts: BTreeMap<PathBuf, bool>,
    /// Flux's Kustomizations and HelmReleases and Argo CD's Applications, by file.
    deployers: BTreeMap<PathBuf, Vec<Located>>,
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
            if is_kustomization(path)
                && !text(&first(), "/apiVersion").contains(KUSTOMIZATION.group)
            {
                layout.add_kustomization(folder, first());
            } else if path.ends_with(CHART_FILE) {
                layout.add_chart(folder, &first());
            } else if [KUSTOMIZATION, HELM_RELEASE, APPLICATION]
                .iter()
                .any(|it| mentions(it.group))
            {
                file.objects()
                    .iter()
                    .for_each(|it| layout.add_deployer(repository, path, it));
            }
        }
        let mut open = Vec::from_iter(layout.edited.iter().cloned());
        while let Some(path) = open.pop() {
            let inner = layout.kustomizations.get(&path).into_iter().flatten();
            open.extend(
                inner
                    .filter(|it| layout.edited.insert(it.to_path_buf()))
                    .cloned(),
            );
        }
        let mut deployers = std::mem::take(&mut layout.deployers);
        deployers.retain(|file, _| !layout.is_in_chart(file));
        Self {
            deployers,
            ..layout
        }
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
                Use::Patch | Use::PatchOrPath => self.auxiliary.extend(path),
                Use::KeyedFile | Use::Data => {}
            }
        });
        let adds_to_base =
            resources.iter().any(|it| it.is_dir()) && resources.iter().any(|it| it.is_file());
        if kustomization::edits_objects(&content)
            || (adds_to_base && kustomization::moves_objects(&content))
        {
            self.edited.insert(folder.to_owned());
        }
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
        let (id, spec) = (object.id(), object.value["spec"].to_string());
        if APPLICATION_SET.is(&id.group, &id.kind) && spec.contains("\"helm\":") {
            // As far as a path is known before a generator has run.
            let paths = spec
                .split("\"path\":\"")
                .skip(1)
                .filter_map(|it| it.split(['"', '*', '{']).next());
            let folders = paths
                .filter(|it| !it.is_empty())
                .filter_map(|it| repository.resolve(file, it));
            self.in_sets.extend(folders.map(|(_, folder)| folder));
        }
        if !is_deployer(object) {
            return;
        }
        let sources = items(&object.value, "/spec/sources")
            .iter()
            .map(|it| text(it, "/path"));
        let paths =
            ["/spec/path", "/spec/source/path", "/spec/chart/spec/chart"].map(|it| object.text(it));
        for path in sources.chain(paths).filter(|it| !it.is_empty()) {
            if let Some((_, folder)) = repository.resolve(file, path) {
                self.edited.extend(
                    EDITS
                        .iter()
                        .any(|it| spec.contains(it))
                        .then(|| folder.clone()),
                );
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
        let is_outermost = |path: &&PathBuf| !self.is_in_chart(path);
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

    /// The deployers in a file, unless a kustomization includes it.
    pub fn loose_deployers(&self, file: &Path) -> &[Located] {
        let deployers = self
            .deployers
            .get(file)
            .filter(|_| !self.included.contains(file) && !self.auxiliary.contains(file));
        deployers.map_or(&[], Vec::as_slice)
    }

    pub fn gets_values_from_a_set(&self, chart: &Path) -> bool {
        chart.ancestors().any(|it| self.in_sets.contains(it))
    }

    /// What a file is when nothing is rendered. None if it is no manifest: a patch, or part of a chart.
    pub fn role(&self, file: &Path) -> Option<Role> {
        let is_deployed = self.included.contains(file) || self.deployers.contains_key(file);
        // A chart's other folders hold its tests and examples, unless it is a whole repository.
        let is_charts = file
            .ancestors()
            .any(|it| self.charts.contains_key(it) && !it.join(GIT_FOLDER).exists());
        if self.is_in_chart(file)
            || (!is_deployed && is_charts)
            || (self.auxiliary.contains(file) && !self.included.contains(file))
        {
            None
        } else if file
            .ancestors()
            .any(|it| self.edited.contains(it) && !self.kustomizations.contains_key(it))
        {
            Some(Role::Unsettled)
        } else if self.kustomizations.is_empty()
            && self.charts.is_empty()
            && self.deployers.is_empty()
        {
            Some(Role::Plain)
        } else {
            Some(Role::Deployed)
        }
    }

    /// What a file is that no rendered target has used. None if it is no manifest of its own.
    pub fn role_as_leftover(&self, file: &Path) -> Option<Role> {
        let is_loose = !self.loose_deployers(file).is_empty();
        let is_beside_one = file
            .parent()
            .is_some_and(|it| self.kustomizations.contains_key(it));
        let is_left_out = self.included.contains(file) || (is_beside_one && !is_loose);
        self.role(file)
            .filter(|_| is_loose || !is_kustomization(file))?;
        Some(if is_left_out {
            Role::Unsettled
        } else {
            Role::Deployed
        })
    }

    /// Whether a path is in one of the folders that Helm renders.
    fn is_in_chart(&self, path: &Path) -> bool {
        let is_part = |it: &Path| CHART_PARTS.iter().any(|name| it.ends_with(name));
        path.ancestors()
            .any(|it| is_part(it) && it.parent().is_some_and(|it| self.charts.contains_key(it)))
    }
}

/// Whether it is of a kind that `--render` follows.
pub fn is_deployer(object: &Located) -> bool {
    let id = object.id();
    [KUSTOMIZATION, HELM_RELEASE, APPLICATION]
        .iter()
        .any(|it| it.is(&id.group, &id.kind))
}
