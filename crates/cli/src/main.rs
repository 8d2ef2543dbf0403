//! The `fleetwarden` command: files, arguments and a terminal around `fleetwarden-check`.

mod before;
mod check;
mod cluster;
mod console;
mod explain;
mod files;
mod input;
mod kwctl;
mod live;
mod progress;
mod render;
mod repository;
mod schema;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use fleetwarden_check::RunStatus;

/// Checks manifests and clusters with the rules of fleetwarden's admission policies.
#[derive(Parser)]
#[command(name = "fleetwarden", version)]
enum Command {
    Check(Box<check::Args>),
    CanDrain(live::CanDrain),
    Stuck(live::Stuck),
    Doctor(live::Doctor),
    Explain(explain::Args),
    Test(test::Args),
    Kwctl(kwctl::Args),
    Schema(schema::Args),
    /// Prints completions for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let status = match Command::parse() {
        Command::Check(args) => check::run(&args),
        Command::CanDrain(args) => args.run(),
        Command::Stuck(args) => args.run(),
        Command::Doctor(args) => args.run(),
        Command::Explain(args) => explain::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Kwctl(args) => kwctl::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Completions { shell } => completions(shell),
    };
    ExitCode::from(match status {
        Ok(RunStatus::Passed) => 0,
        Ok(RunStatus::Failed) => 1,
        Ok(RunStatus::Incomplete) => 2,
        Err(error) => {
            console::error(&format!("{error:#}"));
            2
        }
    })
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<RunStatus> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "fleetwarden", &mut script);
    console::print(&String::from_utf8(script)?)?;
    Ok(RunStatus::Passed)
}
