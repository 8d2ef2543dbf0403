//! The manual's commands, outputs, settings and links hold. docs/testing.md has the marks.

mod actions;
mod manifests;
mod page;
#[cfg(unix)]
mod transcripts;

use std::fs;

use serde_json::Value;

use self::page::{Block, Page};
use crate::{Folder, repository};

/// Each command in the `sh` blocks that starts with `program`: its place and its arguments.
fn commands(program: &str) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for page in Page::all() {
        for block in page.blocks.iter().filter(|block| block.is("sh")) {
            let lines = block.text.lines().filter_map(|line| line.split('#').next());
            let parts = lines.flat_map(|line| line.split(['|', '>']));
            let ours =
                parts.filter_map(|part| part.trim().strip_prefix(program)?.strip_prefix(' '));
            all.extend(ours.map(|arguments| (page.place(block), arguments.to_owned())));
        }
    }
    assert!(all.len() >= 10, "only {} run {program}", all.len());
    all
}

#[test]
fn every_command_line_is_understood() {
    let is_refused = |arguments| {
        Folder::with(&[])
            .run(arguments)
            .err
            .contains("For more information")
    };
    assert!(is_refused("check --formats json"));
    for (place, arguments) in &commands("fleetwarden") {
        assert!(!is_refused(arguments), "{place}: fleetwarden {arguments}");
    }
}

#[test]
fn every_make_target_and_variable_exists() {
    let parts = fs::read_dir(repository().join("mk")).unwrap();
    let paths = parts.map(|entry| entry.unwrap().path());
    let paths = paths.chain([repository().join("Makefile")]);
    let makefiles: String = paths
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    for (place, arguments) in commands("make") {
        for word in shlex::split(&arguments).unwrap() {
            let sought = match word.split_once('=') {
                Some((variable, _)) => format!("$({variable})"),
                None => format!("\n{word}:"),
            };
            assert!(makefiles.contains(&sought), "{place}: make {word}");
        }
    }
}

#[test]
fn every_case_passes_and_all_settings_load() {
    let mut count = 0;
    for page in Page::all() {
        let is_manifest = |block: &Block| block.is("passes") || block.mark("breaks").is_some();
        let whole = (page.blocks.iter())
            .filter(|block| block.is("yaml") && !block.is("fragment") && !is_manifest(block));
        for block in whole {
            let yaml: Value = fleetwarden_manifests::from_yaml(block.text.as_bytes()).unwrap();
            let arguments = match yaml.get("steps") {
                Some(_) => "test a.yaml",
                None => "explain --config a.yaml",
            };
            let run = Folder::with(&[("a.yaml", &block.text)]).run(arguments);
            assert!(run.code == 0, "{}: {run:#?}", page.place(block));
            count += 1;
        }
    }
    assert!(count >= 15, "only {count} blocks were found");
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked() {
    let pages = Page::all();
    let mut reached = vec![repository().join("README.md").canonicalize().unwrap()];
    for page in &pages {
        for link in &page.links {
            let place = format!("{}: {link}", page.path.display());
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = match file {
                "" => page.path.clone(),
                file => page.path.with_file_name(file),
            };
            let path = path.canonicalize().expect(&place);
            if !anchor.is_empty() {
                let anchors = Page::read(path.clone()).anchors;
                assert!(anchors.iter().any(|known| known == anchor), "{place}");
            }
            reached.push(path);
        }
    }
    for page in pages {
        let path = page.path.canonicalize().unwrap();
        assert!(reached.contains(&path), "no link to {}", path.display());
    }
}
