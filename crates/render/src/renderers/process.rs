//! The renderers' processes and scratch folders, none of which may outlive the run.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{fs, io, thread};

/// How often a folder's removal is tried, while other threads may still be writing to it.
const REMOVAL_ATTEMPTS: usize = 100;

/// What must be cleaned up on a signal. The handler keeps the lock, so that nothing new can start.
static CLEANUP: Mutex<Cleanup> = Mutex::new(Cleanup {
    is_watched: false,
    folders: BTreeSet::new(),
    processes: BTreeSet::new(),
});

struct Cleanup {
    is_watched: bool,
    folders: BTreeSet<PathBuf>,
    processes: BTreeSet<u32>,
}

/// A folder that only this user may read, since copies of Secrets go there.
///
/// Write into it without `create_dir_all`, which would bring it back after a signal has removed it.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut cleanup = lock();
        if !cleanup.is_watched {
            watch_signals()?;
            cleanup.is_watched = true;
        }
        let path = builder.prefix("fleetwarden-").tempdir()?.keep();
        cleanup.folders.insert(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
        lock().folders.remove(&self.0);
    }
}

/// Runs a program, and gives what it prints. At the time limit it is killed with all that it has
/// started, and there is no output.
pub fn run(command: &mut Command, limit: Duration) -> io::Result<Option<Output>> {
    // A renderer that is killed cannot remove its own temporary files.
    let temporary = Scratch::new()?;
    command
        .env("TMPDIR", temporary.path())
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut cleanup = lock();
    let child = command.spawn()?;
    let id = child.id();
    cleanup.processes.insert(id);
    drop(cleanup);

    let (sender, receiver) = mpsc::channel();
    let waiter = thread::Builder::new().spawn(move || sender.send(child.wait_with_output()));
    let output = receiver.recv_timeout(limit).ok();
    if output.is_none() {
        kill(id);
    }
    lock().processes.remove(&id);
    waiter.and(output.transpose())
}

fn lock() -> MutexGuard<'static, Cleanup> {
    CLEANUP.lock().unwrap_or_else(PoisonError::into_inner)
}

fn remove(folder: &Path) {
    for _ in 0..REMOVAL_ATTEMPTS {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
    }
}

/// Installs a handler that cleans up on each terminating signal, and then lets the signal end the
/// process.
#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let watch = move || {
        if let Some(signal) = signals.forever().next() {
            let cleanup = lock();
            cleanup.processes.iter().copied().for_each(kill);
            cleanup.folders.iter().for_each(|folder| remove(folder));
            // This returns only for a signal that it does not know.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    thread::Builder::new().spawn(watch).map(drop)
}

/// Kills the process group that a process leads.
#[cfg(unix)]
fn kill(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};

    if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        // The group may have ended by itself.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// Other systems have no such signals.
#[cfg(not(unix))]
fn watch_signals() -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
fn kill(process: u32) {
    // The process may have ended by itself.
    let _ = Command::new("taskkill")
        .args(["/F", "/T", "/PID", &process.to_string()])
        .output();
}
