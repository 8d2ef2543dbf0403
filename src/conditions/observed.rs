//! An object seen through the model: which states it is in, and how to say so.

use std::cell::OnceCell;

use super::model::{ConditionsPath, Resource, State, conditions_path};
use crate::admission::request::Request;
use crate::kubernetes::{Condition, Conditions, Object};
use crate::value::invalid::Invalid;
use crate::value::text;

/// An object and its description. The conditions are read on first use, once.
pub struct Observed<'a> {
    pub object: &'a Object<'a>,
    pub states: &'a [State],
    /// Where the conditions are.
    pub path: &'a str,
    conditions: OnceCell<Conditions<'a>>,
}

impl<'a> Observed<'a> {
    pub fn new(
        object: &'a Object<'a>,
        version: &str,
        sources: &'a [ConditionsPath],
        states: &'a [State],
    ) -> Self {
        Self {
            object,
            states,
            path: conditions_path(sources, version),
            conditions: OnceCell::new(),
        }
    }

    /// The new or the old object of a request.
    pub fn of(object: &'a Object<'a>, request: &Request<'_>, resource: &'a Resource) -> Self {
        let version = &request.kind.version;
        Self::new(object, version, &resource.sources, &resource.states)
    }

    pub fn conditions(&self) -> &Conditions<'a> {
        self.conditions
            .get_or_init(|| self.object.conditions(self.path))
    }

    pub fn state(&self, name: &str) -> Option<&'a State> {
        self.states.iter().find(|state| state.name == name)
    }

    /// Whether the object is in `state`. This fails if the condition or field that decides it
    /// cannot be read.
    pub fn is_in(&self, state: &State) -> Result<bool, Invalid> {
        if let Some(field) = &state.field {
            return self.object.field(field, |value| match &state.equals {
                Some(expected) => expected.equals(value),
                None => Ok(value.is_null() == state.absent),
            });
        }
        let conditions = self.conditions();
        let mut unreadable = None;
        for type_ in state.types.iter() {
            let found = conditions.get(type_);
            match conditions.error_for(type_) {
                Some(error) => unreadable = Some(error),
                None if found.is_some_and(|found| state.matches(found)) => return Ok(!state.absent),
                None => {}
            }
        }
        unreadable.map_or(Ok(state.absent), |error| {
            Err(error.clone().within(self.path))
        })
    }

    /// The condition that puts the object in `state`, or else one that the state looks at.
    pub fn condition(&self, state: &State) -> Option<&Condition<'a>> {
        let types = state.types.iter();
        let mut present = types.filter_map(|type_| self.conditions().get(type_));
        let matching = present.clone().find(|found| state.matches(found));
        matching.or_else(|| present.next())
    }

    /// The field that `state` looks at. For a condition that is absent, its list.
    pub fn field_of(&self, state: &State) -> String {
        match (&state.field, self.condition(state)) {
            (Some(field), _) => field.to_string(),
            (None, Some(condition)) => format!("{}[{}].type", self.path, condition.index),
            (None, None) => self.path.to_owned(),
        }
    }

    /// What the object has in the place that `state` looks at, for a message.
    pub fn describe(&self, state: &State) -> String {
        match (&state.field, self.condition(state)) {
            (Some(field), _) => match self.object.at(field) {
                Ok(value) if !value.is_null() => {
                    format!("{field}={}", text::shorten(value.text(), 60))
                }
                _ => format!("no {field}"),
            },
            (None, Some(condition)) => condition.to_string(),
            (None, None) => format!("no {} condition", state.types.join(" or ")),
        }
    }
}

/// Whether all of `tests` are true. A false test outweighs an error in another.
pub fn all<E>(tests: impl Iterator<Item = Result<bool, E>>) -> Result<bool, E> {
    let mut outcome = Ok(true);
    for test in tests {
        match test {
            Ok(true) => {}
            Ok(false) => return Ok(false),
            Err(error) => outcome = outcome.and(Err(error)),
        }
    }
    outcome
}
