//! A status line on a terminal, once a run has lasted long enough to need one.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::console;

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(200);
const WIDTH: usize = 48;

/// Dropping it clears the line.
pub struct Progress(Option<(Sender<String>, JoinHandle<()>)>);

impl Progress {
    pub fn start() -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let (sender, receiver) = mpsc::channel();
            (sender, thread::spawn(move || draw(&receiver)))
        }))
    }

    pub fn show(&self, activity: String) {
        if let Some((sender, _)) = &self.0 {
            // The run goes on without its status line.
            let _ = sender.send(activity);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn draw(activities: &Receiver<String>) {
    let started = Instant::now();
    let mut due = QUIET_FOR;
    let mut activity = String::new();
    loop {
        match activities.recv_timeout(due.saturating_sub(started.elapsed())) {
            Ok(next) => activity = next,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        let elapsed = started.elapsed();
        if elapsed >= due {
            let line = format!("{activity} ({} s)", elapsed.as_secs());
            console::eprint(&format!("\r{line:WIDTH$}"));
            due = elapsed + REDRAW_EVERY;
        }
    }
    if due > QUIET_FOR {
        console::eprint(&format!("\r{:WIDTH$}\r", ""));
    }
}
