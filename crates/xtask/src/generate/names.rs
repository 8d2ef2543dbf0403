//! What name-pattern's presets decide: the manual's tables, and the rules in metadata.yml.

use anyhow::{Context, Result};
use fleetwarden_rules::NamePattern;

use super::rules::cell;

const START: &str = "# generated: rules\n";
const END: &str = "# end generated\n";

/// A table of presets for each provider.
pub fn preset_tables() -> String {
    let presets = NamePattern::presets();
    let mut tables = String::new();
    for presets in presets.chunk_by(|a, b| a.provider == b.provider) {
        let provider = presets.first().map_or("", |preset| preset.provider);
        tables += &format!("### `{provider}`\n\n");
        tables += "| Rule | Level | Name | Must be | Source |\n|---|---|---|---|---|\n";
        for preset in presets {
            let (id, level) = (format!("`{}`", preset.id), preset.level.to_string());
            let cells = [&id, &level, &preset.name, &preset.requires, preset.source];
            tables += &format!("| {} |\n", cells.map(cell).join(" | "));
        }
        tables.push('\n');
    }
    tables
}

/// `metadata` with its marked part replaced by one rule for each group, version and resource.
/// The audit scanner tries every combination within a rule, and fails on one that does not exist.
pub fn with_webhook_rules(metadata: &str) -> Result<String> {
    let missing = || format!("the lines {START:?} and {END:?} must enclose the rules");
    let (before, rest) = metadata.split_once(START).with_context(missing)?;
    let (_, after) = rest.split_once(END).with_context(missing)?;

    let mut rules = "rules:\n".to_owned();
    let mut provider = "";
    for watched in NamePattern::watched_resources() {
        if watched.provider != provider {
            provider = watched.provider;
            rules += &format!("  # {provider}\n");
        }
        let operations = if watched.updates {
            "CREATE, UPDATE"
        } else {
            "CREATE"
        };
        rules += &format!("  - apiGroups: [\"{}\"]\n", watched.group);
        rules += &format!("    apiVersions: [{}]\n", watched.version);
        rules += &format!("    resources: [{}]\n", watched.resource);
        rules += &format!("    operations: [{operations}]\n");
    }
    Ok([before, START, &rules, END, after].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn webhook_rules_replace_the_marked_part_and_leave_out_offline_kinds() {
        let filled = with_webhook_rules(&format!("a: 1\n{START}stale\n{END}b: 2\n")).unwrap();
        assert!(filled.starts_with("a: 1\n") && filled.ends_with("b: 2\n"));
        assert!(filled.contains("[statefulsets]\n    operations: [CREATE]\n"));
        assert!(filled.contains("[azureclusters]\n    operations: [CREATE, UPDATE]\n"));
        assert!(!filled.contains("stale") && !filled.contains("services"));
        assert!(with_webhook_rules("rules: []\n").is_err());
    }
}
