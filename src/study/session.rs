//! A game that people play: turns, undo, hints and the outcome. Both boards are views of it.

use super::{Opponent, Players, Question, Refusal};
use crate::engine::Level;
use crate::game::{
    Act, Colour, Contest, Game, OpeningRule, Outcome, Point, Rule, Size, Stage, Zone,
};
use crate::record;

#[derive(Clone, Debug)]
pub(crate) struct Session {
    contest: Contest,
    /// The person's colour follows the swaps.
    pub(crate) players: Players,
    /// Fixes the computer's random choices.
    pub(crate) seed: u64,
}

impl Session {
    pub(crate) fn new(contest: impl Into<Contest>, players: Players, seed: u64) -> Self {
        Self { contest: contest.into(), players, seed }
    }

    pub(crate) fn contest(&self) -> &Contest {
        &self.contest
    }

    /// Its moves are those since the last pass.
    pub(crate) fn game(&self) -> &Game {
        self.contest.game()
    }

    /// The referee's verdict. The computer never passes, so it loses with only banned points left.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        if self.must_foul() { Some(Outcome::Win(Colour::White)) } else { self.contest.outcome() }
    }

    pub(crate) fn is_computers_turn(&self) -> bool {
        self.players.is_computer(self.contest.decider()) && self.outcome().is_none()
    }

    /// Whose move it is, or how the game ended.
    pub(crate) fn status(&self) -> String {
        let verdict = match self.contest.stage() {
            Some(stage) => format!("{} to decide", stage.decider()),
            None => record::verdict(&self.record(), self.game()),
        };
        match self.players.opponent {
            _ if self.must_foul() => verdict + ": only banned points are left",
            _ if self.contest.is_drawn_by_passes() => verdict + ": both sides passed",
            _ if self.outcome().is_some() => verdict,
            Opponent::Friend => verdict,
            Opponent::Computer if self.is_computers_turn() => verdict + ": Quinta is thinking",
            Opponent::Computer => verdict + ": your turn",
        }
    }

    /// The points that the side to move may not play.
    pub(crate) fn banned_points(&self) -> Vec<Point> {
        let banned = self.game().situation().banned_points();
        if self.contest.outcome().is_none() { banned.collect() } else { Vec::new() }
    }

    /// Where the next stone may go. Empty unless the opening rule limits that.
    pub(crate) fn zone(&self) -> Vec<Point> {
        match self.contest.stage() {
            Some(Stage::Stone(_, zone)) if zone != Zone::Anywhere => {
                self.contest.allowed_points().collect()
            }
            _ => Vec::new(),
        }
    }

    /// What a person may do now, other than choose a point.
    pub(crate) fn options(&self) -> Vec<Act> {
        let is_open = !self.is_computers_turn() && self.outcome().is_none();
        if is_open { self.contest.options() } else { Vec::new() }
    }

    /// A person's act. A banned point is refused, so nobody loses by a slip of the finger.
    pub(crate) fn act(&mut self, act: Act) -> Result<(), Refusal> {
        if self.is_computers_turn() {
            return Err(Refusal::ComputersTurn);
        }
        self.carry_out(act)
    }

    /// The search for the computer's turn, whose answer goes to [`play_reply`](Self::play_reply).
    /// In an opening it may be the computer's turn again after that.
    pub(crate) fn ask_for_reply(&self) -> Result<Question, Refusal> {
        let question = self.ask(self.players.level, self.seed)?;
        if self.is_computers_turn() { Ok(question) } else { Err(Refusal::PersonsTurn) }
    }

    pub(crate) fn play_reply(&mut self, acts: &[Act]) -> Result<(), Refusal> {
        acts.iter().try_for_each(|&act| match self.is_computers_turn() {
            true => self.carry_out(act),
            false => Err(Refusal::PersonsTurn),
        })
    }

    /// Medium's acts for whoever is to decide. Its seed is fixed: asking twice gives one answer.
    pub(crate) fn ask_for_hint(&self) -> Result<Question, Refusal> {
        self.ask(Level::Medium, 0)
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.persons_last_deed().is_some()
    }

    /// Takes back the last act of a person, and all that the computer has done since.
    pub(crate) fn undo(&mut self) -> Result<(), Refusal> {
        self.truncate(self.persons_last_deed().ok_or(Refusal::NothingToUndo)?);
        Ok(())
    }

    /// Keeps only the first `plies` moves, and the choices that were made before the next.
    pub(crate) fn rewind(&mut self, plies: usize) {
        let moves = self.contest.deeds().iter().enumerate().filter(|(_, deed)| deed.is_move());
        let first_to_go = moves.map(|(index, _)| index).nth(plies);
        first_to_go.into_iter().for_each(|index| self.truncate(index));
    }

    /// The person begins with the same colour as before.
    pub(crate) fn new_game(
        &mut self,
        size: Size,
        rule: Rule,
        opening_rule: Option<OpeningRule>,
    ) -> Result<(), Refusal> {
        let contest = Contest::new(size, rule, opening_rule)?;
        self.truncate(0);
        self.replace_game(contest);
        Ok(())
    }

    /// The players stay, and the computer varies its play.
    pub(crate) fn replace_game(&mut self, contest: Contest) {
        *self = Self::new(contest, self.players, self.seed.wrapping_add(1));
    }

    /// Moves to another point of the same record. The person keeps the same player's part.
    pub(crate) fn revisit(&mut self, contest: Contest) {
        self.keeping_sides(|old| *old = contest);
    }

    fn must_foul(&self) -> bool {
        let can_pass = self.contest.check(Act::Pass).is_ok()
            && !self.players.is_computer(self.contest.decider());
        !can_pass
            && self.contest.outcome().is_none()
            && self.game().situation().legal_points().next().is_none()
    }

    fn persons_last_deed(&self) -> Option<usize> {
        let is_computers = |starter| self.players.is_computer(self.contest.after_swaps(starter));
        self.contest.deeds().iter().rposition(|deed| !is_computers(deed.starter))
    }

    fn truncate(&mut self, deeds: usize) {
        self.keeping_sides(|contest| contest.truncate(deeds));
    }

    fn keeping_sides<T>(&mut self, change: impl FnOnce(&mut Contest) -> T) -> T {
        let starter = self.contest.after_swaps(self.players.person);
        let result = change(&mut self.contest);
        self.players.person = self.contest.after_swaps(starter);
        result
    }

    fn check_going_on(&self) -> Result<(), Refusal> {
        self.outcome().map_or(Ok(()), |_| Err(Refusal::GAME_OVER))
    }

    fn ask(&self, level: Level, seed: u64) -> Result<Question, Refusal> {
        self.check_going_on()?;
        Ok(Question { contest: self.contest.clone(), level, seed, max_memory: None })
    }

    fn carry_out(&mut self, act: Act) -> Result<(), Refusal> {
        self.check_going_on()?;
        if let Act::Point(point) = act
            && let Some(ban) = self.game().situation().ban(point)
        {
            return Err(Refusal::Banned(ban));
        }
        Ok(self.keeping_sides(|contest| contest.act(act))?)
    }
}
