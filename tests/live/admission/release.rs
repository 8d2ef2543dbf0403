//! What Helm makes of the chart where it can read a cluster. These need no Kubewarden to run.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::objects::install_definition;
use crate::installer::authorizer;
use crate::rig::ControlPlane;

const RANCHER: &str = "cattle-kubewarden-system";
const KUBEWARDEN: &str = "policies.kubewarden.io";

/// The steps share a cluster, and each builds on the last.
pub fn follows_the_cluster_and_its_stored_values() -> Result<()> {
    let plane = ControlPlane::start("release")?;
    install_definition(&plane, KUBEWARDEN, &["v1"], "PolicyServer", "Cluster")?;
    install_definition(
        &plane,
        KUBEWARDEN,
        &["v1"],
        "ClusterAdmissionPolicy",
        "Cluster",
    )?;
    plane.create_namespace(RANCHER)?;
    another_namespace_than_kubewardens_is_refused(&plane)?;
    the_server_takes_after_the_default_one(&plane)?;
    the_roles_bind_in_the_releases_namespace(&plane)?;
    a_set_is_undone(&plane)
}

fn another_namespace_than_kubewardens_is_refused(plane: &ControlPlane) -> Result<()> {
    plane.api.create(&json!({
        "apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration",
        "metadata": {"name": "kubewarden-controller-validating-webhook-configuration"},
        "webhooks": [{
            "name": "vpolicyserver.kb.io", "sideEffects": "None", "admissionReviewVersions": ["v1"],
            "clientConfig": {"service": {"namespace": RANCHER, "name": "controller"}},
        }],
    }))?;
    let install = "helm install fleetwarden chart --dry-run=server --set registry=registry.example";
    let refused = plane.run(install, "")?;
    refused.fails_with(&format!("set `kubewarden.namespace` to {RANCHER}"))?;
    let named = format!("{install} --set kubewarden.namespace={RANCHER}");
    plane.run(&named, "")?.succeeds().map(drop)
}

fn the_server_takes_after_the_default_one(plane: &ControlPlane) -> Result<()> {
    let variable = |name, value| json!({"name": name, "value": value});
    let inherited = json!({
        "image": "registry.example/policy-server:v1.35.0",
        "tolerations": [{"key": "infra", "operator": "Exists"}],
        "priorityClassName": "admission",
        "imagePullSecret": "pull",
        "insecureSources": ["registry.example"],
        "sourceAuthorities": {"registry.example": ["PEM"]},
        "verificationConfig": "signers",
        "sigstoreTrustConfig": "trust",
    });
    let mut spec = inherited.clone();
    spec["serviceAccountName"] = "policy-server".into();
    spec["env"] = json!([
        variable("HTTPS_PROXY", "proxy.example"),
        variable("KUBEWARDEN_POLICY_TIMEOUT", "1"),
        variable("KUBEWARDEN_LOG_LEVEL", "info"),
    ]);
    plane.api.create(&json!({
        "apiVersion": format!("{KUBEWARDEN}/v1"), "kind": "PolicyServer",
        "metadata": {"name": "default"}, "spec": spec,
    }))?;
    let given =
        json!({"policyServer": {"spec": {"env": [variable("KUBEWARDEN_LOG_LEVEL", "warn")]}}});
    let install = format!(
        "helm install fleetwarden chart --namespace {RANCHER} --set registry=registry.example --values -"
    );
    plane.run(&install, &given.to_string())?.succeeds()?;

    let own = &plane
        .api
        .get(&format!("/apis/{KUBEWARDEN}/v1/policyservers/fleetwarden"))?["spec"];
    for (key, value) in inherited.as_object().into_iter().flatten() {
        ensure!(own[key] == *value, "{key} is not inherited: {own}");
    }
    let env = json!([
        variable("HTTPS_PROXY", "proxy.example"),
        variable("KUBEWARDEN_POLICY_TIMEOUT", "5"),
        variable("TOKIO_WORKER_THREADS", "1"),
        variable("KUBEWARDEN_LOG_LEVEL", "warn"),
    ]);
    ensure!(own["env"] == env, "{own}");
    Ok(())
}

fn the_roles_bind_in_the_releases_namespace(plane: &ControlPlane) -> Result<()> {
    authorizer::settle(&plane.api)?;
    for account in ["fleetwarden", "audit-scanner"] {
        let user = format!("system:serviceaccount:{RANCHER}:{account}");
        (plane.api.impersonating(&user)).list("policy/v1", "PodDisruptionBudget")?;
    }
    Ok(())
}

/// Undoes a `--set` with the flags that the manual gives.
fn a_set_is_undone(plane: &ControlPlane) -> Result<()> {
    let page = std::fs::read_to_string(fleetwarden_tests::root().join("docs/operations.md"))?;
    let level = "policies.ha-pdb.levels.missing-budget";
    let commands: Vec<_> = page
        .lines()
        .filter(|line| line.starts_with("helm ") && line.contains(level))
        .collect();
    let [set, undo] = commands[..] else {
        anyhow::bail!("the manual should set {level} and undo it: {commands:?}");
    };
    let run = |line: &str| -> Result<Value> {
        let line = line.replace("--namespace kubewarden", &format!("--namespace {RANCHER}"));
        plane.run(&line, "")?.succeeds()?;
        let path = format!("/apis/{KUBEWARDEN}/v1/clusteradmissionpolicies/fleetwarden-ha-pdb-own");
        Ok(plane.api.get(&path)?["spec"]["settings"]["levels"]["missing-budget"].take())
    };
    ensure!(run(set)? == "warn", "`{set}` did nothing");
    ensure!(run(undo)?.is_null(), "`{undo}` did nothing");
    Ok(())
}
