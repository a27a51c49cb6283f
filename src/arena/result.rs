//! A finished game, as it is stored.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::game::{Colour, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct GameResult {
    /// The game's number in the schedule.
    pub(super) game: u32,
    /// Black and White, as places in the list of players.
    pub(super) players: [usize; 2],
    pub(super) winner: Winner,
    pub(super) ending: Termination,
    /// What the loser did wrong.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) detail: String,
    /// How many of the moves are the opening.
    pub(super) opening: usize,
    pub(super) moves: Vec<[u8; 2]>,
    /// One for each move.
    pub(super) times_ms: Vec<u32>,
    /// Black's and White's.
    pub(super) clocks: [Clock; 2],
}

impl GameResult {
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.moves.iter().map(|&[x, y]| Point::new(x, y))
    }

    pub(super) fn loser(&self) -> Option<usize> {
        self.winner.colour().map(|colour| self.players[!colour as usize])
    }

    /// 0 for a loss, 1 for a draw and 2 for a win.
    pub(super) fn half_points(&self, player: usize) -> usize {
        self.loser().map_or(1, |loser| if loser == player { 0 } else { 2 })
    }

    /// How the game ended, in words.
    pub(super) fn reason(&self) -> String {
        match self.detail.as_str() {
            "" => self.ending.words().to_owned(),
            detail => format!("{}: {detail}", self.ending.words()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Winner {
    Black,
    White,
    Draw,
}

impl Winner {
    pub(super) fn colour(self) -> Option<Colour> {
        match self {
            Self::Black => Some(Colour::Black),
            Self::White => Some(Colour::White),
            Self::Draw => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Termination {
    Five,
    /// Black's banned move in Renju. White can force one, so it is no forfeit.
    Foul,
    FullBoard,
    MoveLimit,
    Timeout,
    Crash,
    IllegalMove,
    Memory,
    Refusal,
}

impl Termination {
    pub(super) fn is_forfeit(self) -> bool {
        !matches!(self, Self::Five | Self::Foul | Self::FullBoard | Self::MoveLimit)
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Five => "five in a row",
            Self::Foul => "banned move",
            Self::FullBoard => "full board",
            Self::MoveLimit => "move limit",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::IllegalMove => "illegal move",
            Self::Memory => "memory limit",
            Self::Refusal => "refused to start",
        }
    }
}

/// The time that a player took over its answers, in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Clock {
    pub(super) moves: u64,
    pub(super) total_us: u64,
    pub(super) longest_us: u64,
}

impl Clock {
    pub(super) fn add_move(&mut self, took: Duration) {
        let micros = took.as_micros() as u64;
        self.add(Self { moves: 1, total_us: micros, longest_us: micros });
    }

    pub(super) fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.total_us = self.total_us.saturating_add(other.total_us);
        self.longest_us = self.longest_us.max(other.longest_us);
    }
}
