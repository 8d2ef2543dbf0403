//! Puts the inputs before the policies: as an end state, as requests, or as a watch.

mod absent;
mod coverage;
mod end_state;
mod proposals;
mod requests;
mod step;
mod watch;

use std::collections::BTreeSet;

use fleetwarden_rules::Finding;

pub(crate) use self::coverage::judges_objects;
pub(crate) use self::watch::watched_update;
use crate::input::Manifest;
use crate::report::{Problem, Reason, Unjudged};
use crate::revision::Deployed;
use crate::world::OfflineWorld;
use crate::{Clock, Cluster, Config, Inputs, Report};

impl Inputs {
    /// Judges everything that was added.
    ///
    /// Plain objects are judged together, as an end state. If the user named a file with admission
    /// requests or watch events, the plain objects only stand for the cluster.
    pub fn check(&self, config: &Config, clock: Clock) -> Report {
        let mut report = Report::default();
        report.problems.clone_from(&self.problems);
        report.skipped = self.skipped;
        report.unjudged.clone_from(&self.unjudged);
        let effective = self.effective(&mut report);
        if self.keeps_objects {
            report.deployed = Deployed::all(&effective);
        }
        let staying = effective.iter().copied().filter(|it| it.cluster.is_none());
        let mut cluster = cluster_of(&Vec::from_iter(staying));
        let world = OfflineWorld {
            cluster: &cluster,
            clock,
        };
        requests::judge_recorded(&self.requests, config, &world, &mut report);
        proposals::add(self, config, &world, &mut report);
        self.judge_adapters(config, &world, &mut report);
        if self.is_end_state() {
            end_state::judge(&effective, self, config, clock, &mut report);
            coverage::account_for(&effective, &self.rendered, config, &mut report);
        } else {
            let stand_ins = effective
                .iter()
                .map(|it| Unjudged::new(it, Reason::StoodForCluster));
            report.unjudged.extend(stand_ins);
        }
        if !self.events.is_empty() {
            watch::replay(&self.events, config, &mut cluster, clock, &mut report);
        }
        let mut doubts = self.doubts.clone();
        for (manifest, problem) in self.near_misses() {
            doubts.add_unread(Some(&manifest.json), &problem);
            report.problems.push(problem);
        }
        doubts.withhold_findings(self, &mut report);
        if report.judged_any {
            report
                .unjudged
                .retain(|entry| entry.reason != Reason::NoRule);
        }
        if config.policies().all(|it| it.name().is_raw()) && !report.judged_any {
            let objects = self.events.iter().map(|it| &it.version);
            let first = effective.iter().copied().chain(objects).next();
            let cause = "none of the chosen policies can judge Kubernetes objects";
            (report.problems).extend(first.map(|it| Problem::new(it.written.locate(""), cause)));
        }
        let objects = self
            .manifests
            .iter()
            .chain(self.events.iter().map(|it| &it.version));
        let kinds = BTreeSet::from_iter(objects.map(|it| (&it.id.group, &it.id.kind)));
        report.kinds.extend(
            kinds
                .into_iter()
                .map(|(group, kind)| (group.clone(), kind.clone())),
        );
        report.kinds.extend(self.served.iter().cloned());
        report.describe_rules(config);
        report.tidy();
        report
    }

    pub(crate) fn is_end_state(&self) -> bool {
        !self.has_named_writes
    }
}

pub(crate) fn cluster_of(manifests: &[&Manifest]) -> Cluster {
    let mut cluster = Cluster::default();
    for manifest in manifests {
        cluster.insert(manifest.id.clone(), manifest.json.clone());
    }
    cluster
}

fn field_of(finding: &Finding) -> &str {
    finding.field.as_deref().unwrap_or("metadata.name")
}
