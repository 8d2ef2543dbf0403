//! `--format short`: a line for each finding.

use fleetwarden_manifests::text::printable;

use super::Report;

impl Report {
    /// Each finding as `file:line:column: level[rule]: object: cause`, and then the text's ending.
    pub fn to_short(&self) -> String {
        let lines = self.findings.iter().map(|it| {
            let column = it
                .location
                .column()
                .map(|it| format!(":{it}"))
                .unwrap_or_default();
            let line = format!(
                "{}{column}: {}[{}]: {}: {}",
                it.location,
                it.level,
                it.rule,
                it.subject(),
                it.cause
            );
            format!("{}\n", printable(&line))
        });
        String::from_iter(lines) + &self.ending()
    }
}
