//! A game that people play: turns, undo, hints and the outcome. Both boards are views of it.

#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;

use anyhow::Context;

use super::{Engine, Interrupt, Level, Limits, Request};
use crate::game::{Ban, Colour, Game, GameError, Outcome, Point, Rule, Situation, Size};
use crate::record::{self, Format, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer,
    /// Two people at one screen.
    Friend,
}

/// Who plays. Any of it may change in mid-game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Players {
    pub(crate) opponent: Opponent,
    /// The person's side, against the computer.
    pub(crate) person: Colour,
    pub(crate) level: Level,
}

impl Default for Players {
    fn default() -> Self {
        Self { opponent: Opponent::Computer, person: Colour::Black, level: Level::Medium }
    }
}

impl Players {
    fn is_computer(self, colour: Colour) -> bool {
        self.opponent == Opponent::Computer && colour != self.person
    }
}

/// What a saved game calls the computer.
pub(crate) fn computer_name(level: Level) -> String {
    format!("Quinta {level}")
}

/// Why a request changed nothing. As text it is a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Taken,
    OffBoard(Size),
    Banned(Ban),
    GameOver,
    ComputersTurn,
    PersonsTurn,
    NothingToUndo,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Taken => write!(f, "That point is already taken."),
            Self::OffBoard(size) => write!(f, "That point is off the {size} board."),
            Self::Banned(ban) => write!(f, "That point is banned for Black: {ban}."),
            Self::GameOver => write!(f, "The game is over. Undo, or start a new game."),
            Self::ComputersTurn => write!(f, "It is the computer's turn."),
            Self::PersonsTurn => write!(f, "It is not the computer's turn."),
            Self::NothingToUndo => write!(f, "There is nothing to undo."),
        }
    }
}

impl std::error::Error for Refusal {}

/// A search that a session wants done. It owns its position, so any thread can answer it.
pub(crate) struct Question {
    situation: Situation,
    level: Level,
    seed: u64,
}

impl Question {
    pub(crate) fn answer(&self, interrupt: Interrupt) -> Point {
        let request = Request { interrupt, ..Request::new(&self.situation, Limits::default()) };
        let report = Engine::new(self.level).with_seed(self.seed).think(&request, &mut |_| {});
        report.expect("a question is asked only while a move is legal").best_move()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    game: Game,
    pub(crate) players: Players,
    /// Fixes the computer's random choices.
    pub(crate) seed: u64,
}

impl Session {
    pub(crate) fn new(game: Game, players: Players, seed: u64) -> Self {
        Self { game, players, seed }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// The referee's verdict. Black loses with only banned points left, since any move is a foul.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        if self.must_foul() { Some(Outcome::Win(Colour::White)) } else { self.game.outcome() }
    }

    pub(crate) fn is_computers_turn(&self) -> bool {
        self.players.is_computer(self.game.to_move()) && self.outcome().is_none()
    }

    /// Whose move it is, or how the game ended.
    pub(crate) fn status(&self) -> String {
        let verdict = record::verdict(&self.record(), &self.game);
        match self.players.opponent {
            _ if self.must_foul() => verdict + ": only banned points are left",
            _ if self.outcome().is_some() => verdict,
            Opponent::Friend => verdict,
            Opponent::Computer if self.is_computers_turn() => verdict + ": Quinta is thinking",
            Opponent::Computer => verdict + ": your turn",
        }
    }

    /// The points that the side to move may not play.
    pub(crate) fn banned_points(&self) -> Vec<Point> {
        let banned = self.game.situation().banned_points();
        if self.game.outcome().is_none() { banned.collect() } else { Vec::new() }
    }

    /// A person's move. A banned point is refused, so nobody loses by a slip of the finger.
    pub(crate) fn play(&mut self, point: Point) -> Result<(), Refusal> {
        if self.is_computers_turn() {
            return Err(Refusal::ComputersTurn);
        }
        self.place(point)
    }

    /// The search for the computer's move, whose answer goes to [`play_reply`](Self::play_reply).
    pub(crate) fn ask_for_reply(&self) -> Result<Question, Refusal> {
        let question = self.ask(self.players.level, self.seed)?;
        if self.is_computers_turn() { Ok(question) } else { Err(Refusal::PersonsTurn) }
    }

    pub(crate) fn play_reply(&mut self, point: Point) -> Result<(), Refusal> {
        if !self.is_computers_turn() {
            return Err(Refusal::PersonsTurn);
        }
        self.place(point)
    }

    /// Medium's move for whoever is to move. Its seed is fixed: asking twice gives one answer.
    pub(crate) fn ask_for_hint(&self) -> Result<Question, Refusal> {
        self.ask(Level::Medium, 0)
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.stones_to_undo() <= self.game.moves().len()
    }

    /// Takes back the last stone that a person played, and the computer's reply to it.
    pub(crate) fn undo(&mut self) -> Result<(), Refusal> {
        let kept = self.game.moves().len().checked_sub(self.stones_to_undo());
        self.rewind(kept.ok_or(Refusal::NothingToUndo)?);
        Ok(())
    }

    /// Keeps only the first `plies` moves.
    pub(crate) fn rewind(&mut self, plies: usize) {
        while self.game.moves().len() > plies {
            self.game.undo();
        }
    }

    pub(crate) fn new_game(&mut self, size: Size, rule: Rule) {
        self.replace_game(Game::new(size, rule));
    }

    /// The players stay, and the computer varies its play.
    pub(crate) fn replace_game(&mut self, game: Game) {
        *self = Self::new(game, self.players, self.seed.wrapping_add(1));
    }

    /// The game as it is saved, with the computer's name on its side.
    pub(crate) fn record(&self) -> Record {
        let [black, white] = Colour::BOTH.map(|colour| match self.players.is_computer(colour) {
            true => computer_name(self.players.level),
            false => String::new(),
        });
        Record { black, white, result: self.outcome(), ..Record::from(&self.game) }
    }

    /// The text of a file of that name, which must be a PSQ's or an SGF's.
    pub(crate) fn save_as(&self, name: &Path) -> anyhow::Result<String> {
        let format = Format::of_path(name).filter(|f| matches!(f, Format::Psq | Format::Sgf));
        format.context("The file's name must end in .sgf or .psq.")?.write(&self.record())
    }

    fn must_foul(&self) -> bool {
        self.game.outcome().is_none() && self.game.situation().legal_points().next().is_none()
    }

    fn stones_to_undo(&self) -> usize {
        let last_mover = !self.game.to_move();
        1 + usize::from(self.players.is_computer(last_mover))
    }

    fn check_going_on(&self) -> Result<(), Refusal> {
        self.outcome().map_or(Ok(()), |_| Err(Refusal::GameOver))
    }

    fn ask(&self, level: Level, seed: u64) -> Result<Question, Refusal> {
        self.check_going_on()?;
        Ok(Question { situation: self.game.situation().clone(), level, seed })
    }

    fn place(&mut self, point: Point) -> Result<(), Refusal> {
        self.check_going_on()?;
        if let Some(ban) = self.game.situation().ban(point) {
            return Err(Refusal::Banned(ban));
        }
        self.game.play(point).map_err(|error| match error {
            GameError::Taken(_) => Refusal::Taken,
            GameError::OffBoard(_, size) => Refusal::OffBoard(size),
            _ => Refusal::GameOver,
        })
    }
}
