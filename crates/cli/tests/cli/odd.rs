//! Input that is odd, long or large, and the config file that is found without a flag.

use serde_json::json;

use crate::{BUDGET, Folder, WEB, input};

fn rules(text: &str) -> (i32, Vec<String>) {
    let run = Folder::with(&[]).pipe(text, "check --format json");
    (run.code, run.findings(&["rule", "line"]))
}

#[test]
fn what_kubectl_reads_is_read() {
    let annotated = |note| {
        WEB.replace(
            "  name: web\n",
            &format!("  annotations: {{a: {note}\n    }}\n  name: web\n"),
        )
    };
    for note in [r##""x"# c"##, r#""it\'s \\ \'""#] {
        assert_eq!(
            rules(&annotated(note)),
            (1, vec!["missing-budget 8".into()]),
            "{note}"
        );
    }
    assert_eq!(
        rules(&format!("{BUDGET}---# the workload\n{WEB}")),
        (0, vec![])
    );
    assert_eq!(
        rules(&input("helm-oci-output.yaml")),
        (1, vec!["missing-budget 5".into()])
    );
}

#[test]
fn a_field_of_the_wrong_type_is_one_error_with_advice() {
    let budget = BUDGET.replace("maxUnavailable: 1", "minAvailable: '3'");
    assert_eq!(rules(&format!("{WEB}---\n{budget}")), (2, vec![]));
    let run = Folder::with(&[]).pipe(&WEB.replace("app: web", "app: on"), "check");
    assert!(run.err.contains("found true; put it in quotes"), "{run:?}");
}

#[test]
fn the_small_inputs_get_their_findings() {
    for (name, expected) in [
        ("alertmanager.yaml", &["missing-budget 4"][..]),
        ("rollout.yaml", &["missing-budget 5"]),
        (
            "lone-budgets.yaml",
            &["blocks-drain 5", "selects-nothing 12"],
        ),
        (
            "postgres.yaml",
            &["pins-single-replica 5", "blocked-now 17"],
        ),
    ] {
        assert_eq!(rules(&input(name)).1, expected, "{name}");
    }
}

#[test]
fn text_shows_the_commonest_warning_once() {
    let budget = |name| {
        BUDGET
            .replace("web", name)
            .replace("AlwaysAllow", "IfHealthyBudget")
    };
    let three = ["a", "b", "c"].map(budget).join("---\n");
    let run = Folder::with(&[]).pipe(&three, "check");
    assert_eq!(run.out.matches("warn[unhealthy-pods-block]").count(), 1);
    assert!(run.out.contains("3 budgets have this fault"), "{run:?}");
    assert_eq!(rules(&three).1.len(), 3);
}

#[test]
fn no_format_repeats_a_long_name_or_a_runners_command() {
    let text = WEB.replace(
        "name: web",
        &format!("name: '##[error]{}'", "a".repeat(100_000)),
    );
    for format in ["text", "json", "sarif", "junit", "github"] {
        let run = Folder::with(&[]).pipe(&text, &format!("check --format {format}"));
        assert_eq!(run.code, 1);
        assert!(
            run.screen().len() < 5_000 && !run.screen().contains("##["),
            "{format}"
        );
    }
}

#[test]
fn work_that_grows_with_a_square_is_refused_past_a_limit() {
    let many = |count, object: &dyn Fn(usize) -> String| {
        Vec::from_iter((0..count).map(object)).join("\n---\n")
    };
    let web = |at| WEB.replace("web", &format!("web{at}"));
    let shuns = |at| {
        BUDGET
            .replace("name: web", &format!("name: b{at}"))
            .replace(
                "matchLabels: {app: web}",
                &format!("matchExpressions: [{{key: app, operator: NotIn, values: [x{at}]}}]"),
            )
    };
    let review = json!({"operation": "CREATE", "kind": {"kind": "Pod"}, "namespace": "default"});
    let folder = Folder::with(&[
        ("workloads.yaml", &many(1500, &web)),
        ("budgets.yaml", &many(1500, &shuns)),
        ("reviews.yaml", &many(1500, &|_| review.to_string())),
    ]);
    for args in [
        "check workloads.yaml budgets.yaml",
        "check workloads.yaml reviews.yaml",
        "kwctl workloads.yaml --out out",
    ] {
        let run = folder.run(args);
        assert!(
            run.code == 2 && run.err.contains(" over "),
            "{args}: {run:?}"
        );
    }
}

#[test]
fn a_config_file_in_the_folder_or_here_needs_no_flag() {
    let off = "policies: {ha-pdb: {levels: {missing-budget: off}}}";
    for place in ["app/.fleetwarden.yaml", ".fleetwarden.yaml"] {
        let folder = Folder::with(&[("app/web.yaml", WEB), (place, off), ("empty.yaml", "")]);
        let run = folder.run("check app");
        assert!(
            run.code == 0
                && run
                    .out
                    .contains(&format!("the settings are those of {place}")),
            "{run:?}"
        );
        assert_eq!(folder.run("check app --config empty.yaml").code, 1);
    }
    let schema = Folder::with(&[]).run("schema").json();
    let levels = "/properties/policies/properties/ha-pdb/properties/levels/properties";
    assert!(
        schema
            .pointer(levels)
            .unwrap()
            .get("selects-nothing")
            .is_some()
    );
}
