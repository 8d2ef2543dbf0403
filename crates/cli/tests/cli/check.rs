//! `fleetwarden check`.

use std::fs;
use std::io::Write;

use insta::assert_snapshot;

use crate::{BUDGET, Folder, WEB, repository};

#[test]
fn a_finding_names_the_object_and_its_line() {
    let run = Folder::with(&[]).pipe(WEB, "check - --format json --namespace shop");
    let keys = [
        "policy",
        "rule",
        "level",
        "kind",
        "namespace",
        "name",
        "file",
        "line",
    ];
    let expected = "ha-pdb missing-budget deny Deployment shop web <stdin> 6";
    assert_eq!(
        (run.code, run.findings(&keys)),
        (1, vec![expected.to_owned()])
    );
}

#[test]
fn files_are_judged_together_unless_asked_otherwise() {
    let folder = Folder::with(&[("a/web.YAML", WEB), ("b/.deep/budget.yml", BUDGET)]);
    assert_eq!(folder.run("check a b").code, 0);
    assert_eq!(folder.run("check a b --separately").code, 1);
    for args in [
        ". --exclude b/*",
        ". --exclude ./b/",
        "a b --exclude .deep/budget.yml",
    ] {
        assert_eq!(folder.run(&format!("check {args}")).code, 1, "{args}");
    }
    assert_eq!(folder.run("check a --policy adapter-status").code, 2);
    assert_eq!(folder.run("check a --policy name-pattern").code, 0);
}

#[test]
fn files_that_other_tools_ignore_are_checked() {
    let folder = Folder::with(&[
        (".ignore", "*"),
        (".gitignore", "*"),
        (".git/HEAD", ""),
        (".hidden/web.yaml", WEB),
    ]);
    let run = folder.run("check . --format json");
    assert_eq!(run.findings(&["file"]), [".hidden/web.yaml"]);
    // A folder that is left out of others is read when it is named.
    assert_eq!(folder.run("check .hidden --exclude .hidden").code, 1);
}

#[test]
fn a_patch_hides_no_workload() {
    let patch = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {}}";
    let folder = Folder::with(&[("base.yaml", WEB), ("patch.yaml", patch)]);
    let run = folder.run("check . --format json");
    assert_eq!(
        run.findings(&["rule", "file"]),
        ["missing-budget base.yaml"]
    );
    assert!(
        run.code == 2 && run.err.contains("kustomize build"),
        "{run:?}"
    );
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_still_checked() {
    let folder = Folder::with(&[
        ("broken.yaml", "a: 1\n b: 2\n"),
        (
            "template.yaml",
            "kind: Service\nmetadata:\n  name: {{ .Release.Name }}\n",
        ),
        ("values.yaml", "replicas: 2\n"),
        ("README.md", "{"),
        ("budget.yaml", BUDGET),
    ]);
    assert_snapshot!(folder.run("check .").screen());

    folder.write("typed.yaml", &WEB.replace("replicas: 2", "replicas: \"3\""));
    folder.write("bare.yaml", &WEB.replace("web", "bare"));
    let run = folder.run("check typed.yaml broken.yaml bare.yaml --format json");
    assert_eq!(
        (run.code, run.findings(&["name"])),
        (2, vec!["bare".to_owned()])
    );
    for words in ["typed.yaml:6", "spec.replicas", "broken.yaml"] {
        assert!(run.err.contains(words), "{run:?}");
    }
}

#[test]
fn an_excerpt_shows_one_field_and_nothing_of_a_secret() {
    let folder = Folder::with(&[("secret.json", include_str!("fixtures/secret.json"))]);
    folder.write(
        "stuck.yaml",
        "{apiVersion: v1, kind: Secret, metadata: {name: a, deletionTimestamp: 2020-01-01T00:00:00Z}, data: {b: c}}",
    );
    assert_snapshot!(folder.run("check . --now 2020-01-02T00:00:00Z").screen());
}

#[test]
fn input_without_an_object_never_passes() {
    let folder = Folder::with(&[("chart/values.yaml", "a: 1"), ("budget.yaml", BUDGET)]);
    for (input, args) in [
        ("", "check -"),
        ("---\n# nothing\n", "check"),
        ("{apiVersion: v1, kind: List, items: []}", "check -"),
        ("", "check budget.yaml -"),
        ("", "check chart"),
        ("", "check chart budget.yaml --separately"),
    ] {
        let run = folder.pipe(input, args);
        assert!(
            run.code == 2 && run.err.contains("no Kubernetes object"),
            "{run:?}"
        );
    }
}

#[test]
fn a_repository_can_adopt_the_check_in_steps() {
    let folder = Folder::with(&[
        ("web.yaml", WEB),
        (
            "warn.yaml",
            "policies:\n  ha-pdb: {level: warn}\n  name-pattern:\n",
        ),
        (
            "off.yaml",
            "policies: {ha-pdb: {levels: {missing-budget: off}}}",
        ),
    ]);
    assert_eq!(folder.run("check web.yaml --config warn.yaml").code, 0);
    assert_eq!(
        folder
            .run("check web.yaml --config warn.yaml --fail-on warn")
            .code,
        1
    );
    assert_eq!(
        folder
            .run("check web.yaml --config off.yaml --fail-on warn")
            .code,
        0
    );

    folder.write(
        "known.json",
        &folder.run("check web.yaml --format json").out,
    );
    assert_eq!(folder.run("check web.yaml --baseline known.json").code, 0);
    let run = folder.pipe(
        &WEB.replace("web", "new"),
        "check web.yaml - --baseline known.json --format json",
    );
    assert_eq!(
        (run.code, run.findings(&["name"])),
        (1, vec!["new".to_owned()])
    );
}

#[test]
fn levels_reach_the_installers_rule() {
    let creator = "
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a},
 rules: [{apiGroups: [policy], resources: ['*'], verbs: [create]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a},
 roleRef: {kind: Role, name: a}, subjects: [{kind: User, name: ci}]}";
    let folder = Folder::with(&[
        ("rbac.yaml", creator),
        ("app/a.yaml", BUDGET),
        ("app/b.yaml", WEB),
    ]);
    let run = |levels: &str| {
        folder.write(
            "c.yaml",
            &format!("policies:\n  installer:\n    levels: {levels}"),
        );
        folder.run("check app --installer ci --rbac rbac.yaml --config c.yaml --format json")
    };
    for (levels, expected) in [
        ("{}", &["warn", "deny"][..]),
        ("{installer-forbidden: deny}", &["deny", "deny"]),
        ("{installer-forbidden: warn}", &["warn", "warn"]),
        ("{installer-forbidden: off}", &[]),
        ("{installer-forbidden: false}", &[]),
    ] {
        assert_eq!(run(levels).findings(&["level"]), expected, "{levels}");
    }
    for slip in ["", "{installer-forbidden: }", "{installer-forbiden: warn}"] {
        let run = run(slip);
        assert!(run.code == 2 && run.err.contains("c.yaml:3: "), "{run:?}");
    }
}

#[test]
fn a_bad_config_is_refused_at_its_line() {
    for (config, expected) in [
        ("policy: {}", "c.yaml:1: unknown key `policy`"),
        ("policies:\n  ha-pbd: {}", "c.yaml:2: "),
        (
            "policies:\n  ha-pdb:\n    levels:\n      missing-budgit: warn",
            "c.yaml:4: invalid settings for ha-pdb",
        ),
    ] {
        let run =
            Folder::with(&[("c.yaml", config), ("web.yaml", WEB)]).run("check web.yaml -c c.yaml");
        assert!(run.code == 2 && run.err.contains(expected), "{run:?}");
    }
}

#[test]
fn plain_objects_are_only_the_cluster_beside_a_review_that_is_named() {
    let review =
        fs::read_to_string(repository().join("tests/requests/deployment-create.json")).unwrap();
    let budget = BUDGET.replace("app: web", "name: operator");
    let folder = Folder::with(&[
        ("review.json", &review),
        ("web.yaml", WEB),
        ("budget.yaml", &budget),
    ]);
    let run = folder.run("check review.json web.yaml -n hypershift --format json");
    assert_eq!(run.findings(&["rule", "name"]), ["missing-budget operator"]);
    assert_eq!(run.json()["checked"], 1);
    let run = folder.run("check . -n hypershift --format json");
    assert_eq!(run.findings(&["rule", "name"]), ["missing-budget web"]);
}

#[test]
fn a_stored_report_is_too_old_only_at_a_chosen_time() {
    let report = "\
resource: {generation: 1}
report:
  adapter: dns
  observed_generation: 1
  observed_time: 2020-01-01T00:00:00Z
  conditions:
    - {type: Applied, status: 'True'}
    - {type: Available, status: 'True'}
    - {type: Health, status: 'True'}
";
    let run = |args| Folder::with(&[]).pipe(report, args);
    assert_eq!(run("check -").code, 0);
    assert_eq!(run("check - --now 2020-01-01T00:01:00Z").code, 0);
    let late = run("check - --now 2021-01-01T00:00:00Z --format json");
    assert_eq!(
        late.findings(&["policy", "name", "line"]),
        ["adapter-status dns 5"]
    );
    assert_eq!(run("check - --policy ha-pdb").code, 2);
}

#[test]
fn a_closed_pipe_keeps_the_verdict() {
    let folder = Folder::with(&[]);
    let mut child = folder.command("check -").spawn().unwrap();
    drop(child.stdout.take());
    child
        .stdin
        .take()
        .unwrap()
        .write_all(WEB.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), Vec::new()));
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let folder = Folder::with(&[]);
    let file = fs::File::create(folder.0.path().join("huge.yaml")).unwrap();
    file.set_len((1 << 30) + 1).unwrap();
    assert_snapshot!(folder.run("check huge.yaml").screen());
}

#[test]
fn names_that_are_derived_further_away_are_denied() {
    for (file, expected) in [
        (
            "derived-names.yaml",
            [
                "azure-cluster-name deny 3",
                "crossplane-gke-cluster-name deny 16",
            ],
        ),
        (
            "more-names.yaml",
            [
                "rancher-cluster-name deny 3",
                "hypershift-kubevirt-network deny 14",
            ],
        ),
    ] {
        let run = Folder::with(&[(file, &crate::input(file))]).run("check . --format json");
        assert_eq!(run.findings(&["rule", "level", "line"]), expected);
    }
}
