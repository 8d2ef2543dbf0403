//! A baseline hides the findings that it holds, and no others.

use crate::{Finished, Folder, WEB};

/// What `fleetwarden check old.yaml --format json` wrote in version 0.1.0, for the manifests below.
const STORED: &str = include_str!("fixtures/baseline-0.1.0.json");
const OLD: &str = include_str!("fixtures/baseline-0.1.0.yaml");

/// How many findings are reported, how many are left out, and how many entries are left over.
fn counts(run: &Finished) -> [u64; 3] {
    let report = run.json();
    let number = |key: &str| report[key].as_u64().unwrap();
    [
        run.findings(&[]).len() as u64,
        number("baselined"),
        number("stale"),
    ]
}

fn against_stored(name: &str, manifests: &str) -> Finished {
    let folder = Folder::with(&[("known.json", STORED), (name, manifests)]);
    folder.run(&format!("check {name} --baseline known.json --format json"))
}

#[test]
fn a_stored_baseline_still_hides_all_that_it_did() {
    for name in ["old.yaml", "moved.yaml"] {
        assert_eq!(counts(&against_stored(name, OLD)), [0, 7, 0]);
    }
}

#[test]
fn another_bad_name_under_the_same_rule_is_new() {
    let run = against_stored("old.yaml", &OLD.replace("first.pool", "third.pool"));
    assert_eq!(counts(&run), [1, 6, 1]);
    assert!(run.findings(&["message"])[0].contains("third.pool"));
}

#[test]
fn a_warning_that_has_become_a_denial_is_new() {
    let folder = Folder::with(&[
        ("web.yaml", WEB),
        ("warn.yaml", "policies: {ha-pdb: {level: warn}}"),
    ]);
    let (warning, denial) = (
        "check web.yaml --format json -c warn.yaml",
        "check web.yaml --format json",
    );
    for (then, now, expected) in [(warning, denial, [1, 0, 1]), (denial, warning, [0, 1, 0])] {
        folder.write("known.json", &folder.run(then).out);
        assert_eq!(
            counts(&folder.run(&format!("{now} --baseline known.json"))),
            expected
        );
    }
}

#[test]
fn an_entry_stays_in_its_cluster() {
    let rendered = format!("# Source: shop/templates/web.yaml\n{WEB}");
    for web in [WEB, &rendered] {
        let folder = Folder::with(&[("dev/web.yaml", web), ("prod/web.yaml", web)]);
        folder.write("known.json", &folder.run("check prod --format json").out);
        let both = "check ./dev prod/ --separately --baseline known.json";
        let json = format!("{both} --format json");
        assert_eq!(counts(&folder.run(&json)), [1, 1, 0]);

        folder.write("prod/web.yaml", &web.replace("replicas: 2", "replicas: 1"));
        assert_eq!(counts(&folder.run(&json)), [1, 0, 1]);
        assert!(
            folder
                .run(both)
                .out
                .ends_with("1 baseline finding no longer found\n")
        );

        folder.write("prod/web/moved.yaml", web);
        folder.write("prod/web.yaml", "");
        assert_eq!(counts(&folder.run(&json)), [1, 1, 0]);
    }
}

#[test]
fn an_entry_trimmed_to_its_rule_and_object_still_matches() {
    let known =
        "findings: [{rule: missing-budget, kind: Deployment, namespace: default, name: web}]";
    let folder = Folder::with(&[("known.yaml", known), ("a/web.yaml", WEB)]);
    assert_eq!(
        folder
            .run("check a --separately --baseline known.yaml")
            .code,
        0
    );
}

/// A ClusterServiceVersion whose Deployments `web` and `web-hook` have these replicas.
pub fn operator(web: u8, hook: u8) -> String {
    let deployment = |name, replicas| {
        format!(
            "    - {{name: {name}, spec: {{replicas: {replicas}, template: {{metadata: {{labels: {{app: {name}}}}}}}}}}}\n"
        )
    };
    format!(
        "apiVersion: operators.coreos.com/v1alpha1\nkind: ClusterServiceVersion\nmetadata: {{name: shop.v1}}\n\
         spec:\n install:\n  spec:\n   deployments:\n{}{}",
        deployment("web", web),
        deployment("web-hook", hook)
    )
}

#[test]
fn an_entry_hides_no_other_deployment_of_a_cluster_service_version() {
    let folder = Folder::with(&[("a.yaml", &operator(2, 1))]);
    folder.write("known.json", &folder.run("check a.yaml --format json").out);
    for (web, hook, expected) in [(3, 1, [0, 1, 0]), (1, 2, [1, 0, 1]), (3, 2, [1, 1, 0])] {
        folder.write("a.yaml", &operator(web, hook));
        let run = folder.run("check a.yaml --baseline known.json --format json");
        assert_eq!(counts(&run), expected);
        let messages = run.findings(&["message"]);
        assert!(messages.iter().all(|message| message.contains("web-hook")));
    }
}
