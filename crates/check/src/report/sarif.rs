//! `--format sarif`: SARIF 2.1.0, for code scanning.

use std::collections::BTreeMap;

use fleetwarden_manifests::Location;
use fleetwarden_manifests::text::printable;
use fleetwarden_rules::Level;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::json::pretty;
use super::{Report, ReportedFinding};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

#[derive(Serialize)]
struct SarifLog<'a> {
    #[serde(rename = "$schema")]
    schema: &'a str,
    version: &'a str,
    runs: [SarifRun<'a>; 1],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SarifRun<'a> {
    tool: Value,
    invocations: Value,
    column_kind: &'a str,
    /// The findings, which are converted one at a time. A JSON tree of them all would take more
    /// memory than the rest of the run.
    #[serde(serialize_with = "results")]
    results: &'a [ReportedFinding],
}

impl Report {
    /// The report as a SARIF 2.1.0 log.
    pub fn to_sarif(&self) -> String {
        let used = self
            .findings
            .iter()
            .map(|finding| (finding.rule.as_str(), finding.policy));
        let used: BTreeMap<_, _> = used.collect();
        let rules: Vec<_> = used
            .iter()
            .map(|(id, policy)| self.rule(policy, id))
            .collect();
        let problems = self.problems.iter().map(|problem| {
            json!({"level": "error", "message": message(&problem.cause), "locations": [location(&problem.location)]})
        });
        let notes =
            (self.notes.iter()).map(|note| json!({"level": "note", "message": message(note)}));
        let unjudged = self.unjudged.iter().map(|entry| {
            json!({"level": "warning", "message": message(&entry.message()), "locations": [location(&entry.location)]})
        });
        let notifications: Vec<_> = problems.chain(unjudged).chain(notes).collect();
        pretty(&SarifLog {
            schema: "https://json.schemastore.org/sarif-2.1.0.json",
            version: "2.1.0",
            runs: [SarifRun {
                tool: json!({"driver": {"name": "fleetwarden", "version": env!("CARGO_PKG_VERSION"), "rules": rules}}),
                invocations: json!([{
                    // GitHub drops every result of a run that says false. The notifications
                    // and the exit status tell of errors.
                    "executionSuccessful": true,
                    "toolExecutionNotifications": notifications,
                }]),
                column_kind: "unicodeCodePoints",
                results: &self.findings,
            }],
        })
    }

    fn rule(&self, policy: &'static str, id: &str) -> Value {
        let Some(rule) = self.rules.get(&(policy, id.to_owned())) else {
            return json!({"id": id});
        };
        json!({
            "id": id,
            "shortDescription": {"text": rule.what},
            "fullDescription": {"text": rule.why},
            "help": {"text": rule.fix},
            "properties": {"tags": [policy]},
        })
    }
}

fn results<S: Serializer>(findings: &&[ReportedFinding], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(findings.iter().map(|finding| {
        let targets = finding
            .in_targets()
            .map(|targets| format!(" It is {targets}."));
        // The fingerprint has only the first target, so that an alert keeps its identity when a
        // later target comes to share it.
        let first = finding
            .targets
            .first()
            .map(|target| format!(" in {target}"));
        let fingerprint = format!(
            "{} {}{}",
            finding.rule,
            finding.object,
            first.unwrap_or_default()
        );
        let mut result = json!({
            "ruleId": finding.rule,
            "level": match finding.level {
                Level::Deny => "error",
                Level::Warn => "warning",
            },
            "message": message(&(finding.message() + &targets.unwrap_or_default())),
            "locations": [location(&finding.location)],
            "partialFingerprints": {"ruleAndObject/v1": fingerprint},
            "properties": {"policy": finding.policy},
        });
        if !finding.set_at.is_empty() {
            result["relatedLocations"] = finding.set_at.iter().map(location).collect();
        }
        if finding.is_waived {
            result["suppressions"] =
                json!([{"kind": "inSource", "justification": "The annotation fleetwarden/waive"}]);
        }
        result
    }))
}

/// In a SARIF message `[text](target)` is a link, which a name must not be able to make.
fn message(text: &str) -> Value {
    json!({"text": printable(text).replace("](", "\\](")})
}

fn location(location: &Location) -> Value {
    let path = &location.file;
    let scheme = if path.starts_with('/') { "file://" } else { "" };
    let artifact =
        json!({"uri": format!("{scheme}{}", utf8_percent_encode(path, ESCAPED_IN_PATHS))});
    let physical = match location.position {
        Some(position) => {
            json!({"artifactLocation": artifact, "region": {"startLine": position.line, "startColumn": position.column}})
        }
        None => json!({"artifactLocation": artifact}),
    };
    json!({"physicalLocation": physical})
}
