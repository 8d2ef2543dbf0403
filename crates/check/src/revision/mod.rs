//! Judges the change from one revision of some files to the next.
//!
//! Both revisions are first judged as end states. The report on the change is the new revision's,
//! with these differences:
//!
//! - [`writes`] adds what admission would say of each update and deletion. [`transition`] tells
//!   which objects their deployers delete, and [`unrendered`] where that cannot be known.
//! - [`failures`] tells which objects may only seem to be deleted, because of an error.
//! - [`changes`] adds the plan for clusters and pools.
//! - [`old_faults`] makes warnings of the faults that were there before.
//! - [`old_omissions`] says what cannot be known, since part of the old revision was not read.

mod changes;
mod failures;
mod inventories;
mod old_faults;
mod old_omissions;
mod placement;
mod removal;
mod successor;
mod transition;
mod unrendered;
mod writes;

use self::failures::Failures;
use self::old_faults::OldFaults;
use self::old_omissions::OldOmissions;
use self::placement::Placement;
use self::unrendered::UnrenderedSources;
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
        let inventories = report.inventories.unwrap_or_default();
        let mut placement = Placement::new(report.deployed, inventories, roots);
        placement.forget_source_text();
        Self {
            faults: OldFaults::new(report.findings, &placement),
            omissions: OldOmissions::new(report.problems, report.unjudged),
            placement,
        }
    }

    /// Turns the report on the new revision into one on the change. The report and the roots are as
    /// for [`Self::new`]. Deletions must pass the `old_config` too, so that one change cannot both
    /// lift a protection and use that.
    pub fn judge_change(
        &self,
        mut report: Report,
        roots: Vec<String>,
        config: &Config,
        old_config: &Config,
        clock: Clock,
    ) -> Report {
        let inventories = report.inventories.take().unwrap_or_default();
        let new = &Placement::new(std::mem::take(&mut report.deployed), inventories, roots);
        let unrendered = &UnrenderedSources::new(&report, &self.omissions, &self.placement, new);
        let writes = Writes {
            old: &self.placement,
            old_faults: &self.faults,
            new,
            unrendered,
            failures: &Failures::new(&report, &self.omissions, new),
            config,
            old_config: Some(old_config).filter(|old| !old.is_written_as(config)),
            clock,
            lists_creations: !self.omissions.lacks_objects(&report, new),
        };
        let mut on_writes = writes.judge();
        (self.faults).downgrade_to_warnings(&mut report, &on_writes.findings, &self.placement, new);
        self.faults.correct_advice(&mut report);
        writes.drop_repeated_findings(&mut on_writes, &report);
        self.omissions
            .report_unknowns(&mut report, &self.placement, new);
        report.include([on_writes]);
        report
    }
}
