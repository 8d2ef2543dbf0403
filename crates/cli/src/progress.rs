//! A status line on a terminal, once a run has lasted long enough to need one.

use std::fmt::Write;
use std::time::Duration;

use fleetwarden_manifests::text::printable;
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

/// Has it say this, until it is told something else.
pub fn say(progress: &ProgressBar, what: String) {
    show(progress, move |_| printable(&what).into_owned());
}

/// Has it say, while it has a length, "`what` 3 of 8".
pub fn count(progress: &ProgressBar, what: &'static str) {
    show(progress, move |state| match state.len() {
        Some(total) => format!("{what} {} of {total}", state.pos()),
        None => "checking".to_owned(),
    });
}

fn show(
    progress: &ProgressBar,
    words: impl Fn(&ProgressState) -> String + Clone + Send + Sync + 'static,
) {
    let status = move |state: &ProgressState, line: &mut dyn Write| {
        if state.elapsed() >= QUIET_FOR {
            // The run goes on without its status line.
            let _ = write!(line, "{} ({} s)", words(state), state.elapsed().as_secs());
        }
    };
    if let Ok(style) = ProgressStyle::with_template("{status}") {
        progress.set_style(style.with_key("status", status));
    }
}
