//! The default of each part of the model, for struct update syntax in constants.

use super::model::{Alternative, AlternativeVerdict, Invariant, Names, Resource, State};
use crate::kubernetes::KindName;

pub const RESOURCE: Resource = Resource {
    kind: KindName {
        group: text!(""),
        version: None,
        name: text!(""),
    },
    sources: list![],
    states: list![],
    transitions: list![],
    held_by: Names::NONE,
    invariants: list![],
    related: None,
    gates: list![],
};

pub const STATE: State = State {
    name: text!(""),
    types: Names::NONE,
    status: None,
    reasons: Names::NONE,
    except_reasons: Names::NONE,
    field: None,
    equals: None,
    absent: false,
};

pub const INVARIANT: Invariant = Invariant {
    id: text!(""),
    level: None,
    eventual: false,
    lifecycle: None,
    when: Names::NONE,
    require: Names::NONE,
    forbid: Names::NONE,
    same_reason: Names::NONE,
    fix: None,
};

pub const ALTERNATIVE: Alternative = Alternative {
    controller: None,
    users: Names::NONE,
    groups: Names::NONE,
    except_users: Names::NONE,
    except_field_managers: Names::NONE,
    exclusive: false,
    until_configured: None,
    lifecycle: None,
    annotation: None,
    keeps: None,
    require: Names::NONE,
    forbid: Names::NONE,
    min_age: None,
    verdict: AlternativeVerdict::Allow,
    id: None,
    fix: None,
};

pub const WARNING: Alternative = Alternative {
    verdict: AlternativeVerdict::Warn,
    ..ALTERNATIVE
};
