//! The command's answers, on what Kubewarden's and Cluster API's own programs wrote.

use anyhow::{Result, ensure};
use serde_json::json;

use super::faults::HeldMachine;
use crate::answers::stuck::causes;
use crate::rig::{ControlPlane, items, program, text};

/// Requires that `report` fails only `expected`, which is written as `Kind/name [rule]`.
pub fn report_fails_only(plane: &ControlPlane, expected: &str) -> Result<()> {
    let (code, answer) = plane.ask("report", "")?;
    let failing = items(&answer["policies"])
        .iter()
        .flat_map(|policy| items(&policy["failing"]))
        .map(|failure| {
            let [kind, name, rule] = ["kind", "name", "rule"].map(|key| text(&failure[key]));
            format!("{kind}/{name} [{rule}]")
        });
    ensure!(code == 1 && failing.eq([expected]), "{answer:#}");
    Ok(())
}

pub fn stuck_names_the_hook(plane: &ControlPlane, held: &HeldMachine) -> Result<()> {
    let (code, answer) = plane.ask(&format!("stuck machine/{} --older-than 0s", held.name), "")?;
    let expected = format!("Machine/{} PreTerminateHook", held.name);
    ensure!(code == 1 && causes(&answer) == [expected], "{answer:#}");
    Ok(())
}

pub fn doctor_finds_nothing(plane: &ControlPlane) -> Result<()> {
    let (code, answer) = plane.ask("doctor", "")?;
    ensure!(code == 0, "{answer:#}");
    Ok(())
}

/// Marks the Namespaces and CRDs that `protected` calls unguarded, with the commands that it prints.
pub fn guard_what_protected_names(plane: &ControlPlane) -> Result<()> {
    let listing = plane
        .run(&format!("{} protected", program("debug")), "")?
        .succeeds()?;
    for command in listing
        .lines()
        .filter(|line| line.starts_with("  kubectl label "))
    {
        plane.run(command, "")?.is_accepted()?;
    }
    let (code, answer) = plane.ask("protected", "")?;
    let holds = items(&answer["protected"])
        .iter()
        .all(|row| row["holdsInOutage"] == true);
    ensure!(
        code == 0 && holds && answer["unguarded"] == json!([]),
        "{answer:#}"
    );
    Ok(())
}
