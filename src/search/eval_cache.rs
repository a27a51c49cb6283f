//! Static evaluations that have been worked out before. Deepening and re-searches meet most
//! positions again, and a hit spares the network's sums too, since they catch up only on demand.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bit_field::BitField;
use super::memory::prefetch;
use crate::eval::{Score, Uncertainty};
use crate::position::Key;

/// The key's low bits; its high bits choose the slot.
const CHECK: BitField = BitField::first(30);
/// Never 0 in a slot that is in use.
const SCORE: BitField = CHECK.then(14);
const FALL: BitField = SCORE.then(10);
const RISE: BitField = FALL.then(10);
/// Added to make each positive.
const SCORE_BIAS: i32 = 1 << 13;
const UNCERTAINTY_BIAS: i32 = Uncertainty::USUAL_ERROR;

/// One atomic word a position, shared by all threads. The latest always replaces.
#[derive(Clone, Copy)]
pub(super) struct EvalCache<'a>(pub(super) &'a [AtomicU64]);

impl EvalCache<'_> {
    #[inline]
    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.place_among(self.0.len())]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.slot(key));
    }

    #[inline]
    pub(super) fn get_or_insert_with(
        &self,
        key: Key,
        evaluate: impl FnOnce() -> (Score, Uncertainty),
    ) -> (Score, Uncertainty) {
        let slot = self.slot(key);
        let word = slot.load(Relaxed);
        if CHECK.get(word ^ key.0) == 0 && word != 0 {
            let [fall, rise] = [FALL, RISE].map(|field| field.get(word) as i32 - UNCERTAINTY_BIAS);
            return (Score(SCORE.get(word) as i32 - SCORE_BIAS), Uncertainty { fall, rise });
        }
        let (score, uncertainty) = evaluate();
        let word = CHECK.put(key.0)
            | SCORE.put((score.0 + SCORE_BIAS) as u64)
            | FALL.put((uncertainty.fall + UNCERTAINTY_BIAS) as u64)
            | RISE.put((uncertainty.rise + UNCERTAINTY_BIAS) as u64);
        slot.store(word, Relaxed);
        (score, uncertainty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extreme_evaluations_come_back_whole_and_only_for_their_key() {
        let slots = [AtomicU64::new(0)];
        let (least, most) = (-Uncertainty::USUAL_ERROR, 3 * Uncertainty::USUAL_ERROR);
        for (key, value, fall, rise) in [(0, i32::MIN, least, most), (1, i32::MAX, most, least)] {
            let stored = (Score::from_eval(value), Uncertainty { fall, rise });
            assert_eq!(EvalCache(&slots).get_or_insert_with(Key(key), || stored), stored);
            assert_eq!(EvalCache(&slots).get_or_insert_with(Key(key), || panic!("a miss")), stored);
        }
    }
}
