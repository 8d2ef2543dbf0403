//! The folders of `src/` form layers, and no policy uses another.

use std::{fs, path::Path};

use regex::Regex;

use crate::PolicyName;

/// Each may use those before it.
const LAYERS: [&str; 7] = [
    "value",
    "kubernetes",
    "upstream",
    "admission",
    "policy",
    "conditions",
    "policies",
];

/// Each file below `folder` but for tests, with the paths in it that start from the crate's root.
fn imports(folder: &Path) -> Vec<(String, String)> {
    let from_root = Regex::new(r"use crate::[^;]*|crate::[\w:]*").unwrap();
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            found.extend(imports(&path));
        } else {
            let text = fs::read_to_string(&path).unwrap();
            let paths = from_root.find_iter(&text);
            found.extend(paths.map(|it| (path.display().to_string(), it.as_str().to_owned())));
        }
    }
    found
}

#[track_caller]
fn assert_uses_none_of(folder: &str, forbidden: &[&str]) {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (file, import) in imports(&src.join(folder)) {
        for name in forbidden {
            assert!(!import.contains(&format!("{name}::")), "{file} uses {name}");
        }
    }
}

#[test]
fn a_folder_uses_only_those_below_it() {
    for (index, layer) in LAYERS.iter().enumerate() {
        assert_uses_none_of(layer, &LAYERS[index + 1..]);
    }
}

#[test]
fn no_policy_uses_another() {
    let folders = PolicyName::ALL
        .iter()
        .map(|it| it.as_str().replace('-', "_"));
    let folders: Vec<_> = folders.collect();
    for own in &folders {
        let others: Vec<_> = folders
            .iter()
            .filter(|it| *it != own)
            .map(|it| &**it)
            .collect();
        assert_uses_none_of(&format!("policies/{own}"), &others);
    }
}
