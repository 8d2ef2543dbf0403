//! The drain of a Machine's node, as Cluster API makes it, or HyperShift in an upgrade in place.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use fleetwarden_rules::kubernetes::ObjectId;
use fleetwarden_rules::kubernetes::kinds::{REPLICA_SET, STATEFUL_SET};
use fleetwarden_rules::upstream::cluster_api::drain::{Behavior, DrainRule, POD_LABEL, RULE_KIND};
use fleetwarden_rules::upstream::cluster_api::machine::DRAIN;

use super::pod::Pod;
use super::state::State;
use super::{Blocker, BlockerCause, Culprit, Drain, DrainOutcome, Drainer, Question, Urgency};
use crate::metadata::Labels;

/// The labels of each Namespace, by its name.
pub(super) type NamespaceLabels = HashMap<String, Labels>;

/// A MachineDrainRule.
#[derive(Debug)]
pub(super) struct Rule {
    pub name: String,
    pub spec: DrainRule,
}

/// A Machine, as far as the drain of its node depends on it.
#[derive(Debug)]
pub(super) struct Machine {
    pub id: ObjectId,
    pub drainer: Drainer,
    /// Whether the drain has begun, so that only what holds it now is of interest.
    pub is_deleting: bool,
    /// Whether an annotation turns the drain off.
    pub is_excluded: bool,
    /// Whether its replacement is made before the drain.
    pub surges: bool,
    /// The time after which the Machine is deleted, whatever remains on its node.
    pub timeout: Option<String>,
    /// The rules that select the Machine, sorted by name.
    pub rules: Vec<Arc<Rule>>,
}

/// What the drain does with a pod, and the rule that says so, if one does.
#[derive(Clone, Copy)]
struct Treatment<'a> {
    behavior: Behavior,
    rule: Option<&'a Rule>,
}

impl Machine {
    /// Predicts the drain of the Machine's node.
    pub fn drain(
        &self,
        state: &State<'_>,
        node: &str,
        namespaces: &NamespaceLabels,
        question: &Question<'_>,
    ) -> Drain {
        // The drain leaves the terminating pods of an unreachable node, and the node's taint makes
        // most pods that.
        let unreachable = state.node(node).filter(|node| node.is_unreachable());
        let is_left = |pod: &Pod| {
            let tolerations = &pod.spec.needs.tolerations;
            unreachable.is_some_and(|node| pod.is_terminating() || tolerations.run_out_on(node))
        };
        let pods = (state.evictable(node).map(|(pod, _)| *pod))
            .filter(|pod| !self.is_excluded && !is_left(pod));
        let treated = Vec::from_iter(pods.map(|pod| (pod, self.treatment(pod, namespaces))));

        let mut drain = self.evict_in_order(state, node, &treated, question);
        if self.is_excluded {
            drain.notes.push(format!(
                "A Machine with the annotation {} is not drained, so its pods are killed whatever their budgets say.",
                DRAIN.skipped_by
            ));
        }
        drain.outcome = match (&*drain.blockers, &self.timeout) {
            ([], _) => DrainOutcome::Drains,
            (_, Some(_)) => DrainOutcome::TimesOut,
            // A controller tries again after the errors at which kubectl gives up.
            (_, None) => DrainOutcome::Hangs,
        };
        for blocker in &mut drain.blockers {
            if blocker.why.outcome != drain.outcome {
                Arc::make_mut(&mut blocker.why).outcome = drain.outcome;
            }
        }
        drain.machine = Some(self.id.clone());
        drain.timeout.clone_from(&self.timeout);
        drain
    }

    fn treatment<'a>(&'a self, pod: &Pod, namespaces: &NamespaceLabels) -> Treatment<'a> {
        let labels = &pod.metadata.labels;
        let own = (labels.get(POD_LABEL))
            .filter(|_| self.drainer == Drainer::ClusterApi)
            .and_then(Behavior::of_label);
        let namespace = namespaces.get(&pod.metadata.namespace);
        let of_pod = |key: &str| labels.get(key).map(Cow::from);
        let of_namespace = |key: &str| namespace?.get(key).map(Cow::from);
        let rule = (self.rules.iter().map(Arc::as_ref))
            .find(|rule| own.is_none() && rule.spec.selects_pod(&of_pod, &of_namespace));
        Treatment {
            behavior: (own.or(rule.map(|rule| rule.spec.drain))).unwrap_or(Behavior::DEFAULT),
            rule,
        }
    }

    /// Takes the pods one order at a time. The pods of a later order cannot free a budget for those
    /// of an earlier one, since they are not evicted until those are gone.
    fn evict_in_order(
        &self,
        state: &State<'_>,
        node: &str,
        treated: &[(&Pod, Treatment<'_>)],
        question: &Question<'_>,
    ) -> Drain {
        let is_awaited = |pod: &Pod, treatment: Treatment<'_>| {
            treatment.behavior == Behavior::WaitCompleted && !pod.is_terminating()
        };
        let (awaited, evicted): (Vec<_>, Vec<_>) =
            (treated.iter()).partition(|(pod, treatment)| is_awaited(pod, *treatment));
        let order_of: HashMap<_, _> = (evicted.iter())
            .filter_map(|(pod, treatment)| Some((key(pod), treatment.behavior.order()?)))
            .collect();
        let evict_up_to = |last: i32| {
            let is_due = |pod: &Pod| order_of.get(&key(pod)).is_some_and(|order| *order <= last);
            state.drain_of(node, question, self.drainer, &is_due)
        };

        let mut drain = evict_up_to(i32::MAX);
        let unordered = std::mem::take(&mut drain.blockers);
        let orders = (treated.iter()).filter_map(|(_, treatment)| treatment.behavior.order());
        let orders = BTreeSet::from_iter(orders);
        for &order in &orders {
            let mut blockers = match orders.last() == Some(&order) {
                true => unordered.clone(),
                false => evict_up_to(order).blockers,
            };
            blockers.retain(|blocker| {
                order_of.get(&(&*blocker.namespace, &*blocker.pod)) == Some(&order)
            });
            for blocker in &mut blockers {
                if !unordered.iter().any(|other| other.is_same_pod(blocker)) {
                    blame_order(Arc::make_mut(&mut blocker.why), order);
                }
            }
            if Behavior::WaitCompleted.order() == Some(order) {
                for &(pod, treatment) in &awaited {
                    match wait_for(pod, treatment) {
                        Wait::Ends(note) => drain.notes.push(note),
                        Wait::NeverEnds(blocker) => blockers.push(blocker),
                    }
                }
            }
            drain.blockers.extend(blockers);
            if self.is_deleting && !drain.blockers.is_empty() {
                break;
            }
        }
        drain
    }
}

fn key(pod: &Pod) -> (&str, &str) {
    (&pod.metadata.namespace, &pod.metadata.name)
}

/// Adds to a cause that the pod would leave if all pods were evicted together.
fn blame_order(why: &mut BlockerCause, order: i32) {
    why.cause += &format!(
        " Evicting a pod of a later order would free it, but that waits for the pods of order {order}."
    );
    why.fix = format!(
        "Give those pods one order in the {RULE_KIND}s. Or: {}",
        why.fix
    );
}

/// The wait for a pod that is not evicted.
enum Wait {
    /// The pod may end by itself, and this note says that the drain waits for it.
    Ends(String),
    NeverEnds(Blocker),
}

fn wait_for(pod: &Pod, treatment: Treatment<'_>) -> Wait {
    let (origin, undo) = match treatment.rule {
        Some(Rule { name, .. }) => (
            format!("{RULE_KIND} {name}"),
            format!("change {RULE_KIND} {name} in the management cluster"),
        ),
        None => (
            format!("its label {POD_LABEL}"),
            format!("remove the label {POD_LABEL} from the pod and its template"),
        ),
    };
    let id = pod.id();
    let waits = format!("Cluster API waits until {id} is gone, because of {origin}");
    let restarting_owner = [REPLICA_SET, STATEFUL_SET]
        .into_iter()
        .find(|kind| pod.is_owned_by(kind));
    let (cause, fix) = match restarting_owner {
        _ if pod.is_finished() => (
            format!("{waits}. The pod has finished, but is still there."),
            format!(
                "Give its Job a ttlSecondsAfterFinished, or delete the pod with its logs: kubectl delete {}",
                id.for_kubectl()
            ),
        ),
        Some(owner) => (
            format!("{waits}. The pod of a {} never completes.", owner.name),
            format!("To have the pod evicted, {undo}."),
        ),
        None => return Wait::Ends(format!("{waits}. It must complete and then be deleted.")),
    };
    Wait::NeverEnds(Blocker {
        namespace: id.namespace,
        pod: id.name,
        budgets: Vec::new(),
        why: Arc::new(BlockerCause {
            urgency: Urgency::ByDesign,
            outcome: DrainOutcome::Hangs,
            culprit: Culprit::Pod,
            cause,
            fix,
        }),
    })
}
