//! A docker-registry on loopback, and commands that know no credentials but its own.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::Run;

/// The user `alice`, whose password is `secret`.
const HTPASSWD: &str = "alice:$2b$04$XMjFdhUFertCgoLtwjh51eGRCrtE.3v5oZhCmdsbllZTEe731Ym1S\n";

pub struct Registry {
    pub host: String,
    folder: TempDir,
    process: Child,
}

impl Registry {
    pub fn open() -> Self {
        Self::start(false)
    }

    pub fn with_password() -> Self {
        Self::start(true)
    }

    fn start(has_password: bool) -> Self {
        let folder = TempDir::new().unwrap();
        let file = |name| folder.path().join(name);
        let address = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let mut config = json!({
            "version": "0.1",
            "storage": {"filesystem": {"rootdirectory": file("storage")}},
            "http": {"addr": address},
        });
        if has_password {
            fs::write(file("htpasswd"), HTPASSWD).unwrap();
            config["auth"] = json!({"htpasswd": {"realm": "test", "path": file("htpasswd")}});
        }
        fs::write(file("registry.yml"), config.to_string()).unwrap();
        let process = Command::new("docker-registry")
            .arg("serve")
            .arg(file("registry.yml"))
            .stdout(Stdio::null())
            .stderr(File::create(file("log")).unwrap())
            .spawn()
            .expect("docker-registry; run `make e2e`");
        let registry = Self {
            host: address.to_string(),
            folder,
            process,
        };
        for _ in 0..600 {
            if TcpStream::connect(address).is_ok() {
                return registry;
            }
            sleep(Duration::from_millis(50));
        }
        panic!(
            "no registry: {:?}",
            fs::read_to_string(registry.file("log"))
        );
    }

    /// The path that the tests push to.
    pub fn path(&self) -> String {
        format!("{}/team/policies", self.host)
    }

    /// A file in the test's folder, which is also `DOCKER_CONFIG`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Where the registry keeps a repository.
    pub fn storage(&self, name: &str) -> PathBuf {
        self.file("storage/docker/registry/v2/repositories/team/policies")
            .join(name)
    }

    /// A program with its arguments, which hold no spaces.
    pub fn tool(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        self.confine(command)
    }

    /// `cargo xtask push`, without `--insecure`.
    pub fn push_securely(&self) -> Command {
        let mut command = self.confine(crate::xtask());
        command.arg("push").arg(self.path());
        command
    }

    pub fn push(&self) -> Command {
        let mut command = self.push_securely();
        command.arg("--insecure");
        command
    }

    pub fn manifest(&self, name_and_tag: &str) -> Value {
        let fetch = format!(
            "oras manifest fetch --plain-http {}/{name_and_tag}",
            self.path()
        );
        serde_json::from_str(&self.tool(&fetch).succeeds()).unwrap()
    }

    pub fn stop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }

    fn confine(&self, mut command: Command) -> Command {
        let folder = self.folder.path();
        command.current_dir(folder).env("COSIGN_PASSWORD", "");
        command.env("HOME", folder).env("DOCKER_CONFIG", folder);
        command.env("NO_PROXY", "127.0.0.1");
        command
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        self.stop();
    }
}
