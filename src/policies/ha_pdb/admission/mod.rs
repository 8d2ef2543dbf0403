//! Judges one request, from whichever side it arrives: workload, budget, autoscaler or `/scale`.

mod budget_request;
mod comparison;
mod lookups;
mod resize;
mod workload_request;

use lookups::{LookupResult, NamespaceLookups, ReplyArena};

use super::budget::Budget;
use super::kind::WorkloadKind;
use super::owner;
use super::rules::missing_budget;
use super::settings::HaPdbSettings;
use crate::admission::request::{Operation, Request};
use crate::kubernetes::{Object, kinds};
use crate::policy::finding::{Action, Blame, Fault, Finding};
use crate::policy::settings::Settings;
use crate::policy::world::World;
use crate::value::invalid::Invalid;

pub(super) fn judge(
    request: &Request<'_>,
    settings: &Settings<HaPdbSettings>,
    world: &dyn World,
) -> Vec<Fault> {
    let replies = ReplyArena::default();
    let user = settings.common.lookup_user.as_deref();
    let lookups = NamespaceLookups::new(world, user, &request.object.namespace, &replies);
    let review = Review {
        request,
        settings,
        world,
        lookups,
    };
    let mut faults = Vec::new();
    if let Err(unchecked) = review.dispatch(&mut faults) {
        faults.push(*unchecked);
    }
    // The reader of an audit report would edit the budget, so the fix must point to its owner.
    if request.is_end_state()
        && request.kind.is(&kinds::POD_DISRUPTION_BUDGET)
        && let Ok(budget) = Budget::read(request.object.clone())
    {
        let redirect = |fault: Fault| match &*fault.rule {
            Finding::LOOKUP_FAILED => Some(fault),
            _ => owner::redirect(fault, &budget, &settings.own),
        };
        faults = faults.into_iter().filter_map(redirect).collect();
    }
    let workload = WorkloadKind::find(&request.kind.group, &request.kind.name, &settings.own);
    let never_denied =
        !request.sub_resource.is_empty() || workload.is_some_and(WorkloadKind::is_batch);
    if never_denied {
        faults
            .iter_mut()
            .for_each(|fault| fault.blame = Blame::Tolerated);
    }
    faults
}

/// A fault that was there before the request is tolerated.
fn blame_for(was_there: bool) -> Blame {
    if was_there {
        Blame::Tolerated
    } else {
        Blame::Passing
    }
}

/// A repair goes through even if it cannot be checked.
fn tolerated_if(is_repair: bool, mut fault: Box<Fault>) -> Box<Fault> {
    if is_repair {
        fault.blame = Blame::Tolerated;
    }
    fault
}

/// One request, with the settings and look-ups that are needed to judge it.
struct Review<'a> {
    request: &'a Request<'a>,
    settings: &'a Settings<HaPdbSettings>,
    world: &'a dyn World,
    lookups: NamespaceLookups<'a>,
}

/// A value after the request and, for an update, before it.
struct OldAndNew<T> {
    new: T,
    old: Option<T>,
}

impl<T> OldAndNew<T> {
    fn both(&self) -> impl Iterator<Item = &T> {
        std::iter::once(&self.new).chain(&self.old)
    }
}

impl<'a> Review<'a> {
    fn dispatch(&self, faults: &mut Vec<Fault>) -> LookupResult<()> {
        let Request {
            kind,
            operation,
            sub_resource,
            object,
            ..
        } = self.request;
        let is_budget = kind.is(&kinds::POD_DISRUPTION_BUDGET);
        match (operation, &**sub_resource) {
            (Operation::Delete, "") if is_budget => self.budget_deleted(faults),
            (Operation::Delete | Operation::Connect, _) => Ok(()),
            _ if object.is_terminating() => Ok(()),
            (Operation::Update, "scale") => self.scaled(faults),
            (_, "") if is_budget => self.budget_written(faults),
            (_, "") if kind.is(&kinds::HORIZONTAL_POD_AUTOSCALER) => {
                self.autoscaler_written(faults)
            }
            (_, "") => match WorkloadKind::find(&kind.group, &kind.name, self.options()) {
                Some(kind) => self.workload_written(kind, faults),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn options(&self) -> &'a HaPdbSettings {
        &self.settings.own
    }

    /// Reads the request's objects. The repair of an unreadable one counts as no change, so it is never refused.
    fn read<T: Clone>(
        &self,
        read: impl Fn(&Object<'a>) -> Result<T, Invalid>,
    ) -> LookupResult<OldAndNew<T>> {
        let old = self.request.old.as_ref().map(&read);
        match read(&self.request.object) {
            Ok(new) => Ok(OldAndNew {
                old: old.map(|old| old.unwrap_or_else(|_| new.clone())),
                new,
            }),
            Err(error) => {
                let was_there = matches!(&old, Some(Err(before)) if before.path() == error.path());
                Err(Fault::malformed(&error)
                    .blame(if was_there {
                        Blame::Tolerated
                    } else {
                        Blame::Caused
                    })
                    .into())
            }
        }
    }

    /// Whether a finding of this rule could be reported, and so is worth a look-up.
    fn may_report(&self, rule: &str) -> bool {
        self.settings.common.action(rule, Action::Warn) != Action::Off
            && !self.exempts(rule, &self.request.object)
    }

    fn exempts(&self, rule: &str, object: &Object<'_>) -> bool {
        self.settings
            .common
            .exempts(Some(rule), object, self.request, self.world)
    }

    /// Makes a new fault a denial, if its writer can act on one. An object with an owner is that owner's
    /// to change, so it gets a warning that names the owner.
    fn blame_author(&self, fault: &mut Fault) {
        if self.request.kind.is(&kinds::POD_DISRUPTION_BUDGET)
            && let Ok(budget) = Budget::read(self.request.object.clone())
        {
            owner::leave_to_operator(fault, &budget);
        }
        if let Some(owner) = owner::of(&self.request.object) {
            // The fix of `missing-budget` names the owner already.
            if fault.rule != missing_budget::RULE.id {
                fault.fix += &format!(" Its owner is {} {}.", owner.kind, owner.name);
            }
        } else if fault.blame == Blame::Passing && self.options().can_act_on_denial(self.request) {
            fault.blame = Blame::Caused;
        }
    }
}
