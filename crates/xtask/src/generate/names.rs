//! The manual's tables of name-pattern's presets.

use fleetwarden_rules::NamePattern;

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
