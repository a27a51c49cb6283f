//! Teaches games to a learner, pass by pass, and tests it on other games.

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::Losses;
use super::adam::Schedule;
use super::games::PlayedGame;
use super::losses::in_logits;
use super::samples::Slice;
use crate::eval::{Evaluator, Score, VectorPath, Weights, features};

/// One game in this many is held back. Whole games are, since the positions of one are alike.
const VALIDATION_ONE_IN: usize = 20;
/// For the same reason a step takes only every so many plies of a game. Odd, to mix the colours.
const PLY_STEP: usize = 5;
const SLICES_PER_STEP: usize = 192;

pub(crate) trait Learner {
    /// Takes one step on `batch`, and returns the losses before it.
    fn learn(&mut self, batch: &[Slice], schedule: Schedule) -> Losses;

    fn weights(&self) -> Weights;
}

/// The losses of one pass over the games.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EpochLosses {
    pub(crate) training: Losses,
    pub(crate) validation: Losses,
}

pub(crate) struct Trainer {
    training: Vec<PlayedGame>,
    validation: Vec<PlayedGame>,
    seed: u64,
}

impl Trainer {
    pub(crate) fn new(mut games: Vec<PlayedGame>, seed: u64) -> Result<Self> {
        let count = games.len();
        ensure!(
            count >= VALIDATION_ONE_IN,
            "{count} games are too few: {VALIDATION_ONE_IN} is the least"
        );
        // Threads write games in any order.
        games.sort_by_key(|game| game.number);
        // By number, so that weights trained on some of these games have not seen them either.
        let is_held_back =
            |game: &PlayedGame| (game.number as usize / 2).is_multiple_of(VALIDATION_ONE_IN);
        let (validation, training): (Vec<_>, Vec<_>) = games.into_iter().partition(is_held_back);
        ensure!(
            !validation.is_empty() && !training.is_empty(),
            "these games are all for validation or all for training: add those of the other shards"
        );
        Ok(Self { training, validation, seed })
    }

    pub(crate) fn steps_per_pass(&self) -> usize {
        (self.training.len() * PLY_STEP).div_ceil(SLICES_PER_STEP)
    }

    /// Pass number `pass` of `passes`, from 0. The steps shrink to nothing by the end of the last.
    pub(crate) fn teach(
        &self,
        learner: &mut dyn Learner,
        pass: u32,
        passes: u32,
        on_step: impl Fn(),
    ) -> EpochLosses {
        let slices = |game| (0..PLY_STEP).map(move |first| Slice { game, first, step: PLY_STEP });
        let mut slices: Vec<_> = self.training.iter().flat_map(slices).collect();
        slices.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.seed ^ u64::from(pass) << 32));
        let step = |(index, batch): (usize, &[Slice])| {
            let done = (pass as f32 + index as f32 / self.steps_per_pass() as f32) / passes as f32;
            on_step();
            learner.learn(
                batch,
                Schedule {
                    rate_factor: 1.0 - done,
                    share: batch.len() as f32 / slices.len() as f32,
                },
            )
        };
        let training = slices.chunks(SLICES_PER_STEP).enumerate().map(step).sum();
        EpochLosses { training, validation: self.validate(&learner.weights()) }
    }

    /// The losses of `weights`, as the search would use them, on the games that are held back.
    pub(crate) fn validate(&self, weights: &Weights) -> Losses {
        let losses = self.validation.par_iter().map(|game| losses_in(game, weights));
        losses.collect::<Vec<_>>().into_iter().sum()
    }
}

pub(super) fn losses_in(game: &PlayedGame, weights: &Weights) -> Losses {
    let (network, mut losses) = (weights.network.as_deref(), Losses::default());
    Slice::whole(game).for_each_sample(
        |position| Evaluator::new(position, &weights.tables, network, VectorPath::fastest()),
        |evaluator, sample| {
            let (Score(score), uncertainty) = evaluator.evaluate(sample.position);
            let searched = sample.searched.map(|Score(score)| in_logits(score));
            losses.add_score(in_logits(score), sample.target);
            losses.add_uncertainty(
                in_logits(score),
                [uncertainty.fall, uncertainty.rise].map(in_logits),
                searched,
            );
            let (mut logits, mut best) = (Vec::new(), None);
            evaluator.rate(sample.position, &sample.moves, sample.stance, |cell, policy| {
                best = best.or((sample.best == Some(cell)).then_some(logits.len()));
                logits.push(policy as f32 / features::POLICY_PER_LOGIT);
            });
            if let Some(best) = best {
                losses.add_choice(&mut logits, best);
            }
        },
    );
    losses
}
