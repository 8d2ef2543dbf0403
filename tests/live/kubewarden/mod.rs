//! A cluster with Kubewarden, less its controller, whose part the tests play.
//!
//! Helm installs the chart, and the policies that it made become webhooks. Those are answered by
//! policy-server if that is on PATH, and otherwise by the test host. [`Installation`] is the whole
//! of Kubewarden, for those who have its programs.

pub mod audit;
pub mod crds;
pub mod https;
mod installation;
mod lagging;
pub mod policy_server;
mod registry;
mod scanner;
mod test_host;
pub mod webhooks;

use std::fs;
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fleetwarden_tests::root;
use serde_json::{Map, Value, json};

pub use self::https::Https;
pub use self::installation::Installation;
use self::lagging::Lagging;
pub use self::registry::Registry;
pub use self::scanner::{ReportKind, Scan};
use crate::rig::{Api, ControlPlane, Options, text};
use crate::upstream;

pub const NAMESPACE: &str = "kubewarden";
const POLICY_SERVER: &str = "policy-server";
const AUDIT_SCANNER: &str = "audit-scanner";

/// How far the test host's lists are behind, unless a test chooses.
const LAG: Duration = Duration::from_millis(500);

pub struct Kubewarden {
    /// The ClusterAdmissionPolicies in force.
    policies: Vec<Value>,
    webhook: Option<Webhook>,
    /// The API server's failure counters when the policies came into force.
    failures: Vec<String>,
    registry: Registry,
    pub plane: ControlPlane,
}

/// A running policy-server or test host.
struct Webhook {
    api: Api,
    address: SocketAddr,
    _server: Box<dyn Send>,
}

impl Kubewarden {
    /// Starts a cluster and a registry, and publishes the modules and the chart.
    pub fn start() -> Result<Self> {
        let policy = fs::read_to_string(root().join("examples/audit-policy.yaml"))?;
        let options = Options {
            audit_policy: Some(&policy),
            ..Options::default()
        };
        let plane = ControlPlane::start_with("admission", options)?;
        crds::install(&plane)?;
        plane.create_namespace(NAMESPACE)?;
        for line in [
            format!("kubectl --namespace {NAMESPACE} create serviceaccount {POLICY_SERVER}"),
            // This is all that Kubewarden grants its scanner. The chart must grant the rest.
            format!(
                "kubectl create clusterrolebinding audit --clusterrole view --serviceaccount {NAMESPACE}:{AUDIT_SCANNER}"
            ),
        ] {
            plane.run(&line, "")?.succeeds()?;
        }
        plane.api.create(&scanner_job())?;
        Ok(Self {
            policies: Vec::new(),
            webhook: None,
            failures: Vec::new(),
            registry: Registry::start(&plane.folder)?,
            plane,
        })
    }

    pub fn is_test_host() -> bool {
        !fleetwarden_tests::is_on_path(upstream::POLICY_SERVER)
    }

    /// Installs or upgrades the chart with these values, and puts its policies in force.
    pub fn deploy(&mut self, values: &Value) -> Result<()> {
        self.deploy_lagging(values, LAG)
    }

    /// Deploys as [`Self::deploy`] does, with lists that are `lag` behind. Only the test host can
    /// lag.
    pub fn deploy_lagging(&mut self, values: &Value, lag: Duration) -> Result<()> {
        self.withdraw()?;
        self.policies = self.registry.install_chart(&self.plane, values)?;
        self.put_in_force(lag)
    }

    /// Replaces the server with one that has looked nothing up yet.
    pub fn restart(&mut self) -> Result<()> {
        self.stop_webhook();
        self.put_in_force(LAG)
    }

    fn put_in_force(&mut self, lag: Duration) -> Result<()> {
        let entries = self
            .policies
            .iter()
            .map(|policy| (webhooks::id(policy), webhooks::entry(policy)));
        let entries = entries.collect();
        let webhook = self.serve(&entries, &self.server_spec()?, lag)?;
        let served: Vec<_> =
            (self.policies.iter().map(|policy| (policy, webhook.address))).collect();
        webhooks::register(&self.plane, &served)?;
        self.webhook = Some(webhook);
        self.failures = webhooks::failures(&self.plane.api)?;
        Ok(())
    }

    /// Takes every policy out of force, as before Kubewarden was installed.
    pub fn withdraw(&mut self) -> Result<()> {
        webhooks::register(&self.plane, &[])?;
        self.webhook = None;
        Ok(())
    }

    /// Stops the server, and leaves the webhooks that point at it.
    pub fn stop_webhook(&mut self) {
        self.webhook = None;
    }

    /// Fails if a write got past a policy because its webhook or a match condition failed.
    pub fn judged_every_write(&self) -> Result<()> {
        let now = webhooks::failures(&self.plane.api)?;
        let new: Vec<_> = now
            .iter()
            .filter(|failure| !self.failures.contains(failure))
            .collect();
        ensure!(new.is_empty(), "writes went unjudged: {new:#?}");
        Ok(())
    }

    /// Replaces the server with a stand-alone one, which runs the chart's policies.yml for a raw
    /// policy.
    pub fn serve_raw(&mut self, policy: &str) -> Result<()> {
        self.deploy(&json!({"policies": {policy: {}}}))?;
        self.withdraw()?;
        let path = format!("/api/v1/namespaces/{NAMESPACE}/configmaps/fleetwarden-{policy}");
        let file = &self.plane.api.get(&path)?["data"]["policies.yml"];
        let entries = fleetwarden_manifests::from_yaml(text(file).as_bytes())?;
        self.webhook = Some(self.serve(&entries, &default_server_spec(), LAG)?);
        Ok(())
    }

    /// Posts to the server, and gives the `response` in its answer.
    pub fn ask(&self, path: &str, review: &Value) -> Result<Value> {
        let webhook = self.webhook.as_ref().context("no server runs")?;
        Ok(webhook.api.post(path, review)?["response"].take())
    }

    /// The spec of the PolicyServer that the policies name.
    fn server_spec(&self) -> Result<Value> {
        let servers = (self.plane.api).list("policies.kubewarden.io/v1", "PolicyServer")?;
        let named = servers.into_iter().find(|server| {
            let mut policies = self.policies.iter();
            policies.any(|policy| policy["spec"]["policyServer"] == server["metadata"]["name"])
        });
        Ok(named.map_or_else(default_server_spec, |mut server| server["spec"].take()))
    }

    /// Starts the PolicyServer with this `spec`. Its look-ups have just its account's RBAC.
    fn serve(
        &mut self,
        entries: &Map<String, Value>,
        spec: &Value,
        lag: Duration,
    ) -> Result<Webhook> {
        let plane = &self.plane;
        let token = &plane.token(NAMESPACE, text(&spec["serviceAccountName"]))?;
        let (server, address): (Box<dyn Send>, _) = if Self::is_test_host() {
            let world = Lagging::new(plane.api.with_token(token), plane.api.clone(), lag)?;
            let server =
                test_host::start(entries, spec, &mut self.registry, world, &plane.certificate)?;
            let address = server.address;
            (Box::new(server), address)
        } else {
            let (server, address) =
                policy_server::start(entries, spec, &[self.registry.address], token, plane)?;
            (Box::new(server), address)
        };
        Ok(Webhook {
            api: Api::new(address, &plane.certificate, "")?,
            address,
            _server: server,
        })
    }
}

/// The CronJob by which `doctor` recognises the audit scanner. Its schedule never fires.
pub fn scanner_job() -> Value {
    let pod = json!({
        "serviceAccountName": AUDIT_SCANNER, "restartPolicy": "Never",
        "containers": [{"name": AUDIT_SCANNER, "image": "registry.example/audit-scanner"}],
    });
    json!({
        "apiVersion": "batch/v1", "kind": "CronJob", "metadata": {"name": AUDIT_SCANNER, "namespace": NAMESPACE},
        "spec": {"schedule": "0 0 31 2 *", "jobTemplate": {"spec": {"template": {"spec": pod}}}},
    })
}

/// The fields of Kubewarden's default PolicyServer that matter to the tests.
fn default_server_spec() -> Value {
    json!({"serviceAccountName": POLICY_SERVER})
}

pub fn policies(plane: &ControlPlane) -> Result<Vec<Value>> {
    (plane.api).list("policies.kubewarden.io/v1", "ClusterAdmissionPolicy")
}
