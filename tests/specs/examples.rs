//! No example in the operators' own repositories is denied, unless its name is bad.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use fleetwarden_manifests::Reader;
use fleetwarden_rules::{Level, PolicyName};
use regex_lite::Regex;

use crate::{findings, name_pattern};

/// The variable that lists folders of examples, as PATH lists folders.
const VARIABLE: &str = "FLEETWARDEN_OPERATOR_EXAMPLES";

/// The kind and name of each example that has been read, and that the cloud would refuse.
const BAD_EXAMPLES: &[(&str, &str)] = &[
    // A storage account's name may have no hyphen.
    ("Account", "to-monitor"),
    // Nor may a dataset's.
    ("BigQueryDataset", "bigqueryanalyticshublisting-dep"),
];

#[test]
#[ignore = "needs the operators' examples, and runs under `make conformance`"]
fn no_example_with_a_good_name_is_denied() -> Result<()> {
    let folders = env::var_os(VARIABLE)
        .with_context(|| format!("{VARIABLE} is not set; see docs/testing.md"))?;
    let (policy, registration) = (name_pattern(), PolicyName::NamePattern.registration());
    // The operators' own tests fill in `$NAME` and `${Rand}` before they apply a file.
    let variable = Regex::new(r"\$\{[^}]*\}|\$[A-Z0-9_]+")?;
    let mut faults = Vec::new();
    for folder in env::split_paths(&folders) {
        let mut counts = BTreeMap::<&str, usize>::new();
        for path in yaml_files(&folder)? {
            let text = fs::read_to_string(&path)?;
            let text = variable.replace_all(&text, "sample12");
            let inputs = Reader::new("default").read("example.yaml", text.as_bytes());
            for manifest in &inputs.manifests {
                let id = &manifest.id;
                if !registration.has_optional(&id.group, &id.kind) {
                    continue;
                }
                let finding = findings(&policy, &manifest.json).into_iter().next();
                let outcome = match &finding {
                    None => "passed",
                    Some(finding) if finding.level == Level::Warn => "warned",
                    Some(_) if BAD_EXAMPLES.contains(&(&id.kind, &id.name)) => "rightly denied",
                    Some(finding) => {
                        faults.push(format!("{}: {id}: {}", path.display(), finding.cause));
                        "denied"
                    }
                };
                *counts.entry(outcome).or_default() += 1;
            }
        }
        ensure!(!counts.is_empty(), "{} has no example", folder.display());
        eprintln!("{}: {counts:?}", folder.display());
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn yaml_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()));
    for entry in entries? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(yaml_files(&path)?);
        } else if path.extension().is_some_and(|ending| ending == "yaml") {
            files.push(path);
        }
    }
    Ok(files)
}
