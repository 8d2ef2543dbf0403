//! Policy `deletion-conditions`: what a status may say while its object is being deleted.

mod diagram;

pub(super) mod presets;
mod progress;
mod rules;
mod transition;

use serde::Deserialize;

pub use self::progress::DeletionProgress;
use self::rules::stuck_deletion;
use crate::admission::request::{Operation, Request};
use crate::conditions::invariant::{self, InvariantInput};
use crate::conditions::model::{Resource, describing};
use crate::conditions::observed::Observed;
use crate::conditions::section::Section;
use crate::conditions::{malformed, validate, watch};
use crate::policy::Rules;
use crate::policy::cel::Cel;
use crate::policy::checks::{Checks, ObjectChecks};
use crate::policy::finding::{Explanation, Fault, Rule};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::{Registration, Watch};
use crate::policy::settings::{Settings, slips};
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::json::Json;
use crate::value::timestamp::Span;

/// How long a deletion may take before `stuck-deletion` reports it, unless the settings say
/// otherwise.
pub const STUCK_AFTER: Span = Span::minutes(60);

/// The policy that checks how conditions change during a deletion, and finds stuck deletions.
#[derive(Clone, Copy, Debug)]
pub struct DeletionConditions;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct DeletionSettings {
    /// How long a deletion may take before `stuck-deletion` reports it. The default is `1h`.
    stuck_after: Option<Span>,
    /// Your own kinds, with their `states`, `transitions` and `invariants`.
    #[cfg_attr(feature = "schema", schemars(transform = Section::keep(SECTIONS)))]
    resources: Vec<Resource>,
}

const SECTIONS: &[Section] = &[Section::Transitions, Section::HeldBy, Section::Invariants];

impl Rules for DeletionConditions {
    const NAME: &str = "deletion-conditions";
    const CHECKS: Checks = Checks {
        objects: ObjectChecks::OwnKindsAndTerminating,
        rules_quoting_messages: &[stuck_deletion::RULE.id],
        ..Checks::WRITES
    };
    type Settings = DeletionSettings;

    fn rule_ids(settings: &DeletionSettings) -> Vec<&str> {
        validate::rule_ids(rules::ALL, &settings.resources)
    }

    fn explain(settings: &DeletionSettings) -> Vec<Explanation> {
        let mut entries: Vec<_> = rules::ALL.iter().map(Rule::explain).collect();
        for resource in &settings.resources {
            entries.extend(transition::explain(resource).chain(invariant::explain(resource)));
        }
        for entry in &mut entries {
            let resources = presets::ALL.iter().copied().chain(&settings.resources);
            entry.diagram = diagram::draw(&entry.rule, resources);
        }
        entries
    }

    fn validate(settings: &Settings<DeletionSettings>) -> Result<(), Invalid> {
        validate::resources(&settings.own.resources, SECTIONS, rules::ALL)
    }

    fn narrow(settings: &mut Settings<DeletionSettings>, written: Json<'_>) -> Vec<Invalid> {
        let limit = written.get("stuckAfter").unwrap_or_default();
        let Some(slip) = slips::months(limit) else {
            return Vec::new();
        };
        let minutes = limit.text().replace('M', "m");
        settings.own.stuck_after = serde_json::from_str(&minutes).ok();
        vec![slip.within("stuckAfter")]
    }

    fn own_kinds(settings: &DeletionSettings) -> Vec<OwnKind> {
        Resource::own_kinds(&settings.resources)
    }

    fn registration() -> Registration {
        let mut registration = watch::status_writes(presets::ALL);
        let audited = presets::AUDIT_ONLY
            .iter()
            .map(|kind| Watch::audit(kind, Cel::FALSE));
        registration.watches.extend(audited);
        registration
    }

    fn judge(
        request: &Request<'_>,
        settings: &Settings<DeletionSettings>,
        world: &dyn World,
    ) -> Vec<Fault> {
        let mut faults = Vec::new();
        if request.operation == Operation::Delete {
            return faults;
        }
        let resources = || describing(request, presets::ALL, &settings.own.resources);
        for resource in resources() {
            judge_resource(request, resource, &mut faults);
        }
        let is_watched = request.is_end_state() || resources().next().is_some();
        if is_watched && request.object.is_terminating() {
            match request.object.deletion_timestamp() {
                Ok(Some(since)) if request.is_end_state() => {
                    let limit = settings.own.stuck_after.unwrap_or(STUCK_AFTER);
                    let age = world.now().since(since);
                    faults.extend(
                        (age >= limit).then(|| stuck_deletion::fault(request, resources(), age)),
                    );
                }
                Ok(_) => {}
                Err(error) => faults.push(malformed::fault(&error)),
            }
        }
        faults
    }
}

fn judge_resource(request: &Request<'_>, resource: &Resource, faults: &mut Vec<Fault>) {
    let new = Observed::of(&request.object, request, resource);
    let old = request.old.as_ref();
    let old = old.map(|old| Observed::of(old, request, resource));
    let mut report = |fault: Option<Fault>| {
        // Two rules, or two descriptions of one kind, can find the same fault.
        if let Some(fault) = fault.filter(|fault| !faults.contains(fault)) {
            faults.push(fault);
        }
    };
    if let Some(old) = old.as_ref().filter(|old| old.object.is_terminating()) {
        for state_machine in resource.transitions.iter() {
            report(transition::judge(resource, state_machine, old, &new));
        }
    }
    for invariant in resource.invariants.iter() {
        let old = old.as_ref().map(InvariantInput::of);
        report(InvariantInput::of(&new).judge(invariant, old, &resource.kind.name));
    }
    report(malformed::check(&new, old.as_ref()));
}
