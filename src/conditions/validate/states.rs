//! Checks states, and the names that refer to them.

use super::{Checked, each, refuse};
use crate::conditions::model::{Edge, Names, State};
use crate::value::invalid::Invalid;
use crate::value::{path, text};

/// Checks `states`, and adds them to the `known` ones.
pub fn declare<'r>(states: &'r [State], known: &mut Vec<&'r State>) -> Checked {
    each("states", states, &mut |state| {
        if state.name.is_empty() || state.name == Edge::ANYWHERE {
            return refuse("name", "a state needs a name other than `*`");
        }
        if known.iter().any(|other| other.name == state.name) {
            return refuse("name", "another state has this name");
        }
        known.push(state);
        shape(state)
    })
}

fn shape(state: &State) -> Checked {
    let has_reasons = !state.reasons.is_empty() || !state.except_reasons.is_empty();
    let tests_condition = state.status.is_some() || has_reasons;
    if state.field.is_some() != state.types.is_empty() {
        refuse("", "give either `type` or `field`")
    } else if state.absent && (tests_condition || state.equals.is_some()) {
        refuse("absent", "what is absent has no status, reason or value")
    } else if !state.reasons.is_empty() && !state.except_reasons.is_empty() {
        refuse("exceptReasons", "give either this or `reasons`")
    } else if let Some(field) = &state.field {
        if tests_condition {
            return refuse("field", "a field has no status or reason; use `equals`");
        }
        path(field).map_err(|error| error.within("field"))
    } else if state.equals.is_some() {
        refuse("equals", "a condition has no value; use `status`")
    } else {
        Ok(())
    }
}

/// Checks a dotted path that a rule reads.
pub fn path(path: &str) -> Checked {
    dotted(path)?;
    if (path.strip_prefix("metadata.labels.")).is_some_and(|key| key.contains('.')) {
        return refuse("", "a path cannot name a label whose key has a dot");
    }
    // Otherwise a rule could refuse the break-glass annotation, or a finalizer's removal.
    let is_allowed = !(path == "metadata" || path.starts_with("metadata."))
        || matches!(path, "metadata.name" | "metadata.namespace")
        || path.starts_with("metadata.labels.");
    if is_allowed {
        return Ok(());
    }
    refuse(
        "",
        "of metadata, a rule may read only name, namespace and labels",
    )
}

pub fn dotted(path: &str) -> Checked {
    if path::is_dotted(path) {
        return Ok(());
    }
    refuse("", "expected a dotted path such as status.conditions")
}

/// The states that the `names` under `key` refer to.
pub fn resolve<'r>(
    key: &str,
    names: &Names,
    known: &[&'r State],
) -> Result<Vec<&'r State>, Invalid> {
    let resolve = |name| find(name, known).map_err(|error| error.within(key));
    names.iter().map(resolve).collect()
}

pub fn find<'r>(name: &str, known: &[&'r State]) -> Result<&'r State, Invalid> {
    let found = known.iter().find(|state| state.name == name);
    found.copied().ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|state| &*state.name).collect();
        text::unknown("state", name, &names)
    })
}

/// Whether no object can be in both states.
pub fn exclude(left: &State, right: &State) -> bool {
    let differ = matches!((left.status, right.status), (Some(left), Some(right)) if left != right)
        || matches!((&left.equals, &right.equals), (Some(left), Some(right)) if left != right);
    let bars = |left: &State, right: &State| {
        !left.reasons.is_empty()
            && left
                .reasons
                .iter()
                .all(|reason| !right.allows_reason(reason))
    };
    test_same_target(left, right)
        && (left.absent != right.absent || differ || bars(left, right) || bars(right, left))
}

/// Whether every object in the state `narrow` is also in the state `wide`.
pub fn implies(narrow: &State, wide: &State) -> bool {
    let reasons_fit = if narrow.reasons.is_empty() {
        wide.reasons.is_empty()
            && wide
                .except_reasons
                .iter()
                .all(|reason| !narrow.allows_reason(reason))
    } else {
        narrow
            .reasons
            .iter()
            .all(|reason| wide.allows_reason(reason))
    };
    narrow.name == wide.name
        || (test_same_target(narrow, wide)
            && narrow.absent == wide.absent
            && (wide.status.is_none() || narrow.status == wide.status)
            && (wide.equals.is_none() || narrow.equals == wide.equals)
            && reasons_fit)
}

fn test_same_target(left: &State, right: &State) -> bool {
    left.field == right.field && left.types.0 == right.types.0 && left.types.0.len() <= 1
}
