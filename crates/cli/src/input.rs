//! The arguments that say what to judge and how, shared by `check`, `protected` and `kwctl`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, ensure};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use fleetwarden_check::{Clock, Config, Report};
use fleetwarden_manifests::{Bulk, Inputs, Location, Reader, Vars};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::{PolicyName, Timestamp};
use indicatif::ProgressBar;

use crate::files::{self, Found};
use crate::render::{self, Renderer};
use crate::repository::{CHART_FILE, Layout, Repository, Seed};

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
    #[arg(long, value_name = "GLOB", value_parser = files::glob)]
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

/// Parses a policy's name, and lists the names for help and completions.
pub fn policy_name() -> impl TypedValueParser<Value = PolicyName> {
    let names = PolicyName::ALL.iter().map(|name| name.as_str());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<PolicyName>())
}

fn variable(text: &str) -> Result<(String, String), &'static str> {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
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
    /// The config, and a note if it is a file that was found in one of the `paths` or here.
    pub fn load(&self, paths: &[&Path]) -> anyhow::Result<(Config, Option<String>)> {
        let mut usual = paths
            .iter()
            .map(|it| it.join(CONFIG_FILE))
            .chain([CONFIG_FILE.into()]);
        let found = usual.find(|it| self.config.is_none() && it.is_file());
        let mut config = match self.config.as_ref().or(found.as_ref()) {
            Some(path) => files::load(path, Config::read)?,
            None => Config::read(b"")?,
        };
        if !self.policy.is_empty() {
            config.keep_only(&self.policy);
        }
        Ok((
            config,
            found.map(|it| format!("the settings are those of {}", files::name(&it))),
        ))
    }
}

/// The files that some paths stand for, and how they are deployed.
pub struct Survey {
    pub found: Vec<Found>,
    pub repository: Repository,
    pub layout: Layout,
}

impl Args {
    pub fn names_paths(&self) -> bool {
        !self.paths.is_empty() || !self.filename.is_empty()
    }

    pub fn paths(&self) -> anyhow::Result<Vec<&Path>> {
        if !self.names_paths() {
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

    pub fn default_namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or("default")
    }

    pub fn clock(&self) -> anyhow::Result<Clock> {
        Ok(self.now.map_or(Clock::Present(now()?), Clock::Chosen))
    }

    pub fn vars(&self) -> Vars {
        Vars::default().with(
            self.var
                .iter()
                .map(|(name, value)| (name.clone(), Some(value.clone()))),
        )
    }

    pub fn survey(&self, paths: &[&Path]) -> Survey {
        let (found, repository) = (
            files::find_manifests(paths, files::MANIFESTS, &self.exclude),
            Repository::new(paths),
        );
        let real = found.iter().filter_map(|file| file.real.clone());
        let real = Vec::from_iter(real.filter(|path| !files::is_large_dump(path)));
        let layout = Layout::new(&repository, &real);
        Survey {
            found,
            repository,
            layout,
        }
    }

    /// Reads paths that are to be judged together, and renders nothing. Also gives the number of
    /// targets that `--render` would start from. `bulk` is dropped from large dumps.
    pub fn read(
        &self,
        paths: &[&Path],
        bulk: Option<Bulk>,
        progress: &ProgressBar,
    ) -> (Inputs, usize) {
        let Survey {
            found,
            repository,
            layout,
        } = self.survey(paths);
        let mut reader = Reader::new(self.default_namespace())
            .with_vars(self.vars())
            .dropping(bulk);
        let is_used = files::add(&Vec::from_iter(&found), &mut reader, progress, |it| {
            layout.role(it)
        });
        let mut targets = 0;
        for (seed, is_awaited) in layout.seeds() {
            targets += usize::from(!is_awaited);
            if let Seed::Chart(folder) = seed {
                let location = Location::in_file(&repository.name(&folder.join(CHART_FILE)), None);
                let chart = ObjectId::named("Chart", &repository.name(&folder));
                reader.leave_unrendered(chart, location, "it is not rendered", Vec::new());
            }
        }
        for path in paths.iter().filter(|_| !is_used && targets == 0) {
            reader.add_problem(&files::name(path), files::NO_OBJECT);
        }
        (reader.finish(), targets)
    }

    /// Reads paths, renders them if that is asked for, and gives each target to `judge`.
    pub fn judge(
        &self,
        render: &render::Args,
        paths: &[&Path],
        bulk: Option<Bulk>,
        judge: &(dyn Fn(&Inputs) -> Report + Sync),
        progress: &ProgressBar,
    ) -> anyhow::Result<Report> {
        if render.render {
            let mut survey = self.survey(paths);
            survey.repository.add_remotes_of(&render.new_revision);
            let Survey {
                found,
                repository,
                layout,
            } = &survey;
            let (namespace, vars) = (self.default_namespace(), &self.vars());
            let renderer = Renderer {
                args: render,
                repository,
                layout,
                namespace,
                vars,
                judge,
                progress,
            };
            return renderer.check(found);
        }
        let (inputs, targets) = self.read(paths, bulk, progress);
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
