//! What `stuck` says of a hosted cluster, and following its advice.

use anyhow::{Context, Result, ensure};

use super::programs::as_person;
use crate::answers::stuck::causes;
use crate::rig::{ControlPlane, text, until};

/// Waits until `stuck` gives just this cause, written as `Kind/name Reason`, for `object`. Gives
/// the next step.
pub fn names(plane: &ControlPlane, object: &str, expected: &str) -> Result<String> {
    until(&format!("stuck to name {expected}"), || {
        let (code, answer) = plane.ask(&format!("stuck {object} --older-than 0s"), "")?;
        ensure!(code == 1 && causes(&answer) == [expected], "{answer:#}");
        let fix = text(&answer["stuck"][0]["causes"][0]["fix"]);
        Ok(fix.lines().next().unwrap_or_default().to_owned())
    })
}

/// Runs the command with which a next step ends, word for word.
pub fn follow(plane: &ControlPlane, step: &str) -> Result<()> {
    let (_, command) = (step.rsplit_once(": ")).with_context(|| format!("no command: {step}"))?;
    println!("        next: {command}");
    as_person(plane, command)?.is_accepted()
}
