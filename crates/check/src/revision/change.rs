//! Judges the step from one revision to the next, with the admission rules.
//!
//! An object that is gone is a DELETE, and one that differs is an UPDATE. As with a deploy tool,
//! all that is new is applied before anything is pruned.

use std::collections::{BTreeMap, HashSet};

use fleetwarden_manifests::object::set_default;
use fleetwarden_manifests::request::{self, ObjectWrite};
use fleetwarden_manifests::text::count;
use fleetwarden_manifests::{Loss, Problem, Reason, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER};
use fleetwarden_rules::{Configured, Level, PolicyName, Protection};

use super::{Place, Revision};
use crate::cluster::Families;
use crate::deployed::{Deployed, DeployedObject};
use crate::judge::requests;
use crate::report::ReportedFinding;
use crate::world::{Lists, OfflineWorld};
use crate::{Clock, Cluster, Config, Report};

impl Revision {
    /// This revision's report, as that on a change from `before`.
    pub fn since(mut self, before: &Self, config: &Config, clock: Clock) -> Report {
        let mut report = std::mem::take(&mut self.report);
        let step = Step {
            old: before,
            new: &self,
            config,
            protection: (config.settings(PolicyName::DeletionProtection))
                .and_then(|settings| Protection::load(settings).ok()),
            clock,
            // What could not be read would seem to be gone.
            prunes: report.problems.is_empty(),
        };
        let mut written = Report::default();
        written.merge(
            before
                .places
                .iter()
                .map(|(place, old)| step.judge(place, old)),
        );
        step.tolerate_old_faults(&mut report, &written.findings);
        step.keep_old_names(&mut report);
        // The end state says all that the others have to say, and knows of placeholders.
        let adds = |policy| {
            ![PolicyName::HaPdb, PolicyName::NamePattern]
                .iter()
                .any(|it| it.as_str() == policy)
        };
        let said: HashSet<_> = report
            .findings
            .iter()
            .map(|it| (&it.rule, &it.object))
            .collect();
        (written.findings).retain(|it| adds(it.policy) && !said.contains(&(&it.rule, &it.object)));
        written.unjudged = step.unseen(&report);
        written
            .unjudged
            .extend(step.withhold_possibly_old_faults(&mut report));
        step.account_for_old_problems(&mut written);
        if !step.prunes {
            written
                .notes
                .push("deletions were not judged, since some input could not be read".into());
        }
        report.include([written]);
        report
    }
}

struct Step<'a> {
    old: &'a Revision,
    new: &'a Revision,
    config: &'a Config,
    protection: Option<Protection>,
    clock: Clock,
    prunes: bool,
}

impl Step<'_> {
    /// The writes to the objects that one cluster had.
    fn judge(&self, place: &Place, old: &Deployed) -> Report {
        let mut report = Report::default();
        let new = self.new.places.get(place);
        let (mut kept, mut gone) = (BTreeMap::new(), Vec::new());
        for (id, was) in &old.objects {
            match self.new.successor(self.old, place, id) {
                Some(is) => kept.extend([(id, (was, is))]),
                None => gone.push((id, was)),
            }
        }
        // To see that an object is still there is to check it for deletion.
        let guard = PolicyName::DeletionProtection;
        if self.config.policies().any(|policy| policy.name() == guard) {
            let registration = guard.registration();
            report.judged_any = kept
                .keys()
                .any(|id| registration.knows(&id.group, &id.kind));
        }
        let is_changed = |(was, is): &(&DeployedObject, &DeployedObject)| was.json != is.json;
        if gone.is_empty() && !kept.values().any(is_changed) {
            return report;
        }
        let mut cluster = Cluster::default();
        let arrived = new.into_iter().flat_map(|it| &it.objects);
        let moved = kept.iter().map(|(id, (_, is))| (*id, *is));
        for (id, version) in old.objects.iter().chain(arrived).chain(moved) {
            cluster.insert(id.clone(), version.json.clone());
        }
        kept.retain(|_, versions| is_changed(versions));
        let protection = self.protection.as_ref();
        let mut lists = Lists::by_family(protection.map(|rules| Families::of(&cluster, rules)));
        for (was, is) in kept.values() {
            let (old, new) = (&was.value(), &is.value());
            self.admit(
                ObjectWrite::Update { old, new },
                is,
                &cluster,
                &lists,
                &mut report,
            );
        }
        // The parts of a cluster that is going may go too.
        gone.sort_by_key(|(id, _)| {
            ![CLUSTER, HOSTED_CLUSTER]
                .iter()
                .any(|it| it.is(&id.group, &id.kind))
        });
        for (id, was) in gone.into_iter().filter(|_| self.prunes) {
            let mut object = was.value();
            report.checked += 1;
            if self.admit(
                ObjectWrite::Delete(&object),
                was,
                &cluster,
                &lists,
                &mut report,
            ) {
                let now = self.clock.now().to_string();
                set_default(&mut object, &["metadata", "deletionTimestamp"], now.into());
                cluster.store(&object);
                lists.forget(id);
            }
        }
        report.hide(&old.secrets);
        new.inspect(|it| report.hide(&it.secrets));
        if let Some(target) = &new.unwrap_or(old).target {
            report
                .findings
                .iter_mut()
                .for_each(|it| it.targets = vec![target.clone()]);
        }
        report
    }

    /// Whether the write passes.
    fn admit(
        &self,
        write: ObjectWrite<'_>,
        version: &DeployedObject,
        cluster: &Cluster,
        lists: &Lists,
        report: &mut Report,
    ) -> bool {
        let request = &request::for_write(write);
        let (clock, earlier) = (self.clock, report.findings.len());
        let world = OfflineWorld { cluster, clock };
        let is_asked = |it: &&Configured| match it.name() {
            PolicyName::NamePattern => false,
            // Only to tell whether a fault that was there gets worse.
            PolicyName::HaPdb => {
                matches!(write, ObjectWrite::Update { .. })
                    && self.old.is_faulty(&request::subject(request))
            }
            name => !name.is_raw(),
        };
        for policy in self.config.policies().filter(is_asked) {
            let world = lists.world(&world, policy.name(), request);
            requests::admit(policy, request, &version.written, "", &world, report);
            report.judged_any |= policy.name() == PolicyName::DeletionProtection;
        }
        let mut found = report.findings.iter().skip(earlier);
        !found.any(|it| it.level == Level::Deny)
    }

    /// Makes a warning of each denial that the old revision had, unless admission would refuse the
    /// object's update for it.
    fn tolerate_old_faults(&self, report: &mut Report, written: &[ReportedFinding]) {
        let refused = written.iter().filter(|it| it.level == Level::Deny);
        let refused: HashSet<_> = refused.map(|it| (&it.rule, &it.object)).collect();
        let mut tolerated = 0;
        for finding in report
            .findings
            .iter_mut()
            .filter(|it| it.level == Level::Deny)
        {
            if self.old.had(finding, self.new)
                && !refused.contains(&(&finding.rule, &finding.object))
            {
                finding.level = Level::Warn;
                tolerated += 1;
            }
        }
        if tolerated > 0 {
            let faults = count(tolerated, "fault");
            report
                .notes
                .push(format!("{faults} of the old revision only got a warning"));
        }
    }

    /// Takes out the denials that would be warnings if the unread part of the old revision had them.
    fn withhold_possibly_old_faults(&self, report: &mut Report) -> Vec<Unjudged> {
        let Some(problem) = self.old.unread().next() else {
            return Vec::new();
        };
        let unjudged = self.old.report.unjudged.iter();
        let unjudged: HashSet<_> = unjudged.map(|entry| &entry.object).collect();
        let doubted = report.findings.extract_if(.., |finding| {
            finding.level == Level::Deny
                && (!self.old.has(&finding.object) || unjudged.contains(&finding.object))
        });
        let withheld = doubted.map(|finding| finding.into_unjudged(Reason::unread(problem)));
        withheld.collect()
    }

    /// A problem that may hide objects hides their deletion too, so it is an error. Any other is
    /// only listed, so that the change which repairs it passes.
    fn account_for_old_problems(&self, report: &mut Report) {
        for problem in &self.old.report.problems {
            let Problem {
                location,
                cause,
                loss,
            } = problem.clone();
            match loss {
                Loss::Objects => {
                    let cause = format!(
                        "the old revision cannot be read in full, so a deletion may not show: {cause}"
                    );
                    report.problems.push(Problem::new(location, &cause));
                }
                Loss::Field => report.unjudged.push(Unjudged {
                    object: ObjectId::of_file(&location.file),
                    location,
                    reason: Reason::Other(format!("the old revision has an error: {cause}")),
                }),
            }
        }
    }

    /// Takes back the advice to change a bad name that the old revision has deployed.
    fn keep_old_names(&self, report: &mut Report) {
        let old = self.old.report.findings.iter();
        let old: HashSet<_> = old.map(|fault| (&fault.object, &fault.cause)).collect();
        for finding in &mut report.findings {
            // One that is still denied is new to its cluster.
            if finding.level == Level::Warn
                && old.contains(&(&finding.object, &finding.cause))
                && let Some(fix) = finding.fix_if_deployed.take()
            {
                (finding.fix, finding.edit) = (fix, None);
            }
        }
    }

    /// What the old revision left out on purpose, such as a remote chart, and the new one lacks.
    fn unseen(&self, report: &Report) -> Vec<Unjudged> {
        let old = &self.old.report;
        let name = |it: &Unjudged| {
            (
                it.object.kind.clone(),
                it.object.name.rsplit('/').next().map(String::from),
            )
        };
        let still: HashSet<_> = report.unjudged.iter().map(name).collect();
        let hid_objects = |it: &&Unjudged| {
            matches!(
                it.reason,
                Reason::NotRendered | Reason::Encrypted | Reason::Unrendered(_)
            ) && !still.contains(&name(it))
        };
        old.unjudged.iter().filter(hid_objects).cloned().collect()
    }
}
