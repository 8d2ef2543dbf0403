//! `--render` with `--before`.

use super::argo::application;
use crate::Folder;
use crate::before::{OTHER, PROD, run};

#[test]
fn rendered_targets_are_compared_each_with_itself() {
    let base = [
        ("base/a.yaml", PROD),
        ("base/kustomization.yaml", "resources: [a.yaml]"),
    ];
    let with = |overlays: &[(&'static str, &'static str)]| [&base[..], overlays].concat();
    let (all, renamed) = (
        "resources: [../base]",
        "{resources: [../base], nameSuffix: -b}",
    );
    let east = ("east/kustomization.yaml", all);
    let old = with(&[east, ("west/kustomization.yaml", all)]);
    let found =
        |new: &[_]| run(&old, &with(new), " --render").findings(&["rule", "file", "target"]);
    assert!(found(&[east, ("europe/kustomization.yaml", all)]).is_empty());
    assert_eq!(found(&[east]), ["protected old/base/a.yaml old/west"]);
    assert_eq!(
        found(&[east, ("west/kustomization.yaml", renamed)]),
        ["protected old/base/a.yaml new/west"]
    );
}

#[test]
fn each_revision_is_rendered_with_its_own_values() {
    let template = &PROD.replace("name: prod", "name: {{ .Values.name }}");
    let chart = |values| {
        [
            (
                "chart/Chart.yaml",
                "{apiVersion: v2, name: fleet, version: 1.0.0}",
            ),
            ("chart/templates/a.yaml", &**template),
            ("chart/eu.yaml", values),
        ]
    };
    let code = |new| {
        run(
            &chart("name: prod"),
            &chart(new),
            " --render --values new/chart/eu.yaml",
        )
        .code
    };
    assert_eq!((code("name: prod"), code("name: other")), (0, 1));
}

#[test]
fn an_object_that_no_target_brings_in_any_more_is_gone() {
    let code = |old: &[_], new: &[_]| run(old, new, " --render").code;
    let top = |resources| ("top/kustomization.yaml", resources);
    let (file, notes) = (("top/a.yaml", PROD), ("top/b.yaml", OTHER));
    let old = [top("resources: [a.yaml, b.yaml]"), file, notes];
    assert_eq!(code(&old, &[top("resources: [b.yaml]"), file, notes]), 1);
    // A copy that nothing used may go.
    assert_eq!(
        code(&[&old[..], &[("attic/a.yaml", PROD)]].concat(), &old),
        0
    );

    let folder = [
        ("prod/kustomization.yaml", "resources: [a.yaml]"),
        ("prod/a.yaml", PROD),
        notes,
    ];
    let with = |resources| [&folder[..], &[top(resources)]].concat();
    assert_eq!(
        code(
            &with("resources: [../prod, b.yaml]"),
            &with("resources: [b.yaml]")
        ),
        1
    );
}

#[test]
fn one_arrival_stands_for_one_departure() {
    let old = [
        ("a/kustomization.yaml", "resources: [c.yaml]"),
        ("a/c.yaml", PROD),
        ("b/kustomization.yaml", "resources: [c.yaml]"),
        ("b/c.yaml", PROD),
    ];
    let new = [
        ("z/kustomization.yaml", "resources: [c.yaml]"),
        ("z/c.yaml", PROD),
    ];
    assert_eq!(
        run(&old, &new, " --render").findings(&["rule"]),
        ["protected"]
    );
}

#[test]
fn a_namespace_that_a_kustomization_sets_may_be_written_out() {
    let top = (
        "kustomization.yaml",
        "{namespace: fleet, resources: [a.yaml]}",
    );
    let placed = &*PROD.replace("name: prod", "name: prod\n  namespace: fleet");
    assert_eq!(
        run(&[top, ("a.yaml", PROD)], &[top, ("a.yaml", placed)], "").code,
        0
    );
    assert_eq!(run(&[("a.yaml", PROD)], &[("a.yaml", placed)], "").code, 1);
}

#[test]
fn an_old_revision_that_fails_to_render_is_an_error() {
    let top = |resources| ("top/kustomization.yaml", resources);
    let old = [top("resources: [a.yaml, gone.yaml]"), ("top/a.yaml", PROD)];
    let new = [top("resources: [b.yaml]"), ("top/b.yaml", OTHER)];
    let run = run(&old, &new, " --render");
    assert!(
        run.code == 2 && run.err.contains("the old revision"),
        "{run:?}"
    );
}

#[test]
fn an_unchanged_repository_passes_against_a_worktree_or_a_local_clone() {
    // Only a remote shows that the root is this repository's, and that the folder is another's.
    for source in [
        "repoURL: 'https://git.example/team/fleet', path: ., directory: {recurse: true}",
        "repoURL: 'https://git.example/team/other', path: clusters",
    ] {
        let app = application("all", &format!("source: {{{source}}}"));
        let folder = Folder::with(&[("new/app.yaml", &app), ("new/clusters/prod.yaml", PROD)]);
        for args in [
            "init",
            "remote add origin git@git.example:team/fleet.git",
            "add .",
            "commit -m first",
            "worktree add ../worktree",
            "clone . ../clone",
        ] {
            folder.git(&format!("-C new {args}"));
        }
        for (new, old) in [("new", "worktree"), ("new", "clone"), ("worktree", "new")] {
            let run = folder.run(&format!("check {new} --render --before {old}"));
            assert_eq!(run.code, 0, "{new} after {old}: {run:?}");
        }
        let listed = |path| {
            folder
                .run(&format!("check {path} --render --format json"))
                .unjudged()
        };
        assert_eq!(listed("worktree"), listed("new"));
    }
}
