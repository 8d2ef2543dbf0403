//! The command's answers, on what Kubewarden's and Cluster API's own programs wrote.

use anyhow::{Result, ensure};

use super::faults::HeldMachine;
use crate::answers::stuck::causes;
use crate::rig::{ControlPlane, items, text};

/// `expected` is `Kind/name [rule]`.
pub fn report_fails_only(plane: &ControlPlane, expected: &str) -> Result<()> {
    let (code, answer) = plane.ask("report", "")?;
    let failing = items(&answer["policies"])
        .iter()
        .flat_map(|it| items(&it["failing"]))
        .map(|it| {
            let [kind, name, rule] = ["kind", "name", "rule"].map(|key| text(&it[key]));
            format!("{kind}/{name} [{rule}]")
        });
    ensure!(code == 1 && failing.eq([expected]), "{answer:#}");
    Ok(())
}

pub fn stuck_names_the_hook(plane: &ControlPlane, held: &HeldMachine) -> Result<()> {
    let (code, answer) = plane.ask("stuck", "")?;
    let expected = format!("Machine/{} PreTerminateHook", held.name);
    ensure!(code == 1 && causes(&answer) == [expected], "{answer:#}");
    Ok(())
}

pub fn doctor_finds_nothing(plane: &ControlPlane) -> Result<()> {
    let (code, answer) = plane.ask("doctor", "")?;
    ensure!(code == 0, "{answer:#}");
    Ok(())
}
