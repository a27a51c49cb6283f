//! What a position is worth, and how sure that is.

use crate::eval::Score;
#[cfg(feature = "study")]
use crate::game::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    /// For the side to move. Decisive only in a proof.
    pub(crate) score: Score,
    /// In plies. That of a win or a loss is its length, or 0 where that is unknown.
    pub(crate) depth: u32,
    pub(crate) basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// The position only lies in the line that a search expected.
    Expected,
    AtMost,
    AtLeast,
    Estimate,
    /// Another program's or a person's mark of a win, a loss or a draw.
    Imported,
    /// Quinta's own.
    Proof,
}

impl Value {
    /// What a search of `depth` found, whose decisive scores are proofs.
    pub(crate) fn searched(score: Score, depth: u32) -> Self {
        match score.plies_to_end() {
            Some(plies) => Self { score, depth: plies as u32, basis: Basis::Proof },
            None => Self { score, depth, basis: Basis::Estimate },
        }
    }

    /// A mark that the side to move wins or loses in so many `plies`.
    pub(super) fn imported(is_win: bool, plies: u32) -> Self {
        // With no length, it ranks as the slowest.
        let loss = Score::loss_in(if plies == 0 { 1000 } else { plies as usize }).unproved();
        Self { score: if is_win { -loss } else { loss }, depth: plies, basis: Basis::Imported }
    }

    /// Whether it says what the position is worth, and not just on which side of a score.
    pub(crate) fn is_firm(&self) -> bool {
        matches!(self.basis, Basis::Estimate | Basis::Imported | Basis::Proof)
    }

    /// Whether it is a proof or a mark, which no depth of search improves on.
    pub(crate) fn is_final(self) -> bool {
        matches!(self.basis, Basis::Imported | Basis::Proof)
    }

    /// Whether a move of this value is as good as its `position`, though both scores were rounded.
    pub(crate) fn matches(self, position: Self) -> bool {
        self.score + 2 >= position.score
    }

    pub(crate) fn is_won(self) -> bool {
        self.is_final() && (-self.score).is_hopeless()
    }

    pub(crate) fn is_lost(self) -> bool {
        self.is_final() && self.score.is_hopeless()
    }

    /// `W`, `L`, `D` or a win rate, to stand on a point of the board. `None` unless it is firm.
    #[cfg(feature = "study")]
    pub(crate) fn label(self, rule: Rule) -> Option<String> {
        self.is_firm().then(|| match self.basis {
            Basis::Imported if self.score.is_open() => "D".to_owned(),
            Basis::Imported | Basis::Proof => if self.is_lost() { "L" } else { "W" }.to_owned(),
            _ => format!("{:.0}%", (100.0 * self.score.win_rate(rule)).clamp(1.0, 99.0)),
        })
    }

    /// The same, as the value of the move that led here.
    pub(super) fn before_move(self) -> Self {
        let basis = match self.basis {
            Basis::AtMost => Basis::AtLeast,
            Basis::AtLeast => Basis::AtMost,
            same => same,
        };
        let is_unknown = self.basis == Basis::Imported && self.depth == 0;
        Self {
            score: (-self.score).seen_later(-1),
            depth: self.depth + u32::from(!is_unknown),
            basis,
        }
    }

    /// A shallower result never replaces a deeper one, nor an estimate a mark or a proof.
    #[cfg(feature = "study")]
    pub(crate) fn replaces(self, old: Self) -> bool {
        let rank = |value: Self| match value.basis {
            Basis::Expected => (0, i64::from(value.depth), false),
            Basis::AtMost | Basis::AtLeast | Basis::Estimate => {
                (1, value.depth.into(), value.is_firm())
            }
            Basis::Imported => (2, (value.depth > 0).into(), true),
            // Each proof's length is the most that the win takes.
            Basis::Proof => (3, -i64::from(value.depth), true),
        };
        rank(self) >= rank(old)
    }
}
