//! The arguments that say what to judge and how, shared by `check` and `kwctl`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, ensure};
use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use fleetwarden_check::{Clock, Config, Inputs};
use fleetwarden_rules::{PolicyName, Timestamp};
use indicatif::ProgressBar;

use crate::files;

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; `-` or nothing for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub policies: Policies,
    /// The namespace of objects that name none
    #[arg(short, long, value_name = "NS", default_value = "default", value_parser = NonEmptyStringValueParser::new())]
    namespace: String,
    /// Judge as at this time, such as 2027-03-01T09:00:00Z
    #[arg(long, value_name = "RFC3339")]
    now: Option<Timestamp>,
    /// Leave out of folders what has this name or path; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = files::glob)]
    exclude: Vec<glob::Pattern>,
}

#[derive(clap::Args)]
pub struct Policies {
    /// A file with each policy's settings, under the key `policies`
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Use only this policy; may be repeated
    #[arg(short, long, value_name = "NAME", value_parser = policy_name())]
    policy: Vec<PolicyName>,
}

/// Parses a policy's name, and lists the names for help and completions.
pub fn policy_name() -> impl TypedValueParser<Value = PolicyName> {
    let names = PolicyName::ALL.iter().map(|name| name.as_str());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<PolicyName>())
}

pub fn now() -> anyhow::Result<Timestamp> {
    let elapsed = SystemTime::now().duration_since(UNIX_EPOCH);
    let elapsed = elapsed.context("the system clock is before 1970")?;
    Ok(Timestamp::from_unix(elapsed.as_secs().try_into()?))
}

impl Policies {
    pub fn load(&self) -> anyhow::Result<Config> {
        let mut config = match &self.config {
            Some(path) => files::load(path, Config::read)?,
            None => Config::read(b"")?,
        };
        if !self.policy.is_empty() {
            config.keep_only(&self.policy);
        }
        Ok(config)
    }
}

impl Args {
    pub fn paths(&self) -> anyhow::Result<Vec<&Path>> {
        if self.paths.is_empty() {
            let piped = !io::stdin().is_terminal();
            ensure!(piped, "name a file or a folder, or pipe manifests in");
            return Ok(vec![Path::new("-")]);
        }
        Ok(self.paths.iter().map(PathBuf::as_path).collect())
    }

    pub fn clock(&self) -> anyhow::Result<Clock> {
        Ok(self.now.map_or(Clock::Present(now()?), Clock::Chosen))
    }

    /// Reads paths that are to be judged together.
    pub fn read(&self, paths: &[&Path], progress: &ProgressBar) -> Inputs {
        let mut inputs = Inputs::new(&self.namespace);
        let mut used = false;
        for path in paths {
            let found = files::find(path, &EXTENSIONS, &self.exclude);
            progress.set_length(found.len() as u64);
            for (number, file) in (1..).zip(found) {
                let read = file.and_then(|file| {
                    progress.set_position(number);
                    match files::read(&file) {
                        Ok(bytes) => Ok((file, bytes)),
                        Err(error) => Err((file, error.to_string())),
                    }
                });
                match read {
                    Ok((file, bytes)) if file != *path => {
                        used |= inputs.add_found(&files::name(&file), &bytes);
                        continue;
                    }
                    Ok((file, bytes)) => inputs.add(&files::name(&file), &bytes),
                    Err((file, cause)) => {
                        inputs.add_problem(&files::name(&file), &format!("cannot read: {cause}"));
                    }
                }
                used = true;
            }
        }
        progress.unset_length();
        for path in paths.iter().filter(|_| !used) {
            inputs.add_problem(
                &files::name(path),
                "there is no Kubernetes object in this folder",
            );
        }
        inputs
    }
}
