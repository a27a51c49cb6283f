//! Moves that have been rated before. A position that is searched again is spared the network,
//! which takes a quarter of the search's time to rate moves.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bit_field::BitField;
use super::memory::prefetch;
use super::picker::Ranked;
use crate::position::{Cell, Key};

/// A cache line: a head, and four moves in each other word.
pub(super) type Slot = [AtomicU64; 1 + MOVE_WORDS];
const MOVE_WORDS: usize = 7;
pub(super) const MOST_MOVES: usize = 4 * MOVE_WORDS;

/// The key's low bits, mixed with the moves: so a slot that two threads wrote at once fits no key.
const CHECK: BitField = BitField::first(44);
const COUNT: BitField = CHECK.then(5);
const MARGIN: BitField = COUNT.then(15);

/// A move is its cell, and above that how many of these steps its policy is below the best one's.
const POLICY_STEP: i32 = 8;
const CELL_BITS: u32 = Cell::COUNT.ilog2();
const MOST_STEPS: i32 = (u16::MAX >> CELL_BITS) as i32;

/// Shared by all threads. The latest always replaces.
#[derive(Clone, Copy)]
pub(super) struct PolicyCache<'a>(pub(super) &'a [Slot]);

impl PolicyCache<'_> {
    #[inline]
    fn slot(&self, key: Key) -> &Slot {
        &self.0[key.place_among(self.0.len())]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.slot(key));
    }

    /// Writes to `room` the moves that were stored with at least this `margin`, and counts them.
    /// The best one's policy is 0.
    #[inline]
    pub(super) fn recall(&self, key: Key, margin: i32, room: &mut [Ranked]) -> Option<usize> {
        let [head, words @ ..] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        let count = COUNT.get(head) as usize;
        if CHECK.get(head ^ check(key, words)) != 0
            || count == 0
            || (MARGIN.get(head) as i32) < margin
        {
            return None;
        }
        let codes: [u16; MOST_MOVES] = pulp::cast(words);
        for (ranked, &code) in room.iter_mut().zip(codes.get(..count)?) {
            let policy = -i32::from(code >> CELL_BITS) * POLICY_STEP;
            *ranked = Ranked::new(Cell::from_index(code.into()), policy);
        }
        Some(count)
    }

    /// Keeps the best of `moves`, and may reorder them. `margin` is that of their shortlist.
    #[inline]
    pub(super) fn store(&self, key: Key, margin: i32, moves: &mut [Ranked]) {
        if moves.len() > MOST_MOVES {
            moves.select_nth_unstable_by(MOST_MOVES, |a, b| b.cmp(a));
        }
        let moves = &moves[..moves.len().min(MOST_MOVES)];
        let Some(top) = moves.iter().copied().max().map(Ranked::policy) else { return };
        let mut codes = [0_u16; MOST_MOVES];
        for (code, ranked) in codes.iter_mut().zip(moves) {
            let steps = ((top - ranked.policy() + POLICY_STEP / 2) / POLICY_STEP).min(MOST_STEPS);
            *code = (steps as u16) << CELL_BITS | ranked.cell().index() as u16;
        }
        let (words, [head, rest @ ..]) = (pulp::cast(codes), self.slot(key));
        let (count, margin) = (COUNT.put(moves.len() as u64), MARGIN.put(margin.max(0) as u64));
        head.store(CHECK.put(check(key, words)) | count | margin, Relaxed);
        rest.iter().zip(words).for_each(|(place, word)| place.store(word, Relaxed));
    }
}

#[inline]
fn check(key: Key, words: [u64; MOVE_WORDS]) -> u64 {
    let mixed = words.into_iter().fold(0_u64, |mixed, word| mixed.rotate_left(7) ^ word);
    key.0 ^ mixed ^ mixed >> 32
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::testing::rng;

    #[test]
    fn the_best_moves_come_back_only_for_their_key_and_margin() {
        let (slots, mut rng, mut room) = ([Slot::default()], rng(1), [Ranked::default(); 64]);
        let cache = PolicyCache(&slots);
        assert_eq!(cache.recall(Key(0), 0, &mut room), None);
        for count in 1..=64 {
            let ranked =
                |n| Ranked::new(Cell::from_index(16 * n + 15), rng.random_range(-300..300));
            let (mut moves, key): (Vec<_>, _) =
                ((0..count).map(ranked).collect(), Key(rng.random()));
            cache.store(key, 400, &mut moves);
            assert_eq!(cache.recall(Key(key.0 ^ 1), 400, &mut room), None);
            assert_eq!(cache.recall(key, 401, &mut room), None);
            assert_eq!(cache.recall(key, 400, &mut room), Some(count.min(MOST_MOVES)));
            moves.sort_by(|a, b| b.cmp(a));
            for stored in moves.iter().take(MOST_MOVES) {
                let recalled =
                    room[..count.min(MOST_MOVES)].iter().find(|r| r.cell() == stored.cell());
                let gap = (moves[0].policy() - stored.policy()).min(MOST_STEPS * POLICY_STEP);
                assert!((recalled.unwrap().policy() + gap).abs() <= POLICY_STEP / 2);
            }

            slots[0][1 + count % MOVE_WORDS].fetch_xor(1 << (count - 1), Relaxed);
            assert_eq!(cache.recall(key, 400, &mut room), None, "a torn slot");
        }
    }
}
