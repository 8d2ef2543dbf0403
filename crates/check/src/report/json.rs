//! `--format json`. Keys may be added, never changed.

use fleetwarden_manifests::Location;
use fleetwarden_manifests::text::printable_json;
use fleetwarden_rules::Level;
use serde::Serialize;

use super::{Change, Report};

#[derive(Serialize)]
struct JsonReport<'a> {
    checked: usize,
    changes: &'a [Change],
    findings: Vec<JsonFinding<'a>>,
    errors: Vec<JsonError<'a>>,
    unjudged: Vec<JsonUnjudged<'a>>,
    skipped: usize,
    baselined: usize,
    #[serde(rename = "baselinedUnjudged")]
    accepted: usize,
    stale: usize,
    notes: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    targets: &'a [String],
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    policy: &'a str,
    rule: &'a str,
    level: Level,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    waived: bool,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    message: String,
    #[serde(flatten)]
    location: JsonLocation<'a>,
    #[serde(rename = "setAt", skip_serializing_if = "Vec::is_empty")]
    set_at: Vec<JsonLocation<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    snippet: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<&'a str>,
    #[serde(skip_serializing_if = "String::is_empty")]
    target: String,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    targets: &'a [String],
}

#[derive(Serialize)]
struct JsonError<'a> {
    message: &'a str,
    #[serde(flatten)]
    location: JsonLocation<'a>,
}

#[derive(Serialize)]
struct JsonUnjudged<'a> {
    #[serde(flatten)]
    location: JsonLocation<'a>,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    reason: String,
    #[serde(rename = "reasonCode")]
    reason_code: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct JsonLocation<'a> {
    file: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_line: Option<usize>,
}

impl<'a> From<&'a Location> for JsonLocation<'a> {
    fn from(location: &'a Location) -> Self {
        let rendered = location.rendered.as_ref();
        let (input_file, input_line) = rendered.map(|(file, line)| (&**file, *line)).unzip();
        Self {
            file: &location.file,
            line: location.line(),
            column: location.column(),
            input_file,
            input_line,
        }
    }
}

impl Report {
    /// The report as JSON, which also serves as a baseline.
    pub fn to_json(&self) -> String {
        let findings = self.findings.iter().map(|finding| JsonFinding {
            policy: finding.policy,
            rule: &finding.rule,
            level: finding.level,
            waived: finding.is_waived,
            kind: &finding.object.kind,
            namespace: &finding.object.namespace,
            name: &finding.object.name,
            message: finding.message(),
            location: (&finding.location).into(),
            set_at: finding.set_at.iter().map(JsonLocation::from).collect(),
            snippet: finding.snippet.as_deref(),
            state: finding.state.as_deref(),
            target: finding.targets.join(", "),
            targets: &finding.targets,
        });
        let errors = self.problems.iter().map(|problem| JsonError {
            message: &problem.cause,
            location: (&problem.location).into(),
        });
        let unjudged = self.unjudged.iter().map(|entry| JsonUnjudged {
            location: (&entry.location).into(),
            kind: &entry.object.kind,
            namespace: &entry.object.namespace,
            name: &entry.object.name,
            reason: entry.reason.to_string(),
            reason_code: entry.reason.code(),
        });
        pretty(&JsonReport {
            checked: self.checked,
            changes: self.changes(),
            findings: findings.collect(),
            errors: errors.collect(),
            unjudged: unjudged.collect(),
            skipped: self.skipped,
            baselined: self.baselined,
            accepted: self.accepted.len(),
            stale: self.stale,
            notes: &self.notes,
            targets: &self.targets,
        })
    }
}

/// Prints a value as indented JSON that is safe for a terminal.
pub fn pretty(value: &impl Serialize) -> String {
    // Only a map with keys that are not strings could fail, and no report has one.
    printable_json(serde_json::to_string_pretty(value).unwrap_or_default()) + "\n"
}
