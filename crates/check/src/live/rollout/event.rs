//! One event of the API server's audit log, and what our webhooks said to it.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_rules::{Finding, PolicyName, Timestamp, WAIVED_RULES, WOULD_DENY};
use serde::Deserialize;

use super::{Outcome, policy_in};
use crate::live::doctor;

/// Ends the name of each of Kubewarden's webhooks.
const WEBHOOK: &str = ".kubewarden.admission";

/// Starts the key of the annotation that names a webhook which gave no answer.
const FAILED_OPEN: &str = "failed-open.validating.webhook.admission.k8s.io/";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Event<'a> {
    #[serde(borrow)]
    verb: Cow<'a, str>,
    stage: Option<Stage>,
    #[serde(default, borrow, rename = "requestURI")]
    uri: Cow<'a, str>,
    #[serde(default)]
    user: User,
    impersonated_user: Option<User>,
    object_ref: Option<Reference>,
    response_status: Option<Status>,
    annotations: Option<BTreeMap<String, String>>,
    #[serde(rename = "requestReceivedTimestamp")]
    pub time: Option<Timestamp>,
}

#[derive(PartialEq, Deserialize)]
enum Stage {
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
#[serde(default)]
struct Reference {
    resource: String,
    namespace: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Status {
    message: String,
}

impl Event<'_> {
    /// Whether it is the end of a write, other than one of the doctor's.
    pub fn is_write(&self) -> bool {
        ["create", "update", "patch", "delete", "deletecollection"].contains(&&*self.verb)
            && !matches!(
                self.stage,
                Some(Stage::RequestReceived | Stage::ResponseStarted)
            )
            && !self.uri.contains(doctor::FIELD_MANAGER)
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

    /// Each policy and rule that had something to say, once.
    pub fn verdicts(&self) -> BTreeSet<(PolicyName, &str, Outcome)> {
        let ours = |webhook: &str| policy_in(webhook.strip_suffix(WEBHOOK)?);
        let message = self.response_status.as_ref().map_or("", |it| &it.message);
        let denial = message.split_once("\" denied the request: ");
        let mut verdicts = BTreeSet::new();
        // A webhook that fails closed, or runs out of time, refuses a write with no rule.
        let refuses = denial.is_some() || message.contains("failed calling webhook");
        if let Some(policy) = message.split('"').find_map(ours).filter(|_| refuses) {
            let mut rules = Vec::from_iter(rules_in(denial.unwrap_or_default().1));
            rules.extend(rules.is_empty().then_some(""));
            verdicts.extend(
                rules
                    .into_iter()
                    .map(|rule| (policy, rule, Outcome::Denied)),
            );
        }
        for (key, value) in self.annotations.iter().flatten() {
            if key.starts_with(FAILED_OPEN) {
                verdicts.extend(ours(value).map(|policy| (policy, "", Outcome::Unjudged)));
            }
            let Some((webhook, name)) = key.split_once('/') else {
                continue;
            };
            let Some(policy) = ours(webhook) else {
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
                _ if denial.is_some() && is_enforced && !is_warning(rule) => Outcome::Denied,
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

/// The rule of each line of a denial.
pub(super) fn rules_in(message: &str) -> impl Iterator<Item = &str> {
    message
        .lines()
        .filter_map(|line| Some(line.strip_prefix('[')?.split_once(']')?.0))
}
