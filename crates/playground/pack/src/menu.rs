//! The examples on the page's menu, which were written for a visitor.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct MenuEntry {
    /// The example's name in a link.
    pub id: String,
    /// The policy or the command that the example shows.
    pub topic: String,
    /// Whether the example also gets a card above the menu.
    #[serde(default)]
    pub card: bool,
    pub title: String,
    /// What went wrong, in one sentence.
    pub incident: String,
    pub input: String,
    #[serde(default)]
    pub settings: String,
    /// The time of the check, or an empty string for the present.
    #[serde(default)]
    pub now: String,
    pub repair: Repair,
}

/// The change to the input after which it is allowed.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Repair {
    /// The change, in words.
    pub advice: String,
    pub edits: Vec<Replacement>,
}

/// A text that occurs once in the input, and what takes its place.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Replacement {
    pub old: String,
    pub new: String,
}

pub fn read() -> Result<Vec<MenuEntry>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("menu.yaml");
    let context = || format!("reading {}", path.display());
    fleetwarden_manifests::from_yaml(&fs::read(&path).with_context(context)?).with_context(context)
}
