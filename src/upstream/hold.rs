//! Picks, among the conditions of a deleting object of any kind, the one that best says why it stays.

use std::cmp::Reverse;
use std::fmt;

use super::cluster_api::CONDITION_LISTS;
use super::{CloudError, PROJECTS, all, argo_cd};
use crate::kubernetes::{Condition, Object, Status};
use crate::value::text;
use crate::value::timestamp::Timestamp;

/// These types repeat or count other conditions.
const SUMMARIES: [&str; 2] = ["Ready", "Available"];

/// Globs for the types that are False when all is well, whichever project writes them.
#[rustfmt::skip]
const GOOD_WHEN_FALSE: [&str; 9] = [
    "*Degraded", "*Failing", "*Pressure", "*Progressing", "Reconciling", "Scaling*", "Stalled",
    "Updating*", "Upgrading",
];

/// Globs for the types that name a fault, such as Hive's `DeprovisionLaunchError`.
const FAULTS: [&str; 5] = [
    "*Error",
    "*Failed",
    "*Failure",
    "*Unavailable",
    "Unreachable",
];

/// Globs for the types that are True only while some work goes on, such as
/// `EKSControlPlaneCreating`. The provider for Google Cloud also reports the work's failure in them.
const ACTIVITIES: [&str; 3] = ["*Creating", "*Deleting", "*Updating"];

/// How well a condition explains a stuck deletion, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// The condition sums up others, as in "3 of 8 completed".
    Summary,
    /// Something is wrong that may have nothing to do with the deletion.
    Aside,
    /// A part is being deleted.
    Progress,
    /// Something has failed since the deletion began.
    Failure,
    /// The condition names the step that the deletion waits at.
    Step,
    /// A summary says that a deletion failed.
    SummedUpFailure,
    /// The condition says which deletion failed.
    DeletionFailure,
    /// The object is paused, so its controller does nothing.
    Pause,
    /// The cloud cannot be called, so every other failure is a symptom.
    Credentials,
}

impl Weight {
    /// Whether a call has failed since the deletion began.
    pub fn is_failure(self) -> bool {
        matches!(
            self,
            Self::Failure | Self::SummedUpFailure | Self::DeletionFailure
        )
    }
}

/// The condition that holds a deletion up. Prints as `Type=Status/Reason ("message")`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hold {
    /// How well the condition explains the stuck deletion.
    pub weight: Weight,
    /// The condition's type.
    pub type_: String,
    /// The condition's status. Argo CD's conditions have none.
    pub status: Option<Status>,
    /// The condition's reason, which may be empty.
    pub reason: String,
    /// The whole message, since a cloud puts the cause last.
    pub message: String,
}

impl Hold {
    /// The condition that best explains why an object is not yet gone.
    ///
    /// ```
    /// use fleetwarden_rules::{kubernetes::Object, upstream::Hold};
    ///
    /// let cluster = Object::parse(r#"{"status": {"conditions": [
    ///     {"type": "Ready", "status": "False", "reason": "Deleted", "message": "3 of 8 completed"},
    ///     {"type": "VpcReady", "status": "False", "reason": "DeletingFailed"}
    /// ]}}"#)?;
    /// assert_eq!(Hold::of(&cluster).unwrap().to_string(), "VpcReady=False/DeletingFailed");
    /// # Ok::<(), fleetwarden_rules::Invalid>(())
    /// ```
    pub fn of(object: &Object<'_>) -> Option<Self> {
        Self::with_list(object, None)
    }

    /// Like [`Self::of`], but ignores conditions that are True, so that a pause cannot hide a
    /// failure.
    pub fn of_unmet(object: &Object<'_>) -> Option<Self> {
        let unmet = conditions(object, None).filter(|entry| entry.status != Status::True);
        Self::best_of(object, unmet)
    }

    /// Like [`Self::of`], for a kind that may keep its conditions at the path `own_list`.
    pub(crate) fn with_list(object: &Object<'_>, own_list: Option<&str>) -> Option<Self> {
        Self::best_of(object, conditions(object, own_list))
    }

    /// Picks the condition with the greatest weight. A tie goes to the latest, and then to the
    /// first.
    fn best_of<'a>(
        object: &Object<'a>,
        conditions: impl Iterator<Item = Condition<'a>>,
    ) -> Option<Self> {
        let deleted = object.deletion_timestamp().ok().flatten();
        let weighed = conditions.filter_map(|entry| Some((weigh(&entry, deleted)?, entry)));
        let best = weighed.min_by_key(|(weight, condition)| {
            (
                Reverse(*weight),
                credential_rank(condition),
                SUMMARIES.contains(&&*condition.type_),
                condition.message().is_empty(),
                Reverse(condition.since()),
            )
        });
        match best.map(|(weight, condition)| Self::new(weight, &condition)) {
            Some(hold) if hold.weight >= Weight::Failure => Some(hold),
            weaker => argo_cd::error(object).or(weaker),
        }
    }

    pub(crate) fn new(weight: Weight, condition: &Condition<'_>) -> Self {
        Self {
            weight,
            type_: condition.type_.to_string(),
            status: Some(condition.status),
            reason: condition.reason.to_string(),
            message: condition.message().into(),
        }
    }

    /// The condition's reason, or its type if it has none.
    pub fn reason_or_type(&self) -> &str {
        match &*self.reason {
            "" => &self.type_,
            reason => reason,
        }
    }

    /// The two parts of `Type=Status/Reason`: the type, and all that follows it.
    pub fn type_and_state(&self) -> (String, String) {
        let state = match (self.status, &*self.reason) {
            (None, _) => String::new(),
            (Some(status), "") => format!("={status}"),
            (Some(status), reason) => format!("={status}/{}", text::shorten(reason, 80)),
        };
        (text::shorten(&self.type_, 80).into(), state)
    }

    /// The cloud's error that the message quotes. Argo CD calls no cloud.
    pub fn cloud_error(&self) -> Option<CloudError> {
        self.status.and(CloudError::quoted_in(&self.message))
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (type_, state) = self.type_and_state();
        match self.message.trim() {
            "" => write!(f, "{type_}{state}"),
            message => write!(f, "{type_}{state} (\"{message}\")"),
        }
    }
}

/// An object's condition of a type, from the newest style of list that has one.
pub fn condition<'a>(object: &Object<'a>, type_: &str) -> Option<Condition<'a>> {
    conditions(object, None).find(|entry| entry.type_ == type_)
}

fn conditions<'a>(
    object: &Object<'a>,
    own_list: Option<&str>,
) -> impl Iterator<Item = Condition<'a>> {
    let lists = own_list.into_iter().chain(CONDITION_LISTS);
    lists.flat_map(|path| object.conditions(path).entries)
}

fn credential_rank(condition: &Condition<'_>) -> Option<usize> {
    all(|project| project.credential_conditions).position(|type_| *type_ == condition.type_)
}

/// Whether a condition's reason is that of a call that failed.
pub(super) fn has_failed(condition: &Condition<'_>) -> bool {
    let words = ["Fail", "Error", "Invalid"];
    words.iter().any(|word| condition.reason.contains(word))
}

fn weigh(condition: &Condition<'_>, deleted: Option<Timestamp>) -> Option<Weight> {
    let (type_, reason) = (&*condition.type_, &*condition.reason);
    let by_project = (PROJECTS.iter()).find_map(|project| (project.weigh)(condition));
    let is_any = |types: &[&str]| types.iter().any(|types| text::glob(types, type_));
    match condition.status {
        Status::True if is_any(&FAULTS) => return by_project.or(Some(Weight::Aside)),
        Status::True if matches!(type_, "Degraded" | "Stalled") => return Some(Weight::Aside),
        Status::True | Status::Unknown => return by_project,
        Status::False => {}
    }
    let mut good = (GOOD_WHEN_FALSE.iter()).chain(all(|project| project.good_when_false));
    if good.any(|types| text::glob(types, type_)) {
        return None;
    }
    let (is_failure, is_summary) = (has_failed(condition), SUMMARIES.contains(&type_));
    let is_by_design =
        is_any(&FAULTS) || reason == "AsExpected" || (is_any(&ACTIVITIES) && !is_failure);
    if is_by_design && by_project.is_none() {
        return None;
    }
    let is_older = condition.since().is_some() && condition.since() < deleted;
    Some(match by_project {
        _ if credential_rank(condition).is_some() => Weight::Credentials,
        _ if is_failure && reason.contains("Delet") && is_summary => Weight::SummedUpFailure,
        _ if is_failure && reason.contains("Delet") => Weight::DeletionFailure,
        Some(weight) => weight,
        None if is_failure && !is_older && !is_summary => Weight::Failure,
        None if is_failure => Weight::Aside,
        None if is_summary => Weight::Summary,
        None if matches!(reason, "Deleting" | "VMDeleting") => Weight::Progress,
        None if reason == "Deleted" => return None,
        None => Weight::Aside,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Each entry is `Type=Status/Reason`, and ends in `@old` if it is from before the deletion.
    fn pick(entries: &[&str]) -> Option<String> {
        let conditions = entries.iter().map(|entry| {
            let parts = Vec::from_iter(entry.split(['=', '/', '@']));
            let year = if parts.len() > 3 { 2025 } else { 2027 };
            json!({"type": parts[0], "status": parts[1], "reason": parts[2],
                   "lastTransitionTime": format!("{year}-01-01T00:00:00Z")})
        });
        let object = json!({
            "metadata": {"deletionTimestamp": "2026-01-01T00:00:00Z"},
            "status": {"conditions": Vec::from_iter(conditions)},
        });
        Hold::of(&Object::parse(&object.to_string()).unwrap()).map(|hold| hold.to_string())
    }

    #[test]
    fn each_condition_beats_those_before_it_in_any_order() {
        let rising = [
            "Ready=False/Deleting",
            "Available=False/Failed@old",
            "DisksReady=False/Failed@old",
            "VMRunning=False/Deleting",
            "SubnetsReady=False/Failed",
            "CloudResourcesDestroyed=False/RemainingCloudResources",
            "Available=False/DeletionFailed",
            "VpcReady=False/DeletingFailed",
            "Paused=True/Paused",
            "ValidOIDCConfiguration=False/OIDCConfigurationInvalid",
            "ValidAWSIdentityProvider=False/InvalidIdentityProvider",
        ];
        for end in 1..=rising.len() {
            let mut entries = rising[..end].to_vec();
            let best = Some(entries[end - 1].trim_end_matches("@old").to_owned());
            assert_eq!(pick(&entries), best);
            entries.reverse();
            assert_eq!(pick(&entries), best);
        }
    }

    #[test]
    fn what_is_well_or_done_holds_nothing() {
        let entries = [
            "Degraded=False/AsExpected",
            "Paused=False/NotPaused",
            "Deleting=False/NotDeleting",
            "LoadBalancerReady=False/Deleted",
            "NamespaceDeletionContentFailure=False/ContentDeleted",
            "ValidAWSIdentityProvider=Unknown/StatusUnknown",
            "AnyNewFeatureEnabled=False/AsExpected",
            "DeprovisionLaunchError=False/DeprovisionLaunched",
            "EKSControlPlaneCreating=False/created",
            "GKEControlPlaneUpdating=False/GKEControlPlaneUpdated",
            "Hibernating=False/ResumingOrRunning",
            "NetworkUnavailable=False/RouteCreated",
            "ProvisionFailed=False/ProvisionSucceeded",
        ];
        assert_eq!(pick(&entries), None);
    }

    #[test]
    fn a_fault_that_is_true_and_work_that_failed_hold_a_deletion() {
        for entry in [
            "DeprovisionLaunchError=True/AuthenticationFailed",
            "GKEMachinePoolDeleting=False/GKEMachinePoolReconciliationFailed",
        ] {
            assert_eq!(pick(&[entry]).as_deref(), Some(entry));
        }
    }
}
