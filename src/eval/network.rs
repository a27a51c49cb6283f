//! The kinds of network, and what the evaluator asks of each.

use super::layer::VALUES;
use super::{ThreatNet, TileNet, VectorPath};
use crate::position::{Cell, Position};

/// Corrects the score and the policy of the tables that it was trained for.
#[derive(Clone)]
pub(crate) enum Network {
    Threats(Box<ThreatNet>),
    Tiles(Box<TileNet>),
}

/// A network's state along one [`Position`]. It notices new moves by itself, but must be told of
/// each undo. `value` is the tables' score.
pub(super) trait Follower {
    fn follow_undo(&mut self, position: &Position);

    /// In units of a score.
    fn values(&mut self, position: &Position, value: i32, path: VectorPath) -> [i32; VALUES];

    /// The correction to each empty cell's policy.
    fn policy(&mut self, position: &Position, value: i32, path: VectorPath)
    -> impl Fn(Cell) -> i32;
}

/// Leaves the tables' opinion as it is.
pub(super) struct NoNetwork;

impl Follower for NoNetwork {
    fn follow_undo(&mut self, _: &Position) {}

    #[inline(always)]
    fn values(&mut self, _: &Position, _: i32, _: VectorPath) -> [i32; VALUES] {
        [0; _]
    }

    #[inline(always)]
    fn policy(&mut self, _: &Position, _: i32, _: VectorPath) -> impl Fn(Cell) -> i32 {
        |_| 0
    }
}
