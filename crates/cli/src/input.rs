//! The arguments that say what to judge and how, shared by `check`, `protected` and `kwctl`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, anyhow, ensure};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use fleetwarden_check::{Clock, Config, Report};
use fleetwarden_manifests::{Bulk, Inputs, ReadError, Vars};
use fleetwarden_render::{Judge, RenderOptions, Survey, files};
use fleetwarden_rules::{PolicyName, Timestamp};
use indicatif::ProgressBar;

use crate::progress;

pub const CONFIG_FILE: &str = ".fleetwarden.yaml";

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
    /// Judge as at this time, such as 2027-03-01T09:00:00Z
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
    /// Render kustomizations, charts, and Flux's and Argo CD's objects, and judge each target apart
    #[arg(long)]
    render: bool,
    /// Let the renderers download remote charts and bases
    #[arg(long, requires = "render")]
    fetch: bool,
    /// Render each local chart with this values file; may be repeated
    #[arg(long, value_name = "FILE", requires = "render")]
    values: Vec<PathBuf>,
    /// How long one run of kustomize or helm may take
    #[arg(long, value_name = "DURATION", requires = "render", default_value = "5m", value_parser = humantime::parse_duration)]
    render_timeout: Duration,
}

impl RenderArgs {
    /// How to render, if `--render` is given.
    pub fn options(&self) -> Option<RenderOptions> {
        self.render.then(|| RenderOptions {
            fetch: self.fetch,
            values: self.values.clone(),
            timeout: self.render_timeout,
            new_revision: Vec::new(),
        })
    }
}

/// Reads a glob to exclude, also as a shell completes a folder: `./templates/`.
fn exclude_pattern(text: &str) -> Result<glob::Pattern, glob::PatternError> {
    glob::Pattern::new(text.trim_start_matches("./").trim_end_matches('/'))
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
    let is_name = |name: &str| {
        !name.is_empty()
            && name
                .chars()
                .all(|character| character.is_ascii_alphanumeric() || character == '_')
    };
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
        let mut candidates = paths
            .iter()
            .map(|path| path.join(CONFIG_FILE))
            .chain([CONFIG_FILE.into()]);
        let found = candidates.find(|path| self.config.is_none() && path.is_file());
        let mut config = match self.config.as_ref().or(found.as_ref()) {
            Some(path) => load(path, Config::read)?,
            None => Config::read(b"")?,
        };
        if !self.policy.is_empty() {
            config.keep_only(&self.policy);
        }
        Ok((
            config,
            found.map(|path| format!("the settings are those of {}", files::name(&path))),
        ))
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

    fn survey(&self, paths: &[&Path]) -> Survey {
        let namespace = self.namespace.as_deref().unwrap_or("default");
        let vars = self
            .var
            .iter()
            .map(|(name, value)| (name.clone(), Some(value.clone())));
        Survey::new(paths, &self.exclude, namespace, Vars::default().with(vars))
    }

    /// Reads paths that are to be judged together, and renders nothing.
    pub fn read(&self, paths: &[&Path], progress: &ProgressBar) -> Inputs {
        self.survey(paths).read(None, &progress::follow(progress)).0
    }

    /// Reads paths, renders them if that is asked for, and gives each target to `judge`.
    pub fn judge(
        &self,
        render: Option<&RenderOptions>,
        paths: &[&Path],
        bulk: Option<Bulk>,
        judge: Judge<'_>,
        progress: &ProgressBar,
    ) -> anyhow::Result<Report> {
        let (survey, progress) = (self.survey(paths), &progress::follow(progress));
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
}
