//! Picks, among the conditions of a deleting object of any kind, the one that best says why it stays.

use std::{cmp::Reverse, fmt};

use crate::{
    kubernetes::{Condition, Conditions, Object, Status},
    value::{text, timestamp::Timestamp},
};

/// Where Cluster API and its providers keep a list, in one version or another.
const LISTS: [&str; 3] = [
    "status.v1beta2.conditions",
    "status.conditions",
    "status.deprecated.v1beta1.conditions",
];

/// While one of these is False, HyperShift or the AWS provider cannot call the cloud.
const CREDENTIALS: [&str; 7] = [
    "ValidAWSIdentityProvider",
    "ValidOIDCConfiguration",
    "ValidGCPCredentials",
    "ValidGCPWorkloadIdentity",
    "PlatformCredentialsFound",
    "PrincipalCredentialRetrieved",
    "PrincipalUsageAllowed",
];

/// These repeat or count other conditions.
const SUMMARIES: [&str; 2] = ["Ready", "Available"];

/// Globs for the types that are False when all is well.
#[rustfmt::skip]
const GOOD_WHEN_FALSE: [&str; 16] = [
    "*Degraded", "*Failing", "*Pressure", "*Progressing", "Deleting", "EtcdRecoveryActive",
    "HostedClusterDestroyed", "Namespace*", "Paused", "Reconciling", "Remediating", "RollingOut",
    "Scaling*", "Stalled", "Updating*", "Upgrading",
];

/// How much a condition tells, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It sums up others, as in "3 of 8 completed".
    Summary,
    /// Something is wrong that may have nothing to do with the deletion.
    Aside,
    /// A part is being deleted.
    Progress,
    /// Something has failed since the deletion began.
    Failure,
    /// It names the step that the deletion waits at.
    Step,
    /// A summary says that a deletion failed.
    SummedUpFailure,
    /// It says which deletion failed.
    DeletionFailure,
    /// The controller does nothing.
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
    /// How much it tells.
    pub weight: Weight,
    /// `Type=Status/Reason`.
    pub condition: String,
    /// Its reason, or its type if it has none.
    pub reason: String,
    /// Its whole message, since a cloud puts the cause last.
    pub message: String,
}

impl Hold {
    /// The hold of an object, given as JSON.
    ///
    /// ```
    /// let cluster = r#"{"status": {"conditions": [
    ///     {"type": "Ready", "status": "False", "reason": "Deleted", "message": "3 of 8 completed"},
    ///     {"type": "VpcReady", "status": "False", "reason": "DeletingFailed"}
    /// ]}}"#;
    /// let hold = fleetwarden_rules::Hold::of(cluster).unwrap();
    /// assert_eq!(hold.condition, "VpcReady=False/DeletingFailed");
    /// ```
    pub fn of(object: &str) -> Option<Self> {
        Self::find(&Object::parse(object).ok()?, None)
    }

    /// Also looks in `own_list`. Of equal conditions the latest counts, and then the first.
    pub(super) fn find(object: &Object<'_>, own_list: Option<&str>) -> Option<Self> {
        let deleted = Timestamp::read(object.metadata("deletionTimestamp"));
        let deleted = deleted.ok().flatten();
        let lists = own_list.into_iter().chain(LISTS);
        let lists = lists.filter_map(|path| Conditions::read(object.at(path).ok()?).ok());
        let weighed = (lists.flat_map(|list| list.entries))
            .filter_map(|condition| Some((weigh(&condition, deleted)?, condition)));
        let (weight, condition) = weighed.min_by_key(|(weight, condition)| {
            let message = condition.message.str_or_empty().unwrap_or_default();
            let is_summary = SUMMARIES.contains(&&*condition.type_);
            let rank = CREDENTIALS.iter().position(|it| *it == condition.type_);
            let changed = Timestamp::read(condition.last_transition_time)
                .ok()
                .flatten();
            (
                Reverse(*weight),
                rank,
                is_summary,
                message.is_empty(),
                Reverse(changed),
            )
        })?;
        Some(Self::new(weight, &condition))
    }

    pub(super) fn new(weight: Weight, condition: &Condition<'_>) -> Self {
        let reason = Some(&condition.reason).filter(|it| !it.is_empty());
        Self {
            weight,
            condition: condition.to_string(),
            reason: reason.unwrap_or(&condition.type_).to_string(),
            message: condition.message.str_or_empty().unwrap_or_default().into(),
        }
    }
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.message.trim() {
            "" => f.write_str(&self.condition),
            message => write!(f, "{} (\"{message}\")", self.condition),
        }
    }
}

fn weigh(condition: &Condition<'_>, deleted: Option<Timestamp>) -> Option<Weight> {
    let (type_, reason) = (&*condition.type_, &*condition.reason);
    let is_failure = ["Fail", "Error", "Invalid"]
        .iter()
        .any(|it| reason.contains(it));
    if condition.status == Status::True {
        return match type_ {
            "Paused" => Some(Weight::Pause),
            "Deleting" if reason == "Deleting" || reason.is_empty() => Some(Weight::Summary),
            "Deleting" | "HostedClusterDestroyed" | "NamespaceFinalizersRemaining" => {
                Some(Weight::Step)
            }
            "NamespaceContentRemaining" => Some(Weight::Progress),
            _ if type_.starts_with("NamespaceDeletion") => Some(Weight::DeletionFailure),
            "Degraded" | "Stalled" => Some(Weight::Aside),
            _ => None,
        };
    }
    // Karpenter keeps this condition Unknown while it drains the node of a NodeClaim.
    if type_ == "Drained" {
        return Some(Weight::Step);
    }
    let is_good = text::any_glob(&GOOD_WHEN_FALSE, type_);
    if condition.status == Status::Unknown || is_good {
        return None;
    }
    let is_summary = SUMMARIES.contains(&type_);
    let changed = Timestamp::read(condition.last_transition_time)
        .ok()
        .flatten();
    let is_older = changed.is_some() && changed < deleted;
    Some(match (type_, reason) {
        _ if CREDENTIALS.contains(&type_) => Weight::Credentials,
        // HyperShift goes on after these.
        (_, "CloudResourcesCleanupSkipped" | "CloudResourcesDeletionTimedOut") => Weight::Summary,
        _ if is_failure && reason.contains("Delet") && is_summary => Weight::SummedUpFailure,
        _ if is_failure && reason.contains("Delet") => Weight::DeletionFailure,
        ("AWSDefaultSecurityGroupDeleted", _) if is_failure => Weight::DeletionFailure,
        (
            "CloudResourcesDestroyed"
            | "DrainingSucceeded"
            | "VolumeDetachSucceeded"
            | "PreDrainDeleteHookSucceeded"
            | "PreTerminateDeleteHookSucceeded",
            _,
        ) => Weight::Step,
        _ if is_failure && !is_older && !is_summary => Weight::Failure,
        _ if is_failure => Weight::Aside,
        _ if is_summary => Weight::Summary,
        (_, "Deleting" | "VMDeleting") => Weight::Progress,
        (_, "Deleted") => return None,
        _ => Weight::Aside,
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
        Hold::of(&object.to_string()).map(|it| it.condition)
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
        ];
        assert_eq!(pick(&entries), None);
    }
}
