//! `--format text`: the offending line with the cause and the fix, as rustc shows them.

use annotate_snippets::{AnnotationKind, Group, Level as Severity, Origin, Renderer, Snippet};
use fleetwarden_manifests::Location;
use fleetwarden_manifests::text::{count, printable};
use fleetwarden_rules::Level;

use super::{Report, ReportedFinding};

/// Whether text carries ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The text has colours, for a terminal.
    On,
    /// The text is plain.
    Off,
}

impl Report {
    /// The plan, the findings and the notes for a person to read, ending with a count and what was not judged.
    pub fn to_text(&self, colour: Colour) -> String {
        let is_grouped =
            |finding: &&ReportedFinding| finding.is_grouped && finding.level == Level::Warn;
        let (grouped, others): (Vec<_>, Vec<_>) = self.findings.iter().partition(is_grouped);
        let more = (grouped.len() > 1).then(|| {
            let (all, more) = (grouped.len(), grouped.len() - 1);
            format!("{all} budgets have this fault; the JSON report lists the other {more}")
        });
        let first = grouped
            .first()
            .map(|first| diagnostic(first).elements(more.map(|note| Severity::NOTE.message(note))));
        let findings = others.into_iter().map(diagnostic).chain(first);
        let findings = findings.map(|group| render(colour, group));
        self.plan_to_text() + &String::from_iter(findings) + &self.footer()
    }

    pub(super) fn footer(&self) -> String {
        let closing_line = self.closing_line().map(|line| line + "\n");
        self.notes_to_text() + &self.summary() + &closing_line.unwrap_or_default()
    }

    /// The problems for a person to read.
    pub fn problems_to_text(&self, colour: Colour) -> String {
        let groups = self.problems.iter().map(|problem| {
            let title = Severity::ERROR.primary_title(printable(&problem.cause));
            located(Group::with_title(title), &problem.location, None)
        });
        groups.map(|group| render(colour, group)).collect()
    }

    /// The notes, one a line.
    pub fn notes_to_text(&self) -> String {
        let lines = self
            .notes
            .iter()
            .map(|note| format!("note: {}\n", printable(note)));
        lines.collect()
    }

    pub(super) fn summary(&self) -> String {
        let at_level = |level| {
            self.findings
                .iter()
                .filter(|finding| finding.level == level)
                .count()
        };
        let mut parts = vec![
            count(at_level(Level::Deny), "denial"),
            count(at_level(Level::Warn), "warning"),
        ];
        let waived = self
            .findings
            .iter()
            .filter(|finding| finding.is_waived)
            .count();
        if waived > 0 {
            parts.push(format!("{waived} of them waived"));
        }
        if !self.problems.is_empty() {
            parts.push(count(self.problems.len(), "error"));
        }
        if self.baselined > 0 {
            parts.push(format!(
                "{} in the baseline",
                count(self.baselined, "more finding")
            ));
        }
        if !self.accepted.is_empty() {
            let objects = count(self.accepted.len(), "unchecked object");
            parts.push(format!("{objects} in the baseline"));
        }
        if self.stale > 0 {
            parts.push(format!(
                "{} no longer found",
                count(self.stale, "baseline finding")
            ));
        }
        if self.skipped > 0 {
            parts.push(format!("{} skipped", count(self.skipped, "file")));
        }
        let targets = match self.targets.len() {
            0 => String::new(),
            targets => format!(" in {}", count(targets, "target")),
        };
        format!(
            "{} checked{targets}: {}\n",
            count(self.checked, "object"),
            parts.join(", ")
        )
    }
}

fn render(colour: Colour, group: Group<'_>) -> String {
    let renderer = match colour {
        Colour::On => Renderer::styled(),
        Colour::Off => Renderer::plain(),
    };
    renderer.render(&[group]) + "\n\n"
}

fn diagnostic(finding: &ReportedFinding) -> Group<'_> {
    let severity = match finding.level {
        Level::Deny => Severity::ERROR.with_name("deny"),
        Level::Warn => Severity::WARNING.with_name("warn"),
    };
    let title = severity
        .primary_title(printable(&finding.cause))
        .id(&*finding.rule);
    let object = printable(&finding.object.to_string()).into_owned();
    let mut help = printable(&finding.fix).into_owned();
    for line in finding.snippet.iter().flat_map(|snippet| snippet.lines()) {
        help += &format!("\n  {}", printable(line));
    }
    let rendered = finding
        .location
        .excerpt
        .iter()
        .flat_map(|excerpt| &excerpt.rendered);
    let rendered = rendered.map(|value| format!("rendered as {value}"));
    let note = Vec::from_iter(rendered.chain(finding.in_targets())).join(" ");
    let note = (!note.is_empty()).then(|| Severity::NOTE.message(printable(&note).into_owned()));
    let setters = finding.setters();
    located(Group::with_title(title), &finding.location, Some(object))
        .elements(note)
        .elements(setters.map(|setters| Severity::NOTE.message(printable(&setters).into_owned())))
        .element(Severity::HELP.message(help))
}

fn located<'a>(group: Group<'a>, location: &'a Location, label: Option<String>) -> Group<'a> {
    let file = printable(&location.file);
    let group = match (location.position, &location.excerpt) {
        (Some(position), Some(excerpt)) => {
            let shown = |text: &str| printable(&text.replace('\t', " ")).into_owned();
            let before = shown(&excerpt.before);
            let line = before.clone() + &shown(&excerpt.marked);
            let mark = AnnotationKind::Primary
                .span(before.len()..line.len())
                .label(label);
            let snippet = Snippet::source(line)
                .line_start(position.line)
                .annotation(mark);
            if excerpt.before.chars().count() + 1 == position.column {
                group.element(snippet.path(file))
            } else {
                // The start of the line is cut off, so the renderer cannot count the column.
                let origin = Origin::path(file).line(position.line);
                group
                    .element(origin.char_column(position.column))
                    .element(snippet)
            }
        }
        (Some(position), None) => {
            let origin = Origin::path(file).line(position.line);
            let object = label.map(|object| Severity::NOTE.message(format!("in {object}")));
            (group.element(origin.char_column(position.column))).elements(object)
        }
        (None, _) => group.element(Origin::path(file)),
    };
    group.elements(location.rendered.iter().map(|(input, line)| {
        Severity::NOTE.message(format!("rendered at {}:{line}", printable(input)))
    }))
}
