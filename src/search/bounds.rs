//! What limits one node: its window of scores and its depth.

use std::ops::{Add, Neg, Sub};

use crate::eval::Score;

/// Scores matter only between `alpha` and `beta`, both left out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// Asks only whether the score is above `alpha`.
    pub(super) fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }
}

/// The window as the opponent sees it.
impl Neg for Window {
    type Output = Self;

    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// Knuth and Moore's types: what a node is expected to do, if the moves are well ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeType {
    /// It is on the principal variation.
    Pv,
    /// It fails high.
    Cut,
    /// It fails low, after all its moves.
    All,
}

impl NodeType {
    pub(super) fn of_first_child(self) -> Self {
        match self {
            Self::Pv => Self::Pv,
            Self::Cut => Self::All,
            Self::All => Self::Cut,
        }
    }
}

/// How much is left to search, in sixteenths of a ply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth(pub(super) i32);

impl Depth {
    pub(super) const ZERO: Self = Self(0);
    pub(super) const PLY: Self = Self(16);

    pub(super) const fn plies(count: i32) -> Self {
        Self(count * Self::PLY.0)
    }

    /// `per_ply` for each ply of this depth.
    pub(super) fn times(self, per_ply: i32) -> i32 {
        self.0 * per_ply / Self::PLY.0
    }
}

impl Add for Depth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Depth {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
