//! A cloud that fails a controller's calls: the advice, and the failures that only Events show.

use fleetwarden_rules::kubernetes::{Condition, ObjectId};
use fleetwarden_rules::upstream::{CloudError, Hold, Weight};
use fleetwarden_rules::{Span, Timestamp};

use super::{Context, condition};
use crate::ObjectSource;
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::event::Event;
use crate::stuck::item::{Item, is_custom};
use crate::stuck::objects::Found;
use crate::stuck::text::as_word;

/// How far the Event of a failure that goes on may lag behind the conditions. After a burst,
/// client-go sends one Event for an object every five minutes, and a retry takes time too.
const EVENT_LAG: Span = Span::minutes(6);

pub fn advice(error: CloudError) -> &'static str {
    match error {
        CloudError::Refused => {
            "The cloud refuses the credentials. Renew them, or restore their identity and its rights."
        }
        CloudError::Throttled => {
            "The cloud throttles the account. Slow down whatever else calls it, or have its limit raised. The controller retries by itself."
        }
        CloudError::InUse => {
            "Something that the controller does not own depends on it, such as a network interface or a security group. Find that in the cloud, and delete it unless it is in use. The controller then goes on by itself."
        }
    }
}

/// The latest failed call since the deletion began, for an object whose conditions report none.
/// A failure is over if the conditions have changed long after it.
pub fn failure_in_events<S: ObjectSource>(
    item: &Item,
    hold: Option<&Hold>,
    context: &Context<'_, S>,
) -> Option<Cause> {
    let is_explained = hold.is_some_and(|hold| hold.weight >= Weight::Failure);
    if is_explained || !CloudError::may_be_only_in_events(&item.id) {
        return None;
    }
    // A machine's calls are reported on the infrastructure or the control plane of its Cluster.
    let shared = match item.cluster().map(|id| context.objects.find(&id)) {
        Some(Found::Item(cluster)) => cluster.parts(),
        _ => Vec::new(),
    };
    let events = context.objects.events(&item.id.namespace);
    let failures = current(item, &events)
        .filter_map(|(time, event)| Some((time, event, error_for(&item.id, &shared, event)?)));
    let (time, event, error) = failures.max_by_key(|(time, ..)| *time)?;
    Some(quoted(item, time, event, advice(error).into()))
}

/// The latest warning about a custom resource since its deletion began.
pub fn warning<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Option<Cause> {
    if !is_custom(&item.id.group) {
        return None;
    }
    // The Events of a cluster-scoped object are in the default namespace.
    let events = context.objects.events(match &*item.id.namespace {
        "" => "default",
        namespace => namespace,
    });
    let (time, event) = current(item, &events)
        .filter(|(_, event)| event.is_warning() && event.is_about(&item.id))
        .max_by_key(|(time, _)| *time)?;
    let fix = condition::repair(&event.message, item, context);
    Some(quoted(item, time, event, fix))
}

/// The Events since an object's deletion began, without those that its conditions have outdated.
fn current<'e>(item: &Item, events: &'e [Event]) -> impl Iterator<Item = (Timestamp, &'e Event)> {
    let conditions = item.object().conditions("status.conditions").entries;
    let changed = conditions.iter().filter_map(Condition::since).max();
    let deleted = item.deletion_timestamp;
    let timed = (events.iter()).filter_map(|event| Some((event.last_seen()?, event)));
    timed.filter(move |(time, _)| {
        Some(*time) >= deleted && changed.is_none_or(|changed| changed.since(*time) <= EVENT_LAG)
    })
}

fn quoted(item: &Item, time: Timestamp, event: &Event, fix: String) -> Cause {
    let Event {
        involved_object: about,
        reason,
        message,
        ..
    } = event;
    let note = format!(
        "No condition says so. That is an Event of {time}, on {} {}.",
        about.kind,
        as_word(&about.name)
    );
    let message = format!("{}: {}", as_word(reason), message.trim());
    let cause = Cause {
        note: Some(note),
        ..Cause::new(&item.id, Reason::Event(reason.clone()), message, fix)
    };
    cause.with_finalizer_removal(item)
}

/// The error in an Event, if it can hold `id` up. Of the errors on the `shared` objects, only those
/// count that stop every call of the account.
fn error_for(id: &ObjectId, shared: &[ObjectId], event: &Event) -> Option<CloudError> {
    let error = CloudError::quoted_in(&format!("{} {}", event.reason, event.message))?;
    let is_shared = error != CloudError::InUse && shared.iter().any(|part| event.is_about(part));
    (is_shared || event.is_about(id)).then_some(error)
}
