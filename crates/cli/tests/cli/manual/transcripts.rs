//! A `console` block is run, and must print what it shows.

use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use std::{env, fs, iter};

use super::page::{Block, Page};
use crate::{Folder, repository};

/// The environment variable that makes the test write the commands' output into the pages.
const UPDATE: &str = "FLEETWARDEN_UPDATE_MANUAL";

#[test]
fn every_transcript_is_what_its_commands_print() {
    let ran = run_transcripts(None);
    assert!(ran >= 8, "only {ran} transcripts were found");
}

#[test]
#[ignore = "needs kwctl, and runs under `make conformance`"]
fn every_transcript_of_kwctl_is_what_it_prints() {
    assert_ne!(run_transcripts(Some("kwctl")), 0);
}

/// Runs and counts the blocks that need this other program, or that need none.
fn run_transcripts(needed: Option<&str>) -> usize {
    let mut ran = 0;
    for page in Page::all() {
        let folder = Folder::with(&[]);
        for name in ["dist", "examples", "tests"] {
            symlink(repository().join(name), folder.0.path().join(name)).unwrap();
        }
        let mut changed = Vec::new();
        for block in &page.blocks {
            if let Some(name) = block.mark("file") {
                folder.write(name, &block.text);
            } else if block.is("console") && block.mark("needs") == needed {
                let printed = transcript(block, folder.0.path());
                ran += 1;
                if env::var_os(UPDATE).is_none() {
                    let place = page.place(block);
                    assert_eq!(block.text, printed, "{place}; set {UPDATE}=1 to rewrite it");
                } else if printed != block.text {
                    changed.push((block, printed));
                }
            }
        }
        rewrite(&page, &changed);
    }
    ran
}

/// Runs the block's commands in one shell, and gives what a terminal would show.
fn transcript(block: &Block, folder: &Path) -> String {
    let mut script = "exec 2>&1\n".to_owned();
    for line in block.text.lines() {
        if let Some(command) = line.strip_prefix("$ ") {
            let shown = shlex::try_quote(line).unwrap();
            script += &format!("last=$?; printf '%s\\n' {shown}; (exit $last); {command}\n");
        }
    }
    let ours = Path::new(env!("CARGO_BIN_EXE_fleetwarden")).with_file_name("");
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(iter::once(ours).chain(env::split_paths(&path))).unwrap();
    let mut shell = Command::new("sh");
    if block.mark("needs").is_some() {
        // kwctl calls Sigstore as it starts, and keeps a cache at home.
        shell.arg(repository().join("scripts/loopback-only.sh"));
        shell.arg("sh").env("HOME", folder);
    }
    shell.args(["-c", &script]).env("PATH", path);
    let output = shell.current_dir(folder).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn rewrite(page: &Page, changed: &[(&Block, String)]) {
    let mut text = page.text.clone();
    for (block, printed) in changed.iter().rev() {
        let indent = page.text[..block.span.start].rsplit('\n').next().unwrap();
        let fence = page.text[block.span.clone()].lines().next().unwrap();
        let lines = printed.lines().chain(["```"]);
        let body: String = lines.map(|line| format!("\n{indent}{line}")).collect();
        text.replace_range(block.span.clone(), &format!("{fence}{body}"));
    }
    if text != page.text {
        fs::write(&page.path, text).unwrap();
    }
}
