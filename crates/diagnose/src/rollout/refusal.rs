//! Parses the API server's message for a write that one of our policies has refused.

use fleetwarden_rules::PolicyName;

use super::{policy_in, policy_named};

/// The suffix of the name of each of Kubewarden's webhooks.
pub const WEBHOOK_SUFFIX: &str = ".kubewarden.admission";

pub struct Refusal<'a> {
    pub policy: PolicyName,
    /// Whether it is the chart's ValidatingAdmissionPolicy that refused, and not a module.
    pub is_by_api_server: bool,
    /// The policy's own message, or `None` if the webhook failed closed.
    pub denial: Option<&'a str>,
}

impl<'a> Refusal<'a> {
    pub fn in_message(message: &'a str) -> Option<Self> {
        Self::by_webhook(message).or_else(|| Self::by_api_server(message))
    }

    fn by_webhook(message: &'a str) -> Option<Self> {
        let denial = message
            .split_once("\" denied the request: ")
            .map(|(_, denial)| denial);
        let refuses = denial.is_some() || message.contains("failed calling webhook");
        Some(Self {
            policy: message
                .split('"')
                .find_map(policy_of_webhook)
                .filter(|_| refuses)?,
            is_by_api_server: false,
            denial,
        })
    }

    fn by_api_server(message: &'a str) -> Option<Self> {
        let (_, rest) = message.split_once("ValidatingAdmissionPolicy '")?;
        let (name, rest) = rest.split_once('\'')?;
        Some(Self {
            policy: policy_named(name)?,
            is_by_api_server: true,
            denial: Some(rest.split_once("' denied request: ")?.1),
        })
    }
}

pub(super) fn policy_of_webhook(webhook: &str) -> Option<PolicyName> {
    policy_in(webhook.strip_suffix(WEBHOOK_SUFFIX)?)
}
