//! Runs the admission rules on the writes that lead from one revision to the next.
//!
//! An object that differs is an UPDATE, and one that is gone is a DELETE. As with a deploy tool,
//! all that is new is applied before anything is pruned.

use std::collections::HashSet;

use fleetwarden_manifests::object::set_default;
use fleetwarden_manifests::request::{self, ObjectWrite};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER};
use fleetwarden_rules::{ChangeChecks, Configured, Level};

use super::old_faults::OldFaults;
use super::placement::{Destination, Placement};
use super::successor::OldObject;
use crate::cluster::Families;
use crate::deployed::{Deployed, DeployedObject};
use crate::judge::requests;
use crate::world::{ListCache, OfflineWorld};
use crate::{Clock, Cluster, Config, Report};

pub(super) struct Writes<'a> {
    pub old: &'a Placement,
    pub old_faults: &'a OldFaults,
    pub new: &'a Placement,
    pub config: &'a Config,
    pub clock: Clock,
    pub judges_deletions: bool,
}

/// An object that both revisions have.
struct KeptObject<'a> {
    id: &'a ObjectId,
    before: &'a DeployedObject,
    after: &'a DeployedObject,
}

/// One cluster while the change is applied to it.
struct Simulation {
    cluster: Cluster,
    lists: ListCache,
    report: Report,
}

impl Writes<'_> {
    /// Judges the writes to every cluster that the old revision had.
    pub fn judge(&self) -> Report {
        let mut report = Report::default();
        let clusters = self.old.clusters();
        report.merge(clusters.map(|(destination, old)| self.judge_cluster(destination, old)));
        if !self.judges_deletions {
            let note = "deletions were not judged, since some input could not be read";
            report.notes.push(note.to_owned());
        }
        report
    }

    /// Drops the findings on writes that add nothing to those on the `end_state`.
    pub fn drop_repeated_findings(&self, on_writes: &mut Report, end_state: &Report) {
        let known = end_state.findings.iter();
        let known: HashSet<_> = known
            .map(|finding| (&finding.rule, &finding.object, finding.level))
            .collect();
        // These policies were only asked whether an old fault gets worse.
        let consulted = self.policies(ChangeChecks::Worsening);
        let consulted = Vec::from_iter(consulted.map(|policy| policy.name().as_str()));
        on_writes.findings.retain(|finding| {
            let is_known_as = |level| known.contains(&(&finding.rule, &finding.object, level));
            !consulted.contains(&finding.policy)
                && !is_known_as(finding.level)
                && !is_known_as(Level::Deny)
        });
    }

    fn policies(&self, changes: ChangeChecks) -> impl Iterator<Item = &Configured> {
        (self.config.policies()).filter(move |policy| policy.name().checks().changes == changes)
    }

    fn judge_cluster(&self, destination: &Destination, old: &Deployed) -> Report {
        let (mut kept, mut gone) = (Vec::new(), Vec::new());
        for (id, before) in &old.objects {
            let object = OldObject {
                old: self.old,
                new: self.new,
                source: destination,
                id,
            };
            match object.successor() {
                Some(after) => kept.push(KeptObject { id, before, after }),
                None => gone.push((id, before)),
            }
        }
        let new = self.new.cluster(destination);
        let updates = Vec::from_iter(
            kept.iter()
                .filter(|kept| kept.before.json != kept.after.json),
        );
        let mut report = Report::default();
        if !updates.is_empty() || !gone.is_empty() {
            let mut simulation = self.before_pruning(old, new, &kept);
            for KeptObject { before, after, .. } in updates {
                let (old, new) = (&before.value(), &after.value());
                self.admit(ObjectWrite::Update { old, new }, after, &mut simulation);
            }
            if self.judges_deletions {
                self.prune(gone, &mut simulation);
            }
            report = simulation.report;
        }
        // An object that is still there has been checked for deletion, so it counts as judged.
        report.judged_any |= self.policies(ChangeChecks::Deletions).any(|policy| {
            let registration = policy.name().registration();
            (kept.iter()).any(|kept| registration.knows(&kept.id.group, &kept.id.kind))
        });
        // An object that has moved may show the Secrets of its new target.
        let moved_to = (report.findings.iter())
            .flat_map(|finding| self.new.destinations_of(&finding.object))
            .filter_map(|destination| self.new.cluster(destination));
        for deployed in Vec::from_iter([old].into_iter().chain(new).chain(moved_to)) {
            report.hide(&deployed.secrets);
        }
        for finding in &mut report.findings {
            finding.targets = Vec::from_iter(new.unwrap_or(old).target.clone());
        }
        report
    }

    /// The cluster once the new revision is applied, while all that is gone is still there.
    fn before_pruning(
        &self,
        old: &Deployed,
        new: Option<&Deployed>,
        kept: &[KeptObject<'_>],
    ) -> Simulation {
        let mut cluster = Cluster::default();
        let applied = new.into_iter().flat_map(|new| &new.objects);
        let moved = kept.iter().map(|kept| (kept.id, kept.after));
        for (id, object) in old.objects.iter().chain(applied).chain(moved) {
            cluster.insert(id.clone(), object.json.clone());
        }
        let links = self.config.policies().find_map(Configured::links);
        Simulation {
            lists: ListCache::by_family(links.map(|links| Families::of(&cluster, links))),
            cluster,
            report: Report::default(),
        }
    }

    /// Deletes the objects that are gone. One whose deletion passes is terminating from then on.
    fn prune(&self, mut gone: Vec<(&ObjectId, &DeployedObject)>, simulation: &mut Simulation) {
        // Clusters go first, since the parts of a cluster that is going may go too.
        gone.sort_by_key(|(id, _)| !id.is(&CLUSTER) && !id.is(&HOSTED_CLUSTER));
        for (id, before) in gone {
            let mut object = before.value();
            simulation.report.checked += 1;
            if self.admit(ObjectWrite::Delete(&object), before, simulation) {
                let now = self.clock.now().to_string();
                set_default(&mut object, &["metadata", "deletionTimestamp"], now.into());
                simulation.cluster.store(&object);
                simulation.lists.invalidate(id);
            }
        }
    }

    /// Reports the findings on one write, at the place of this object. Tells whether the write passes.
    fn admit(
        &self,
        write: ObjectWrite<'_>,
        object: &DeployedObject,
        simulation: &mut Simulation,
    ) -> bool {
        let Simulation {
            cluster,
            lists,
            report,
        } = simulation;
        let request = &request::for_write(write);
        let (clock, earlier) = (self.clock, report.findings.len());
        let world = OfflineWorld { cluster, clock };
        for policy in self.config.policies() {
            let changes = policy.name().checks().changes;
            let is_asked = match changes {
                ChangeChecks::None => false,
                ChangeChecks::Worsening => {
                    matches!(write, ObjectWrite::Update { .. })
                        && self.old_faults.denies(&request::subject(request))
                }
                ChangeChecks::Writes | ChangeChecks::Deletions => true,
            };
            if is_asked {
                let world = lists.world(&world, policy.name(), request);
                requests::admit(policy, request, &object.written, "", &world, report);
                report.judged_any |= changes == ChangeChecks::Deletions;
            }
        }
        let mut findings = report.findings.iter().skip(earlier);
        findings.all(|finding| finding.level != Level::Deny)
    }
}
