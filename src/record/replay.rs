//! From a record's main line to a refereed game, also where the record names no rule.

use anyhow::{Context, Result, ensure};

use super::{Finish, Move, NodeId, Record};
use crate::game::{Game, Rule, Situation, Square};

/// A part of the main line in which nobody passes. The stones before it are set up in its game.
pub(crate) struct Stretch {
    /// How many moves come before it.
    pub(crate) first: usize,
    pub(crate) game: Game,
}

pub(super) struct Replay {
    earlier: Vec<Stretch>,
    last: Stretch,
    /// How many moves were made before they ran out or the game ended.
    pub(super) played: usize,
}

impl Record {
    /// The game at the end of the main line, under the record's rule or else the one that fits it.
    /// Only the moves since the last pass can be undone.
    pub(crate) fn game(&self) -> Result<Game> {
        Ok(self.whole_replay()?.last.game)
    }

    pub(crate) fn stretches(&self) -> Result<Vec<Stretch>> {
        let Replay { mut earlier, last, .. } = self.whole_replay()?;
        earlier.push(last);
        Ok(earlier)
    }

    /// The record of just the line that leads to `node`.
    pub(crate) fn line_to(&self, node: NodeId) -> Self {
        self.cut(node, false)
    }

    /// The record of the line that leads to `node`, and of all that follows it.
    pub(crate) fn branch_at(&self, node: NodeId) -> Self {
        self.cut(node, true)
    }

    /// The main line's last stone, which only passes follow.
    pub(crate) fn last_stone(&self) -> NodeId {
        let stones = self.main_line().filter(|&node| self.tree.move_at(node).is_some());
        stones.last().unwrap_or(NodeId::ROOT)
    }

    fn cut(&self, node: NodeId, with_rest: bool) -> Self {
        let mut part = Self { tree: self.tree.branch(node, with_rest), ..self.header() };
        if !part.moves().eq(self.moves()) {
            // The moves that gave the rule away may be among those that go.
            let telling = |rule: &Rule| *rule != Rule::default();
            part.rule = self.rule.or_else(|| self.fitting_rule(&Rule::ALL).filter(telling));
            part.follow_main_line(&Vec::from_iter(self.moves()));
        }
        part
    }

    /// Forgets what was said of the `old` main line and does not hold of the present one.
    pub(crate) fn follow_main_line(&mut self, old: &[Move]) {
        if self.moves().eq(old.iter().copied()) {
            return;
        }
        let shared = self.moves().zip(old).take_while(|(ours, its)| ours == *its).count();
        self.opening = shared.min(self.opening);
        // A variation that leaves the opening was not played under its rule.
        let _ = self.keep_choices_within(shared).and_then(|()| self.fit_procedure());
        if !self.points().eq(old.iter().flatten().copied()) {
            (self.result, self.finish) = (None, Finish::Normal);
        }
    }

    /// A record with no rule may play on past a five that wins under every rule. Its stones are
    /// then set up, not played: the game is over and has no moves to undo.
    fn whole_replay(&self) -> Result<Replay> {
        let length = self.moves().count();
        let Some(rule) = self.rule.or_else(|| self.fitting_rule(&Rule::ALL)) else {
            let mut situation = self.start(Rule::default())?;
            for played in self.moves() {
                match played {
                    Some(point) => {
                        situation.board.check_empty(point)?;
                        situation.place(point);
                    }
                    None => situation.to_move = !situation.to_move,
                }
            }
            let last = Stretch { first: length, game: Game::starting_from(situation) };
            return Ok(Replay { earlier: Vec::new(), last, played: length });
        };
        let replay = self.replay(rule)?;
        let next = replay.played + 1;
        ensure!(next > length, "move {next} comes after the end of the game under {rule}");
        Ok(replay)
    }

    /// The first of `rules` under which the last move ends the game, or else no move does.
    pub(super) fn fitting_rule(&self, rules: &[Rule]) -> Option<Rule> {
        let length = self.moves().count();
        let replays = rules.iter().filter_map(|&rule| self.replay(rule).ok());
        let mut whole = replays.filter(|it| it.played == length).map(|it| it.last.game).peekable();
        let first = whole.peek()?.rule();
        // A freestyle game that stops early must not pass for a Renju game lost by a ban.
        if first == Rule::Freestyle {
            return Some(first);
        }
        let ended = whole.find(|game| !game.winning_line().is_empty());
        Some(ended.map_or(first, |game| game.rule()))
    }

    /// Plays the moves until they run out, or a stone follows the end of the game.
    pub(super) fn replay(&self, rule: Rule) -> Result<Replay> {
        let mut last = Stretch { first: 0, game: Game::starting_from(self.start(rule)?) };
        let (mut earlier, mut played) = (Vec::new(), 0);
        for next in self.moves() {
            match (next, last.game.outcome()) {
                (Some(_), Some(_)) => break,
                (None, Some(_)) => {}
                (Some(point), None) => {
                    last.game.play(point).with_context(|| format!("move {}", played + 1))?;
                }
                (None, None) => {
                    let to_move = !last.game.to_move();
                    let game =
                        Game::starting_from(Situation { to_move, ..last.game.situation().clone() });
                    earlier.push(std::mem::replace(&mut last, Stretch { first: played + 1, game }));
                }
            }
            played += 1;
        }
        Ok(Replay { earlier, last, played })
    }

    /// The position before the first move.
    pub(crate) fn start(&self, rule: Rule) -> Result<Situation> {
        let mut situation = Situation::new(self.size, rule);
        situation.to_move = self.setup.to_move;
        for (colour, point) in self.setup.stones() {
            let placed = situation.board.place(point, Square::Stone(colour));
            placed.with_context(|| format!("{colour}'s stones"))?;
        }
        Ok(situation)
    }
}
