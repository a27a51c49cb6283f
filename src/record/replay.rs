//! From a record to a refereed game, also where the record names no rule.

use anyhow::{Context, Result, ensure};

use super::{Finish, Record};
use crate::game::{Game, Rule, Situation, Square};

impl Record {
    /// The game after the last move, under the record's rule or else the one that fits it.
    ///
    /// A record with no rule may play on past a five that wins under every rule. Its stones are
    /// then set up, not played: the game is over and has no moves to undo.
    pub(crate) fn game(&self) -> Result<Game> {
        let Some(rule) = self.rule.or_else(|| self.fitting_rule(&Rule::ALL)) else {
            let mut situation = self.start(Rule::default())?;
            for point in self.points() {
                situation.board.check_empty(point)?;
                situation.place(point);
            }
            return Ok(Game::starting_from(situation));
        };
        let game = self.replay(rule)?;
        let next = game.moves().len() + 1;
        ensure!(
            next > self.moves.len(),
            "move {next} comes after the end of the game under {rule}"
        );
        Ok(game)
    }

    /// Keeps only the first `plies` moves.
    pub(crate) fn truncate(&mut self, plies: usize) {
        if plies < self.moves.len() {
            // The moves that gave the rule away may be among those that go.
            let telling = |rule: &Rule| *rule != Rule::default();
            self.rule = self.rule.or_else(|| self.fitting_rule(&Rule::ALL).filter(telling));
            self.moves.truncate(plies);
            self.opening = self.opening.min(plies);
            (self.result, self.finish) = (None, Finish::Normal);
        }
    }

    /// The first of `rules` under which the last move ends the game, or else no move does.
    pub(super) fn fitting_rule(&self, rules: &[Rule]) -> Option<Rule> {
        let games = rules.iter().filter_map(|&rule| self.replay(rule).ok());
        let mut whole = games.filter(|game| game.moves().len() == self.moves.len()).peekable();
        let first = whole.peek()?.rule();
        // A freestyle game that stops early must not pass for a Renju game lost by a ban.
        if first == Rule::Freestyle {
            return Some(first);
        }
        let ended = whole.find(|game| !game.winning_line().is_empty());
        Some(ended.map_or(first, |game| game.rule()))
    }

    /// Plays the moves until they run out or the game ends.
    pub(super) fn replay(&self, rule: Rule) -> Result<Game> {
        let mut game = Game::starting_from(self.start(rule)?);
        for (number, point) in (1..).zip(self.points()) {
            if game.outcome().is_some() {
                break;
            }
            game.play(point).with_context(|| format!("move {number}"))?;
        }
        Ok(game)
    }

    fn start(&self, rule: Rule) -> Result<Situation> {
        let mut situation = Situation::new(self.size, rule);
        situation.to_move = self.setup.to_move;
        for (colour, point) in self.setup.stones() {
            let placed = situation.board.place(point, Square::Stone(colour));
            placed.with_context(|| format!("{colour}'s stones"))?;
        }
        Ok(situation)
    }
}
