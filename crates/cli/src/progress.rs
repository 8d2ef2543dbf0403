//! A status line on a terminal, once a run has lasted long enough to need one.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(200);

/// While it has a length it counts files, and otherwise says "checking". Dropping it clears the line.
pub fn start() -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{status}")?.with_key("status", status);
    let progress = ProgressBar::no_length().with_style(style);
    progress.enable_steady_tick(REDRAW_EVERY);
    Ok(progress)
}

fn status(state: &ProgressState, line: &mut dyn Write) {
    let (number, seconds) = (state.pos(), state.elapsed().as_secs());
    // The run goes on without its status line.
    let _ = match state.len() {
        _ if state.elapsed() < QUIET_FOR => Ok(()),
        Some(total) => write!(line, "reading file {number} of {total} ({seconds} s)"),
        None => write!(line, "checking ({seconds} s)"),
    };
}
