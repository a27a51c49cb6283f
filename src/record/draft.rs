//! A record while it is read: each stone is checked as it arrives, so that an error has a line.

use anyhow::{Context, Result, bail, ensure};

use super::{Move, Record};
use crate::game::{Board, Colour, GameError, Point, Rule, Size, Square};

pub(super) struct Draft {
    pub(super) record: Record,
    /// What the file held that a [`Record`] has no place for.
    pub(super) left_out: Vec<String>,
    board: Board,
    /// The line of each move.
    lines: Vec<usize>,
}

impl Draft {
    pub(super) fn new(size: Size) -> Self {
        let record = Record { size, ..Record::default() };
        Self { record, left_out: Vec::new(), board: Board::new(size), lines: Vec::new() }
    }

    /// Adds a move. `written` is the point as the file spells it, which may not count as we do.
    pub(super) fn play(&mut self, played: Move, written: &str, line: usize) -> Result<()> {
        let index = self.record.moves.len();
        let what = format!("move {} ({written})", index + 1);
        self.place(self.record.mover(index), played.point, &what)?;
        self.record.moves.push(played);
        self.lines.push(line);
        Ok(())
    }

    pub(super) fn set_up(&mut self, colour: Colour, point: Point, written: &str) -> Result<()> {
        ensure!(self.record.moves.is_empty(), "stones cannot be set up after the first move");
        self.place(colour, point, &format!("the set-up stone {written}"))?;
        let stones = match colour {
            Colour::Black => &mut self.record.setup.black,
            Colour::White => &mut self.record.setup.white,
        };
        stones.insert(stones.partition_point(|old| (old.y, old.x) < (point.y, point.x)), point);
        Ok(())
    }

    fn place(&mut self, colour: Colour, point: Point, what: &str) -> Result<()> {
        match self.board.place(point, Square::Stone(colour)) {
            Ok(()) => Ok(()),
            Err(GameError::Taken(_)) => bail!("{what} is on a point that is already taken"),
            Err(_) => bail!("{what} is off the {} board", self.board.size()),
        }
    }

    pub(super) fn leave_out(&mut self, what: &str) {
        // Enough for a warning, however many kinds a file holds.
        if self.left_out.len() < 20 && !self.left_out.iter().any(|known| known == what) {
            self.left_out.push(what.to_owned());
        }
    }

    /// Fails if a move follows the end of the game under `rule`.
    pub(super) fn check_under(&self, rule: Rule) -> Result<()> {
        let played = self.record.replay(rule)?.moves().len();
        let Some(line) = self.lines.get(played) else { return Ok(()) };
        let cause = format!("move {} comes after the end of the game under {rule}", played + 1);
        Err(anyhow::Error::msg(cause)).context(format!("line {line}"))
    }
}

pub(super) fn check_game_number(index: usize, games: usize) -> Result<()> {
    ensure!(index < games, "there is no game {}: it holds {games}", index + 1);
    Ok(())
}
