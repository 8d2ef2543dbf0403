//! Where a deleting object stands in its state machines, for tools that draw them.

use serde::Serialize;

use super::{DeletionConditions, diagram, presets, transition};
use crate::conditions::model::{Resource, Transitions};
use crate::conditions::observed::Observed;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::group_and_version;
use crate::policy::settings::Settings;
use crate::value::invalid::Invalid;

/// One state machine, and an object's place in it. States are referred to by their index.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DeletionProgress {
    /// The rule that judges the moves.
    pub rule: String,
    /// Each state's name, and the test that defines it.
    pub states: Vec<(String, String)>,
    /// The allowed moves, without those that only skip ahead in an order.
    pub moves: Vec<(usize, usize)>,
    /// The state of the old object, if it is in one.
    pub from: Option<usize>,
    /// The state of the new object, if it is in one.
    pub to: Option<usize>,
    /// The rule that objects to the step, whatever level the settings give it.
    #[serde(skip)]
    pub objection: Option<String>,
}

impl DeletionProgress {
    /// The machines that `deletion-conditions`, with these settings, has for an object and the
    /// version before it. All three are JSON. An object that is not being deleted has none.
    pub fn of(settings: &str, old: Option<&str>, new: &str) -> Result<Vec<Self>, Invalid> {
        let new = Object::parse(new)?;
        if !new.is_terminating() {
            return Ok(Vec::new());
        }
        let old = old.map(Object::parse).transpose()?;
        let old = old.filter(Object::is_terminating);
        let settings = Settings::load::<DeletionConditions>(settings)?;
        let (group, version) = group_and_version(&new.api_version);
        let resources = (presets::ALL.iter().copied())
            .chain(&settings.own.resources)
            .filter(|it| it.kind.group == group && it.kind.name == new.kind);

        let mut all = Vec::new();
        for resource in resources {
            let observed =
                |object| Observed::new(object, version, &resource.sources, &resource.states);
            let (old, new) = (old.as_ref().map(observed), observed(&new));
            let machines = resource.transitions.iter();
            all.extend(machines.map(|it| Self::within(resource, it, old.as_ref(), &new)));
        }
        Ok(all)
    }

    fn within(
        resource: &Resource,
        machine: &Transitions,
        old: Option<&Observed<'_>>,
        new: &Observed<'_>,
    ) -> Self {
        let states = diagram::states(resource, machine);
        let place = |observed: &Observed<'_>| {
            (states.iter()).position(|state| observed.is_in(state) == Ok(true))
        };
        let arrows = diagram::arrows(machine, &states).into_iter();
        Self {
            rule: machine.id.to_string(),
            moves: (arrows.filter(|it| it.allowed).map(|it| (it.from, it.to))).collect(),
            from: old.and_then(place),
            to: place(new),
            objection: (old.and_then(|old| transition::judge(resource, machine, old, new)))
                .map(|it| it.rule.into_owned()),
            states: (states
                .iter()
                .map(|it| (it.name.to_string(), it.to_string())))
            .collect(),
        }
    }
}
