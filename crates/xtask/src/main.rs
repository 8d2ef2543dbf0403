//! The repository's own tasks, run as `cargo xtask`.

mod build;
mod generate;
mod metadata;
#[cfg(feature = "publish")]
mod publish;
mod release;
mod repo;

use std::process::ExitCode;

use clap::Parser;

/// Builds, documents and publishes fleetwarden's policies.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the annotated modules into dist/.
    Build {
        /// Folders under policies/. The default is all of them.
        policies: Vec<String>,
    },
    /// Rewrite the generated files, and the generated parts of the manual.
    Generate {
        /// Write nothing, and fail if a file is out of date.
        #[arg(long)]
        check: bool,
    },
    /// Publish the modules and the chart to a registry.
    #[cfg(feature = "publish")]
    Push(publish::push::Args),
    /// Build the release archive.
    #[cfg(feature = "publish")]
    Dist(publish::dist::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Build { policies } => build::run(&policies),
        Task::Generate { check } => generate::run(check),
        #[cfg(feature = "publish")]
        Task::Push(options) => publish::push::run(&options),
        #[cfg(feature = "publish")]
        Task::Dist(options) => publish::dist::run(&options),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
