//! Where a deleting object stands in its state machines, for tools that draw them.

use super::{DeletionConditions, diagram, presets, transition};
use crate::conditions::model::{Resource, Transitions};
use crate::conditions::observed::Observed;
use crate::kubernetes::Object;
use crate::kubernetes::kinds::group_and_version;
use crate::policy::finding::Action;
use crate::policy::settings::Settings;
use crate::value::invalid::Invalid;

/// One state machine, and an object's place in it. States are referred to by their index.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub objection: Option<String>,
    /// Whether the settings turn [`Self::rule`] off.
    pub is_off: bool,
}

impl DeletionProgress {
    /// The state machines that `deletion-conditions` has for an object and its previous version.
    /// All three arguments are JSON. An object that is not being deleted has no state machines.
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
            .filter(|resource| resource.kind.group == group && resource.kind.name == new.kind);

        let mut all = Vec::new();
        for resource in resources {
            let observed =
                |object| Observed::new(object, version, &resource.sources, &resource.states);
            let (old, new) = (old.as_ref().map(observed), observed(&new));
            for state_machine in resource.transitions.iter() {
                let default = state_machine.level.unwrap_or(Action::Deny);
                let action = settings.common.action(&state_machine.id, default);
                all.push(Self::within(
                    resource,
                    state_machine,
                    action,
                    old.as_ref(),
                    &new,
                ));
            }
        }
        Ok(all)
    }

    fn within(
        resource: &Resource,
        state_machine: &Transitions,
        action: Action,
        old: Option<&Observed<'_>>,
        new: &Observed<'_>,
    ) -> Self {
        let states = diagram::states(resource, state_machine);
        let index_of_state = |observed: &Observed<'_>| {
            (states.iter()).position(|state| observed.is_in(state) == Ok(true))
        };
        let arrows = diagram::arrows(state_machine, &states).into_iter();
        Self {
            rule: state_machine.id.to_string(),
            moves: (arrows
                .filter(|arrow| arrow.allowed)
                .map(|arrow| (arrow.from, arrow.to)))
            .collect(),
            from: old.and_then(index_of_state),
            to: index_of_state(new),
            objection: (old.and_then(|old| transition::judge(resource, state_machine, old, new)))
                .map(|fault| fault.rule.into_owned()),
            is_off: action == Action::Off,
            states: (states
                .iter()
                .map(|state| (state.name.to_string(), state.to_string())))
            .collect(),
        }
    }
}
