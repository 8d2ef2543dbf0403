//! The API server's audit log: who asked for what, and what Kubewarden's webhooks said to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use fleetwarden_rules::{POLICY_RAN, WAIVED_BY, WAIVED_RULES, WOULD_DENY};
use serde::Deserialize;
use serde_json::{Value, json};

const WRITES: [&str; 5] = ["create", "update", "patch", "delete", "deletecollection"];

/// The suffix of the name of each of Kubewarden's webhooks.
const WEBHOOK: &str = ".kubewarden.admission";

/// An audit policy that records every write that a policy could judge, and what Kubewarden's
/// accounts read.
pub fn policy() -> String {
    let chatter = json!([
        {"group": "", "resources": ["events", "serviceaccounts/token"]},
        {"group": "authentication.k8s.io"}, {"group": "authorization.k8s.io"},
        {"group": "coordination.k8s.io"}, {"group": "events.k8s.io"},
    ]);
    let recorded = json!([
        {"group": "cluster.x-k8s.io"}, {"group": "infrastructure.cluster.x-k8s.io"},
        {"group": "hypershift.openshift.io"},
    ]);
    json!({
        "apiVersion": "audit.k8s.io/v1", "kind": "Policy", "omitManagedFields": true,
        "rules": [
            {"level": "None", "resources": chatter},
            // This level records the objects, so that a finding can be turned into a case.
            {"level": "RequestResponse", "verbs": WRITES, "resources": recorded,
             "omitStages": ["RequestReceived"]},
            {"level": "Metadata", "verbs": WRITES, "omitStages": ["RequestReceived"]},
            {"level": "Metadata", "userGroups": ["system:serviceaccounts:kubewarden"]},
        ],
    })
    .to_string()
}

/// A write, or one stage of a read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Event {
    pub verb: String,
    #[serde(rename = "requestURI")]
    pub uri: String,
    pub user: User,
    pub impersonated_user: Option<User>,
    #[serde(default)]
    pub user_agent: String,
    pub request_received_timestamp: String,
    #[serde(default)]
    pub object_ref: ObjectRef,
    /// The bodies of the request and of its answer, for the groups that [`policy`] records.
    #[serde(default)]
    pub request_object: Value,
    #[serde(default)]
    pub response_object: Value,
    #[serde(default)]
    response_status: Status,
    #[serde(default)]
    annotations: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ObjectRef {
    pub api_group: String,
    pub resource: String,
    pub subresource: String,
    pub namespace: String,
    pub name: String,
}

#[derive(Deserialize)]
pub struct User {
    pub username: String,
}

#[derive(Default, Deserialize)]
struct Status {
    #[serde(default)]
    message: String,
}

/// What became of a write at one webhook, other than a pass in silence.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Denied { rule: String },
    Warned { rule: String },
    Unjudged { webhook: String },
}

/// The events so far, without a last line that is still being written.
pub fn read(file: &Path) -> Result<Vec<Event>> {
    let log = fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let lines = log
        .split_inclusive('\n')
        .filter(|line| line.ends_with('\n'));
    Ok(lines.map(serde_json::from_str).collect::<Result<_, _>>()?)
}

impl Event {
    pub fn is_write(&self) -> bool {
        WRITES.contains(&self.verb.as_str())
    }

    /// The value of a parameter in the request's URI.
    pub fn parameter(&self, name: &str) -> Option<&str> {
        let mut pairs = self.uri.split_once('?')?.1.split('&');
        pairs.find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// Each finding, with its message.
    pub fn findings(&self) -> Vec<(Finding, &str)> {
        let mut findings = Vec::new();
        let denial = format!("{WEBHOOK}\" denied the request: ");
        let message = &self.response_status.message;
        let by_api_server = || message.split_once("' denied request: ");
        if let Some((_, lines)) = message.split_once(&denial).or_else(by_api_server) {
            for line in lines.lines() {
                let rule = line.split_once(']').map_or(line, |(rule, _)| rule);
                let rule = rule.trim_start_matches('[').to_owned();
                findings.push((Finding::Denied { rule }, line));
            }
        }
        for (key, value) in &self.annotations {
            let (source, name) = key.split_once('/').unwrap_or_default();
            if [POLICY_RAN, WOULD_DENY, WAIVED_BY, WAIVED_RULES].contains(&name) {
                continue;
            } else if source.ends_with(WEBHOOK) {
                let rule = name.to_owned();
                findings.push((Finding::Warned { rule }, value));
            } else if source.starts_with("failed-open.") {
                let webhook = value.clone();
                findings.push((Finding::Unjudged { webhook }, "the webhook gave no answer"));
            }
        }
        findings
    }
}
