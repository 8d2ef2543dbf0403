//! `fleetwarden report`: what `enforce` would refuse.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use clap::builder::NonEmptyStringValueParser;
use encoding_rs_io::DecodeReaderBytesBuilder;
use fleetwarden_check::RunStatus;
use fleetwarden_diagnose::Unread;
use fleetwarden_diagnose::rollout::Evidence;
use fleetwarden_render::files;

use crate::live::Output;
use crate::{cluster, progress};

/// Tells what enforcing would refuse, from the API server's audit log and the audit scan
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 nothing stands in the way, 1 something does or fails the scan, 2 it could not look."
)]
pub struct Args {
    /// An audit log of JSON lines, which may be gzipped, a folder of them, or `-`; may be repeated
    #[arg(short, long, value_name = "PATH")]
    from: Vec<PathBuf>,
    /// Do not ask the cluster for its policies and the audit scan's reports
    #[arg(long, requires = "from", conflicts_with_all = ["kubeconfig", "context"])]
    log_only: bool,
    /// Only what is in this namespace. Default: all
    #[arg(short, long, value_name = "NS", value_parser = NonEmptyStringValueParser::new())]
    namespace: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    cluster: cluster::Args,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let (progress, mut evidence) = (
        progress::start(),
        Evidence::about(args.cluster.namespace(args.namespace.as_deref())),
    );
    for path in &args.from {
        // Rotation gives a log names such as `audit.log.1`, so every file counts.
        let found = files::find(path, &[], &[]);
        ensure!(
            !found.is_empty(),
            "{} holds no audit log",
            files::name(path)
        );
        for file in found {
            let opened = file.and_then(|file| {
                Ok((
                    open(&file).map_err(|error| (file.clone(), error.to_string()))?,
                    file,
                ))
            });
            let (log, file) = opened
                .map_err(|(path, cause)| anyhow!("cannot read {}: {cause}", files::name(&path)))?;
            progress::set_message(&progress, format!("reading {}", files::name(&file)));
            evidence.read_log(&files::name(&file), log);
        }
    }
    if args.log_only || (!args.from.is_empty() && !args.cluster.is_configured()) {
        evidence.note("no cluster was asked, so the audit scan is left out, and a policy that answered is taken to be active");
    } else {
        match args.cluster.connect(&progress) {
            Ok(cluster) => evidence.read_cluster(&cluster),
            Err(error) if args.from.is_empty() => return Err(error),
            Err(error) => evidence.add_unread(Unread::new("the cluster", format!("{error:#}"))),
        }
    }
    args.output.print(&evidence.answer(), &progress)
}

fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    Ok(BufReader::new(
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(files::open(path)?),
    ))
}
