//! `fleetwarden can-drain`: the drains of one cluster, or of each cluster of a management cluster.

use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueEnum;
use fleetwarden_check::RunStatus;
use fleetwarden_diagnose::drain::fleet::{Fleet, Selection};
use fleetwarden_diagnose::drain::{self, Exemptions, FailOn, Question, Surge};
use fleetwarden_rules::Timestamp;
use fleetwarden_rules::kubernetes::Selector;

use crate::live::ClusterOrDump;
use crate::targets::Targets;
use crate::{input, progress};

/// Tells for each node whether its drain would end, and what it would take down
#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "\
Each node is checked as if it alone were drained now, with
  kubectl drain --ignore-daemonsets --delete-emptydir-data --force
or, in a workload cluster, by Cluster API.

Examples:
  fleetwarden can-drain worker-1
  fleetwarden can-drain --workload-clusters
  fleetwarden can-drain hc/east -n clusters

Exit status: 0 all is well, 1 a node or a cluster needs attention, 2 it could not look.")]
pub struct Args {
    /// Only these nodes, or these workload clusters: NAME, KIND/NAME or KIND NAME
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Only nodes, or workload clusters, with these labels, such as zone=a
    #[arg(short = 'l', long, value_name = "SELECTOR")]
    selector: Option<String>,
    /// A node like the drained one is added first, as in a rolling upgrade
    #[arg(long)]
    surge: bool,
    /// Ask every Cluster and HostedCluster of this management cluster, through its kubeconfig Secret
    #[arg(long, conflicts_with = "from")]
    workload_clusters: bool,
    /// What fails the run
    #[arg(long, value_enum, value_name = "WHAT", default_value = "hang")]
    fail_on: FailOnValue,
    /// A file with exemptions, such as the chart's values. Default: .fleetwarden.yaml here
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    source: ClusterOrDump,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOnValue {
    /// A drain that does not end
    Hang,
    /// Also a workload that loses every replica, or a drain whose timeout kills pods
    Outage,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let source = &args.source;
    let targets = Targets::parse(&args.names, args.workload_clusters)?;
    let selector = args.selector.as_deref().map(str::parse::<Selector<'_>>);
    let selector = selector.transpose()?;
    let now = source.now()?;
    let exemptions = args.exemptions(now)?;
    let question = Question {
        // A dump is of unknown age.
        now: source.now.or(source.from.is_empty().then_some(now)),
        surge: match args.surge {
            true => Surge::Always,
            false => Surge::Never,
        },
        exemptions: Some(&exemptions),
        fail_on: match args.fail_on {
            FailOnValue::Hang => FailOn::Hang,
            FailOnValue::Outage => FailOn::Outage,
        },
        ..Question::at(now)
    };
    let progress = progress::start();
    match &targets {
        Targets::Nodes(nodes) => {
            let question = Question {
                nodes,
                selector: selector.as_ref(),
                namespace: source.namespace(),
                ..question
            };
            let answer = match source.dump(&progress)? {
                Some(dump) => drain::answer(&dump, &question),
                None => drain::answer(&source.cluster.connect(&progress)?, &question),
            };
            source.output.print(&answer?, &progress)
        }
        Targets::Clusters(names) => {
            ensure!(
                source.from.is_empty(),
                "a workload cluster is asked through its management cluster, and not through a dump"
            );
            let selection = Selection {
                names,
                namespace: source.namespace(),
                selector: selector.as_ref(),
            };
            let management = source.cluster.connect(&progress)?;
            let fleet = Fleet::read(&management, &selection)?;
            let answers = management.ask_each(&fleet.clusters, &question)?;
            (source.output).print(&fleet.answer(answers, &question), &progress)
        }
    }
}

impl Args {
    fn exemptions(&self, now: Timestamp) -> anyhow::Result<Exemptions> {
        let policies = input::Policies {
            config: self.config.clone(),
            policy: Vec::new(),
        };
        let (config, note) = policies.load(&[])?;
        let mut exemptions = Exemptions::of(&config, now);
        exemptions.notes.extend(note);
        Ok(exemptions)
    }
}
