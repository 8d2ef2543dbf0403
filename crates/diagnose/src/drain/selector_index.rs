//! The search among many label selectors for those that select a pod.

use std::collections::HashMap;

use fleetwarden_rules::kubernetes::Selector;

use crate::metadata::Labels;

/// A namespace, and a label that a pod there must have.
type Key<'a> = (&'a str, Option<(&'a str, &'a str)>);

/// A namespace, a selector for the pods there, and what the selector belongs to.
type Entry<'a, T> = (&'a str, &'a Selector<'a>, T);

/// Selectors, each indexed by its rarest label, so that a pod is compared with few of them.
pub(super) struct SelectorIndex<'a, T>(HashMap<Key<'a>, Vec<(&'a Selector<'a>, T)>>);

impl<'a, T: Copy> SelectorIndex<'a, T> {
    pub fn new(entries: &[Entry<'a, T>]) -> Self {
        // Each requirement that names values gives the keys of which a pod must have one.
        let demands = |&(namespace, selector, _): &Entry<'a, T>| {
            let terms = selector.requirements().iter();
            let terms = terms.filter(|term| !term.wanted().is_empty());
            terms.map(move |term| {
                let labels = term.wanted().iter().map(|value| (&*term.key, &**value));
                labels.map(move |label| (namespace, Some(label)))
            })
        };
        let mut uses: HashMap<Key<'_>, usize> = HashMap::new();
        for key in entries.iter().flat_map(demands).flatten() {
            *uses.entry(key).or_default() += 1;
        }
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for entry @ &(namespace, selector, owner) in entries {
            let rarest = demands(entry)
                .min_by_key(|keys| keys.clone().filter_map(|key| uses.get(&key)).sum::<usize>());
            for key in rarest.map_or(vec![(namespace, None)], Vec::from_iter) {
                index.entry(key).or_default().push((selector, owner));
            }
        }
        Self(index)
    }

    /// What the selectors that match a pod belong to. One that lists a value twice is found twice.
    pub fn selecting(&self, namespace: &'a str, labels: &'a Labels) -> impl Iterator<Item = T> {
        (labels.iter().map(Some).chain([None]))
            .filter_map(move |label| self.0.get(&(namespace, label)))
            .flatten()
            .filter(|(selector, _)| labels.are_selected_by(selector))
            .map(|(_, owner)| *owner)
    }
}
