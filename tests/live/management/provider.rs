//! A provider of Cluster API: installed from its checkout, and run as its Deployment.

use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::variables;
use crate::rig::{
    Certificate, ControlPlane, Pod, Ran, Route, Server, free_address, require_loopback_only, until,
};
use crate::upstream::{self, CLUSTER_API_SOURCE};

pub struct Provider {
    /// The variable that names the provider's checkout.
    pub source: &'static str,
    /// The folder of the provider's kustomization, in the checkout.
    pub kustomization: &'static str,
    /// The prefix of the names of the provider's objects.
    pub prefix: &'static str,
    pub program: &'static str,
}

pub const CORE: Provider = Provider {
    source: CLUSTER_API_SOURCE,
    kustomization: "core/config/default",
    prefix: "capi",
    program: upstream::CORE_MANAGER,
};

/// A running manager, which stops when dropped.
pub struct Manager {
    /// The address on which the manager's webhooks listen.
    pub address: SocketAddr,
    _process: Server,
    _route: Route,
}

/// One certificate for these providers' webhooks. The API servers trust it, so none needs
/// cert-manager to inject it.
pub fn certificate(folder: &Path, providers: &[&Provider]) -> Result<Certificate> {
    let name =
        |provider: &&Provider| format!("{}.{}.svc", provider.service(), provider.namespace());
    Certificate::create_for(folder, &Vec::from_iter(providers.iter().map(name)))
}

impl Provider {
    /// The provider's manifests, with their variables still in them.
    pub fn components(&self, plane: &ControlPlane) -> Result<String> {
        // A kustomization can name remote files.
        require_loopback_only("kustomize")?;
        let folder = upstream::source(self.source)?.join(self.kustomization);
        Ran::command(plane.client("kubectl").arg("kustomize").arg(folder), "")?.succeeds()
    }

    /// Installs the provider without clusterctl, with these values for its variables.
    pub fn install(
        &self,
        plane: &ControlPlane,
        certificate: &Certificate,
        values: &[(&str, &str)],
    ) -> Result<()> {
        let manifests = variables::substitute(&self.components(plane)?, values)?;
        super::with_cert_manager(plane, certificate, || {
            let line = "kubectl apply --server-side --filename -";
            plane.run(line, &manifests)?.succeeds().map(drop)
        })
    }

    pub fn start(&self, plane: &ControlPlane) -> Result<Manager> {
        self.start_with(plane, |_| {})
    }

    /// Starts the manager, once `adjust` has added to its arguments and its environment.
    pub fn start_with(
        &self,
        plane: &ControlPlane,
        adjust: impl FnOnce(&mut Command),
    ) -> Result<Manager> {
        let (prefix, namespace) = (self.prefix, self.namespace());
        let path =
            format!("/apis/apps/v1/namespaces/{namespace}/deployments/{prefix}-controller-manager");
        let template = plane.api.get(&path)?["spec"]["template"].take();
        let Pod { root, mut command } = Pod::new(plane, &namespace, &template, self.program)?;
        let address = free_address()?;
        command
            // The in-memory backend needs no Docker, and must not find the machine's.
            .env("DOCKER_HOST", format!("unix://{}/none", root.display()))
            .args([
                "--leader-elect=false",
                "--diagnostics-address=0",
                "--health-addr=0",
                "--webhook-cert-dir=tmp/k8s-webhook-server/serving-certs",
                &format!("--webhook-port={}", address.port()),
            ]);
        adjust(&mut command);
        let mut process = Server::start(&mut command, &plane.folder)?;
        process.wait_until(|| Ok(TcpStream::connect(address)?))?;
        until("the manager's Deployment to be ready", || {
            Pod::mark_ready(plane, &namespace, &template)?;
            let status = &plane.api.get(&path)?["status"];
            ensure!(status["readyReplicas"] == 1, "{status}");
            Ok(())
        })?;
        Ok(Manager {
            address,
            _process: process,
            _route: self.route(plane, address)?,
        })
    }

    /// Routes this provider's webhooks to the manager at `address`.
    pub fn route(&self, plane: &ControlPlane, address: SocketAddr) -> Result<Route> {
        Route::new(&plane.api, &self.namespace(), &self.service(), address).context(self.program)
    }

    fn namespace(&self) -> String {
        format!("{}-system", self.prefix)
    }

    fn service(&self) -> String {
        format!("{}-webhook-service", self.prefix)
    }
}
