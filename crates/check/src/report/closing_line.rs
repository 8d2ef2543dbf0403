//! The last line of a report, on what was not judged.

use std::collections::BTreeSet;

use fleetwarden_manifests::text::{count, printable};
use fleetwarden_manifests::{Reason, Unjudged};

use super::Report;

/// How many kinds the closing line names.
const KINDS_SHOWN: usize = 5;

impl Report {
    /// The line on what was not judged, or `None` if everything was.
    pub fn closing_line(&self) -> Option<String> {
        if self.unjudged.is_empty() {
            return None;
        }
        let number = count(self.unjudged.len(), "object");
        let opening = if self.judged_any {
            format!("{number} not checked")
        } else {
            "nothing was checked".to_owned()
        };
        let line = match self
            .unjudged
            .iter()
            .find(|entry| entry.reason != Reason::NoRule)
        {
            None => format!("{opening}: no rule applies to {}", self.unjudged_kinds()),
            Some(Unjudged {
                object,
                location,
                reason,
            }) => {
                let others = match self.unjudged.len() - 1 {
                    0 => String::new(),
                    more => format!(", and {more} more that the JSON report lists"),
                };
                format!("{opening}: {object} at {location}, since {reason}{others}")
            }
        };
        Some(printable(&line).into_owned())
    }

    fn unjudged_kinds(&self) -> String {
        let kinds: BTreeSet<_> = self
            .unjudged
            .iter()
            .map(|entry| &*entry.object.kind)
            .collect();
        let more = (kinds.len() > KINDS_SHOWN).then_some("...");
        Vec::from_iter(kinds.into_iter().take(KINDS_SHOWN).chain(more)).join(", ")
    }
}
