//! Finds a repository's kustomizations, charts and deployers, and which of them bring in which.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use fleetwarden_manifests::object::{items, text, text_or};
use fleetwarden_manifests::{Located, Role};
use fleetwarden_rules::kubernetes::kinds::{
    APPLICATION, APPLICATION_SET, HELM_RELEASE, KUSTOMIZATION, Kind, RESOURCE_SET,
};
use serde_json::Value;

use super::Repository;
use super::kustomization::{self, PathUse};
use crate::files::git::GIT_FOLDER;
use crate::files::is_kustomization;

pub const CHART_FILE: &str = "Chart.yaml";

/// The kinds that `--render` follows.
const DEPLOYERS: [Kind; 5] = [
    KUSTOMIZATION,
    HELM_RELEASE,
    APPLICATION,
    APPLICATION_SET,
    RESOURCE_SET,
];
/// The folders of a chart that hold its own files.
const CHART_PARTS: [&str; 3] = ["templates", "charts", "crds"];

/// The options by which a deployer changes what it deploys.
const EDITS: [&str; 6] = [
    "patches",
    "patchesJson6902",
    "patchesStrategicMerge",
    "components",
    "postBuild",
    "kustomize",
];

/// What a target starts from.
#[derive(Clone)]
pub enum EntryPoint {
    /// A folder whose kustomization no other includes.
    Kustomization(PathBuf),
    /// A chart's folder.
    Chart(PathBuf),
    /// A Flux Kustomization, an Argo CD Application or a set in a file that no kustomization includes.
    Deployer(PathBuf, Box<Located>),
}

#[derive(Default)]
pub struct Layout {
    /// Each folder with a kustomization, and the paths that it takes resources from.
    kustomizations: BTreeMap<PathBuf, Vec<PathBuf>>,
    components: HashSet<PathBuf>,
    /// The paths that kustomizations use as resources, and those that they use in any other way.
    included: HashSet<PathBuf>,
    auxiliary: HashSet<PathBuf>,
    /// What a kustomization or a deployer edits, at any depth.
    edited: HashSet<PathBuf>,
    /// The folders under which an ApplicationSet gives charts their values.
    application_set_folders: HashSet<PathBuf>,
    /// Each chart's folder, and whether it can be installed.
    charts: BTreeMap<PathBuf, bool>,
    /// Flux's Kustomizations and HelmReleases, Argo CD's Applications and the sets of both, by file.
    deployers: BTreeMap<PathBuf, Vec<Located>>,
    /// Each folder that a deployer or a chart names, with the files that name it.
    named: HashMap<PathBuf, BTreeSet<PathBuf>>,
}

impl EntryPoint {
    pub fn path(&self) -> &Path {
        let (Self::Kustomization(path) | Self::Chart(path) | Self::Deployer(path, _)) = self;
        path
    }
}

impl Layout {
    /// Scans the files. One that cannot be read is skipped here, and reported when it is judged or
    /// rendered.
    pub fn new(repository: &Repository, files: &[PathBuf]) -> Self {
        let mut layout = Self::default();
        for path in files {
            let (Some(folder), Ok(file)) = (path.parent(), repository.read(path)) else {
                continue;
            };
            if is_kustomization(path)
                && !text(&file.first_value(), "/apiVersion").contains(KUSTOMIZATION.group)
            {
                layout.add_kustomization(folder, file.first_value());
            } else if path.ends_with(CHART_FILE) {
                layout.add_chart(folder, &file.first_value());
            } else if DEPLOYERS.iter().any(|kind| file.mentions(kind.group)) {
                file.objects()
                    .iter()
                    .for_each(|object| layout.add_deployer(repository, path, object));
            }
        }
        let mut pending = Vec::from_iter(layout.edited.iter().cloned());
        while let Some(path) = pending.pop() {
            let inner = layout.kustomizations.get(&path).into_iter().flatten();
            pending.extend(
                inner
                    .filter(|resource| layout.edited.insert(resource.to_path_buf()))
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
        let plugins =
            ["/generators", "/transformers", "/validators"].map(|pointer| items(&content, pointer));
        self.auxiliary.extend(
            plugins
                .into_iter()
                .flatten()
                .filter_map(|plugin| real(plugin.as_str()?)),
        );
        for chart in items(&content, "/helmCharts") {
            let home = text_or(&content, "/helmGlobals/chartHome", "charts");
            self.auxiliary
                .extend(real(&format!("{home}/{}", text(chart, "/name"))));
        }
        let mut resources = Vec::new();
        kustomization::for_each_path(&mut content, |usage, entry| {
            let path = real(text(entry, "").rsplit('=').next().unwrap_or_default());
            match usage {
                PathUse::Resource => resources.extend(path),
                PathUse::Patch | PathUse::PatchOrPath => self.auxiliary.extend(path),
                PathUse::KeyedFile | PathUse::Data => {}
            }
        });
        let adds_to_base = resources.iter().any(|path| path.is_dir())
            && resources.iter().any(|path| path.is_file());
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
                .extend(path.and_then(|path| folder.join(path).canonicalize().ok()));
        }
    }

    fn add_deployer(&mut self, repository: &Repository, file: &Path, object: &Located) {
        let spec = fields_within(&object.value["spec"]);
        let has_key = |wanted: &str| spec.iter().any(|(key, _)| *key == wanted);
        if !is_deployer(object) {
            return;
        }
        if is_set(object) {
            // Only the part of a path before any wildcard or template is known before the set is
            // expanded.
            let paths = (spec.iter().filter(|(key, _)| *key == "path"))
                .filter_map(|(_, path)| Some(fixed_folder(path.as_str()?)));
            let folders = paths
                .filter(|path| !path.is_empty())
                .filter_map(|path| repository.resolve(file, path));
            for (_, folder) in folders {
                if has_key("helm") {
                    self.application_set_folders.insert(folder.clone());
                }
                self.named
                    .entry(folder)
                    .or_default()
                    .insert(file.to_owned());
            }
        }
        for path in deployed_paths(object) {
            if let Some((_, folder)) = repository.resolve(file, path) {
                if EDITS.into_iter().any(has_key) {
                    self.edited.insert(folder.clone());
                }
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

    /// Every entry point, with whether some deployer is likely to include it.
    pub fn entry_points(&self) -> impl Iterator<Item = (EntryPoint, bool)> {
        let is_free =
            |path: &&PathBuf| !self.included.contains(*path) && !self.auxiliary.contains(*path);
        let is_outermost = |path: &&PathBuf| !self.is_in_chart(path);
        let loose = self.deployers.iter().filter(move |(file, _)| is_free(file));
        let deployers = loose.flat_map(|(file, objects)| {
            let roots = objects
                .iter()
                .filter(|object| !object.id().is(&HELM_RELEASE));
            roots.map(|object| EntryPoint::Deployer(file.clone(), object.clone().into()))
        });
        let folders = self
            .kustomizations
            .keys()
            .filter(move |folder| is_free(folder) || self.includes_itself(folder));
        let folders = folders
            .filter(move |folder| !self.components.contains(*folder) && is_outermost(folder));
        let charts = self
            .charts
            .iter()
            .filter_map(|(folder, installs)| installs.then_some(folder));
        let charts = charts.filter(is_free).filter(is_outermost);
        let entry_points = deployers
            .chain(folders.cloned().map(EntryPoint::Kustomization))
            .chain(charts.cloned().map(EntryPoint::Chart));
        entry_points.map(|entry_point| {
            let path = entry_point.path();
            let mut referrers = path
                .ancestors()
                .filter_map(|ancestor| self.named.get(ancestor))
                .flatten();
            let is_referenced = referrers.any(|file| !file.starts_with(path));
            (entry_point, is_referenced)
        })
    }

    /// Whether a kustomization is part of a cycle. A cycle has no outermost kustomization, and must
    /// still be reported.
    fn includes_itself(&self, folder: &Path) -> bool {
        let (mut pending, mut seen) = (vec![folder], HashSet::new());
        while let Some(inner) = pending.pop().map(|path| self.kustomizations.get(path)) {
            let inner = inner.into_iter().flatten().map(PathBuf::as_path);
            pending.extend(
                inner.filter(|path| self.kustomizations.contains_key(*path) && seen.insert(*path)),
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

    pub fn gets_values_from_application_set(&self, chart: &Path) -> bool {
        chart
            .ancestors()
            .any(|ancestor| self.application_set_folders.contains(ancestor))
    }

    /// A file's role when nothing is rendered. It is `None` for a patch or a part of a chart.
    pub fn role(&self, file: &Path) -> Option<Role> {
        let is_deployed = self.included.contains(file) || self.deployers.contains_key(file);
        // A chart's other folders hold its tests and examples, unless it is a whole repository.
        let is_under_chart = file.ancestors().any(|ancestor| {
            self.charts.contains_key(ancestor) && !ancestor.join(GIT_FOLDER).exists()
        });
        if self.is_in_chart(file)
            || (!is_deployed && is_under_chart)
            || (self.auxiliary.contains(file) && !self.included.contains(file))
        {
            None
        } else if file.ancestors().any(|ancestor| {
            self.edited.contains(ancestor) && !self.kustomizations.contains_key(ancestor)
        }) {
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

    /// The role of a file that no rendered target has used. It is `None` if the file is no manifest
    /// of its own.
    pub fn role_as_leftover(&self, file: &Path) -> Option<Role> {
        let is_loose = !self.loose_deployers(file).is_empty();
        let is_beside_one = file
            .parent()
            .is_some_and(|parent| self.kustomizations.contains_key(parent));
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
        let is_part = |folder: &Path| CHART_PARTS.iter().any(|name| folder.ends_with(name));
        path.ancestors().any(|ancestor| {
            is_part(ancestor)
                && ancestor
                    .parent()
                    .is_some_and(|parent| self.charts.contains_key(parent))
        })
    }
}

/// Whether an object is of a kind that `--render` follows.
pub fn is_deployer(object: &Located) -> bool {
    let id = object.id();
    DEPLOYERS.iter().any(|kind| id.is(kind))
}

/// The paths in a repository that a deployer names.
pub fn deployed_paths(object: &Located) -> impl Iterator<Item = &str> {
    let sources = items(&object.value, "/spec/sources")
        .iter()
        .map(|source| text(source, "/path"));
    let paths = [
        "/spec/path",
        "/spec/source/path",
        "/spec/sourceHydrator/drySource/path",
        "/spec/chart/spec/chart",
    ]
    .map(|pointer| object.text(pointer));
    sources.chain(paths).filter(|path| !path.is_empty())
}

/// Whether an object is an ApplicationSet or a ResourceSet.
pub fn is_set(object: &Located) -> bool {
    let id = object.id();
    id.is(&APPLICATION_SET) || id.is(&RESOURCE_SET)
}

/// The part of a path that is known whatever its wildcards and templates stand for.
pub fn fixed_folder(path: &str) -> &str {
    match path.split_once(['*', '?', '[', '{', '<']) {
        Some((fixed, _)) => fixed.rsplit_once('/').map_or("", |(folder, _)| folder),
        None => path,
    }
}

/// The key and the value of each field of `value`, at any depth.
fn fields_within(value: &Value) -> Vec<(&str, &Value)> {
    match value {
        Value::Array(items) => items.iter().flat_map(fields_within).collect(),
        Value::Object(fields) => {
            let own = fields.iter().map(|(key, value)| (key.as_str(), value));
            own.chain(fields.values().flat_map(fields_within)).collect()
        }
        _ => Vec::new(),
    }
}
