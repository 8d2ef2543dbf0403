//! `fleetwarden can-drain`, `stuck` and `doctor`: the answers about a running cluster.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;
use fleetwarden_check::RunStatus;
use fleetwarden_diagnose::{Answer, Dump, doctor, drain, stuck};
use fleetwarden_manifests::{Bulk, Reader, Role};
use fleetwarden_render::files;
use fleetwarden_rules::kubernetes::Selector;
use fleetwarden_rules::{Span, Timestamp};
use indicatif::ProgressBar;

use crate::cluster::{self, WorkloadClusters};
use crate::{console, input, progress};

/// The extensions of the files in a folder of dumps.
const DUMP_EXTENSIONS: &[&str] = &["yaml", "yml", "json", "yaml.gz", "yml.gz", "json.gz"];

/// Tells for each node whether its drain would end, and what it would take down
#[derive(clap::Args)]
#[command(after_help = "\
Each node is judged as if it alone were drained now, with
  kubectl drain --ignore-daemonsets --delete-emptydir-data --force

Exit status: 0 all is well, 1 a node needs attention, 2 it could not look.")]
pub struct CanDrain {
    /// Only these nodes
    #[arg(value_name = "NODE")]
    nodes: Vec<String>,
    /// Only nodes with these labels, such as zone=a
    #[arg(short = 'l', long, value_name = "SELECTOR")]
    selector: Option<String>,
    /// A node like the drained one is added first, as in a rolling upgrade
    #[arg(long)]
    surge: bool,
    #[command(flatten)]
    source: ClusterOrDump,
}

/// Tells what holds each deleting Cluster, Machine, Namespace or other object
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 no deletion is stuck, 1 one is, 2 it could not look.")]
pub struct Stuck {
    /// Only what has this name, and what belongs to it. It may be KIND/NAME
    name: Option<String>,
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
struct ClusterOrDump {
    /// Only what is in this namespace. Default: all
    #[arg(short, long, value_name = "NS", value_parser = NonEmptyStringValueParser::new())]
    namespace: Option<String>,
    /// Read this dump in place of the cluster: a file, a folder or `-`; may be repeated
    #[arg(short, long, value_name = "PATH", conflicts_with_all = ["kubeconfig", "context"])]
    from: Vec<PathBuf>,
    /// Answer as at this time, such as 2027-03-01T09:00:00Z
    #[arg(long, value_name = "RFC3339")]
    now: Option<Timestamp>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: cluster::Args,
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

impl CanDrain {
    pub fn run(&self) -> anyhow::Result<RunStatus> {
        let selector = self
            .selector
            .as_deref()
            .map(str::parse::<Selector<'_>>)
            .transpose()?;
        let question = drain::Question {
            nodes: &self.nodes,
            selector: selector.as_ref(),
            namespace: self.source.namespace.as_deref(),
            // A dump is of unknown age.
            now: self
                .source
                .now
                .or(self.source.from.is_empty().then_some(input::now()?)),
            surge: if self.surge {
                drain::Surge::Always
            } else {
                drain::Surge::Never
            },
        };
        let progress = progress::start();
        let answer = match self.source.dump(&progress)? {
            Some(dump) => drain::answer(&dump, &question),
            None => drain::answer(&self.source.cluster.connect(&progress)?, &question),
        };
        self.source.output.print(&answer?, &progress)
    }
}

impl Stuck {
    pub fn run(&self) -> anyhow::Result<RunStatus> {
        let question = stuck::Question {
            name: self.name.as_deref(),
            namespace: self.source.namespace.as_deref(),
            older_than: self.older_than,
            ..stuck::Question::at(self.source.now()?)
        };
        let progress = progress::start();
        let answer = match self.source.dump(&progress)? {
            Some(dump) => stuck::answer(&dump, &question),
            None => {
                let cluster = self.source.cluster.connect(&progress)?;
                let workloads = WorkloadClusters::new(&cluster, question.now);
                let drainer: stuck::Drainer<'_> = &|cluster, node| workloads.drain(cluster, node);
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
    fn now(&self) -> anyhow::Result<Timestamp> {
        self.now.map_or_else(input::now, Ok)
    }

    fn dump(&self, progress: &ProgressBar) -> anyhow::Result<Option<Dump>> {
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
