//! One settings file for the chart, `check` and `test`, and what the command says of it.

use std::fs;

use crate::{Folder, WEB, repository};

const OWN_RULES: &str = "
policies:
  name-pattern:
    rules:
      - {id: short, kinds: [ConfigMap], maxLength: 3}
      - {id: idle, kinds: [Cluster], maxLength: 3}
";

const CASE: &str = "
title: Too long
policy: name-pattern
steps:
  - create: {apiVersion: v1, kind: ConfigMap, metadata: {name: long}}
    expect: [{rule: short, level: deny}]
";

fn check(config: &str, manifest: &str, flags: &str) -> crate::Finished {
    Folder::with(&[("values.yaml", config), ("web.yaml", manifest)])
        .run(format!("check -c values.yaml web.yaml {flags}").trim())
}

#[test]
fn the_charts_values_serve_as_they_are() {
    let values = fs::read_to_string(repository().join("chart/values.yaml")).unwrap();
    assert_eq!(check(&values, WEB, "").code, 1);
    for (config, code) in [
        ("excludedNamespaces: [def*]", 0),
        ("excludedNamespaces: [other]", 1),
        ("excludedNamespaces: ['*']", 2),
        ("disabled: [ha-pdb]", 0),
        ("disabled: [name-pattern]\nrollout: warn", 1),
        ("exempt: [{rules: [missing-budget]}]", 0),
        ("exempt: [{rules: [aks-cluster-name], names: [web]}]", 1),
    ] {
        assert_eq!(check(config, WEB, "").code, code, "{config}");
    }
    assert!(
        check("registry: a\nexempts: []", WEB, "")
            .err
            .contains("values.yaml:2: unknown key `exempts`; did you mean `exempt`?")
    );
    assert!(
        check(
            "exempt:\n- names: [a]\n- namespaces:\n  names: [b]",
            WEB,
            ""
        )
        .err
        .contains("values.yaml:3: exempt[1].namespaces")
    );
}

#[test]
fn a_mark_against_deletion_counts_in_an_excluded_namespace() {
    let cluster = "{apiVersion: cluster.x-k8s.io/v1beta2, kind: Cluster, metadata: {name: a, labels: {fleetwarden/protect: 'true'}}}";
    let folder = Folder::with(&[
        ("old/a.yaml", cluster),
        ("new/a.yaml", crate::BUDGET),
        (".fleetwarden.yaml", "excludedNamespaces: [default]"),
    ]);
    assert_eq!(
        folder
            .run("check new --before old -o json")
            .findings(&["rule"]),
        ["protected"]
    );
}

#[test]
fn cases_run_under_the_deployed_settings_unless_they_have_their_own() {
    let own = CASE
        .replace("steps:", "settings: {}\nsteps:")
        .replace("    expect: [{rule: short, level: deny}]\n", "");
    let folder = Folder::with(&[
        ("cases/a.yaml", CASE),
        ("cases/b.yaml", &own),
        ("cases/values.yaml", OWN_RULES),
    ]);
    insta::assert_snapshot!(folder.run("test cases --config cases/values.yaml").screen());
    assert_eq!(folder.run("test cases/a.yaml").code, 1);
    assert!(
        folder
            .run("test cases/b.yaml -c cases/values.yaml")
            .out
            .contains("no case made the rule short")
    );
    folder.write(".fleetwarden.yaml", OWN_RULES);
    assert_eq!(folder.run("test -f cases/a.yaml").code, 0);
    folder.write(".fleetwarden.yaml", "disabled: [name-pattern]");
    assert!(
        folder
            .run("test cases/a.yaml")
            .err
            .contains("under `disabled`")
    );
}

#[test]
fn check_names_a_kind_that_matches_nothing() {
    assert!(
        check(OWN_RULES, WEB, "")
            .out
            .contains("did you mean `cluster.x-k8s.io/Cluster`?")
    );
}

#[test]
fn an_exemption_is_announced_from_two_weeks_before_its_end() {
    let notes = |now: &str| {
        let ran = check(
            "exempt: [{names: [web], until: 2027-03-15, reason: moving}]",
            WEB,
            &format!("-o json --now {now}"),
        );
        (ran.code, ran.json()["notes"].to_string())
    };
    assert_eq!(notes("2027-03-01T23:59:58Z"), (0, "[]".into()));
    assert_eq!(
        notes("2027-03-01T23:59:59Z"),
        (
            0,
            r#"["the exemption exempt[0] (moving) ends on 2027-03-15, in 14d"]"#.into()
        )
    );
    assert_eq!(
        notes("2027-03-16T00:00:00Z"),
        (
            1,
            r#"["the exemption exempt[0] (moving) ended on 2027-03-15, and no longer applies"]"#
                .into()
        )
    );
}

#[test]
fn a_waiver_says_whether_it_counts() {
    let web = WEB.replace(
        "  name: web\n",
        "  name: web\n  annotations: {fleetwarden/waive: missing-budget}\n",
    );
    let refused = check("", &web, "");
    assert!(
        refused.code == 1 && refused.out.contains("allowWaivers: true"),
        "{refused:?}"
    );
    let allowed = |format| check("policies: {ha-pdb: {allowWaivers: true}}", &web, format);
    assert!(
        allowed("")
            .out
            .starts_with("warn[missing-budget]: Waived: Deployment web")
    );
    assert_eq!(
        allowed("-o json").findings(&["level", "waived"]),
        ["warn true"]
    );
    assert_eq!(
        allowed("-o sarif").json()["runs"][0]["results"][0]["suppressions"][0]["kind"],
        "inSource"
    );
    assert!(!check("", &web, "-o sarif").out.contains("suppressions"));
}

#[test]
fn the_help_of_an_own_condition_rule_is_a_sentence() {
    let config = "
policies:
  deletion-conditions:
    resources:
      - kind: example.com/Database
        states: [{name: unsafe, type: Backup, status: 'False'}]
        invariants: [{id: backed-up, forbid: unsafe}]";
    let database = "{apiVersion: example.com/v1, kind: Database, metadata: {name: a}, status: {conditions: [{type: Backup, status: 'False'}]}}";
    let ran = check(config, database, "");
    assert!(
        ran.out.contains("help: It must not have Backup=False.") && !ran.out.contains("note: pol"),
        "{ran:?}"
    );
}
