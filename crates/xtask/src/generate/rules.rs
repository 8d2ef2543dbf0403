//! The manual's entry for each rule: what, why, example, fix.

use fleetwarden_rules::{Explanation, PolicyName};

/// A policy's part of the index of rules. Each row links to the rule's section.
pub fn index(policy: PolicyName, rules: &[Explanation]) -> String {
    let mut text = format!("## {policy}\n\n| Rule | Default | Finds |\n|---|---|---|\n");
    for Explanation {
        rule,
        default,
        what,
        ..
    } in rules
    {
        let anchor = rule.to_lowercase().replace('.', "");
        let link = format!("../policies/{policy}/README.md#{anchor}");
        text += &format!("| [`{rule}`]({link}) | {default} | {} |\n", cell(what));
    }
    text + "\n"
}

/// A section for each rule, for its policy's page.
pub fn sections(rules: &[Explanation]) -> String {
    let (mut text, mut drawn) = (String::new(), Vec::new());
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
