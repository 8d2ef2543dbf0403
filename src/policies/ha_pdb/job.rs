//! The pods that a Job or a CronJob leaves once it has run. A drain comes later than any install,
//! so that is the state to judge. Finished pods are not healthy, but while they exist most budgets
//! that select them allow no eviction.

use super::workload::{Size, is_set};
use crate::kubernetes::{Conditions, Object, Status, count};
use crate::upstream::hooks;
use crate::value::invalid::Invalid;

/// The longest `ttlSecondsAfterFinished` with which a Job's pods only delay a drain.
const SHORT_TTL_SECONDS: u32 = 3600;

pub(super) fn size(job: &Object<'_>) -> Result<Size, Invalid> {
    let number = |path| job.field(path, count);
    let conditions = job.field("status.conditions", Conditions::read)?;
    let [is_complete, has_failed] =
        ["Complete", "Failed"].map(|type_| conditions.with_status(type_, Status::True).is_some());
    let has_ended = is_complete || has_failed;
    let has_pods = has_ended || number("status.succeeded")?.max(number("status.failed")?) > Some(0);
    let will_run = !has_ended
        && !is_set(job, "spec.suspend")?
        && number("spec.parallelism")? != Some(0)
        && number("spec.completions")? != Some(0)
        && hooks::is_deployed(job);
    let is_cleaned_up = expires_soon(job, "spec.ttlSecondsAfterFinished")?
        || (!has_failed && hooks::is_deleted_on_success(job));
    Ok(if is_cleaned_up {
        Size::NoPods
    } else if will_run {
        Size::Transient
    } else if has_pods {
        Size::Unscalable(0)
    } else {
        Size::NoPods
    })
}

pub(super) fn cron_size(cron_job: &Object<'_>) -> Result<Size, Invalid> {
    let leaves_nothing = is_set(cron_job, "spec.suspend")?
        || cron_job.field("spec.successfulJobsHistoryLimit", count)? == Some(0)
        || expires_soon(cron_job, "spec.jobTemplate.spec.ttlSecondsAfterFinished")?;
    Ok(if leaves_nothing {
        Size::NoPods
    } else {
        Size::Transient
    })
}

fn expires_soon(object: &Object<'_>, ttl: &str) -> Result<bool, Invalid> {
    Ok(object
        .field(ttl, count)?
        .is_some_and(|ttl| ttl <= SHORT_TTL_SECONDS))
}
