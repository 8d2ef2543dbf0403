//! A request's findings, and the answer that they make within Kubernetes' limits.

#[cfg(test)]
mod tests;

use super::finding::{Finding, Leniency, Level};
use crate::admission::response::Response;
use crate::value::text;

/// Kubernetes may cut a longer warning, and drop those past the total.
const WARNING_LIMIT: usize = 256;
const WARNINGS_LIMIT: usize = 4096;
/// Controllers copy a denial into a condition's message, which holds 32 KiB with their own words.
const MESSAGE_LIMIT: usize = 2048;
const MESSAGES_LIMIT: usize = 16 * 1024;
/// Room for the line that counts what was left out.
const TALLY_LIMIT: usize = 128;
/// How many rules an audit annotation lists. Ids of any length then fit [`MESSAGES_LIMIT`].
const MOST_LISTED: usize = 100;

/// The key of the audit annotation that names who used a waiver.
pub const WAIVED_BY: &str = "waived-by";
/// The key of the audit annotation that lists the waived rules, with commas between them.
pub const WAIVED_RULES: &str = "waived-rules";
/// The key of the audit annotation that lists the rules which would deny the write at `enforce`.
pub const WOULD_DENY: &str = "would-deny";
/// The key of the audit annotation that every answer has. The API server logs nothing about a
/// webhook that allows a write in silence, so only this annotation shows that a policy ran.
pub const POLICY_RAN: &str = "policy-ran";

const BAD_REQUEST: u16 = 400;
const FORBIDDEN: u16 = 403;
const INTERNAL_ERROR: u16 = 500;

/// What a policy makes of one request.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) findings: Vec<Finding>,
    pub(crate) waived_by: Option<String>,
    /// Whether an audit scan could not check the object.
    pub(crate) inconclusive: bool,
}

impl Verdict {
    /// Every finding, at full length.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The answer that a module gives.
    pub fn response(&self) -> Response {
        let mut response = Response {
            accepted: true,
            ..Response::default()
        };
        if self.at_level(Level::Deny).next().is_some() {
            response.accepted = false;
            response.code = Some(if self.inconclusive {
                INTERNAL_ERROR
            } else {
                FORBIDDEN
            });
            response.message = Some(self.lines(Level::Deny, MESSAGE_LIMIT, MESSAGES_LIMIT));
        }
        if self.at_level(Level::Warn).next().is_some() {
            self.warn(&mut response);
        }
        self.annotate_rules(&mut response, WAIVED_RULES, Finding::is_waived);
        self.annotate_rules(&mut response, WOULD_DENY, |finding| {
            finding.level == Level::Deny || finding.softened_by == Some(Leniency::Ceiling)
        });
        let annotations = &mut response.audit_annotations;
        annotations
            .entry(POLICY_RAN.into())
            .or_insert("true".into());
        response
    }

    /// Lists the rules of some findings in an audit annotation. Kubewarden's monitor mode drops a
    /// denial's message, but keeps the annotations.
    fn annotate_rules(&self, response: &mut Response, key: &str, is_listed: fn(&Finding) -> bool) {
        let mut rules = Vec::new();
        for finding in self.findings.iter().filter(|finding| is_listed(finding)) {
            if rules.len() < MOST_LISTED && !rules.contains(&&*finding.rule) {
                rules.push(&*finding.rule);
            }
        }
        if !rules.is_empty() {
            response
                .audit_annotations
                .insert(key.into(), rules.join(","));
        }
    }

    fn warn(&self, response: &mut Response) {
        let shown = self.lines(Level::Warn, WARNING_LIMIT, WARNINGS_LIMIT);
        response.warnings = shown.split('\n').map(String::from).collect();
        let whole = self.lines(Level::Warn, MESSAGE_LIMIT, MESSAGES_LIMIT);
        for (finding, line) in self.at_level(Level::Warn).zip(whole.split('\n')) {
            let annotation = response.audit_annotations.entry(finding.rule.to_string());
            let annotation = annotation.or_default();
            if !annotation.is_empty() {
                annotation.push('\n');
            }
            annotation.push_str(line);
        }
        if let Some(user) = &self.waived_by {
            let user = printable(user, MESSAGE_LIMIT);
            response.audit_annotations.insert(WAIVED_BY.into(), user);
        }
    }

    /// The findings that the answer gives at `level`.
    fn at_level(&self, level: Level) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(move |finding| {
            let fails_audit = self.inconclusive && finding.rule == Finding::LOOKUP_FAILED;
            let reported = if fails_audit {
                Level::Deny
            } else {
                finding.level
            };
            reported == level
        })
    }

    /// A line for each finding that fits in `total` bytes, and then one that counts the rest.
    fn lines(&self, level: Level, each: usize, total: usize) -> String {
        let mut lines = String::new();
        for (shown, finding) in self.at_level(level).enumerate() {
            let line = line(finding, each);
            if shown == 0 {
                lines = line;
            } else if lines.len() + line.len() + "\n\n".len() + TALLY_LIMIT <= total {
                lines = format!("{lines}\n{line}");
            } else {
                let rest = self.at_level(level).count() - shown;
                return lines + &format!("\n[{}] And {rest} more not shown.", finding.rule);
            }
        }
        lines
    }
}

impl Response {
    /// The refusal of input that cannot be read.
    pub(crate) fn unreadable(cause: &dyn std::fmt::Display) -> Self {
        let message = format!("[unreadable-request] The request cannot be read: {cause}.");
        Self {
            message: Some(printable(&message, MESSAGE_LIMIT)),
            code: Some(BAD_REQUEST),
            ..Self::default()
        }
    }
}

/// The message in `limit` bytes. A long cause leaves the fix up to half of the room.
fn line(finding: &Finding, limit: usize) -> String {
    let room = limit.saturating_sub(finding.rule.len() + "[]  ".len());
    let fix = printable(&finding.fix, room);
    let cause = printable(&finding.cause, room - fix.len().min(room / 2));
    let fix = text::shorten(&fix, room.saturating_sub(cause.len()));
    format!("[{}] {cause} {fix}", finding.rule)
}

/// Escapes control characters, and shortens the text to `limit` bytes. Kubernetes drops a warning
/// that holds a control character, and a terminal would obey it.
pub(crate) fn printable(text: &str, limit: usize) -> String {
    let text = text::shorten(text, limit);
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    text::shorten(&escaped, limit).into_owned()
}
