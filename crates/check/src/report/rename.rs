//! Gives files other names, as when they were read from a copy.

use fleetwarden_manifests::{Location, Reason};

use super::Report;

impl Report {
    /// Applies `rename` to each text that can hold a file's name.
    pub fn rename_files(&mut self, rename: &dyn Fn(&str) -> String) {
        let edit = |text: &mut String| *text = rename(text);
        self.edit_values(&edit);
        self.edit_locations(&|location| edit(&mut location.file));
        let findings = self.findings.iter_mut();
        let targets = findings.flat_map(|finding| &mut finding.targets);
        let changes = self.changes.iter_mut().flatten();
        let targets = targets.chain(changes.flat_map(|change| &mut change.target));
        targets.chain(&mut self.notes).for_each(edit);
        self.normalize();
    }

    /// Edits each place that the report points to.
    pub fn edit_locations(&mut self, edit: &dyn Fn(&mut Location)) {
        for finding in &mut self.findings {
            edit(&mut finding.location);
            finding.set_at.iter_mut().for_each(edit);
        }
        for problem in &mut self.problems {
            edit(&mut problem.location);
        }
        for entry in &mut self.unjudged {
            edit(&mut entry.location);
            if let Reason::Replaced(other)
            | Reason::BudgetMayCome(other)
            | Reason::PodsMayCome(other) = &mut entry.reason
            {
                edit(other);
            }
        }
    }
}
