//! `--format short`: a line for each finding.

use fleetwarden_manifests::text::printable;

use super::Report;

impl Report {
    /// Each finding as `file:line:column: level[rule]: object: cause`, and then the notes and the
    /// summary.
    pub fn to_short(&self) -> String {
        let lines = self.findings.iter().map(|finding| {
            let column = finding
                .location
                .column()
                .map(|column| format!(":{column}"))
                .unwrap_or_default();
            let line = format!(
                "{}{column}: {}[{}]: {}: {}",
                finding.location,
                finding.level,
                finding.rule,
                finding.subject(),
                finding.cause
            );
            format!("{}\n", printable(&line))
        });
        String::from_iter(lines) + &self.footer()
    }
}
