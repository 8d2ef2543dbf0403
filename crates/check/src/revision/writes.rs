//! Runs the admission rules on the writes that lead from one revision to the next.
//!
//! An object that differs is an UPDATE, and one that its deployer removes is a DELETE. As with a
//! deploy tool, all that is new is applied before anything is pruned.

use std::collections::HashSet;

use fleetwarden_manifests::object::set_default;
use fleetwarden_manifests::request::{self, ObjectWrite};
use fleetwarden_manifests::text::count;
use fleetwarden_manifests::{Reason, Unjudged};
use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER};
use fleetwarden_rules::upstream::fleet::Member;
use fleetwarden_rules::upstream::pruning::Effect;
use fleetwarden_rules::{ChangeChecks, Configured, Level};

use super::changes::Planner;
use super::failures::Failures;
use super::old_faults::OldFaults;
use super::placement::{Destination, Placement};
use super::removal::Removal;
use super::transition::{Transition, Transitions};
use super::unrendered::{UnrenderedSources, undecided};
use crate::cluster::Families;
use crate::deployed::{Deployed, DeployedObject};
use crate::judge::requests;
use crate::world::{ListCache, OfflineWorld};
use crate::{Clock, Cluster, Config, Report, ReportedFinding};

pub(super) struct Writes<'a> {
    pub old: &'a Placement,
    pub old_faults: &'a OldFaults,
    pub new: &'a Placement,
    pub unrendered: &'a UnrenderedSources,
    pub failures: &'a Failures,
    pub config: &'a Config,
    /// The old revision's settings, if the change edits them.
    pub old_config: Option<&'a Config>,
    pub clock: Clock,
    pub lists_creations: bool,
}

/// One cluster while the change is applied to it.
struct Simulation<'a> {
    policies: Vec<&'a Configured>,
    cluster: Cluster,
    lists: ListCache,
    report: Report,
    /// The objects whose deletion would be denied, but which may be in what was not rendered.
    undecided: HashSet<&'a ObjectId>,
}

impl<'a> Writes<'a> {
    /// Checks the writes to every cluster that the old revision had, and makes the plan.
    pub fn judge(&self) -> Report {
        let all = Transitions::new(self.old, self.new);
        let mut planner = Planner::new(self.old, self.new);
        let (mut reports, mut in_doubt) = (Vec::new(), 0);
        for (destination, old) in self.old.clusters() {
            let mut transitions =
                Vec::from_iter(self.old.all_in(destination).map(|old| all.of(old)));
            for transition in &mut transitions {
                let is_in_doubt = |removal: &mut Removal<'_>| {
                    (self.failures).may_explain(removal, self.old, self.new)
                };
                in_doubt += usize::from(transition.removal.take_if(is_in_doubt).is_some());
            }
            let (report, undecided) = self.judge_cluster(destination, old, &transitions);
            let removals = transitions.iter().filter_map(|one| one.removal.as_ref());
            let deleted = removals.filter(|removal| {
                removal.unrendered_deployer().is_none() && !undecided.contains(removal.id)
            });
            planner.add(
                &all,
                &transitions,
                &deleted.map(|removal| removal.id).collect(),
            );
            reports.push(report);
        }
        let mut report = planner.finish(self.lists_creations);
        report.unjudged = all.unseen_deletions();
        report.merge(reports);
        if in_doubt > 0 {
            report.notes.push(format!(
                "the errors leave open whether the change deletes {}",
                count(in_doubt, "more object")
            ));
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
        let consulted = policies(self.config, ChangeChecks::Worsening);
        let consulted = Vec::from_iter(consulted.map(|policy| policy.name().as_str()));
        on_writes.findings.retain(|finding| {
            let is_known_as = |level| known.contains(&(&finding.rule, &finding.object, level));
            !consulted.contains(&finding.policy)
                && !is_known_as(finding.level)
                && !is_known_as(Level::Deny)
        });
    }

    /// The report on one cluster, and the objects whose deletion could not be decided.
    fn judge_cluster(
        &self,
        destination: &Destination,
        old: &Deployed,
        transitions: &[Transition<'a>],
    ) -> (Report, HashSet<&'a ObjectId>) {
        let new = self.new.cluster(destination);
        let is_written = |one: &Transition<'_>| one.removal.is_some() || update(one).is_some();
        let (mut report, mut undecided) = (Report::default(), HashSet::new());
        if transitions.iter().any(is_written) {
            let current = self.simulate(self.config.policies().collect(), new, transitions);
            (report, undecided) = (current.report, current.undecided);
            if let Some(config) = self.old_config {
                let guards = policies(config, ChangeChecks::Deletions).collect();
                let earlier = self.simulate(guards, new, transitions);
                add_stricter(&mut report, earlier.report);
                undecided.extend(earlier.undecided);
            }
        }
        // An object that is still there has been checked for deletion, so it counts as judged.
        report.judged_any |= policies(self.config, ChangeChecks::Deletions).any(|policy| {
            let registration = policy.name().registration();
            let mut kept = transitions.iter().filter(|one| one.removal.is_none());
            kept.any(|kept| registration.knows(&kept.old.id.group, &kept.old.id.kind))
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
        (report, undecided)
    }

    /// Makes the updates and then the deletions, in a cluster that has the objects of both revisions.
    fn simulate(
        &self,
        policies: Vec<&'a Configured>,
        new: Option<&Deployed>,
        transitions: &[Transition<'a>],
    ) -> Simulation<'a> {
        let mut cluster = Cluster::default();
        for (id, object) in new.into_iter().flat_map(|new| &new.objects) {
            cluster.insert(id.clone(), object.json.clone());
        }
        for transition in transitions {
            // A deletion may come before the write that makes the object again.
            let stored = transition.new.filter(|_| !is_deleted_at_once(transition));
            let stored = stored.unwrap_or(transition.old);
            cluster.insert(transition.old.id.clone(), stored.object.json.clone());
        }
        let links = policies.iter().find_map(|policy| policy.links());
        let mut simulation = Simulation {
            lists: ListCache::by_family(links.map(|links| Families::of(&cluster, links))),
            policies,
            cluster,
            report: Report::default(),
            undecided: HashSet::new(),
        };
        for (before, after) in transitions.iter().filter_map(update) {
            let (old, new) = (&before.value(), &after.value());
            self.admit(ObjectWrite::Update { old, new }, after, &mut simulation);
        }
        let removed = transitions.iter();
        let mut removed =
            Vec::from_iter(removed.filter_map(|one| Some((one, one.removal.as_ref()?))));
        // Clusters go first, since the parts of a cluster that is going may go too.
        removed.sort_by_key(|(_, removal)| {
            !removal.id.is(&CLUSTER) && !removal.id.is(&HOSTED_CLUSTER)
        });
        for (transition, removal) in removed {
            self.delete(transition, removal, &mut simulation);
        }
        simulation
    }

    /// Deletes one object. If the deletion passes, the object is terminating from then on.
    fn delete(
        &self,
        transition: &Transition<'a>,
        removal: &Removal<'a>,
        simulation: &mut Simulation<'a>,
    ) {
        let (id, before) = (transition.old.id, transition.old.object);
        let (mut object, earlier) = (before.value(), simulation.report.findings.len());
        let passes = self.admit(ObjectWrite::Delete(&object), before, simulation);
        let report = &mut simulation.report;
        report.checked += usize::from(transition.new.is_none());
        let mut findings = report.findings.split_off(earlier);
        match self.unrendered.hiding(transition) {
            Some(source) if !passes => {
                report.problems.push(undecided(transition, source));
                simulation.undecided.insert(id);
                return;
            }
            Some(source) if Member::is_kind_of(id) && removal.unrendered_deployer().is_some() => {
                let reason = format!("only {} can tell whether it stays", source.object);
                report.unjudged.push(Unjudged {
                    object: id.clone(),
                    location: before.written.locate(""),
                    reason: Reason::Other(reason),
                });
            }
            _ => {}
        }
        findings.retain(|finding| {
            finding.level == Level::Deny || removal.unrendered_deployer().is_none()
        });
        for finding in &mut findings {
            finding.is_on_deletion = true;
            removal.explain(finding, transition.new.is_some());
        }
        report.findings.append(&mut findings);
        if passes {
            let now = self.clock.now().to_string();
            set_default(&mut object, &["metadata", "deletionTimestamp"], now.into());
            simulation.cluster.store(&object);
            simulation.lists.invalidate(id);
        }
    }

    /// Reports the findings on one write, at the place of this object. Tells whether the write passes.
    fn admit(
        &self,
        write: ObjectWrite<'_>,
        object: &DeployedObject,
        simulation: &mut Simulation<'_>,
    ) -> bool {
        let Simulation {
            policies,
            cluster,
            lists,
            report,
            ..
        } = simulation;
        let request = &request::for_write(write);
        let (clock, earlier) = (self.clock, report.findings.len());
        let world = OfflineWorld { cluster, clock };
        for policy in policies {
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

fn policies(config: &Config, changes: ChangeChecks) -> impl Iterator<Item = &Configured> {
    (config.policies()).filter(move |policy| policy.name().checks().changes == changes)
}

fn is_deleted_at_once(transition: &Transition<'_>) -> bool {
    (transition.removal.as_ref()).is_some_and(|removal| removal.effect == Effect::Deletes)
}

/// The two versions of an object that stays and differs.
fn update<'a>(transition: &Transition<'a>) -> Option<(&'a DeployedObject, &'a DeployedObject)> {
    let (before, after) = (transition.old.object, transition.new?.object);
    (before.json != after.json && !is_deleted_at_once(transition)).then_some((before, after))
}

/// Adds what the old revision's settings find, where the new ones are more lenient.
fn add_stricter(report: &mut Report, earlier: Report) {
    let key = |finding: &ReportedFinding| (finding.rule.clone(), finding.object.clone());
    let known: HashSet<_> = (report.findings.iter())
        .map(|finding| (key(finding), finding.level))
        .collect();
    let mut stricter = earlier.findings;
    stricter.retain(|finding| {
        ![finding.level, Level::Deny]
            .iter()
            .any(|level| known.contains(&(key(finding), *level)))
    });
    let replaced: HashSet<_> = stricter.iter().map(key).collect();
    (report.findings).retain(|finding| !replaced.contains(&key(finding)));
    for mut finding in stricter {
        finding.cause += " The old revision's settings still hold for this change.";
        report.findings.push(finding);
    }
    report.problems.extend(earlier.problems);
    report.judged_any |= earlier.judged_any;
}
