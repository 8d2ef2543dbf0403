//! Every case passes, and each of its requests gives the same findings through `check`.

use std::fs;
use std::path::Path;

use fleetwarden_check::{Call, Case};
use fleetwarden_rules::PolicyName;
use walkdir::WalkDir;

use crate::{Folder, repository};

#[test]
fn fleetwarden_test_passes_every_case() {
    for policy in PolicyName::ALL {
        let mut command = Folder::with(&[]).command("test");
        let output = command
            .current_dir(repository())
            .arg(format!("policies/{policy}/cases"));
        let output = output.output().unwrap();
        let screen = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{screen}");
    }
}

#[test]
fn check_agrees_with_every_case() {
    for policy in PolicyName::ALL {
        let files = WalkDir::new(repository().join(format!("policies/{policy}/cases")));
        let files = files.into_iter().map(|entry| entry.unwrap().into_path());
        let cases = files.filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "yaml")
        });
        let compared: usize = cases.map(|path| compare(&path)).sum();
        assert!(compared > 0, "{policy} has no request to compare");
    }
}

/// Returns the number of requests that were compared.
fn compare(path: &Path) -> usize {
    let beside =
        |file: &str| fs::read(path.with_file_name(file)).map_err(|error| error.to_string());
    let case = Case::read(&fs::read(path).unwrap(), &beside).unwrap();
    let mut compared = 0;
    case.run_against(&mut |call| {
        let policy = call.policy.load(call.settings).unwrap();
        let verdict = policy.admit(call.request, call.world).unwrap();
        if let Some(found) = through_the_command(call) {
            let findings = verdict.findings().iter();
            let mut expected: Vec<_> = findings
                .map(|finding| format!("{} {}", finding.level, finding.message()))
                .collect();
            expected.sort();
            assert_eq!(found, expected, "{}", path.display());
            compared += 1;
        }
        Ok(verdict.response())
    });
    compared
}

/// Returns `None` if the step makes look-ups fail or lag, which files cannot do.
fn through_the_command(call: Call<'_>) -> Option<Vec<String>> {
    let objects = call.cluster?.iter().map(|(_, json)| json);
    let input = objects.chain([call.request]).collect::<Vec<_>>().join("\n");
    let (policy, now) = (call.policy, call.world.now());
    let config = format!(r#"{{"policies": {{"{policy}": {}}}}}"#, call.settings);
    let args = format!("check - --format json --config c.json --policy {policy} --now {now}");
    let run = Folder::with(&[("c.json", &config)]).pipe(&input, &args);
    let mut found = run.findings(&["level", "message"]);
    found.sort();
    Some(found)
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_reported_once() {
    let case = "{title: a, policy: ha-pdb, steps: [{check: {}}]}";
    let folder = Folder::with(&[("a.yaml", case), ("b.yaml", case)]);
    let full = std::fs::File::create("/dev/full").unwrap();
    let output = folder.command("test .").stdout(full).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(errors.matches("cannot write").count(), 1, "{errors}");
    assert_eq!(output.status.code(), Some(2));
}
