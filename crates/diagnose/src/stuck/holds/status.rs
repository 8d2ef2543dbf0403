//! The errors in `status.errorMessage` and `status.failureMessage`.

use fleetwarden_rules::upstream::{Hold, StatusError, Weight};

use super::{Context, condition};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;

/// The error of a deletion, unless a condition reports one too.
pub fn failed_deletion<S: ObjectSource>(
    item: &Item,
    hold: Option<&Hold>,
    context: &Context<'_, S>,
) -> Option<Cause> {
    let is_explained = hold.is_some_and(|hold| hold.weight >= Weight::SummedUpFailure);
    let is_of_deletion = StatusError::of(item.object())?.is_of_deletion();
    (is_of_deletion && !is_explained).then(|| error(item, context))?
}

pub fn error<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    let error = StatusError::of(item.object())?;
    let message = format!("{}: {}", error.field, error.message);
    let fix = condition::repair(&error.message, item, context);
    let note = "That field has no time, so the error may be older than the deletion.";
    let cause = Cause {
        note: (!error.is_of_deletion()).then(|| note.into()),
        ..Cause::new(&item.id, Reason::StatusError, message, fix)
    };
    Some(cause.with_finalizer_removal(item))
}
