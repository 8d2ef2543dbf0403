//! `fleetwarden stuck` and `doctor`, and the options that the answers about a running cluster share.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;
use fleetwarden_check::RunStatus;
use fleetwarden_diagnose::{Answer, Dump, doctor, stuck};
use fleetwarden_manifests::{Bulk, Reader, Role};
use fleetwarden_render::files;
use fleetwarden_rules::{Span, Timestamp};
use indicatif::ProgressBar;

use crate::cluster::{self, RunningDrains};
use crate::{console, input, progress};

/// The extensions of the files in a folder of dumps.
const DUMP_EXTENSIONS: &[&str] = &["yaml", "yml", "json", "yaml.gz", "yml.gz", "json.gz"];

/// Tells what holds each deleting Cluster, Machine, Namespace or other object
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 no deletion is stuck, 1 one is, 2 it could not look.")]
pub struct Stuck {
    /// Only what has this name, and what belongs to it. It may be KIND/NAME, such as hc/east
    #[arg(value_name = "NAME")]
    first: Option<String>,
    /// The name, if the first argument is a kind, as in `hostedcluster east`
    #[arg(value_name = "NAME_OF_KIND")]
    second: Option<String>,
    /// A younger deletion is in progress: it gets no advice, and does not fail the run
    #[arg(long, value_name = "TIME", default_value_t = stuck::OLDER_THAN)]
    older_than: Span,
    /// Follow a draining Machine into its cluster, with that cluster's kubeconfig Secret
    #[arg(long, conflicts_with = "from")]
    workload_clusters: bool,
    #[command(flatten)]
    source: ClusterOrDump,
}

/// Checks that the policies in a cluster are at work
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 every check passes, 1 one fails, 2 it could not look.")]
pub struct Doctor {
    /// Where to make the dry runs
    #[arg(short, long, value_name = "NS", default_value = "default", value_parser = NonEmptyStringValueParser::new())]
    namespace: String,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: cluster::Args,
}

#[derive(clap::Args)]
pub struct ClusterOrDump {
    /// Only what is in this namespace. Default: all
    #[arg(short, long, value_name = "NS", value_parser = NonEmptyStringValueParser::new())]
    namespace: Option<String>,
    /// Read this dump in place of the cluster: a file, a folder or `-`; may be repeated
    #[arg(short, long, value_name = "PATH", conflicts_with_all = ["kubeconfig", "context"])]
    pub from: Vec<PathBuf>,
    /// Answer as at this time, such as 2027-03-01T09:00:00Z
    #[arg(long, value_name = "RFC3339")]
    pub now: Option<Timestamp>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub cluster: cluster::Args,
}

#[derive(clap::Args)]
pub struct Output {
    /// How to print the answer
    #[arg(short = 'o', long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Stuck {
    pub fn run(&self) -> anyhow::Result<RunStatus> {
        let name = match (&self.first, &self.second) {
            (Some(kind), Some(name)) => {
                ensure!(
                    !kind.contains('/') && !name.contains('/'),
                    "name one object: NAME, KIND/NAME or KIND NAME"
                );
                Some(format!("{kind}/{name}"))
            }
            (name, _) => name.clone(),
        };
        let question = stuck::Question {
            name: name.as_deref(),
            namespace: self.source.namespace(),
            older_than: self.older_than,
            ..stuck::Question::at(self.source.now()?)
        };
        let progress = progress::start();
        let answer = match self.source.dump(&progress)? {
            Some(dump) => stuck::answer(&dump, &question),
            None => {
                let cluster = self.source.cluster.connect(&progress)?;
                let drains = RunningDrains::new(&cluster, question.now);
                let drainer: stuck::Drainer<'_> = &|cluster, node| drains.of(cluster, node);
                let drainer = self.workload_clusters.then_some(drainer);
                stuck::answer(
                    &cluster,
                    &stuck::Question {
                        drainer,
                        ..question
                    },
                )
            }
        };
        self.source.output.print(&answer?, &progress)
    }
}

impl Doctor {
    pub fn run(&self) -> anyhow::Result<RunStatus> {
        let progress = progress::start();
        let answer = doctor::answer(
            &self.cluster.connect(&progress)?,
            &self.namespace,
            input::now()?,
        );
        self.output.print(&answer?, &progress)
    }
}

impl ClusterOrDump {
    pub fn namespace(&self) -> Option<&str> {
        self.cluster.namespace(self.namespace.as_deref())
    }

    pub fn now(&self) -> anyhow::Result<Timestamp> {
        self.now.map_or_else(input::now, Ok)
    }

    pub fn dump(&self, progress: &ProgressBar) -> anyhow::Result<Option<Dump>> {
        if self.from.is_empty() {
            return Ok(None);
        }
        let mut dump = Dump::default();
        let paths = Vec::from_iter(self.from.iter().map(Path::new));
        for file in files::find_manifests(&paths, DUMP_EXTENSIONS, &[]) {
            // Each file gets its own reader, so that the limits on size apply to each file alone.
            let mut reader = Reader::new("default").dropping(Some(Bulk::default()));
            progress::set_message(progress, format!("reading {}", files::name(&file.path)));
            files::add(&[&file], &mut reader, &|_| (), |_| Some(Role::Plain));
            dump.add_inputs(reader.inputs());
        }
        if let Some(report) = dump.problems() {
            progress.finish_and_clear();
            console::eprint(&report.problems_to_text(console::colour(&io::stderr())));
            bail!("there is no answer from a dump with errors");
        }
        ensure!(
            !dump.is_empty(),
            "there is no Kubernetes object in the dump"
        );
        Ok(Some(dump))
    }
}

impl Output {
    pub fn print(&self, answer: &impl Answer, progress: &ProgressBar) -> anyhow::Result<RunStatus> {
        progress.finish_and_clear();
        let status = answer.status();
        console::print(&match self.format {
            Format::Text => answer.to_text(),
            Format::Json => answer.to_json(),
        })?;
        // A script may read only the exit status and standard error, so the cause goes there too.
        let is_hidden = status == RunStatus::Incomplete
            && (matches!(self.format, Format::Json) || !io::stdout().is_terminal());
        if let Some(unread) = answer.coverage().unread().next().filter(|_| is_hidden) {
            console::error(&unread.to_string());
        }
        Ok(status)
    }
}
