//! Gets a chart and its dependencies into a scratch folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use fleetwarden_manifests::Location;
use fleetwarden_manifests::object::{items, text, text_or};
use fleetwarden_rules::kubernetes::ObjectId;
use serde_json::json;

use super::Renderers;
use super::outcome::{BudgetScope, Failure, Gap, RenderRecord};
use crate::files::git::GIT_FOLDER;
use crate::files::links::{self, Escape, LEADS_OUT, is_within};
use crate::repository::CHART_FILE;

/// How deep charts may depend on local charts. Any deeper is a cycle.
const MAX_DEPTH: usize = 8;

/// A chart that has been copied.
pub struct Chart {
    pub name: String,
    folder: PathBuf,
    /// The dependencies that were not in the chart's `charts` folder, by name and by alias.
    dependencies: HashMap<String, Arc<Chart>>,
}

impl Chart {
    /// The original of a template, given its path in Helm's output.
    pub fn original(&self, template: &str) -> Option<PathBuf> {
        let (_, path) = template.split_once('/')?;
        let inner = path
            .strip_prefix("charts/")
            .and_then(|inner| Some((self.dependencies.get(inner.split('/').next()?)?, inner)));
        match inner {
            Some((dependency, template)) => dependency.original(template),
            None => self.folder.join(path).canonicalize().ok(),
        }
    }
}

/// Copies a chart with each dependency that is available. The others are recorded as gaps.
pub fn copy(
    renderers: &Renderers<'_>,
    folder: &Path,
    to: &Path,
    record: &mut RenderRecord,
) -> Result<Chart, Failure> {
    copy_at(MAX_DEPTH, renderers, folder, to, record)
}

fn copy_at(
    depth: usize,
    renderers: &Renderers<'_>,
    folder: &Path,
    to: &Path,
    record: &mut RenderRecord,
) -> Result<Chart, Failure> {
    let repository = renderers.repository;
    let broken = |cause: &str| Failure::Broken(format!("{} {cause}", repository.name(folder)));
    let depth = depth
        .checked_sub(1)
        .ok_or_else(|| broken("depends on itself"))?;
    record.used.push(folder.to_owned());
    copy_files(renderers, folder, to, record)?;
    // A chart with `apiVersion: v1` lists its dependencies in a separate file.
    let lists = ["requirements.yaml", CHART_FILE]
        .into_iter()
        .find(|name| to.join(name).is_file());
    let lists = lists.ok_or_else(|| broken("has no Chart.yaml"))?;
    let read = |name| {
        repository
            .read(&to.join(name))
            .map(|file| file.first_value())
    };
    let (name, mut list) = (text(&read(CHART_FILE)?, "/name").to_owned(), read(lists)?);

    let mut chart = Chart {
        name,
        folder: folder.to_owned(),
        dependencies: HashMap::new(),
    };
    let (wanted, mut kept) = (items(&list, "/dependencies"), Vec::new());
    for (at, dependency) in wanted.iter().enumerate() {
        let [name, alias, source, version] =
            ["/name", "/alias", "/repository", "/version"].map(|pointer| text(dependency, pointer));
        if !is_vendored(renderers, to, name) && !source.is_empty() {
            let found = match source.strip_prefix("file://") {
                Some(path) => (folder.join(path).canonicalize().ok())
                    .filter(|path| repository.allows(folder, path))
                    .ok_or_else(|| {
                        broken(&format!(
                            "depends on {path}, which is not in the repository"
                        ))
                    }),
                None => renderers.download(source, name, version),
            };
            if let Err(Failure::NotJudged(reason)) = &found {
                let location = Location::in_file(&repository.name(&folder.join(lists)), None);
                let gap = Gap::new(
                    ObjectId::named("Chart", name),
                    location,
                    reason,
                    BudgetScope::OwnWorkloads,
                );
                // A deeper chart's values stand under its own key.
                let condition = if depth + 1 == MAX_DEPTH {
                    text(dependency, "/condition")
                } else {
                    ""
                };
                let values_key = match dependency.get("import-values") {
                    Some(_) => "",
                    None => text_or(dependency, "/alias", name),
                };
                record.gaps.push(Gap {
                    values_key: values_key.to_owned(),
                    condition: condition.to_owned(),
                    ..gap
                });
                continue;
            }
            make_folder(&to.join("charts"))?;
            let copied = Arc::new(copy_at(
                depth,
                renderers,
                &found?,
                &to.join(format!("charts/dependency-{at}")),
                record,
            )?);
            chart
                .dependencies
                .extend([name, alias].map(|key| (key.to_owned(), copied.clone())));
        }
        kept.push(dependency.clone());
    }
    if kept.len() < wanted.len() {
        json_patch::merge(&mut list, &json!({"dependencies": kept}));
        fs::write(to.join(lists), list.to_string())?;
    }
    Ok(chart)
}

/// The most times that one folder is copied into a chart. Without a limit, ten folders that link to
/// each other would each be copied a million times.
const MAX_COPIES: usize = 100;

/// Copies a chart's files, and refuses links that leave the repository. Helm would follow a link to
/// any file of the machine, and a template can print it.
fn copy_files(
    renderers: &Renderers<'_>,
    folder: &Path,
    to: &Path,
    record: &mut RenderRecord,
) -> Result<(), Failure> {
    let repository = renderers.repository;
    make_folder(to)?;
    let mut open = vec![(folder.to_owned(), to.to_owned(), vec![folder.to_owned()])];
    let mut copies: HashMap<PathBuf, usize> = HashMap::new();
    while let Some((original, copy, around)) = open.pop() {
        for entry in fs::read_dir(&original)? {
            let entry = entry?;
            let (path, copy) = (entry.path(), copy.join(entry.file_name()));
            // A link that dangles or loops leads to nothing new.
            let real = path.canonicalize().ok();
            let Some(real) =
                real.filter(|real| !around.contains(real) && !path.ends_with(GIT_FOLDER))
            else {
                continue;
            };
            if !is_within(folder, &real) && !repository.allows(folder, &real) {
                if links::escape(&path, None) == Some(Escape::Ignored) {
                    continue;
                }
                let name = repository.name(&path);
                return Err(Failure::Broken(format!("cannot read {name}: {LEADS_OUT}")));
            } else if real.is_dir() {
                let count = copies.entry(real.clone()).or_default();
                *count += 1;
                if *count > MAX_COPIES {
                    return Err(Failure::Broken(format!(
                        "links lead to {} in more than {MAX_COPIES} ways; remove the links between its folders",
                        repository.name(&real)
                    )));
                }
                make_folder(&copy)?;
                let around = [around.as_slice(), std::slice::from_ref(&real)].concat();
                open.push((real, copy, around));
            } else if real.is_file() {
                fs::write(&copy, fs::read(&real)?)?;
                // A template that is linked from elsewhere is no manifest of its own there.
                let is_linked = copy.starts_with(to.join("templates")) && !real.starts_with(folder);
                record.used.extend(is_linked.then_some(real));
            }
        }
    }
    Ok(())
}

fn make_folder(path: &Path) -> io::Result<()> {
    match path.is_dir() {
        true => Ok(()),
        false => fs::create_dir(path),
    }
}

fn is_vendored(renderers: &Renderers<'_>, chart: &Path, name: &str) -> bool {
    let mut entries = fs::read_dir(chart.join("charts"))
        .into_iter()
        .flatten()
        .flatten();
    entries.any(|entry| {
        let file_name = entry.file_name().to_string_lossy().into_owned();
        let version = file_name
            .strip_prefix(name)
            .and_then(|rest| rest.strip_prefix('-')?.strip_suffix(".tgz"));
        let unpacked = renderers.repository.read(&entry.path().join(CHART_FILE));
        version.is_some_and(|version| {
            version
                .trim_start_matches('v')
                .starts_with(|character: char| character.is_ascii_digit())
        }) || unpacked.is_ok_and(|file| {
            file.objects()
                .iter()
                .any(|object| object.text("/name") == name)
        })
    })
}
