//! Policy `finalizer-guard`: who may remove which finalizer, in which state, after how long.

mod controllers;
mod message;
pub(super) mod presets;
mod registration;
mod removal;
mod rules;
mod slips;

use controllers::ControllerUsers;
use removal::Removal;
use serde::Deserialize;

use crate::admission::request::Request;
use crate::conditions::model::{Gate, Resource, describing};
use crate::conditions::observed::Observed;
use crate::conditions::section::Section;
use crate::conditions::{manual, validate};
use crate::kubernetes::Object;
use crate::policy::Rules;
use crate::policy::checks::Checks;
use crate::policy::finding::{Action, Explanation, Fault, Rule};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::Registration;
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::json::Json;

/// The policy that stops a finalizer from being removed before its work is done.
#[derive(Clone, Copy, Debug)]
pub struct FinalizerGuard;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct GuardSettings {
    /// Globs for the users that each controller runs as, in place of the upstream defaults:
    /// `azure`, `aws`, `clusterApi`, `hypershift`, `controlPlaneOperator`, `namespace`, or a name
    /// that one of your gates uses. `{namespace}` stands for the object's. Listing a controller makes its gates strict.
    controllers: ControllerUsers,
    /// Your own kinds, with their `states` and `gates`.
    #[cfg_attr(feature = "schema", schemars(transform = Section::keep(SECTIONS)))]
    resources: Vec<Resource>,
}

const SECTIONS: &[Section] = &[Section::Gates];

impl Rules for FinalizerGuard {
    const NAME: &str = "finalizer-guard";
    const CHECKS: Checks = Checks::WRITES;
    const ALLOWS_WAIVERS: bool = true;
    type Settings = GuardSettings;

    fn rule_ids(settings: &GuardSettings) -> Vec<&str> {
        validate::rule_ids(rules::ALL, &settings.resources)
    }

    fn explain(settings: &GuardSettings) -> Vec<Explanation> {
        let mut entries: Vec<_> = rules::ALL.iter().map(Rule::explain).collect();
        for resource in &settings.resources {
            for gate in resource.gates.iter() {
                entries.extend(explain_gate(&resource.kind.name, gate));
            }
        }
        entries
    }

    fn validate(settings: &Settings<GuardSettings>) -> Result<(), Invalid> {
        let own = &settings.own;
        validate::resources(&own.resources, SECTIONS, rules::ALL)?;
        own.controllers.validate(&own.resources)
    }

    fn narrow(settings: &mut Settings<GuardSettings>, written: Json<'_>) -> Vec<Invalid> {
        slips::narrow(settings, written)
    }

    fn own_kinds(settings: &GuardSettings) -> Vec<OwnKind> {
        Resource::own_kinds(&settings.resources)
    }

    fn registration() -> Registration {
        registration::of_presets()
    }

    fn judge(
        request: &Request<'_>,
        settings: &Settings<GuardSettings>,
        world: &dyn World,
    ) -> Vec<Fault> {
        let mut faults = Vec::new();
        // Every gate asks who removes the finalizer, and a recorded watch does not say.
        let (Some(old), Some(user)) = (&request.old, &request.user) else {
            return faults;
        };
        let own = &settings.own.resources;
        let is_replaced = |preset: &Gate| {
            let mut gates = describing(request, &[], own).flat_map(|resource| &*resource.gates);
            gates.any(|gate| gate.finalizer == preset.finalizer && gate.list() == preset.list())
        };
        let presets = describing(request, presets::ALL, &[]).map(|resource| (resource, true));
        let users = describing(request, &[], own).map(|resource| (resource, false));
        for (resource, is_preset) in presets.chain(users) {
            let stored = Observed::of(old, request, resource);
            for gate in resource.gates.iter() {
                if !is_removed(gate, old, &request.object) || (is_preset && is_replaced(gate)) {
                    continue;
                }
                let removal = Removal {
                    request,
                    user: &user.name,
                    gate,
                    stored: &stored,
                    settings,
                    world,
                };
                faults.extend(removal.judge());
            }
        }
        if describing(request, presets::ALL, &[]).next().is_none() {
            let has_gate = |finalizer: &str| {
                let mut gates = describing(request, &[], own).flat_map(|resource| &*resource.gates);
                gates.any(|gate| gate.finalizer == finalizer)
            };
            let check = rules::finalizer_stripped::check;
            faults.extend(check(request, &has_gate, &settings.common, world));
        }
        faults
    }
}

fn is_removed(gate: &Gate, old: &Object<'_>, new: &Object<'_>) -> bool {
    let (before, after) = (finalizers(gate, old), finalizers(gate, new));
    before != after && !holds(after, &gate.finalizer) && holds(before, &gate.finalizer)
}

/// Whether `list` contains `finalizer`. A value that is not a list contains none, and the API
/// server refuses such an object anyway.
fn holds(list: Json<'_>, finalizer: &str) -> bool {
    let mut names = list.items().into_iter().flatten().map(Json::str);
    names.any(|name| matches!(name, Ok(Some(name)) if name == finalizer))
}

fn finalizers<'a>(gate: &Gate, object: &Object<'a>) -> Json<'a> {
    match &gate.field {
        Some(field) => object.at(field).unwrap_or_default(),
        None => object.metadata("finalizers"),
    }
}

fn explain_gate(kind: &str, gate: &Gate) -> Vec<Explanation> {
    let removed = format!("Finalizer {} is removed from a {kind}", gate.finalizer);
    let what = format!("{removed} in a way that its gate does not list.");
    let fix = rules::early_removal::RULE.fix;
    let mut entries = vec![manual::explain_custom_rule(&gate.id, gate.level, what, fix)];
    for alternative in gate.alternatives.iter() {
        if let Some(id) = &alternative.id {
            let what = format!("{removed} in a way that its gate warns of.");
            let fix = alternative.fix.as_deref().unwrap_or(message::CLEAN_UP_FIX);
            entries.push(manual::explain_custom_rule(
                id,
                Some(Action::Warn),
                what,
                fix,
            ));
        }
    }
    entries
}
