//! Turns a fault into a finding, or into nothing. Every level is decided here.

#[cfg(test)]
mod tests;

use super::Rules;
use super::cel::{self, Cel};
use super::finding::{Action, Blame, Fault, Finding, Leniency, Level};
use super::settings::{Common, Exemption, OnLookupError};
use super::world::World;
use crate::admission::request::{Operation, Phase, Request};
use crate::kubernetes::Object;
use crate::upstream::velero;

/// The annotation that lists waived rules. A policy's name in it stands for all of its rules.
pub const WAIVE: &str = "fleetwarden/waive";

impl Common {
    /// The action that `levels` gives to `rule`, or else `default`.
    pub fn action(&self, rule: &str, default: Action) -> Action {
        if self.levels.is_empty() {
            return default;
        }
        self.levels.get(rule).copied().unwrap_or(default)
    }

    /// Whether `exempt` covers `rule` for `object`. With no rule, it must cover every rule. Exempt
    /// findings on the request's own object are dropped anyway, so a rule calls this only to save a
    /// look-up, or to ask about another object.
    pub fn exempts(
        &self,
        rule: Option<&str>,
        object: &Object<'_>,
        request: &Request<'_>,
        world: &dyn World,
    ) -> bool {
        let mut entries = self.exempt.iter();
        entries.any(|entry| entry.covers(rule, object, request, world))
    }

    pub fn allows_waivers<P: Rules>(&self) -> bool {
        self.allow_waivers.unwrap_or(P::ALLOWS_WAIVERS)
    }

    /// Whether the request's object carries a waiver for `rule` that these settings honour.
    pub fn waives<P: Rules>(&self, rule: &str, request: &Request<'_>) -> bool {
        self.allows_waivers::<P>() && has_waiver::<P>(rule, request)
    }

    pub(crate) fn weigh<P: Rules>(
        &self,
        fault: Fault,
        request: &Request<'_>,
        world: &dyn World,
    ) -> Option<Finding> {
        let action = match self.on_lookup_error {
            OnLookupError::Deny if fault.rule == Finding::LOOKUP_FAILED => Action::Deny,
            _ => self.action(&fault.rule, fault.default),
        };
        if action == Action::Off || self.exempts(Some(&fault.rule), &request.object, request, world)
        {
            return None;
        }
        let audit = request.phase == Phase::Audit;
        let denies = action == Action::Deny
            && (request.is_end_state() || self.is_refusable::<P>(&fault, request));
        let is_waivable = denies && !audit;
        let mut cause = fault.cause;
        let mut softened_by =
            (is_waivable && self.level == Some(Level::Warn)).then_some(Leniency::Ceiling);
        if is_waivable && has_waiver::<P>(&fault.rule, request) {
            if self.allows_waivers::<P>() {
                softened_by = Some(Leniency::Waiver);
                cause.insert_str(0, "Waived: ");
            } else {
                cause += &format!(
                    " Its annotation {WAIVE} counts only with the setting allowWaivers: true."
                );
            }
        }
        Some(Finding {
            rule: fault.rule,
            level: if denies && softened_by.is_none() {
                Level::Deny
            } else {
                Level::Warn
            },
            certainty: fault.certainty,
            cause,
            fix: fault.fix,
            fix_if_deployed: fault.fix_if_deployed,
            field: fault.field,
            snippet: fault.snippet,
            replacement: fault.replacement,
            softened_by,
        })
    }

    /// [`Self::weigh`] in CEL: whether the settings may spare a DELETE that breaks `rule`, which
    /// denies by default.
    pub(crate) fn may_spare_in_cel<P: Rules>(rule: &str) -> Cel {
        let waivers = format!("variables.annotations[?'{WAIVE}'].orValue('').split(',')");
        let names_rule = Cel::test(cel::is_one_of("id.trim()", [rule, P::NAME]));
        let allows_waivers = format!(
            "variables.settings.?allowWaivers.orValue({})",
            P::ALLOWS_WAIVERS
        );
        Cel::any([
            Cel::test("variables.settings.?level.orValue('deny') != 'deny'"),
            Cel::test(format!(
                "variables.settings.?levels[?'{rule}'].orValue('deny') != 'deny'"
            )),
            Cel::all([
                Cel::test(allows_waivers),
                Cel::exists(&waivers, "id", names_rule),
            ]),
            Cel::exists(
                "variables.settings.?exempt.orValue([])",
                "entry",
                Exemption::matches_in_cel(rule),
            ),
        ])
    }

    /// Whether a write may be refused for this fault without wedging anything.
    fn is_refusable<P: Rules>(&self, fault: &Fault, request: &Request<'_>) -> bool {
        let unchecked = fault.rule == Finding::MALFORMED_FIELD
            || (fault.rule == Finding::LOOKUP_FAILED && !P::GUARDS_DELETIONS);
        let is_deleting = request.operation == Operation::Delete || request.object.is_terminating();
        if (unchecked && is_deleting) || self.is_restore(request) {
            return false;
        }
        match fault.blame {
            Blame::Caused => true,
            Blame::Passing => self.action(&fault.rule, Action::Warn) == Action::Deny,
            Blame::Tolerated => false,
        }
    }

    fn is_restore(&self, request: &Request<'_>) -> bool {
        request.operation == Operation::Create
            && request.object.label(velero::RESTORE_LABEL).is_some()
            && match &self.restore_users {
                Some(users) => request.is_by(users),
                None => request.is_by(&velero::USERS),
            }
    }
}

fn has_waiver<P: Rules>(rule: &str, request: &Request<'_>) -> bool {
    // The body of a write to `/finalize` need not repeat the stored annotations.
    let stored = request.old.iter().filter(|old| old.is_terminating());
    let mut lists = stored
        .chain([&request.object])
        .filter_map(|object| object.annotation(WAIVE));
    lists.any(|list| {
        list.split(',')
            .map(str::trim)
            .any(|id| id == rule || id == P::NAME)
    })
}
