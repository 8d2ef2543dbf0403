//! `can-drain --workload-clusters`: the drains of each cluster that a management cluster runs.
//!
//! [`Fleet::read`] finds the clusters and their Machines. The caller connects to each cluster and
//! gives the connection to [`WorkloadCluster::ask`], and [`Fleet::answer`] joins the results.

mod read;
mod text;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use fleetwarden_rules::kubernetes::kinds::{Kind, NAMESPACE};
use fleetwarden_rules::kubernetes::{ObjectId, Selector};
use fleetwarden_rules::upstream::KubeconfigSecret;
use serde::Serialize;

use super::machine::{Machine, NamespaceLabels};
use super::{Drain, DrainOutcome, Drains, FailOn, Question, Surge, predict};
use crate::metadata::PartialObjectMetadata;
use crate::{Answer, Coverage, ObjectSource, Query, Unanswerable, Unread};

/// The clusters to ask.
#[derive(Debug, Default)]
pub struct Selection<'a> {
    /// The clusters that are named. An empty list means all.
    pub names: &'a [Named<'a>],
    /// The only namespace in which a Cluster or a HostedCluster may be.
    pub namespace: Option<&'a str>,
    /// A label selector that each Cluster or HostedCluster must match.
    pub selector: Option<&'a Selector<'a>>,
}

/// Objects as a command line names them: by kind, by name, or by both.
#[derive(Clone, Copy, Debug)]
pub struct Named<'a> {
    /// The kind, if it is given.
    pub kind: Option<&'static Kind>,
    /// The name, if it is given.
    pub name: Option<&'a str>,
}

/// The chosen clusters of a management cluster.
#[derive(Debug)]
pub struct Fleet {
    /// Each Cluster and HostedCluster, sorted. A HostedCluster stands for its inner Cluster.
    pub clusters: Vec<WorkloadCluster>,
    coverage: Coverage,
}

/// A Cluster or a HostedCluster, with what its management cluster knows of its drains.
#[derive(Debug)]
#[non_exhaustive]
pub struct WorkloadCluster {
    /// The Cluster or the HostedCluster.
    pub id: ObjectId,
    /// The Secret that has its kubeconfig.
    pub secret: KubeconfigSecret,
    /// Whether it is being deleted, so that no upgrade will drain its nodes.
    pub is_deleting: bool,
    /// The Machines by the names of their nodes.
    machines: Result<BTreeMap<String, Machine>, Unread>,
}

/// The result of `can-drain --workload-clusters`.
#[derive(Debug, Serialize)]
pub struct FleetDrains {
    /// The drains of each cluster.
    pub clusters: Vec<ClusterDrains>,
    /// What was not seen, in the management cluster or in any other.
    #[serde(flatten)]
    coverage: Coverage,
    /// What was not seen in the management cluster.
    #[serde(skip)]
    own_coverage: Coverage,
    #[serde(skip)]
    fail_on: FailOn,
}

/// The drains of one cluster.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ClusterDrains {
    /// The Cluster or the HostedCluster.
    #[serde(flatten)]
    pub cluster: ObjectId,
    /// How an upgrade of the cluster goes.
    pub outcome: ClusterOutcome,
    /// The drain of each node.
    #[serde(flatten)]
    pub drains: Drains,
}

/// How the drains of a cluster end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ClusterOutcome {
    /// Every node drains.
    Drains,
    /// A drain is blocked until its timeout, and none is blocked for ever.
    TimesOut,
    /// A drain never ends.
    Hangs,
    /// The cluster could not be read, or nothing hangs in the part that could.
    Unknown,
    /// The cluster is being deleted, and was not asked.
    Deleting,
}

impl Fleet {
    /// Joins the answers of the clusters.
    pub fn answer(self, clusters: Vec<ClusterDrains>, question: &Question<'_>) -> FleetDrains {
        let mut own_coverage = self.coverage;
        question.add_notes_to(&mut own_coverage);
        let mut coverage = own_coverage.clone();
        coverage.add_unread(clusters.iter().filter_map(ClusterDrains::unread));
        FleetDrains {
            clusters,
            coverage,
            own_coverage,
            fail_on: question.fail_on,
        }
    }
}

impl WorkloadCluster {
    /// Predicts the drain of each node of the cluster, whose objects `source` has. A node that has
    /// no Machine is drained as kubectl would.
    pub fn ask(&self, source: &impl ObjectSource, question: &Question<'_>) -> ClusterDrains {
        self.with(self.drains(source, question).unwrap_or_else(Drains::unread))
    }

    /// The answer for a cluster to which there is no connection.
    pub fn unreached(&self, reason: impl Display) -> ClusterDrains {
        self.with(Drains::unread(Unread::new("the kubeconfig", reason)))
    }

    /// The answer for a cluster that is not asked because it is being deleted.
    pub fn deleting(&self) -> ClusterDrains {
        ClusterDrains {
            outcome: ClusterOutcome::Deleting,
            ..self.with(Drains::default())
        }
    }

    fn with(&self, drains: Drains) -> ClusterDrains {
        let worst = drains.nodes.iter().map(|drain| drain.outcome).max();
        ClusterDrains {
            cluster: self.id.clone(),
            outcome: match worst {
                Some(DrainOutcome::Hangs | DrainOutcome::Fails) => ClusterOutcome::Hangs,
                _ if drains.coverage.is_partial() => ClusterOutcome::Unknown,
                Some(DrainOutcome::TimesOut) => ClusterOutcome::TimesOut,
                Some(DrainOutcome::Drains) | None => ClusterOutcome::Drains,
            },
            drains,
        }
    }

    fn drains(
        &self,
        source: &impl ObjectSource,
        question: &Question<'_>,
    ) -> Result<Drains, Unread> {
        let machines = self.machines.as_ref().map_err(Clone::clone)?;
        let namespaces = namespace_labels(source, machines)?;
        let surging = machines.iter().filter(|(_, machine)| machine.surges);
        let surging = BTreeSet::from_iter(surging.map(|(node, _)| node.clone()));
        let question = Question {
            surge: match question.surge {
                Surge::Always => Surge::Always,
                _ => Surge::Nodes(&surging),
            },
            ..*question
        };
        let predicted = predict(source, &question, |state, node| match machines.get(node) {
            // Cluster API does not drain a Node that is gone, even if pods still name it.
            Some(_) if state.node(node).is_none() => None,
            Some(machine) => Some(machine.drain(state, node, &namespaces, &question)),
            None => Some(state.drain(node, &question)),
        });
        let mut drains = match predicted {
            Ok(drains) => drains,
            // A cluster may have no node, as a HostedCluster has before its first NodePool.
            Err(Unanswerable::NotFound(_)) => Drains::default(),
            Err(Unanswerable::Unread(unread)) => return Err(unread),
        };
        if drains.nodes.iter().any(|drain| drain.machine.is_none()) {
            let note = "A node that has no Machine is checked as kubectl would drain it, and only --surge adds a node first.";
            drains.coverage.note(note);
        }
        Ok(drains)
    }
}

/// The labels of the cluster's Namespaces, if a rule asks about them.
fn namespace_labels(
    source: &impl ObjectSource,
    machines: &BTreeMap<String, Machine>,
) -> Result<NamespaceLabels, Unread> {
    let mut rules = machines.values().flat_map(|machine| &machine.rules);
    if !rules.any(|rule| rule.spec.reads_namespaces()) {
        return Ok(NamespaceLabels::new());
    }
    let listed: Vec<PartialObjectMetadata> = source.list(Query::all(&NAMESPACE).metadata_only())?;
    let labels = (listed.into_iter()).map(|listed| (listed.metadata.name, listed.metadata.labels));
    Ok(labels.collect())
}

impl ClusterDrains {
    /// Why the answer for the cluster is not whole, if it is not.
    pub fn unread(&self) -> Option<Unread> {
        let first = self.drains.coverage.unread().next()?;
        Some(Unread::new(format!("the nodes of {}", self.cluster), first))
    }

    /// The drain of one node, unless the cluster has no such node.
    pub fn drain(&self, node: &str) -> Result<Option<&Drain>, Unread> {
        match self.unread() {
            Some(unread) => Err(unread),
            None => Ok(self.drains.nodes.iter().find(|drain| drain.name == node)),
        }
    }

    fn fails_run(&self, fail_on: FailOn) -> bool {
        // No upgrade stops at a pod with no owner, so its loss counts as an outage.
        (self.drains.nodes.iter())
            .any(|drain| drain.is_held() || (fail_on == FailOn::Outage && drain.has_findings()))
    }
}

impl Answer for FleetDrains {
    fn has_findings(&self) -> bool {
        (self.clusters.iter()).any(|cluster| cluster.fails_run(self.fail_on))
    }

    fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    fn body(&self) -> String {
        text::of(&self.clusters, self.fail_on)
    }

    /// The body already names each cluster that was not read, with the reason.
    fn to_text(&self) -> String {
        self.body() + &self.own_coverage.to_text()
    }
}
