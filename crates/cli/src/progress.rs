//! A status line on a terminal, once a run has lasted long enough to need one.

use std::fmt::Write;
use std::time::Duration;

use fleetwarden_manifests::text::printable;
use fleetwarden_render::Activity;
use indicatif::{ProgressBar, ProgressState, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_secs(1);
const REDRAW_EVERY: Duration = Duration::from_millis(200);

/// Starts the status line with the message "checking". Dropping the bar clears the line.
pub fn start() -> ProgressBar {
    // The lines of `--verbose` would run into the status line.
    if tracing::enabled!(tracing::Level::DEBUG) {
        return ProgressBar::hidden();
    }
    let progress = ProgressBar::no_length();
    show(&progress, Activity::Checking);
    progress.enable_steady_tick(REDRAW_EVERY);
    progress
}

/// Returns a callback that shows each activity on the status line.
pub fn follow(progress: &ProgressBar) -> impl Fn(Activity) + Sync {
    move |activity| show(progress, activity)
}

pub fn show(progress: &ProgressBar, activity: Activity) {
    let message = match activity {
        Activity::Reading { number, total } => format!("reading file {number} of {total}"),
        Activity::Rendering { done, total } => format!("rendering target {done} of {total}"),
        Activity::Checking => "checking".to_owned(),
    };
    set_message(progress, message);
}

/// Replaces the message on the status line.
pub fn set_message(progress: &ProgressBar, message: String) {
    let status = move |state: &ProgressState, line: &mut dyn Write| {
        if state.elapsed() >= QUIET_FOR {
            // The run goes on without its status line.
            let _ = write!(
                line,
                "{} ({} s)",
                printable(&message),
                state.elapsed().as_secs()
            );
        }
    };
    if let Ok(style) = ProgressStyle::with_template("{status}") {
        progress.set_style(style.with_key("status", status));
    }
}
