//! `fleetwarden protected`: what is protected against deletion.

use std::path::Path;

use clap::ArgGroup;
use fleetwarden_check::{Config, RunStatus};
use fleetwarden_diagnose::protected::{self, Listing};
use fleetwarden_manifests::Inputs;
use fleetwarden_rules::{ChangeChecks, PolicyName};
use indicatif::ProgressBar;

use crate::live::Output;
use crate::{cluster, input, progress};

/// Lists what is protected against deletion and why, and the clusters that are not
#[derive(clap::Args)]
#[group(skip)]
#[command(
    group = ArgGroup::new("files").args(["paths", "filename"]).multiple(true).conflicts_with("connection"),
    mut_arg("paths", |arg| arg.help("Dumps or a repository, or `-`. Default: the live cluster")),
    mut_arg("filename", |arg| arg.visible_alias("from")),
    mut_arg("config", |arg| arg.requires("files")),
    mut_arg("render", |arg| arg.requires("files")),
    mut_arg("fetch", |arg| arg.requires("files")),
    mut_arg("values", |arg| arg.requires("files")),
    mut_arg("render_timeout", |arg| arg.requires("files")),
    mut_arg("namespace", |arg| arg.requires("files")),
    mut_arg("policy", |arg| arg.hide(true))
)]
#[command(after_help = "\
Examples:
  fleetwarden protected
  fleetwarden protected --from dump.yaml --config values.yaml
  fleetwarden protected . --render

Exit status: 0 all is well, 1 something is less protected than it looks, 2 it could not look.")]
pub struct Args {
    #[command(flatten)]
    input: input::Args,
    #[command(flatten)]
    render: input::RenderArgs,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: cluster::Args,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let progress = progress::start();
    let listing = if args.input.has_paths() {
        of_files(args, &progress)?
    } else {
        protected::of_cluster(&args.cluster.connect(&progress)?, args.input.clock()?.now())?
    };
    args.output.print(&listing, &progress)
}

fn of_files(args: &Args, progress: &ProgressBar) -> anyhow::Result<Listing> {
    let (paths, clock) = (args.input.paths()?, args.input.clock()?);
    let settings = args.input.policies.settings(&paths, Path::to_owned)?;
    // Only the objects are wanted, so the policy that checks deletions and no object will do.
    let mut guards = PolicyName::ALL.to_vec();
    guards.retain(|policy| policy.checks().changes == ChangeChecks::Deletions);
    let mut reading = Config::read(b"")?;
    reading.keep_only(&guards);
    let keep_objects = |inputs: &Inputs| {
        let mut report = fleetwarden_check::check(inputs, &reading, clock);
        report.keep_objects_of(inputs);
        report
    };
    let mut report = args
        .input
        .judge(&args.render, &paths, &settings, &keep_objects, progress)?;
    report.notes.extend(settings.note);
    Ok(protected::of_files(&report, &settings.config, clock.now())?)
}
