//! The moves that a Yixin client keeps the engine from.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use crate::game::{Colour, Point, Situation, Square};

/// Yixin-Board blocks all replies but one by some 500 paths.
const MOST_PATHS: usize = 10_000;

#[derive(Default)]
pub(super) struct Blocks {
    /// In every position.
    pub(super) points: BTreeSet<Point>,
    /// The last move of each is blocked in the position that the others lead to, in any order.
    pub(super) paths: BTreeSet<Vec<Point>>,
}

impl Blocks {
    pub(super) fn add_path(&mut self, path: Vec<Point>) -> Result<()> {
        ensure!(self.paths.len() < MOST_PATHS, "{MOST_PATHS} paths are blocked already");
        self.paths.insert(path);
        Ok(())
    }

    pub(super) fn at(&self, Situation { board, .. }: &Situation) -> Vec<Point> {
        let stones = board.stone_count();
        let last_of = |path: &Vec<Point>| {
            let (&last, before) = path.split_last().filter(|(_, before)| before.len() == stones)?;
            let mut moves = before.iter().zip(Colour::BOTH.into_iter().cycle());
            moves.all(|(&point, colour)| board.get(point) == Square::Stone(colour)).then_some(last)
        };
        let blocked = self.points.iter().copied().chain(self.paths.iter().filter_map(last_of));
        blocked.filter(|&point| board.size().contains(point)).collect()
    }
}
