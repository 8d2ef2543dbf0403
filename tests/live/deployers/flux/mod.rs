//! Flux's source, kustomize and helm controllers.

mod deletions;
mod manifests;
mod renderings;

use std::net::TcpStream;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::objects::{self, CLUSTER};
use super::scenario::Scenario;
use super::{Tool, annotate, install_crds, start_controller};
use crate::rig::{Api, ControlPlane, Server, free_address, items, text, until};
use crate::upstream::{self, Need};

/// Each controller, with the variable that names its checkout.
const CONTROLLERS: [(&str, &str); 3] = [
    ("source-controller", "FLEETWARDEN_SOURCE_CONTROLLER_SOURCE"),
    (
        "kustomize-controller",
        "FLEETWARDEN_KUSTOMIZE_CONTROLLER_SOURCE",
    ),
    ("helm-controller", "FLEETWARDEN_HELM_CONTROLLER_SOURCE"),
];

const GIT_REPOSITORY: (&str, &str) = ("source.toolkit.fluxcd.io/v1", "GitRepository");
const KUSTOMIZATION: (&str, &str) = ("kustomize.toolkit.fluxcd.io/v1", "Kustomization");
const HELM_RELEASE: (&str, &str) = ("helm.toolkit.fluxcd.io/v2", "HelmRelease");

/// Flux puts this many characters of a commit's id into a chart's version.
const SHORT_COMMIT: usize = 12;

pub struct Flux {
    _controllers: Vec<Server>,
}

impl Tool for Flux {
    const NEEDS: &[Need] = &[
        Need::Program(CONTROLLERS[0].0),
        Need::Source(CONTROLLERS[0].1),
        Need::Program(CONTROLLERS[1].0),
        Need::Source(CONTROLLERS[1].1),
        Need::Program(CONTROLLERS[2].0),
        Need::Source(CONTROLLERS[2].1),
    ];
    const KINDS: &[(&str, &str)] = &[CLUSTER, ("v1", "ConfigMap")];

    fn start(plane: &ControlPlane) -> Result<Self> {
        let crds = CONTROLLERS
            .map(|(_, variable)| Ok(upstream::source(variable)?.join("config/crd/bases")));
        install_crds(plane, &crds.into_iter().collect::<Result<Vec<_>>>()?)?;
        let (folder, storage) = (plane.folder.join("flux"), free_address()?);
        let mut controllers = Vec::new();
        for (program, _) in CONTROLLERS {
            let health = free_address()?;
            let mut arguments = format!(
                "--metrics-addr=0 --health-addr={health} --requeue-dependency=3s --max-retry-delay=5s"
            );
            if program == "source-controller" {
                arguments += &format!(
                    " --storage-path=. --storage-addr={storage} --storage-adv-addr={storage}"
                );
            }
            let mut controller =
                start_controller(plane, &folder.join(program), program, &arguments, &[])?;
            controller.wait_until(|| Ok(TcpStream::connect(health)?))?;
            controllers.push(controller);
        }
        Ok(Self {
            _controllers: controllers,
        })
    }

    fn scenarios() -> Vec<Scenario> {
        let all = [renderings::scenarios(), deletions::scenarios()];
        all.into_iter().flatten().collect()
    }

    fn sync(&self, api: &Api, scenario: &str, commit: &str) -> Result<()> {
        for source in objects::list(api, GIT_REPOSITORY, scenario)? {
            annotate(api, &source, "reconcile.fluxcd.io/requestedAt", commit)?;
        }
        until("Flux", || {
            // A Kustomization has changed its HelmReleases by the time it is ready, so it is read first.
            for kind in [KUSTOMIZATION, HELM_RELEASE] {
                let deployers = objects::list(api, kind, scenario)?;
                deployers
                    .iter()
                    .try_for_each(|deployer| require_done(deployer, commit))?;
            }
            Ok(())
        })
    }
}

/// Requires that a Kustomization or a HelmRelease has deployed a commit, or is held back for ever.
fn require_done(deployer: &Value, commit: &str) -> Result<()> {
    let (metadata, status) = (&deployer["metadata"], &deployer["status"]);
    let is_ready = items(&status["conditions"]).iter().any(|condition| {
        condition["type"] == "Ready"
            && condition["status"] == "True"
            && condition["observedGeneration"] == metadata["generation"]
    });
    let is_current =
        text(&status["lastAttemptedRevision"]).contains(commit.split_at(SHORT_COMMIT).0);
    let is_reconciling = items(&status["conditions"])
        .iter()
        .any(|condition| condition["type"] == "Reconciling");
    let is_held = deployer["spec"]["dependsOn"][0]["name"] == "never";
    ensure!(
        metadata["deletionTimestamp"].is_null()
            && (is_held || (is_ready && is_current && !is_reconciling)),
        "{} {} has {status}",
        deployer["kind"],
        metadata["name"]
    );
    Ok(())
}
