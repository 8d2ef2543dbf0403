//! The field manager of a client that names none, which only `managedFields` tells.

use serde_json::{Value, json};

use super::{Cluster, deployment};
use crate::Level;

const PIPELINE: &str = "system:serviceaccount:ci:pipeline";

/// A Deployment that these managers wrote, each at some minute.
fn written_by(replicas: u32, managers: &[(&str, u8)]) -> Value {
    let entry = |&(manager, minute): &(&str, u8)| json!({"manager": manager, "operation": "Update", "time": format!("2026-01-01T00:{minute:02}:00Z")});
    let mut object = deployment("web", replicas, &json!({"app": "web"}));
    object["metadata"]["managedFields"] = managers.iter().map(entry).collect();
    object
}

fn level(new: &[(&str, u8)], old: Option<&[(&str, u8)]>) -> Level {
    let old = old.map(|old| written_by(1, old));
    Cluster::default().admit("{}", &written_by(2, new), old.as_ref(), PIPELINE)[0].level
}

#[test]
fn the_newest_entry_counts_wherever_it_stands() {
    assert_eq!(level(&[("helm", 2), ("operator", 1)], None), Level::Deny);
    assert_eq!(level(&[("operator", 1), ("helm", 2)], None), Level::Deny);
    assert_eq!(level(&[("operator", 2), ("helm", 1)], None), Level::Warn);
    assert_eq!(level(&[], None), Level::Warn);
}

#[test]
fn an_entry_that_was_there_before_is_not_this_writers() {
    let helm = [("helm", 1)];
    assert_eq!(level(&[("helm", 2)], Some(&helm)), Level::Deny);
    assert_eq!(level(&helm, Some(&helm)), Level::Warn);
    assert_eq!(
        level(&[("operator", 1), ("helm", 1)], Some(&helm)),
        Level::Warn
    );
}
