//! A status line on a terminal, once a run has lasted long enough to need one.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(200);

/// It says "checking" until it is told to count something. Dropping it clears the line.
pub fn start() -> ProgressBar {
    let progress = ProgressBar::no_length();
    count(&progress, "");
    progress.enable_steady_tick(REDRAW_EVERY);
    progress
}

/// Has it say, while it has a length, "`what` 3 of 8".
pub fn count(progress: &ProgressBar, what: &'static str) {
    let status = move |state: &ProgressState, line: &mut dyn Write| {
        let (number, seconds) = (state.pos(), state.elapsed().as_secs());
        // The run goes on without its status line.
        let _ = match state.len() {
            _ if state.elapsed() < QUIET_FOR => Ok(()),
            Some(total) => write!(line, "{what} {number} of {total} ({seconds} s)"),
            None => write!(line, "checking ({seconds} s)"),
        };
    };
    if let Ok(style) = ProgressStyle::with_template("{status}") {
        progress.set_style(style.with_key("status", status));
    }
}
