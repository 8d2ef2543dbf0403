//! `--format github`: workflow commands, which GitHub shows as annotations.

use fleetwarden_manifests::Location;
use fleetwarden_manifests::text::printable;
use fleetwarden_rules::Level;

use super::Report;

impl Report {
    /// The report as GitHub Actions workflow commands, and a line with the count.
    pub fn to_github(&self) -> String {
        let findings = self.findings.iter().map(|finding| {
            let command = match finding.level {
                Level::Deny => "error",
                Level::Warn => "warning",
            };
            let title = format!("{} on {}", finding.rule, finding.subject());
            // A change to a values file shows only the annotations in that file.
            let cause = format!("{} This value causes it.", finding.cause);
            let setters = finding.set_at.iter();
            let setters = setters.map(|place| annotation("notice", place, &title, &cause));
            annotation(command, &finding.location, &title, &finding.message())
                + &String::from_iter(setters)
        });
        let problems = (self.problems.iter())
            .map(|problem| annotation("error", &problem.location, "not checked", &problem.cause));
        let notes = self
            .notes
            .iter()
            .map(|note| format!("::notice::{}\n", escape_data(note)));
        let unjudged =
            (self.closing_line()).map(|line| format!("::warning::{}\n", escape_data(&line)));
        let commands = problems.chain(findings).chain(notes).chain(unjudged);
        commands.collect::<String>() + &self.summary()
    }
}

fn annotation(command: &str, location: &Location, title: &str, message: &str) -> String {
    let file = escape_property(&location.file);
    let position = (location.position)
        .map(|position| format!(",line={},col={}", position.line, position.column));
    let (position, title) = (position.unwrap_or_default(), escape_property(title));
    format!(
        "::{command} file={file}{position},title={title}::{}\n",
        escape_data(message)
    )
}

fn escape_data(text: &str) -> String {
    printable(text).replace('%', "%25")
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
