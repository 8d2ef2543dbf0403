//! `report` on the API server's real audit log, and the alerts on its real metrics.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use super::doctor;
use crate::admission::objects::{Namespace, budget, deployment, install_kind};
use crate::kubewarden::Kubewarden;
use crate::rig::{Ran, Server, items, text, until};

/// The metrics that the manual tells people to keep.
const METRICS: [&str; 3] = [
    "apiserver_admission_",
    "apiserver_longrunning_requests",
    "apiserver_storage_objects",
];

/// Waits until `ha-pdb`'s writes are these, each as `outcome rule count`, and gives its part of the report.
fn report(cluster: &Kubewarden, expected: &[&str]) -> Result<Value> {
    let line = format!(
        "report -n report --from {}",
        cluster.plane.folder.join("audit.log").display()
    );
    until("the audit log", || {
        let (_, answer) = cluster.plane.ask(&line, "")?;
        let ours = items(&answer["policies"])
            .iter()
            .find(|policy| policy["policy"] == "ha-pdb")
            .context("no ha-pdb")?;
        let writes = items(&ours["writes"]).iter().map(|row| {
            format!(
                "{} {} {}",
                text(&row["outcome"]),
                text(&row["rule"]),
                row["count"]
            )
        });
        ensure!(
            Vec::from_iter(writes) == expected && answer["partial"] == false,
            "{answer:#}"
        );
        Ok(ours.clone())
    })
}

pub fn the_report_leads_from_warn_to_enforce(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "report")?;
    let waivers = json!({"ha-pdb": {"allowWaivers": true}});
    doctor::deploy(cluster, &json!({"rollout": "warn", "policies": waivers}))?;
    let (mut lax, mut waived) = (budget("lax", "none", 1), deployment("waived", 2));
    lax["spec"]["unhealthyPodEvictionPolicy"].take();
    waived["metadata"]["annotations"] = json!({"fleetwarden/waive": "missing-budget"});
    here.apply(cluster, &[lax])?
        .is_warned_of("unhealthy-pods-block")?;
    here.apply(cluster, &[waived])?
        .is_warned_of("missing-budget")?;
    let ours = report(cluster, &["waived missing-budget 1"])?;
    ensure!(
        ours["ready"] == true && ours["stage"] == "warn" && ours["reached"] == 2,
        "{ours:#}"
    );

    here.apply(cluster, &[deployment("at-warn", 2)])?
        .is_warned_of("missing-budget")?;
    cluster.deploy(&json!({"rollout": "monitor"}))?;
    here.apply(cluster, &[deployment("at-monitor", 2)])?
        .is_accepted()?;
    cluster.deploy(&json!({}))?;
    here.apply(cluster, &[deployment("at-enforce", 2)])?
        .is_denied_by("missing-budget")?;
    let ours = report(
        cluster,
        &[
            "would-deny missing-budget 2",
            "denied missing-budget 1",
            "waived missing-budget 1",
        ],
    )?;
    ensure!(ours["ready"] == false, "{ours:#}");

    cluster.deploy(&json!({"policies": {"ha-pdb": ours["settings"]}}))?;
    here.apply(cluster, &[deployment("at-enforce", 2)])?
        .is_accepted()?;
    cluster.stop_webhook();
    here.apply(cluster, &[deployment("unseen", 2)])?
        .is_accepted()?;
    let all = [
        "would-deny missing-budget 2",
        "denied missing-budget 1",
        "waived missing-budget 1",
        "unjudged  1",
    ];
    report(cluster, &all).map(drop)
}

/// Every selector of every alert must find a series that the API server really has.
pub fn the_alerts_read_real_metrics(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "alerts")?;
    install_kind(
        &cluster.plane,
        "monitoring.coreos.com",
        &["v1"],
        "PrometheusRule",
    )?;
    cluster.deploy(&json!({"alerts": {"enabled": true}}))?;
    here.apply(cluster, &[deployment("denied", 2)])?
        .is_denied_by("missing-budget")?;
    cluster.stop_webhook();
    here.apply(cluster, &[deployment("unseen", 2)])?
        .is_accepted()?;

    let api = &cluster.plane.api;
    // This watch stands in for that of policy-server, which has stopped.
    let mut kubectl = cluster.plane.client("kubectl");
    kubectl.args([
        "--namespace",
        here.0,
        "get",
        "poddisruptionbudgets",
        "--watch",
    ]);
    let _watch = Server::start(&mut kubectl, &cluster.plane.folder)?;
    let metrics = until(
        "the API server to count the watch and the namespaces",
        || {
            let metrics = api.send(Method::GET, "/metrics", None)?.body;
            for words in [
                r#"resource="poddisruptionbudgets",scope="namespace",subresource="",verb="WATCH""#,
                r#"objects{resource="namespaces"}"#,
            ] {
                let is_counted = |line: &str| {
                    METRICS.iter().any(|prefix| line.starts_with(prefix))
                        && line.contains(words)
                        && !line.ends_with(" 0")
                };
                ensure!(metrics.lines().any(is_counted), "no {words}");
            }
            Ok(metrics)
        },
    )?;
    let series = metrics
        .lines()
        .filter(|line| METRICS.iter().any(|prefix| line.starts_with(prefix)))
        .filter_map(|line| line.rsplit_once(' '));
    let series =
        Vec::from_iter(series.map(|(series, value)| json!({"series": series, "values": value})));
    let rules = api
        .list("monitoring.coreos.com/v1", "PrometheusRule")?
        .pop()
        .context("no PrometheusRule")?;
    let expressions = items(&rules["spec"]["groups"][0]["rules"])
        .iter()
        .map(|rule| text(&rule["expr"]));
    let words = expressions.flat_map(|expression| {
        expression
            .match_indices("apiserver_")
            .map(move |(at, _)| &expression[at..])
    });
    let selectors = words.filter_map(|word| {
        let name = word
            .split(|letter: char| !letter.is_ascii_alphabetic() && letter != '_')
            .next()?;
        if word[name.len()..].starts_with('{') {
            word.split_inclusive('}').next()
        } else {
            Some(name)
        }
    });
    let tests = Vec::from_iter(selectors.map(|selector| json!({"expr": format!("group({selector} > 0)"), "exp_samples": [{"labels": "{}", "value": 1}]})));
    ensure!(
        tests.len() >= 3,
        "only {} selectors were found",
        tests.len()
    );
    let file =
        json!({"tests": [{"interval": "1m", "input_series": series, "promql_expr_test": tests}]});
    let path = cluster.plane.folder.join("alerts.json");
    std::fs::write(&path, file.to_string())?;
    Ran::command(
        cluster
            .plane
            .client("promtool")
            .args(["test", "rules"])
            .arg(path),
        "",
    )?
    .succeeds()
    .map(drop)
}
