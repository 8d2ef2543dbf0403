//! Finds the selectors that may match a set of labels without trying them all.
//!
//! Each selector is filed under the sorted path of labels that it requires, which makes the sorted list of
//! paths a trie. A look-up follows only the branches that the pod's labels allow, so a label that every
//! selector shares costs one step, not one per selector.

use super::labels::{LabelValue, Labels, POD_INDEX, POD_NAME, Text};
use crate::kubernetes::{LabelTest, Selector};

/// A required key, and the required value if there is one.
type RequiredLabel<'s> = (&'s str, Option<&'s str>);

pub(super) struct SelectorIndex<'s> {
    /// Each path with the position of its selector, sorted.
    paths: Vec<(Vec<RequiredLabel<'s>>, usize)>,
}

impl<'s> SelectorIndex<'s> {
    pub fn new(selectors: impl Iterator<Item = &'s Selector<'s>>) -> Self {
        let mut paths = Vec::new();
        for (position, selector) in selectors.enumerate() {
            paths.extend(paths_of(selector).into_iter().map(|path| (path, position)));
        }
        paths.sort_unstable();
        paths.dedup();
        Self { paths }
    }

    /// The sorted positions of all selectors that match, and of some that do not.
    pub fn candidates(&self, labels: &Labels<'_>) -> Vec<usize> {
        let satisfied = satisfied_by(labels);
        let mut found = Vec::new();
        let mut pending = vec![(self.paths.as_slice(), 0)];
        while let Some((mut branch, depth)) = pending.pop() {
            while let Some(((path, position), rest)) = branch.split_first() {
                let Some(wanted) = path.get(depth) else {
                    found.push(*position);
                    branch = rest;
                    continue;
                };
                let Some(next) = satisfied.get(satisfied.partition_point(|label| label < wanted))
                else {
                    break;
                };
                let start = branch.partition_point(|(path, _)| path.get(depth) < Some(next));
                let end = branch.partition_point(|(path, _)| path.get(depth) <= Some(next));
                pending.extend(branch.get(start..end).map(|taken| (taken, depth + 1)));
                branch = branch.get(end..).unwrap_or_default();
            }
        }
        found.sort_unstable();
        found
    }
}

/// The selector's one path, or a path for each value of its first `In` with several values.
fn paths_of<'s>(selector: &'s Selector<'s>) -> Vec<Vec<RequiredLabel<'s>>> {
    let Selector::All(requirements) = selector else {
        return Vec::new();
    };
    let mut common = Vec::new();
    let mut choice: Option<(&str, &[Text<'_>])> = None;
    for requirement in requirements {
        match &requirement.test {
            LabelTest::Equals(value) => common.push(required_label(&requirement.key, value)),
            LabelTest::In(values) => match values.as_slice() {
                [value] => common.push(required_label(&requirement.key, value)),
                _ if choice.is_none() => choice = Some((&requirement.key, values)),
                _ => common.push((&requirement.key, None)),
            },
            LabelTest::Exists => common.push((&requirement.key, None)),
            LabelTest::NotIn(_) | LabelTest::DoesNotExist => {}
        }
    }
    // A shorter path only yields more candidates; a long one, times many values, would fill the memory.
    common.truncate(MAX_PATH_LENGTH);
    let mut paths = match choice {
        Some((key, values)) => values
            .iter()
            .map(|value| [common.as_slice(), &[required_label(key, value)]].concat())
            .collect(),
        None => vec![common],
    };
    for path in &mut paths {
        path.sort_unstable();
        path.dedup();
    }
    paths
}

const MAX_PATH_LENGTH: usize = 32;

/// Every required label that these labels satisfy, sorted.
fn satisfied_by<'l>(labels: &'l Labels<'_>) -> Vec<RequiredLabel<'l>> {
    let mut satisfied = Vec::new();
    for (key, value) in labels.iter() {
        satisfied.push((key, None));
        if let LabelValue::Fixed(value) | LabelValue::Ordinal(value) = value {
            satisfied.push(required_label(key, value));
        }
    }
    satisfied
}

/// Ordinals are left out, so that one step stands for all of a StatefulSet's pods.
fn required_label<'s>(key: &'s str, value: &'s str) -> RequiredLabel<'s> {
    match key {
        POD_NAME | POD_INDEX => (
            key,
            Some(value.trim_end_matches(|last: char| last.is_ascii_digit())),
        ),
        _ => (key, Some(value)),
    }
}
