//! Tests against a real Kubernetes control plane. `make e2e` installs it and runs them.

mod admission;
mod budgets;
mod installer;
mod kubewarden;
mod random;
mod rig;

use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use libtest_mimic::{Arguments, Trial};

use crate::kubewarden::Kubewarden;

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

    let mut trials = vec![
        trial(
            "budgets::agree_with_the_disruption_controller",
            budgets::agree_with_the_disruption_controller,
        ),
        trial(
            "installer::agrees_with_subject_access_reviews",
            installer::agrees_with_subject_access_reviews,
        ),
        trial(
            "release::follows_the_cluster_and_its_stored_values",
            admission::release::follows_the_cluster_and_its_stored_values,
        ),
    ];
    // The first of these tests starts the cluster that they share, and it stops after the last.
    let shared = Arc::new(Mutex::new(None));
    trials.extend(admission::TESTS.iter().map(|&(name, test)| {
        let shared = Arc::clone(&shared);
        trial(name, move || {
            let mut shared = shared.lock().unwrap_or_else(PoisonError::into_inner);
            match shared.get_or_insert_with(Kubewarden::start) {
                Ok(cluster) => test(cluster),
                Err(error) => Err(anyhow!("the cluster did not start: {error:#}")),
            }
        })
    }));
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn trial(name: &str, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}
