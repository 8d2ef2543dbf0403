//! The most replacements of some alike pods for which the nodes can have a place.

use std::collections::HashMap;
use std::ptr;

use super::Draining;
use super::affinity::Affinities;
use super::node_rules::NodeSelector;
use super::obstacle::{Obstacle, Obstacles};
use super::resources::Resources;
use super::spread::{self, Spread};
use crate::drain::node::Node;
use crate::drain::pod::Pod;

/// The priority at which no pod is preempted.
pub const NO_PREEMPTION: i32 = i32::MIN;

#[derive(Clone, Copy)]
pub struct Search<'s, 'a> {
    pub drain: &'s Draining<'s, 'a>,
    /// The drained node.
    pub node: &'a Node,
    /// The pods, which have one owner and the same needs.
    pub pods: &'s [&'a Pod],
    pub first: &'a Pod,
    /// All pods of their budget that are evicted from the node.
    pub of_budget: &'s [&'a Pod],
    /// The pods below this priority are taken to make way.
    pub priority: i32,
}

/// A node, and the most replacements that it can take.
#[derive(Clone, Copy)]
pub struct Opening<'n> {
    pub node: &'n Node,
    pub seats: usize,
}

impl<'n> Opening<'n> {
    /// The seats for each value of a node label.
    pub fn by_domain(openings: &[Self], key: &str) -> HashMap<Option<&'n str>, usize> {
        let mut seats = HashMap::new();
        for opening in openings {
            let domain = opening.node.metadata.labels.get(key);
            *seats.entry(domain).or_default() += opening.seats;
        }
        seats
    }
}

/// The proof that some replacements have no place.
pub struct Shortage<'s, 'a> {
    /// The most that can have one.
    pub placed: usize,
    /// The pods whose replacements no node takes, even if they are the only ones.
    pub hopeless: Vec<&'a Pod>,
    pub obstacles: Obstacles<'s>,
}

/// A pod with its volumes, and whether any node so far takes its replacement.
struct Candidate<'a> {
    pod: &'a Pod,
    volumes: Vec<(&'a str, &'a NodeSelector)>,
    has_node: bool,
}

impl<'s, 'a> Search<'s, 'a> {
    /// Whether a pod is sure to be where it is throughout the drain.
    pub fn stays(&self, pod: &Pod) -> bool {
        pod.outlasts(self.priority) && !pod.node().is_empty() && !self.drain.evicts(pod)
    }

    /// Whether a pod other than ours, or one like it, may start on another node during the drain.
    pub fn may_turn_up_anywhere(&self, pod: &Pod) -> bool {
        let is_copied = self.drain.added.is_some() && pod.node() == self.drain.name;
        let is_ours = self.pods.iter().any(|ours| ptr::eq(*ours, pod));
        !is_ours && (is_copied || !self.stays(pod))
    }

    /// Proves that fewer than `wanted` replacements have a place, or that some one has none.
    pub fn shortage(&self, wanted: usize) -> Option<Shortage<'s, 'a>> {
        let (drain, needs) = (self.drain, &self.first.spec.needs);
        let requests = needs.requests.listed_in(self.node.allocatable());
        let affinities = Affinities::of(self);
        let spreads = (needs.spread.iter()).filter_map(|constraint| Spread::new(constraint, self));
        let spreads = Vec::from_iter(spreads);
        let mut candidates = Vec::from_iter(self.pods.iter().map(|&pod| Candidate {
            pod,
            volumes: drain.cluster.surroundings.volumes_of(pod),
            has_node: false,
        }));
        let capacity = |openings: &[Opening<'_>], candidates: &[Candidate<'_>]| {
            let apart = affinities.exclusive.iter().map(|key| {
                let domains = Opening::by_domain(openings, key).into_iter();
                (domains.map(|(domain, seats)| domain.map_or(seats, |_| 1))).sum()
            });
            let seats = openings.iter().map(|opening| opening.seats).sum();
            let with_node = candidates.iter().filter(|pod| pod.has_node).count();
            let most = apart.chain([seats, with_node]).fold(wanted, usize::min);
            spread::capacity(&spreads, openings, most)
        };

        let rooms = drain.cluster.rooms(self.priority);
        let own_room = self.room_without_evicted();
        let existing = drain.cluster.nodes.iter().copied().zip(rooms.iter());
        let others = existing.filter(|(node, _)| !ptr::eq(*node, self.node));
        let alike = (drain.added.iter().chain([self.node])).map(|node| (node, &own_room));
        let (mut openings, mut obstacles) = (Vec::new(), Obstacles::default());
        for (node, room) in alike.chain(others) {
            let seats = self.check_node(node, &candidates).and_then(|()| {
                affinities.obstacle(node).map_or(Ok(()), Err)?;
                match requests.fit_into(room) {
                    Some((name, 0)) => Err(Obstacle::Lacks(name.clone())),
                    fit => Ok(fit.map_or(wanted, |(_, times)| times.min(wanted))),
                }
            });
            match seats {
                Err(obstacle) => obstacles.add(obstacle),
                Ok(seats) => {
                    let mut reaching = 0;
                    for candidate in &mut candidates {
                        let reaches = candidate.out_of_reach(node).is_none();
                        candidate.has_node |= reaches;
                        reaching += usize::from(reaches);
                    }
                    let seats = seats.min(reaching);
                    openings.push(Opening { node, seats });
                    // More nodes never lower the bound, so the search can end early.
                    if openings.len().is_power_of_two()
                        && candidates.iter().all(|candidate| candidate.has_node)
                        && capacity(&openings, &candidates) >= wanted
                    {
                        return None;
                    }
                }
            }
        }

        let placed = capacity(&openings, &candidates);
        if placed >= wanted && candidates.iter().all(|candidate| candidate.has_node) {
            return None;
        }
        // A node that passed every check may still take fewer than are wanted.
        let binding = spreads.iter().find(|spread| {
            spread::capacity(std::slice::from_ref(spread), &openings, placed + 1) <= placed
        });
        let seats: usize = openings.iter().map(|opening| opening.seats).sum();
        for Opening { node, .. } in &openings {
            let unreached = candidates.iter().find_map(|pod| pod.out_of_reach(node));
            let exclusive = affinities.exclusive.first();
            let obstacle = (unreached.map(Obstacle::Volume)).or_else(|| {
                if seats <= placed {
                    let position = drain.cluster.position(&node.metadata.name);
                    let room = position.filter(|_| !ptr::eq(*node, self.node));
                    let room = room.map_or(&own_room, |position| &rooms[position]);
                    Some(Obstacle::Lacks(requests.fit_into(room)?.0.clone()))
                } else {
                    (binding.map(|spread| Obstacle::Spread(spread.key())))
                        .or(exclusive.map(|key| Obstacle::AntiAffinity(key)))
                        .or(spreads.first().map(|spread| Obstacle::Spread(spread.key())))
                }
            });
            obstacle.into_iter().for_each(|found| obstacles.add(found));
        }
        let hopeless = (candidates.iter()).filter(|pod| placed == 0 || !pod.has_node);
        Some(Shortage {
            placed,
            hopeless: hopeless.map(|candidate| candidate.pod).collect(),
            obstacles,
        })
    }

    /// The checks that do not depend on other pods.
    fn check_node(&self, node: &'s Node, pods: &[Candidate<'a>]) -> Result<(), Obstacle<'s>> {
        let needs = &self.first.spec.needs;
        if ptr::eq(node, self.node) && !needs.tolerations.allow_cordon() {
            return Err(Obstacle::Drained);
        }
        if !needs.nodes.matches(node) {
            return Err(Obstacle::Selector);
        }
        let mut unreached = pods.iter().map(|pod| pod.out_of_reach(node));
        if let Some(Some(volume)) = unreached.next()
            && unreached.all(|volume| volume.is_some())
        {
            return Err(Obstacle::Volume(volume));
        }
        if node.spec.unschedulable && !needs.tolerations.allow_cordon() {
            return Err(Obstacle::Cordon);
        }
        if let Some(taint) = needs.tolerations.first_obstacle(node) {
            return Err(Obstacle::Taint(taint));
        }
        let mut keys = needs.spread.iter().map(|spread| &*spread.topology_key);
        (keys.find(|key| node.metadata.labels.get(key).is_none()))
            .map_or(Ok(()), |key| Err(Obstacle::Spread(key)))
    }

    /// The most room that the drained node can have, or a node like it: all that the pods which run
    /// on every node leave.
    fn room_without_evicted(&self) -> Resources {
        let staying = (self.drain.per_node.iter()).filter(|pod| pod.outlasts(self.priority));
        (self.node.allocatable()).without(staying.map(|pod| &pod.spec.needs.requests))
    }
}

impl<'a> Candidate<'a> {
    /// The name of one of the pod's volumes that a node cannot reach.
    fn out_of_reach(&self, node: &Node) -> Option<&'a str> {
        let mut volumes = self.volumes.iter();
        volumes.find_map(|(name, affinity)| (!affinity.reaches(node)).then_some(*name))
    }
}
