//! Folds the causes and the notes that differ only in where they are.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fleetwarden_rules::kubernetes::ObjectId;

use super::{Blocker, BlockerCause, Drain};

/// The characters of the suffixes that Kubernetes generates for names. `apimachinery/pkg/util/rand`.
const GENERATED: &str = "bcdfghjklmnpqrstvwxz2456789";

/// The length of the shortest such suffix.
const SUFFIX_LENGTH: usize = 5;

/// A drain, with its cluster if the answer is about several.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub cluster: Option<&'a ObjectId>,
    pub drain: &'a Drain,
}

/// The blockers that have the same cause, in any namespace or cluster.
pub(super) struct Fold<'a> {
    /// The cause of the first blocker, which stands for all.
    pub why: &'a BlockerCause,
    pub blockers: Vec<(Placed<'a>, &'a Blocker)>,
}

/// The causes of these drains, the most urgent first.
pub(super) fn causes<'a>(drains: &[Placed<'a>]) -> Vec<Fold<'a>> {
    let nodes = node_names(drains);
    let mut by_cause: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &placed in drains {
        for blocker in &placed.drain.blockers {
            let key = (&*blocker.why, &*blocker.namespace);
            by_cause.entry(key).or_default().push((placed, blocker));
        }
    }
    let mut positions = HashMap::new();
    let mut folds: Vec<Fold<'a>> = Vec::new();
    for ((why, namespace), blockers) in by_cause {
        let text = format!("{} {}", why.cause, why.fix);
        let key = (why.urgency, why.outcome, shape(&text, namespace, &nodes));
        let position = *positions.entry(key).or_insert(folds.len());
        match folds.get_mut(position) {
            Some(fold) => fold.blockers.extend(blockers),
            None => folds.push(Fold { why, blockers }),
        }
    }
    folds
}

/// Each note of these drains once, with the drains that have it or one like it.
pub(super) fn notes<'a>(drains: &[Placed<'a>]) -> Vec<(&'a str, Vec<Placed<'a>>)> {
    let nodes = node_names(drains);
    let mut by_shape: BTreeMap<String, (&str, Vec<Placed<'_>>)> = BTreeMap::new();
    for &placed in drains {
        for note in &placed.drain.notes {
            let entry = by_shape.entry(shape(note, "", &nodes));
            entry.or_insert((note, Vec::new())).1.push(placed);
        }
    }
    by_shape.into_values().collect()
}

fn node_names<'a>(drains: &[Placed<'a>]) -> BTreeSet<&'a str> {
    drains.iter().map(|placed| &*placed.drain.name).collect()
}

/// A message without the names of its namespace and its nodes, and without generated suffixes.
fn shape(message: &str, namespace: &str, nodes: &BTreeSet<&str>) -> String {
    let mut shape = Vec::new();
    let mut previous = "";
    for word in message.split(' ') {
        let word = word.trim_matches(['(', ')', ',', '.', ':', ';']);
        // A hosted control plane's namespace ends in the name of the owner of its budgets.
        let is_host = (namespace.strip_suffix(&word.replace('.', "-")))
            .is_some_and(|rest| rest.ends_with('-') && previous.starts_with(char::is_uppercase));
        let is_namespace = word == namespace && ["in", "-n", "namespace"].contains(&previous);
        let is_node = previous == "on" || nodes.contains(word);
        shape.push(match word.split_once('/') {
            _ if is_host || is_namespace || is_node => "*",
            // The prefix of a label or a finalizer has a dot, which no namespace has.
            Some((prefix, name)) if !prefix.contains('.') => without_suffixes(name),
            _ => without_suffixes(word),
        });
        previous = word;
    }
    shape.join(" ")
}

fn without_suffixes(mut name: &str) -> &str {
    while let Some((stem, suffix)) = name.rsplit_once('-')
        && suffix.len() >= SUFFIX_LENGTH
        && suffix.chars().all(|letter| GENERATED.contains(letter))
    {
        name = stem;
    }
    name
}
