//! The `fleetwarden` command: files, arguments and a terminal around `fleetwarden-check`.

mod console;
mod files;
mod test;

use std::process::ExitCode;

use clap::Parser;
use fleetwarden_check::Status;

/// Checks Kubernetes manifests with the rules of fleetwarden's admission policies.
#[derive(Parser)]
#[command(version)]
enum Command {
    Test(test::Args),
}

fn main() -> ExitCode {
    let status = match Command::parse() {
        Command::Test(args) => test::run(&args),
    };
    ExitCode::from(match status {
        Ok(Status::Passed) => 0,
        Ok(Status::Failed) => 1,
        Ok(Status::Incomplete) => 2,
        Err(error) => {
            console::error(&format!("{error:#}"));
            2
        }
    })
}
