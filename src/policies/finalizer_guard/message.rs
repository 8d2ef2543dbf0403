//! The messages about a removal: what may leak, what to wait for, and how to bypass a denial.

use super::FinalizerGuard;
use super::removal::Removal;
use super::rules::unreadable_state;
use crate::admission::request::Request;
use crate::conditions::model::{Alternative, Lifecycle, Text};
use crate::kubernetes::kubectl;
use crate::policy::Rules;
use crate::policy::finding::{Action, Blame, Fault, Level};
use crate::policy::levels::WAIVE;
use crate::policy::settings::Common;
use crate::value::invalid::Invalid;
use crate::value::text;
use crate::value::timestamp::Span;

pub const CLEAN_UP_FIX: &str = "Delete what remains, unless it is in use.";

impl Removal<'_> {
    /// The fault of an alternative that fits and warns.
    pub fn warning(&self, alternative: &Alternative) -> Fault {
        let mut facts = Vec::new();
        if alternative.until_configured.is_some() {
            facts.push(format!("as {}", text::shorten(self.user, 120)));
        }
        if alternative.lifecycle == Some(Lifecycle::Live) {
            facts.push("before deletion starts".into());
        }
        if let (Some(_), Ok(Some(age))) = (alternative.min_age, self.age()) {
            facts.push(format!("after {age}"));
        }
        let required = self.demands(alternative).filter(|&(_, wanted)| wanted);
        facts.extend(required.map(|(state, _)| format!("with {}", self.stored.describe(state))));

        let fix = match (&alternative.fix, &alternative.until_configured) {
            (Some(fix), _) => fix.to_string(),
            (None, Some(name)) => format!("Set controllers.{name} to enforce."),
            (None, None) => CLEAN_UP_FIX.into(),
        };
        let cause = self.cause(&facts);
        match &alternative.id {
            Some(id) if self.is_denied(id, Action::Warn) => {
                self.fault(id, Action::Warn, cause, self.bypass_advice())
            }
            Some(id) => self.fault(id, Action::Warn, cause, fix),
            None => (self.fault(&self.gate.id, Action::Warn, cause, fix)).blame(Blame::Tolerated),
        }
    }

    /// The fault when no alternative fits. `nearest` is the one that the user should wait for.
    pub fn refusal(&self, nearest: Option<&Alternative>) -> Fault {
        let (mut facts, mut awaited) = (Vec::new(), Vec::new());
        if let Some(min_age) = nearest.and_then(|alternative| alternative.min_age) {
            self.time_left(min_age, &mut facts, &mut awaited);
        }
        for (state, wanted) in nearest.iter().flat_map(|nearest| self.demands(nearest)) {
            if self.stored.is_in(state) != Ok(!wanted) {
                continue;
            }
            let found = self.stored.describe(state);
            awaited.push(if wanted {
                format!("for {state}")
            } else {
                format!("for {found} to clear")
            });
            facts.push(format!("with {found}"));
        }
        let advice = if awaited.is_empty() {
            facts.push(format!("as {}", text::shorten(self.user, 120)));
            "Leave it to its controller.".to_owned()
        } else {
            format!("Wait {}.", awaited.join(", and "))
        };

        let (id, level) = (&self.gate.id, self.gate.level.unwrap_or(Action::Deny));
        let fix = match nearest.and_then(|alternative| alternative.min_age) {
            _ if self.is_denied(id, level) => format!("{advice} {}", self.bypass_advice()),
            _ if self.is_waived(id) => format!("The break-glass allows it. {CLEAN_UP_FIX}"),
            Some(_) => advice,
            None => CLEAN_UP_FIX.into(),
        };
        self.fault(id, level, self.cause(&facts), fix)
    }

    /// The fault when an alternative might fit, if only the object could be read.
    pub fn unchecked(&self, error: &Invalid) -> Fault {
        let finalizer = &self.gate.finalizer;
        let cause = format!("Removing {finalizer} is not checked: {error}.");
        let fault = unreadable_state::RULE
            .fault(cause, CLEAN_UP_FIX)
            .at(error.path());
        fault.blame(Blame::Tolerated)
    }

    fn time_left(&self, min_age: Span, facts: &mut Vec<String>, awaited: &mut Vec<String>) {
        match self.age() {
            Ok(Some(age)) if age < min_age => {
                facts.push(format!("after only {age} of deleting"));
                awaited.push(format!("{} more", min_age.saturating_sub(age)));
            }
            Ok(None) => {
                facts.push("from an object that is not being deleted".into());
                awaited.push(format!("{min_age} after deleting it"));
            }
            Ok(Some(_)) | Err(_) => {}
        }
    }

    fn cause(&self, facts: &[String]) -> String {
        let leaks = self.gate.leaks.as_deref().unwrap_or("what it protects");
        let facts: String = facts.iter().map(|fact| format!(" {fact}")).collect();
        format!("Removing {}{facts} may leak {leaks}.", self.gate.finalizer)
    }

    fn fault(&self, id: &Text, level: Action, cause: String, fix: String) -> Fault {
        Fault::new(id.clone(), level, cause, fix).at(self.gate.list())
    }

    fn is_denied(&self, id: &str, default: Action) -> bool {
        is_denied(id, default, self.request, &self.settings.common)
    }

    fn is_waived(&self, id: &str) -> bool {
        let common = &self.settings.common;
        common.waives::<FinalizerGuard>(id, self.request)
    }

    fn bypass_advice(&self) -> String {
        bypass_advice(self.request, &self.settings.common)
    }
}

/// The sentence that says how to bypass a denial.
pub fn bypass_advice(request: &Request<'_>, common: &Common) -> String {
    if !common.allows_waivers::<FinalizerGuard>() {
        return "To accept the leak, ask a user that the policy's `exempt` names.".into();
    }
    let (kind, object) = (
        &request.kind,
        request.old.as_ref().unwrap_or(&request.object),
    );
    let target = kubectl::object(&kind.group, &kind.name, &object.namespace, &object.name);
    let waiver = format!("{WAIVE}={}", FinalizerGuard::NAME);
    format!("To accept the leak, first run: kubectl annotate {target} {waiver} --overwrite")
}

/// Whether a rule's fault will be a denial. A warning has no room for the break-glass command,
/// and no need of it.
pub fn is_denied(id: &str, default: Action, request: &Request<'_>, common: &Common) -> bool {
    common.action(id, default) == Action::Deny
        && common.level != Some(Level::Warn)
        && !common.waives::<FinalizerGuard>(id, request)
}
