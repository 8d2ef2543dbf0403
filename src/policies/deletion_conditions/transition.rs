//! Judges one update of a deleting object against a state machine.

use super::rules::unrecognised_state;
use crate::conditions::model::{Edge, Resource, State, Transitions};
use crate::conditions::observed::Observed;
use crate::conditions::{malformed, manual};
use crate::policy::finding::{Action, Explanation, Fault};
use crate::value::invalid::Invalid;

const FIX: &str = "Correct the controller that writes the status.";

pub fn judge(
    resource: &Resource,
    state_machine: &Transitions,
    old: &Observed<'_>,
    new: &Observed<'_>,
) -> Option<Fault> {
    // An old state that cannot be read does not restrict the new one.
    let origins = || {
        let named = resource
            .states
            .iter()
            .filter(|state| state_machine.names(&state.name));
        named.filter(|state| old.is_in(state) == Ok(true))
    };
    let mut origin = None;
    for from in origins() {
        match can_leave(state_machine, from, new) {
            Ok(true) => return None,
            Ok(false) => origin = origin.or(Some(from)),
            // A flaw in the conditions is reported once, by `malformed::check`.
            Err(error) if error.path().starts_with(new.path) => return None,
            Err(error) => return Some(malformed::fault(&error)),
        }
    }
    fault(resource, state_machine, origin?, old, new)
}

/// Whether the new object is in a state that `from` leads to.
fn can_leave(
    state_machine: &Transitions,
    from: &State,
    new: &Observed<'_>,
) -> Result<bool, Invalid> {
    if state_machine.allows(&from.name, Edge::ANYWHERE) {
        return Ok(true);
    }
    for to in new.states {
        if state_machine.allows(&from.name, &to.name) && new.is_in(to)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn fault(
    resource: &Resource,
    state_machine: &Transitions,
    from: &State,
    old: &Observed<'_>,
    new: &Observed<'_>,
) -> Option<Fault> {
    let cause = |to: &State| {
        let (kind, was, is) = (&resource.kind.name, old.describe(from), new.describe(to));
        format!("{kind} goes from {was} to {is} while it is being deleted.")
    };
    let mut reached = new.states.iter().filter(|to| new.is_in(to) == Ok(true));
    if let Some(to) = reached.clone().find(|to| state_machine.names(&to.name)) {
        let level = state_machine.level.unwrap_or(Action::Deny);
        let fix = state_machine.fix.as_deref().unwrap_or(FIX);
        return Some(
            Fault::new(state_machine.id.clone(), level, cause(to), fix).at(new.field_of(to)),
        );
    }
    // Another state machine over the same condition may know the new state, and then that one
    // judges the move.
    let is_known = reached.any(|to| {
        to.types.iter().any(|type_| from.types.has(type_))
            && (resource.transitions.iter()).any(|other| other.names(&to.name))
    });
    let fix = "Keep a known state until the object is gone.";
    (!is_known).then(|| {
        unrecognised_state::RULE
            .fault(cause(from), fix)
            .at(new.field_of(from))
    })
}

/// The manual's entries for the state machines in a user's settings.
pub fn explain(resource: &Resource) -> impl Iterator<Item = Explanation> {
    resource.transitions.iter().map(|state_machine| {
        let kind = &resource.kind.name;
        let what = format!("A deleting {kind} makes a move that its state machine does not allow.");
        let fix = state_machine.fix.as_deref().unwrap_or(FIX);
        manual::explain_custom_rule(&state_machine.id, state_machine.level, what, fix)
    })
}
