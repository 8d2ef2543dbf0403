//! A registry on loopback that holds what `make push` publishes.

use std::collections::HashMap;
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result};
use fleetwarden_host::{Host, HostOptions, Module};
use serde_json::{Value, json};

use super::NAMESPACE;
use crate::installer::authorizer;
use crate::rig::{Certificate, ControlPlane, Ran, Server, free_address, text};

pub struct Registry {
    pub address: SocketAddr,
    folder: PathBuf,
    compiled: HashMap<(String, Duration), Module>,
    _server: Server,
}

impl Registry {
    /// Starts a registry, and publishes the modules and the chart.
    pub fn start(folder: &Path) -> Result<Self> {
        let registry = Self::empty(folder)?;
        registry.publish()?;
        Ok(registry)
    }

    pub fn empty(folder: &Path) -> Result<Self> {
        Self::serve(folder, json!({}))
    }

    /// Starts an empty registry for a program that refuses plain HTTP.
    pub fn over_tls(folder: &Path, certificate: &Certificate) -> Result<Self> {
        let tls = json!({"certificate": certificate.file, "key": certificate.key_file});
        Self::serve(folder, json!({"tls": tls}))
    }

    fn serve(folder: &Path, mut http: Value) -> Result<Self> {
        let address = free_address()?;
        http["addr"] = json!(address);
        let config = json!({
            "version": 0.1, "log": {"level": "warn"}, "storage": {"inmemory": {}}, "http": http,
        });
        let file = folder.join("registry.yml");
        fs::write(&file, config.to_string())?;
        let mut server = Server::start(
            Command::new("docker-registry").arg("serve").arg(file),
            folder,
        )?;
        server.wait_until(|| Ok(TcpStream::connect(address)?))?;
        Ok(Self {
            address,
            folder: folder.to_owned(),
            compiled: HashMap::new(),
            _server: server,
        })
    }

    /// Runs `make push`.
    pub fn publish(&self) -> Result<()> {
        let mut push = Command::new("make");
        push.current_dir(fleetwarden_tests::root())
            .env("DOCKER_CONFIG", &self.folder);
        // Cargo set these for the tests. ring's build script watches them, and would run again.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                push.env_remove(name);
            }
        }
        push.args(["push", "INSECURE=1", &format!("REGISTRY={}", self.path())]);
        Ran::command(&mut push, "")?.succeeds().map(drop)
    }

    /// Puts a file of the registry's folder under a `name:tag`.
    pub fn plant(&self, file: &str, tagged: &str) -> Result<()> {
        self.oras(&["push", &format!("{}/{tagged}", self.path()), file])
            .map(drop)
    }

    /// Fetches the OCI manifest at `reference`, and fails if there is none.
    pub fn manifest(&self, reference: &str) -> Result<Value> {
        Ok(serde_json::from_str(
            &self.oras(&["manifest", "fetch", reference])?,
        )?)
    }

    /// The chart's `registry` value.
    pub fn path(&self) -> String {
        format!("{}/fleetwarden", self.address)
    }

    /// Installs or upgrades the published chart with these values. Gives its policies.
    pub fn install_chart(&self, plane: &ControlPlane, values: &Value) -> Result<Vec<Value>> {
        let registry = self.path();
        let helm = format!(
            "helm upgrade --install fleetwarden oci://{registry}/fleetwarden --plain-http \
             --namespace {NAMESPACE} --reset-values --set registry={registry} --values -"
        );
        plane.run(&helm, &values.to_string())?.succeeds()?;
        authorizer::settle(&plane.api)?;
        super::policies(plane)
    }

    /// Pulls and compiles the module at a `registry://` URL, once for each time limit.
    pub fn pull(&mut self, url: &str, time_limit: Duration) -> Result<Module> {
        let key = (url.to_owned(), time_limit);
        if let Some(module) = self.compiled.get(&key) {
            return Ok(module.clone());
        }
        let reference = url
            .strip_prefix("registry://")
            .filter(|reference| reference.starts_with(&self.path()));
        let reference = reference.with_context(|| format!("{url} is not in {}", self.path()))?;
        let manifest = self.manifest(reference)?;
        let (repository, _tag) = reference.rsplit_once(':').unwrap_or_default();
        let layer = format!("{repository}@{}", text(&manifest["layers"][0]["digest"]));
        self.oras(&["blob", "fetch", "--output=pulled.wasm", &layer])?;
        let host = Host::new(HostOptions {
            time_limit,
            ..HostOptions::default()
        })?;
        let module = host.load(&fs::read(self.folder.join("pulled.wasm"))?)?;
        self.compiled.insert(key, module.clone());
        Ok(module)
    }

    fn oras(&self, arguments: &[&str]) -> Result<String> {
        let mut oras = Command::new("oras");
        oras.current_dir(&self.folder)
            .env("DOCKER_CONFIG", &self.folder);
        Ran::command(oras.args(arguments).arg("--plain-http"), "")?.succeeds()
    }
}
