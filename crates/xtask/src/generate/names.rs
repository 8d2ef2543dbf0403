//! The manual's tables of name-pattern's presets.

use fleetwarden_rules::{Action, CloudKind, NamePattern};

use super::rules::cell;

/// A table of presets for each provider.
pub fn preset_tables() -> String {
    let presets = NamePattern::presets();
    let mut tables = String::new();
    for presets in presets.chunk_by(|left, right| left.provider == right.provider) {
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

/// A table with a row for each operator of cloud resources.
pub fn operator_table() -> String {
    let mut kinds = NamePattern::cloud_kinds();
    kinds.sort_by_key(|kind| kind.rule);
    let mut table =
        "| Operator | Rule | In `disablePresets` | Kinds that deny | Kinds that warn |\n\
                     |---|---|---|--:|--:|\n"
            .to_owned();
    for kinds in kinds.chunk_by(|left, right| left.rule == right.rule) {
        let Some(CloudKind {
            operator,
            rule,
            provider,
            ..
        }) = kinds.first()
        else {
            continue;
        };
        let [deny, warn] = [Action::Deny, Action::Warn]
            .map(|level| kinds.iter().filter(|kind| kind.level == level).count());
        table += &format!("| {operator} | `{rule}` | `{provider}` | {deny} | {warn} |\n");
    }
    table
}
