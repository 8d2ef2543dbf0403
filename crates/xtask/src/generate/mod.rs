//! Keeps the generated parts of the repository in step with the rules.

mod artifacthub;
pub mod chart;
mod gitattributes;
mod markers;
mod metadata;
mod names;
mod questions;
mod rules;
mod settings;
mod yaml;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fleetwarden_rules::PolicyName;

use crate::release::Release;
use crate::repo::{self, PolicyFolder};

/// The notice at the top of each file that is generated whole.
const NOTICE: &str = "Written by `make generate`. Do not edit.";

/// Rewrites every file that is stale, or with `check` fails if there is one.
pub fn run(check: bool) -> Result<()> {
    // The metadata is written first, because the other files are made from it.
    let metadata = metadata::files()?;
    update(&metadata, check)?;
    let mut others = files()?;
    others.push(gitattributes::file(metadata.iter().chain(&others)));
    update(&others, check)
}

fn update(files: &[(PathBuf, String)], check: bool) -> Result<()> {
    let mut stale = Vec::new();
    for (path, contents) in files {
        if fs::read_to_string(path).is_ok_and(|current| current == *contents) {
            continue;
        }
        let name = path.strip_prefix(repo::root()).unwrap_or(path).display();
        if check {
            stale.push(name.to_string());
        } else {
            repo::write(path, contents)?;
            println!("wrote {name}");
        }
    }
    ensure!(
        stale.is_empty(),
        "out of date: {}; run `make generate`",
        stale.join(", ")
    );
    Ok(())
}

/// Each other file with generated parts, and what it should hold.
fn files() -> Result<Vec<(PathBuf, String)>> {
    let (mut files, mut index) = (Vec::new(), String::new());
    for policy in PolicyFolder::all()? {
        let name: PolicyName = policy.name.parse()?;
        let mut parts = vec![("settings", settings::own_table(name))];
        if name == PolicyName::NamePattern {
            parts.push(("operators", names::operator_table()));
        } else {
            let explanations = name.load("{}")?.explain();
            parts.push(("rules", rules::sections(&explanations)));
            index += &rules::index(name, &explanations);
        }
        files.push(page(policy.file("README.md"), &parts)?);
    }
    let docs = repo::root().join("docs");
    let rules = [("rules", index), ("names", names::preset_tables())];
    files.push(page(docs.join("rules.md"), &rules)?);
    let keys = [("settings", settings::condition_model_table())];
    files.push(page(docs.join("conditions.md"), &keys)?);
    let release = Release::read()?;
    files.extend(artifacthub::files(&release)?);
    files.extend(chart::files(&release)?);
    Ok(files)
}

/// A Markdown page with its marked parts filled in.
fn page(path: PathBuf, parts: &[(&str, String)]) -> Result<(PathBuf, String)> {
    let text =
        markers::fill(&repo::read(&path)?, parts).with_context(|| path.display().to_string())?;
    Ok((path, text))
}
