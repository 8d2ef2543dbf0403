//! The arguments of `can-drain`, in the forms that kubectl takes: `NAME`, `KIND/NAME` and
//! `KIND NAME`.

use anyhow::{Context, ensure};
use fleetwarden_diagnose::Resource;
use fleetwarden_diagnose::drain::fleet::Named;
use fleetwarden_rules::kubernetes::kinds::{CLUSTER, HOSTED_CLUSTER, Kind, NODE};

/// What a command line asks about. An empty list means all.
pub enum Targets<'a> {
    Nodes(Vec<String>),
    Clusters(Vec<Named<'a>>),
}

impl<'a> Targets<'a> {
    /// Reads the arguments. A name with no kind is a node's, unless `of_clusters` is set or another
    /// argument names a cluster.
    pub fn parse(arguments: &'a [String], of_clusters: bool) -> anyhow::Result<Self> {
        let kind = arguments.first().and_then(|first| kind_called(first));
        let names = arguments.iter().skip(usize::from(kind.is_some()));
        let mut targets = Vec::new();
        for argument in names {
            targets.push(match argument.split_once('/') {
                None => Named {
                    kind,
                    name: Some(argument),
                },
                Some((kind, name)) => Named {
                    kind: Some(kind_called(kind).with_context(|| {
                        format!("{argument} names no Node, Cluster or HostedCluster")
                    })?),
                    name: Some(name),
                },
            });
        }
        if targets.is_empty() && kind.is_some() {
            targets.push(Named { kind, name: None });
        }
        let is_node = |kind: &Kind| NODE.is(kind.group, kind.name);
        let kinds = || targets.iter().filter_map(|target| target.kind);
        if !of_clusters && kinds().all(is_node) {
            let names = targets.iter().filter_map(|target| target.name);
            return Ok(Self::Nodes(names.map(String::from).collect()));
        }
        ensure!(
            !kinds().any(is_node),
            "ask about nodes or about workload clusters, but not both"
        );
        Ok(Self::Clusters(targets))
    }
}

fn kind_called(argument: &str) -> Option<&'static Kind> {
    let mut kinds = [&NODE, &CLUSTER, &HOSTED_CLUSTER].into_iter();
    kinds.find(|kind| Resource::from(*kind).is_called(argument))
}
