//! Problems from games: positions in which the side to move wins by force.

use anyhow::Result;

use crate::engine::Interrupt;
use crate::engine::analysis::win_within;
use crate::engine::canonical::Canonical;
use crate::game::{Colour, Game, Point, Rule, Size, Square};
use crate::record::{GameInfo, NodeId, ReadOptions, Record, read_collection};

/// In plies. Making an open four is no puzzle.
const SHORTEST_SOLUTION: usize = 5;

pub(crate) struct Puzzle {
    /// The position as set-up stones, and the solution as its main line.
    pub(crate) record: Record,
    /// The same for a position however it is turned: its rule, board, mover and stones.
    pub(crate) identity: (Rule, Size, Colour, [Vec<Point>; 2]),
}

/// Those that `scripts/make-puzzles` made, the shortest wins first.
pub(crate) fn built_in_puzzles() -> Vec<Record> {
    let mut puzzles = Vec::new();
    let read = read_collection(include_bytes!("puzzles.sgf"), ReadOptions::default(), |entry| {
        entry.map(|(record, _)| puzzles.push(record))
    });
    read.expect("built-in puzzles");
    puzzles
}

/// A puzzle from each position of the main line where a side first has a win that the solver
/// proves within `nodes`. If that side lets the win go and gets another, that is a puzzle too.
pub(crate) fn find_puzzles(record: &Record, nodes: u64, stop: &Interrupt) -> Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    for mut stretch in record.stretches()? {
        let moves = stretch.game.moves().to_vec();
        let game = &mut stretch.game;
        while game.undo().is_some() {}
        let mut was_winning = [false; 2];
        for ply in 0..=moves.len() {
            if game.outcome().is_some() || stop.is_stopped() {
                break;
            }
            let win = win_within(game, nodes, stop);
            let is_new = !std::mem::replace(&mut was_winning[ply % 2], win.is_some());
            let solution = win.filter(|line| is_new && line.len() >= SHORTEST_SOLUTION);
            puzzles.extend(solution.map(|line| puzzle(record, stretch.first + ply, game, &line)));
            moves.get(ply).map(|&point| game.play(point)).transpose()?;
        }
    }
    Ok(puzzles)
}

fn puzzle(source: &Record, ply: usize, game: &Game, solution: &[Point]) -> Puzzle {
    let (situation, mover) = (game.situation(), game.to_move());
    let mut record = Record::from(&Game::starting_from(situation.clone()));
    record.tree = solution.iter().copied().collect();
    record.tree.notes_mut(NodeId::ROOT).comment = format!("{mover} to play and win.");
    let comment = format!("From the position after move {ply}.");
    record.info = GameInfo { comment, ..source.info.clone() };
    let board = Canonical::of(situation, &[]).situation(situation).board;
    let stones = Colour::BOTH.map(|colour| board.points_with(Square::Stone(colour)).collect());
    Puzzle { record, identity: (game.rule(), board.size(), mover, stones) }
}
