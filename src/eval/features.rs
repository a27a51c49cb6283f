//! Which weight stands for what: each function here gives an index into [`Tables`].
//!
//! [`Tables`]: super::Tables

use crate::position::{Combo, Position};

/// Whose combo, or whose last move, a weight is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Mover,
    Waiter,
}

impl Role {
    pub(crate) const BOTH: [Self; 2] = [Self::Mover, Self::Waiter];

    /// How many plies ago this side last moved.
    pub(crate) fn plies_since_move(self) -> usize {
        2 - self as usize
    }
}

/// Whether the side to move chooses freely, or among the defences to a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stance {
    Free,
    Defending,
}

impl Stance {
    pub(crate) const BOTH: [Self; 2] = [Self::Free, Self::Defending];
}

/// Two moves this many columns or rows apart count as unrelated.
const FAR: usize = 5;
const NEARNESSES: usize = FAR * FAR;

const VALUES: usize = 0;
const INITIATIVES: usize = VALUES + 2 * Combo::CODES;
const POLICIES: usize = INITIATIVES + 512;
const NEARNESS: usize = POLICIES + 4 * Combo::CODES;
pub(crate) const COUNT: usize = NEARNESS + 4 * NEARNESSES;

/// The weights of a score are this much finer than its units, since a hundred of them add up.
pub(crate) const VALUE_PER_SCORE: i32 = 8;
/// A policy logit of this size multiplies a move's odds of being the best by e.
pub(crate) const POLICY_PER_LOGIT: f32 = 64.0;

/// Whether a weight is part of a position's score, rather than of a move's policy.
#[cfg(feature = "tools")]
pub(crate) fn is_for_score(feature: usize) -> bool {
    feature < POLICIES
}

/// What an empty cell with this code adds to the score of the side that has it.
pub(crate) fn value(code: usize, role: Role) -> usize {
    VALUES + 2 * code + role as usize
}

/// What the kinds of threat at hand add. The mover's open four and any five end the search before
/// it asks for a static evaluation, so they have no bits.
pub(crate) fn initiative(position: &Position) -> usize {
    let (own, opposing) = (position.own_threats().kinds(), position.opposing_threats().kinds());
    INITIATIVES + own % 16 * 32 + opposing % 32
}

/// A move's policy for the combo that it makes (`Mover`) or takes away (`Waiter`).
pub(crate) fn policy(code: usize, role: Role, stance: Stance) -> usize {
    POLICIES + (2 * stance as usize + role as usize) * Combo::CODES + code
}

/// A move's policy for lying so many columns and rows from one side's last move.
pub(crate) fn nearness((dx, dy): (usize, usize), role: Role, stance: Stance) -> Option<usize> {
    let table = NEARNESS + (2 * stance as usize + role as usize) * NEARNESSES;
    (dx.max(dy) < FAR).then(|| table + dx.max(dy) * FAR + dx.min(dy))
}
