//! Makes lists of balanced openings, no two of them alike.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::schedule::mix;
use crate::engine::balanced_opening;
use crate::game::{Point, Rule, Situation, Size, Symmetry};

/// After this many repeats in a row, the board has no more openings to give.
const MOST_REPEATS: usize = 200;

pub(crate) struct OpeningRecipe {
    pub(crate) size: Size,
    pub(crate) rule: Rule,
    pub(crate) stones: RangeInclusive<usize>,
    pub(crate) seed: u64,
    /// Of the search that judges an opening.
    pub(crate) nodes: u64,
}

impl OpeningRecipe {
    /// `count` openings, none of them a turn, a mirror image or another move order of another or of
    /// one in `avoid`. The number of threads changes nothing.
    pub(crate) fn make(&self, count: usize, avoid: &[Vec<Point>]) -> Result<Vec<Vec<Point>>> {
        let style = ProgressStyle::with_template("{bar:20} {pos}/{len}  {eta} left")?;
        let bar = ProgressBar::new(count as u64).with_style(style);
        let mut seen: HashSet<_> = avoid.iter().map(|moves| shape(moves, self.size)).collect();
        let (mut openings, mut tried, mut repeats) = (Vec::new(), 0, 0);
        while openings.len() < count {
            let batch = tried..tried + count - openings.len();
            tried = batch.end;
            let found = batch.into_par_iter().map(|index| self.candidate(index));
            for moves in found.inspect(|_| bar.inc(1)).collect::<Vec<_>>() {
                if seen.insert(shape(&moves, self.size)) {
                    openings.push(moves);
                    repeats = 0;
                } else {
                    repeats += 1;
                }
                let made = openings.len();
                ensure!(repeats < MOST_REPEATS, "found only {made} different openings: add stones");
            }
            bar.set_position(openings.len() as u64);
        }
        bar.finish_and_clear();
        Ok(openings)
    }

    fn candidate(&self, index: usize) -> Vec<Point> {
        let stones = self.stones.start() + index % self.stones.clone().count();
        balanced_opening(
            &Situation::new(self.size, self.rule),
            stones,
            mix(self.seed, index as u64),
            self.nodes,
        )
    }
}

/// The same for all openings that leave the same position, however it is turned.
fn shape(moves: &[Point], size: Size) -> Vec<(usize, Point)> {
    let turned = |symmetry: Symmetry| {
        let stone = |(index, &point)| (index % 2, symmetry.point(point, size));
        let mut stones: Vec<_> = moves.iter().enumerate().map(stone).collect();
        stones.sort();
        stones
    };
    let symmetries = Symmetry::all().filter(|symmetry| symmetry.size(size) == size);
    symmetries.map(turned).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arena::config::built_in;
    use crate::game::testing::points;
    use crate::record::read_openings;

    #[test]
    fn a_shape_ignores_turns_and_move_order_but_not_colour() {
        let shape = |moves| shape(&points(moves), Size::default());
        assert_eq!(shape("1,2 3,4 5,6"), shape("6,9 4,11 2,13"));
        assert_ne!(shape("1,2 3,4 5,6"), shape("3,4 1,2 5,6"));
    }

    #[test]
    fn no_built_in_opening_stands_twice_or_breaks_a_rule() {
        for (side, total) in [(15, 750), (20, 375)] {
            let size = Size::new(side, side).unwrap();
            let text = ["report", "tuning"].map(|set| built_in::openings(set, side).unwrap());
            for rule in Rule::ALL {
                let openings = read_openings(&text.concat(), size, rule).unwrap();
                let shapes: HashSet<_> = openings.iter().map(|moves| shape(moves, size)).collect();
                assert_eq!((openings.len(), shapes.len()), (total, total));
            }
        }
    }
}
