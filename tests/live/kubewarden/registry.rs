//! A registry on loopback that holds what `make push` publishes.

use std::collections::HashMap;
use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use fleetwarden_host::{Host, Module, Options};
use serde_json::{Value, json};

use crate::rig::{PATIENCE, Ran, Server, free_address, text};

pub struct Registry {
    pub address: SocketAddr,
    folder: PathBuf,
    host: Host,
    compiled: HashMap<String, Module>,
    _server: Server,
}

impl Registry {
    pub fn start(folder: &Path) -> Result<Self> {
        let address = free_address()?;
        let config = json!({
            "version": 0.1, "log": {"level": "warn"}, "storage": {"inmemory": {}}, "http": {"addr": address},
        });
        let file = folder.join("registry.yml");
        fs::write(&file, config.to_string())?;
        let mut server = Server::start(
            Command::new("docker-registry").arg("serve").arg(file),
            folder,
        )?;
        server.wait_until(|| Ok(TcpStream::connect(address)?))?;
        let registry = Self {
            address,
            folder: folder.to_owned(),
            host: Host::new(Options {
                time_limit: PATIENCE,
                count_fuel: false,
            })?,
            compiled: HashMap::new(),
            _server: server,
        };
        let mut push = Command::new("make");
        push.current_dir(fleetwarden_tests::root())
            .env("DOCKER_CONFIG", folder);
        push.args([
            "push",
            "INSECURE=1",
            &format!("REGISTRY={}", registry.path()),
        ]);
        Ran::command(&mut push, "")?.succeeds()?;
        Ok(registry)
    }

    /// The chart's `registry` value.
    pub fn path(&self) -> String {
        format!("{}/fleetwarden", self.address)
    }

    /// Pulls and compiles the module at a `registry://` URL, once.
    pub fn pull(&mut self, url: &str) -> Result<Module> {
        if let Some(module) = self.compiled.get(url) {
            return Ok(module.clone());
        }
        let reference = url
            .strip_prefix("registry://")
            .filter(|it| it.starts_with(&self.path()));
        let reference = reference.with_context(|| format!("{url} is not in {}", self.path()))?;
        let manifest: Value = serde_json::from_str(&self.oras(&["manifest", "fetch", reference])?)?;
        let (repository, _tag) = reference.rsplit_once(':').unwrap_or_default();
        let layer = format!("{repository}@{}", text(&manifest["layers"][0]["digest"]));
        self.oras(&["blob", "fetch", "--output=pulled.wasm", &layer])?;
        let module = self
            .host
            .load(&fs::read(self.folder.join("pulled.wasm"))?)?;
        self.compiled.insert(url.to_owned(), module.clone());
        Ok(module)
    }

    fn oras(&self, arguments: &[&str]) -> Result<String> {
        let mut oras = Command::new("oras");
        oras.current_dir(&self.folder)
            .env("DOCKER_CONFIG", &self.folder);
        Ran::command(oras.args(arguments).arg("--plain-http"), "")?.succeeds()
    }
}
