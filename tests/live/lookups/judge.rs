//! A policy-server with `ha-pdb` as the chart configures it, and what that process has used.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use fleetwarden_tests::root;
use serde_json::{Value, json};

use crate::installer::authorizer;
use crate::kubewarden::{NAMESPACE, audit, policy_server, webhooks};
use crate::rig::audit_log::{Event, Finding};
use crate::rig::{Api, ControlPlane, Server, text};

/// The label of the objects whose writes are judged.
pub const JUDGED: &str = "judged";

/// The unit in which Linux counts a process's CPU time.
const TICK: Duration = Duration::from_millis(10);

pub struct Judge {
    id: String,
    user: String,
    api: Api,
    server: Server,
}

impl Judge {
    pub fn start(plane: &ControlPlane) -> Result<Self> {
        let helm = format!(
            "helm template fleetwarden chart --namespace {NAMESPACE} --set registry=registry.example"
        );
        let rendered = plane.run(&helm, "")?.succeeds()?;
        let objects = rendered.split("\n---\n").map(str::as_bytes);
        let objects: Vec<Value> =
            (objects.map(fleetwarden_manifests::from_yaml)).collect::<Result<_, _>>()?;
        let server = objects
            .iter()
            .find(|object| object["kind"] == "PolicyServer");
        let spec = &server.context("the chart has no server")?["spec"];
        let component = "app.kubernetes.io/component";
        let policy =
            (objects.iter()).find(|object| object["metadata"]["labels"][component] == "ha-pdb");
        let mut policy = policy.context("the chart has no ha-pdb")?.clone();
        policy["spec"]["module"] =
            format!("file://{}", root().join("dist/ha-pdb.wasm").display()).into();
        policy["spec"]["objectSelector"] = json!({"matchLabels": {JUDGED: "true"}});

        plane.create_namespace(NAMESPACE)?;
        let account = text(&spec["serviceAccountName"]);
        for kind in ["ServiceAccount", "ClusterRole", "ClusterRoleBinding"] {
            for object in objects.iter().filter(|object| object["kind"] == kind) {
                plane.api.create(object)?;
            }
        }
        authorizer::settle(&plane.api)?;

        let id = webhooks::id(&policy);
        let entries = [(id.clone(), webhooks::entry(&policy))]
            .into_iter()
            .collect();
        let token = plane.token(NAMESPACE, account)?;
        let (server, address) = policy_server::start(&entries, spec, &[], &token, plane)?;
        webhooks::register(plane, &[(&policy, address)])?;
        Ok(Self {
            id,
            user: format!("system:serviceaccount:{NAMESPACE}:{account}"),
            api: Api::new(address, &plane.certificate, "")?,
            server,
        })
    }

    /// Asks about a valid object as the audit scanner does.
    pub fn audit(&self, object: &Value) -> Result<()> {
        let answer = self
            .api
            .post(&format!("/audit/{}", self.id), &audit::review(object))?;
        ensure!(
            answer["response"]["allowed"] == true,
            "the scan fails a sound object: {answer}"
        );
        Ok(())
    }

    /// The CPU time that policy-server spends while `work` runs.
    pub fn cpu_time(&self, work: impl FnOnce() -> Result<()>) -> Result<Duration> {
        let ticks = || -> Result<u32> {
            let stat = self.proc_file("stat")?;
            let user_and_system = stat.split(' ').skip(13).take(2);
            user_and_system.map(|ticks| Ok(ticks.parse::<u32>()?)).sum()
        };
        let before = ticks()?;
        work()?;
        Ok(TICK * (ticks()? - before))
    }

    pub fn peak_mebibytes(&self) -> Result<u64> {
        let status = self.proc_file("status")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let kibibytes = peak.context("no VmHWM")?.trim_end_matches("kB").trim();
        Ok(kibibytes.parse::<u64>()? / 1024)
    }

    /// The collections that policy-server has watched.
    pub fn watches<'a>(&self, events: &'a [Event]) -> BTreeSet<&'a str> {
        let is_its_watch =
            |event: &&Event| event.verb == "watch" && event.user.username == self.user;
        let watches = events.iter().filter(is_its_watch);
        watches
            .filter_map(|event| event.uri.split('?').next())
            .collect()
    }

    /// The number of writes that the API server admitted with no answer from the webhook.
    pub fn timeouts(&self, events: &[Event]) -> usize {
        let findings = events.iter().flat_map(Event::findings);
        findings
            .filter(|(finding, _)| matches!(finding, Finding::Unjudged { webhook } if webhook.starts_with(&self.id)))
            .count()
    }

    fn proc_file(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(format!(
            "/proc/{}/{name}",
            self.server.id()
        ))?)
    }
}
