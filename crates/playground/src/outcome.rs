//! What the page is told about one input.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;

use fleetwarden_check::{Config, Report, ReportedFinding};
use fleetwarden_manifests::{Edit, Location, ReadError, Reason};
use fleetwarden_rules::Level;
use fleetwarden_rules::kubernetes::ObjectId;
use serde::Serialize;

use crate::answers::PageAnswer;
use crate::budget::BudgetPicture;
use crate::deletion::DeletionPicture;

/// How many pictures of each sort are drawn.
const MAX_PICTURES: usize = 6;

/// How many objects that were not judged are named.
const MAX_UNJUDGED: usize = 10;

#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PageReport {
    pub verdict: PageVerdict,
    pub checked: usize,
    /// Whether a rule applied to anything.
    #[serde(skip)]
    pub judged_any: bool,
    /// How many objects were read and not judged.
    pub unjudged: usize,
    /// Whether the settings change anything.
    pub has_settings: bool,
    /// The time of the check, unless that is the present.
    pub judged_at: Option<String>,
    pub answers: Vec<PageAnswer>,
    pub findings: Vec<PageFinding>,
    pub problems: Vec<PageProblem>,
    pub notes: Vec<String>,
    pub budgets: Pictures<BudgetPicture>,
    pub deletions: Pictures<DeletionPicture>,
    /// The settings as values for the Helm chart, or `None` if they are invalid.
    pub chart_values: Option<String>,
}

/// The headline of a report.
#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum PageVerdict {
    /// An error kept everything from being checked.
    NotChecked,
    /// An error kept a part of the input from being checked.
    NotFullyChecked,
    Denied,
    /// An answer has a finding, or is partial.
    NeedsAttention,
    Warned,
    /// Nothing was found, but an object was left out.
    PartlyChecked,
    Allowed,
    /// No rule applies to any object.
    NoRule,
    #[default]
    Empty,
}

/// The pictures that are drawn, at most [`MAX_PICTURES`], and how many there could be.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pictures<T> {
    pub drawn: Vec<T>,
    pub total: usize,
}

impl<T> Pictures<T> {
    /// Draws the subjects with the highest priority.
    pub fn of<S, P: Ord>(
        mut subjects: Vec<S>,
        priority: impl Fn(&S) -> P,
        draw: impl Fn(S) -> T,
    ) -> Self {
        subjects.sort_by_key(|subject| Reverse(priority(subject)));
        let total = subjects.len();
        let drawn = subjects.into_iter().take(MAX_PICTURES).map(draw).collect();
        Self { drawn, total }
    }
}

/// The level of each object's worst finding.
pub fn worst_levels(findings: &[ReportedFinding]) -> HashMap<&ObjectId, Level> {
    let mut levels = HashMap::new();
    for finding in findings {
        let worst = levels.entry(&finding.object).or_insert(finding.level);
        *worst = finding.level.max(*worst);
    }
    levels
}

impl<T> Default for Pictures<T> {
    fn default() -> Self {
        Self {
            drawn: Vec::new(),
            total: 0,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PageFinding {
    pub policy: &'static str,
    pub rule: String,
    pub level: PageLevel,
    pub object: String,
    pub cause: String,
    pub fix: String,
    pub snippet: Option<String>,
    /// Whether appending the snippet to the input, as a new document, repairs the finding.
    pub is_appendable: bool,
    pub replacement: Option<PageReplacement>,
    /// The harm that the rule prevents, from its manual.
    pub why: Option<String>,
    pub place: Option<EditorPosition>,
}

/// A [`Level`] with a TypeScript type, which the rules crate does not derive.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum PageLevel {
    Warn,
    Deny,
}

/// A suggested value, and the text at `place` that it replaces.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PageReplacement {
    place: EditorPosition,
    old: String,
    text: String,
}

impl PageReplacement {
    fn of(edit: Edit) -> Option<Self> {
        let place = EditorPosition::of(&edit.location)?;
        Some(Self {
            place,
            old: edit.old,
            text: edit.text,
        })
    }
}

/// Something that could not be read or checked.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PageProblem {
    pane: Pane,
    cause: String,
    place: Option<EditorPosition>,
}

/// Where on the page a text was written.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Pane {
    Input,
    Settings,
    Now,
}

/// A line and a character of an editor, both from 1.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct EditorPosition {
    line: usize,
    column: usize,
}

impl EditorPosition {
    fn of(location: &Location) -> Option<Self> {
        let position = location.position?;
        // In Helm's output a position is the template's, which the page does not have.
        let line = (location.rendered.as_ref()).map_or(position.line, |(_, line)| *line);
        let column = position.column;
        Some(Self { line, column })
    }
}

impl PageProblem {
    pub fn in_pane(pane: Pane, cause: impl Display) -> Self {
        let (cause, place) = (cause.to_string(), None);
        Self { pane, cause, place }
    }

    pub fn in_settings(ReadError { position, cause }: ReadError) -> Self {
        let (line, column) = (position.line, position.column);
        Self {
            place: Some(EditorPosition { line, column }),
            ..Self::in_pane(Pane::Settings, cause)
        }
    }
}

impl PageReport {
    /// A report in which nothing was judged because of `problems`.
    pub fn refused(problems: Vec<PageProblem>) -> Self {
        Self {
            problems,
            ..Self::default()
        }
    }

    /// The worst that the report holds.
    pub fn conclude(&self) -> PageVerdict {
        let is_denial = |finding: &PageFinding| matches!(finding.level, PageLevel::Deny);
        let verdicts = [
            (
                !self.problems.is_empty() && self.checked == 0,
                PageVerdict::NotChecked,
            ),
            (!self.problems.is_empty(), PageVerdict::NotFullyChecked),
            (self.findings.iter().any(is_denial), PageVerdict::Denied),
            (
                self.answers.iter().any(|answer| answer.needs_attention),
                PageVerdict::NeedsAttention,
            ),
            (!self.findings.is_empty(), PageVerdict::Warned),
            (
                self.judged_any && self.unjudged > 0,
                PageVerdict::PartlyChecked,
            ),
            (self.judged_any, PageVerdict::Allowed),
            (self.checked > 0, PageVerdict::NoRule),
        ];
        let worst = verdicts.into_iter().find(|(applies, _)| *applies);
        worst.map_or(PageVerdict::Empty, |(_, verdict)| verdict)
    }

    pub fn of(report: Report, config: &Config) -> Self {
        let mut reasons = BTreeMap::new();
        for policy in config.policies() {
            let entries = policy.explain().into_iter();
            reasons.extend(entries.map(|entry| ((policy.name().as_str(), entry.rule), entry.why)));
        }
        let unjudged = unjudged_notes(&report);
        let findings = report.findings.into_iter().map(|finding| PageFinding {
            why: reasons
                .get(&(finding.policy, finding.rule.clone()))
                .cloned(),
            place: EditorPosition::of(&finding.location),
            policy: finding.policy,
            rule: finding.rule,
            level: match finding.level {
                Level::Warn => PageLevel::Warn,
                Level::Deny => PageLevel::Deny,
            },
            object: finding.object.to_string(),
            cause: finding.cause,
            fix: finding.fix,
            is_appendable: !finding.is_wrapped
                && (finding.snippet.as_ref())
                    .is_some_and(|snippet| snippet.starts_with("apiVersion:")),
            snippet: finding.snippet,
            replacement: finding.edit.and_then(PageReplacement::of),
        });
        let problems = report.problems.into_iter().map(|problem| PageProblem {
            place: EditorPosition::of(&problem.location),
            ..PageProblem::in_pane(Pane::Input, problem.cause)
        });
        Self {
            checked: report.checked,
            judged_any: report.judged_any,
            unjudged: report.unjudged.len(),
            findings: findings.collect(),
            problems: problems.collect(),
            notes: report.notes.into_iter().chain(unjudged).collect(),
            ..Self::default()
        }
    }
}

/// The notes on objects that were not judged. The command names one and points to its JSON report
/// for the rest. The page has no such report, so it names more.
fn unjudged_notes(report: &Report) -> Vec<String> {
    let all = &report.unjudged;
    if all.len() < 2 || all.iter().all(|object| object.reason == Reason::NoRule) {
        return Vec::from_iter(report.closing_line());
    }
    let named = all.iter().take(MAX_UNJUDGED).map(|object| object.message());
    let rest = (all.len() > MAX_UNJUDGED).then(|| format!("and {} more", all.len() - MAX_UNJUDGED));
    named.chain(rest).collect()
}
