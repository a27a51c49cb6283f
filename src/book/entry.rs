//! What the file holds for one position, and the value that it stands for.

use super::{Basis, Value};
use crate::eval::Score;

/// Absent fields are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// For the side that has just moved: `w`, `l`, `d`, `x` or a user's own.
    pub(super) label: u8,
    /// For the side to move.
    pub(super) score: i16,
    /// The depth times 4, plus the index of the basis in [`BOUNDS`].
    pub(super) depth_and_bound: i16,
    pub(super) text: Box<[u8]>,
}

#[cfg(feature = "study")]
pub(super) const NO_LABEL: u8 = 0xff;

const BOUNDS: [Basis; 4] = [Basis::Expected, Basis::AtMost, Basis::AtLeast, Basis::Estimate];
/// No search goes so deep, so it tells Quinta's proofs from other programs' marks.
const PROOF_DEPTH: u32 = 1000;
/// The file's score for a win is this less its plies, and above `MATE - LONGEST_MATE`.
const MATE: i32 = 30_000;
const LONGEST_MATE: u32 = 500;
/// In the file, a score of this size multiplies the odds by e.
const UNITS_PER_LOGIT: f64 = 200.0;
/// Under every rule, since stored books depend on it. Other programs have no Caro.
const TO_OUR_UNITS: f64 = Score::UNITS_PER_SHOWN_LOGIT / UNITS_PER_LOGIT;

impl Entry {
    pub(super) fn is_barred(&self) -> bool {
        self.label.eq_ignore_ascii_case(&b'x')
    }

    /// Where its score is that of a mate.
    pub(super) fn plies_to_end(&self) -> Option<u32> {
        Some((MATE - i32::from(self.score).abs()).max(0) as u32).filter(|&it| it < LONGEST_MATE)
    }

    pub(super) fn value(&self) -> Option<Value> {
        let score = i32::from(self.score);
        let depth = (self.depth_and_bound >> 2).max(0) as u32;
        let basis = BOUNDS[(self.depth_and_bound & 3) as usize];
        let plies = self.plies_to_end();
        let mate = |is_win| plies.filter(|_| is_win == (score > 0));
        let is_win = match self.label.to_ascii_lowercase() {
            b'w' => false,
            b'l' => true,
            b'd' => return Some(Value { score: Score::DRAW, depth: 0, basis: Basis::Imported }),
            _ if plies.is_some() && basis == Basis::Estimate => score > 0,
            _ if basis == Basis::Expected && depth == 0 => return None,
            _ => {
                let score = Score::from_eval((f64::from(score) * TO_OUR_UNITS).round() as i32);
                return Some(Value { score, depth, basis });
            }
        };
        Some(match mate(is_win) {
            Some(plies) if depth == PROOF_DEPTH => {
                let win = Score::win_in(plies as usize);
                Value::searched(if is_win { win } else { -win }, plies)
            }
            plies => Value::imported(is_win, plies.unwrap_or(0)),
        })
    }

    /// Whether its label is a user's, and no result.
    #[cfg(feature = "study")]
    pub(super) fn has_own_label(&self) -> bool {
        !matches!(self.label.to_ascii_lowercase(), 0 | NO_LABEL | b'w' | b'l' | b'd')
    }

    /// A user's own label stays, unless `value` is a mark that only a label can hold.
    #[cfg(feature = "study")]
    pub(super) fn set_value(&mut self, Value { score, depth, basis }: Value) {
        let is_decided = matches!(basis, Basis::Proof | Basis::Imported) && !score.is_open();
        let (label, number) = match basis {
            _ if is_decided => {
                let is_known = basis == Basis::Proof || depth > 0;
                let size = if is_known { MATE - depth.min(LONGEST_MATE - 1) as i32 } else { 0 };
                (if score.0 > 0 { b'l' } else { b'w' }, size * score.0.signum())
            }
            Basis::Imported => (b'd', 0),
            _ => (NO_LABEL, (f64::from(Score::from_eval(score.0).0) / TO_OUR_UNITS).round() as i32),
        };
        let needs_label = basis == Basis::Imported && number == 0;
        if needs_label && self.is_barred() {
            return;
        }
        if needs_label || !self.has_own_label() {
            self.label = label;
        }
        let depth = match basis {
            Basis::Proof => PROOF_DEPTH,
            Basis::Imported => 0,
            _ => depth.min(PROOF_DEPTH - 1),
        };
        let bound = BOUNDS.iter().position(|&it| it == basis).unwrap_or(3);
        (self.score, self.depth_and_bound) = (number as i16, (4 * depth) as i16 + bound as i16);
    }
}
