//! The faults that the old revision had. As at admission, a change is not refused for them.

use std::collections::{HashMap, HashSet};

use fleetwarden_manifests::text::count;
use fleetwarden_rules::Level;
use fleetwarden_rules::kubernetes::ObjectId;

use super::placement::Placement;
use crate::report::{Quote, Report, ReportedFinding};

/// The faults of each object, sorted by target.
#[derive(Debug)]
pub(super) struct OldFaults(HashMap<ObjectId, Vec<OldFault>>);

#[derive(Debug)]
struct OldFault {
    /// The relative name of the target that had the fault.
    target: Option<String>,
    rule: String,
    level: Level,
    cause: String,
}

impl OldFaults {
    pub fn new(findings: Vec<ReportedFinding>, old: &Placement) -> Self {
        let mut by_object = HashMap::new();
        for finding in findings {
            // Of a warning, only the advice can depend on whether the fault is old.
            if finding.level == Level::Deny || finding.fix_if_deployed.is_some() {
                let faults = by_object.entry(finding.object);
                faults
                    .or_insert_with(|| Vec::with_capacity(1))
                    .push(OldFault {
                        target: old.relative(finding.targets.first()),
                        rule: finding.rule,
                        level: finding.level,
                        cause: finding.cause,
                    });
            }
        }
        for faults in by_object.values_mut() {
            faults.sort_by(|first, second| first.target.cmp(&second.target));
        }
        Self(by_object)
    }

    /// Whether the old revision had a denial on this object.
    pub fn denies(&self, id: &ObjectId) -> bool {
        self.of(id).iter().any(|fault| fault.level == Level::Deny)
    }

    /// Makes a warning of each denial that the old revision had too, unless the findings `on_writes`
    /// show that admission would refuse the object's update for it.
    pub fn downgrade_to_warnings(
        &self,
        report: &mut Report,
        on_writes: &[ReportedFinding],
        old: &Placement,
        new: &Placement,
    ) {
        let refusals = on_writes
            .iter()
            .filter(|finding| finding.level == Level::Deny);
        let refusals: HashSet<_> = refusals
            .map(|finding| (&finding.rule, &finding.object))
            .collect();
        let mut downgraded = 0;
        for finding in &mut report.findings {
            if finding.level == Level::Deny
                && self.was_denied(finding, old, new)
                && !refusals.contains(&(&finding.rule, &finding.object))
            {
                finding.level = Level::Warn;
                downgraded += 1;
            }
        }
        if downgraded > 0 {
            let faults = count(downgraded, "fault");
            (report.notes).push(format!("{faults} of the old revision only got a warning"));
        }
    }

    /// Replaces advice that is wrong for an object which is deployed already, such as to rename it.
    pub fn correct_advice(&self, report: &mut Report) {
        for finding in &mut report.findings {
            // A fault that is still denied is new to its cluster.
            if finding.level == Level::Warn
                && (self.of(&finding.object).iter()).any(|fault| fault.cause == finding.cause)
                && let Some(fix) = finding.fix_if_deployed.take()
            {
                (finding.fix, finding.edit) = (fix, None);
            }
        }
    }

    /// Whether the old revision had this denial in the same target, or in one that the object has
    /// left for this one.
    fn was_denied(&self, finding: &ReportedFinding, old: &Placement, new: &Placement) -> bool {
        let (id, target) = (&finding.object, new.relative(finding.targets.first()));
        let faults = self.of(id);
        let first_of_target = faults.partition_point(|fault| fault.target < target);
        let in_target = faults.iter().skip(first_of_target);
        let mut in_target = in_target.take_while(|fault| fault.target == target);
        if in_target.any(|fault| fault.is_same_denial(finding)) {
            return true;
        }
        let mut elsewhere = faults.iter().filter(|fault| fault.is_same_denial(finding));
        !old.has_in_target(id, &target)
            && elsewhere.any(|fault| !new.has_in_target(id, &fault.target))
    }

    fn of(&self, id: &ObjectId) -> &[OldFault] {
        self.0.get(id).map_or(&[], Vec::as_slice)
    }
}

impl OldFault {
    fn is_same_denial(&self, finding: &ReportedFinding) -> bool {
        self.level == Level::Deny
            && self.rule == finding.rule
            && finding.is_about_same_part(&self.cause)
            && (finding.quote != Quote::Name || self.cause == finding.cause)
    }
}
