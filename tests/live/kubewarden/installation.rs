//! Kubewarden as its own charts install it, with its real controller and policy-server.

use std::net::{SocketAddr, TcpStream};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{NAMESPACE, Registry, ReportKind, webhooks};
use crate::installer::authorizer;
use crate::rig::{ControlPlane, Pod, Ran, Route, Server, free_address, items, text, until};
use crate::upstream::{self, KUBEWARDEN_CONTROLLER, KUBEWARDEN_SOURCE, POLICY_SERVER};

/// On a policy-server pod, the resourceVersion of the ConfigMap that it was made for.
const CONFIG_VERSION: &str = "kubewarden/config-version";

/// A running Kubewarden, which stops when dropped.
pub struct Installation {
    _controller: (Server, Route),
    policy_server: Option<(Server, Route, SocketAddr)>,
    pub(super) reports: ReportKind,
}

impl Installation {
    /// Installs Kubewarden's three charts, and tells its default PolicyServer of the registry.
    pub fn new(plane: &ControlPlane, registry: &Registry, reports: ReportKind) -> Result<Self> {
        let install = |chart: &str, values: Value| {
            let mut helm = plane.client("helm");
            helm.args(["install", chart])
                .arg(
                    upstream::source(KUBEWARDEN_SOURCE)?
                        .join("charts")
                        .join(chart),
                )
                .args(["--namespace", NAMESPACE, "--create-namespace", "--values=-"]);
            Ran::command(&mut helm, &values.to_string())?.succeeds()
        };
        install("kubewarden-crds", json!({"installPolicyReportCRDs": true}))?;
        let scanner = json!({"reportCRDsKind": reports});
        install("kubewarden-controller", json!({"auditScanner": scanner}))?;
        let controller = start_controller(plane)?;
        let server = json!({"insecureSources": [registry.address]});
        install("kubewarden-defaults", json!({"policyServer": server}))?;
        Ok(Self {
            _controller: controller,
            policy_server: None,
            reports,
        })
    }

    /// Installs or upgrades our chart, and returns once the controller has put it in force.
    pub fn deploy(
        &mut self,
        plane: &ControlPlane,
        registry: &Registry,
        values: &Value,
    ) -> Result<()> {
        let policies = registry.install_chart(plane, values)?;
        let template = self.start_policy_server(plane, &policies)?;
        Self::activate(plane, &template)
    }

    /// Starts the policy-server that the controller has configured for these policies, and gives
    /// its pod template.
    pub fn start_policy_server(
        &mut self,
        plane: &ControlPlane,
        policies: &[Value],
    ) -> Result<Value> {
        let server = &policies.first().context("the chart made no policy")?["spec"]["policyServer"];
        let name = format!("policy-server-{}", text(server));
        let template = until("the controller to configure policy-server", || {
            configured_template(plane, &name, policies)
        })?;

        // All replicas would be alike, so one process stands for them.
        let (address, readiness) = (free_address()?, free_address()?);
        let mut command = Pod::new(plane, NAMESPACE, &template, POLICY_SERVER)?.command;
        command
            .env("KUBEWARDEN_PORT", address.port().to_string())
            .env(
                "KUBEWARDEN_READINESS_PROBE_PORT",
                readiness.port().to_string(),
            );
        let mut process = Server::start(&mut command, &plane.folder)?;
        process.wait_until(|| Ok(TcpStream::connect(address)?))?;
        self.policy_server = None;
        let route = Route::new(&plane.api, NAMESPACE, &name, address)?;
        self.policy_server = Some((process, route, address));
        Ok(template)
    }

    /// Makes policy-server's pods ready, and returns once the controller has put every policy in force.
    pub fn activate(plane: &ControlPlane, template: &Value) -> Result<()> {
        until("every policy to be active", || {
            Pod::mark_ready(plane, NAMESPACE, template)?;
            super::policies(plane)?.iter().try_for_each(|policy| {
                let status = &policy["status"];
                let is_true = |condition: &Value| condition["status"] == "True";
                let is_current = items(&status["conditions"]).iter().all(is_true);
                ensure!(status["policyStatus"] == "active" && is_current, "{status}");
                Ok(())
            })
        })?;
        // This call returns once the API server has seen every earlier webhook.
        webhooks::register(plane, &[])
    }

    /// Stops policy-server, and leaves the webhooks that point at it.
    pub fn stop_policy_server(&mut self) {
        self.policy_server = None;
    }

    /// Where policy-server listens.
    pub fn address(&self) -> Result<SocketAddr> {
        let server = self.policy_server.as_ref();
        Ok(server.context("the chart is not deployed")?.2)
    }
}

fn start_controller(plane: &ControlPlane) -> Result<(Server, Route)> {
    authorizer::settle(&plane.api)?;
    let template = pod_template(plane, "kubewarden-controller")?;
    let mut command = Pod::new(plane, NAMESPACE, &template, KUBEWARDEN_CONTROLLER)?.command;
    let address = free_address()?;
    command.args([
        "--leader-elect=false",
        "--health-probe-bind-address=0",
        &format!("--webhook-server-port={}", address.port()),
    ]);
    let mut process = Server::start(&mut command, &plane.folder)?;
    process.wait_until(|| Ok(TcpStream::connect(address)?))?;
    let service = "kubewarden-controller-webhook-service";
    let route = Route::new(&plane.api, NAMESPACE, service, address)?;
    Ok((process, route))
}

fn pod_template(plane: &ControlPlane, deployment: &str) -> Result<Value> {
    let path = format!("/apis/apps/v1/namespaces/{NAMESPACE}/deployments/{deployment}");
    Ok(plane.api.get(&path)?["spec"]["template"].take())
}

/// The pod template of a policy-server whose ConfigMap has these policies, as they now are.
fn configured_template(plane: &ControlPlane, name: &str, policies: &[Value]) -> Result<Value> {
    let path = format!("/api/v1/namespaces/{NAMESPACE}/configmaps/{name}");
    let config = plane.api.get(&path)?;
    let entries: Value = serde_json::from_str(text(&config["data"]["policies.yml"]))?;
    for policy in policies {
        let entry = &entries[webhooks::id(policy)];
        let is_current = |key| entry[key] == policy["spec"][key];
        ensure!(is_current("module") && is_current("settings"), "{entries}");
    }
    let template = pod_template(plane, name)?;
    ensure!(
        template["metadata"]["labels"][CONFIG_VERSION] == config["metadata"]["resourceVersion"],
        "the Deployment is behind its ConfigMap"
    );
    Ok(template)
}
