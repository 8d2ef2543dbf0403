//! The commands, as run by someone who has only the chart's role for whoever is on call.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::doctor;
use crate::admission::objects::object;
use crate::kubewarden::Kubewarden;
use crate::rig::{ControlPlane, items, text, until};

const NAMESPACE: &str = "on-call";

pub fn the_role_is_enough(cluster: &mut Kubewarden) -> Result<()> {
    let groups = [format!("system:serviceaccounts:{NAMESPACE}")];
    let values = json!({"onCall": {"create": true, "groups": groups}});
    doctor::deploy(cluster, &values)?;
    let plane = &cluster.plane;
    plane.create_namespace(NAMESPACE)?;
    let create = format!("kubectl -n {NAMESPACE} create serviceaccount kim");
    plane.run(&create, "")?.succeeds()?;
    (plane.api).create(&object("v1", "Node", "on-call", json!({})))?;
    let folder = tempfile::tempdir()?;
    let kubeconfig = folder.path().join("kubeconfig");
    std::fs::write(&kubeconfig, kubeconfig_of_kim(plane)?.to_string())?;
    let ask = |plane: &ControlPlane, command: &str| {
        let line = format!("{command} --kubeconfig {}", kubeconfig.display());
        plane.ask(&line, "").map(|(_, answer)| answer)
    };

    until("the role", || {
        let answer = ask(plane, "stuck")?;
        ensure!(unread(&answer) == ["secrets"], "{answer:#}");
        Ok(())
    })?;
    for command in ["can-drain", "protected"] {
        let answer = ask(plane, command)?;
        ensure!(answer["partial"] == false, "{command}: {answer:#}");
    }
    plane.run("kubectl delete node on-call", "")?.succeeds()?;
    let report = ask(plane, "check --cluster")?;
    ensure!(items(&report["errors"]).is_empty(), "{report:#}");
    // A dry run needs the right to write.
    let checkup = ask(plane, "doctor")?;
    let checks = items(&checkup["checks"]);
    let is_dry_run = |check: &Value| ["dry-run", "marks-hold"].contains(&text(&check["name"]));
    let mut others = checks.iter().filter(|check| !is_dry_run(check));
    ensure!(
        checks.len() == 7 && others.all(|check| check["ok"] == true),
        "{checkup:#}"
    );

    let values = json!({"onCall": {"create": true, "groups": groups, "readSecrets": true}});
    cluster.deploy(&values)?;
    until("the wider role", || {
        let answer = ask(&cluster.plane, "stuck")?;
        ensure!(answer["partial"] == false, "{answer:#}");
        Ok(())
    })
}

fn unread(answer: &Value) -> Vec<&str> {
    let entries = items(&answer["unread"]).iter();
    entries.map(|entry| text(&entry["kind"])).collect()
}

fn kubeconfig_of_kim(plane: &ControlPlane) -> Result<Value> {
    let server = json!({"server": plane.api.url, "certificate-authority": plane.certificate.file});
    Ok(json!({
        "clusters": [{"name": "here", "cluster": server}],
        "users": [{"name": "kim", "user": {"token": plane.token(NAMESPACE, "kim")?}}],
        "contexts": [{"name": "here", "context": {"cluster": "here", "user": "kim"}}],
        "current-context": "here",
    }))
}
