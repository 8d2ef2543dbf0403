//! The reasons for which a node cannot take a replacement, in words.

use std::collections::BTreeMap;

use fleetwarden_manifests::text::count;

use super::node_rules::Taint;
use super::resources::ResourceName;

/// Why a node is ruled out. The order is that of the checks, so a later one was nearer to a fit.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle<'a> {
    Drained,
    Selector,
    Volume(&'a str),
    Taint(&'a Taint),
    Cordon,
    Affinity(&'a str),
    AntiAffinity(&'a str),
    Lacks(ResourceName),
    Spread(&'a str),
}

/// The number of nodes that each obstacle rules out.
#[derive(Default)]
pub struct Obstacles<'a>(BTreeMap<Obstacle<'a>, usize>);

impl<'a> Obstacles<'a> {
    pub fn add(&mut self, obstacle: Obstacle<'a>) {
        *self.0.entry(obstacle).or_default() += 1;
    }

    /// Lists the obstacles: "its own node is cordoned by the drain; too little cpu on 2 nodes".
    pub fn describe(&self) -> String {
        let phrases = self.0.iter().map(|(obstacle, nodes)| {
            let nodes = count(*nodes, "node");
            match obstacle {
                Obstacle::Drained => "the drain cordons this node".into(),
                Obstacle::Selector => format!("the node selector or affinity rules out {nodes}"),
                Obstacle::Volume(name) => {
                    format!("PersistentVolume {name} is out of reach of {nodes}")
                }
                Obstacle::Taint(taint) => format!("the taint {taint} closes {nodes}"),
                Obstacle::Cordon => format!("a cordon closes {nodes}"),
                Obstacle::Affinity(key) => format!("pod affinity by {key} rules out {nodes}"),
                Obstacle::AntiAffinity(key) => {
                    format!("pod anti-affinity by {key} rules out {nodes}")
                }
                Obstacle::Lacks(ResourceName::Pods) => {
                    format!("the limit on pods is reached on {nodes}")
                }
                Obstacle::Lacks(name) => format!("too little {name} is left on {nodes}"),
                Obstacle::Spread(key) => format!("the spread over {key} rules out {nodes}"),
            }
        });
        Vec::from_iter(phrases).join("; ")
    }

    /// What opens the nodes that are nearest to a fit.
    pub fn fix(&self) -> &'static str {
        match self.0.keys().next_back() {
            None | Some(Obstacle::Drained) => {
                "Add a node first; --surge tells whether one is enough."
            }
            Some(Obstacle::Selector) => "Add a node that the pod selects, or widen its selector.",
            Some(Obstacle::Volume(_)) => {
                "Add a node that can reach the volume. If it is local, move its data first, or delete the pod by hand and accept that it is down until the node is back."
            }
            Some(Obstacle::Taint(_)) => "Add a node, or remove that taint or its cause.",
            Some(Obstacle::Cordon) => "Uncordon a node, or add one.",
            Some(Obstacle::Affinity(_)) => "Make the pod affinity preferred instead of required.",
            Some(Obstacle::AntiAffinity(_)) => {
                "Add a node in a free domain, or make the anti-affinity preferred instead of required."
            }
            Some(Obstacle::Lacks(_)) => "Add a node, or make room on one.",
            Some(Obstacle::Spread(_)) => {
                "Add a node in the emptiest domain, or give the spread nodeTaintsPolicy: Honor or a higher maxSkew."
            }
        }
    }
}
