//! Policy `condition-propagation`: an object must not look healthy while a related object says
//! otherwise.

pub(super) mod presets;
mod rules;

use serde::Deserialize;

use crate::admission::request::{Operation, Phase, Request};
use crate::conditions::invariant::{self, InvariantInput, Undecided};
use crate::conditions::model::{Invariant, Resource, describing};
use crate::conditions::observed::Observed;
use crate::conditions::related::RelatedRef;
use crate::conditions::section::Section;
use crate::conditions::{malformed, validate, watch};
use crate::policy::Rules;
use crate::policy::checks::{Checks, ObjectChecks};
use crate::policy::finding::{Action, Blame, Explanation, Fault, Rule};
use crate::policy::own_kind::OwnKind;
use crate::policy::registration::Registration;
use crate::policy::settings::{Common, Settings};
use crate::policy::world::World;
use crate::value::invalid::Invalid;

/// The policy that compares an object's conditions with those of a related object.
#[derive(Clone, Copy, Debug)]
pub struct ConditionPropagation;

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PropagationSettings {
    /// Your own kinds, with their `states`, `related` object and `invariants`.
    #[cfg_attr(feature = "schema", schemars(transform = Section::keep(SECTIONS)))]
    resources: Vec<Resource>,
}

const SECTIONS: &[Section] = &[Section::Invariants, Section::Related];

impl Rules for ConditionPropagation {
    const NAME: &str = "condition-propagation";
    const CHECKS: Checks = Checks {
        objects: ObjectChecks::OwnKinds,
        ..Checks::WRITES
    };
    type Settings = PropagationSettings;

    fn rule_ids(settings: &PropagationSettings) -> Vec<&str> {
        validate::rule_ids(rules::ALL, &settings.resources)
    }

    fn explain(settings: &PropagationSettings) -> Vec<Explanation> {
        let own = settings.resources.iter().flat_map(invariant::explain);
        rules::ALL.iter().map(Rule::explain).chain(own).collect()
    }

    fn validate(settings: &Settings<PropagationSettings>) -> Result<(), Invalid> {
        validate::resources(&settings.own.resources, SECTIONS, rules::ALL)
    }

    fn own_kinds(settings: &PropagationSettings) -> Vec<OwnKind> {
        Resource::own_kinds(&settings.resources)
    }

    fn registration() -> Registration {
        watch::status_writes(presets::ALL)
    }

    fn judge(
        request: &Request<'_>,
        settings: &Settings<PropagationSettings>,
        world: &dyn World,
    ) -> Vec<Fault> {
        let mut faults = Vec::new();
        if request.operation == Operation::Delete {
            return faults;
        }
        for resource in describing(request, presets::ALL, &settings.own.resources) {
            let old = request.old.as_ref();
            let write = StatusWrite {
                request,
                resource,
                new: Observed::of(&request.object, request, resource),
                old: old.map(|old| Observed::of(old, request, resource)),
            };
            for fault in write.judge(&settings.common, world) {
                if !faults.contains(&fault) {
                    faults.push(fault);
                }
            }
        }
        faults
    }
}

/// A request, read with one description of its kind.
struct StatusWrite<'a> {
    request: &'a Request<'a>,
    resource: &'a Resource,
    new: Observed<'a>,
    old: Option<Observed<'a>>,
}

impl StatusWrite<'_> {
    /// Judges the invariants that the object decides by itself, and looks up the related object
    /// only for the rest.
    fn judge(&self, common: &Common, world: &dyn World) -> Vec<Fault> {
        let mut faults = Vec::from_iter(malformed::check(&self.new, self.old.as_ref()));
        let (new, old) = (
            InvariantInput::of(&self.new),
            self.old.as_ref().map(InvariantInput::of),
        );
        let mut undecided = Vec::new();
        for invariant in self.resource.invariants.iter() {
            match new.breaks(invariant) {
                Ok(false) => {}
                Err(Undecided::NeedsRelated) if self.is_enabled(invariant, common, world) => {
                    undecided.push(invariant);
                }
                _ => faults.extend(new.judge(invariant, old, &self.resource.kind.name)),
            }
        }
        if !undecided.is_empty() {
            match self.judge_related(&undecided, common, world) {
                Ok(found) => faults.extend(found),
                // A failed look-up is tolerated if no reply could have led to a denial, or if the
                // old object needed the same look-up.
                Err(fault)
                    if !undecided.iter().any(|invariant| refuses(invariant, common))
                        || self.was_undecided(&undecided) =>
                {
                    faults.push(fault.blame(Blame::Tolerated));
                }
                Err(fault) => faults.push(*fault),
            }
        }
        faults
    }

    fn is_enabled(&self, invariant: &Invariant, common: &Common, world: &dyn World) -> bool {
        let (id, request) = (&*invariant.id, self.request);
        common.action(id, invariant.level.unwrap_or(Action::Deny)) != Action::Off
            && !common.exempts(Some(id), &request.object, request, world)
    }

    /// Whether the old object depended on the look-up as well, so that the write is not to blame
    /// for needing it.
    fn was_undecided(&self, undecided: &[&Invariant]) -> bool {
        let old = self.old.as_ref().map(InvariantInput::of);
        old.is_some_and(|old| undecided.iter().all(|rule| old.breaks(rule).is_err()))
    }

    fn judge_related(
        &self,
        undecided: &[&Invariant],
        common: &Common,
        world: &dyn World,
    ) -> Result<Vec<Fault>, Box<Fault>> {
        let Some(related) = &self.resource.related else {
            return Ok(Vec::new());
        };
        let address = RelatedRef::of(related, self.new.object);
        let Some(address) = address.map_err(|error| malformed::fault(&error))? else {
            return Ok(Vec::new());
        };
        // A write must not be denied because of a stale cache.
        let fresh =
            !self.request.is_end_state() && undecided.iter().any(|rule| refuses(rule, common));
        let Some(reply) = address.fetch(related, fresh, world)? else {
            // In a cluster the related object does not exist, but a dump may only have left it out.
            let is_from_dump = self.request.phase == Phase::Offline
                && self
                    .new
                    .object
                    .at("status")
                    .is_ok_and(|status| !status.is_null());
            return Ok(Vec::from_iter(
                is_from_dump.then(|| Fault::lacking(address.id(related))),
            ));
        };
        let (object, version) = address.read(&reply)?;
        let observed_related = Observed::new(&object, &version, &related.sources, &related.states);
        let with_related = |own| InvariantInput {
            own,
            related: Some((&address, &observed_related)),
        };
        let old = self.old.as_ref().filter(|old| {
            RelatedRef::of(related, old.object).is_ok_and(|was| was.as_ref() == Some(&address))
        });
        let (new, old) = (with_related(&self.new), old.map(with_related));
        let judge = |invariant: &&Invariant| new.judge(invariant, old, &self.resource.kind.name);
        Ok(undecided.iter().filter_map(judge).collect())
    }
}

/// Whether a new violation is denied at admission.
fn refuses(invariant: &Invariant, common: &Common) -> bool {
    let default = match invariant.level {
        _ if invariant.eventual => Action::Warn,
        level => level.unwrap_or(Action::Deny),
    };
    common.action(&invariant.id, default) == Action::Deny
}
