//! Gets a chart and its dependencies into a scratch folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fleetwarden_check::{Location, ObjectId};
use ignore::WalkBuilder;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::Run;
use super::outcome::{Failure, Gap, MayBring, REMOTE, Trail};
use super::secrets::without_credentials;
use super::tool::{self, Tool};
use crate::repository::{CHART_FILE, items, text};

/// How deep charts may depend on local charts. Any deeper is a cycle.
const MAX_DEPTH: usize = 8;

/// Where a remote chart is, as the arguments of `helm pull`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Address {
    repository: Option<String>,
    chart: String,
    version: String,
}

type Download = Result<(Arc<TempDir>, PathBuf), Failure>;

/// The remote charts of a run, each pulled once.
#[derive(Default)]
pub struct Downloads(Mutex<HashMap<Address, Arc<OnceLock<Download>>>>);

/// A chart that has been copied.
pub struct Chart {
    pub name: String,
    folder: PathBuf,
    /// Those that were not in its `charts` folder, by name and by alias.
    dependencies: HashMap<String, Arc<Chart>>,
}

impl Address {
    /// With no `name`, the `repository` is the chart's own address.
    pub fn new(repository: &str, name: &str, version: &str) -> Self {
        let alias = repository
            .strip_prefix('@')
            .or(repository.strip_prefix("alias:"));
        let (repository, chart) = match alias {
            Some(alias) => (None, format!("{alias}/{name}")),
            None if repository.starts_with("http") => {
                (Some(repository.to_owned()), name.to_owned())
            }
            None => {
                let path = format!(
                    "{}/{name}",
                    repository
                        .trim_start_matches("oci://")
                        .trim_end_matches('/')
                );
                (None, format!("oci://{}", path.trim_end_matches('/')))
            }
        };
        let version = version.to_owned();
        Self {
            repository,
            chart,
            version,
        }
    }

    fn pull(&self) -> Download {
        let scratch = tool::scratch()?;
        let mut args = vec![
            "pull".to_owned(),
            "--untar".to_owned(),
            format!("--version={}", self.version),
        ];
        args.extend(self.repository.iter().map(|it| format!("--repo={it}")));
        args.extend(["--".to_owned(), self.chart.clone()]);
        Tool::Helm.run(scratch.path(), &args).map_err(|failure| {
            match (failure, &self.repository) {
                (Failure::Broken(said), Some(url)) => {
                    Failure::Broken(said.replace(url, &without_credentials(url)))
                }
                (failure, _) => failure,
            }
        })?;
        let mut folders = fs::read_dir(scratch.path())?.flatten().map(|it| it.path());
        let folder = folders.find(|it| it.join(CHART_FILE).is_file());
        let folder =
            folder.ok_or_else(|| Failure::Broken(format!("{} is no chart", self.chart)))?;
        Ok((scratch.into(), folder.canonicalize()?))
    }
}

impl Run<'_> {
    /// The folder of a remote chart, if fetching is allowed.
    pub(super) fn download(&self, address: &Address) -> Result<PathBuf, Failure> {
        if !self.renderer.args.fetch {
            return Err(Failure::NotJudged(REMOTE.replace("it is", "its chart is")));
        }
        let mut all = self
            .downloads
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let download = all.entry(address.clone()).or_default().clone();
        drop(all);
        download
            .get_or_init(|| address.pull())
            .clone()
            .map(|(_, folder)| folder)
    }

    pub(super) fn has_downloaded(&self, path: &Path) -> bool {
        let all = self
            .downloads
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let mut folders = all.values().filter_map(|it| it.get()?.as_ref().ok());
        folders.any(|(_, folder)| path.starts_with(folder))
    }
}

impl Chart {
    /// The original of a template, given its path in Helm's output.
    pub fn original(&self, template: &str) -> Option<PathBuf> {
        let (_, path) = template.split_once('/')?;
        let inner = path
            .strip_prefix("charts/")
            .and_then(|it| Some((self.dependencies.get(it.split('/').next()?)?, it)));
        match inner {
            Some((dependency, template)) => dependency.original(template),
            None => self.folder.join(path).canonicalize().ok(),
        }
    }
}

/// Copies a chart, with each dependency that can be had. The others become gaps.
pub fn copy(run: &Run<'_>, folder: &Path, to: &Path, trail: &mut Trail) -> Result<Chart, Failure> {
    copy_at(MAX_DEPTH, run, folder, to, trail)
}

fn copy_at(
    depth: usize,
    run: &Run<'_>,
    folder: &Path,
    to: &Path,
    trail: &mut Trail,
) -> Result<Chart, Failure> {
    let repository = run.renderer.repository;
    let broken = |cause: &str| Failure::Broken(format!("{} {cause}", repository.name(folder)));
    let depth = depth
        .checked_sub(1)
        .ok_or_else(|| broken("depends on itself"))?;
    trail.used.push(folder.to_owned());
    copy_files(run, folder, to)?;
    // The first version of charts lists them in a file of their own.
    let lists = ["requirements.yaml", CHART_FILE]
        .into_iter()
        .find(|it| to.join(it).is_file());
    let lists = lists.ok_or_else(|| broken("has no Chart.yaml"))?;
    let read = |name| {
        repository.read(&to.join(name)).map(|it| {
            it.objects()
                .first()
                .map_or(Value::Null, |it| it.value.clone())
        })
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
            ["/name", "/alias", "/repository", "/version"].map(|it| text(dependency, it));
        if !is_vendored(run, to, name) && !source.is_empty() {
            let found = match source.strip_prefix("file://") {
                Some(path) => (folder.join(path).canonicalize().ok())
                    .filter(|it| repository.allows(folder, it))
                    .ok_or_else(|| {
                        broken(&format!(
                            "depends on {path}, which is not in the repository"
                        ))
                    }),
                None => run.download(&Address::new(source, name, version)),
            };
            if let Err(Failure::NotJudged(_)) = found {
                let location = Location::in_file(&repository.name(&folder.join(lists)), None);
                let gap = Gap::new(
                    ObjectId::named("Chart", name),
                    location,
                    REMOTE,
                    MayBring::ItsOwn,
                );
                // A deeper chart's values stand under its own key.
                let condition = if depth + 1 == MAX_DEPTH {
                    text(dependency, "/condition")
                } else {
                    ""
                };
                trail.gaps.push(Gap {
                    condition: condition.to_owned(),
                    ..gap
                });
                continue;
            }
            let copied = Arc::new(copy_at(
                depth,
                run,
                &found?,
                &to.join(format!("charts/dependency-{at}")),
                trail,
            )?);
            chart
                .dependencies
                .extend([name, alias].map(|it| (it.to_owned(), copied.clone())));
        }
        kept.push(dependency.clone());
    }
    if kept.len() < wanted.len() {
        json_patch::merge(&mut list, &json!({"dependencies": kept}));
        fs::write(to.join(lists), list.to_string())?;
    }
    Ok(chart)
}

/// Helm would follow a link to any file of the machine, and a template can print it.
fn copy_files(run: &Run<'_>, folder: &Path, to: &Path) -> Result<(), Failure> {
    let walk = WalkBuilder::new(folder)
        .standard_filters(false)
        .follow_links(true)
        .filter_entry(|it| it.file_name() != ".git")
        .build();
    for entry in walk
        .flatten()
        .filter(|it| it.file_type().is_some_and(|it| it.is_file()))
    {
        let real = entry.path().canonicalize()?;
        let copy = to.join(entry.path().strip_prefix(folder).unwrap_or(Path::new("")));
        if real.starts_with(folder) || run.renderer.repository.allows(folder, &real) {
            fs::create_dir_all(copy.parent().unwrap_or(to))?;
            fs::write(copy, fs::read(real)?)?;
        }
    }
    Ok(())
}

fn is_vendored(run: &Run<'_>, chart: &Path, name: &str) -> bool {
    let mut entries = fs::read_dir(chart.join("charts"))
        .into_iter()
        .flatten()
        .flatten();
    entries.any(|entry| {
        let file_name = entry.file_name().to_string_lossy().into_owned();
        let version = file_name
            .strip_prefix(name)
            .and_then(|it| it.strip_prefix('-')?.strip_suffix(".tgz"));
        let unpacked = run.renderer.repository.read(&entry.path().join(CHART_FILE));
        version.is_some_and(|it| {
            it.trim_start_matches('v')
                .starts_with(|c: char| c.is_ascii_digit())
        }) || unpacked.is_ok_and(|file| file.objects().iter().any(|it| it.text("/name") == name))
    })
}
