//! What was not read or not rendered of the old revision, and what that leaves unknown.

use std::collections::HashSet;
use std::path::Path;

use fleetwarden_manifests::text::count;
use fleetwarden_manifests::{Loss, Problem, Reason, Unjudged};
use fleetwarden_rules::Level;
use fleetwarden_rules::kubernetes::ObjectId;

use super::placement::Placement;
use crate::Report;

#[derive(Debug)]
pub(super) struct OldOmissions {
    problems: Vec<Problem>,
    unjudged: Vec<Unjudged>,
}

impl OldOmissions {
    pub fn new(problems: Vec<Problem>, unjudged: Vec<Unjudged>) -> Self {
        Self { problems, unjudged }
    }

    /// Says in the new revision's report what cannot be known about the change.
    pub fn report_unknowns(&self, report: &mut Report, old: &Placement, new: &Placement) {
        self.list_removed_sources(report);
        self.withhold_possibly_old_denials(report, old);
        self.list_problems(report, new);
    }

    /// Lists what the old revision left out on purpose, such as a remote chart, if the new one no
    /// longer has it. Its objects may be deleted unseen.
    fn list_removed_sources(&self, report: &mut Report) {
        let remaining: HashSet<_> = report.unjudged.iter().map(Self::source_name).collect();
        let removed = self.unjudged.iter().filter(|entry| {
            entry.reason.hides_objects() && !remaining.contains(&Self::source_name(entry))
        });
        // The reason differs from the old one, so that a baseline does not accept the removal too.
        let reason = Reason::Other("it is gone, and what it deployed was not rendered".to_owned());
        report.unjudged.extend(removed.map(|entry| Unjudged {
            reason: reason.clone(),
            ..entry.clone()
        }));
    }

    /// The [names](Self::source_name) of all that was not checked.
    pub fn source_names(&self) -> HashSet<ObjectId> {
        self.unjudged.iter().map(Self::source_name).collect()
    }

    /// A name that is the same in both revisions. They are in different folders, so only the end of
    /// a path can be compared.
    pub fn source_name(Unjudged { object, .. }: &Unjudged) -> ObjectId {
        let last_part = object.name.rsplit('/').next().unwrap_or_default();
        ObjectId::named(&object.kind, last_part)
    }

    /// Whether the old revision may have objects that were not read, and that are in the `new` one.
    pub fn lacks_objects(&self, report: &Report, new: &Placement) -> bool {
        (self.problems.iter()).any(|old| old.loss == Loss::Objects && !lasts(old, report, new))
    }

    /// Whether the old revision loses objects at the same place as this problem of the `new` one.
    pub fn had(&self, problem: &Problem, new: &Placement) -> bool {
        (self.problems.iter()).any(|old| is_same_loss(old, problem, new))
    }

    /// Lists as not judged each denial that would be a warning if the unread part had it too.
    fn withhold_possibly_old_denials(&self, report: &mut Report, old: &Placement) {
        let mut problems = self.problems.iter();
        let Some(unread) = problems.find(|problem| problem.loss == Loss::Objects) else {
            return;
        };
        let unjudged: HashSet<_> = self.unjudged.iter().map(|entry| &entry.object).collect();
        let doubtful = report.findings.extract_if(.., |finding| {
            finding.level == Level::Deny
                && (!old.has(&finding.object) || unjudged.contains(&finding.object))
        });
        (report.unjudged)
            .extend(doubtful.map(|finding| finding.into_unjudged(Reason::unread(unread))));
    }

    /// A problem that may hide objects hides their deletion too, so it is an error. Any other is
    /// only listed, so that the change which repairs it passes.
    fn list_problems(&self, report: &mut Report, new: &Placement) {
        let (lasting, others): (Vec<_>, Vec<_>) = self
            .problems
            .iter()
            .partition(|old| lasts(old, report, new));
        if !lasting.is_empty() {
            report.notes.push(format!(
                "the old revision shares {}, so a deletion there may not show; if nothing deploys \
                 such a file, list it under `exclude`",
                count(lasting.len(), "error")
            ));
        }
        for Problem {
            location,
            cause,
            loss,
        } in others
        {
            match loss {
                Loss::Objects => {
                    let cause = format!(
                        "the old revision cannot be read in full, so a deletion may not show: {cause}"
                    );
                    report.problems.push(Problem::new(location.clone(), &cause));
                }
                Loss::Field => report.unjudged.push(Unjudged {
                    object: ObjectId::of_file(&location.file),
                    location: location.clone(),
                    reason: Reason::Other(format!("the old revision has an error: {cause}")),
                }),
            }
        }
    }
}

/// Whether the report on the `new` revision has an old problem too.
fn lasts(old: &Problem, report: &Report, new: &Placement) -> bool {
    (report.problems.iter()).any(|problem| is_same_loss(old, problem, new))
}

/// Whether both revisions lose objects at the same line of the same file. They are in different
/// folders, so only the end of a path can be compared.
fn is_same_loss(old: &Problem, problem: &Problem, new: &Placement) -> bool {
    let file = new.relative(Some(&problem.location.file));
    [old.loss, problem.loss] == [Loss::Objects; 2]
        && old.location.line() == problem.location.line()
        && file.is_some_and(|file| Path::new(&old.location.file).ends_with(file))
}
