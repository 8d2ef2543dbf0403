//! One test for each case: natively and through the built module, with equal answers.

mod kwctl;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use fleetwarden_tests::{BuiltPolicy, FixedWorld, read_case};
use libtest_mimic::{Arguments, Trial};

use self::kwctl::Kwctl;

fn main() -> Result<ExitCode> {
    let kwctl = Kwctl::find()
        .inspect_err(|why| eprintln!("skipping the kwctl tests: {why}"))
        .ok();
    let mut trials = Vec::new();
    for policy in BuiltPolicy::all()?.into_iter().map(Arc::new) {
        for path in policy.case_files()? {
            let name = format!(
                "{}/{}",
                policy.name,
                path.file_stem().unwrap_or_default().display()
            );
            let policy = Arc::clone(&policy);
            trials.push(trial(name, move || run(&policy, &path)));
        }
        let name = format!("kwctl/{}", policy.name);
        trials.push(match kwctl {
            Some(kwctl) => trial(name, move || kwctl.agrees(&policy)),
            None => {
                Trial::test(name, || Err("kwctl cannot run here".into())).with_ignored_flag(true)
            }
        });
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn trial(name: String, test: impl FnOnce() -> Result<()> + Send + 'static) -> Trial {
    Trial::test(name, || test().map_err(|error| format!("{error:#}").into()))
}

fn run(policy: &BuiltPolicy, path: &Path) -> Result<()> {
    let case = read_case(path)?;
    ensure!(
        case.policy == policy.name,
        "a case of {} is in another's folder",
        case.policy
    );
    let settings = policy
        .module()?
        .validate_settings(case.settings(), &FixedWorld::default())?;
    ensure!(
        settings.valid,
        "the module refuses the settings: {settings:?}"
    );
    let outcome = case.run_against(&mut |call| policy.answer(call));
    ensure!(
        outcome.passed(),
        "{} (- expected, + found)\n{}",
        case.title,
        outcome.failures().join("\n")
    );
    Ok(())
}
