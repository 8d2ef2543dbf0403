//! Cluster API's providers: installed by clusterctl from a checkout, and run as their Deployments.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::installer::authorizer;
use crate::kubewarden::crds;
use crate::rig::{Certificate, ControlPlane, Pod, Ran, Route, Server, free_address, text, until};
use crate::upstream::{self, CLUSTER_API_SOURCE, CLUSTERCTL};

pub struct Provider {
    /// clusterctl's name for the provider, its type, and the option of `clusterctl init` for that
    /// type.
    name: &'static str,
    type_: &'static str,
    option: &'static str,
    /// The provider's folder in the checkout.
    folder: &'static str,
    /// The prefix of the names of the provider's objects.
    prefix: &'static str,
    program: &'static str,
}

const CORE: Provider = Provider {
    name: "cluster-api",
    type_: "CoreProvider",
    option: "core",
    folder: "core",
    prefix: "capi",
    program: upstream::CORE_MANAGER,
};
const BOOTSTRAP: Provider = Provider {
    name: "kubeadm",
    type_: "BootstrapProvider",
    option: "bootstrap",
    folder: "bootstrap/kubeadm",
    prefix: "capi-kubeadm-bootstrap",
    program: upstream::BOOTSTRAP_MANAGER,
};
const CONTROL_PLANE: Provider = Provider {
    name: "kubeadm",
    type_: "ControlPlaneProvider",
    option: "control-plane",
    folder: "controlplane/kubeadm",
    prefix: "capi-kubeadm-control-plane",
    program: upstream::CONTROL_PLANE_MANAGER,
};
/// The infrastructure provider. Its manager listens on fixed ports, so only one can run at a time.
pub const INFRASTRUCTURE: Provider = Provider {
    name: "docker",
    type_: "InfrastructureProvider",
    option: "infrastructure",
    folder: "test/infrastructure/docker",
    prefix: "capd",
    program: upstream::INFRASTRUCTURE_MANAGER,
};
const ALL: [Provider; 4] = [CORE, BOOTSTRAP, CONTROL_PLANE, INFRASTRUCTURE];

/// A running manager, which stops when dropped.
pub struct Manager {
    /// The address on which the manager's webhooks listen.
    pub address: SocketAddr,
    _process: Server,
    _route: Route,
}

/// One certificate for all providers' webhooks. The API servers trust it, so none needs
/// cert-manager to inject it.
pub fn certificate(folder: &Path) -> Result<Certificate> {
    let names = ALL.map(|provider| format!("{}.{}.svc", provider.service(), provider.namespace()));
    Certificate::create_for(folder, &names)
}

/// clusterctl, with the providers of the checkout.
pub fn clusterctl(plane: &ControlPlane) -> Command {
    let mut command = plane.client(CLUSTERCTL);
    command
        .env("CLUSTERCTL_DISABLE_VERSIONCHECK", "true")
        .env("CLUSTER_TOPOLOGY", "true");
    command
}

/// Runs `clusterctl init`, and starts every manager but that of [`INFRASTRUCTURE`].
pub fn install(plane: &ControlPlane, certificate: &Certificate) -> Result<Vec<Manager>> {
    // clusterctl takes these for cert-manager, and so does not download it.
    for kind in ["Issuer", "Certificate"] {
        let api_version = "cert-manager.io/v1";
        (plane.api).create(&crds::definition((api_version, kind), "Namespaced"))?;
        until(kind, || plane.api.list(api_version, kind))?;
    }
    let source = upstream::source(CLUSTER_API_SOURCE)?;
    let metadata = fs::read(source.join("metadata.yaml"))?;
    let releases: serde_json::Value = fleetwarden_manifests::from_yaml(&metadata)?;
    let newest = &releases["releaseSeries"][0];
    let version = format!("v{}.{}.0", newest["major"], newest["minor"]);

    let (mut init, mut repositories) = (clusterctl(plane), Vec::new());
    init.arg("init");
    for provider in &ALL {
        let folder = plane.folder.join(provider.label()).join(&version);
        let components = folder.join("components.yaml");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("metadata.yaml"), &metadata)?;
        let mut kustomize = plane.client("kubectl");
        kustomize.arg("kustomize");
        kustomize.arg(source.join(provider.folder).join("config/default"));
        fs::write(&components, Ran::command(&mut kustomize, "")?.succeeds()?)?;
        repositories
            .push(json!({"name": provider.name, "type": provider.type_, "url": components}));
        init.arg(format!("--{}={}:{version}", provider.option, provider.name));
    }
    let config = plane.folder.join("clusterctl.yaml");
    fs::write(&config, json!({"providers": repositories}).to_string())?;
    Ran::command(init.arg("--config").arg(config), "")?.succeeds()?;

    for request in plane.api.list("cert-manager.io/v1", "Certificate")? {
        let name = text(&request["spec"]["secretName"]);
        plane.api.create(&json!({
            "apiVersion": "v1", "kind": "Secret",
            "metadata": {"name": name, "namespace": request["metadata"]["namespace"]},
            "stringData": {"tls.crt": certificate.pem, "tls.key": fs::read_to_string(&certificate.key_file)?},
        }))?;
    }
    authorizer::settle(&plane.api)?;
    let providers = [CORE, BOOTSTRAP, CONTROL_PLANE];
    providers
        .iter()
        .map(|provider| provider.start(plane))
        .collect()
}

impl Provider {
    pub fn start(&self, plane: &ControlPlane) -> Result<Manager> {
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

    /// The name that clusterctl requires of the provider's folder in a local repository.
    fn label(&self) -> String {
        match self.name {
            "cluster-api" => self.name.to_owned(),
            name => format!("{}-{name}", self.option),
        }
    }

    fn namespace(&self) -> String {
        format!("{}-system", self.prefix)
    }

    fn service(&self) -> String {
        format!("{}-webhook-service", self.prefix)
    }
}
