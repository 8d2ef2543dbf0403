//! The manual's entry for each rule: what, why, example, fix.

use fleetwarden_rules::Explanation;

/// A table of the rules, and then a section for each.
pub fn sections(rules: &[Explanation]) -> String {
    let mut text = "| Rule | Default | Finds |\n|---|---|---|\n".to_owned();
    for Explanation {
        rule,
        default,
        what,
        ..
    } in rules
    {
        let anchor = rule.to_lowercase().replace('.', "");
        text += &format!("| [`{rule}`](#{anchor}) | {default} | {} |\n", cell(what));
    }
    let mut drawn = Vec::new();
    for entry in rules {
        text += &format!("\n### `{}`\n\n{}\n", entry.rule, entry.what);
        for (label, body) in [
            ("Why", &entry.why),
            ("Example", &entry.example),
            ("Fix", &entry.fix),
        ] {
            let gap = if body.starts_with("```") { "\n\n" } else { " " };
            text += &format!("\n**{label}.**{gap}{}\n", body.trim_end());
        }
        // Rules about one state machine share its diagram.
        if let Some(diagram) = entry
            .diagram
            .as_ref()
            .filter(|diagram| !drawn.contains(diagram))
        {
            text += &format!("\n```mermaid\n{}\n```\n", diagram.trim_end());
            drawn.push(diagram);
        }
    }
    text
}

/// Markdown as the content of one table cell.
pub fn cell(text: &str) -> String {
    text.split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .replace('|', "\\|")
}
