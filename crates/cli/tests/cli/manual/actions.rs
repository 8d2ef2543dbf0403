//! Whoever owns an action can move its tags, so each is named by a commit.

use std::fs;

use walkdir::WalkDir;

use super::page::Page;
use crate::repository;

/// How the manual names this repository's own action.
const PLACEHOLDER: &str = "OWNER/fleetwarden@COMMIT";

/// The action that follows each `uses:`.
fn actions_in(text: &str) -> impl Iterator<Item = &str> {
    let values = text.split("uses:").skip(1);
    let words = values.filter_map(|value| value.split_whitespace().next());
    words.map(|word| word.trim_matches(['"', '\'', ',', '}']))
}

fn is_pinned(action: &str) -> bool {
    let (_, revision) = action.split_once('@').unwrap_or_default();
    let is_commit = revision.len() == 40 && revision.chars().all(|digit| digit.is_ascii_hexdigit());
    is_commit || action.starts_with("./") || action == PLACEHOLDER
}

#[test]
fn every_action_is_pinned_by_its_commit() {
    let unpinned = "- uses: a/b@v4\n- {uses: 'a/b@0057852'}\n- uses: a/b";
    assert_eq!(
        actions_in(unpinned)
            .filter(|action| !is_pinned(action))
            .count(),
        3
    );

    let roots = [".github", "action.yml"].map(|root| repository().join(root));
    let paths = roots
        .iter()
        .flat_map(WalkDir::new)
        .map(|entry| entry.unwrap().into_path());
    let mut texts = Vec::from_iter(paths.filter(|path| path.is_file()).map(|path| {
        (
            path.display().to_string(),
            fs::read_to_string(path).unwrap(),
        )
    }));
    for page in Page::all() {
        let blocks = page.blocks.iter().filter(|block| block.is("yaml"));
        texts.extend(blocks.map(|block| (page.place(block), block.text.clone())));
    }
    let mut count = 0;
    for (place, text) in &texts {
        for action in actions_in(text) {
            assert!(is_pinned(action), "{place}: {action} names no commit");
            count += 1;
        }
    }
    assert!(count >= 10, "only {count} actions were found");
}
