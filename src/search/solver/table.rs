//! What is known about positions. A full table forgets what took the least work to find.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::position::Key;

/// The most entries that a hash map of 2^20 slots holds.
const CAPACITY: usize = (1 << 20) / 8 * 7;

/// Whole keys are kept, since a proof must not rest on a part of one.
pub(super) struct ProofTable<T> {
    /// Each value, and the nodes that it took.
    entries: HashMap<Key, (T, u64), BuildHasherDefault<Unchanged>>,
    capacity: usize,
}

impl<T> Default for ProofTable<T> {
    fn default() -> Self {
        Self::new(CAPACITY)
    }
}

impl<T> ProofTable<T> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { entries: HashMap::default(), capacity }
    }

    pub(super) fn get(&self, key: Key) -> Option<&T> {
        self.entries.get(&key).map(|(value, _)| value)
    }

    /// Adds `work` to what the key has had before.
    pub(super) fn insert(&mut self, key: Key, value: T, work: u64) {
        if self.entries.len() >= self.capacity {
            self.forget_cheaper_half();
        }
        let earlier = self.entries.get(&key).map_or(0, |&(_, work)| work);
        self.entries.insert(key, (value, earlier + work));
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&T) -> bool) {
        self.retain_entries(|(value, _)| keeps(value));
    }

    fn forget_cheaper_half(&mut self) {
        let mut works: Vec<_> = self.entries.values().map(|&(_, work)| work).collect();
        let (_, &mut median, _) = works.select_nth_unstable(self.entries.len() / 2);
        self.retain_entries(|&(_, work)| work > median);
    }

    /// Removing in place would leave markers behind, which make the map grow.
    fn retain_entries(&mut self, keeps: impl Fn(&(T, u64)) -> bool) {
        let kept: Vec<_> = self.entries.drain().filter(|(_, entry)| keeps(entry)).collect();
        self.entries.extend(kept);
    }
}

/// A Zobrist key is its own hash.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_table_keeps_what_took_most_work() {
        let mut table = ProofTable::new(100);
        table.insert(Key(0), (), 5000);
        for n in 1..1000 {
            table.insert(Key(n), (), n % 7);
            assert!(table.entries.len() <= 100);
        }
        assert!(table.get(Key(0)).is_some() && table.get(Key(999)).is_some());
    }
}
