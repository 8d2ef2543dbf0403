//! HyperShift's command, its operator, and the Cluster API that each hosted control plane runs.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::release::Release;
use crate::installer::authorizer;
use crate::rig::{
    ControlPlane, Pod, Ran, Route, Server, free_address, items, require_loopback_only, text, until,
};
use crate::upstream::CORE_MANAGER;

pub const COMMAND: &str = "hypershift";
pub const OPERATOR: &str = "hypershift-operator";

/// The namespace of the operator.
const NAMESPACE: &str = "hypershift";

/// The running operator, which stops when dropped.
pub struct Operator {
    _process: Server,
    _route: Route,
}

/// Runs a line of the shell, in which `hypershift` and `kubectl` use this kubeconfig.
pub fn shell(plane: &ControlPlane, kubeconfig: &Path, line: &str) -> Result<Ran> {
    require_loopback_only(COMMAND)?;
    let mut shell = plane.client("sh");
    without_metadata(shell.args(["-c", line]).env("KUBECONFIG", kubeconfig));
    Ran::command(&mut shell, "")
}

/// Runs a line of the shell as a person. `hypershift` has no option to impersonate with, so the
/// kubeconfig does that.
pub fn as_person(plane: &ControlPlane, line: &str) -> Result<Ran> {
    shell(plane, &person_kubeconfig(plane)?, line)
}

fn person_kubeconfig(plane: &ControlPlane) -> Result<PathBuf> {
    let admin = fs::read(plane.folder.join("admin.kubeconfig"))?;
    let mut config: Value = serde_json::from_slice(&admin)?;
    let user = &mut config["users"][0]["user"];
    user["as"] = "person@example.com".into();
    user["as-groups"] = json!(["system:masters"]);
    let path = plane.folder.join("person.kubeconfig");
    fs::write(&path, config.to_string())?;
    Ok(path)
}

fn without_metadata(command: &mut Command) -> &mut Command {
    command.env("AWS_EC2_METADATA_DISABLED", "true")
}

impl Operator {
    /// Starts the operator as its Deployment has it, and waits until its webhook converts objects.
    pub fn start(plane: &ControlPlane, release: &Release) -> Result<Self> {
        authorizer::settle(&plane.api)?;
        let template = template(plane, NAMESPACE, "operator")?;
        let start = || {
            let mut command = Pod::new(plane, NAMESPACE, &template, OPERATOR)?.command;
            without_metadata(&mut command)
                .env("SSL_CERT_FILE", &plane.certificate.file)
                .envs([("MY_NAMESPACE", NAMESPACE), ("MY_NAME", "operator")])
                .args([
                    "--metrics-addr=0",
                    "--cert-dir=var/run/secrets/serving-cert",
                ])
                .args(["--control-plane-operator-image", &release.image]);
            Server::start(&mut command, &plane.folder)
        };
        // The first start makes the Secret of the webhook's certificate, and the second mounts it.
        let secret = format!("/api/v1/namespaces/{NAMESPACE}/secrets/manager-serving-cert");
        let first = start()?;
        until("the operator's certificate", || plane.api.get(&secret))?;
        drop(first);

        let mut process = start()?;
        let webhook = SocketAddr::from((Ipv4Addr::LOCALHOST, 9443));
        process.wait_until(|| Ok(TcpStream::connect(webhook)?))?;
        // The Service's first port is for metrics.
        let route = Route::of_port(&plane.api, NAMESPACE, "operator", 1, webhook)?;
        let definitions =
            (plane.api).list("apiextensions.k8s.io/v1", "CustomResourceDefinition")?;
        let client = "/spec/conversion/webhook/clientConfig";
        for definition in definitions
            .iter()
            .filter(|definition| definition.pointer(client).is_some())
        {
            let path = plane.api.path_of(definition)?;
            process.wait_until(|| {
                let authority = plane
                    .api
                    .get(&path)?
                    .pointer(&format!("{client}/caBundle"))
                    .cloned();
                authority.with_context(|| format!("{path} does not trust the operator"))
            })?;
        }
        mark_ready(plane, NAMESPACE, "operator")?;
        Ok(Self {
            _process: process,
            _route: route,
        })
    }
}

/// Starts the Cluster API of a hosted control plane, from the Deployment that the operator made.
pub fn start_cluster_api(plane: &ControlPlane, namespace: &str) -> Result<Server> {
    let name = "cluster-api";
    let template = until(name, || template(plane, namespace, name))?;
    // With `--namespace`, this release's MachineDeployment and MachineSet controllers fail on their
    // own cache. So the manager reads every namespace, and may still write only in its own.
    let account = text(&template["spec"]["serviceAccountName"]);
    let reader = json!({
        "apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": namespace},
        "rules": [{"apiGroups": ["*"], "resources": ["*"], "verbs": ["get", "list", "watch"]}],
    });
    plane.api.create(&reader)?;
    let bind = format!(
        "kubectl create clusterrolebinding {namespace} --clusterrole={namespace} --serviceaccount={namespace}:{account}"
    );
    plane.run(&bind, "")?.succeeds()?;
    authorizer::settle(&plane.api)?;
    let mut command = Pod::new(plane, namespace, &template, CORE_MANAGER)?.command;
    let webhook = free_address()?;
    without_metadata(&mut command).args([
        "--namespace=",
        "--leader-elect=false",
        "--diagnostics-address=0",
        "--health-addr=0",
        "--v=0",
        "--webhook-cert-dir=tmp/k8s-webhook-server/serving-certs",
        &format!("--webhook-port={}", webhook.port()),
    ]);
    let mut process = Server::start(&mut command, &plane.folder)?;
    process.wait_until(|| Ok(TcpStream::connect(webhook)?))?;
    mark_ready(plane, namespace, name)?;
    Ok(process)
}

/// A token of the ServiceAccount that a Deployment runs as.
pub fn token_of(plane: &ControlPlane, namespace: &str, deployment: &str) -> Result<String> {
    let template = until(deployment, || template(plane, namespace, deployment))?;
    plane.token(namespace, text(&template["spec"]["serviceAccountName"]))
}

/// Marks a Deployment's pods as ready, and waits until its status says so.
pub fn mark_ready(plane: &ControlPlane, namespace: &str, name: &str) -> Result<()> {
    until(&format!("{namespace}/{name} to be ready"), || {
        let found = deployment(plane, namespace, name)?;
        Pod::mark_ready(plane, namespace, &found["spec"]["template"])?;
        let status = &found["status"];
        let conditions = items(&status["conditions"]);
        ensure!(status["readyReplicas"].is_number(), "{conditions:?}");
        Ok(())
    })
}

fn template(plane: &ControlPlane, namespace: &str, name: &str) -> Result<Value> {
    Ok(deployment(plane, namespace, name)?["spec"]["template"].take())
}

fn deployment(plane: &ControlPlane, namespace: &str, name: &str) -> Result<Value> {
    (plane.api).get(&format!(
        "/apis/apps/v1/namespaces/{namespace}/deployments/{name}"
    ))
}
