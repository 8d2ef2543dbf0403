//! Builds a folder with kustomize, and traces each object to its file.

mod staging;

use std::path::{Path, PathBuf};

use fleetwarden_manifests::object::{is_true, items, text};
use fleetwarden_manifests::{Located, Location, Origin};
use ignore::WalkBuilder;
use serde_json::{Map, Value, json};

use self::staging::StagingFolder;
use crate::files::git::GIT_FOLDER;
use crate::renderers::outcome::{Failure, RenderRecord, Rendered};
use crate::renderers::tool::Tool;
use crate::renderers::{Renderers, SourceFilter, WholeRepository};
use crate::repository::{CHART_FILE, kustomization};

const ORIGIN: &str = "config.kubernetes.io/origin";

/// What kustomize says of files that it cannot load, whatever a remote base may hold.
const MALFORMED: [&str; 9] = [
    "invalid Kustomization",
    "Failed to read kustomization file",
    "MalformedYAMLError",
    " yaml: ",
    "unable to parse SM or JSON patch",
    "missing metadata.name",
    "missing kind in object",
    "unable to find one of 'kustomization.yaml'",
    "cycle detected",
];

/// Builds a folder, with `edits` made to its kustomization as Flux and Argo CD make them: lists
/// grow, and other fields and images of the same name are replaced. A folder that has no
/// kustomization gets one, as from Flux.
pub fn build(
    renderers: &Renderers<'_>,
    folder: &Path,
    edits: Map<String, Value>,
    record: &mut RenderRecord,
) -> Rendered {
    build_from(renderers, &WholeRepository, folder, edits, record)
}

/// As [`build`], without the files that `source` drops.
pub fn build_from(
    renderers: &Renderers<'_>,
    source: &dyn SourceFilter,
    folder: &Path,
    edits: Map<String, Value>,
    record: &mut RenderRecord,
) -> Rendered {
    let mut staging = StagingFolder::new(renderers, source, record)?;
    let (file, mut content) = match staging.kustomization_in(folder)? {
        Some((file, content)) => (Some(file), content),
        None => (
            None,
            json!({"resources": manifests_under(renderers, source, folder)}),
        ),
    };
    for (key, edit) in edits {
        match (content.get_mut(&key), edit) {
            (_, Value::Null) => {}
            (Some(Value::Array(list)), Value::Array(more)) => {
                let is_replaced = |old: &Value| more.iter().any(|new| new["name"] == old["name"]);
                list.retain(|old| key != "images" || !is_replaced(old));
                list.extend(more);
            }
            (_, edit) => json_patch::merge(&mut content, &json!({key: edit})),
        }
    }
    let unwritten = || Location::in_file(&renderers.repository.name(folder), None);
    let start = file.as_ref().map_or_else(unwritten, |file| file.start());
    let rendered = staging.add(folder, file, content).and_then(|root| {
        let rendered = Tool::Kustomize.render(renderers, staging.scratch.path(), &[&root]);
        rendered.map_err(|failure| explain(failure, &staging))
    });
    let mut objects = rendered.map_err(|failure| match failure {
        Failure::NotJudged(_) => staging.syntax_error().unwrap_or(failure),
        failure => failure,
    })?;
    let patches = std::mem::take(&mut staging.patches).into();
    for object in &mut objects {
        let origin = origin_of(object, &staging);
        object.trace_to(origin.unwrap_or(Origin::NamedAt(start.clone())));
        object.add_setters(&patches);
    }
    Ok(objects)
}

fn explain(failure: Failure, staging: &StagingFolder<'_>) -> Failure {
    let Failure::Broken(message) = failure else {
        return failure;
    };
    let failure = Failure::Broken(staging.translate(&message));
    match staging.lacks_file || MALFORMED.iter().any(|words| message.contains(words)) {
        true => failure,
        false => failure.unless_caused_by(&staging.record.gaps),
    }
}

/// The `components` among Flux's or Argo CD's options, less the missing ones if they say so.
pub fn components(options: &Value, folder: &Path) -> Value {
    let is_wanted = |component: &&Value| {
        !is_true(options, "/ignoreMissingComponents") || folder.join(text(component, "")).exists()
    };
    items(options, "/components")
        .iter()
        .filter(is_wanted)
        .cloned()
        .collect()
}

/// Removes the origin annotation that kustomize was asked to add, and returns the origin that it
/// names.
fn origin_of(object: &mut Located, staging: &StagingFolder<'_>) -> Option<Origin> {
    let metadata = object.value.get_mut("metadata")?.as_object_mut()?;
    let annotations = metadata.get_mut("annotations")?.as_object_mut()?;
    let origin = annotations.remove(ORIGIN)?;
    if annotations.is_empty() {
        metadata.remove("annotations");
    }
    let field = |key| {
        origin
            .as_str()?
            .lines()
            .find_map(|line| line.strip_prefix(key))
    };
    staging
        .origin_at(field("path: ").or(field("configuredIn: "))?)
        .cloned()
}

/// The manifests at any depth, where a folder with a kustomization stands for all that is in it.
fn manifests_under(
    renderers: &Renderers<'_>,
    source: &dyn SourceFilter,
    folder: &Path,
) -> Vec<PathBuf> {
    let walk = WalkBuilder::new(folder)
        .standard_filters(false)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(|entry| {
            entry.file_name() != GIT_FOLDER && !entry.path().join(CHART_FILE).exists()
        })
        .build();
    let is_manifest = |path: &Path| {
        let is_yaml = path
            .extension()
            .is_some_and(|extension| extension == "yaml" || extension == "yml");
        if !is_yaml || !path.is_file() || source.drops(path) {
            return false;
        }
        // A file that cannot be read is listed, so that copying it says why.
        renderers
            .repository
            .read(path)
            .ok()
            .is_none_or(|file| file.mentions("apiVersion") && file.mentions("metadata"))
    };
    let mut found: Vec<PathBuf> = Vec::new();
    for path in walk.flatten().map(ignore::DirEntry::into_path) {
        let is_covered = found.last().is_some_and(|last| path.starts_with(last));
        let has_kustomization =
            || kustomization::file_in(&path).is_some_and(|file| !source.drops(&file));
        if !is_covered && (has_kustomization() || is_manifest(&path)) {
            found.push(path);
        }
    }
    found
}
