//! One event of the API server's audit log, and what our webhooks said to it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::{Finding, PolicyName, Timestamp, WAIVED_RULES, WOULD_DENY};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::WriteOutcome;
use super::refusal::{Refusal, WEBHOOK_SUFFIX, policy_of_webhook};
use crate::FIELD_MANAGER;

/// The prefix of the annotation that names a webhook which gave no answer.
const FAILED_OPEN: &str = "failed-open.validating.webhook.admission.k8s.io/";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Event<'a> {
    #[serde(borrow)]
    pub verb: Cow<'a, str>,
    stage: Option<AuditStage>,
    #[serde(default, borrow, rename = "requestURI")]
    uri: Cow<'a, str>,
    #[serde(default)]
    user: User,
    impersonated_user: Option<User>,
    object_ref: Option<ObjectRef>,
    /// An object, a patch, or the options of a DELETE.
    #[serde(borrow)]
    request_object: Option<&'a RawValue>,
    response_status: Option<ResponseStatus>,
    annotations: Option<BTreeMap<String, String>>,
    #[serde(rename = "requestReceivedTimestamp")]
    pub time: Option<Timestamp>,
}

#[derive(PartialEq, Deserialize)]
enum AuditStage {
    RequestReceived,
    ResponseStarted,
    ResponseComplete,
    Panic,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct User {
    username: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ObjectRef {
    api_group: String,
    resource: String,
    namespace: String,
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ResponseStatus {
    code: u16,
    message: String,
}

impl Event<'_> {
    /// Whether the event completes a write that is not one of `doctor`'s dry runs.
    pub fn is_write(&self) -> bool {
        ["create", "update", "patch", "delete", "deletecollection"].contains(&&*self.verb)
            && !matches!(
                self.stage,
                Some(AuditStage::RequestReceived | AuditStage::ResponseStarted)
            )
            && !self.uri.contains(FIELD_MANAGER)
    }

    /// Whether the log shows that nothing was stored. kubectl asks for a DELETE's dry run in the
    /// body, which a log at the level `Metadata` lacks.
    pub fn is_dry_run(&self) -> bool {
        self.uri.contains("dryRun=") || self.request_object.is_some_and(asks_for_dry_run)
    }

    pub fn has_succeeded(&self) -> bool {
        (self.response_status.as_ref()).is_none_or(|status| status.code < 300)
    }

    /// The resource of the event's object, as kubectl names it.
    pub fn resource(&self) -> String {
        let name = (self.object_ref.as_ref())
            .map(|object| format!("{}.{}", object.resource, object.api_group));
        name.unwrap_or_default().trim_end_matches('.').to_owned()
    }

    pub fn name(&self) -> &str {
        self.object_ref.as_ref().map_or("", |object| &object.name)
    }

    /// The user that the policies saw.
    pub fn writer(&self) -> &str {
        &self
            .impersonated_user
            .as_ref()
            .unwrap_or(&self.user)
            .username
    }

    /// The object's namespace. That of a Namespace is empty, as for an exemption, though the log
    /// repeats its name.
    pub fn namespace(&self) -> &str {
        self.object_ref
            .as_ref()
            .filter(|object| object.resource != "namespaces")
            .map_or("", |object| &object.namespace)
    }

    /// The policies that answered. Older modules left a trace only when they had a finding.
    pub fn reached(&self) -> BTreeSet<PolicyName> {
        let keys = self.annotations.iter().flat_map(BTreeMap::keys);
        keys.filter_map(|key| policy_of_webhook(key.split_once('/')?.0))
            .collect()
    }

    /// Each policy and rule that had a finding, with the outcome.
    pub fn verdicts(&self) -> BTreeSet<(PolicyName, &str, WriteOutcome)> {
        let message = self
            .response_status
            .as_ref()
            .map_or("", |status| &status.message);
        let is_denied = message.contains("\" denied the request: ");
        let mut verdicts = BTreeSet::new();
        if let Some(Refusal { policy, denial, .. }) = Refusal::in_message(message) {
            // A webhook that fails closed, or runs out of time, refuses a write with no rule.
            let mut rules = Vec::from_iter(rules_in(denial.unwrap_or_default()));
            rules.extend(rules.is_empty().then_some(""));
            verdicts.extend(
                rules
                    .into_iter()
                    .map(|rule| (policy, rule, WriteOutcome::Denied)),
            );
        }
        for (key, value) in self.annotations.iter().flatten() {
            if key.starts_with(FAILED_OPEN) {
                verdicts.extend(
                    policy_of_webhook(value).map(|policy| (policy, "", WriteOutcome::Unjudged)),
                );
            }
            let Some((webhook, name)) = key.split_once('/') else {
                continue;
            };
            let Some(policy) = policy_of_webhook(webhook) else {
                continue;
            };
            // The response's status has only one of several denials, and never that of a policy in
            // monitor mode.
            let is_enforced = !webhook.ends_with(&format!("-monitor{WEBHOOK_SUFFIX}"));
            let is_warning = |rule: &str| {
                self.annotations
                    .iter()
                    .any(|annotations| annotations.contains_key(&format!("{webhook}/{rule}")))
            };
            let outcome = |rule| match name {
                WAIVED_RULES => WriteOutcome::Waived,
                _ if is_denied && is_enforced && !is_warning(rule) => WriteOutcome::Denied,
                _ => WriteOutcome::WouldDeny,
            };
            match name {
                WOULD_DENY | WAIVED_RULES => {
                    verdicts.extend(value.split(',').map(|rule| (policy, rule, outcome(rule))))
                }
                Finding::LOOKUP_FAILED => verdicts.extend([(policy, name, WriteOutcome::Unjudged)]),
                _ => {}
            }
        }
        let denied = Vec::from_iter(
            verdicts
                .iter()
                .filter(|(_, _, outcome)| *outcome == WriteOutcome::Denied)
                .copied(),
        );
        verdicts.retain(|&(policy, rule, outcome)| {
            outcome != WriteOutcome::WouldDeny
                || !denied.contains(&(policy, rule, WriteOutcome::Denied))
        });
        verdicts
    }
}

fn asks_for_dry_run(body: &RawValue) -> bool {
    serde_json::from_str::<Value>(body.get()).is_ok_and(|options| options["dryRun"].is_array())
}

/// The rule of each line of a denial.
pub(super) fn rules_in(message: &str) -> impl Iterator<Item = &str> {
    message
        .lines()
        .filter_map(|line| Some(line.strip_prefix('[')?.split_once(']')?.0))
}
