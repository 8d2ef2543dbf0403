//! `fleetwarden check`: judges manifests, requests and recorded watches.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::ValueEnum;
use fleetwarden_check::{Baseline, FailOn, Installer, Report, RunStatus, Stored};
use fleetwarden_manifests::{Inputs, Position};
use fleetwarden_render::{Activity, Effort, OldFiles, files};
use fleetwarden_rules::Level;
use indicatif::ProgressBar;

use crate::before::Change;
use crate::{cluster, console, input, progress};

/// Checks manifests, admission requests, a recorded watch or a HyperFleet adapter's files
#[derive(clap::Args)]
#[group(skip)]
#[command(mut_group("connection", |group| group.requires("cluster")))]
#[command(after_help = "\
Examples:
  fleetwarden check . --render
  fleetwarden check . --render --before origin/main
  helm template ./chart | fleetwarden check -
  fleetwarden check --cluster

Exit status: 0 no denial, 1 a denial or what --fail-on names, 2 something could not be read or checked.")]
pub struct Args {
    #[command(flatten)]
    input: input::Args,
    #[command(flatten)]
    render: input::RenderArgs,
    /// Check what the live cluster holds, in every namespace or in that of --namespace
    #[arg(long, conflicts_with_all = ["paths", "filename", "render", "fetch", "values", "render_timeout", "before", "separately", "installer", "var", "exclude", "resource", "previous"])]
    cluster: bool,
    #[command(flatten)]
    connection: cluster::Args,
    /// How to print the report
    #[arg(short = 'o', long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Also add the report as Markdown to the end of this file, such as a job's summary
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// An earlier JSON report, whose findings and unchecked objects are left out
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The Git revision or the path that PATH replaces. Checks the change, so that deletions show and old faults only warn
    #[arg(long, value_name = "REV|PATH", conflicts_with = "separately")]
    before: Vec<PathBuf>,
    /// Also render the targets that the change does not reach. They stay out of the report
    #[arg(long, requires = "before")]
    render_all: bool,
    /// What fails the run; may be repeated. A denial always does
    #[arg(
        long,
        value_enum,
        value_name = "WHAT",
        value_delimiter = ',',
        default_value = "deny"
    )]
    fail_on: Vec<FailOnValue>,
    /// Check each PATH on its own, as a cluster of its own
    #[arg(long)]
    separately: bool,
    /// Also report what this user may not apply, such as system:serviceaccount:ci:deployer
    #[arg(long, value_name = "USER", requires = "rbac")]
    installer: Option<String>,
    /// A file or folder with the roles and bindings for --installer; may be repeated
    #[arg(long, value_name = "PATH", requires = "installer")]
    rbac: Vec<PathBuf>,
    /// The cluster or node pool that adapters' reports are about, as HyperFleet's API returns it
    #[arg(long, value_name = "FILE")]
    resource: Option<PathBuf>,
    /// The adapter's last status, or the list of statuses, as HyperFleet's API returns it
    #[arg(long, value_name = "FILE")]
    previous: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Short,
    Json,
    Sarif,
    Junit,
    Github,
    Markdown,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FailOnValue {
    Deny,
    Warn,
    Unjudged,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let paths = if args.cluster {
        Vec::new()
    } else {
        args.input.paths()?
    };
    let old_files = (!args.before.is_empty()).then(|| OldFiles::find(&paths, &args.before));
    let old_files = old_files.transpose()?;
    let mut report = judge(args, &paths, old_files.as_ref())?;
    if let Some(file) = &args.summary {
        append(file, &report.to_markdown())?;
    }
    let fails_on = |failure| args.fail_on.contains(&failure);
    let fail_on = FailOn {
        level: if fails_on(FailOnValue::Warn) {
            Level::Warn
        } else {
            Level::Deny
        },
        unjudged: fails_on(FailOnValue::Unjudged),
    };
    console::eprint(&report.problems_to_text(console::colour(&io::stderr())));
    if matches!(args.format, Format::Json | Format::Sarif | Format::Junit) {
        let closing_line = report
            .closing_line()
            .map_or(String::new(), |line| line + "\n");
        console::eprint(&(report.notes_to_text() + &closing_line));
    }
    if let Some(revision) = old_files.as_ref().and_then(OldFiles::revision)
        && matches!(args.format, Format::Github | Format::Sarif)
    {
        point_into_work_tree(&mut report, revision);
    }
    console::print(&match args.format {
        Format::Text => report.to_text(console::colour(&io::stdout())),
        Format::Short => report.to_short(),
        Format::Json => report.to_json(),
        Format::Sarif => report.to_sarif(),
        Format::Junit => report.to_junit(fail_on),
        Format::Github => report.to_github(),
        Format::Markdown => report.to_markdown(),
    })?;
    Ok(report.status(fail_on))
}

fn append(file: &Path, text: &str) -> anyhow::Result<()> {
    let opened = OpenOptions::new().create(true).append(true).open(file);
    (opened.and_then(|mut file| file.write_all(text.as_bytes())))
        .with_context(|| format!("cannot write {}", files::name(file)))
}

/// Moves each place in the old revision to the top of that file in the new one, since GitHub can
/// annotate only those.
fn point_into_work_tree(report: &mut Report, revision: &str) {
    let prefix = format!("{revision}:");
    report.edit_locations(&|location| {
        if let Some(path) = location.file.strip_prefix(&prefix) {
            location.file = path.to_owned();
            location.position = Some(Position { line: 1, column: 1 });
        }
    });
}

fn judge(args: &Args, paths: &[&Path], old_files: Option<&OldFiles>) -> anyhow::Result<Report> {
    let baseline = args
        .baseline
        .as_ref()
        .map(|path| input::load(path, Baseline::read));
    let baseline = baseline.transpose()?;
    let resource = args
        .resource
        .as_ref()
        .map(|path| input::load(path, Stored::read_resource));
    let previous = args
        .previous
        .as_ref()
        .map(|path| input::load(path, Stored::read_previous));
    let stored = Stored {
        resource: resource.transpose()?,
        previous: previous.transpose()?,
    };
    let together = if args.separately {
        1
    } else {
        paths.len().max(1)
    };
    let progress = progress::start();
    let reports = paths
        .chunks(together)
        .map(|paths| judge_together(args, paths, old_files, &stored, &progress));
    let mut report = if args.cluster {
        judge_cluster(args, &progress)?
    } else {
        Report::default()
    };
    report.merge(reports.collect::<anyhow::Result<Vec<_>>>()?);
    if let Some(baseline) = &baseline {
        let apart = paths.iter().filter(|_| args.separately);
        report.apply_baseline(
            baseline,
            &Vec::from_iter(apart.map(|path| files::name(path))),
        );
    }
    report.join_shared();
    report.refuse_if_nothing_checked();
    Ok(report)
}

fn judge_cluster(args: &Args, progress: &ProgressBar) -> anyhow::Result<Report> {
    let (config, config_note) = args.input.policies.load(&[])?;
    let cluster = args.connection.connect(progress)?;
    let namespace = args.connection.namespace(args.input.namespace.as_deref());
    let inputs = fleetwarden_diagnose::inputs(&cluster, &config, namespace)?;
    progress::show(progress, Activity::Checking);
    let clock = args.input.clock()?;
    let mut report = fleetwarden_check::check(&inputs, &config, clock);
    report.add_config_warnings(&config, clock);
    report.notes.extend(config_note);
    Ok(report)
}

fn judge_together(
    args: &Args,
    paths: &[&Path],
    old_files: Option<&OldFiles>,
    stored: &Stored,
    progress: &ProgressBar,
) -> anyhow::Result<Report> {
    let settings = args.input.policies.settings(paths, Path::to_owned)?;
    let (config, clock) = (&settings.config, args.input.clock()?);
    let installer = args.installer.as_ref().map(|user| {
        let paths: Vec<_> = args.rbac.iter().map(PathBuf::as_path).collect();
        Installer::new(user, &args.input.read(&paths, &settings, progress)).configured(config)
    });
    let judge = |inputs: &Inputs| {
        let mut report = fleetwarden_check::check_with_stored(inputs, stored, config, clock);
        if old_files.is_some() {
            report.keep_objects_of(inputs);
        }
        report.include(installer.as_ref().map(|installer| installer.check(inputs)));
        report
    };
    let mut report = if let Some(old_files) = old_files {
        let change = Change {
            input: &args.input,
            render: &args.render,
            paths,
            settings: &settings,
            old_files,
            effort: match args.render_all {
                true => Effort::All,
                false => Effort::Reached,
            },
            judge: &judge,
            clock,
            progress,
        };
        change.check()?
    } else {
        (args.input).judge(&args.render, paths, &settings, &judge, progress)?
    };
    report.add_config_warnings(config, clock);
    report.notes.extend(settings.note);
    Ok(report)
}
