//! What is not rendered of the new revision, and so may hold an object that seems to be gone.

use std::sync::Arc;

use fleetwarden_manifests::{Problem, Reason, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;

use super::failures::has_failed;
use super::old_omissions::OldOmissions;
use super::placement::Placement;
use super::removal::Removal;
use super::transition::Transition;
use crate::Report;

pub(super) struct UnrenderedSources(Vec<Source>);

struct Source {
    entry: Unjudged,
    /// Whether the old revision lacks the source.
    is_new: bool,
    /// The manifests that stand for the source, and that the change edits.
    edited: Vec<Arc<str>>,
}

impl UnrenderedSources {
    pub fn new(
        report: &Report,
        omissions: &OldOmissions,
        old: &Placement,
        new: &Placement,
    ) -> Self {
        let known = omissions.source_names();
        // A renderer lists a file when it skips it, as the deployer does.
        let is_skipped = |entry: &Unjudged| {
            matches!(entry.reason, Reason::Unrendered(_))
                && entry.object == ObjectId::of_file(&entry.object.name)
        };
        // What is broken deploys nothing, so no object has moved there.
        let is_broken =
            |entry: &Unjudged| (report.problems.iter()).any(|problem| has_failed(entry, problem));
        let entries = (report.unjudged.iter()).filter(|entry| {
            entry.reason.hides_objects() && !is_skipped(entry) && !is_broken(entry)
        });
        let sources = entries.map(|entry| {
            let manifests = (new.copies_of(&entry.object)).map(|copy| copy.object.json.clone());
            let is_edited = |json: &Arc<str>| {
                (old.copies_of(&entry.object)).all(|copy| copy.object.json != *json)
            };
            Source {
                entry: entry.clone(),
                is_new: !known.contains(&OldOmissions::source_name(entry)),
                edited: manifests.filter(is_edited).collect(),
            }
        });
        Self(sources.collect())
    }

    /// The source that the object may be in now. One that the change leaves alone cannot have
    /// gained an object.
    pub fn hiding(&self, transition: &Transition<'_>) -> Option<&Unjudged> {
        let mut sources = self.0.iter();
        let source = match transition.removal.as_ref()?.unrendered_deployer() {
            Some(deployer) => sources.find(|source| source.entry.object == deployer.id),
            None if transition.new.is_some() => None,
            None => sources.find(|source| {
                let name = &transition.old.id.name;
                source.is_new || source.edited.iter().any(|json| json.contains(name))
            }),
        };
        Some(&source?.entry)
    }
}

/// The error for an object whose deletion would be denied, and which `source` may hold.
pub(super) fn undecided(transition: &Transition<'_>, source: &Unjudged) -> Problem {
    let Unjudged {
        object,
        location,
        reason,
    } = source;
    let precaution = (transition.removal.as_ref().and_then(Removal::precaution)).map(|edit| {
        format!(" To keep the object either way, first {edit} in a change of its own.")
    });
    let cause = format!(
        "{} must not be deleted, and it is either gone or now in {object} at {location}. That was \
         not checked, since {reason}. Render it with --render, and vendor or fetch whatever it \
         takes from elsewhere.{}",
        transition.old.id,
        precaution.unwrap_or_default()
    );
    Problem::new(transition.old.object.written.locate(""), &cause)
}
