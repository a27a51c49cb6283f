//! Which positions a book should have searched next: drop-out expansion. A line's cost is what its
//! moves give away beside the best ones, plus a little for each ply. The cheapest lines grow first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::book::{Basis, Book, BookMove, Key, Value};
use crate::engine::Line;
use crate::game::{Game, Point};

/// In units of score. More makes the book broader and less deep.
const PLY_COST: i32 = 30;
/// A position beyond this is decided for all practical purposes, so other lines matter more.
const LOPSIDED: i32 = 600;

/// A search for the best moves of a position that the book has no value for.
pub(crate) struct Sprout {
    pub(crate) game: Game,
    /// The moves that it has one for.
    pub(crate) excluded: Vec<Point>,
}

/// All else that it needs is in the book, so growth can stop and resume at any time.
#[derive(Default)]
pub(crate) struct Growth {
    /// Positions whose other moves are not worth a search.
    exhausted: HashSet<Key>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// Look at the position after these moves.
    Visit(Vec<Point>),
    /// Find it further moves, of which none is likely to be better than its worst.
    Widen(Vec<Point>, Vec<Point>),
}

impl Growth {
    /// The most important searches below `root`: at least `least` if there are so many, and more in
    /// a large book, so that walking it stays a small part of the work.
    pub(crate) fn sprouts(&self, book: &Book, root: &Game, least: usize) -> Vec<Sprout> {
        let game_after = |moves: &[Point]| {
            let mut game = root.clone();
            moves.iter().try_for_each(|&point| game.play(point)).ok()?;
            game.outcome().is_none().then_some(game)
        };
        let (mut sprouts, mut seen) = (Vec::new(), HashSet::new());
        let mut steps = BinaryHeap::from([Reverse((0, Step::Visit(Vec::new())))]);
        while let Some(Reverse((cost, step))) =
            steps.pop().filter(|_| sprouts.len() < least + seen.len() / 20)
        {
            match step {
                Step::Widen(moves, excluded) => {
                    sprouts.extend(game_after(&moves).map(|game| Sprout { game, excluded }));
                }
                Step::Visit(moves) => {
                    let Some(game) = game_after(&moves) else { continue };
                    let key = Key::of(game.situation()).filter(|key| seen.insert(key.clone()));
                    let next =
                        key.into_iter().flat_map(|key| self.steps_from(book, &game, &key, &moves));
                    steps.extend(next.map(|(more, step)| Reverse((cost + more, step))));
                }
            }
        }
        sprouts
    }

    /// Each with what it adds to the line's cost.
    fn steps_from(&self, book: &Book, game: &Game, key: &Key, moves: &[Point]) -> Vec<(i32, Step)> {
        let known = searched_moves(book, game);
        let has_win = known.iter().any(|(_, value)| value.is_won());
        if has_win || book.value(game.situation()).is_some_and(|value| value.score.is_loss()) {
            return Vec::new();
        }
        let open = known.iter().filter(|(known, value)| !value.is_final() && !known.is_barred);
        let best = open.clone().next().map_or(0, |(_, value)| value.score.0);
        let costs = open.map(|(known, value)| {
            let excess = (value.score.0.abs() - LOPSIDED).max(0) / 8;
            (best - value.score.0 + excess + PLY_COST, known.point)
        });
        let mut steps: Vec<_> =
            costs.map(|(cost, point)| (cost, Step::Visit([moves, &[point]].concat()))).collect();
        if !self.exhausted.contains(key) {
            let worst = steps.iter().map(|(cost, _)| *cost).max().unwrap_or(0);
            let excluded = known.iter().map(|(known, _)| known.point).collect();
            steps.push((worst, Step::Widen(moves.to_vec(), excluded)));
        }
        steps
    }

    /// Takes the `lines` that the search of `sprout` found.
    pub(crate) fn learn(&mut self, book: &mut Book, sprout: &Sprout, lines: &[Line]) {
        let Sprout { game, excluded } = sprout;
        let is_new = |line: &&Line| line.depth > 0 && !excluded.contains(&line.moves[0]);
        let mut lines: Vec<_> = lines.iter().filter(is_new).cloned().collect();
        let is_hopeless = lines.iter().all(|line| line.score.is_hopeless());
        // With the moves that were kept from it, the search tells what the position is worth.
        let mut kept = searched_moves(book, game);
        kept.retain(|(known, _)| excluded.contains(&known.point));
        let is_whole = kept.len() == excluded.len()
            && kept.iter().all(|(_, value)| matches!(value.basis, Basis::Estimate | Basis::Proof));
        if let Some((best, Value { score, depth, .. })) = kept.first().filter(|_| is_whole)
            && lines.first().is_some_and(|line| *score > line.score)
        {
            lines.insert(0, Line { moves: vec![best.point], score: *score, depth: *depth });
        }
        book.learn(game, &lines, is_whole);
        if is_hopeless || searched_moves(book, game).len() <= excluded.len() {
            self.exhausted.extend(Key::of(game.situation()));
        }
    }
}

/// The legal moves that have more than an expectation for a value, the best first.
fn searched_moves(book: &Book, game: &Game) -> Vec<(BookMove, Value)> {
    book.valued_moves(game.situation())
        .filter(|(_, value)| value.basis != Basis::Expected)
        .collect()
}
