//! A registry on loopback that holds what `make push` publishes.

use std::collections::HashMap;
use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use fleetwarden_host::{Host, Module, Options};
use serde_json::{Value, json};

use crate::rig::{Ran, Server, free_address, text};

pub struct Registry {
    pub address: SocketAddr,
    folder: PathBuf,
    compiled: HashMap<(String, Duration), Module>,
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

    /// Pulls and compiles the module at a `registry://` URL, once for each time limit.
    pub fn pull(&mut self, url: &str, time_limit: Duration) -> Result<Module> {
        let key = (url.to_owned(), time_limit);
        if let Some(module) = self.compiled.get(&key) {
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
        let host = Host::new(Options {
            time_limit,
            ..Options::default()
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
