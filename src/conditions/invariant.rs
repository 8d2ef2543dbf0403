//! Judges an invariant over an object and, where it has one, its related object.

use super::malformed;
use super::model::{Invariant, Lifecycle, Resource, State};
use super::observed::{Observed, all};
use super::related::RelatedRef;
use crate::policy::finding::{Action, Blame, Explanation, Fault};
use crate::value::invalid::Invalid;

/// The objects whose states an invariant can name.
#[derive(Clone, Copy)]
pub struct InvariantInput<'s, 'a> {
    pub own: &'s Observed<'a>,
    pub related: Option<(&'s RelatedRef<'s>, &'s Observed<'s>)>,
}

/// Why the input does not tell whether an invariant holds.
pub enum Undecided {
    /// The answer depends on the related object, which is not in the input.
    NeedsRelated,
    /// A part of the judged object is malformed.
    Own(Invalid),
    /// A part of the related object is malformed.
    Related(Invalid),
}

impl<'s, 'a> InvariantInput<'s, 'a> {
    pub fn of(own: &'s Observed<'a>) -> Self {
        Self { own, related: None }
    }

    pub fn breaks(self, invariant: &Invariant) -> Result<bool, Undecided> {
        let lifecycle = Lifecycle::of(self.own.object);
        if invariant.lifecycle.is_some_and(|only| only != lifecycle) {
            return Ok(false);
        }
        let applies = invariant.when.iter().map(|name| self.is_in(name));
        let fails = std::iter::once_with(|| Ok(!self.satisfies(invariant)?));
        all(applies.chain(fails))
    }

    /// The fault, if these objects break the invariant. `old` holds the objects before an update.
    pub fn judge(self, invariant: &Invariant, old: Option<Self>, kind: &str) -> Option<Fault> {
        match self.breaks(invariant) {
            Ok(true) => {}
            Ok(false) | Err(Undecided::NeedsRelated) => return None,
            Err(Undecided::Own(error)) => {
                // A flaw in the conditions is reported once, by `malformed::check`.
                let in_conditions = error.path().starts_with(self.own.path);
                return (!in_conditions).then(|| malformed::fault(&error));
            }
            Err(Undecided::Related(error)) => {
                let mut fault = malformed::fault(&error);
                fault.cause = format!("In {}, {}", self.related?.0, fault.cause);
                fault.field = None;
                return Some(fault);
            }
        }
        let blame = match old.map(|old| old.breaks(invariant)) {
            Some(Ok(true) | Err(Undecided::Own(_) | Undecided::Related(_))) => Blame::Tolerated,
            _ if invariant.eventual => Blame::Passing,
            _ => Blame::Caused,
        };
        let level = invariant.level.unwrap_or(Action::Deny);
        let fix = match &invariant.fix {
            Some(fix) => fix.to_string(),
            None => format!("It {}.", demands(invariant, &|name| self.state(name))),
        };
        let fault = Fault::new(
            invariant.id.clone(),
            level,
            self.cause(invariant, kind),
            fix,
        );
        let claim = invariant
            .when
            .iter()
            .next()
            .and_then(|name| self.own.state(name));
        let field = claim.map_or(self.own.path.to_owned(), |state| self.own.field_of(state));
        Some(fault.blame(blame).at(field))
    }

    fn satisfies(self, invariant: &Invariant) -> Result<bool, Undecided> {
        let required = invariant.require.iter().map(|name| self.is_in(name));
        let forbidden = invariant.forbid.iter().map(|name| Ok(!self.is_in(name)?));
        let names = invariant.same_reason.iter();
        let agreed = names.clone().zip(names.skip(1));
        let agreed = agreed.map(|(left, right)| Ok(self.reason(left)? == self.reason(right)?));
        all(required.chain(forbidden).chain(agreed))
    }

    fn is_in(self, name: &str) -> Result<bool, Undecided> {
        if let Some(state) = self.own.state(name) {
            return self.own.is_in(state).map_err(Undecided::Own);
        }
        let (related, state) = self.related_state(name).ok_or(Undecided::NeedsRelated)?;
        related.is_in(state).map_err(Undecided::Related)
    }

    fn reason(self, name: &str) -> Result<Option<&'s str>, Undecided> {
        // A malformed or repeated condition has no reason to compare.
        self.is_in(name)?;
        Ok(match (self.own.state(name), self.related_state(name)) {
            (Some(state), _) => self.own.condition(state).map(|found| &*found.reason),
            (_, Some((related, state))) => related.condition(state).map(|found| &*found.reason),
            (None, None) => None,
        })
    }

    fn related_state(self, name: &str) -> Option<(&'s Observed<'s>, &'s State)> {
        let (_, related) = self.related?;
        Some((related, related.state(name)?))
    }

    fn state(self, name: &str) -> Option<&'s State> {
        let related = || Some(self.related_state(name)?.1);
        self.own.state(name).or_else(related)
    }

    /// The cause of a violation. It names the first state of `when`, and the states that contradict
    /// it.
    fn cause(self, invariant: &Invariant, kind: &str) -> String {
        let is = |name: &&str, value| self.is_in(name).is_ok_and(|found| found == value);
        let claim = invariant.when.iter().take(1);
        let names = claim
            .chain(invariant.require.iter().filter(|name| is(name, false)))
            .chain(invariant.forbid.iter().filter(|name| is(name, true)))
            .chain(invariant.same_reason.iter());
        let (mut own, mut of_related) = (Vec::new(), Vec::new());
        for name in names {
            let (facts, fact) = match (self.own.state(name), self.related_state(name)) {
                (Some(state), _) => (&mut own, self.own.describe(state)),
                (_, Some((related, state))) => (&mut of_related, related.describe(state)),
                (None, None) => continue,
            };
            if !facts.contains(&fact) {
                facts.push(fact);
            }
        }
        let mut clauses = Vec::new();
        if !own.is_empty() {
            let lifecycle = invariant.lifecycle.filter(|_| of_related.is_empty());
            let lifecycle = lifecycle
                .map(|lifecycle| format!(" {lifecycle}"))
                .unwrap_or_default();
            clauses.push(format!("{kind} has {}{lifecycle}", own.join(" with ")));
        }
        if let Some((address, _)) = self.related.filter(|_| !of_related.is_empty()) {
            clauses.push(format!("{address} has {}", of_related.join(" with ")));
        }
        clauses.join(", but ") + "."
    }
}

/// What an invariant asks for, in words.
fn demands<'s>(invariant: &Invariant, state: &dyn Fn(&str) -> Option<&'s State>) -> String {
    let required = invariant.require.iter().filter_map(state);
    let forbidden = invariant.forbid.iter().filter_map(state);
    let mut demands = Vec::from_iter(required.map(|state| format!("must have {state}")));
    demands.extend(forbidden.map(|state| format!("must not have {state}")));
    if !invariant.same_reason.is_empty() {
        let names = invariant.same_reason.join(" and ");
        demands.push(format!("must give one reason for {names}"));
    }
    demands.join(", and ")
}

/// The manual's entries for the invariants in a user's settings.
pub fn explain(resource: &Resource) -> impl Iterator<Item = Explanation> {
    let of_related = resource.related.iter().flat_map(|related| &*related.states);
    let states = resource.states.iter().chain(of_related);
    resource.invariants.iter().map(move |invariant| {
        let state = |name: &str| states.clone().find(|state| state.name == name);
        let when = invariant.when.iter().filter_map(state);
        let when: Vec<_> = when.map(|state| format!(" with {state}")).collect();
        let (kind, demands) = (&resource.kind.name, demands(invariant, &state));
        let what = format!("The {kind}{} {demands}.", when.join(","));
        let fix = invariant.fix.as_deref();
        let fix = fix.unwrap_or("Correct the controller that writes the status.");
        super::manual::explain_custom_rule(&invariant.id, invariant.level, what, fix)
    })
}
