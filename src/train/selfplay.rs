//! Plays games at a fixed number of nodes a move. A game depends on its number and the recipe
//! alone, so shards and resumed runs add up to the same games as one run.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::games::{GameWriter, Judge, MoveKind, PlayedGame, Recipe, Turn, rounded};
use super::{Tuning, starts};
use crate::engine::{Engine, Level, Limits, Report, Request, Score, Setting};
use crate::eval::Weights;
use crate::game::{Game, Outcome, Rule};

/// One move in this many is Easy's.
const EXPLORATION_ONE_IN: u32 = 25;
/// The same while tuning, where a blunder hides which side searches better.
const TUNING_EXPLORATION_ONE_IN: u32 = 75;

pub(crate) struct SelfPlay {
    recipe: Recipe,
    weights: Arc<Weights>,
    /// With this, the two sides search differently, and games depend on those before them.
    pub(crate) tuning: Option<Tuning>,
}

impl SelfPlay {
    /// With no `rule`, the games are a mix of all.
    pub(crate) fn new(seed: u64, nodes: u32, rule: Option<Rule>, weights: Arc<Weights>) -> Self {
        Self {
            recipe: Recipe { seed, nodes, rule, weights: weights.fingerprint(), is_tuning: false },
            weights,
            tuning: None,
        }
    }

    /// Adds the games of `numbers` that the file lacks, on the current rayon pool. `on_game` is told
    /// how many moves each game has, and whether it is new.
    pub(crate) fn run(
        &self,
        path: &Path,
        numbers: impl Iterator<Item = u32> + Send,
        on_game: impl Fn(usize, bool) + Sync,
    ) -> Result<()> {
        let context = || path.display().to_string();
        let recipe = Recipe { is_tuning: self.tuning.is_some(), ..self.recipe };
        let (writer, games) = GameWriter::open(path, recipe).with_context(context)?;
        let count = |game: &PlayedGame, is_new| {
            self.tuning.iter().for_each(|tuning| tuning.record(game.number, game.outcome));
            on_game(game.turns.len(), is_new);
        };
        games.iter().for_each(|game| count(game, false));
        let done: HashSet<_> = games.into_iter().map(|game| game.number).collect();
        let writer = Mutex::new(writer);
        let play = |number| {
            let game = self.play(number)?;
            count(&game, true);
            writer.lock().unwrap_or_else(PoisonError::into_inner).add(game).with_context(context)
        };
        let played = numbers.filter(|n| !done.contains(n)).par_bridge().try_for_each(play);
        let flushed = writer.into_inner().unwrap_or_else(PoisonError::into_inner).flush();
        played.and(flushed.with_context(context))
    }

    fn play(&self, number: u32) -> Result<PlayedGame> {
        let Recipe { seed, nodes, rule, .. } = self.recipe;
        // While tuning, the two games of a pair have the same opening.
        let stream = if self.tuning.is_some() { number / 2 } else { number };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ u64::from(stream));
        let [mut careless, mut players @ ..] = [Level::Easy, Level::Max, Level::Max].map(|level| {
            let mut engine = Engine::new(level).with_seed(rng.random()).with_threads(1);
            engine.set(Setting::Weights(self.weights.clone()));
            engine.set(Setting::TableBytes(Some(u64::from(nodes) * 32)));
            engine
        });
        let limits = Limits::default().nodes(nodes.into());
        let mut game = starts::empty_game(rule, &mut rng)?;
        starts::play_opening(&mut game, &mut players[0], nodes, &mut rng)?;
        let mut turns: Vec<_> = game.moves().iter().copied().map(Turn::of_opening).collect();
        if let Some(tuning) = &self.tuning {
            for (player, params) in players.iter_mut().zip(tuning.sides(number)) {
                player.set(Setting::Params(Box::new(params)));
            }
            players[0].forget();
        }

        let one_in =
            if self.tuning.is_some() { TUNING_EXPLORATION_ONE_IN } else { EXPLORATION_ONE_IN };
        while game.outcome().is_none() && game.situation().has_room_for_five() {
            // One player for both sides sees further, since each search builds on the last.
            let best =
                &mut players[if self.tuning.is_some() { game.to_move() as usize } else { 0 }];
            let Some(report) = settled_report(best, &game, limits) else { break };
            let (best_move, score) = (report.best_move(), report.best().score);
            let is_forced = report.nodes < u64::from(nodes) && !score.is_decisive();
            let strays = !is_forced && score.is_open() && rng.random_ratio(1, one_in);
            let point =
                strays.then(|| careless.choose_move(&game, limits)).flatten().unwrap_or(best_move);
            let kind = match point == best_move {
                true if is_forced => MoveKind::Forced,
                true => MoveKind::Best,
                false => MoveKind::Exploration,
            };
            let score = if is_forced { Score::DRAW } else { rounded(score) };
            turns.push(Turn { point, kind, score });
            game.play(point)?;
        }
        let outcome = game.outcome().unwrap_or(Outcome::Draw);
        let (size, rule) = (game.size(), game.rule());
        Ok(PlayedGame { number, size, rule, outcome, turns, judge: Judge::Engine })
    }
}

/// Thinks a second time where the nodes ran out just as the best move fell, since the move that
/// stood in for it has no score of its own.
fn settled_report(player: &mut Engine, game: &Game, limits: Limits) -> Option<Report> {
    let (request, mut finished) = (Request::new(game.situation(), limits), 0);
    let report = player.think(&request, &mut |report| finished = report.best().depth)?;
    if report.best().depth < finished { player.think(&request, &mut |_| {}) } else { Some(report) }
}
