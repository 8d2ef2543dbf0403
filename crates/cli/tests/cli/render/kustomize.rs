use super::tight_budget;
use crate::{BUDGET, Finished, Folder, WEB};

#[test]
fn each_overlay_is_a_cluster_of_its_own() {
    let run = Folder::of_input("overlays").render("");
    assert_eq!(run.placed(), ["blocks-drain base/budget.yaml 5 staging"]);
    assert_eq!(run.rows("findings", &["namespace"]), ["shop"]);
}

#[test]
fn without_the_flag_a_note_counts_the_targets() {
    for (input, note) in [("overlays", "2 targets were"), ("flux", "1 target was")] {
        let run = Folder::of_input(input).run("check .");
        assert!(
            run.code == 0 && run.out.contains(&format!("{note} not rendered")),
            "{run:?}"
        );
    }
    let patched = Folder::of_input("overlays");
    patched.write(
        "base/budget.yaml",
        &tight_budget().replace("web", "cart").replace(": 2", ": 3"),
    );
    let run = patched.run("check . --format json");
    assert!(
        run.code == 0 && run.unjudged().contains(&"PodDisruptionBudget cart".into()),
        "{run:?}"
    );
}

#[test]
fn a_renamed_and_patched_object_is_traced_to_its_line() {
    let both = format!("{}---\n{}", WEB.replace("web", "web-b"), WEB);
    let folder = Folder::with(&[
        (
            "base/Kustomization",
            "resources: [../shared/all.yaml]\nconfigMapGenerator: [{name: a, files: [a.txt]}]",
        ),
        ("base/a.txt", "a"),
        (
            "shared/all.yaml",
            &both.replace("replicas: 2", "replicas: 1"),
        ),
        (
            "ha/kustomization.yml",
            "{apiVersion: kustomize.config.k8s.io/v1alpha1, kind: Component, replicas: [{name: web, count: 3}]}",
        ),
        (
            "prod/kustomization.yaml",
            "{namePrefix: p-, resources: [../base], components: [../ha]}",
        ),
    ]);
    assert_eq!(
        folder.render("").placed(),
        ["missing-budget shared/all.yaml 15 prod"]
    );
    let text = folder.run("check prod --render").out;
    assert!(
        text.contains("rendered as spec.replicas: 3 in target prod"),
        "{text}"
    );
}

fn two_overlays() -> Folder {
    Folder::with(&[
        ("base/kustomization.yaml", "resources: [web.yaml]"),
        ("base/web.yaml", WEB),
        (
            "a/kustomization.yaml",
            "{namespace: a, resources: [../base]}",
        ),
        (
            "b/kustomization.yaml",
            "{namespace: b, resources: [../base]}",
        ),
    ])
}

#[test]
fn a_shared_fault_is_one_finding_and_a_baseline_knows_its_targets() {
    let folder = two_overlays();
    let first = folder.render("");
    assert_eq!(first.placed(), ["missing-budget base/web.yaml 6 a, b"]);
    folder.write("baseline.txt", &first.out);
    assert_eq!(folder.render(" --baseline baseline.txt").code, 0);
    folder.write(
        "c/kustomization.yaml",
        "{namespace: a, resources: [../base]}",
    );
    assert_eq!(
        folder.render(" --baseline baseline.txt").placed(),
        ["missing-budget base/web.yaml 6 c"]
    );

    folder.write(
        "c/kustomization.yaml",
        "{namespace: a, resources: [../base], replicas: [{name: web, count: 3}]}",
    );
    let sarif = folder.run("check . --render --format sarif").json();
    let print = |at: usize| &sarif["runs"][0]["results"][at]["partialFingerprints"];
    assert!(print(1).is_object() && print(0) != print(1));
}

#[test]
fn a_target_that_fails_hides_no_other() {
    let folder = two_overlays();
    folder.write("b/kustomization.yaml", "resources: [../base, gone.yaml]");
    folder.write("x/kustomization.yaml", "resources: [../y]");
    folder.write("y/kustomization.yaml", "resources: [../x]");
    let run = folder.render("");
    assert_eq!((run.code, run.findings(&["target"])), (2, vec!["a".into()]));
    let errors = run.rows("errors", &["message"]);
    assert!(
        errors[0].contains("b/gone.yaml") && errors[1].contains("cycle"),
        "{errors:?}"
    );
}

#[test]
fn a_remote_base_is_listed_with_the_budget_that_it_may_bring() {
    let patch =
        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: theirs}, spec: {replicas: 5}}";
    let folder = Folder::with(&[
        (
            "kustomization.yaml",
            "{resources: ['https://git.example/a/b?ref=v1', web.yaml, frozen.yaml], patches: [{path: patch.yaml}]}",
        ),
        ("web.yaml", WEB),
        ("patch.yaml", patch),
        (
            "frozen.yaml",
            &BUDGET.replace("web", "db").replace(": 1", ": 0"),
        ),
    ]);
    let run = folder.render("");
    assert_eq!(run.findings(&["rule"]), ["blocks-drain"]);
    assert_eq!(
        run.unjudged(),
        ["Base https://git.example/a/b?ref=v1", "Deployment web"]
    );
}

#[test]
fn a_vendored_chart_is_inflated() {
    let charts = "helmCharts: [{name: web, releaseName: a, valuesInline: {replicas: 2}}, {name: far, repo: 'https://charts.example'}]";
    let run = Folder::with(&[("kustomization.yaml", charts)])
        .with_chart("charts/web")
        .render("");
    assert_eq!(
        run.placed(),
        ["blocks-drain charts/web/templates/budget.yaml 6 ."]
    );
    assert_eq!(run.unjudged(), ["Chart far"]);
}

#[test]
#[cfg(unix)]
fn kubectl_stands_in_for_kustomize_and_a_missing_program_is_one_line() {
    let folder = two_overlays().with_chart("one").with_chart("two");
    let programs = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(
        super::find_program("kubectl").unwrap(),
        programs.path().join("kubectl"),
    )
    .unwrap();
    let run = Finished::running(
        folder
            .command("check . --render --format json")
            .env("PATH", programs.path()),
        "",
    );
    assert_eq!(
        (run.code, run.findings(&["target"])),
        (2, vec!["a, b".into()])
    );
    let errors = run.rows("errors", &["message"]);
    assert!(
        errors.len() == 1 && errors[0].contains("needs helm"),
        "{errors:?}"
    );
}

#[test]
fn a_remote_base_excuses_only_what_it_could_mend() {
    let merge = "configMapGenerator: [{name: theirs, behavior: merge, literals: [a=b]}]";
    let half_broken = format!("{WEB}---\na: [");
    for (more, file, code) in [
        ("resources: [REMOTE, a.yaml]", "a: [", 2),
        (
            "resources: [REMOTE, a.yaml]",
            "{apiVersion: v1, kind: Pod}",
            2,
        ),
        ("resources: [REMOTE], resourcez: []", "", 2),
        (
            "resources: [REMOTE], patches: [{path: a.yaml}]",
            &half_broken,
            2,
        ),
        ("resources: [REMOTE], patches: [{patch: 'a: ['}]", "", 2),
        ("resources: [a.yaml], patches: [{path: REMOTE}]", "a: [", 2),
        ("resources: [REMOTE], generators: [a.yaml]", "a: [", 2),
        (
            &format!("resources: [REMOTE], patches: [{{path: a.yaml}}], {merge}"),
            "a: [",
            2,
        ),
        (&format!("resources: [REMOTE], {merge}"), "", 0),
        (
            "resources: [REMOTE], replicas: [{name: theirs, count: 2}]",
            "",
            0,
        ),
    ] {
        let content = format!("{{{more}}}").replace("REMOTE", "'https://git.example/a/b'");
        let run = Folder::with(&[
            ("app/kustomization.yaml", &content),
            ("app/a.yaml", file),
            ("service.yaml", crate::SERVICE),
        ])
        .render("");
        assert_eq!(run.code, code, "{more}: {run:?}");
    }
}
