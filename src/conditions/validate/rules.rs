//! Checks transitions, invariants and gates against the states that a resource declares.

use super::{Checked, each, refuse, states};
use crate::conditions::model::{
    Alternative, AlternativeVerdict, Edge, Gate, Invariant, Lifecycle, State, Transitions,
};

pub fn transitions(machine: &Transitions, known: &[&State]) -> Checked {
    if machine.edges.is_empty() && machine.order.is_empty() {
        return refuse("", "give `edges` or `order`");
    }
    let order = states::resolve("order", &machine.order, known)?;
    for (index, step) in order.iter().enumerate() {
        if order
            .iter()
            .take(index)
            .any(|earlier| earlier.name == step.name)
        {
            return refuse("order", &format!("`{}` is listed twice", step.name));
        }
    }
    each("edges", &machine.edges, &mut |edge| {
        states::resolve("from", &edge.from, known)?;
        for name in edge.to.iter().filter(|&name| name != Edge::ANYWHERE) {
            states::find(name, known).map_err(|error| error.within("to"))?;
        }
        Ok(())
    })
}

pub fn invariant(invariant: &Invariant, known: &[&State]) -> Checked {
    states::resolve("when", &invariant.when, known)?;
    let required = states::resolve("require", &invariant.require, known)?;
    let forbidden = states::resolve("forbid", &invariant.forbid, known)?;
    let compared = states::resolve("sameReason", &invariant.same_reason, known)?;
    if required.is_empty() && forbidden.is_empty() && compared.is_empty() {
        refuse("", "give `require`, `forbid` or `sameReason`")
    } else if compared.len() == 1 || compared.iter().any(|state| state.field.is_some()) {
        refuse("sameReason", "expected two or more states of conditions")
    } else if let Some(name) = invariant
        .require
        .iter()
        .find(|name| invariant.forbid.has(name))
    {
        refuse("forbid", &format!("`{name}` is also required"))
    } else {
        Ok(())
    }
}

pub fn gate(gate: &Gate, known: &[&State]) -> Checked {
    if gate.finalizer.is_empty() || gate.finalizer.contains(['*', '?']) {
        return refuse("finalizer", "expected the exact name of a finalizer");
    }
    if let Some(field) = &gate.field {
        states::dotted(field).map_err(|error| error.within("field"))?;
    }
    // The controller removes its finalizer from a deleting object, so that must be possible.
    if (gate.alternatives.iter()).all(|alternative| alternative.lifecycle == Some(Lifecycle::Live))
    {
        let cause = "nobody can pass this gate once deletion starts; list at least its controller";
        return refuse("alternatives", cause);
    }
    each("alternatives", &gate.alternatives, &mut |entry| {
        alternative(entry, known)
    })
}

fn alternative(alternative: &Alternative, known: &[&State]) -> Checked {
    let required = states::resolve("require", &alternative.require, known)?;
    let forbidden = states::resolve("forbid", &alternative.forbid, known)?;
    for state in &required {
        if let Some(other) = required.iter().find(|other| states::exclude(state, other)) {
            let (state, other) = (&state.name, &other.name);
            return refuse(
                "require",
                &format!("nobody can pass: `{state}` excludes `{other}`"),
            );
        }
        if let Some(other) = forbidden.iter().find(|other| states::implies(state, other)) {
            let (state, other) = (&state.name, &other.name);
            return refuse(
                "forbid",
                &format!("nobody can pass: `{state}` implies `{other}`"),
            );
        }
    }
    if alternative.min_age.is_some() && alternative.lifecycle == Some(Lifecycle::Live) {
        refuse(
            "minAge",
            "nobody can pass: a live object has no deletion age",
        )
    } else if alternative.users.has("")
        || alternative.groups.has("")
        || alternative.annotation.as_deref() == Some("")
    {
        refuse("", "nobody can pass: a user, group or annotation is empty")
    } else if alternative.controller.is_some()
        && alternative.controller == alternative.until_configured
    {
        refuse(
            "untilConfigured",
            "configuring the controller would lock it out",
        )
    } else if alternative.exclusive && !alternative.names_users() {
        refuse("exclusive", "it needs `controller`, `users` or `groups`")
    } else if alternative.exclusive && alternative.lifecycle == Some(Lifecycle::Live) {
        refuse(
            "exclusive",
            "with `while: live`, its users could never finish a deletion",
        )
    } else if alternative.verdict == AlternativeVerdict::Allow
        && (alternative.id.is_some() || alternative.fix.is_some())
    {
        refuse("verdict", "`id` and `fix` need `verdict: warn`")
    } else {
        Ok(())
    }
}
