//! The manual's helm and kubectl commands, as they are written.

use std::fs;
use std::os::unix::fs::symlink;

use anyhow::{Result, ensure};
use fleetwarden_tests::root;
use serde_json::json;

use super::objects::{Namespace, azure_machine};
use crate::kubewarden::Kubewarden;
use crate::rig::Ran;

pub fn the_manuals_helm_commands_work(cluster: &mut Kubewarden) -> Result<()> {
    cluster.withdraw()?;
    let uninstall = "helm uninstall fleetwarden --namespace kubewarden --ignore-not-found";
    cluster.plane.run(uninstall, "")?.succeeds()?;
    // Neither the archive nor Kubewarden's charts are here, and without Kubewarden's controller no
    // policy becomes active.
    let is_wanted = |line: &str| {
        line.starts_with("helm ") && line.contains(" fleetwarden ") && !line.contains(".tgz")
    };
    let ran = run(cluster, "docs/install.md", is_wanted)?
        + run(cluster, "docs/guides/rollout.md", is_wanted)?
        + run(cluster, "docs/operations.md", is_wanted)?;
    ensure!(ran >= 7, "only {ran} commands were found");
    Ok(())
}

pub fn the_manuals_kubectl_commands_work(cluster: &mut Kubewarden) -> Result<()> {
    let here = Namespace::create(cluster, "east")?;
    cluster.deploy(&json!({}))?;
    here.apply(cluster, &[azure_machine("worker-1")])?
        .is_accepted()?;
    here.kubectl(cluster, "delete azuremachine/worker-1 --wait=false")?
        .is_accepted()?;
    let is_wanted = |line: &str| line.starts_with("kubectl ");
    let ran = run(cluster, "docs/guides/drains.md", is_wanted)?
        + run(cluster, "docs/guides/teardown.md", is_wanted)?;
    ensure!(ran >= 5, "only {ran} commands were found");
    here.kubectl(cluster, "get azuremachine/worker-1")?
        .fails_with("NotFound")?;
    cluster.judged_every_write()
}

/// Runs some lines of a page in a folder that has the chart, and counts them.
fn run(cluster: &Kubewarden, page: &str, is_wanted: impl Fn(&str) -> bool) -> Result<usize> {
    let folder = tempfile::tempdir()?;
    symlink(root().join("chart"), folder.path().join("chart"))?;
    fs::write(folder.path().join("values.yaml"), "policies: {}")?;
    let text = fs::read_to_string(root().join(page))?.replace("\\\n", "");
    let lines: Vec<_> = text.lines().filter(|line| is_wanted(line)).collect();
    for line in &lines {
        let mut shell = cluster.plane.client("sh");
        Ran::command(shell.args(["-c", line]).current_dir(&folder), "")?.succeeds()?;
    }
    Ok(lines.len())
}
