//! Which writes can break a preset's state machines and invariants, as match conditions.
//!
//! In the CEL, `now` is the list of conditions that the write leaves, `was` the one before it, and
//! `c` an entry of either.

use std::collections::BTreeSet;

use super::model::{Invariant, Resource, Scalar, Stage, State, conditions_path};
use crate::{
    kinds::Subresource,
    policy::{
        cel::{self, Cel},
        metadata::ContextAwareResource,
        registration::{Registration, Watch},
    },
    value::template,
};

/// A longer list is sent unread, so that no condition can run out of CEL's budget.
const LONGEST_LIST: usize = 64;

/// The times that the API server writes. Whether any other text is a time, the policy decides.
const TIME: &str = concat!(
    "^(2[0-9]{3}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)",
    "|20([02468][048]|[13579][26])-02-29)T([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]Z$",
);

/// What a policy needs in order to judge the status of these presets.
pub fn status_writes(presets: &[&Resource]) -> Registration {
    let mut registration = Registration::default();
    for resource in presets {
        let Some(kind) = resource.kind.row() else {
            continue;
        };
        let status = kind.serving(Subresource::Status);
        let watches = &mut registration.watches;
        watches.push(Watch::audit(kind, on_create(resource)));
        watches.extend(Watch::updates(kind, status, on_update(resource)));
        if let Some(related) = &resource.related {
            let lookups = related.api_versions.iter().map(|it| ContextAwareResource {
                api_version: it.into(),
                kind: related.kind.to_string(),
            });
            registration.lookups.extend(lookups);
        }
    }
    registration
}

/// The API server drops a new object's status, so hardly any CREATE meets this.
fn on_create(resource: &Resource) -> Cel {
    let broken = resource.invariants.iter().map(|it| may_break(resource, it));
    let body = Cel::any([Cel::test("now != []")].into_iter().chain(broken));
    Cel::with("now", &list(resource, "object"), body)
}

fn on_update(resource: &Resource) -> Cel {
    if resource.transitions.is_empty() && resource.invariants.is_empty() {
        return Cel::FALSE;
    }
    let states = || resource.states.iter();
    let is_on_a_machine = |it: &&State| resource.transitions.iter().any(|t| t.names(&it.name));
    let mut read: Vec<_> = states().filter(is_on_a_machine).collect();
    let mut findings = vec![
        may_be_malformed(),
        Cel::all([Cel::is_deleting(), differ(&read)]),
    ];
    for invariant in resource.invariants.iter() {
        let named: Vec<_> = states().filter(|it| names(invariant, it)).collect();
        findings.push(Cel::all([may_break(resource, invariant), differ(&named)]));
        read.extend(named);
    }
    let body = Cel::all([Cel::test("now != was"), Cel::any(findings)]);
    let body = Cel::with("was", &list(resource, "oldObject"), body);

    let address = (resource.related.iter())
        .flat_map(|related| related.namespace.iter().chain([&related.name]))
        .flat_map(|part| template::words(part))
        .filter(|path| !["metadata.name", "metadata.namespace"].contains(path));
    let fields = read.iter().filter_map(|state| state.field.as_deref());
    Cel::any([
        Cel::with("now", &list(resource, "object"), body),
        Cel::changes(fields.chain(address)),
    ])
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

/// True of all that `malformed-conditions` newly finds. As `||` prefers true to an error, it also
/// covers for the other tests, which can fail only on such a list.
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
        Cel::test("type(now) != list"),
        Cel::test("type(was) != list"),
        Cel::test(format!("size(now) > {LONGEST_LIST}")),
        Cel::test(format!("size(was) > {LONGEST_LIST}")),
        Cel::exists("now", "c", is_bad_entry),
        repeats_a_type,
    ])
}

/// The write changes the status or the reason of a condition that one of these states looks at.
fn differ(states: &[&State]) -> Cel {
    let types: BTreeSet<_> = states.iter().flat_map(|state| state.types.iter()).collect();
    if types.is_empty() {
        return Cel::FALSE;
    }
    let is_read = cel::is_one_of("c.?type.orValue('')", types);
    let picked = format!("map(c, type(c) == map && {is_read}, [c.?type, c.?status, c.?reason])");
    Cel::test(format!("now.{picked} != was.{picked}"))
}

fn names(invariant: &Invariant, state: &State) -> bool {
    let Invariant {
        when,
        require,
        forbid,
        same_reason,
        ..
    } = invariant;
    [when, require, forbid, same_reason]
        .iter()
        .any(|it| it.has(&state.name))
}

/// False only where the object alone shows that it keeps the invariant.
fn may_break(resource: &Resource, invariant: &Invariant) -> Cel {
    let may_be = |name: &str, wanted| match resource.states.iter().find(|it| it.name == name) {
        Some(state) => may_be_in(state, wanted),
        // A state of the related object.
        None => Cel::TRUE,
    };
    let stage = invariant.stage.map(|stage| match stage {
        Stage::Live => Cel::is_live(),
        Stage::Deleting => Cel::is_deleting(),
    });
    let applies = invariant.when.iter().map(|name| may_be(name, true));
    let fails = (invariant.require.iter().map(|name| may_be(name, false)))
        .chain(invariant.forbid.iter().map(|name| may_be(name, true)))
        .chain(invariant.same_reason.iter().map(|_| Cel::TRUE));
    Cel::all(stage.into_iter().chain(applies).chain([Cel::any(fails)]))
}

/// Whether the new object may be in `state`, or with `wanted` false may be out of it.
fn may_be_in(state: &State, wanted: bool) -> Cel {
    if let Some(field) = &state.field {
        return match state.equals {
            Some(Scalar::Bool(true)) if wanted => Cel::test(format!(
                "object{}.orValue(false) != false",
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
            .map(|it| format!("c.?status.orValue('') == '{it}'")),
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
    let matches = Cel::all(tests.into_iter().map(Cel::test));
    if wanted == state.absent {
        Cel::none("now", "c", matches)
    } else {
        Cel::exists("now", "c", matches)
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
        for (year, month) in (2026..2030).flat_map(|year| (0..14).map(move |it| (year, it))) {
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
