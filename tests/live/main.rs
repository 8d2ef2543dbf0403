//! Tests against a real Kubernetes control plane. `make e2e` installs it and runs them.

mod admission;
mod answers;
mod bench;
mod budgets;
mod deployers;
mod fleet;
mod installer;
mod kubewarden;
mod lookups;
mod management;
mod providers;
mod random;
mod rig;
mod upstream;

use std::env;
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use libtest_mimic::{Arguments, Trial};

use crate::kubewarden::Kubewarden;
use crate::upstream::Need::{self, Program};

/// The variable that `make conformance` sets. With it, a skipped test or a stand-in program is a
/// failure.
const CONFORMANCE: &str = "FLEETWARDEN_CONFORMANCE";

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
        trial_with(
            upstream::FOR_THE_FLEET,
            "fleet::only_planted_faults_are_found",
            fleet::only_planted_faults_are_found,
        ),
        trial_with(
            upstream::FOR_THE_FLEET,
            "fleet::a_protected_cluster_survives_each_accident",
            fleet::accidents::a_protected_cluster_survives_each,
        ),
        trial_with(
            &[Program(upstream::POLICY_SERVER)],
            "lookups::a_scan_starts_few_watches",
            lookups::footprint::a_scan_starts_few_watches,
        ),
        trial(
            "budgets::agree_with_the_disruption_controller",
            budgets::agree_with_the_disruption_controller,
        ),
        trial(
            "budgets::every_fix_lets_a_pod_go",
            budgets::fixes::every_fix_lets_a_pod_go,
        ),
        trial(
            "installer::agrees_with_subject_access_reviews",
            installer::agrees_with_subject_access_reviews,
        ),
        trial(
            "admission::the_chart_hides_no_cases_finding",
            admission::cases::the_chart_hides_no_cases_finding,
        ),
        trial(
            "admission::both_guards_give_one_verdict",
            admission::guard::both_guards_give_one_verdict,
        ),
        trial(
            "release::the_manuals_upgrade_works_from_each_release",
            admission::upgrade::the_manuals_upgrade_works_from_each_release,
        )
        .with_ignored_flag(!admission::upgrade::has_history()),
        trial(
            "release::follows_the_cluster_and_its_stored_values",
            admission::release::follows_the_cluster_and_its_stored_values,
        ),
        trial(
            "answers::can_drain_agrees_with_the_eviction_api",
            answers::drain::agrees_with_the_eviction_api,
        ),
        trial(
            "answers::can_drain_agrees_with_the_scheduler",
            answers::placement::no_drain_that_ends_is_said_to_hang,
        ),
        trial(
            "answers::stuck_follows_a_namespace_to_its_causes",
            answers::stuck::follows_a_namespace_to_its_causes,
        ),
        trial(
            "answers::workload_clusters_are_asked_by_cluster_apis_rules",
            answers::workload::are_asked_by_cluster_apis_rules,
        ),
        trial_with(
            &[
                Program(upstream::CORE_MANAGER),
                Need::Source(upstream::CLUSTER_API_SOURCE),
            ],
            "answers::workload_clusters_drain_as_cluster_api_does",
            answers::workload::drain_as_cluster_api_does,
        ),
        // The Makefile's benchmarks ask for these by name.
        trial("lookups::churn", lookups::footprint::churn).with_ignored_flag(true),
        trial("lookups::bench", lookups::footprint::bench).with_ignored_flag(true),
        trial(
            "lookups::first_deletion",
            lookups::first_deletion::is_never_let_go,
        )
        .with_ignored_flag(true),
        trial("answers::bench", answers::bench).with_ignored_flag(true),
        trial(
            "answers::hangs_foreseen",
            answers::placement::nearly_every_hang_is_foreseen,
        )
        .with_ignored_flag(true),
        trial("bench", bench::run).with_ignored_flag(true),
    ];
    if env::var_os(CONFORMANCE).is_some() {
        // Without policy-server, the other tests would pass on the test host.
        let require = || upstream::require(&[Program(upstream::POLICY_SERVER)]);
        trials.insert(0, trial("upstream::policy_server_is_on_path", require));
    }
    trials.extend(providers::trials());
    trials.extend(deployers::trials());
    // The first of these tests starts the cluster that they share, and it stops after the last.
    let shared = Arc::new(Mutex::new(None));
    let others: &[(_, admission::Test)] = &[
        (
            "lookups::a_missing_grant_fails_at_once",
            lookups::a_missing_grant_fails_at_once,
        ),
        (
            "answers::the_cluster_is_checked_as_its_dump_is",
            answers::doctor::the_cluster_is_checked_as_its_dump_is,
        ),
        (
            "answers::a_pod_asks_as_its_service_account",
            answers::in_cluster::a_pod_asks_as_its_service_account,
        ),
        (
            "answers::the_doctor_finds_each_way_of_doing_nothing",
            answers::doctor::the_doctor_finds_each_way_of_doing_nothing,
        ),
        // The doctor's test needs policies that no test has made active yet, so this one follows it.
        (
            "answers::the_on_call_role_is_enough",
            answers::on_call::the_role_is_enough,
        ),
        (
            "answers::the_report_leads_from_warn_to_enforce",
            answers::rollout::the_report_leads_from_warn_to_enforce,
        ),
        (
            "answers::the_alerts_read_real_metrics",
            answers::rollout::the_alerts_read_real_metrics,
        ),
    ];
    let tests = [others, admission::TESTS].concat();
    trials.extend(tests.into_iter().map(|(name, test)| {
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

/// A test that needs other projects' programs. Without them it is skipped, with the reason, or
/// fails under `make conformance`.
fn trial_with(
    needs: &[Need],
    name: &str,
    test: impl FnOnce() -> Result<()> + Send + 'static,
) -> Trial {
    let needs = upstream::require(needs);
    let is_skipped = needs.is_err() && env::var_os(CONFORMANCE).is_none();
    if is_skipped && let Err(why) = &needs {
        eprint!("{name} is skipped. {why}");
    }
    trial(name, move || needs.and_then(|()| test())).with_ignored_flag(is_skipped)
}
