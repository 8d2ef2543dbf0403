//! A map from a kind's name to its rules, which the compiler builds.
//!
//! policy-server starts a fresh instance for every request, so a map that is built at run time
//! would cost more than a walk through all of the rules.

use std::iter::successors;

const BUCKETS: usize = 256;

/// Up to `N` values, of which any number may share a key.
pub struct Index<T, const N: usize> {
    /// The position of each bucket's newest entry.
    newest: [Option<u16>; BUCKETS],
    entries: [Option<Entry<T>>; N],
    length: u16,
}

#[derive(Clone, Copy)]
struct Entry<T> {
    key: &'static str,
    value: T,
    /// The position of the entry that came into the bucket before this one.
    older: Option<u16>,
}

impl<T: Copy, const N: usize> Index<T, N> {
    pub const EMPTY: Self = Self {
        newest: [None; BUCKETS],
        entries: [None; N],
        length: 0,
    };

    /// Adds a value. Call this only in a constant, where a full index is a compile error.
    pub const fn insert(&mut self, key: &'static str, value: T) {
        assert!((self.length as usize) < N, "raise the index's capacity");
        let older = self.newest[bucket(key)].replace(self.length);
        self.entries[self.length as usize] = Some(Entry { key, value, older });
        self.length += 1;
    }

    /// The values of `key`, newest first, each with its own position below `N`.
    pub fn get(&self, key: &str) -> impl Iterator<Item = (usize, T)> {
        let at = |position: Option<u16>| {
            let position = usize::from(position?);
            Some((position, self.entries.get(position)?.as_ref()?))
        };
        successors(at(self.newest[bucket(key)]), move |(_, entry)| {
            at(entry.older)
        })
        .filter(move |(_, entry)| entry.key == key)
        .map(|(position, entry)| (position, entry.value))
    }
}

const fn bucket(key: &str) -> usize {
    let (mut hash, mut rest) = (0_u32, key.as_bytes());
    while let [byte, tail @ ..] = rest {
        hash = hash.wrapping_mul(31).wrapping_add(*byte as u32);
        rest = tail;
    }
    hash as usize % BUCKETS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_share_a_bucket_keep_their_own_values() {
        assert_eq!(bucket("Aa"), bucket("BB"));
        let mut index = Index::<char, 3>::EMPTY;
        for (key, value) in [("Aa", 'x'), ("BB", 'y'), ("Aa", 'z')] {
            index.insert(key, value);
        }
        assert_eq!(Vec::from_iter(index.get("Aa")), [(2, 'z'), (0, 'x')]);
        assert_eq!(Vec::from_iter(index.get("BB")), [(1, 'y')]);
        assert_eq!(index.get("Cc").count(), 0);
    }
}
