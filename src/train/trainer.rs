//! Fits a learner to games, pass by pass, and validates it on other games.

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde::{Deserialize, Serialize};

use super::Losses;
use super::adam::{AdamState, Parameters, StepScale};
use super::dataset::{VALIDATION_ONE_IN, is_held_back};
use super::games::PlayedGame;
use super::losses::in_logits;
use super::samples::Slice;
use crate::eval::{Evaluator, Score, VectorPath, Weights, features};

/// The positions of a game are alike, so a step takes only every so many plies of it. Odd, to mix
/// the colours.
pub(super) const PLY_STEP: usize = 5;
const SLICES_PER_STEP: usize = 192;

pub(crate) trait Learner {
    /// Takes one step on `batch`, and returns the losses before it.
    fn learn(&mut self, batch: &[Slice], scale: StepScale) -> Losses;

    fn weights(&self) -> Weights;

    fn all_parameters(&mut self) -> Vec<&mut Parameters>;

    /// Brings what follows from the parameters up to date.
    fn refresh(&mut self) {}

    fn save(&mut self) -> Vec<AdamState> {
        self.all_parameters().iter().map(|parameters| parameters.save()).collect()
    }

    /// Reverses [`save`](Self::save), for a learner that started as the saved one did.
    fn restore(&mut self, states: Vec<AdamState>) -> Result<()> {
        let mut states = states.into_iter();
        for parameters in self.all_parameters() {
            let fits = states.next().is_some_and(|state| parameters.restore(state));
            ensure!(
                fits,
                "the checkpoint is for another kind of network: remove it to start again"
            );
        }
        self.refresh();
        Ok(())
    }
}

/// The losses of one pass over the games.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EpochLosses {
    pub(crate) training: Losses,
    pub(crate) validation: Losses,
}

/// How far a learner has come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    pub(crate) passes: Vec<EpochLosses>,
    /// Of the pass that follows those: the steps taken, and their losses.
    pub(crate) steps: usize,
    losses: Losses,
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
        let (validation, training): (Vec<_>, Vec<_>) = games.into_iter().partition(is_held_back);
        ensure!(
            !validation.is_empty() && !training.is_empty(),
            "these games are all for validation or all for training: add those of the other shards"
        );
        Ok(Self { training, validation, seed })
    }

    /// Those that are not held back.
    pub(crate) fn games(&self) -> &[PlayedGame] {
        &self.training
    }

    pub(crate) fn steps_per_pass(&self) -> usize {
        (self.training.len() * PLY_STEP).div_ceil(SLICES_PER_STEP)
    }

    /// Takes the steps that are left of the pass at hand, over all games in a random order. The
    /// learning rate falls to nothing by the end of `passes`.
    pub(crate) fn finish_pass(
        &self,
        learner: &mut dyn Learner,
        progress: &mut Progress,
        passes: u32,
        after_step: &mut dyn FnMut(&mut dyn Learner, &Progress) -> Result<()>,
    ) -> Result<EpochLosses> {
        let pass = progress.passes.len();
        let slices = |game| (0..PLY_STEP).map(move |first| Slice { game, first, step: PLY_STEP });
        let mut slices: Vec<_> = self.training.iter().flat_map(slices).collect();
        slices.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.seed ^ (pass as u64) << 32));
        for batch in slices.chunks(SLICES_PER_STEP).skip(progress.steps) {
            let done = pass as f32 + progress.steps as f32 / self.steps_per_pass() as f32;
            let scale = StepScale {
                rate_factor: 1.0 - done / passes as f32,
                share: batch.len() as f32 / slices.len() as f32,
            };
            progress.losses += learner.learn(batch, scale);
            progress.steps += 1;
            after_step(learner, progress)?;
        }
        let training = std::mem::take(&mut progress.losses);
        let losses = EpochLosses { training, validation: self.validate(&learner.weights()) };
        progress.steps = 0;
        progress.passes.push(losses);
        Ok(losses)
    }

    /// The losses of `weights`, as the search would use them, on the games that are held back.
    pub(crate) fn validate(&self, weights: &Weights) -> Losses {
        let losses = self.validation.par_iter().map(|game| losses_in(game, weights));
        losses.collect::<Vec<_>>().into_iter().sum()
    }
}

pub(super) fn losses_in(game: &PlayedGame, weights: &Weights) -> Losses {
    let (network, mut losses) = (weights.network.as_ref(), Losses::default());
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
