//! What the positions of a game teach.

use super::games::{Judge, MoveKind, PlayedGame};
use crate::eval::{Score, Stance};
use crate::game::{Colour, Outcome, Situation};
use crate::position::{Cell, CellSet, Neighbourhood, Position, Threat};

/// How much of a position's target comes from the target of the next, rather than its own score.
/// Later searches carry the luck of the moves in between, but only they see a slow advantage.
const fn td_lambda(judge: Judge) -> f32 {
    match judge {
        Judge::Engine => 0.97,
        // Its scores already come from a network trained on such targets.
        Judge::Teacher => 0.8,
        Judge::Tree => 0.0,
    }
}

/// A position for which the search would ask for a static evaluation.
pub(super) struct Sample<'a> {
    pub(super) position: &'a Position,
    /// The mover's expected result, from 0 to 1.
    pub(super) target: f32,
    /// What the search found, where it had a choice.
    pub(super) searched: Option<Score>,
    /// The moves that the search would choose from.
    pub(super) moves: CellSet,
    pub(super) stance: Stance,
    /// The search's choice, where it teaches something. One of `moves`.
    pub(super) best: Option<Cell>,
}

/// Every `step`th ply of a game, from ply `first` on.
#[derive(Clone, Copy)]
pub(crate) struct Slice<'a> {
    pub(super) game: &'a PlayedGame,
    pub(super) first: usize,
    pub(super) step: usize,
}

impl<'a> Slice<'a> {
    pub(super) fn whole(game: &'a PlayedGame) -> Self {
        Self { game, first: 0, step: 1 }
    }

    /// `begin` makes what follows the game, from its empty board.
    #[inline(always)]
    pub(super) fn for_each_sample<T>(
        self,
        begin: impl FnOnce(&Position) -> T,
        mut visit: impl FnMut(&mut T, &Sample),
    ) {
        let empty = Situation::new(self.game.size, self.game.rule);
        let mut position = Position::new(&empty, Neighbourhood::WIDE);
        let targets = targets(self.game, td_lambda(self.game.judge));
        let mut follower = begin(&position);
        for (ply, (turn, target)) in self.game.turns.iter().zip(targets).enumerate() {
            if ply % self.step == self.first
                && turn.kind != MoveKind::Opening
                && is_quiet(&position)
            {
                let (moves, stance) = match position.defences() {
                    Some(defences) => (defences.cells, Stance::Defending),
                    None => (position.candidates(), Stance::Free),
                };
                let best = Some(turn.point.into())
                    .filter(|&cell| turn.is_choice() && moves.contains(cell));
                let searched = (turn.kind != MoveKind::Forced).then_some(turn.score);
                visit(
                    &mut follower,
                    &Sample { position: &position, target, searched, moves, stance, best },
                );
            }
            position.make(turn.point.into());
        }
    }
}

fn is_quiet(position: &Position) -> bool {
    position.static_win().is_none() && !position.opposing_threats().has(Threat::Five)
}

/// Each mover's expected result, worked backwards from the outcome.
pub(super) fn targets(game: &PlayedGame, td_lambda: f32) -> Vec<f32> {
    let mut for_black = match game.outcome {
        Outcome::Win(colour) => f32::from(colour == Colour::Black),
        Outcome::Draw => 0.5,
    };
    let mut targets = vec![0.0; game.turns.len()];
    for (ply, turn) in game.turns.iter().enumerate().rev() {
        let for_mover = |rate: f32| if ply % 2 == 0 { rate } else { 1.0 - rate };
        let lambda = match turn.kind {
            MoveKind::Forced => 1.0,
            MoveKind::Best if turn.score.is_open() => td_lambda,
            _ => 0.0,
        };
        targets[ply] =
            lambda * for_mover(for_black) + (1.0 - lambda) * turn.score.training_target();
        for_black = for_mover(targets[ply]);
    }
    targets
}
