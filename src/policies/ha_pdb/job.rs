//! What a Job or a CronJob leaves once it has run. A drain comes later than any install, so that is the state
//! to judge: its pods are no longer healthy, but while they exist they zero most budgets.

use super::{
    hooks,
    workload::{Size, is_set},
};
use crate::{
    kubernetes::{Object, count},
    value::{invalid::Invalid, json::Json},
};

/// Pods that are deleted within this many seconds of their Job's end delay a drain, and do not hang it.
const SOON: u32 = 3600;

pub(super) fn size(job: &Object<'_>) -> Result<Size, Invalid> {
    let number = |path| job.field(path, count);
    let (is_complete, has_failed) = (says(job, "Complete")?, says(job, "Failed")?);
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
    Ok(object.field(ttl, count)?.is_some_and(|ttl| ttl <= SOON))
}

/// Whether the Job has a true condition of this type.
fn says(job: &Object<'_>, type_: &str) -> Result<bool, Invalid> {
    job.field("status.conditions", |conditions| {
        for condition in conditions.items()? {
            let has = |key, value| {
                Ok::<_, Invalid>(condition.read(key, Json::str)?.as_deref() == Some(value))
            };
            if has("type", type_)? && has("status", "True")? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}
