//! Which writes can break a preset's state machines and invariants, as match conditions.
//!
//! In the CEL, `now` is the list of conditions that the write leaves, `was` the one before it, and
//! `c` an entry of either.
//!
//! Checking the form of every condition costs more than all the rest, so a write is sent for its
//! form alone only when the settings give `malformed-conditions` a level.

use std::collections::BTreeSet;

use super::malformed;
use super::model::{
    Edge, Invariant, Lifecycle, Resource, Scalar, State, Transitions, conditions_path,
};
use crate::admission::request::Operation;
use crate::kubernetes::kinds::Subresource;
use crate::policy::cel::{self, Cel};
use crate::policy::finding::Action;
use crate::policy::metadata::ContextAwareResource;
use crate::policy::registration::{Registration, Watch};
use crate::policy::setting_paths::KindSetting;
use crate::value::template;

/// A longer list is sent unread, so that no condition can run out of CEL's budget.
const LONGEST_LIST: usize = 64;

/// The times that the API server writes. Whether any other text is a time, the policy decides.
const TIME: &str = concat!(
    "^(2[0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)",
    "|20([02468][048]|[13579][26])-02-29)T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$",
);

/// What a policy needs in order to judge the status of these presets, and of its `resources`.
pub fn status_writes(presets: &[&Resource]) -> Registration {
    let mut registration = Registration {
        kind_settings: vec![
            KindSetting {
                kinds: &["resources.kind"],
                operations: &[Operation::Create, Operation::Update],
                subresources: &[Subresource::Status],
                ..KindSetting::default()
            },
            KindSetting {
                entries: &["resources.related"],
                kinds: &["kind"],
                api_versions: &["apiVersions"],
                is_looked_up: true,
                ..KindSetting::default()
            },
        ],
        rule_id_paths: &["resources.transitions.id", "resources.invariants.id"],
        ..Registration::default()
    };
    let mut malformed_writes = Vec::new();
    for resource in presets {
        let Some(kind) = resource.kind.row() else {
            continue;
        };
        let status = kind.serving(Subresource::Status);
        let watches = &mut registration.watches;
        watches.push(Watch::audit(kind, on_create(resource)));
        watches.extend(Watch::updates(kind, status, on_update(resource)));
        let is_malformed = Cel::all([Cel::test("now != was"), may_be_malformed()]);
        malformed_writes.extend(Watch::updates(
            kind,
            status,
            with_lists(resource, is_malformed),
        ));
        if let Some(related) = &resource.related {
            let lookups = related
                .api_versions
                .iter()
                .map(|api_version| ContextAwareResource {
                    api_version: api_version.into(),
                    kind: related.kind.to_string(),
                });
            registration.lookups.extend(lookups);
        }
    }
    for level in [Action::Warn, Action::Deny] {
        let path = format!("levels.{}={level}", malformed::RULE.id);
        registration.widen(path, malformed_writes.clone());
    }
    registration
}

/// A test that is false only if the stored object is certainly not in all of these states.
pub fn may_have_been_in<'a>(resource: &Resource, names: impl Iterator<Item = &'a str>) -> Cel {
    let is_in = Cel::all(names.map(|name| may_be_named(resource, "was", name, true)));
    let body = Cel::any([is_unreadable("was"), is_in]);
    Cel::with("was", &list(resource, "oldObject"), body)
}

/// The match condition for a CREATE. The API server drops a new object's status, so few requests
/// meet it.
fn on_create(resource: &Resource) -> Cel {
    let broken = resource
        .invariants
        .iter()
        .map(|invariant| may_break(resource, invariant));
    let body = Cel::any([Cel::test("now != []")].into_iter().chain(broken));
    Cel::with("now", &list(resource, "object"), body)
}

fn on_update(resource: &Resource) -> Cel {
    if resource.transitions.is_empty() && resource.invariants.is_empty() {
        return Cel::FALSE;
    }
    let states = || resource.states.iter();
    let is_on_a_machine = |state: &&State| {
        resource
            .transitions
            .iter()
            .any(|machine| machine.names(&state.name))
    };
    let mut read: Vec<_> = states().filter(is_on_a_machine).collect();
    let illegal = (resource.transitions.iter()).map(|machine| may_be_illegal(resource, machine));
    let mut findings = vec![
        is_unreadable("now"),
        is_unreadable("was"),
        Cel::all([
            Cel::is_deleting(),
            changes_conditions(&read),
            Cel::any(illegal),
        ]),
    ];
    for invariant in resource.invariants.iter() {
        let named: Vec<_> = states()
            .filter(|state| refers_to(invariant, state))
            .collect();
        findings.push(Cel::all([
            may_break(resource, invariant),
            changes_conditions(&named),
        ]));
        read.extend(named);
    }
    // State machines bind only a deleting object, so without invariants no other list is read.
    let lifecycle = resource.invariants.is_empty().then(Cel::is_deleting);
    let in_lists = with_lists(resource, Cel::any(findings));

    let address = (resource.related.iter())
        .flat_map(|related| related.namespace.iter().chain([&related.name]))
        .flat_map(|part| template::words(part))
        .filter(|path| !["metadata.name", "metadata.namespace"].contains(path));
    let fields = read.iter().filter_map(|state| state.field.as_deref());
    Cel::any([
        Cel::all(lifecycle.into_iter().chain([in_lists])),
        Cel::changes(fields.chain(address)),
    ])
}

/// `body`, with `now` and `was` defined.
fn with_lists(resource: &Resource, body: Cel) -> Cel {
    let body = Cel::with("was", &list(resource, "oldObject"), body);
    Cel::with("now", &list(resource, "object"), body)
}

/// The test that `list` is not a list, or is too long. CEL's `||` prefers true to an error, so this
/// also hides the errors of the tests beside it.
fn is_unreadable(list: &str) -> Cel {
    Cel::any([
        Cel::test(format!("type({list}) != list")),
        Cel::test(format!("size({list}) > {LONGEST_LIST}")),
    ])
}

/// A test that is false only for a transition which `machine` allows, or leaves to another machine.
fn may_be_illegal(resource: &Resource, machine: &Transitions) -> Cel {
    let states = || resource.states.iter();
    let named = || states().filter(|state| machine.names(&state.name));
    let is_in_none =
        |states: Vec<State>| Cel::all(states.iter().map(|state| may_be_in("now", state, false)));
    let origins = named().filter(|from| !machine.allows(&from.name, Edge::ANYWHERE));
    let lacks_an_edge = origins.map(|from| {
        let allowed = states().filter(|to| machine.allows(&from.name, &to.name));
        Cel::all([may_be_in("was", from, true), is_in_none(merged(allowed))])
    });
    let known_elsewhere = states().filter(|to| {
        !machine.names(&to.name)
            && (resource.transitions.iter()).any(|other| other.names(&to.name))
            && named().all(|from| to.types.iter().any(|type_| from.types.has(type_)))
    });
    let reached = merged(named())
        .into_iter()
        .map(|to| may_be_in("now", &to, true));
    let is_in_scope = Cel::any(reached.chain([is_in_none(merged(known_elsewhere))]));
    Cel::all([Cel::any(lacks_an_edge), is_in_scope])
}

/// Merges the states that differ only in their reasons, for shorter CEL.
fn merged<'a>(states: impl Iterator<Item = &'a State>) -> Vec<State> {
    let lists_reasons = |state: &State| {
        !state.reasons.is_empty() && state.except_reasons.is_empty() && !state.absent
    };
    let mut merged: Vec<State> = Vec::new();
    for state in states {
        let alike = merged.iter_mut().find(|other| {
            lists_reasons(state)
                && lists_reasons(other)
                && (&other.types.0, other.status) == (&state.types.0, state.status)
        });
        match alike {
            Some(other) => {
                let reasons = other.reasons.0.to_mut();
                reasons.extend_from_slice(&state.reasons.0);
                reasons.sort();
                reasons.dedup();
            }
            None => merged.push(state.clone()),
        }
    }
    merged
}

/// CEL for the conditions of `object`, wherever the request's version keeps them.
fn list(resource: &Resource, object: &str) -> String {
    let at = |path| format!("{object}{}.orValue([])", cel::select(path));
    let sources = resource.sources.iter().rev();
    sources.fold(at(conditions_path(&[], "")), |otherwise, source| {
        if source.versions.is_empty() {
            return at(&source.path);
        }
        let fits = cel::is_one_of("request.kind.version", source.versions.iter());
        format!("{fits} ? {} : {otherwise}", at(&source.path))
    })
}

/// A test that is true whenever `malformed-conditions` would find something new in the list.
fn may_be_malformed() -> Cel {
    let is_bad_time = Cel::any([
        Cel::test("type(c.lastTransitionTime) != string"),
        Cel::test(format!("!c.lastTransitionTime.matches('{TIME}')")),
    ]);
    let is_bad_entry = Cel::any([
        Cel::test("type(c) != map"),
        Cel::test("!has(c.type)"),
        Cel::test("type(c.type) != string"),
        Cel::test("c.type == ''"),
        Cel::test("!has(c.status)"),
        Cel::test("!(c.status in ['True', 'False', 'Unknown'])"),
        Cel::all(["has(c.reason)", "type(c.reason) != string"].map(Cel::test)),
        Cel::all([Cel::test("has(c.lastTransitionTime)"), is_bad_time]),
    ]);
    // The search for repeats is quadratic, so it waits for the types to change.
    let repeats_a_type = Cel::all([
        Cel::test("now.map(c, c.?type) != was.map(c, type(c) == map, c.?type)"),
        Cel::exists(
            "now",
            "c",
            Cel::test("!now.exists_one(d, d.type == c.type)"),
        ),
    ]);
    Cel::any([
        is_unreadable("now"),
        is_unreadable("was"),
        Cel::exists("now", "c", is_bad_entry),
        repeats_a_type,
    ])
}

/// The test that the write changes the status or the reason of a condition that one of these states
/// reads.
fn changes_conditions(states: &[&State]) -> Cel {
    let types: BTreeSet<_> = states.iter().flat_map(|state| state.types.iter()).collect();
    if types.is_empty() {
        return Cel::FALSE;
    }
    let is_read = cel::is_one_of("c.?type.orValue('')", types);
    let picked = format!("map(c, {is_read} && type(c) == map, [c.?type, c.?status, c.?reason])");
    Cel::test(format!("now.{picked} != was.{picked}"))
}

fn refers_to(invariant: &Invariant, state: &State) -> bool {
    let Invariant {
        when,
        require,
        forbid,
        same_reason,
        ..
    } = invariant;
    [when, require, forbid, same_reason]
        .iter()
        .any(|list| list.has(&state.name))
}

/// A test that is false only if the object alone shows that it keeps the invariant.
fn may_break(resource: &Resource, invariant: &Invariant) -> Cel {
    let may_be = |name, wanted| may_be_named(resource, "now", name, wanted);
    let lifecycle = invariant.lifecycle.map(|lifecycle| match lifecycle {
        Lifecycle::Live => Cel::is_live(),
        Lifecycle::Deleting => Cel::is_deleting(),
    });
    let applies = invariant.when.iter().map(|name| may_be(name, true));
    let fails = (invariant.require.iter().map(|name| may_be(name, false)))
        .chain(invariant.forbid.iter().map(|name| may_be(name, true)))
        .chain(invariant.same_reason.iter().map(|_| Cel::TRUE));
    Cel::all(
        lifecycle
            .into_iter()
            .chain(applies)
            .chain([Cel::any(fails)]),
    )
}

/// [`may_be_in`] for a state's name. Nothing is known of a state of the related object.
fn may_be_named(resource: &Resource, list: &str, name: &str, wanted: bool) -> Cel {
    let state = resource.states.iter().find(|state| state.name == name);
    state.map_or(Cel::TRUE, |state| may_be_in(list, state, wanted))
}

/// Whether the object whose conditions are `list` may be in `state`, or with `wanted` false may be
/// out of it.
fn may_be_in(list: &str, state: &State, wanted: bool) -> Cel {
    if let Some(field) = &state.field {
        let object = if list == "now" { "object" } else { "oldObject" };
        return match state.equals {
            Some(Scalar::Bool(true)) if wanted => Cel::test(format!(
                "{object}{}.orValue(false) != false",
                cel::select(field)
            )),
            _ => Cel::TRUE,
        };
    }
    let reason = "c.?reason.orValue('')";
    let mut tests = vec![cel::is_one_of("c.?type.orValue('')", state.types.iter())];
    tests.extend(
        state
            .status
            .map(|status| format!("c.?status.orValue('') == '{status}'")),
    );
    if !state.reasons.is_empty() {
        tests.push(cel::is_one_of(reason, state.reasons.iter()));
    }
    if !state.except_reasons.is_empty() {
        tests.push(format!(
            "!({})",
            cel::is_one_of(reason, state.except_reasons.iter())
        ));
    }
    // As `&&` prefers false to an error, this can come last, where few entries reach it.
    tests.push("type(c) == map".to_owned());
    let matches = Cel::all(tests.into_iter().map(Cel::test));
    if wanted == state.absent {
        Cel::none(list, "c", matches)
    } else {
        Cel::exists(list, "c", matches)
    }
}

#[cfg(test)]
mod tests {
    use regex::Regex;

    use super::TIME;
    use crate::Timestamp;

    #[test]
    fn the_pattern_for_times_takes_exactly_the_days_of_the_calendar() {
        let pattern = Regex::new(TIME).unwrap();
        for (year, month) in (2026..2030).flat_map(|year| (0..14).map(move |month| (year, month))) {
            for day in 0..33 {
                let time = format!("{year}-{month:02}-{day:02}T23:59:59Z");
                assert_eq!(
                    pattern.is_match(&time),
                    time.parse::<Timestamp>().is_ok(),
                    "{time}"
                );
            }
        }
    }
}
