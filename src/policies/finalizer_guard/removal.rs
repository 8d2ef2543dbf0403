//! Tries a gate's alternatives on one removal of its finalizer.

use super::rules::unverified_remover;
use super::{GuardSettings, finalizers, holds};
use crate::admission::request::Request;
use crate::conditions::model::{Alternative, AlternativeVerdict, Gate, Lifecycle, State, Text};
use crate::conditions::observed::{Observed, all};
use crate::policy::finding::Fault;
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::value::invalid::Invalid;
use crate::value::text;
use crate::value::timestamp::Span;

/// A request that takes a gate's finalizer off an object.
pub struct Removal<'a> {
    pub request: &'a Request<'a>,
    pub user: &'a str,
    pub gate: &'a Gate,
    /// The old object. The new one is not trusted, because the request could forge it.
    pub stored: &'a Observed<'a>,
    pub settings: &'a Settings<GuardSettings>,
    pub world: &'a dyn World,
}

impl Removal<'_> {
    pub fn judge(&self) -> Option<Fault> {
        let mut read_error = None;
        let mut nearest: Option<&Alternative> = None;
        for alternative in self.gate.alternatives.iter() {
            if !self.is_open_to_user(alternative) {
                continue;
            }
            match self.fits(alternative) {
                Ok(true) if alternative.verdict == AlternativeVerdict::Allow => return None,
                Ok(true) => return Some(self.warning(alternative)),
                Ok(false) => {}
                Err(error) => read_error = read_error.or(Some(error)),
            }
            // The refusal explains an alternative that may fit after a wait, and prefers one that
            // names this user.
            let is_better = |other: &Alternative| alternative.names_users() && !other.names_users();
            if self.can_fit_later(alternative) && nearest.is_none_or(is_better) {
                nearest = Some(alternative);
            }
            if alternative.exclusive {
                break;
            }
        }
        Some(match (read_error, self.controller_in_other_namespace()) {
            (Some(error), _) => self.unchecked(&error),
            (None, Some(name)) => self.warning(&Alternative {
                until_configured: Some(name.clone()),
                ..unverified_remover::ALTERNATIVE
            }),
            (None, None) => self.refusal(nearest),
        })
    }

    /// The controller that the gate would let through, if the user has its ServiceAccount's name in
    /// another namespace.
    fn controller_in_other_namespace(&self) -> Option<&Text> {
        let controllers = &self.settings.own.controllers;
        self.gate.alternatives.iter().find_map(|alternative| {
            let name = alternative.controller.as_ref()?;
            let fits = || self.fits(alternative) != Ok(false);
            (controllers.may_run_as(name, self.user) && fits()).then_some(name)
        })
    }

    fn is_open_to_user(&self, alternative: &Alternative) -> bool {
        let controllers = &self.settings.own.controllers;
        let controller = alternative.controller.as_deref();
        let groups = &alternative.groups;
        // A pipeline runs as a ServiceAccount too, but no controller writes through a deploy tool.
        let is_for_controllers = alternative.id.as_deref() == Some(unverified_remover::RULE.id);
        let is_pipeline = is_for_controllers && self.request.is_through_deploy_tool();
        !controllers.closes(alternative)
            && !is_pipeline
            && !self
                .request
                .is_through(&alternative.except_field_managers.0)
            && !self.request.is_by(&alternative.except_users.0)
            && (!alternative.names_users()
                || controller.is_some_and(|name| {
                    controllers.runs_as(name, self.user, &self.stored.object.namespace)
                })
                || text::any_glob(&alternative.users.0, self.user)
                || (!groups.is_empty() && self.request.is_by_group(&groups.0)))
    }

    fn fits(&self, alternative: &Alternative) -> Result<bool, Invalid> {
        if alternative
            .lifecycle
            .is_some_and(|lifecycle| lifecycle != Lifecycle::of(self.stored.object))
            || self.lacks_annotation_or_finalizer(alternative)
        {
            return Ok(false);
        }
        let states = self.demands(alternative);
        let states = states.map(|(state, wanted)| Ok(self.stored.is_in(state)? == wanted));
        let minimum = alternative.min_age.iter();
        let old_enough = minimum.map(|&min_age| Ok(self.age()?.is_some_and(|age| age >= min_age)));
        all(states.chain(old_enough))
    }

    /// Whether the annotation or the kept finalizer that an alternative asks for is missing.
    fn lacks_annotation_or_finalizer(&self, alternative: &Alternative) -> bool {
        let key = alternative.annotation.as_deref();
        let kept = alternative.keeps.as_deref();
        key.is_some_and(|key| self.stored.object.annotation(key).is_none())
            || kept.is_some_and(|kept| !holds(finalizers(self.gate, &self.request.object), kept))
    }

    /// Whether waiting can make an alternative fit.
    fn can_fit_later(&self, alternative: &Alternative) -> bool {
        let is_past =
            alternative.lifecycle == Some(Lifecycle::Live) && self.stored.object.is_terminating();
        let can_change = alternative.min_age.is_some()
            || !alternative.require.is_empty()
            || !alternative.forbid.is_empty();
        can_change && !is_past && !self.lacks_annotation_or_finalizer(alternative)
    }

    /// Each state that an alternative names, and whether it must hold.
    pub fn demands(&self, alternative: &Alternative) -> impl Iterator<Item = (&State, bool)> {
        let required = alternative.require.iter().map(|name| (name, true));
        let forbidden = alternative.forbid.iter().map(|name| (name, false));
        let resolve = |(name, wanted)| Some((self.stored.state(name)?, wanted));
        required.chain(forbidden).filter_map(resolve)
    }

    /// How long the object has been deleting, if it is.
    pub fn age(&self) -> Result<Option<Span>, Invalid> {
        let since = self.stored.object.deletion_timestamp()?;
        Ok(since.map(|since| self.world.now().since(since)))
    }
}
