//! A game as people play it, with an opening rule and passes: whose decision it is, and what is
//! allowed.

#[cfg(test)]
mod tests;

use super::{
    Act, Breach, Colour, Game, GameError, OpeningRule, Outcome, Point, Rule, Situation, Size,
    Stage, offer_twins,
};

/// Before so many stones stand, nobody may pass.
const STONES_BEFORE_A_PASS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contest {
    start: Situation,
    opening_rule: Option<OpeningRule>,
    deeds: Vec<Deed>,
    /// Its moves are those since the last pass.
    game: Game,
    /// What is left of the opening.
    stages: &'static [Stage],
    offer_count: Option<u8>,
    /// Until one is kept.
    offers: Vec<Point>,
    /// Whether the player who began as Black now has White.
    is_swapped: bool,
}

/// An act that was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deed {
    pub(crate) act: Act,
    /// The stage that it answered. `None` after the opening.
    pub(crate) stage: Option<Stage>,
    /// The colour that its player began the game with.
    pub(crate) starter: Colour,
}

impl Deed {
    /// Whether it is a stone or a pass. All else is a choice.
    pub(crate) fn is_move(&self) -> bool {
        matches!(self.stage, None | Some(Stage::Stone(..) | Stage::Keep))
    }
}

/// With no opening rule.
impl From<Game> for Contest {
    fn from(game: Game) -> Self {
        let mut start = game.clone();
        while start.undo().is_some() {}
        let movers = [start.to_move(), !start.to_move()].into_iter().cycle();
        let deed = |(&point, starter)| Deed { act: Act::Point(point), stage: None, starter };
        Self {
            start: start.situation().clone(),
            opening_rule: None,
            deeds: game.moves().iter().zip(movers).map(deed).collect(),
            game,
            stages: &[],
            offer_count: None,
            offers: Vec::new(),
            is_swapped: false,
        }
    }
}

impl Contest {
    pub(crate) fn new(
        size: Size,
        rule: Rule,
        opening_rule: Option<OpeningRule>,
    ) -> Result<Self, Breach> {
        Self::starting_from(Situation::new(size, rule), opening_rule)
    }

    pub(crate) fn starting_from(
        start: Situation,
        opening_rule: Option<OpeningRule>,
    ) -> Result<Self, Breach> {
        let is_empty = start == Situation::new(start.board.size(), start.rule);
        let plain = Self::from(Game::starting_from(start));
        match opening_rule {
            None => Ok(plain),
            Some(rule) if !is_empty => Err(Breach::SetUp(rule)),
            Some(rule) if !rule.fits(plain.game.size()) => Err(Breach::SmallBoard(rule)),
            Some(rule) => {
                let (stages, offer_count) = (rule.stages(), rule.fixed_offers());
                Ok(Self { opening_rule, stages, offer_count, ..plain })
            }
        }
    }

    pub(crate) fn start(&self) -> &Situation {
        &self.start
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn opening_rule(&self) -> Option<OpeningRule> {
        self.opening_rule
    }

    pub(crate) fn deeds(&self) -> &[Deed] {
        &self.deeds
    }

    /// `None` is a pass.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Option<Point>> {
        self.deeds.iter().filter(|deed| deed.is_move()).map(|deed| deed.act.point())
    }

    /// What is left of the opening, as far as no choice changes it. The first is due.
    pub(crate) fn stages(&self) -> &'static [Stage] {
        self.stages
    }

    /// `None` once the opening is over.
    pub(crate) fn stage(&self) -> Option<Stage> {
        self.stages.first().copied()
    }

    /// The colour that is held by the player whose decision it is.
    pub(crate) fn decider(&self) -> Colour {
        self.stage().map_or(self.game.to_move(), Stage::decider)
    }

    /// The colour that the player who began with `starter` has now, and the other way round.
    pub(crate) fn after_swaps(&self, starter: Colour) -> Colour {
        if self.is_swapped { !starter } else { starter }
    }

    /// How many fifth moves there are to be, once that is known.
    pub(crate) fn offer_count(&self) -> Option<u8> {
        self.offer_count
    }

    pub(crate) fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// The referee's verdict, or a draw by two passes in a row.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.game.outcome().or(self.is_drawn_by_passes().then_some(Outcome::Draw))
    }

    pub(crate) fn is_drawn_by_passes(&self) -> bool {
        self.deeds.last_chunk().is_some_and(|last| last.map(|it: Deed| it.act) == [Act::Pass; 2])
    }

    /// The points that may be played, offered or kept. A banned point is among them, and loses.
    pub(crate) fn allowed_points(&self) -> impl Iterator<Item = Point> {
        self.game.size().points().filter(|&point| self.check(Act::Point(point)).is_ok())
    }

    /// The acts that are allowed and are no point.
    pub(crate) fn options(&self) -> Vec<Act> {
        let mut options = self.stage().map_or(vec![Act::Pass], Stage::options);
        options.retain(|&act| self.check(act).is_ok());
        options
    }

    pub(crate) fn check(&self, act: Act) -> Result<(), Breach> {
        if self.outcome().is_some() {
            return Err(Breach::Referee(GameError::GameOver));
        }
        let board = self.game.board();
        let Some((rule, stage)) = self.opening_rule.zip(self.stage()) else {
            let stones = board.stone_count();
            return match act {
                Act::Point(point) => board.check_empty(point).map_err(Breach::Referee),
                Act::Pass if self.game.rule() != Rule::Renju => Err(Breach::PassOutsideRenju),
                Act::Pass if stones < STONES_BEFORE_A_PASS => Err(Breach::EarlyPass),
                Act::Pass => Ok(()),
                _ => Err(Breach::NoChoice(act)),
            };
        };
        let point = match (act, stage.options()) {
            (Act::Point(point), options) if options.is_empty() => point,
            (_, options) if options.contains(&act) => return Ok(()),
            _ => return Err(Breach::Stage(rule, stage)),
        };
        board.check_empty(point).map_err(Breach::Referee)?;
        let is_offered = |point: &Point| self.offers.contains(point);
        match stage {
            Stage::Stone(_, zone) if !zone.contains(point, board.size()) => {
                Err(Breach::Zone(rule, self.game.moves().len() + 1, zone))
            }
            Stage::Offer if is_offered(&point) => Err(Breach::RepeatedOffer),
            Stage::Offer if offer_twins(board, point).iter().any(is_offered) => {
                Err(Breach::SymmetricOffer(rule))
            }
            Stage::Keep if !is_offered(&point) => Err(Breach::NotOffered),
            _ => Ok(()),
        }
    }

    /// On failure nothing has changed.
    pub(crate) fn act(&mut self, act: Act) -> Result<(), Breach> {
        self.check(act)?;
        let stage = self.stage();
        self.deeds.push(Deed { act, stage, starter: self.after_swaps(self.decider()) });
        match act {
            Act::Point(point) if stage == Some(Stage::Offer) => {
                self.offers.push(point);
                if self.offer_count.is_some_and(|count| self.offers.len() < count.into()) {
                    return Ok(());
                }
            }
            Act::Point(point) => {
                self.game.play(point).expect("it is checked");
                self.offers.clear();
            }
            Act::Pass => {
                let passed =
                    Situation { to_move: !self.decider(), ..self.game.situation().clone() };
                self.game = Game::starting_from(passed);
            }
            Act::Swap => self.is_swapped = !self.is_swapped,
            Act::Declare(count) => self.offer_count = Some(count),
            Act::Stay | Act::AddTwo | Act::OfferTen => {}
        }
        self.stages = OpeningRule::stages_after(self.stages, act);
        Ok(())
    }

    /// Plays `moves`, and takes the next of the `choices` wherever the opening asks for one. It
    /// stops when it needs a move and has none left.
    pub(crate) fn replay(
        &mut self,
        moves: impl IntoIterator<Item = Option<Point>>,
        choices: &mut impl Iterator<Item = Act>,
    ) -> Result<(), Breach> {
        let mut moves = moves.into_iter().map(|played| played.map_or(Act::Pass, Act::Point));
        loop {
            let wants_move = matches!(self.stage(), None | Some(Stage::Stone(..) | Stage::Keep));
            match (if wants_move { moves.next() } else { choices.next() }, self.stage()) {
                (Some(act), _) => self.act(act)?,
                (None, Some(stage)) if moves.next().is_some() => {
                    return Err(Breach::Stage(self.opening_rule.expect("it has a stage"), stage));
                }
                (None, _) => return Ok(()),
            }
        }
    }

    /// Keeps only the first `count` deeds.
    pub(crate) fn truncate(&mut self, count: usize) {
        let deeds = std::mem::take(&mut self.deeds);
        *self = Self::starting_from(self.start.clone(), self.opening_rule).expect("it started so");
        for deed in deeds.into_iter().take(count) {
            self.act(deed.act).expect("it was allowed before");
        }
    }
}
