//! `protection-removed`: the record of who took a mark off.

use crate::policies::deletion_protection::WriteContext;
use crate::policies::deletion_protection::summary::ObjectSummary;
use crate::policy::finding::{Action, Fault, Rule};
use crate::value::text;

pub const RULE: Rule = Rule {
    id: "protection-removed",
    default: Action::Warn,
    what: "An update leaves a protected object unprotected.",
    why: "It is the first step of every meant deletion, and can also be an accident, such as an \
          apply of an older file. The warning's audit annotation names the user.",
    example: "`kubectl label cluster prod fleetwarden/protect-`.",
    fix: "Unless you mean to delete the object, protect it again.",
};

pub(super) fn check(write: &WriteContext<'_>, new: &ObjectSummary) -> Option<Fault> {
    let mark = write
        .target
        .marks
        .first()
        .filter(|_| new.marks.is_empty())?;
    let who = match &write.request.user {
        Some(user) => text::shorten(&user.name, 120),
        None => "This change".into(),
    };
    let cause = format!("{who} leaves {new} without the protection of {mark}.");
    Some(
        RULE.fault(cause, "Undo that, unless it is to be deleted.")
            .at("metadata.labels"),
    )
}
