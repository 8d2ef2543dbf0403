//! What all answers share: they say what they could not see, and never pass without it.

use std::collections::{BTreeMap, BTreeSet};

use fleetwarden_check::{RunStatus, pretty};
use fleetwarden_manifests::text::{printable, some_of};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::Unread;

/// The number of kinds that the text names for one reason.
const KINDS_SHOWN: usize = 12;

/// The result of a diagnosis, which can be printed as text or as JSON.
pub trait Answer: Serialize + Sized {
    /// Whether anything needs attention.
    fn has_findings(&self) -> bool;

    /// The resources that could not be read, and the notes for the reader.
    fn coverage(&self) -> &Coverage;

    /// The text of the answer, without its coverage.
    fn body(&self) -> String;

    /// Renders the answer for a person.
    fn to_text(&self) -> String {
        self.body() + &self.coverage().to_text()
    }

    /// Renders the answer for a script. Keys may be added, never changed.
    fn to_json(&self) -> String {
        pretty(self)
    }

    /// The exit status. A finding fails the run even if the answer is partial.
    fn status(&self) -> RunStatus {
        if self.has_findings() {
            RunStatus::Failed
        } else if self.coverage().is_partial() {
            RunStatus::Incomplete
        } else {
            RunStatus::Passed
        }
    }
}

/// Why there is no answer at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unanswerable {
    /// A resource that the answer needs could not be read.
    #[error(transparent)]
    Unread(#[from] Unread),
    /// The question names an object that does not exist.
    #[error("found no {0}")]
    NotFound(String),
}

/// What an answer did not see, and what else its reader should know.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    unread: BTreeSet<Unread>,
    notes: Vec<String>,
}

impl Coverage {
    /// Whether any resource could not be read.
    pub fn is_partial(&self) -> bool {
        !self.unread.is_empty()
    }

    /// The resources that could not be read.
    pub fn unread(&self) -> impl Iterator<Item = &Unread> {
        self.unread.iter()
    }

    pub(crate) fn add_unread(&mut self, unread: impl IntoIterator<Item = Unread>) {
        self.unread.extend(unread);
    }

    /// Returns the value, or else records the failure to read it.
    pub(crate) fn ok_or_record<T>(&mut self, result: Result<T, Unread>) -> Option<T> {
        result.map_err(|unread| self.add_unread([unread])).ok()
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A line for each note, and for each reason why something could not be read.
    pub fn to_text(&self) -> String {
        let mut by_reason: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for Unread { kind, reason } in &self.unread {
            by_reason.entry(reason).or_default().push(kind);
        }
        let notes = self.notes.iter().map(|note| format!("note: {note}"));
        let unread = by_reason.into_iter().map(|(reason, kinds)| {
            let kinds = some_of(kinds, KINDS_SHOWN);
            format!("This answer is partial: cannot read {kinds}: {reason}")
        });
        (notes.chain(unread))
            .map(|line| format!("{}\n", printable(&line)))
            .collect()
    }
}

impl Serialize for Coverage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_struct("Coverage", 3)?;
        keys.serialize_field("partial", &self.is_partial())?;
        keys.serialize_field("unread", &self.unread)?;
        keys.serialize_field("notes", &self.notes)?;
        keys.end()
    }
}
