//! `fleetwarden kwctl`: writes what kwctl needs to judge the same input with the modules.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use fleetwarden_check::RunStatus;
use fleetwarden_check::kwctl::{self, Replay};
use fleetwarden_manifests::text::printable;
use fleetwarden_rules::Level;
use fleetwarden_rules::kubernetes::ObjectId;

use crate::{console, input, progress};

/// File systems take names of 255 bytes; Kubernetes names alone reach 253.
const MAX_FOLDER_NAME: usize = 200;

/// Writes requests and recorded look-ups for kwctl, and prints the commands that run them
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    input: input::Args,
    /// The folder to write to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The folder that holds each <policy>.wasm
    #[arg(long, value_name = "DIR", default_value = "dist")]
    modules: PathBuf,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let (paths, clock) = (args.input.paths()?, args.input.clock()?);
    let settings = args.input.policies.settings(&paths, Path::to_owned)?;
    (settings.note.iter())
        .for_each(|note| console::eprint(&format!("note: {}\n", printable(note))));
    let inputs = args.input.read(&paths, &settings, &progress::start());
    let config = settings.config;
    kwctl::check_size(&inputs).map_err(anyhow::Error::msg)?;
    let report = fleetwarden_check::check(&inputs, &config, clock);
    console::eprint(&report.problems_to_text(console::colour(&io::stderr())));

    let mut uses = HashMap::new();
    kwctl::replays(&inputs, &config, clock, |replay| {
        let name = folder_name(&replay.object);
        let used = uses.entry((replay.policy, name.clone())).or_insert(0);
        *used += 1;
        let name = if *used > 1 {
            format!("{name}+{used}")
        } else {
            name
        };
        let folder = args.out.join(replay.policy.as_str()).join(name);
        console::print(&write(&replay, &folder, &args.modules)?)
    })?;
    if report.status(Level::Deny) == RunStatus::Incomplete {
        return Ok(RunStatus::Incomplete);
    }
    ensure!(
        !uses.is_empty(),
        "nothing to write: this input is a watch, or no policy applies to its objects and requests"
    );
    Ok(RunStatus::Passed)
}

/// Writes a replay's files, and gives the command line that runs them.
fn write(replay: &Replay, folder: &Path, modules: &Path) -> anyhow::Result<String> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let mut line = "kwctl run".to_owned();
    if replay.raw {
        line += " --raw";
    }
    if replay.session.is_some() {
        line += " --allow-context-aware";
    }
    for (flag, name, content) in [
        ("--request-path", "request.json", Some(&replay.request)),
        ("--settings-path", "settings.json", replay.settings.as_ref()),
        (
            "--replay-host-capabilities-interactions",
            "session.yml",
            replay.session.as_ref(),
        ),
    ] {
        let path = folder.join(name);
        let written = match content {
            Some(content) => {
                line += &format!(" {flag} {}", quoted(&path)?);
                write_private(&path, content)
            }
            None if path.exists() => fs::remove_file(&path),
            None => Ok(()),
        };
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let module = modules.join(format!("{}.wasm", replay.policy));
    Ok(format!("{line} {}\n", quoted(&module)?))
}

/// Writes a file that only its owner may read, as with a kubeconfig.
fn write_private(path: &Path, content: &str) -> io::Result<()> {
    let mut options = fs::OpenOptions::new();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(path)?.write_all(content.as_bytes())
}

fn quoted(path: &Path) -> anyhow::Result<String> {
    Ok(shlex::try_quote(&path.to_string_lossy())?.into_owned())
}

/// A name such as `deployment_shop_web`. Nothing in it can lead out of the output folder.
fn folder_name(object: &ObjectId) -> String {
    let parts = [&*object.kind, &object.namespace, &object.name];
    let name = parts.into_iter().filter(|part| !part.is_empty());
    let name = name.collect::<Vec<_>>().join("_").to_ascii_lowercase();
    let safe = |character: char| {
        if character.is_ascii_alphanumeric() || "-.".contains(character) {
            character
        } else {
            '_'
        }
    };
    let name = name.trim_start_matches('.').chars().map(safe);
    let name: String = name.take(MAX_FOLDER_NAME).collect();
    if name.is_empty() {
        "object".to_owned()
    } else {
        name
    }
}
