//! The manual's upgrade, from a registry and a release that hold an earlier version.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fleetwarden_tests::root;
use serde_json::Value;

use crate::kubewarden::{NAMESPACE, Registry, crds};
use crate::rig::{ControlPlane, Ran, text};

/// The commits that were released, both as this version.
const RELEASED: [&str; 2] = ["088027f", "796b1fc"];
const OLD_VERSION: &str = "0.1.0";

/// The registry that the manual's commands name.
const EXAMPLE: &str = "registry.example/fleetwarden";

/// A shallow clone, or an unpacked archive, lacks the released charts.
pub fn has_history() -> bool {
    let has = |commit: &&str| git(&["cat-file", "-e", &format!("{commit}:chart")]).is_ok();
    RELEASED.iter().all(has)
}

pub fn the_manuals_upgrade_works_from_each_release() -> Result<()> {
    let plane = ControlPlane::start("upgrade")?;
    crds::install(&plane)?;
    plane.create_namespace(NAMESPACE)?;
    let registry = Registry::empty(&plane.folder)?;
    fs::write(plane.folder.join("old.wasm"), "\0asm of an earlier release")?;
    registry.plant("old.wasm", &format!("fleetwarden:{OLD_VERSION}"))?;
    for policy in fleetwarden_rules::PolicyName::ALL {
        registry.plant("old.wasm", &format!("{policy}:v{OLD_VERSION}"))?;
    }

    let [push, upgrade, rollback] = &commands()?;
    ensure!(
        *push == format!("make push REGISTRY={EXAMPLE}"),
        "the test does not know `{push}`"
    );
    registry.publish()?;
    for commit in RELEASED {
        let chart = released_chart(commit, &plane.folder)?;
        let install = format!(
            "helm install fleetwarden {chart} --namespace {NAMESPACE} \
             --set registry={},rollout=warn,policies.ha-pdb.minReplicas=3",
            registry.path()
        );
        plane.run(&install, "")?.succeeds()?;
        let before = modules(&plane)?;

        plane.run(upgrade, "")?.succeeds()?;
        let tag = format!(":v{}", env!("CARGO_PKG_VERSION"));
        for module in modules(&plane)? {
            ensure!(
                module.ends_with(&tag) && !before.contains(&module),
                "{commit}: {module}"
            );
            registry.manifest(module.trim_start_matches("registry://"))?;
        }
        let spec = |policy| spec_of(&plane, policy);
        let (budgets, marks) = (spec("ha-pdb")?, spec("deletion-protection")?);
        let is_kept =
            budgets["settings"]["minReplicas"] == 3 && budgets["settings"]["level"] == "warn";
        ensure!(is_kept, "{commit}: the stored values are lost: {budgets}");
        let is_enforced = marks["mode"] == "protect" && marks["settings"]["level"].is_null();
        ensure!(is_enforced, "{commit}: marks are not enforced: {marks}");

        plane.run(rollback, "")?.succeeds()?;
        ensure!(
            modules(&plane)? == before,
            "{commit}: the rollback has other modules"
        );
        plane
            .run(
                &format!("helm uninstall fleetwarden --namespace {NAMESPACE}"),
                "",
            )?
            .succeeds()?;
    }
    Ok(())
}

/// The commands in the manual's section on upgrading.
fn commands() -> Result<[String; 3]> {
    let page = fs::read_to_string(root().join("docs/operations.md"))?;
    let section = page
        .split("\n## ")
        .find(|section| section.starts_with("Upgrading"));
    let lines = section
        .context("the manual has no section on upgrading")?
        .lines();
    let commands = lines.filter(|line| line.starts_with("make ") || line.starts_with("helm "));
    let commands = Vec::from_iter(commands.map(String::from));
    commands
        .try_into()
        .map_err(|found| anyhow::anyhow!("expected three commands: {found:?}"))
}

fn released_chart(commit: &str, folder: &Path) -> Result<String> {
    let archive = format!("{}/{commit}.tgz", folder.display());
    let chart = format!("{commit}:chart");
    git(&[
        "archive",
        "--prefix=fleetwarden/",
        "--output",
        &archive,
        &chart,
    ])?;
    Ok(archive)
}

fn git(arguments: &[&str]) -> Result<String> {
    Ran::command(Command::new("git").current_dir(root()).args(arguments), "")?.succeeds()
}

fn modules(plane: &ControlPlane) -> Result<Vec<String>> {
    let policies = crate::kubewarden::policies(plane)?;
    ensure!(!policies.is_empty(), "the release has no policy");
    Ok(policies
        .iter()
        .map(|policy| text(&policy["spec"]["module"]).to_owned())
        .collect())
}

fn spec_of(plane: &ControlPlane, policy: &str) -> Result<Value> {
    let path = format!(
        "/apis/policies.kubewarden.io/v1/clusteradmissionpolicies/fleetwarden-{policy}-own"
    );
    Ok(plane.api.get(&path)?["spec"].take())
}
