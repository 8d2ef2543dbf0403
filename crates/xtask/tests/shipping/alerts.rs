//! The chart's PrometheusRule, under promtool.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::{Run, root};

const OURS: &str = "clusterwide-fw-ha-pdb-own.kubewarden.admission";
const THEIRS: &str = "clusterwide-theirs.kubewarden.admission";

fn rules() -> Value {
    let manifest = Command::new("helm")
        .args([
            "template",
            "fw",
            "chart",
            "--show-only=templates/alerts.yaml",
        ])
        .args(["--set=registry=r.example/p", "--set=alerts.enabled=true"])
        .current_dir(root())
        .succeeds();
    fleetwarden_manifests::from_yaml(manifest.as_bytes()).unwrap()
}

/// Asserts that only `alert` fires in the 30th minute, or that none does. Each series is given as
/// the end of an admission metric's name with its labels, and its value in each minute.
#[track_caller]
fn expect(alert: Option<&str>, webhook: &str, series: &[(&str, &str)]) {
    let series = series.iter().map(|(name, values)| {
        let labels = format!(r#"{{instance="a",name="{webhook}","#);
        json!({"series": format!("apiserver_admission_{}", name.replace('{', &labels)), "values": values})
    });
    let firing = alert.map(
        |alert| json!({"labels": format!(r#"{{alertname="{alert}",name="{webhook}"}}"#), "value": 1}),
    );
    expect_firing(series.collect(), firing);
}

#[track_caller]
fn expect_firing(series: Vec<Value>, firing: Option<Value>) {
    let folder = tempfile::tempdir().unwrap();
    let write =
        |name: &str, value: &Value| fs::write(folder.path().join(name), value.to_string()).unwrap();
    let test = json!({"expr": r#"count by (alertname, name) (ALERTS{alertstate="firing"})"#, "eval_time": "30m", "exp_samples": Vec::from_iter(firing)});
    write("rules.yaml", &rules()["spec"]);
    write(
        "test.yaml",
        &json!({"rule_files": ["rules.yaml"], "tests": [{"interval": "1m", "input_series": series, "promql_expr_test": [test]}]}),
    );
    Command::new("promtool")
        .args(["test", "rules", "test.yaml"])
        .current_dir(&folder)
        .succeeds();
}

#[test]
fn failing_open_fires_from_the_first_write_and_not_for_an_old_count() {
    let (open, scraped) = (
        "webhook_fail_open_count{}",
        ("step_admission_duration_seconds_count{}", "1+1x40"),
    );
    let alert = Some("FleetwardenFailingOpen");
    expect(alert, OURS, &[(open, "0+1x40")]);
    expect(alert, OURS, &[(open, "_x22 1x18"), scraped]);
    expect(None, OURS, &[(open, "7x40"), scraped]);
    expect(
        None,
        OURS,
        &[(open, "_x22 7x18"), (scraped.0, "_x22 1+1x18")],
    );
    expect(None, THEIRS, &[(open, "0+1x40")]);
}

#[test]
fn slow_fires_from_one_write_in_ten() {
    for (alert, quick) in [(None, "0+91x40"), (Some("FleetwardenSlow"), "0+89x40")] {
        let bucket = |le| format!(r#"webhook_admission_duration_seconds_bucket{{le="{le}"}}"#);
        expect(
            alert,
            OURS,
            &[
                (&bucket("1"), quick),
                (&bucket("2.5"), "0+100x40"),
                (&bucket("+Inf"), "0+100x40"),
            ],
        );
    }
}

#[test]
fn a_burst_is_of_denials_and_not_of_errors() {
    let denials = r#"webhook_rejection_count{error_type="no_error"}"#;
    expect(Some("FleetwardenDenialBurst"), OURS, &[(denials, "0+3x40")]);
    expect(None, OURS, &[(denials, "0+1x40")]);
    expect(
        None,
        OURS,
        &[(
            &denials.replace("no_error", "calling_webhook_error"),
            "0+3x40",
        )],
    );
}

#[test]
fn a_restart_is_due_once_the_watches_far_outnumber_the_namespaces() {
    let due = json!({"labels": r#"{alertname="FleetwardenRestartDue"}"#, "value": 1});
    for (watches, firing) in [("4500x40", None), ("4501x40", Some(due))] {
        let watching = r#"apiserver_longrunning_requests{verb="WATCH",scope="namespace",resource="poddisruptionbudgets"}"#;
        let namespaces = r#"apiserver_storage_objects{resource="namespaces"}"#;
        let series = [(watching, watches), (namespaces, "1000x40")];
        expect_firing(
            series
                .map(|(series, values)| json!({"series": series, "values": values}))
                .into(),
            firing,
        );
    }
}
