//! scripts/action.sh on a pull request, in a clone such as actions/checkout makes.

use std::process::{Command, Stdio};
use std::{env, fs};

use crate::before::{OTHER, PROD};
use crate::{Finished, Folder, repository};

/// A repository whose branch `change` deletes a cluster, and whose `main` has since lost another.
/// The branch `merge` is what GitHub would merge.
fn origin() -> Folder {
    let other = PROD.replace("name: prod", "name: retired");
    let folder = Folder::committed(&[("prod.yaml", PROD), ("retired.yaml", &other)]);
    folder.git("tag opened");
    folder.remove("prod.yaml");
    folder.commit();
    folder.write("other.yaml", OTHER);
    folder.commit();
    folder.git("switch main");
    folder.remove("retired.yaml");
    folder.commit();
    folder.git("switch --create merge");
    folder.git("merge --no-edit change");
    folder
}

/// Runs the script in a shallow clone of a branch, and also gives the job's summary.
fn run(origin: &Folder, branch: &str, inputs: &[(&str, &str)]) -> (Finished, String) {
    let id = |name: &str| {
        let id = fs::read_to_string(origin.0.path().join(".git/refs").join(name));
        id.unwrap().trim().to_owned()
    };
    let job = Folder::with(&[("summary", "")]);
    let url = format!("file://{}", origin.0.path().display());
    job.git(&format!("clone --depth 1 --branch {branch} {url} clone"));
    let ours = std::path::Path::new(env!("CARGO_BIN_EXE_fleetwarden")).with_file_name("");
    let path = env::var_os("PATH").unwrap();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&path)));
    let mut shell = Command::new("sh");
    shell
        .arg(repository().join("scripts/action.sh"))
        .current_dir(job.0.path().join("clone"))
        .env_clear()
        .env("PATH", path.unwrap())
        .env("INPUT_RENDER", "true")
        .env("GITHUB_EVENT_NAME", "pull_request")
        .env("GITHUB_SHA", id("heads/merge"))
        .env("GITHUB_STEP_SUMMARY", job.0.path().join("summary"))
        .env("BASE_SHA", id("tags/opened"))
        .envs(inputs.iter().copied());
    let shell = shell.stdin(Stdio::piped()).stdout(Stdio::piped());
    let finished = Finished::running(shell.stderr(Stdio::piped()), "");
    (
        finished,
        fs::read_to_string(job.0.path().join("summary")).unwrap(),
    )
}

#[test]
fn a_pull_request_is_compared_with_its_base() {
    let origin = origin();
    for branch in ["merge", "change"] {
        let (run, summary) = run(&origin, branch, &[]);
        assert_eq!(
            (run.code, run.out.matches("::error").count()),
            (1, 1),
            "{run:?}"
        );
        assert!(
            run.out.contains("::error file=prod.yaml,line=1,"),
            "{run:?}"
        );
        assert!(summary.contains("**deny** `protected`"), "{summary}");
    }
}

#[test]
fn the_base_can_be_chosen_or_left_out() {
    let origin = origin();
    for input in [
        ("BASE_SHA", ""),
        ("INPUT_BEFORE", "false"),
        ("INPUT_BEFORE", "HEAD"),
        ("INPUT_ARGS", "--before=HEAD"),
        ("INPUT_ARGS", "--separately"),
    ] {
        let (run, _) = run(&origin, "merge", &[input]);
        assert_eq!(run.code, 0, "{input:?}: {run:?}");
    }
}

#[test]
fn a_base_that_cannot_be_fetched_fails_the_job() {
    let (run, _) = run(&origin(), "change", &[("BASE_SHA", &"1".repeat(40))]);
    assert!(run.code == 2 && run.err.contains("fetch-depth"), "{run:?}");
}
