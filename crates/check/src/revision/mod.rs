//! Judges the change from one revision of some files to the next.
//!
//! Both revisions are first judged as end states. The report on the change is the new revision's,
//! with three differences:
//!
//! - [`writes`] adds what admission would say of each update and deletion. [`successor`] tells
//!   which objects are gone, and which have only moved.
//! - [`old_faults`] makes warnings of the faults that were there before.
//! - [`old_omissions`] says what cannot be known, since part of the old revision was not read.

mod old_faults;
mod old_omissions;
mod placement;
mod successor;
mod writes;

use self::old_faults::OldFaults;
use self::old_omissions::OldOmissions;
use self::placement::Placement;
use self::writes::Writes;
use crate::{Clock, Config, Report};

/// The revision that a change starts from. It keeps only what is needed to judge the change, to
/// leave memory for reading the new revision.
#[derive(Debug)]
pub struct OldRevision {
    placement: Placement,
    faults: OldFaults,
    omissions: OldOmissions,
}

impl OldRevision {
    /// Takes a report that has [kept its objects](Report::keep_objects_of). `roots` are the
    /// revision's paths, as the names of its targets spell them.
    pub fn new(report: Report, roots: Vec<String>) -> Self {
        let mut placement = Placement::new(report.deployed, roots);
        placement.forget_source_text();
        Self {
            faults: OldFaults::new(report.findings, &placement),
            omissions: OldOmissions::new(report.problems, report.unjudged),
            placement,
        }
    }

    /// Turns the report on the new revision into one on the change. The report and the roots are as
    /// for [`Self::new`].
    pub fn judge_change(
        &self,
        mut report: Report,
        roots: Vec<String>,
        config: &Config,
        clock: Clock,
    ) -> Report {
        let new = &Placement::new(std::mem::take(&mut report.deployed), roots);
        let writes = Writes {
            old: &self.placement,
            old_faults: &self.faults,
            new,
            config,
            clock,
            // What could not be read would seem to be gone.
            judges_deletions: report.problems.is_empty(),
        };
        let mut on_writes = writes.judge();
        (self.faults).downgrade_to_warnings(&mut report, &on_writes.findings, &self.placement, new);
        self.faults.correct_advice(&mut report);
        writes.drop_repeated_findings(&mut on_writes, &report);
        self.omissions.report_unknowns(&mut report, &self.placement);
        report.include([on_writes]);
        report
    }
}
