//! Renders one release of a chart with helm, and traces each object to its template.

mod actions;
mod failure;

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fleetwarden_manifests::object::{as_text, items};
use fleetwarden_manifests::{Located, Location, Origin, Setter, is_encrypted};
use fleetwarden_rules::kubernetes::kinds;
use serde_json::{Value, json};

use crate::files::links::is_within;
use crate::renderers::outcome::{Failure, RenderRecord, Rendered};
use crate::renderers::process::Scratch;
use crate::renderers::tool::Tool;
use crate::renderers::{Renderers, SourceFilter, WholeRepository, chart, secrets};
use crate::repository::CHART_FILE;

const MAX_RELEASE_NAME: usize = 53;

/// The settings of a Helm release, apart from its chart.
#[derive(Clone)]
pub struct Release {
    /// The release's name, which defaults to the chart's.
    pub name: Option<String>,
    pub namespace: String,
    /// The contents of the values files. Each overrides those before it.
    pub values: Vec<Vec<u8>>,
    /// Further arguments, each as `--flag=value`.
    pub flags: Vec<String>,
    /// The values that come from Secrets.
    pub secrets: Vec<String>,
    /// Where the values are written, in the same order.
    pub setters: Vec<Setter>,
    /// The location for objects whose template is not in the repository.
    pub location: Location,
    /// Whether the values files take the place of the chart's own `values.yaml`.
    pub replaces_defaults: bool,
    /// Whether the chart is told of Kubernetes' own kinds, beside any that the flags name.
    pub has_built_in_kinds: bool,
    pub source: Arc<dyn SourceFilter>,
}

impl Release {
    pub fn new(namespace: &str, location: Location) -> Self {
        Self {
            name: None,
            namespace: namespace.to_owned(),
            values: Vec::new(),
            flags: Vec::new(),
            secrets: Vec::new(),
            setters: Vec::new(),
            location,
            replaces_defaults: false,
            has_built_in_kinds: true,
            source: Arc::new(WholeRepository),
        }
    }

    /// Adds a values file that an object in `folder` names.
    pub fn add_values(
        &mut self,
        renderers: &Renderers<'_>,
        folder: &Path,
        path: &Path,
        record: &mut RenderRecord,
    ) -> Result<(), Failure> {
        let values = read(renderers, folder, path)?;
        record.used.extend(path.canonicalize());
        if is_encrypted(&values) || memchr::memmem::find(&values, b"ENC[AES").is_some() {
            return Err(Failure::NotJudged("its values are encrypted".into()));
        }
        self.setters.extend(values_setter(renderers, path));
        self.values.push(values);
        Ok(())
    }

    /// Takes `kubeVersion` and `apiVersions`, which Argo CD and kustomize spell alike.
    pub fn add_capabilities(&mut self, options: &Value) {
        self.flags.extend(
            options
                .get("kubeVersion")
                .map(|version| format!("--kube-version={}", as_text(version))),
        );
        self.flags.extend(
            items(options, "/apiVersions")
                .iter()
                .map(|version| format!("--api-versions={}", as_text(version))),
        );
    }

    pub fn render(
        &self,
        renderers: &Renderers<'_>,
        folder: &Path,
        record: &mut RenderRecord,
    ) -> Rendered {
        let (scratch, repository) = (Scratch::new()?, renderers.repository);
        let (copy, earlier_gaps) = (scratch.path().join("chart"), record.gaps.len());
        let chart = chart::copy(renderers, folder, &copy, record)?;
        self.trim_copy(renderers, folder, &copy)?;
        let mut gaps = record.gaps.split_off(earlier_gaps);
        if !gaps.is_empty() {
            let values = self.merged_values(&copy);
            gaps.retain(|gap| !self.turns_off(&values, &gap.condition));
        }
        record.secrets.extend(
            self.secrets
                .iter()
                .flat_map(|values| secrets::in_values(values)),
        );
        let template = |release: &Self| release.template(renderers, scratch.path(), &chart.name);
        let rendered =
            template(self).map_err(|failure| self.explain(failure, &copy, &gaps, template));
        record.gaps.append(&mut gaps);
        let mut objects = rendered?;
        let defaults = values_setter(renderers, &folder.join("values.yaml"));
        let defaults = defaults.into_iter().filter(|_| !self.replaces_defaults);
        let setters = Arc::from_iter(defaults.chain(self.setters.iter().cloned()));
        let (mut files, mut counts) = (HashMap::new(), HashMap::new());
        for object in &mut objects {
            let template = object.template().unwrap_or_default().to_owned();
            let file = files.entry(template.clone()).or_insert_with(|| {
                let path = chart
                    .original(&template)
                    .filter(|path| !repository.downloads.has(path));
                path.and_then(|path| repository.read(&path).ok())
            });
            let earlier = counts.entry((template, object.id().kind)).or_insert(0);
            object.trace_to(file.clone().map_or_else(
                || Origin::NamedAt(self.location.clone()),
                |file| Origin::Template(file, *earlier),
            ));
            object.add_setters(&setters);
            *earlier += 1;
        }
        Ok(objects)
    }

    /// Takes out of the chart's copy what the deployer never sees.
    fn trim_copy(
        &self,
        renderers: &Renderers<'_>,
        folder: &Path,
        copy: &Path,
    ) -> Result<(), Failure> {
        let name = |file| renderers.repository.name(&folder.join(file));
        if self.source.drops(&folder.join(CHART_FILE)) {
            return Err(Failure::dropped_from_source(&name(CHART_FILE)));
        }
        let walk = ignore::WalkBuilder::new(copy)
            .standard_filters(false)
            .build();
        for path in walk.flatten().map(ignore::DirEntry::into_path) {
            let original = folder.join(path.strip_prefix(copy).unwrap_or(&path));
            if original.is_file() && self.source.drops(&original) {
                fs::remove_file(&path)?;
            }
        }
        if self.replaces_defaults {
            let defaults = copy.join("values.yaml");
            if !defaults.is_file() {
                return Err(Failure::Broken(format!(
                    "Flux takes valuesFiles only for a chart that has a values.yaml; add {}",
                    name("values.yaml")
                )));
            }
            fs::write(defaults, "")?;
        }
        Ok(())
    }

    /// Runs helm on the chart's copy in `scratch`.
    fn template(&self, renderers: &Renderers<'_>, scratch: &Path, chart_name: &str) -> Rendered {
        // A schema may refer to any address, which helm would then fetch.
        let mut args = vec![
            "template".to_owned(),
            "--skip-schema-validation".to_owned(),
            "--skip-tests".to_owned(),
            format!("--namespace={}", self.namespace),
        ];
        // Charts test for these API versions before they make a budget, and `helm template` reports
        // none by default.
        let built_in = kinds::ALL
            .iter()
            .filter(|kind| self.has_built_in_kinds && !kind.group.contains('.'));
        args.extend(
            built_in.map(|kind| format!("--api-versions={}/{}", kind.api_version(), kind.name)),
        );
        for (at, values) in self.values.iter().enumerate() {
            fs::write(scratch.join(format!("values-{at}.yaml")), values)?;
            args.push(format!("--values=values-{at}.yaml"));
        }
        let name =
            (self.name.clone()).unwrap_or_else(|| chart_name.to_lowercase().replace('_', "-"));
        let name: String = name.chars().take(MAX_RELEASE_NAME).collect();
        args.extend(self.flags.iter().cloned().chain([
            "--".into(),
            name.trim_end_matches('-').into(),
            "./chart".into(),
        ]));

        let mut rendered = Tool::Helm.render(renderers, scratch, &args);
        // A chart may fail unless some CRD is there, as it is where the chart is deployed.
        let asked = matches!(rendered, Err(Failure::Broken(_))).then(|| asked_versions(scratch));
        if let Some(asked) = asked.filter(|versions| !versions.is_empty()) {
            args.splice(
                1..1,
                asked
                    .iter()
                    .map(|version| format!("--api-versions={version}")),
            );
            rendered = Tool::Helm.render(renderers, scratch, &args).or(rendered);
        }
        rendered
    }

    fn merged_values(&self, chart: &Path) -> Value {
        let defaults = fs::read(chart.join("values.yaml")).unwrap_or_default();
        let all = [&defaults]
            .into_iter()
            .chain(&self.values)
            .flat_map(|values| Located::read("", values).0);
        all.fold(json!({}), |mut merged, document| {
            json_patch::merge(&mut merged, &document.value);
            merged
        })
    }

    /// Whether the values disable a dependency. The first of its conditions that is set decides.
    fn turns_off(&self, values: &Value, condition: &str) -> bool {
        let mut paths = condition
            .split(',')
            .map(str::trim)
            .filter(|path| !path.is_empty());
        let is_set_by_flag = paths
            .clone()
            .any(|path| self.flags.iter().any(|flag| flag.contains(path)));
        !is_set_by_flag
            && paths.find_map(|path| {
                values
                    .pointer(&format!("/{}", path.replace('.', "/")))?
                    .as_bool()
            }) == Some(false)
    }
}

/// A values file as a finding can point to it. A remote chart's own is of no use to the reader.
fn values_setter(renderers: &Renderers<'_>, path: &Path) -> Option<Setter> {
    let repository = renderers.repository;
    let path = path.canonicalize().ok();
    let path = path.filter(|path| !repository.downloads.has(path))?;
    repository.read(&path).ok().map(Setter::ValuesFile)
}

/// The API versions of custom resources that the templates under a folder test for.
fn asked_versions(folder: &Path) -> BTreeSet<String> {
    let text: String = text_files(folder).map(|(_, text)| text).collect();
    let asked = text
        .split("APIVersions.Has \"")
        .skip(1)
        .filter_map(|rest| rest.split('"').next());
    asked
        .filter(|version| version.contains('.') && !version.contains("openshift"))
        .map(String::from)
        .collect()
}

/// Each text file under a folder, with what it holds.
fn text_files(folder: &Path) -> impl Iterator<Item = (PathBuf, String)> {
    let walk = ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .build();
    let paths = walk.flatten().map(ignore::DirEntry::into_path);
    paths.filter_map(|path| fs::read_to_string(&path).ok().map(|text| (path, text)))
}

/// Reads a file that an object in `folder` names, unless it is outside the repository.
pub fn read(renderers: &Renderers<'_>, folder: &Path, path: &Path) -> Result<Vec<u8>, Failure> {
    let repository = renderers.repository;
    let broken =
        |cause: String| Failure::Broken(format!("cannot read {}: {cause}", repository.name(path)));
    let real = path
        .canonicalize()
        .map_err(|error| broken(error.to_string()))?;
    if !is_within(folder, &real) && !repository.allows(folder, &real) {
        return Err(broken("it is outside the repository".into()));
    }
    crate::files::read(&real).map_err(|error| broken(error.to_string()))
}
