//! `doctor` and `check --cluster`, beside the chart.

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use ureq::http::Method;

use crate::admission::objects::{Namespace, deployment, install_kind};
use crate::kubewarden::{Kubewarden, scanner_job};
use crate::rig::{items, text, until};

/// Deploys the chart, and marks its policies active as Kubewarden's controller would.
pub fn deploy(cluster: &mut Kubewarden, values: &Value) -> Result<()> {
    cluster.deploy(values)?;
    let api = &cluster.plane.api;
    for policy in api.list("policies.kubewarden.io/v1", "ClusterAdmissionPolicy")? {
        let status = json!({"status": {"policyStatus": "active"}});
        api.call(
            Method::PATCH,
            &format!("{}/status", api.path_of(&policy)?),
            Some(&status),
        )?;
    }
    Ok(())
}

/// Waits until just these checks fail, and the answer has these words.
pub fn expect(cluster: &Kubewarden, flags: &str, failing: &[&str], words: &str) -> Result<()> {
    until("the doctor's answer", || {
        let (code, answer) = cluster.plane.ask(&format!("doctor {flags}"), "")?;
        let failed = items(&answer["checks"])
            .iter()
            .filter(|check| check["ok"] != true)
            .map(|check| text(&check["name"]));
        let holds = failed.eq(failing.iter().copied()) && answer.to_string().contains(words);
        ensure!(
            holds && code == i32::from(!failing.is_empty()),
            "{answer:#}"
        );
        Ok(())
    })
}

pub fn the_doctor_finds_each_way_of_doing_nothing(cluster: &mut Kubewarden) -> Result<()> {
    cluster.deploy(&json!({"rollout": "warn"}))?;
    expect(
        cluster,
        "",
        &["policies-active"],
        "ha-pdb warned of a bad PodDisruptionBudget",
    )?;
    deploy(cluster, &json!({}))?;
    expect(cluster, "", &[], "name-pattern refused a bad StatefulSet")?;
    expect(
        cluster,
        "-n kube-system",
        &["dry-run"],
        "in kube-system pass in silence",
    )?;

    // A deploy tool that does not prune leaves the old object of a renamed policy behind.
    let api = &cluster.plane.api;
    let mut leftover =
        api.get("/apis/policies.kubewarden.io/v1/clusteradmissionpolicies/fleetwarden-ha-pdb-own")?;
    leftover["metadata"] =
        json!({"name": "fleetwarden-ha-pdb", "labels": leftover["metadata"]["labels"]});
    let leftover = api.create(&leftover)?;
    let failing = ["policies-active", "no-leftovers"];
    expect(
        cluster,
        "",
        &failing,
        "fleetwarden-ha-pdb (enforce) and fleetwarden-ha-pdb-own (enforce)",
    )?;
    api.call(Method::DELETE, &api.path_of(&leftover)?, None)?;

    api.call(Method::DELETE, &api.path_of(&scanner_job())?, None)?;
    expect(cluster, "", &["audit-scanner-grants"], "nothing is audited")?;
    api.create(&scanner_job())?;

    let unbind = "kubectl delete clusterrolebinding fleetwarden-audit fleetwarden-lookups";
    cluster.plane.run(unbind, "")?.succeeds()?;
    install_kind(
        &cluster.plane,
        "infrastructure.cluster.x-k8s.io",
        &["v1beta1"],
        "GCPMachine",
    )?;
    cluster.stop_webhook();
    let all = [
        "policy-server-grants",
        "audit-scanner-grants",
        "kinds-audited",
        "dry-run",
    ];
    expect(
        cluster,
        "",
        &all,
        "kubewarden/fleetwarden may not get, list, watch deployments.apps",
    )?;
    expect(
        cluster,
        "",
        &all,
        "gcpmachines.infrastructure.cluster.x-k8s.io is served, but name-pattern does not audit it",
    )?;

    deploy(
        cluster,
        &json!({"policyServer": {"spec": {"env": [{"name": "TOKIO_WORKER_THREADS", "value": "4"}]}}}),
    )?;
    expect(cluster, "", &[], "lacks TOKIO_WORKER_THREADS=1")?;
    deploy(cluster, &json!({"createFailurePolicy": "Fail"}))?;
    expect(cluster, "", &[], "")?;
    cluster.plane.api.call(Method::DELETE, "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/gcpmachines.infrastructure.cluster.x-k8s.io", None)?;
    expect(cluster, "", &["kinds-audited"], "skips all of name-pattern")
}

pub fn the_cluster_is_checked_as_its_dump_is(cluster: &mut Kubewarden) -> Result<()> {
    cluster.withdraw()?;
    let here = Namespace::create(cluster, "before-install")?;
    here.apply(cluster, &[deployment("bare", 2), deployment("single", 1)])?
        .is_accepted()?;
    let dump = here.kubectl(cluster, "get deploy -o yaml")?.succeeds()?;
    let findings = |args: &str, input: &str| -> Result<_> {
        let (code, report) = cluster.plane.ask(args, input)?;
        Ok((
            code,
            Vec::from_iter(
                items(&report["findings"])
                    .iter()
                    .map(|finding| finding["message"].clone()),
            ),
        ))
    };
    let (live, dumped) = (
        findings("check --cluster -n before-install", "")?,
        findings("check -", &dump)?,
    );
    ensure!(
        live == dumped && live.1.len() == 1,
        "{live:?} against {dumped:?}"
    );
    Ok(())
}
