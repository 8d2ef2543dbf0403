//! Argo CD's repo server, commit server, application controller and ApplicationSet controller.

mod application_sets;
mod deletions;
mod manifests;
mod renderings;

use std::env;
use std::net::{SocketAddr, TcpStream};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::objects::{self, CLUSTER};
use super::scenario::Scenario;
use super::{Tool, annotate, install_crds, start_controller};
use crate::rig::{Api, ControlPlane, Server, free_address, items, text, until};
use crate::upstream::{self, Need};

/// The one program, which takes its role from a variable.
const ARGOCD: &str = "argocd";
const REDIS: &str = "redis-server";
const SOURCE: &str = "FLEETWARDEN_ARGO_CD_SOURCE";

const NAMESPACE: &str = "argocd";
const APPLICATION: (&str, &str) = ("argoproj.io/v1alpha1", "Application");
const APPLICATION_SET: (&str, &str) = ("argoproj.io/v1alpha1", "ApplicationSet");

/// The controllers remove these annotations once they have looked at the repository again.
const REFRESH: &str = "argocd.argoproj.io/refresh";
const REFRESH_SET: &str = "argocd.argoproj.io/application-set-refresh";

pub struct ArgoCd {
    _servers: Vec<Server>,
    _scratch: TempDir,
}

impl Tool for ArgoCd {
    const NEEDS: &[Need] = &[
        Need::Program(ARGOCD),
        Need::Program(REDIS),
        Need::Source(SOURCE),
    ];
    const KINDS: &[(&str, &str)] = &[CLUSTER, ("v1", "ConfigMap"), APPLICATION];

    fn start(plane: &ControlPlane) -> Result<Self> {
        let checkout = upstream::source(SOURCE)?;
        let crds = checkout.join("manifests/crds");
        let files = ["application", "applicationset", "appproject"]
            .map(|kind| crds.join(format!("{kind}-crd.yaml")));
        install_crds(plane, &files)?;
        configure(plane)?;

        // The repo server calls a script that Argo CD's image has on its PATH.
        let path = format!("{}:{}", env::var("PATH")?, checkout.join("hack").display());
        // A socket's path must be short, and the repo server leaves folders that nobody may read.
        let scratch = TempDir::new()?;
        let mut servers = Vec::new();
        let mut start = |program, role: &str, address: SocketAddr, arguments: String| {
            let folder = plane.folder.join(NAMESPACE).join(role);
            let variables = [
                ("ARGOCD_BINARY_NAME", format!("argocd-{role}")),
                ("ARGOCD_FAKE_IN_CLUSTER", "true".into()),
                ("ARGOCD_GPG_ENABLED", "false".into()),
                (
                    "ARGOCD_ASK_PASS_SOCK",
                    scratch.path().join(role).display().to_string(),
                ),
                ("TMPDIR", scratch.path().display().to_string()),
                ("PATH", path.clone()),
            ];
            let mut server = start_controller(plane, &folder, program, &arguments, &variables)?;
            server.wait_until(|| Ok(TcpStream::connect(address)?))?;
            servers.push(server);
            anyhow::Ok(())
        };
        let listening = |address: SocketAddr| {
            let (port, metrics) = (address.port(), free_address()?.port());
            anyhow::Ok(format!(
                "--address=127.0.0.1 --port={port} --metrics-address=127.0.0.1 --metrics-port={metrics}"
            ))
        };
        let (redis, repos, commits) = (free_address()?, free_address()?, free_address()?);
        let (metrics, probes) = (free_address()?, free_address()?);
        start(
            REDIS,
            "redis",
            redis,
            format!("--bind 127.0.0.1 --port {}", redis.port()),
        )?;
        start(
            ARGOCD,
            "repo-server",
            repos,
            format!(
                "{} --redis={redis} --disable-tls --client-ca-path= --parallelismlimit=4",
                listening(repos)?
            ),
        )?;
        start(ARGOCD, "commit-server", commits, listening(commits)?)?;
        start(
            ARGOCD,
            "application-controller",
            metrics,
            format!(
                "--namespace={NAMESPACE} --redis={redis} --repo-server={repos} --repo-server-plaintext \
             --repo-server-timeout-seconds=600 --commit-server={commits} --hydrator-enabled --metrics-port={}",
                metrics.port()
            ),
        )?;
        start(
            ARGOCD,
            "applicationset-controller",
            probes,
            format!(
                "--namespace={NAMESPACE} --argocd-repo-server={repos} --repo-server-plaintext \
             --repo-server-timeout-seconds=600 --metrics-addr=0 --probe-addr={probes} --webhook-addr={}",
                free_address()?
            ),
        )?;
        Ok(Self {
            _servers: servers,
            _scratch: scratch,
        })
    }

    fn scenarios() -> Vec<Scenario> {
        let all = [
            renderings::scenarios(),
            application_sets::scenarios(),
            deletions::scenarios(),
        ];
        all.into_iter().flatten().collect()
    }

    fn sync(&self, api: &Api, scenario: &str, commit: &str) -> Result<()> {
        let applications_are_done = || {
            let mut applications = objects::list(api, APPLICATION, scenario)?;
            applications.retain(|application| {
                application["metadata"]["deletionTimestamp"].is_string()
                    || !has_lost_its_folder(application)
            });
            for application in &applications {
                let is_asked = !application["metadata"]["annotations"][REFRESH].is_null();
                if !is_asked && !has_seen(application, commit) {
                    annotate(api, application, REFRESH, "normal")?;
                }
            }
            (applications.iter()).try_for_each(|application| require_done(application, commit))
        };
        until("the Applications", applications_are_done)?;
        for set in objects::list(api, APPLICATION_SET, scenario)? {
            annotate(api, &set, REFRESH_SET, "true")?;
        }
        until("the ApplicationSets", || {
            for set in objects::list(api, APPLICATION_SET, scenario)? {
                ensure!(
                    set["metadata"]["annotations"][REFRESH_SET].is_null(),
                    "{}",
                    set["status"]
                );
            }
            Ok(())
        })?;
        until("the generated Applications", applications_are_done)
    }
}

/// Makes the objects without which Argo CD does not start, and a project that allows everything.
fn configure(plane: &ControlPlane) -> Result<()> {
    plane.create_namespace(NAMESPACE)?;
    let metadata = |name| json!({"name": name, "namespace": NAMESPACE, "labels": {"app.kubernetes.io/part-of": "argocd"}});
    for object in [
        json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata("argocd-cm")}),
        json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata("argocd-secret"), "stringData": {"server.secretkey": "made-up"}}),
        json!({
            "apiVersion": APPLICATION.0, "kind": "AppProject", "metadata": metadata("default"),
            "spec": {
                "sourceRepos": ["*"], "destinations": [{"server": "*", "namespace": "*"}],
                "clusterResourceWhitelist": [{"group": "*", "kind": "*"}],
            },
        }),
    ] {
        plane.api.create(&object)?;
    }
    Ok(())
}

/// Whether an Application's folder is gone, so that it can no longer be compared with anything.
fn has_lost_its_folder(application: &Value) -> bool {
    let mut conditions = items(&application["status"]["conditions"]).iter();
    conditions.any(|condition| text(&condition["message"]).contains("app path does not exist"))
}

/// Whether an Application has been compared with a commit, under the sources that it has now.
fn has_seen(application: &Value, commit: &str) -> bool {
    let (spec, status) = (&application["spec"], &application["status"]);
    let sync = &status["sync"];
    if spec["sourceHydrator"].is_object() {
        let hydrated = &status["sourceHydrator"]["lastSuccessfulOperation"];
        return hydrated["drySHA"] == commit && hydrated["hydratedSHA"] == sync["revision"];
    }
    let has_sources = ["source", "sources"]
        .iter()
        .all(|field| spec[field].is_null() || spec[field] == sync["comparedTo"][field]);
    has_sources && (sync["revision"] == commit || sync["revisions"][0] == commit)
}

/// Requires that an Application has seen a commit, and has synced all of it that it ever will.
fn require_done(application: &Value, commit: &str) -> Result<()> {
    let (metadata, status) = (&application["metadata"], &application["status"]);
    let automated = &application["spec"]["syncPolicy"]["automated"];
    let (operation, sync) = (&status["operationState"], &status["sync"]);
    let has_synced = operation["phase"] == "Succeeded"
        && ["revision", "revisions"]
            .iter()
            .all(|field| operation["syncResult"][field] == sync[field]);
    // Without `prune`, no sync starts for objects that are only left over.
    let is_left_over =
        |resource: &Value| resource["requiresPruning"] == true && automated["prune"] != true;
    let mut resources = items(&status["resources"]).iter();
    let is_in_sync = sync["status"] != "Unknown"
        && resources.all(|resource| resource["status"] != "OutOfSync" || is_left_over(resource));
    let is_idle = metadata["deletionTimestamp"].is_null()
        && application["operation"].is_null()
        && text(&operation["phase"]) != "Running";
    ensure!(
        is_idle
            && has_seen(application, commit)
            && (automated.is_null() || is_in_sync || has_synced),
        "Application {} has {status}",
        metadata["name"]
    );
    Ok(())
}
