//! `fleetwarden test`: runs cases.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use fleetwarden_check::{Case, CaseOutcome, RunStatus, printable};

use crate::console::{self, GREEN, RED};
use crate::files;

/// Runs cases: requests, with the findings that each must give
#[derive(clap::Args)]
pub struct Args {
    /// Case files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show the findings of every step, also where it passes
    #[arg(short, long)]
    verbose: bool,
}

pub fn run(args: &Args) -> anyhow::Result<RunStatus> {
    let (mut passed, mut failed, mut unreadable) = (0, 0, 0);
    for path in &args.paths {
        let found = files::find(path, &["yaml", "yml"], &[]);
        if found.is_empty() {
            console::error(&format!("{} holds no case", path.display()));
            unreadable += 1;
        }
        for file in found {
            let file = file.map_err(|(at, cause)| anyhow!("cannot read {}: {cause}", at.display()));
            match file.and_then(|file| run_file(&file, args.verbose)) {
                Ok((text, has_passed)) => {
                    console::print(&text)?;
                    *if has_passed { &mut passed } else { &mut failed } += 1;
                }
                Err(error) => {
                    console::error(&format!("{error:#}"));
                    unreadable += 1;
                }
            }
        }
    }
    let (status, rest) = match (failed, unreadable) {
        (0, 0) => (RunStatus::Passed, String::new()),
        (_, 0) => (RunStatus::Failed, String::new()),
        _ => (RunStatus::Incomplete, format!(", {unreadable} unreadable")),
    };
    console::print(&format!("\n{passed} passed, {failed} failed{rest}\n"))?;
    Ok(status)
}

/// What became of one case in words, and whether it passed.
fn run_file(path: &Path, verbose: bool) -> anyhow::Result<(String, bool)> {
    let name = files::name(path);
    let beside = |file: &str| files::read(&path.with_file_name(file)).map_err(|it| it.to_string());
    let case = files::load(path, |bytes| Case::read(bytes, &beside))?;
    let outcome = case.run();
    let title = printable(&case.title);
    let mut text = if outcome.passed() {
        format!("{GREEN}ok{GREEN:#}    {title}\n")
    } else {
        let name = printable(&name);
        format!("{RED}FAIL{RED:#}  {title}\n      {name} (- expected, + found)\n")
    };
    let shown = if verbose {
        transcript(&outcome)
    } else {
        Vec::new()
    };
    for line in outcome.failures().iter().chain(&shown) {
        text += &format!("      {}\n", printable(line));
    }
    Ok((text, outcome.passed()))
}

fn transcript(outcome: &CaseOutcome) -> Vec<String> {
    let steps = outcome.steps.iter().flat_map(|step| {
        let findings = step.findings.iter();
        let findings = findings.map(|(_, it)| format!("  {} {}", it.level, it.message()));
        std::iter::once(step.summary.clone()).chain(findings)
    });
    steps.collect()
}
