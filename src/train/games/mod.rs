//! Self-play games, and their file. `docs/training-formats.md` gives its layout.
//!
//! A `recipe` heads the file. Then come `blocks` with checksums, each of which holds games as
//! compressed `columns` of small numbers: moves by their `ranking`, and `score_levels`.

mod blocks;
mod columns;
mod file;
mod ranking;
mod recipe;
mod score_levels;
#[cfg(test)]
mod tests;
mod version_1;

pub(super) use file::{GameFile, GameWriter};
pub(super) use recipe::{MAGIC, Recipe};
pub(super) use score_levels::rounded;

use anyhow::{Result, ensure};

use crate::engine::Score;
use crate::game::{Colour, Game, Outcome, Point, Rule, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveKind {
    /// Part of the opening: the position was not searched.
    Opening,
    /// The search's best move.
    Best,
    /// Another move, so that the games also visit positions that good play avoids.
    Exploration,
    /// The only move that does not lose. It has no score worth keeping.
    Forced,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub(super) point: Point,
    pub(super) kind: MoveKind,
    /// The search's score for the mover, before the move.
    pub(super) score: Score,
}

impl Turn {
    pub(super) fn of_opening(point: Point) -> Self {
        Self { point, kind: MoveKind::Opening, score: Score::DRAW }
    }

    /// Whether the move is one to learn. In a lost position the search merely plays for time.
    pub(super) fn is_choice(&self) -> bool {
        self.kind != MoveKind::Exploration && !self.score.is_hopeless()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PlayedGame {
    pub(super) number: u32,
    pub(super) size: Size,
    pub(super) rule: Rule,
    pub(super) outcome: Outcome,
    pub(super) turns: Vec<Turn>,
    /// A file tells it for all its games, in its recipe.
    pub(super) judge: Judge,
}

/// Whose moves and scores a game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Judge {
    Engine,
    Teacher,
    /// A short search from inside a larger one. Such a game has no outcome of its own, and no file.
    Tree,
}

/// By their codes in a file.
const OUTCOMES: [Outcome; 3] =
    [Outcome::Draw, Outcome::Win(Colour::Black), Outcome::Win(Colour::White)];

impl PlayedGame {
    fn outcome_code(&self) -> u8 {
        OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count() as u8
    }

    /// Refuses what self-play cannot have written.
    fn checked(self) -> Result<Self> {
        // Zeros would pass for such a move.
        let is_opening = |turn: &Turn| turn.kind == MoveKind::Opening;
        let is_late = |pair: &[Turn]| !is_opening(&pair[0]) && is_opening(&pair[1]);
        ensure!(!self.turns.windows(2).any(is_late), "an opening move follows a searched one");
        let moves: Vec<_> = self.turns.iter().map(|turn| turn.point).collect();
        Game::with_moves(self.size, self.rule, &moves)?;
        Ok(self)
    }
}

/// Reads `bytes` as a file. No fuzzer passes a checksum, so they also stand for a block's contents,
/// and for its columns before they are compressed.
#[cfg(fuzzing)]
pub fn fuzz(bytes: &[u8]) {
    for game in GameFile::read(bytes).iter().flat_map(|file| &file.games) {
        super::samples::Slice::whole(game).for_each_sample(|_| (), |(), _| ());
    }
    let _ = columns::unpack(bytes);
    let compress = |column: &[u8]| {
        let numbers: Vec<_> = column.iter().copied().map(u32::from).collect();
        zstd::bulk::compress(&postcard::to_stdvec(&numbers).unwrap(), 1).unwrap()
    };
    let columns: Vec<_> = bytes.split(|&byte| byte == u8::MAX).take(9).map(compress).collect();
    if let Ok(games) = columns::unpack(&postcard::to_stdvec(&columns).unwrap()) {
        assert_eq!(columns::unpack(&columns::pack(&games).unwrap()).unwrap(), games);
    }
}
