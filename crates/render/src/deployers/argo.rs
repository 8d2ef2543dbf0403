//! Renders an Argo CD Application's sources as its repo server does.

use std::path::{Path, PathBuf};

use fleetwarden_manifests::object::{as_text, is_true, items, text, text_or};
use fleetwarden_manifests::{Located, Location};
use fleetwarden_rules::kubernetes::ObjectId;
use glob::Pattern;
use globset::{GlobBuilder, GlobMatcher};
use ignore::WalkBuilder;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::DeployContext;
use super::git_source::{is_own_branch, path_failure};
use crate::files::git::GIT_FOLDER;
use crate::renderers::helm::{self, Release};
use crate::renderers::kustomize;
use crate::renderers::outcome::{BudgetScope, Failure, Gap, RenderRecord, Rendered};
use crate::repository::{CHART_FILE, kustomization};

/// What Argo CD renders a source with. A source's options for it are in the field of that name.
#[derive(Clone, Copy, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
enum SourceType {
    Kustomize,
    Helm,
    Directory,
    Plugin,
}

impl SourceType {
    /// The type whose options a source sets, or else the one that its folder's files suggest.
    fn of(source: &Value, folder: &Path) -> Result<Self, Failure> {
        let is_chosen =
            |source_type: &&Self| match (source_type, &source[<&str>::from(**source_type)]) {
                (Self::Plugin, options) => !options.is_null(),
                (_, options) => !is_zero(options),
            };
        match Vec::from_iter(Self::VARIANTS.iter().filter(is_chosen))[..] {
            [] if kustomization::file_in(folder).is_some() => Ok(Self::Kustomize),
            [] if folder.join(CHART_FILE).is_file() => Ok(Self::Helm),
            [] => Ok(Self::Directory),
            [only] => Ok(*only),
            [first, second, ..] => {
                let [first, second] = [*first, *second].map(<&str>::from);
                Err(Failure::Broken(format!(
                    "its source has options for both {first} and {second}, which Argo CD refuses; remove one"
                )))
            }
        }
    }
}

pub struct Application<'a> {
    pub context: &'a DeployContext<'a>,
    /// The file or folder that the Application's outermost target starts from.
    pub anchor: &'a Path,
    pub object: &'a Located,
}

impl Application<'_> {
    pub fn namespace(&self) -> &str {
        text_or(
            &self.object.value,
            "/spec/destination/namespace",
            self.context.namespace,
        )
    }

    /// The sources that produce manifests. A source with only a `ref` just lends its files to the
    /// others. The hydrator renders its `drySource` to a branch, and Argo CD syncs only that.
    pub fn sources(&self) -> impl Iterator<Item = &Value> {
        let spec = &self.object.value["spec"];
        let dry = spec.pointer("/sourceHydrator/drySource");
        let several = dry.map_or(items(spec, "/sources"), std::slice::from_ref);
        let single = spec.get("source").filter(|_| several.is_empty());
        let makes_manifests = |source: &&Value| {
            source.get("ref").is_none() || source.get("path").or(source.get("chart")).is_some()
        };
        several.iter().chain(single).filter(makes_manifests)
    }

    pub fn render(&self, source: &Value, record: &mut RenderRecord) -> Rendered {
        let source = &self.with_environment(source);
        let [url, chart, version] =
            ["/repoURL", "/chart", "/targetRevision"].map(|pointer| text(source, pointer));
        if !chart.is_empty() || url.starts_with("oci://") {
            let folder = self.context.renderers.download(url, chart, version)?;
            return self.chart(&source["helm"], &folder, &folder, record);
        }
        let (root, folder) = self.in_repository(source, text(source, "/path"))?;
        let source = &self.overridden(source, &folder);
        let source_type = SourceType::of(source, &folder);
        match source_type.inspect_err(|_| record.used.push(folder.clone()))? {
            SourceType::Plugin => {
                record.used.push(folder);
                Err(Failure::NotJudged(
                    "it needs a plugin, and nothing from the repository is run".into(),
                ))
            }
            SourceType::Helm => self
                .chart(&source["helm"], &root, &folder, record)
                .inspect_err(|_| record.used.push(folder)),
            SourceType::Kustomize if kustomization::file_in(&folder).is_none() => {
                Err(Failure::Broken(format!(
                    "its source has options for kustomize, but {} has no kustomization.yaml",
                    text(source, "/path")
                )))
            }
            SourceType::Kustomize => {
                let edits = edits(&source["kustomize"], &folder);
                kustomize::build(&self.context.renderers, &folder, edits, record)
            }
            SourceType::Directory => self.directory(&source["directory"], &folder, record),
        }
    }

    /// A source with the variables of Argo CD's build environment filled in.
    fn with_environment(&self, source: &Value) -> Value {
        let mut text = source.to_string();
        for (name, value) in [
            ("ARGOCD_APP_NAMESPACE", self.namespace()),
            ("ARGOCD_APP_NAME", self.object.text("/metadata/name")),
        ] {
            text = text
                .replace(&format!("${{{name}}}"), value)
                .replace(&format!("${name}"), value);
        }
        serde_json::from_str(&text).unwrap_or_else(|_| source.clone())
    }

    /// A source with the overrides from the `.argocd-source` files in its folder.
    fn overridden(&self, source: &Value, folder: &Path) -> Value {
        let mut source = source.clone();
        for suffix in [
            String::new(),
            format!("-{}", self.object.text("/metadata/name")),
        ] {
            let file = helm::read(
                &self.context.renderers,
                folder,
                &folder.join(format!(".argocd-source{suffix}.yaml")),
            );
            let overrides = Located::read("", &file.unwrap_or_default()).0;
            overrides
                .iter()
                .for_each(|document| json_patch::merge(&mut source, &document.value));
        }
        source
    }

    /// The repository's root and a path in it, if the source is this repository.
    fn in_repository(&self, source: &Value, path: &str) -> Result<(PathBuf, PathBuf), Failure> {
        let (repository, url) = (self.context.renderers.repository, text(source, "/repoURL"));
        // Any repository has a root, so that alone tells nothing.
        let is_own =
            |(root, found): &(PathBuf, PathBuf)| repository.is_at(url).unwrap_or(root != found);
        let found = repository.resolve(self.anchor, path).filter(is_own);
        found.ok_or_else(|| {
            let is_surely_own = repository.is_exactly_at(url) == Some(true)
                && is_own_branch(repository, text(source, "/targetRevision"));
            path_failure(repository, self.anchor, path, url, is_surely_own)
        })
    }

    fn chart(
        &self,
        options: &Value,
        root: &Path,
        folder: &Path,
        record: &mut RenderRecord,
    ) -> Rendered {
        let namespace = text_or(options, "/namespace", self.namespace());
        let mut release = Release::new(namespace, self.object.locate("spec"));
        let name = text_or(options, "/releaseName", self.object.text("/metadata/name"));
        release.name = Some(name.to_owned());
        if !is_true(options, "/skipCrds") {
            release.flags.push("--include-crds".into());
        }
        for file in items(options, "/valueFiles") {
            let found = self.files(text(file, ""), root, folder);
            let is_there = found
                .as_ref()
                .is_ok_and(|all| all.iter().all(|file| file.exists()));
            if is_there || !is_true(options, "/ignoreMissingValueFiles") {
                found?.iter().try_for_each(|path| {
                    release.add_values(&self.context.renderers, root, path, record)
                })?;
            }
        }
        let inline = options.get("valuesObject").or(options.get("values"));
        release
            .values
            .extend(inline.map(|values| as_text(values).into()));
        for parameter in items(options, "/parameters") {
            let flag = if is_true(parameter, "/forceString") {
                "--set-string"
            } else {
                "--set"
            };
            let value = parameter.get("value").map(as_text).unwrap_or_default();
            let value = if value.starts_with('{') {
                value
            } else {
                value.replace("\\,", ",").replace(',', "\\,")
            };
            release
                .flags
                .push(format!("{flag}={}={value}", text(parameter, "/name")));
        }
        for parameter in items(options, "/fileParameters") {
            let content = helm::read(
                &self.context.renderers,
                root,
                &self.file(text(parameter, "/path"), root, folder)?,
            )?;
            let value = json!(String::from_utf8_lossy(&content));
            release
                .flags
                .push(format!("--set-json={}={value}", text(parameter, "/name")));
        }
        (release.setters).extend(super::setters::of_application(self.object, options));
        release.add_capabilities(options);
        // Argo CD passes the kinds that the cluster serves, unless the source lists its own.
        release.has_built_in_kinds = items(options, "/apiVersions").is_empty();
        release.render(&self.context.renderers, folder, record)
    }

    /// The files that a path with globs stands for.
    fn files(&self, path: &str, root: &Path, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let (plain, pattern) = path.split_at(path.find('*').map_or(path.len(), |at| {
            path.split_at(at).0.rfind('/').map_or(0, |slash| slash + 1)
        }));
        let plain = self.file(plain, root, folder)?;
        if pattern.is_empty() {
            return Ok(vec![plain]);
        }
        let pattern = format!("{}/{pattern}", Pattern::escape(&plain.to_string_lossy()));
        Ok(glob::glob(&pattern)
            .into_iter()
            .flatten()
            .flatten()
            .collect())
    }

    /// A path from the chart, from the root if it starts with `/`, or from another source as `$ref/`.
    fn file(&self, path: &str, root: &Path, folder: &Path) -> Result<PathBuf, Failure> {
        if path.contains("://") {
            return Err(Failure::NotJudged(format!("its values are at {path}")));
        }
        let Some((name, rest)) = path.strip_prefix('$').and_then(|rest| rest.split_once('/'))
        else {
            return Ok(path
                .strip_prefix('/')
                .map_or(folder.join(path), |from_root| root.join(from_root)));
        };
        let source = items(&self.object.value, "/spec/sources")
            .iter()
            .find(|source| text(source, "/ref") == name);
        Ok(self.in_repository(source.unwrap_or_default(), rest)?.1)
    }

    fn directory(&self, options: &Value, folder: &Path, record: &mut RenderRecord) -> Rendered {
        let repository = self.context.renderers.repository;
        let depth = (!is_true(options, "/recurse")).then_some(1);
        let walk = WalkBuilder::new(folder)
            .standard_filters(false)
            .max_depth(depth)
            .filter_entry(|entry| entry.file_name() != GIT_FOLDER)
            .sort_by_file_name(Ord::cmp)
            .build();
        let [include, exclude] =
            ["/include", "/exclude"].map(|field| FileGlob::new(text(options, field)));
        let mut objects = Vec::new();
        for path in walk
            .flatten()
            .map(ignore::DirEntry::into_path)
            .filter(|path| path.is_file())
        {
            let relative = path.strip_prefix(folder).unwrap_or(&path);
            let is_in = |glob: &Option<FileGlob>| glob.as_ref().map(|glob| glob.matches(relative));
            if is_in(&include) == Some(false) {
                continue;
            }
            let is_excluded = is_in(&exclude) == Some(true);
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("jsonnet") if !is_excluded => {
                    return Err(Failure::NotJudged("it is written in Jsonnet".into()));
                }
                Some("yaml" | "yml" | "json") => {}
                _ if is_true(options, "/disableExtensionFilter") && !is_excluded => {}
                _ => continue,
            }
            record.used.extend(path.canonicalize());
            let bytes = helm::read(&self.context.renderers, folder, &path)?;
            let has = |text: &str| memchr::memmem::find(&bytes, text.as_bytes()).is_some();
            if is_excluded || has("+argocd:skip-file-rendering") {
                let (name, reason) = (repository.name(&path), "an Application leaves it out");
                record.gaps.push(Gap::new(
                    ObjectId::of_file(&name),
                    Location::in_file(&name, None),
                    reason,
                    BudgetScope::Empty,
                ));
                continue;
            }
            let (found, problems) = Located::read(&repository.name(&path), &bytes);
            if let Some(problem) = problems.first().filter(|_| has("apiVersion")) {
                return Err(Failure::Broken(format!(
                    "{}: {}",
                    problem.location, problem.cause
                )));
            }
            objects.extend(found.into_iter().filter(|object| {
                object.value.get("kind").is_some() && object.value.get("metadata").is_some()
            }));
        }
        Ok(objects)
    }
}

/// An `include` or an `exclude`. One that does not compile matches nothing, as in Argo CD.
struct FileGlob(Option<GlobMatcher>);

impl FileGlob {
    /// Returns `None` if the pattern is empty.
    fn new(pattern: &str) -> Option<Self> {
        // To Argo CD a slash is a character like any other, so `**` means no more than `*`.
        let mut characters = Vec::from_iter(pattern.chars());
        characters.dedup_by(|next, previous| (*previous, *next) == ('*', '*'));
        let glob = GlobBuilder::new(&String::from_iter(characters))
            .empty_alternates(true)
            .backslash_escape(true)
            .build();
        (!pattern.is_empty()).then(|| Self(glob.ok().map(|glob| glob.compile_matcher())))
    }

    fn matches(&self, path: &Path) -> bool {
        self.0.as_ref().is_some_and(|glob| glob.is_match(path))
    }
}

/// Whether options say nothing. Argo CD removes such options before it picks a source's type.
fn is_zero(options: &Value) -> bool {
    match options {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty(),
        Value::Array(list) => list.is_empty(),
        Value::Object(fields) => fields.values().all(is_zero),
        Value::Bool(true) | Value::Number(_) => false,
    }
}

/// A kustomization's entry for one of Argo CD's images, which is `[OLD=]NAME[:TAG][@DIGEST]`.
fn image(text: &str) -> Value {
    let (old, new) = text.split_once('=').unzip();
    let new = new.unwrap_or(text);
    let (tagged, digest) = new.split_once('@').unzip();
    let tagged = tagged.unwrap_or(new);
    // A colon before a slash stands before a registry's port.
    let (name, tag) = tagged
        .rsplit_once(':')
        .filter(|(_, tag)| !tag.contains('/'))
        .unzip();
    let name = name.unwrap_or(tagged);
    json!({"name": old.unwrap_or(name), "newName": old.and(Some(name)), "newTag": tag, "digest": digest})
}

fn edits(options: &Value, folder: &Path) -> Map<String, Value> {
    let same = [
        "namespace",
        "namePrefix",
        "nameSuffix",
        "commonAnnotations",
        "patches",
    ];
    let mut edits = Map::from_iter(same.map(|key| (key.to_owned(), options[key].clone())));
    let replicas = items(options, "/replicas").iter().map(|replica| {
        let count = as_text(&replica["count"]).parse::<u32>().ok();
        json!({"name": replica["name"], "count": count})
    });
    edits.insert("components".into(), kustomize::components(options, folder));
    let images = items(options, "/images").iter();
    edits.insert(
        "images".into(),
        images.map(|entry| image(text(entry, ""))).collect(),
    );
    edits.insert("replicas".into(), replicas.collect());
    let labels = options.get("commonLabels").map(|pairs| {
        let templates = is_true(options, "/labelIncludeTemplates");
        [json!({"pairs": pairs, "includeSelectors": !is_true(options, "/labelWithoutSelector"), "includeTemplates": templates})]
    });
    edits.insert("labels".into(), json!(labels));
    edits
}
