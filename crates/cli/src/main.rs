//! The `fleetwarden` command: files, arguments and a terminal around `fleetwarden-check`.

mod before;
mod can_drain;
mod check;
mod cluster;
mod completions;
mod console;
mod explain;
mod input;
mod kwctl;
mod live;
mod progress;
mod protected;
mod reading;
mod report;
mod schema;
mod targets;
mod test;
mod verbose;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};
use fleetwarden_check::RunStatus;

/// Checks manifests and clusters with the rules of fleetwarden's admission policies.
#[derive(Parser)]
#[command(name = "fleetwarden", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// When to use colour. `auto` is on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Show each renderer's command line and each request to a cluster, on standard error
    #[arg(short, long, global = true)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Check(Box<check::Args>),
    CanDrain(can_drain::Args),
    Stuck(live::Stuck),
    Protected(Box<protected::Args>),
    Doctor(live::Doctor),
    Report(report::Args),
    Explain(explain::Args),
    Test(test::Args),
    Kwctl(kwctl::Args),
    Schema(schema::Args),
    /// Prints completions for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Prints the version
    Version,
}

fn main() -> ExitCode {
    cluster::sanitize_no_proxy();
    let Cli {
        command,
        color,
        verbose,
    } = Cli::parse();
    console::choose_colour(color);
    if verbose {
        verbose::start_log();
    }
    let status = match command {
        Command::Check(args) => check::run(&args),
        Command::CanDrain(args) => can_drain::run(&args),
        Command::Stuck(args) => args.run(),
        Command::Protected(args) => protected::run(&args),
        Command::Doctor(args) => args.run(),
        Command::Report(args) => report::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Kwctl(args) => kwctl::run(&args),
        Command::Schema(args) => schema::run(&args),
        Command::Completions { shell } => completions::run(shell, Cli::command()),
        Command::Version => {
            console::print(&Cli::command().render_version()).map(|()| RunStatus::Passed)
        }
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
