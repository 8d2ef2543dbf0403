//! Renders Flux's Kustomizations and HelmReleases as its controllers do.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fleetwarden_manifests::object::{as_text, is_true, items, set_default, text, text_or};
use fleetwarden_manifests::{Located, Vars};
use fleetwarden_rules::upstream::pruning::release_name;
use serde_json::{Map, Value, json};

use super::artifact::Artifact;
use super::git_source::{is_own_branch, path_failure};
use super::references::{Reference, ReferencedObjects, entries};
use super::release_values::ReleaseValues;
use super::{DeployContext, substitution};
use crate::renderers::helm::Release;
use crate::renderers::kustomize;
use crate::renderers::outcome::{Failure, RenderRecord, Rendered};

/// The name that `flux bootstrap` gives the repository that it is run on.
const OWN_SOURCE: &str = "flux-system";

/// One of Flux's objects, in its target.
pub struct FluxObject<'a> {
    pub context: &'a DeployContext<'a>,
    pub known: &'a ReferencedObjects,
    /// The file or folder that the target starts from.
    pub anchor: &'a Path,
    pub object: &'a Located,
}

impl FluxObject<'_> {
    /// Whether the target has already rendered every object that this one refers to.
    pub fn is_ready(&self) -> bool {
        let data = ["/spec/postBuild/substituteFrom", "/spec/valuesFrom"]
            .map(|pointer| items(&self.object.value, pointer));
        let sources = [
            "/spec/sourceRef",
            "/spec/chartRef",
            "/spec/chart/spec/sourceRef",
        ];
        let sources = sources
            .iter()
            .filter_map(|pointer| self.object.value.pointer(pointer));
        let mut all = data
            .into_iter()
            .flatten()
            .chain(sources.filter(|source| text(source, "/name") != OWN_SOURCE));
        all.all(|reference| self.known.contains_key(&self.reference(reference)))
    }

    /// The values that a Kustomization gives placeholders. A Secret's stay unknown, since a finding
    /// could show them.
    pub fn vars(&self) -> Vars {
        if !substitution::is_enabled(&self.object.value) {
            return self.context.vars.without_defaults();
        }
        let (mut values, mut is_partial) = (Vec::new(), false);
        for reference in items(&self.object.value, "/spec/postBuild/substituteFrom") {
            let found = self.find(reference);
            is_partial |= found.is_none()
                && (!is_true(reference, "/optional")
                    || self
                        .context
                        .definitions
                        .is_generated(text(reference, "/name")));
            let is_shown = text(reference, "/kind") != "Secret";
            let entries = found.iter().flat_map(|object| entries(object));
            values.extend(entries.map(|(name, value)| {
                (
                    name,
                    value
                        .filter(|_| is_shown)
                        .map(|text| text.replace('\n', "")),
                )
            }));
        }
        let inline = self
            .object
            .value
            .pointer("/spec/postBuild/substitute")
            .and_then(Value::as_object);
        values.extend(
            inline
                .into_iter()
                .flatten()
                .map(|(name, value)| (name.clone(), Some(as_text(value).replace('\n', "")))),
        );
        let mut vars = self.context.vars.with(values).as_flux();
        vars.is_partial = is_partial;
        vars
    }

    pub fn kustomization(&self, vars: &Vars, record: &mut RenderRecord) -> Rendered {
        let spec = self.object.value.get("spec").unwrap_or_default();
        let (root, folder) = self.in_source(&spec["sourceRef"], text(spec, "/path"))?;
        // Versions before v1 have two more fields for patches.
        let merges = items(spec, "/patchesStrategicMerge")
            .iter()
            .map(|patch| json!({"patch": patch.to_string()}));
        let operations = items(spec, "/patchesJson6902")
            .iter()
            .map(|operation| json!({"patch": operation["patch"].to_string(), "target": operation["target"]}));
        let patches = items(spec, "/patches")
            .iter()
            .cloned()
            .chain(merges)
            .chain(operations);
        let edits = [
            ("namespace", spec["targetNamespace"].clone()),
            ("namePrefix", spec["namePrefix"].clone()),
            ("nameSuffix", spec["nameSuffix"].clone()),
            ("patches", patches.collect()),
            ("images", spec["images"].clone()),
            ("components", kustomize::components(spec, &folder)),
        ];
        let edits = Map::from_iter(edits.map(|(key, edit)| (key.to_owned(), edit)));
        let artifact = self.artifact(&spec["sourceRef"], &root);
        let mut objects =
            kustomize::build_from(&self.context.renderers, &artifact, &folder, edits, record)?;
        let setters = self.variable_setters();
        for object in &mut objects {
            object.add_setters(&setters);
            substitution::vars_for(&object.value, vars, self.context.vars).fill(&mut object.value);
            add_common_metadata(spec, &mut object.value);
        }
        Ok(objects)
    }

    /// The namespace that a HelmRelease installs into.
    pub fn release_namespace(&self) -> &str {
        text_or(
            &self.object.value,
            "/spec/targetNamespace",
            self.object.text("/metadata/namespace"),
        )
    }

    pub fn helm_release(&self, record: &mut RenderRecord) -> Rendered {
        let spec = self.object.value.get("spec").unwrap_or_default();
        let mut release = Release::new(self.release_namespace(), self.object.locate("spec.values"));
        release.name = Some(release_name(&self.object.value));
        let chart = self.chart(spec, &mut release, record)?;
        if !items(spec, "/postRenderers").is_empty() {
            record.used.push(chart);
            return Err(Failure::NotJudged(
                "its postRenderers may change any object".into(),
            ));
        }
        let mut values = ReleaseValues::new(&spec["values"]);
        let added = items(spec, "/valuesFrom")
            .iter()
            .try_for_each(|reference| self.add_values(reference, &mut values, &mut release));
        added.inspect_err(|_| record.used.push(chart.clone()))?;
        values.add_to(&mut release);
        release.setters.extend(self.values_setters());
        let mut objects = release.render(&self.context.renderers, &chart, record)?;
        for object in &mut objects {
            add_common_metadata(spec, &mut object.value);
        }
        Ok(objects)
    }

    /// The chart's folder. Its `valuesFiles` go into the release, in place of its `values.yaml`.
    fn chart(
        &self,
        spec: &Value,
        release: &mut Release,
        record: &mut RenderRecord,
    ) -> Result<PathBuf, Failure> {
        let referred = spec
            .get("chartRef")
            .map(|chart_ref| self.source(chart_ref))
            .transpose()?;
        let template = referred
            .as_deref()
            .map_or(&spec["chart"]["spec"], |source| &source["spec"]);
        let [chart, version] = ["/chart", "/version"].map(|pointer| text(template, pointer));
        let (root, folder) = if text(spec, "/chartRef/kind") == "OCIRepository" {
            let version = text_or(template, "/ref/semver", text(template, "/ref/tag"));
            let folder = self
                .context
                .renderers
                .download(text(template, "/url"), "", version)?;
            (folder.clone(), folder)
        } else if text(template, "/sourceRef/kind") == "HelmRepository" {
            let source = self.source(&template["sourceRef"])?;
            let folder =
                self.context
                    .renderers
                    .download(text(&source, "/spec/url"), chart, version)?;
            (folder.clone(), folder)
        } else {
            let (root, folder) = self.in_source(&template["sourceRef"], chart)?;
            release.source = Arc::new(self.artifact(&template["sourceRef"], &root));
            (root, folder)
        };
        // Versions before v2 have a field for a single file, which comes first.
        let files = template.get("valuesFile").into_iter();
        for file in files.chain(items(template, "/valuesFiles")) {
            release.replaces_defaults = true;
            let path = root.join(text(file, "").trim_start_matches('/'));
            let is_dropped = (path.canonicalize()).is_ok_and(|real| release.source.drops(&real));
            if (is_dropped || !path.exists()) && is_true(template, "/ignoreMissingValuesFiles") {
                continue;
            } else if is_dropped {
                return Err(Failure::dropped_from_source(text(file, "")));
            }
            release.add_values(&self.context.renderers, &root, &path, record)?;
        }
        Ok(folder)
    }

    fn add_values(
        &self,
        reference: &Value,
        values: &mut ReleaseValues<'_>,
        release: &mut Release,
    ) -> Result<(), Failure> {
        let [kind, name, path] =
            ["/kind", "/name", "/targetPath"].map(|pointer| text(reference, pointer));
        let key = text_or(reference, "/valuesKey", "values.yaml");
        let entry = self.find(reference).and_then(|object| {
            entries(&object)
                .into_iter()
                .rfind(|(entry_key, _)| entry_key == key)
        });
        match entry.map(|(_, value)| value) {
            None if is_true(reference, "/optional") => {}
            // A Secret's value is never passed as a flag, since other users can read a command's
            // arguments.
            value if !path.is_empty() => {
                let value = value.flatten().filter(|_| kind != "Secret");
                let value = value.as_deref().unwrap_or("${unknown}");
                values.assign(path, value, is_true(reference, "/literal"));
            }
            Some(Some(yaml)) => {
                release
                    .secrets
                    .extend((kind == "Secret").then(|| yaml.clone()));
                values.merge(yaml);
            }
            Some(None) => {
                return Err(Failure::NotJudged(format!(
                    "its values in {kind} {name} are encrypted"
                )));
            }
            None => {
                return Err(Failure::NotJudged(format!(
                    "its values are in {kind} {name}, which the repository lacks"
                )));
            }
        }
        Ok(())
    }

    fn artifact(&self, reference: &Value, root: &Path) -> Artifact {
        Artifact::new(root, &self.find(reference).unwrap_or_default())
    }

    /// The repository's root and a folder in it, if the source is this repository.
    fn in_source(&self, reference: &Value, path: &str) -> Result<(PathBuf, PathBuf), Failure> {
        let repository = self.context.renderers.repository;
        let [kind, name] = ["/kind", "/name"].map(|pointer| text(reference, pointer));
        let found = repository
            .resolve(self.anchor, path)
            .filter(|(_, folder)| folder.is_dir());
        let url = |reference: &Value| {
            self.find(reference)
                .map(|source| text(&source, "/spec/url").to_owned())
        };
        let own = || url(&json!({"kind": kind, "name": OWN_SOURCE, "namespace": OWN_SOURCE}));
        let is_own = |(root, folder): &(PathBuf, PathBuf)| {
            let Some(url) = (name != OWN_SOURCE).then(|| url(reference)).flatten() else {
                return name == OWN_SOURCE || folder != root;
            };
            // Any repository has a root, so that alone tells nothing.
            let by_remote = repository.is_at(&url).filter(|_| kind == "GitRepository");
            own()
                .map(|own| own == url)
                .max(by_remote)
                .unwrap_or(folder != root)
        };
        found.filter(is_own).ok_or_else(|| {
            let (source, is_surely_own) = (format!("{kind} {name}"), self.is_surely_own(reference));
            path_failure(repository, self.anchor, path, &source, is_surely_own)
        })
    }

    /// Whether a source certainly holds exactly the files that are being checked.
    fn is_surely_own(&self, reference: &Value) -> bool {
        let [kind, name] = ["/kind", "/name"].map(|field| text(reference, field));
        if kind != "GitRepository" {
            return false;
        }
        let Some(source) = self.find(reference) else {
            return name == OWN_SOURCE;
        };
        let own = self.find(&json!({"kind": kind, "name": OWN_SOURCE, "namespace": OWN_SOURCE}));
        let is_as_own = |field| {
            name == OWN_SOURCE
                || own
                    .as_ref()
                    .is_some_and(|own| text(own, field) == text(&source, field))
        };
        let by_remote = self
            .context
            .renderers
            .repository
            .is_exactly_at(text(&source, "/spec/url"));
        let mut pins = ["tag", "semver", "commit", "name"].iter();
        by_remote.unwrap_or(is_as_own("/spec/url"))
            && (is_own_branch(
                self.context.renderers.repository,
                text(&source, "/spec/ref/branch"),
            ) || is_as_own("/spec/ref/branch"))
            && pins.all(|pin| source["spec"]["ref"][pin].is_null())
            && items(&source, "/spec/include").is_empty()
    }

    fn source(&self, reference: &Value) -> Result<Arc<Value>, Failure> {
        let [kind, name] = ["/kind", "/name"].map(|pointer| text(reference, pointer));
        let reason =
            || format!("its chart is remote, in {kind} {name}, which the repository lacks");
        self.find(reference)
            .ok_or_else(|| Failure::NotJudged(reason()))
    }

    pub(super) fn find(&self, reference: &Value) -> Option<Arc<Value>> {
        let reference = self.reference(reference);
        let rendered = self.known.get(&reference).cloned();
        rendered.or_else(|| self.context.definitions.nearest(&reference, self.anchor))
    }

    pub(super) fn reference(&self, reference: &Value) -> Reference {
        Reference::new(reference, self.object.text("/metadata/namespace"))
    }
}

/// Adds the `commonMetadata` of a Kustomization or a HelmRelease. Pod templates do not get it.
fn add_common_metadata(spec: &Value, object: &mut Value) {
    for field in ["labels", "annotations"] {
        let common = spec["commonMetadata"][field].as_object();
        for (key, value) in common.into_iter().flatten() {
            set_default(object, &["metadata", field], json!({}));
            if let Some(own) = object.pointer_mut(&format!("/metadata/{field}")) {
                json_patch::merge(own, &json!({key: value}));
            }
        }
    }
}
