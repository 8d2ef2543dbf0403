//! Draws the state machines of one rule as Mermaid text.

use crate::conditions::model::{Resource, State, Transitions};
use crate::policy::finding::Action;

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

/// A move between two of a machine's [`states`], by their index.
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub allowed: bool,
}

/// The states that a machine names.
pub fn states<'r>(resource: &'r Resource, machine: &Transitions) -> Vec<&'r State> {
    let named = resource.states.iter().filter(|s| machine.names(&s.name));
    named.collect()
}

/// Every move, allowed or not, except that an order is only a chain.
pub fn arrows(machine: &Transitions, states: &[&State]) -> Vec<Arrow> {
    let step = |state: &State| machine.order.iter().position(|name| name == state.name);
    let mut arrows = Vec::new();
    for (from, source) in states.iter().enumerate() {
        for (to, target) in states.iter().enumerate().filter(|(to, _)| *to != from) {
            let allowed = machine.allows(&source.name, &target.name);
            match (step(source), step(target)) {
                (Some(a), Some(b)) if b > a + 1 || !allowed => {}
                _ => arrows.push(Arrow { from, to, allowed }),
            }
        }
    }
    arrows
}

/// Allowed moves are solid, and the others dotted.
fn contents(number: usize, resource: &Resource, machine: &Transitions) -> Vec<String> {
    let states = states(resource, machine);
    let label = |(index, state): (usize, &&State)| {
        format!("    k{number}s{index}[\"{}\"]", escape(&state.to_string()))
    };
    let mut lines: Vec<_> = states.iter().enumerate().map(label).collect();
    let dotted = format!("-. {} .->", machine.level.unwrap_or(Action::Deny));
    for Arrow { from, to, allowed } in arrows(machine, &states) {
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
