//! Draws the state machines of one rule as Mermaid text.

use crate::conditions::model::{Resource, State, Transitions};
use crate::policy::finding::Action;

/// Draws a box for each kind that has the rule, with its states and moves. Returns `None` if no
/// kind has the rule.
pub fn draw<'r>(id: &str, resources: impl Iterator<Item = &'r Resource>) -> Option<String> {
    let mut lines = Vec::new();
    for (number, resource) in resources.enumerate() {
        for state_machine in resource.transitions.iter().filter(|rule| rule.id == id) {
            lines.push(format!("  subgraph k{number} [{}]", resource.kind.name));
            lines.extend(contents(number, resource, state_machine));
            lines.push("  end".into());
        }
    }
    (!lines.is_empty()).then(|| format!("flowchart TB\n{}\n", lines.join("\n")))
}

/// A move between two of a state machine's [`states`], given by their indexes.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub allowed: bool,
}

/// The states that a state machine names.
pub fn states<'r>(resource: &'r Resource, state_machine: &Transitions) -> Vec<&'r State> {
    let named = resource
        .states
        .iter()
        .filter(|state| state_machine.names(&state.name));
    named.collect()
}

/// Every move, allowed or not. Within an `order`, only the move to the next step is drawn.
pub fn arrows(state_machine: &Transitions, states: &[&State]) -> Vec<Arrow> {
    let step = |state: &State| {
        state_machine
            .order
            .iter()
            .position(|name| name == state.name)
    };
    let mut arrows = Vec::new();
    for (from, source) in states.iter().enumerate() {
        for (to, target) in states.iter().enumerate().filter(|(to, _)| *to != from) {
            let allowed = state_machine.allows(&source.name, &target.name);
            match (step(source), step(target)) {
                (Some(start), Some(end)) if end > start + 1 || !allowed => {}
                _ => arrows.push(Arrow { from, to, allowed }),
            }
        }
    }
    arrows
}

/// The lines of one box. Allowed moves are solid arrows, and the others are dotted.
fn contents(number: usize, resource: &Resource, state_machine: &Transitions) -> Vec<String> {
    let states = states(resource, state_machine);
    let label = |(index, state): (usize, &&State)| {
        format!("    k{number}s{index}[\"{}\"]", escape(&state.to_string()))
    };
    let mut lines: Vec<_> = states.iter().enumerate().map(label).collect();
    let dotted = format!("-. {} .->", state_machine.level.unwrap_or(Action::Deny));
    for Arrow { from, to, allowed } in arrows(state_machine, &states) {
        let arrow = if allowed { "-->" } else { &dotted };
        lines.push(format!("    k{number}s{from} {arrow} k{number}s{to}"));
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
