//! What becomes of a drain while a budget makes one pod wait for the replacement of another.

use std::collections::HashMap;

use super::eviction::{BudgetPods, Order};
use super::placement::{Draining, Hope, Stranded, is_among};
use super::pod::Pod;
use super::{BlockerCause, cause};

/// The pods of one budget on the drained node, which all leave if every replacement starts.
pub(super) struct Queue<'q, 'a> {
    pub budget: &'q BudgetPods<'a>,
    pub node: &'q str,
    pub pods: Vec<&'a Pod>,
    /// The pods whose eviction does not ask the budget.
    pub exempt: Vec<&'a Pod>,
}

/// What the lack of a replacement does to a drain.
pub(super) enum Wait<'a> {
    /// Some pods stay, in whichever order the evictions come.
    Endless(Vec<&'a Pod>, BlockerCause),
    /// The drain may hang, for the reason in this note.
    Doubtful(String),
}

/// The pods that share a node and a budget with another. `selecting` has each pod's budgets.
pub(super) fn candidates<'a>(pods: &'a [Pod], selecting: &[Vec<usize>]) -> Vec<&'a Pod> {
    let (mut latest, mut found) = (HashMap::new(), Vec::new());
    for (pod, budgets) in pods.iter().zip(selecting) {
        if !pod.node().is_empty() && !pod.is_skipped_by_drain() {
            for budget in budgets {
                let other = latest.insert((pod.node(), budget), pod);
                found.extend(other.into_iter().flat_map(|other| [other, pod]));
            }
        }
    }
    found
}

impl<'a> Queue<'_, 'a> {
    /// Whether the budget may make this pod wait.
    pub fn holds(&self, pod: &Pod) -> bool {
        is_among(pod, &self.pods)
    }

    /// Whether any pod leaves only once a replacement is ready.
    pub fn needs_replacement(&self) -> bool {
        let all = [&self.exempt[..], &self.pods].concat();
        all.len() > 1 && !self.staying(&all, Order::StrandedLast).is_empty()
    }

    pub fn wait(&self, drain: &Draining<'_, 'a>) -> Option<Wait<'a>> {
        // An unready pod leaves first, so its replacement is the first to get a place.
        let mut all = [&self.exempt[..], &self.pods].concat();
        all.sort_by_key(|pod| pod.is_healthy());
        let found = drain.stranded(&all);
        let holds_up = |pick: for<'s> fn(&'s Stranded<'a>) -> &'s [&'a Pod], order| {
            let stranded = Vec::from_iter(found.iter().flat_map(pick).copied());
            let named = || found.iter().filter(move |found| !pick(found).is_empty());
            let reason = named().max_by_key(|found| found.hope.is_some())?;
            let staying = self.staying(&stranded, order);
            (!staying.is_empty()).then_some((staying, reason))
        };
        let proven: for<'s> fn(&'s Stranded<'a>) -> &'s [&'a Pod] =
            |found| found.hope.map_or(&found.pods, |_| &[]);
        if let Some((staying, reason)) = holds_up(proven, Order::StrandedLast) {
            return Some(Wait::Endless(staying, cause::stranded(self.budget, reason)));
        }
        let (_, reason) = holds_up(|found| &found.pods, Order::StrandedLast)
            .or_else(|| holds_up(|found| &found.hopeless, Order::StrandedFirst))?;
        let outlook = match reason.hope {
            Some(Hope::Autoscaler(name)) => format!("The drain waits until {name} adds a node."),
            Some(Hope::Preemption) => {
                "The drain hangs unless another pod's preemption happens to free a place.".into()
            }
            None => "The drain hangs if such a pod is evicted before the budget's others.".into(),
        };
        let cause = cause::stranded(self.budget, reason).cause;
        Some(Wait::Doubtful(format!("{cause} {outlook}")))
    }

    fn staying(&self, stranded: &[&Pod], order: Order) -> Vec<&'a Pod> {
        let is_stranded = |pod: &Pod| is_among(pod, stranded);
        let pods = self.pods.clone();
        (self.budget)
            .evict_while(self.node, pods, &self.exempt, is_stranded, order)
            .staying
    }
}
