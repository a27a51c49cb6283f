//! A game that people play: turns, undo, hints and the outcome. Both boards are views of it.

use super::{Opponent, Players, Question, Refusal};
use crate::engine::Level;
use crate::game::{Colour, Game, GameError, Outcome, Point, Rule, Size};
use crate::record;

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
