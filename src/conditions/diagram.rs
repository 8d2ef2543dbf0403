//! Draws the state machines of one rule as Mermaid text.

use super::model::{Resource, State, Transitions};
use crate::finding::Action;

/// A box for each kind that has the rule, with its states and moves. `None` when no kind has.
pub fn draw<'r>(id: &str, resources: impl Iterator<Item = &'r Resource>) -> Option<String> {
    let mut lines = Vec::new();
    for (number, resource) in resources.enumerate() {
        for machine in resource.transitions.iter().filter(|rule| rule.id == id) {
            lines.push(format!("  subgraph k{number} [{}]", resource.kind.name));
            lines.extend(contents(number, resource, machine));
            lines.push("  end".into());
        }
    }
    (!lines.is_empty()).then(|| format!("flowchart TB\n{}\n", lines.join("\n")))
}

/// Allowed moves are solid. The others are dotted, except that an order is only a chain.
fn contents(number: usize, resource: &Resource, machine: &Transitions) -> Vec<String> {
    let named = resource.states.iter().filter(|s| machine.names(&s.name));
    let node = |(index, state)| (format!("k{number}s{index}"), state);
    let nodes: Vec<(String, &State)> = named.enumerate().map(node).collect();
    let label = |(node, state): &(String, &State)| {
        format!("    {node}[\"{}\"]", escape(&state.to_string()))
    };
    let mut lines: Vec<_> = nodes.iter().map(label).collect();

    let level = machine.level.unwrap_or(Action::Deny);
    let step = |state: &State| machine.order.iter().position(|name| name == state.name);
    for (from_node, from) in &nodes {
        for (to_node, to) in nodes.iter().filter(|(node, _)| node != from_node) {
            let allowed = machine.allows(&from.name, &to.name);
            let arrow = match (step(from), step(to)) {
                (Some(a), Some(b)) if b > a + 1 || !allowed => continue,
                _ if allowed => "-->".to_owned(),
                _ => format!("-. {level} .->"),
            };
            lines.push(format!("    {from_node} {arrow} {to_node}"));
        }
    }
    lines
}

/// Keeps a user's text from being read as Mermaid or HTML.
fn escape(text: &str) -> String {
    let escape = |character: char| match character {
        '|' => " or ".to_owned(),
        ' ' | '=' | '/' | '.' | '-' | '_' => character.to_string(),
        _ if character.is_ascii_alphanumeric() => character.to_string(),
        _ => format!("#{};", u32::from(character)),
    };
    text.chars().map(escape).collect()
}
