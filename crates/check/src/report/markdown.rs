//! `--format markdown`: a job summary, or a comment on a pull request.
//!
//! Whoever opens a pull request writes the names in it. So each word that is not plain goes into a
//! code span, where it cannot become a link, an image, a mention or HTML.

use fleetwarden_manifests::text::{count, printable};
use fleetwarden_rules::{Level, shorten_middle};

use super::plan::{Change, Measure};
use super::{Report, ReportedFinding};

// GitHub refuses a comment of over 65,536 characters. These limits on the sections' bytes leave
// room for the headings, and for a few lines of whoever posts the comment.
const ERRORS_BYTES: usize = 5_000;
const PLAN_BYTES: usize = 36_000;
const FINDINGS_BYTES: usize = 15_000;
const UNCHECKED_BYTES: usize = 4_000;
const NOTES_BYTES: usize = 2_000;

/// The length to which one text is shortened, so that it leaves room for others.
const MAX_TEXT_LEN: usize = 1_200;

/// How many changes are shown before the rest is folded away.
const CHANGES_UNFOLDED: usize = 20;

const PLAN_HEAD: &str = "| Change | Object | From | To | Target |\n|---|---|---|---|---|\n";

impl Report {
    /// The report as GitHub's and GitLab's Markdown, short enough for one comment.
    pub fn to_markdown(&self) -> String {
        let errors = self.problems.iter().map(|problem| {
            let place = code(&problem.location.to_string());
            format!("- At {place}: {}\n", prose(&problem.cause))
        });
        let mut findings = Vec::from_iter(&self.findings);
        findings.sort_by_key(|finding| finding.level != Level::Deny);
        let unchecked = self.unjudged.iter().map(|entry| {
            let [object, place] =
                [entry.object.to_string(), entry.location.to_string()].map(|text| code(&text));
            let reason = prose(&entry.reason.to_string());
            format!("- {object} at {place}, since {reason}\n")
        });
        let notes = (self.notes.iter()).map(|note| format!("- Note: {}\n", prose(note)));
        let findings = findings.into_iter().map(finding_item);
        let unchecked_title = format!("{} not checked", count(self.unjudged.len(), "object"));
        let sections = [
            format!("## fleetwarden\n\n{}", self.summary()),
            section("Errors", &list(errors, ERRORS_BYTES)),
            section("Plan", &self.plan_to_markdown()),
            section("Findings", &list(findings, FINDINGS_BYTES)),
            section(&unchecked_title, &list(unchecked, UNCHECKED_BYTES)),
            folded("Notes", &list(notes, NOTES_BYTES)),
        ];
        sections.concat()
    }

    fn plan_to_markdown(&self) -> String {
        let changes = match self.changes.as_deref() {
            None => return String::new(),
            Some([]) => return "No change to a cluster or a pool was found.\n".to_owned(),
            Some(changes) => changes,
        };
        let rows = fitting(changes.iter().map(change_row), PLAN_BYTES);
        let (first, rest) = rows.split_at(rows.len().min(CHANGES_UNFOLDED));
        let mut text = format!(
            "**{}**\n\n{PLAN_HEAD}{}",
            self.plan_summary(),
            first.concat()
        );
        if !rest.is_empty() {
            let table = PLAN_HEAD.to_owned() + &rest.concat();
            text += &folded(&count(rest.len(), "more change"), &table);
        }
        text + &left_out(changes.len() - rows.len())
    }
}

fn change_row(change: &Change) -> String {
    let cell = |text: Option<String>| {
        text.map_or_else(String::new, |text| code(&text).replace('|', "\\|"))
    };
    let cells = [
        Some(change.object.to_string()),
        change.from.as_ref().map(Measure::to_string),
        change.to.as_ref().map(Measure::to_string),
        change.target.clone(),
    ];
    format!("| {} | {} |\n", change.kind, cells.map(cell).join(" | "))
}

fn finding_item(finding: &ReportedFinding) -> String {
    let targets = finding
        .in_targets()
        .map(|text| format!(" {}", prose(&text)));
    let setters = finding.setters().map(|text| format!(", {}", prose(&text)));
    format!(
        "- **{}** {} on {} at {}{}{}<br>{}<br>**Fix:** {}\n",
        finding.level,
        code(&finding.rule),
        code(&finding.object.to_string()),
        code(&finding.location.to_string()),
        targets.unwrap_or_default(),
        setters.unwrap_or_default(),
        prose(&finding.cause),
        prose(&finding.fix),
    )
}

fn section(title: &str, body: &str) -> String {
    match body {
        "" => String::new(),
        _ => format!("\n### {title}\n\n{body}"),
    }
}

fn folded(title: &str, body: &str) -> String {
    match body {
        "" => String::new(),
        _ => format!("\n<details><summary>{title}</summary>\n\n{body}\n</details>\n"),
    }
}

/// The items that fit into `bytes`, and the number of the others.
fn list(items: impl ExactSizeIterator<Item = String>, bytes: usize) -> String {
    let total = items.len();
    let shown = fitting(items, bytes);
    shown.concat() + &left_out(total - shown.len())
}

fn fitting(items: impl Iterator<Item = String>, bytes: usize) -> Vec<String> {
    let mut used = 0;
    Vec::from_iter(items.take_while(|item| {
        used += item.len();
        used <= bytes
    }))
}

fn left_out(number: usize) -> String {
    match number {
        0 => String::new(),
        _ => format!("\nThe JSON report lists {number} more.\n"),
    }
}

/// A sentence in which only plain words are left outside code spans. It must not start a line.
fn prose(text: &str) -> String {
    let text = printable(text);
    let text = shorten_middle(&text, MAX_TEXT_LEN);
    let words = text.split_whitespace().map(|word| {
        let stem = word.trim_end_matches(['.', ',', ';', ':']);
        let is_plain = |letter: char| letter.is_alphanumeric() || "-'".contains(letter);
        match word.strip_prefix(stem) {
            Some(ending) if !stem.chars().all(is_plain) => code(stem) + ending,
            _ => word.to_owned(),
        }
    });
    Vec::from_iter(words).join(" ")
}

/// A code span, whose fence is longer than any run of backticks in the text.
fn code(text: &str) -> String {
    let text = printable(text);
    let text = shorten_middle(&text, MAX_TEXT_LEN);
    let longest_run = text.split(|letter| letter != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0) + 1);
    let padding = if fence.len() > 1 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{fence}{padding}{text}{padding}{fence}")
}
