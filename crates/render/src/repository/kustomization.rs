//! A kustomization file, and the paths in it.

use std::path::{Path, PathBuf};

use fleetwarden_manifests::KUSTOMIZATION_FILES;
use serde_json::Value;

/// What a path is for.
#[derive(Clone, Copy, PartialEq)]
pub enum PathUse {
    /// Manifests, or another kustomization.
    Resource,
    /// Part of an object, or an object that configures kustomize.
    Patch,
    /// A strategic merge patch, which may be written in place of its path.
    PatchOrPath,
    /// `KEY=PATH`, or a path whose last part is the key.
    KeyedFile,
    /// Any other file.
    Data,
}

/// Every field that names a file, in a kustomization or in a built-in plugin's config.
const PATHS: [(&str, PathUse); 22] = [
    ("resources/*", PathUse::Resource),
    ("bases/*", PathUse::Resource),
    ("components/*", PathUse::Resource),
    ("patches/*/path", PathUse::Patch),
    ("patchesJson6902/*/path", PathUse::Patch),
    ("patchesStrategicMerge/*", PathUse::PatchOrPath),
    ("replacements/*/path", PathUse::Patch),
    ("configurations/*", PathUse::Patch),
    ("path", PathUse::Patch),
    ("paths/*", PathUse::PatchOrPath),
    ("configMapGenerator/*/files/*", PathUse::KeyedFile),
    ("secretGenerator/*/files/*", PathUse::KeyedFile),
    ("files/*", PathUse::KeyedFile),
    ("configMapGenerator/*/envs/*", PathUse::Data),
    ("configMapGenerator/*/env", PathUse::Data),
    ("secretGenerator/*/envs/*", PathUse::Data),
    ("secretGenerator/*/env", PathUse::Data),
    ("envs/*", PathUse::Data),
    ("env", PathUse::Data),
    ("crds/*", PathUse::Data),
    ("openapi/path", PathUse::Data),
    ("targetFilePath", PathUse::Data),
];

/// The fields that can change what a rule reads of an object.
const EDITS: [&str; 7] = [
    "patches",
    "patchesJson6902",
    "patchesStrategicMerge",
    "replicas",
    "replacements",
    "transformers",
    "components",
];

/// The kustomization file of a folder.
pub fn file_in(folder: &Path) -> Option<PathBuf> {
    KUSTOMIZATION_FILES
        .iter()
        .map(|name| folder.join(name))
        .find(|path| path.is_file())
}

/// The fields that change the namespace or labels of a base's objects, and so whether they match
/// those that an overlay adds.
const MOVES: [&str; 3] = ["namespace", "commonLabels", "labels"];

pub fn moves_objects(kustomization: &Value) -> bool {
    MOVES.iter().any(|key| kustomization.get(key).is_some())
}

pub fn edits_objects(kustomization: &Value) -> bool {
    EDITS
        .iter()
        .any(|key| kustomization.get(key).is_some_and(|value| !value.is_null()))
}

/// Each string in a kustomization that names a file or a folder.
pub fn for_each_path(kustomization: &mut Value, mut visit: impl FnMut(PathUse, &mut Value)) {
    for (pattern, usage) in PATHS {
        values_at(kustomization, pattern)
            .into_iter()
            .filter(|entry| entry.as_str().is_some_and(|entry| !entry.is_empty()))
            .for_each(|entry| visit(usage, entry));
    }
}

/// Whether an entry is YAML, in one of the fields that take either that or a path from `folder`.
///
/// kustomize takes YAML that it cannot use for a path, so it must get such an entry as a file.
pub fn is_inline(folder: &Path, entry: &str) -> bool {
    let is_yaml = entry.contains('\n') || entry.contains(": ") || entry.starts_with('{');
    is_yaml && !folder.join(entry).exists()
}

/// Whether kustomize would fetch this.
pub fn is_remote(entry: &str) -> bool {
    let host = entry.split('/').next().unwrap_or_default();
    let is_url = host.contains([':', '@'])
        || host.eq_ignore_ascii_case("github.com")
        || entry.contains("?ref=");
    // kustomize takes what it cannot fetch for a path, which must not lead out of the copy.
    let depth = entry
        .split('/')
        .try_fold(0_usize, |depth, part| match part {
            ".." => depth.checked_sub(1),
            "" | "." => Some(depth),
            _ => Some(depth + 1),
        });
    is_url && depth.is_some() && !entry.starts_with('/')
}

/// Takes a field out, in each spelling that kustomize reads.
pub fn take(kustomization: &mut Value, key: &str) -> Value {
    let mut taken = Value::Null;
    if let Value::Object(fields) = kustomization {
        fields.retain(|name, value| {
            let is_wanted = is_same_key(name, key);
            if is_wanted {
                taken = value.take();
            }
            !is_wanted
        });
    }
    taken
}

/// The values at keys joined by `/`, where `*` is each item of a list.
fn values_at<'v>(value: &'v mut Value, pattern: &str) -> Vec<&'v mut Value> {
    pattern.split('/').fold(vec![value], |values, step| {
        let inner = values.into_iter().flat_map(|value| match value {
            Value::Array(items) if step == "*" => items.iter_mut().collect(),
            Value::Object(fields) => (fields.iter_mut())
                .filter_map(|(key, field)| is_same_key(key, step).then_some(field))
                .collect(),
            _ => Vec::new(),
        });
        inner.collect()
    })
}

/// Go's JSON reader ignores case.
pub fn is_same_key(left: &str, right: &str) -> bool {
    left.to_uppercase() == right.to_uppercase()
}
