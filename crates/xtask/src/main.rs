//! The repository's own tasks, run as `cargo xtask`.

mod build;
mod metadata;
mod repo;

use std::process::ExitCode;

use clap::Parser;

/// Builds and documents fleetwarden's policies.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the annotated modules into dist/.
    Build {
        /// Folders under policies/. The default is all of them.
        policies: Vec<String>,
    },
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Build { policies } => build::run(&policies),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
