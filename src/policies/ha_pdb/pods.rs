//! Which of one workload's pods a selector picks.

use std::ops::Range;

/// A set of pods by ordinal. Only a StatefulSet's pods can be told apart; for the rest it is all or none.
///
/// It does not depend on the number of replicas, so a huge `replicas` costs nothing. The lists are sorted
/// and hold no ordinal twice.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum PodSet {
    AllBut(Vec<u32>),
    Only(Vec<u32>),
}

impl PodSet {
    pub const ALL: Self = Self::AllBut(Vec::new());
    pub const NONE: Self = Self::Only(Vec::new());

    pub fn only(ordinals: impl Iterator<Item = u32>) -> Self {
        Self::Only(sorted(ordinals.collect()))
    }

    pub fn all_if(condition: bool) -> Self {
        if condition { Self::ALL } else { Self::NONE }
    }

    pub fn is_all(&self) -> bool {
        matches!(self, Self::AllBut(ordinals) if ordinals.is_empty())
    }

    pub fn is_none(&self) -> bool {
        matches!(self, Self::Only(ordinals) if ordinals.is_empty())
    }

    pub fn complement(self) -> Self {
        match self {
            Self::AllBut(ordinals) => Self::Only(ordinals),
            Self::Only(ordinals) => Self::AllBut(ordinals),
        }
    }

    pub fn intersect(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::AllBut(left), Self::AllBut(right)) => {
                Self::AllBut(sorted([left.as_slice(), right].concat()))
            }
            (Self::Only(listed), rest) | (rest, Self::Only(listed)) => Self::Only(
                listed
                    .iter()
                    .copied()
                    .filter(|&ordinal| rest.contains(ordinal))
                    .collect(),
            ),
        }
    }

    fn contains(&self, ordinal: u32) -> bool {
        match self {
            Self::AllBut(ordinals) => ordinals.binary_search(&ordinal).is_err(),
            Self::Only(ordinals) => ordinals.binary_search(&ordinal).is_ok(),
        }
    }

    /// How many of the pods with these ordinals are in the set.
    pub fn count(&self, running: &Range<u64>) -> u64 {
        let (Self::AllBut(ordinals) | Self::Only(ordinals)) = self;
        let named = ordinals
            .iter()
            .filter(|&&ordinal| running.contains(&ordinal.into()))
            .count() as u64;
        match self {
            Self::AllBut(_) => running
                .end
                .saturating_sub(running.start)
                .saturating_sub(named),
            Self::Only(_) => named,
        }
    }
}

fn sorted(mut ordinals: Vec<u32>) -> Vec<u32> {
    ordinals.sort_unstable();
    ordinals.dedup();
    ordinals
}
