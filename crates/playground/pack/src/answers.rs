//! The manual's dumps and task config, as examples of the commands' answers.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::catalogue::IndexEntry;
use crate::example::Example;

/// Each example's name, title, file in `examples/`, and time.
const ALL: [(&str, &str, &str, &str); 3] = [
    (
        "can-drain",
        "Will this drain finish?",
        "before-drain.yaml",
        "",
    ),
    (
        "stuck",
        "Why is this cluster still deleting?",
        "teardown.yaml",
        "2026-03-02T12:00:00Z",
    ),
    (
        "states",
        "What does this adapter report in each state?",
        "adapter-task.yaml",
        "",
    ),
];

pub fn read() -> Result<Vec<(IndexEntry, Vec<Example>)>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../examples");
    let examples = ALL.map(|(name, title, file, now)| {
        let entry = IndexEntry {
            id: format!("answers/{name}"),
            title: title.into(),
            group: "Questions".into(),
            origin: false,
        };
        let input =
            fs::read_to_string(folder.join(file)).with_context(|| format!("reading {file}"))?;
        Ok((
            entry,
            vec![Example {
                summary: title.into(),
                input,
                settings: String::new(),
                now: now.into(),
            }],
        ))
    });
    examples.into_iter().collect()
}
