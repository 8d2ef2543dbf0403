//! The arguments that say what to judge and how, shared by `check`, `protected` and `kwctl`.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, anyhow, ensure};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use fleetwarden_check::{Clock, Config, ExcludePattern, Report, VarName};
use fleetwarden_manifests::{Bulk, Inputs, ReadError, Vars};
use fleetwarden_render::{Access, Cache, Fetcher, Judge, RenderOptions, Survey, files};
use fleetwarden_rules::{PolicyName, Timestamp};
use indicatif::ProgressBar;

use crate::progress;
use crate::reading::{Reading, ValuesFile};

pub const CONFIG_FILE: &str = ".fleetwarden.yaml";

const CACHE_VARIABLE: &str = "FLEETWARDEN_CACHE_DIR";

const RENDER_TIMEOUT: Duration = Duration::from_secs(5 * 60);

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` or nothing for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The same as PATH, as kubectl takes it; may be repeated
    #[arg(short, long, value_name = "PATH")]
    filename: Vec<PathBuf>,
    #[command(flatten)]
    pub policies: Policies,
    /// The namespace of objects that name none. Default: default
    #[arg(short, long, value_name = "NS", value_parser = NonEmptyStringValueParser::new())]
    pub namespace: Option<String>,
    /// A value for the placeholder ${NAME}; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = variable)]
    var: Vec<(String, String)>,
    /// Check as at this time, such as 2027-03-01T09:00:00Z
    #[arg(long, value_name = "RFC3339")]
    now: Option<Timestamp>,
    /// Leave out of folders what has this name or path; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = exclude_pattern)]
    exclude: Vec<glob::Pattern>,
}

#[derive(clap::Args)]
pub struct Policies {
    /// A file with each policy's settings under the key `policies`, such as the chart's values. Default: .fleetwarden.yaml in PATH or here
    #[arg(short, long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Use only this policy; may be repeated
    #[arg(short, long, value_name = "NAME", value_parser = policy_name())]
    pub policy: Vec<PolicyName>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct RenderArgs {
    /// Render kustomizations, charts, and Flux's and Argo CD's objects, and check each target separately
    #[arg(long)]
    render: bool,
    /// Do not render, whatever the config file says
    #[arg(long, overrides_with = "render")]
    no_render: bool,
    /// Let the renderers download remote charts and bases from any address
    #[arg(long)]
    fetch: bool,
    /// Keep downloaded charts and bases in this folder. Default: $FLEETWARDEN_CACHE_DIR
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
    /// Render each local chart with this values file; may be repeated
    #[arg(long, value_name = "FILE")]
    values: Vec<PathBuf>,
    /// How long one run of kustomize or helm may take. Default: 5m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    render_timeout: Option<Duration>,
}

/// A config file, once it is read.
pub struct Settings {
    pub config: Config,
    /// A note that names the file, if it was found and not named.
    pub note: Option<String>,
    /// The folder that the file's paths start at.
    folder: PathBuf,
}

impl RenderArgs {
    /// Refuses the flags that have no effect unless something `is_rendered`.
    pub fn check_used(&self, is_rendered: bool) -> anyhow::Result<()> {
        for (flag, is_given) in [
            ("--fetch", self.fetch),
            ("--values", !self.values.is_empty()),
            ("--render-timeout", self.render_timeout.is_some()),
        ] {
            ensure!(is_rendered || !is_given, "{flag} needs --render");
        }
        Ok(())
    }

    /// What downloads for this run. Without `--fetch`, the `trusted` config says from where.
    pub fn fetcher(&self, trusted: &Config) -> anyhow::Result<Arc<Fetcher>> {
        let prefixes = trusted.reading.fetch.clone().unwrap_or_default();
        let by_variable = env::var_os(CACHE_VARIABLE).filter(|folder| !folder.is_empty());
        let folder = self.cache_dir.clone().or(by_variable.map(PathBuf::from));
        let folder = folder.filter(|_| self.fetch || !prefixes.is_empty());
        let cache = folder.as_deref().map(Cache::open).transpose()?;
        let access = match self.fetch {
            true => Access::Anywhere,
            false => Access::Listed(prefixes),
        };
        Ok(Fetcher::new(access, cache).into())
    }

    /// How to render these paths, if they are to be rendered.
    pub fn options(
        &self,
        reading: &Reading,
        paths: &[&Path],
        fetcher: &Arc<Fetcher>,
    ) -> anyhow::Result<Option<RenderOptions>> {
        self.check_used(reading.render)?;
        if !reading.render {
            return Ok(None);
        }
        Ok(Some(RenderOptions {
            fetch: fetcher.clone(),
            values: reading.values_for(paths)?,
            timeout: self.render_timeout.unwrap_or(RENDER_TIMEOUT),
            new_revision: Vec::new(),
        }))
    }
}

fn exclude_pattern(text: &str) -> Result<glob::Pattern, String> {
    ExcludePattern::try_from(text.to_owned()).map(|pattern| pattern.0)
}

/// Reads one of our own files, such as the config.
pub fn load<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> anyhow::Result<T> {
    let name = files::name(path);
    let bytes = files::read(path).with_context(|| format!("cannot read {name}"))?;
    parse(&bytes).map_err(|error| anyhow!("{name}:{}: {}", error.position.line, error.cause))
}

/// Parses a policy's name, and lists the names for help and completions.
pub fn policy_name() -> impl TypedValueParser<Value = PolicyName> {
    let names = PolicyName::ALL.iter().map(|name| name.as_str());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<PolicyName>())
}

fn variable(text: &str) -> Result<(String, String), &'static str> {
    let is_name = |name: &str| VarName::try_from(name.to_owned()).is_ok();
    let pair = text.split_once('=').filter(|(name, _)| is_name(name));
    pair.map(|(name, value)| (name.into(), value.into()))
        .ok_or("expected NAME=VALUE")
}

pub fn now() -> anyhow::Result<Timestamp> {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    let elapsed = elapsed.context("the system clock is before 1970")?;
    Ok(Timestamp::from_unix(elapsed.as_secs().try_into()?))
}

impl Policies {
    /// Loads the config. A note comes with it if the file was not named, but found in one of the
    /// `paths` or in the working directory.
    pub fn load(&self, paths: &[&Path]) -> anyhow::Result<(Config, Option<String>)> {
        let Settings { config, note, .. } = self.settings(paths, Path::to_owned)?;
        Ok((config, note))
    }

    /// Loads the config of one revision, which has each file where `locate` says.
    pub fn settings(
        &self,
        paths: &[&Path],
        locate: impl Fn(&Path) -> PathBuf,
    ) -> anyhow::Result<Settings> {
        let file = match &self.config {
            // A change may add the file, and then the old revision has none.
            Some(named) => Some(named.clone()).filter(|named| {
                let located = locate(named);
                located == *named || located.exists()
            }),
            None => (paths.iter().map(|path| path.join(CONFIG_FILE)))
                .chain([CONFIG_FILE.into()])
                .find(|path| locate(path).is_file()),
        };
        let mut config = match &file {
            Some(path) => load(&locate(path), Config::read)?,
            None => Config::read(b"")?,
        };
        if !self.policy.is_empty() {
            config.keep_only(&self.policy);
        }
        let folder = file.as_deref().and_then(Path::parent);
        let found = file.as_ref().filter(|_| self.config.is_none());
        Ok(Settings {
            config,
            note: found.map(|path| format!("the settings are those of {}", files::name(path))),
            folder: Path::new(".").join(folder.unwrap_or(Path::new(""))),
        })
    }
}

impl Args {
    pub fn has_paths(&self) -> bool {
        !self.paths.is_empty() || !self.filename.is_empty()
    }

    pub fn paths(&self) -> anyhow::Result<Vec<&Path>> {
        if !self.has_paths() {
            let piped = !io::stdin().is_terminal();
            ensure!(piped, "name a file or a folder, or pipe manifests in");
            return Ok(vec![Path::new("-")]);
        }
        Ok(self
            .paths
            .iter()
            .chain(&self.filename)
            .map(PathBuf::as_path)
            .collect())
    }

    pub fn clock(&self) -> anyhow::Result<Clock> {
        Ok(self.now.map_or(Clock::Present(now()?), Clock::Chosen))
    }

    /// How to read the files. A flag replaces the config file's key, and `--var` one entry of it.
    pub fn reading(&self, flags: Option<&RenderArgs>, settings: &Settings) -> Reading {
        let (keys, folder) = (&settings.config.reading, &settings.folder);
        let exclude = keys.exclude.iter().flatten().map(|glob| glob.0.clone());
        let vars = keys.vars.iter().flatten();
        let vars = vars.map(|(name, value)| (name.0.clone(), value.0.clone()));
        let values = match flags.filter(|flags| !flags.values.is_empty()) {
            Some(flags) => Vec::from_iter(flags.values.iter().map(|path| ValuesFile {
                path: path.clone(),
                config_folder: None,
            })),
            None => Vec::from_iter(keys.values.iter().flatten().map(|path| ValuesFile {
                path: folder.join(path),
                config_folder: Some(folder.clone()),
            })),
        };
        let renders =
            |flags: &RenderArgs| flags.render || (!flags.no_render && keys.render == Some(true));
        Reading {
            render: flags.is_some_and(renders),
            exclude: match self.exclude.is_empty() {
                true => exclude.collect(),
                false => self.exclude.clone(),
            },
            values,
            vars: vars.chain(self.var.iter().cloned()).collect(),
        }
    }

    /// Finds the files that these paths stand for.
    pub fn survey(&self, reading: &Reading, paths: &[&Path]) -> Survey {
        let namespace = self.namespace.as_deref().unwrap_or("default");
        let vars = reading.vars.iter();
        let vars = vars.map(|(name, value)| (name.clone(), Some(value.clone())));
        Survey::new(
            paths,
            &reading.exclude,
            namespace,
            Vars::default().with(vars),
        )
    }

    /// Reads paths that are to be judged together, and renders nothing.
    pub fn read(&self, paths: &[&Path], settings: &Settings, progress: &ProgressBar) -> Inputs {
        let survey = self.survey(&self.reading(None, settings), paths);
        survey.read(None, &progress::follow(progress)).0
    }

    /// Reads paths as the flags and the config file say, and gives each target to `check`.
    pub fn judge(
        &self,
        render: &RenderArgs,
        paths: &[&Path],
        settings: &Settings,
        check: Judge<'_>,
        progress: &ProgressBar,
    ) -> anyhow::Result<Report> {
        let reading = self.reading(Some(render), settings);
        let options = render.options(&reading, paths, &render.fetcher(&settings.config)?)?;
        let bulk = settings.config.bulk();
        let survey = self.survey(&reading, paths);
        judge(survey, options.as_ref(), Some(bulk), check, progress)
    }
}

/// Reads the survey's files, renders them if there are options, and gives each target to `judge`.
pub fn judge(
    survey: Survey,
    render: Option<&RenderOptions>,
    bulk: Option<Bulk>,
    judge: Judge<'_>,
    progress: &ProgressBar,
) -> anyhow::Result<Report> {
    let progress = &progress::follow(progress);
    if let Some(options) = render {
        return survey.render(options, judge, progress);
    }
    let (inputs, targets) = survey.read(bulk, progress);
    let mut report = judge(&inputs);
    report.notes.extend(match targets {
        0 => None,
        1 => Some("1 target was not rendered; give --render".to_owned()),
        _ => Some(format!(
            "{targets} targets were not rendered; give --render"
        )),
    });
    Ok(report)
}
