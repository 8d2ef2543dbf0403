//! `--verbose`: the log on standard error.

use std::io;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt;
use tracing_subscriber::prelude::*;

/// Shows the events of our own crates. Those of kube-rs and its HTTP stack stay off, since nothing
/// keeps credentials out of them.
pub fn start_log() {
    let lines = fmt::layer()
        .with_writer(io::stderr)
        .with_timer(fmt::time::uptime())
        .with_level(false)
        .with_target(false)
        .log_internal_errors(false);
    // A target is matched by its prefix, so this takes in `fleetwarden_render` too.
    let ours = Targets::new().with_target("fleetwarden", Level::DEBUG);
    // This fails only if a log has been started already.
    let _ = tracing_subscriber::registry()
        .with(lines)
        .with(ours)
        .try_init();
}
