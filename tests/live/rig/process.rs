//! Other programs: servers that stop when dropped, and commands that run to their end.

use std::fs::{self, File};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU16, Ordering};

use anyhow::{Context, Result, anyhow, ensure};

use super::{Ran, until};

/// A running server, whose output goes to a log.
pub struct Server {
    name: String,
    child: Child,
    log: PathBuf,
}

impl Server {
    /// Starts `command`, with its log in `folder`.
    pub fn start(command: &mut Command, folder: &Path) -> Result<Self> {
        let name = command.get_program().to_string_lossy().into_owned();
        let log = folder.join(format!("{name}.log"));
        let file = File::options().create(true).append(true).open(&log)?;
        let child = command
            .stdin(Stdio::null())
            .stdout(file.try_clone()?)
            .stderr(file)
            .spawn()
            .with_context(|| format!("cannot start {name}; `make e2e` installs it"))?;
        Ok(Self { name, child, log })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// How the program ended, if it has.
    pub fn exit_status(&mut self) -> Result<Option<ExitStatus>> {
        Ok(self.child.try_wait()?)
    }

    /// Waits until `probe` succeeds, and fails at once if the server exits first.
    pub fn wait_until<T>(&mut self, mut probe: impl FnMut() -> Result<T>) -> Result<T> {
        until(&self.name, || match self.child.try_wait()? {
            Some(status) => Ok(Err(anyhow!("{} ended with {status}", self.name))),
            None => probe().map(Ok),
        })
        .flatten()
        .with_context(|| self.end_of_log())
    }

    fn end_of_log(&self) -> String {
        let log = fs::read_to_string(&self.log).unwrap_or_default();
        let mut lines: Vec<_> = log.lines().rev().take(15).collect();
        lines.reverse();
        format!("{} ends:\n{}", self.log.display(), lines.join("\n"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

/// A free loopback address. Its port is below those that Linux gives to outgoing connections, and
/// those of Cluster API's in-memory clusters, so none of them takes it before its server starts.
pub fn free_address() -> Result<SocketAddr> {
    static NEXT: AtomicU16 = AtomicU16::new(10_000);
    (0..1000)
        .map(|_| SocketAddr::from((Ipv4Addr::LOCALHOST, NEXT.fetch_add(1, Ordering::Relaxed))))
        .find(|address| TcpListener::bind(address).is_ok())
        .context("no port is free")
}

/// Upstream's programs listen on every address, and some call out as they start.
pub fn require_loopback_only(program: &str) -> Result<()> {
    let mut ip = Command::new("ip");
    let links = Ran::command(ip.args(["-brief", "link", "show", "up"]), "")?.succeeds()?;
    ensure!(
        links.lines().all(|link| link.starts_with("lo ")),
        "{program} must not reach a network. Run the tests through make, which cuts it off."
    );
    Ok(())
}
