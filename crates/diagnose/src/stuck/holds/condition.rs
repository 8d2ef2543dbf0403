//! The causes that only an object's conditions show, and the fallback when they show none.

use fleetwarden_rules::STUCK_AFTER;
use fleetwarden_rules::kubernetes::kinds::{NAMESPACE, plural};
use fleetwarden_rules::kubernetes::kubectl::shell_word;
use fleetwarden_rules::upstream::{CloudError, Hold, StatusError, Weight};

use super::cluster::BEFORE_UNPAUSING;
use super::{Context, azure, cloud, controller};
use crate::stuck::cause::{Cause, Reason};
use crate::stuck::item::Item;
use crate::stuck::objects::Found;
use crate::stuck::text::as_word;
use crate::{Extent, ObjectSource, Unread};

const REPAIR: &str = "Repair what that reports, unless it is a lock that someone set on purpose. The controller then deletes by itself.";

pub fn quoted<S: ObjectSource>(item: &Item, hold: &Hold, context: &Context<'_, S>) -> Cause {
    let (type_, state) = hold.type_and_state();
    let condition = format!("{}{state}", as_word(&type_));
    let message = match hold.message.trim() {
        "" => format!("{condition}."),
        message => format!("{condition}: {message}"),
    };
    let fix = match hold.weight {
        _ if item.id.is(&NAMESPACE) => "Repair what that names.".into(),
        _ if let Some(error) = hold.cloud_error() => cloud::advice(error).into(),
        Weight::Credentials => {
            "Repair that first. Until the credentials work, nothing can be deleted in the cloud."
                .into()
        }
        Weight::Pause => {
            format!("{BEFORE_UNPAUSING} If that is meant, take the pause off it or its Cluster.")
        }
        weight if weight.is_failure() => REPAIR.into(),
        _ => format!("If that does not move, {}", read_log(item, context)),
    };
    let error = || {
        let error = StatusError::of(item.object()).filter(|_| hold.weight == Weight::Progress)?;
        Some(format!(
            "It also has {}, which may be older than the deletion.",
            error.field
        ))
    };
    let cause = Cause {
        note: azure::orphaning(item, hold, context).or_else(error),
        ..Cause::new(
            &item.id,
            Reason::Condition(hold.reason_or_type().into()),
            message,
            fix,
        )
    };
    // A cloud may take most of an hour over a deletion in which nothing fails.
    let has_had_time = item
        .deletion_timestamp
        .is_some_and(|since| context.question.now.since(since) >= STUCK_AFTER);
    match hold.weight {
        Weight::Pause => cause,
        weight if weight.is_failure() || weight == Weight::Credentials || has_had_time => {
            cause.with_finalizer_removal(item)
        }
        _ => cause,
    }
}

/// The cause for an object that may wait for a part whose kind is not in the dump.
pub fn part_not_in_dump<S: ObjectSource>(
    item: &Item,
    hold: Option<&Hold>,
    context: &Context<'_, S>,
) -> Option<Cause> {
    if S::EXTENT != Extent::Dump {
        return None;
    }
    let part = item
        .parts()
        .into_iter()
        .find(|part| matches!(context.objects.find(part), Found::Unseen))?;
    let resource = format!("{}.{}", plural(&part.kind), part.group);
    context
        .objects
        .add_unread(Unread::new(&resource, "the dump has none"));
    let error = StatusError::of(item.object()).map(|error| error.to_string());
    let reports = hold.map(Hold::to_string).into_iter().chain(error);
    let says = String::from_iter(reports.map(|report| format!(" It reports {report}.")));
    let fix = format!(
        "Add the output of `kubectl get {} -A -o yaml`.",
        shell_word(&resource)
    );
    let says_more = hold.is_some_and(|hold| hold.weight > Weight::Step);
    (!says_more).then(|| {
        Cause::new(
            &item.id,
            Reason::NotInDump,
            format!(
                "It may wait for its {}, which the dump lacks.{says}",
                part.kind
            ),
            fix,
        )
    })
}

pub fn unexplained<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> Cause {
    let mut message = match &*item.finalizers() {
        [] => "It has no finalizer, so it should be gone in a moment.".to_owned(),
        all => format!(
            "It is held by finalizer {}, and no condition says why.",
            all.join(" and ")
        ),
    };
    if let Some(cluster) = item
        .cluster()
        .filter(|cluster| matches!(context.objects.find(cluster), Found::Unseen))
    {
        message += &format!(
            " Its {cluster} was not seen: if that is gone or paused, nothing deletes this."
        );
    }
    let fix = format!("If that does not move, {}", read_log(item, context));
    Cause::new(&item.id, Reason::Unexplained, message, fix).with_finalizer_removal(item)
}

/// The advice on an error that is in no condition, and may be over.
pub fn repair<S: ObjectSource>(error: &str, item: &Item, context: &Context<'_, S>) -> String {
    match CloudError::quoted_in(error) {
        Some(error) => cloud::advice(error).into(),
        None => format!(
            "Repair what that reports. If it is over, {}",
            read_log(item, context)
        ),
    }
}

/// The end of a sentence that sends the reader to the object's controller.
pub fn read_log<S: ObjectSource>(item: &Item, context: &Context<'_, S>) -> String {
    let finalizers = item.finalizers();
    let mut owners =
        (finalizers.iter()).flat_map(|finalizer| controller::of(item, finalizer, context));
    if let Some(owner) = owners.next() {
        return format!("read the log of its controller, {}.", owner.id());
    }
    let mut missing =
        (finalizers.iter()).filter_map(|finalizer| controller::missing(item, finalizer, context));
    match missing.next() {
        Some(place) => format!(
            "check that its controller runs, since there is no Deployment {}.",
            place.name()
        ),
        None => "check that its controller runs, and read that controller's log.".into(),
    }
}
