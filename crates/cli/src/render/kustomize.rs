//! Builds a folder with kustomize, and traces each object to its file.

use std::path::{Path, PathBuf};

use fleetwarden_check::{Located, Location, Origin};
use ignore::WalkBuilder;
use serde_json::{Map, Value, json};

use super::Run;
use super::outcome::{Failure, Rendered, Trail};
use super::stage::Stage;
use super::tool::Tool;
use crate::repository::{CHART_FILE, kustomization};

const ORIGIN: &str = "config.kubernetes.io/origin";

/// Builds a folder, with `edits` made to its kustomization as Flux and Argo CD make them: lists
/// grow, and other fields are replaced. A folder that has none gets one, as from Flux.
pub fn build(
    run: &Run<'_>,
    folder: &Path,
    edits: Map<String, Value>,
    trail: &mut Trail,
) -> Rendered {
    let mut stage = Stage::new(run, trail)?;
    let (file, mut content) = match stage.kustomization_in(folder)? {
        Some((file, content)) => (Some(file), content),
        None => (None, json!({"resources": manifests_under(run, folder)})),
    };
    for (key, edit) in edits {
        match (content.get_mut(&key), edit) {
            (_, Value::Null) => {}
            (Some(Value::Array(list)), Value::Array(more)) => list.extend(more),
            (_, edit) => json_patch::merge(&mut content, &json!({key: edit})),
        }
    }
    let unwritten = || Location::in_file(&run.renderer.repository.name(folder), None);
    let start = file.as_ref().map_or_else(unwritten, |it| it.start());
    let root = stage.add(folder, file, content)?;
    let helm = stage.has_charts.then_some("--enable-helm");
    let args = Vec::from_iter(helm.into_iter().chain([root.as_str()]));
    let mut objects = Tool::Kustomize
        .render(stage.scratch.path(), &args)
        .map_err(|failure| match failure {
            Failure::Broken(message) => {
                Failure::Broken(stage.translate(&message)).unless_for(&stage.trail.gaps)
            }
            other => other,
        })?;
    for object in &mut objects {
        let origin = origin_of(object, &stage, &root);
        object.trace_to(origin.unwrap_or(Origin::NamedAt(start.clone())));
    }
    Ok(objects)
}

/// Takes the annotation off that kustomize was asked for.
fn origin_of(object: &mut Located, stage: &Stage<'_>, root: &str) -> Option<Origin> {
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
    match (field("path: "), field("configuredIn: ")) {
        (Some(path), _) => stage.file_at(path).cloned().map(Origin::Manifest),
        (_, generator) => {
            let file = stage.file_at(generator?).or(stage.file_at(root))?;
            Some(Origin::NamedAt(file.start()))
        }
    }
}

/// The manifests at any depth, where a folder with a kustomization stands for all that is in it.
fn manifests_under(run: &Run<'_>, folder: &Path) -> Vec<PathBuf> {
    let top = folder.to_owned();
    let is_reached = move |path: &Path| {
        let is_closed = |it: &Path| it != top && kustomization::file_in(it).is_some();
        !path.parent().is_some_and(is_closed) && !path.join(CHART_FILE).exists()
    };
    let walk = WalkBuilder::new(folder)
        .standard_filters(false)
        .hidden(true)
        .add_custom_ignore_filename(".sourceignore")
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| is_reached(entry.path()))
        .build();
    let is_manifest = |path: &Path| {
        let is_yaml = path
            .extension()
            .is_some_and(|it| it == "yaml" || it == "yml");
        let file = is_yaml
            .then(|| run.renderer.repository.read(path).ok())
            .flatten();
        file.is_some_and(|it| memchr::memmem::find(it.bytes(), b"apiVersion").is_some())
    };
    let paths = walk.flatten().map(ignore::DirEntry::into_path);
    paths
        .filter(|it| kustomization::file_in(it).is_some() || is_manifest(it))
        .collect()
}
