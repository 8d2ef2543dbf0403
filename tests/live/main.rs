//! Tests against a real Kubernetes control plane. `make e2e` installs it and runs them.

mod budgets;
mod installer;
mod random;
mod rig;

use std::process::ExitCode;

use anyhow::Result;
use libtest_mimic::{Arguments, Trial};

fn main() -> ExitCode {
    #[allow(
        deprecated,
        reason = "ring builds in seconds, and these connections stay on loopback"
    )]
    rustls::crypto::ring::default_provider()
        .install_default()
        .ok();
    let mut arguments = Arguments::from_args();
    // One control plane at a time is all that a small machine can carry.
    arguments.test_threads = Some(1);

    let trials = vec![
        trial(
            "budgets::agree_with_the_disruption_controller",
            budgets::agree_with_the_disruption_controller,
        ),
        trial(
            "installer::agrees_with_subject_access_reviews",
            installer::agrees_with_subject_access_reviews,
        ),
    ];
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn trial(name: &str, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}
