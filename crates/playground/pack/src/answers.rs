//! The manual's dumps and task config, as examples that a link can name.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::example::{Example, Linked};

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

pub fn read() -> Result<Vec<(String, Linked)>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../examples");
    let examples = ALL.map(|(name, title, file, now)| {
        let input =
            fs::read_to_string(folder.join(file)).with_context(|| format!("reading {file}"))?;
        let steps = vec![Example {
            summary: title.into(),
            input,
            settings: String::new(),
            now: now.into(),
        }];
        let title = title.into();
        Ok((format!("answers/{name}"), Linked { title, steps }))
    });
    examples.into_iter().collect()
}
