//! `stuck` on a namespace that the real controller cannot delete.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::admission::objects::{azure_machine, deployment, install_kind, object};
use crate::kubewarden::crds;
use crate::rig::{ControlPlane, items, text, until};

/// Returns `Kind/name reason` for each cause.
pub fn causes(answer: &Value) -> Vec<String> {
    let causes = items(&answer["stuck"])
        .iter()
        .flat_map(|deletion| items(&deletion["causes"]));
    causes
        .map(|cause| {
            format!(
                "{}/{} {}",
                text(&cause["kind"]),
                text(&cause["name"]),
                text(&cause["reason"])
            )
        })
        .collect()
}

pub fn follows_a_namespace_to_its_causes() -> Result<()> {
    let plane = ControlPlane::start("stuck")?;
    crds::install(&plane)?;
    install_kind(&plane, "example.com", &["v1"], "Database")?;
    ensure!(
        plane.ask("stuck", "")?.0 == 0,
        "an empty cluster has a deletion"
    );

    plane.create_namespace("east")?;
    let mut database = object("example.com/v1", "Database", "orders", json!({}));
    database["metadata"]["finalizers"] = json!(["example.com/backup"]);
    let mut orphan = azure_machine("orphan");
    orphan["metadata"]["labels"] = json!({"cluster.x-k8s.io/cluster-name": "gone"});
    let secret = json!({"apiVersion": "v1", "kind": "Secret", "stringData": {"key": "hunter2"}, "metadata": {"name": "key", "finalizers": ["example.com/keep"]}});
    let list = json!({"apiVersion": "v1", "kind": "List", "items": [database, orphan, secret]});
    plane
        .run(
            "kubectl -n east apply --validate=false -f -",
            &list.to_string(),
        )?
        .succeeds()?;
    let service = json!({"group": "broken.example.com", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1, "insecureSkipTLSVerify": true, "service": {"namespace": "default", "name": "gone"}});
    plane.api.create(&object(
        "apiregistration.k8s.io/v1",
        "APIService",
        "v1.broken.example.com",
        service,
    ))?;
    plane
        .run("kubectl delete namespace east --wait=false", "")?
        .succeeds()?;

    let wait_for = |machine: &str| {
        let api = "APIService/v1.broken.example.com ApiServiceUnavailable";
        let expected = [
            api,
            "Secret/key Unexplained",
            "Database/orders Unexplained",
            machine,
        ];
        until("the causes", || {
            let (code, answer) = plane.ask("stuck --older-than 0s", "")?;
            ensure!(code == 1 && causes(&answer) == expected, "{answer:#}");
            Ok(answer)
        })
    };
    let answer = wait_for("AzureMachine/orphan ClusterGone")?;
    ensure!(
        answer["unread"][0]["kind"] == "broken.example.com/v1"
            && !answer.to_string().contains("hunter2"),
        "{answer:#}"
    );
    plane.api.post(
        "/apis/apps/v1/namespaces/default/deployments",
        &deployment("capz-controller-manager", 0),
    )?;
    wait_for("AzureMachine/orphan ControllerDown")?;

    plane
        .run("kubectl -n default create serviceaccount nobody", "")?
        .succeeds()?;
    let config = plane.write_kubeconfig("nobody", &plane.token("default", "nobody")?)?;
    let (code, answer) = plane.ask(&format!("stuck --kubeconfig {}", config.display()), "")?;
    ensure!(
        code == 2
            && answer["partial"] == true
            && answer["unread"].to_string().contains("namespaces"),
        "{answer:#}"
    );
    Ok(())
}
