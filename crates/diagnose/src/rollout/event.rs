//! One event of the API server's audit log, and what our webhooks said to it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::{Finding, PolicyName, Timestamp, WAIVED_RULES, WOULD_DENY};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Outcome;
use super::refusal::{Refusal, WEBHOOK, policy_of_webhook};
use crate::doctor;

/// Starts the key of the annotation that names a webhook which gave no answer.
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
    object_ref: Option<Reference>,
    /// An object, a patch, or the options of a DELETE.
    #[serde(borrow)]
    request_object: Option<&'a RawValue>,
    response_status: Option<Status>,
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
struct Reference {
    api_group: String,
    resource: String,
    namespace: String,
    name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    code: u16,
    message: String,
}

impl Event<'_> {
    /// Whether it is the end of a write, other than one of the doctor's.
    pub fn is_write(&self) -> bool {
        ["create", "update", "patch", "delete", "deletecollection"].contains(&&*self.verb)
            && !matches!(
                self.stage,
                Some(AuditStage::RequestReceived | AuditStage::ResponseStarted)
            )
            && !self.uri.contains(doctor::FIELD_MANAGER)
    }

    /// Whether the log shows that nothing was stored. kubectl asks for a DELETE's dry run in the
    /// body, which a log at the level `Metadata` lacks.
    pub fn is_dry_run(&self) -> bool {
        self.uri.contains("dryRun=") || self.request_object.is_some_and(asks_for_dry_run)
    }

    pub fn has_succeeded(&self) -> bool {
        (self.response_status.as_ref()).is_none_or(|status| status.code < 300)
    }

    /// The resource of its object, as kubectl names it.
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

    /// The log gives a Namespace itself as its namespace, which an exemption does not.
    pub fn namespace(&self) -> &str {
        self.object_ref
            .as_ref()
            .filter(|it| it.resource != "namespaces")
            .map_or("", |it| &it.namespace)
    }

    /// The policies that answered. Older modules left a trace only when they had a finding.
    pub fn reached(&self) -> BTreeSet<PolicyName> {
        let keys = self.annotations.iter().flat_map(BTreeMap::keys);
        keys.filter_map(|key| policy_of_webhook(key.split_once('/')?.0))
            .collect()
    }

    /// Each policy and rule that had something to say, once.
    pub fn verdicts(&self) -> BTreeSet<(PolicyName, &str, Outcome)> {
        let message = self.response_status.as_ref().map_or("", |it| &it.message);
        let is_denied = message.contains("\" denied the request: ");
        let mut verdicts = BTreeSet::new();
        if let Some(Refusal { policy, denial, .. }) = Refusal::in_message(message) {
            // A webhook that fails closed, or runs out of time, refuses a write with no rule.
            let mut rules = Vec::from_iter(rules_in(denial.unwrap_or_default()));
            rules.extend(rules.is_empty().then_some(""));
            verdicts.extend(
                rules
                    .into_iter()
                    .map(|rule| (policy, rule, Outcome::Denied)),
            );
        }
        for (key, value) in self.annotations.iter().flatten() {
            if key.starts_with(FAILED_OPEN) {
                verdicts
                    .extend(policy_of_webhook(value).map(|policy| (policy, "", Outcome::Unjudged)));
            }
            let Some((webhook, name)) = key.split_once('/') else {
                continue;
            };
            let Some(policy) = policy_of_webhook(webhook) else {
                continue;
            };
            // Of several denials the status has only one. A policy that is not enforced has no part in it.
            let is_enforced = !webhook.ends_with(&format!("-monitor{WEBHOOK}"));
            let is_warning = |rule: &str| {
                self.annotations
                    .iter()
                    .any(|it| it.contains_key(&format!("{webhook}/{rule}")))
            };
            let outcome = |rule| match name {
                WAIVED_RULES => Outcome::Waived,
                _ if is_denied && is_enforced && !is_warning(rule) => Outcome::Denied,
                _ => Outcome::WouldDeny,
            };
            match name {
                WOULD_DENY | WAIVED_RULES => {
                    verdicts.extend(value.split(',').map(|rule| (policy, rule, outcome(rule))))
                }
                Finding::LOOKUP_FAILED => verdicts.extend([(policy, name, Outcome::Unjudged)]),
                _ => {}
            }
        }
        let denied = Vec::from_iter(
            verdicts
                .iter()
                .filter(|it| it.2 == Outcome::Denied)
                .copied(),
        );
        verdicts.retain(|&(policy, rule, outcome)| {
            outcome != Outcome::WouldDeny || !denied.contains(&(policy, rule, Outcome::Denied))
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
