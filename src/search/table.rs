//! The transposition table. An entry is one atomic word, so threads share it without locks and
//! never see half an entry.

use std::sync::atomic::Ordering::Relaxed;

use super::bit_field::BitField;
use super::bounds::{Depth, Window};
use super::memory::{Bucket, prefetch};
use crate::eval::Score;
use crate::position::{Cell, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// The true score is at most the stored one.
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// A forced result counts its plies from the entry's own position.
    pub(super) score: Score,
    pub(super) bound: Bound,
    pub(super) depth: Depth,
    pub(super) best: Option<Cell>,
}

impl Entry {
    /// Whether the true score lies outside `window` on the side that the stored one does.
    pub(super) fn settles(&self, window: Window) -> bool {
        self.bound != if self.score >= window.beta { Bound::Upper } else { Bound::Lower }
    }

    /// A proved win or loss holds at any depth.
    pub(super) fn is_proof(&self) -> bool {
        self.score.is_win() && self.bound != Bound::Upper
            || self.score.is_loss() && self.bound != Bound::Lower
    }

    #[inline]
    fn unpack(word: u64) -> Option<Self> {
        let bound = match BOUND.get(word) {
            0 => return None,
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        };
        Some(Self {
            score: Score(SCORE.get(word) as i32) - Score::INFINITE.0,
            bound,
            depth: Depth(DEPTH.get(word) as i32 * DEPTH_STEP),
            best: (BEST.get(word) as usize).checked_sub(1).map(Cell::from_index),
        })
    }
}

/// The key's low bits; its high bits choose the bucket.
const CHECK: BitField = BitField::first(25);
const SCORE: BitField = CHECK.then(15);
/// The cell's index plus one, or 0.
const BEST: BitField = SCORE.then(11);
const DEPTH: BitField = BEST.then(8);
/// 0 in an unused entry.
const BOUND: BitField = DEPTH.then(2);
const AGE: BitField = BOUND.then(3);

/// Depths are stored in quarter plies, rounded up.
const DEPTH_STEP: i32 = Depth::PLY.0 / 4;

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    buckets: &'a [Bucket],
    /// Counts searches, and may wrap.
    age: u8,
}

impl<'a> Table<'a> {
    pub(super) fn new(buckets: &'a [Bucket], age: u8) -> Self {
        Self { buckets, age }
    }

    #[inline]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[key.place_among(self.buckets.len())]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    #[inline]
    pub(super) fn probe(&self, key: Key) -> Option<Entry> {
        let words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        Entry::unpack(words.fold(0, |found, word| if is_for(word, key) { word } else { found }))
    }

    /// Replaces the position's own entry, or else the one that is oldest and shallowest.
    /// A position's proof gives way only to another.
    pub(super) fn store(&self, key: Key, entry: Entry) {
        let searches_ago = |word| AGE.get(AGE.put(u64::from(self.age).wrapping_sub(AGE.get(word))));
        let worth = |word| match is_for(word, key) {
            true => i64::MIN,
            false if word == 0 => i64::MIN + 1,
            false => DEPTH.get(word) as i64 - 16 * searches_ago(word) as i64,
        };
        let slots = self.bucket(key).iter().map(|slot| (slot, slot.load(Relaxed)));
        let (slot, old) = slots.min_by_key(|&(_, word)| worth(word)).expect("a bucket has slots");

        let depth = ((entry.depth.0 + DEPTH_STEP - 1) / DEPTH_STEP).clamp(0, 255) as u64;
        let mut best = entry.best.map_or(0, |cell| cell.index() as u64 + 1);
        if is_for(old, key) {
            let is_final = entry.bound == Bound::Exact || entry.score.is_decisive();
            let is_outdone = !is_final && searches_ago(old) == 0 && DEPTH.get(old) > depth + 12;
            if is_outdone
                || Entry::unpack(old).is_some_and(|old| old.is_proof() && !entry.is_proof())
            {
                return;
            }
            best = if best == 0 { BEST.get(old) } else { best };
        }
        let word = CHECK.put(key.0)
            | SCORE.put((entry.score + Score::INFINITE.0).0 as u64)
            | BEST.put(best)
            | DEPTH.put(depth)
            | BOUND.put(entry.bound as u64)
            | AGE.put(u64::from(self.age));
        slot.store(word, Relaxed);
    }
}

fn is_for(word: u64, key: Key) -> bool {
    CHECK.get(word ^ key.0) == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(plies: i32) -> Entry {
        Entry { score: Score(-7), bound: Bound::Lower, depth: Depth::plies(plies), best: None }
    }

    #[test]
    fn extreme_entries_come_back_whole() {
        let buckets = [Bucket::default()];
        let table = Table::new(&buckets, 255);
        for (score, index) in [(Score::win_in(1), 0), (Score::loss_in(2), 1023)] {
            let best = Some(Cell::from_index(index));
            let stored = Entry { score, bound: Bound::Exact, best, ..entry(63) };
            table.store(Key(u64::MAX), stored);
            assert_eq!(table.probe(Key(u64::MAX)), Some(stored));
        }
        assert_eq!(table.probe(Key(0)), None);
    }

    #[test]
    fn a_bound_on_the_length_of_a_win_does_not_replace_its_proof() {
        let buckets = [Bucket::default()];
        let table = Table::new(&buckets, 0);
        let proof = Entry { score: Score::win_in(21), ..entry(2) };
        table.store(Key(1), proof);
        table.store(Key(1), Entry { score: Score::win_in(9), bound: Bound::Upper, ..entry(9) });
        assert_eq!(table.probe(Key(1)), Some(proof));
        let faster = Entry { score: Score::win_in(11), ..proof };
        table.store(Key(1), faster);
        assert_eq!(table.probe(Key(1)), Some(faster));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let buckets = [Bucket::default()];
        let table = Table::new(&buckets, 0);
        for (key, plies) in [(1, 5), (2, 2), (3, 9), (4, 4), (5, 1)] {
            table.store(Key(key), entry(plies));
        }
        let kept: Vec<_> = (1..=5).filter(|&key| table.probe(Key(key)).is_some()).collect();
        assert_eq!(kept, [1, 3, 4, 5]);
    }
}
