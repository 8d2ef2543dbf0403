//! `--before` with a Git revision.

use std::fs;

use super::safety::contents;
use crate::before::{OTHER, PROD};
use crate::{Finished, Folder, SERVICE};

impl Folder {
    /// Commits these files on `main`, and goes on to the branch `change`.
    pub(super) fn committed(files: &[(&str, &str)]) -> Self {
        let folder = Self::with(files);
        folder.write("service.yaml", SERVICE);
        folder.git("init --initial-branch main");
        folder.commit();
        folder.git("switch --create change");
        folder
    }

    pub(super) fn commit(&self) {
        self.git("add --all");
        self.git("commit --message a");
    }

    pub(super) fn remove(&self, name: &str) {
        fs::remove_file(self.0.path().join(name)).unwrap();
    }

    fn run_in(&self, inner: &str, args: &str) -> Finished {
        let mut command = self.command(args);
        Finished::running(command.current_dir(self.0.path().join(inner)), "")
    }
}

#[test]
fn a_deleted_object_is_named_as_git_show_takes_it() {
    let folder = Folder::committed(&[
        ("fleet/eu/kustomization.yaml", "resources: [a.yaml, b.yaml]"),
        ("fleet/eu/a.yaml", PROD),
        ("fleet/eu/b.yaml", OTHER),
    ]);
    assert_eq!(folder.render(" --before main").code, 0);
    folder.write("fleet/eu/kustomization.yaml", "resources: [b.yaml]");
    for (inner, path) in [(".", "."), (".", "fleet"), ("fleet", "eu"), ("fleet", "..")] {
        let args = format!("check {path} --render --before main -o json");
        assert_eq!(
            folder.run_in(inner, &args).placed(),
            ["protected main:fleet/eu/a.yaml 4 fleet/eu"]
        );
    }
}

#[test]
fn what_the_base_has_gained_since_is_no_deletion() {
    let folder = Folder::committed(&[]);
    folder.git("switch main");
    folder.write("a.yaml", PROD);
    folder.commit();
    folder.git("switch change");
    let run = folder.run("check . --before main");
    assert!(
        run.code == 0 && run.screen().contains("the merge base of main and HEAD"),
        "{run:?}"
    );
}

#[test]
fn a_path_may_be_new_or_have_had_no_object() {
    let folder = Folder::committed(&[("empty/README.md", "")]);
    for path in ["new", "empty"] {
        folder.write(&format!("{path}/a.yaml"), PROD);
        for flags in ["", " --render"] {
            let run = folder.run(&format!("check {path} --before main{flags}"));
            assert_eq!(run.code, 0, "{run:?}");
        }
    }
}

#[test]
fn a_revision_that_cannot_be_found_is_an_error_with_advice() {
    let folder = Folder::committed(&[]);
    folder.write("a.yaml", PROD);
    folder.commit();
    let url = format!("file://{}", folder.0.path().display());
    folder.git(&format!("clone --depth 1 --no-single-branch {url} shallow"));
    folder.write("main/a.yaml", PROD);
    for (inner, revision, advice) in [
        (".", "mian", "neither a path nor a Git revision"),
        (".", "main", "both a path and a Git revision"),
        ("shallow", "origin/main", "git fetch --unshallow"),
        ("shallow", "HEAD~1", "the clone is shallow"),
    ] {
        let run = folder.run_in(inner, &format!("check a.yaml --before {revision}"));
        assert!(run.code == 2 && run.err.contains(advice), "{run:?}");
    }
}

#[test]
fn the_repository_is_not_changed_and_none_of_its_programs_is_run() {
    let attributes = "a.yaml export-ignore filter=spy";
    let folder = Folder::committed(&[("a.yaml", PROD), (".gitattributes", attributes)]);
    folder.remove("a.yaml");
    folder.write(".fleetwarden.yaml", "");
    let spy = format!("touch {}/ran", folder.0.path().display());
    folder.write(
        ".git/config",
        &format!("[core]\nfsmonitor = {spy}\n[filter \"spy\"]\nsmudge = {spy}\nclean = {spy}"),
    );
    let before = contents(&folder);
    let run = folder.run("check . --before main -o json");
    assert_eq!(run.findings(&["rule", "file"]), ["protected main:a.yaml"]);
    assert_eq!(contents(&folder), before);
}

#[test]
fn a_submodule_is_read_at_its_old_commit() {
    let folder = Folder::with(&[("inner/a.yaml", PROD), ("service.yaml", SERVICE)]);
    for args in ["init", "add .", "commit -m a"] {
        folder.git(&format!("-C inner {args}"));
    }
    folder.git("init --initial-branch main");
    folder.commit();
    folder.git("-C inner rm a.yaml");
    folder.git("-C inner commit -m b");
    let run = folder.run("check . --before main -o json");
    assert_eq!(run.findings(&["file"]), ["main:inner/a.yaml"]);
}

#[cfg(unix)]
#[test]
fn a_link_of_the_old_revision_stays_inside_it() {
    let outside = Folder::with(&[("a.yaml", PROD)]);
    let folder = Folder::committed(&[]);
    let link = folder.0.path().join("a.yaml");
    std::os::unix::fs::symlink(outside.0.path().join("a.yaml"), link).unwrap();
    folder.commit();
    folder.remove("a.yaml");
    let run = folder.run("check . --before HEAD -o json");
    assert_eq!(run.rows("errors", &["file"]), ["HEAD:a.yaml"]);
}

#[test]
fn an_excluded_path_is_left_out_of_both_revisions() {
    let folder = Folder::committed(&[
        ("infra/fleet/attic/a.yaml", PROD),
        ("infra/fleet/b.yaml", SERVICE),
    ]);
    let run = folder.run_in("infra", "check fleet --exclude fleet/attic --before main");
    assert_eq!(run.code, 0, "{run:?}");
}
