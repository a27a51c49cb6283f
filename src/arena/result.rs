//! A finished game, as it is stored.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::builds::Build;
use super::evaluation::Evaluation;
use super::tournament::Tournament;
use crate::game::{Colour, Game, GameError, Outcome, Point};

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
    /// One for each move, or none at all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) evaluations: Vec<Option<Evaluation>>,
    /// The moves by which an adjudicated game is won.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) proof: Vec<[u8; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) builds: [Build; 2],
    /// The processor time that each side was seen to take while it was the other's turn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) pondered_ms: [u32; 2],
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl GameResult {
    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.moves.iter().map(|&[x, y]| Point::new(x, y))
    }

    pub(super) fn proof_points(&self) -> impl Iterator<Item = Point> {
        self.proof.iter().map(|&[x, y]| Point::new(x, y))
    }

    pub(super) fn replay(&self, tournament: &Tournament) -> Result<Game, GameError> {
        Game::with_moves(tournament.size, tournament.rule, &Vec::from_iter(self.points()))
    }

    /// Whether `game`, its replay, can have ended as it says.
    pub(super) fn is_borne_out(&self, mut game: Game, tournament: &Tournament) -> bool {
        let stated = self.winner.colour().map_or(Outcome::Draw, Outcome::Win);
        let (is_open, is_drawn) = (game.outcome().is_none(), stated == Outcome::Draw);
        match self.ending {
            Termination::Five => game.outcome() == Some(stated) && !game.winning_line().is_empty(),
            Termination::Foul => game.outcome() == Some(stated) && game.foul().is_some(),
            Termination::FullBoard => game.outcome() == Some(stated) && is_drawn,
            Termination::MoveLimit => {
                is_open && is_drawn && self.moves.len() >= tournament.most_stones()
            }
            Termination::NoRoom => is_drawn && is_open && !game.situation().has_room_for_five(),
            Termination::ProvedWin => {
                stated == Outcome::Win(game.to_move())
                    && is_open
                    && self.moves.len() + self.proof.len() <= tournament.most_stones()
                    && self.proof_points().all(|point| game.play(point).is_ok())
                    && game.outcome() == Some(stated)
            }
            // Before the first move either side may fail to start, and Swap2 has its own turns.
            _ if self.moves.len() == self.opening || tournament.swap2 => is_open && !is_drawn,
            _ => is_open && stated == Outcome::Win(!game.to_move()),
        }
    }

    /// Not so for a forfeit by a player whose forfeits are left out.
    pub(super) fn is_scored(&self, tournament: &Tournament) -> bool {
        !self.ending.is_forfeit()
            || self.loser().is_none_or(|loser| tournament.players[loser].score_forfeits)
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

impl From<Colour> for Winner {
    fn from(colour: Colour) -> Self {
        if colour == Colour::Black { Self::Black } else { Self::White }
    }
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
    /// Adjudicated: the side to move wins by force.
    ProvedWin,
    /// Adjudicated: neither side can make five.
    NoRoom,
    Timeout,
    Crash,
    IllegalMove,
    Memory,
    Refusal,
}

impl Termination {
    pub(super) fn is_forfeit(self) -> bool {
        matches!(
            self,
            Self::Timeout | Self::Crash | Self::IllegalMove | Self::Memory | Self::Refusal
        )
    }

    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Five => "five in a row",
            Self::Foul => "banned move",
            Self::FullBoard => "full board",
            Self::MoveLimit => "move limit",
            Self::ProvedWin => "adjudicated, a proved win",
            Self::NoRoom => "adjudicated, no room for five",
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
