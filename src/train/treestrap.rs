//! TreeStrap (Veness et al., 2009): a network learns from the positions inside its own searches.
//!
//! Games hold the positions of good play, but a search evaluates mostly those after doubtful moves.
//! Each round samples such positions with the weights at hand, and trains on them among games.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use web_time::Instant;

use super::adam::StepScale;
use super::games::{Judge, MoveKind, PlayedGame, Turn};
use super::samples::Slice;
use super::trainer::{PLY_STEP, losses_in};
use super::{Learner, Losses};
use crate::engine::LONGEST_WIN_SEEN;
use crate::eval::{VectorPath, Weights};
use crate::game::Game;
use crate::search::{Interrupt, Mode, Params, Task, TimeManager, TreeSample, sample_tree};

/// The positions of one tree are alike, so a round mixes many trees.
const TREES_PER_ROUND: usize = 4000;
const TREE_NODES: u64 = 6000;
/// A position of a game is a root only if its score is within this, and it comes this early.
const ROOT_SCORE: i32 = 600;
const ROOT_PLIES: usize = 80;
/// A slice of a game has about seven positions. Only games tell how a position really ends.
const TREE_POSITIONS_PER_SLICE: usize = 2;
const SLICES_PER_STEP: usize = 512;
/// Of the usual rate for a trained network.
const RATE_FACTOR: f32 = 0.4;

/// What one round did.
pub(crate) struct Round {
    /// On its tree positions, before it learned from them.
    pub(crate) first_losses: Losses,
    pub(crate) trees: usize,
}

pub(crate) struct TreeStrap<'a> {
    games: &'a [PlayedGame],
    trees: usize,
    trees_done: usize,
    rng: Xoshiro256PlusPlus,
    /// The last round's positions. They cost far more to find than to learn, so each serves twice.
    earlier: Vec<PlayedGame>,
}

impl<'a> TreeStrap<'a> {
    /// `None` if no position of the `games` can be a root.
    pub(crate) fn new(games: &'a [PlayedGame], trees: usize, seed: u64) -> Option<Self> {
        games.iter().flat_map(root_plies).next()?;
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Some(Self { games, trees, trees_done: 0, rng, earlier: Vec::new() })
    }

    /// `None` once all trees are done. The learning rate falls to nothing by then.
    pub(crate) fn next_round(&mut self, learner: &mut dyn Learner) -> Option<Round> {
        let trees = Some((self.trees - self.trees_done).min(TREES_PER_ROUND)).filter(|&n| n > 0)?;
        let (roots, weights) = (self.choose_roots(trees), learner.weights());
        let positions: Vec<_> = roots
            .par_iter()
            .flat_map_iter(|&(game, ply)| tree_positions(game, ply, &weights))
            .collect();
        let losses: Vec<_> = positions.par_iter().map(|game| losses_in(game, &weights)).collect();

        let earlier = std::mem::take(&mut self.earlier);
        let mut slices: Vec<_> = positions.iter().chain(&earlier).map(Slice::whole).collect();
        for _ in 0..slices.len() / TREE_POSITIONS_PER_SLICE {
            let (game, first) = (self.choose_game(), self.rng.random_range(0..PLY_STEP));
            slices.push(Slice { game, first, step: PLY_STEP });
        }
        slices.shuffle(&mut self.rng);
        let round_share = trees as f32 / self.trees as f32;
        let mut left = 1.0 - self.trees_done as f32 / self.trees as f32;
        for batch in slices.chunks(SLICES_PER_STEP) {
            let share = round_share * batch.len() as f32 / slices.len() as f32;
            learner.learn(batch, StepScale { rate_factor: RATE_FACTOR * left, share });
            left -= share;
        }
        (self.earlier, self.trees_done) = (positions, self.trees_done + trees);
        Some(Round { first_losses: losses.into_iter().sum(), trees })
    }

    fn choose_game(&mut self) -> &'a PlayedGame {
        self.games.choose(&mut self.rng).expect("some game has a root")
    }

    /// Each root of all the games is as likely.
    fn choose_roots(&mut self, count: usize) -> Vec<(&'a PlayedGame, usize)> {
        let choices = std::iter::repeat_with(|| {
            let (game, ply) = (self.choose_game(), self.rng.random_range(0..ROOT_PLIES));
            root_plies(game).any(|root| root == ply).then_some((game, ply))
        });
        choices.flatten().take(count).collect()
    }
}

fn root_plies(game: &PlayedGame) -> impl Iterator<Item = usize> {
    let is_root = |turn: &Turn| turn.kind == MoveKind::Best && turn.score.0.abs() <= ROOT_SCORE;
    let turns = game.turns.iter().take(ROOT_PLIES).enumerate();
    turns.filter_map(move |(ply, turn)| is_root(turn).then_some(ply))
}

/// Each as a game whose opening leads to it, and whose one searched move is its label.
pub(super) fn tree_positions(game: &PlayedGame, ply: usize, weights: &Weights) -> Vec<PlayedGame> {
    let moves: Vec<_> = game.turns[..ply].iter().map(|turn| turn.point).collect();
    let root = Game::with_moves(game.size, game.rule, &moves).expect("stored games are checked");
    let task = Task {
        situation: root.situation(),
        tables: &weights.tables,
        network: weights.network.as_ref(),
        vector_path: VectorPath::fastest(),
        params: &Params::DEFAULT,
        mode: Mode::Play,
        longest_win_seen: LONGEST_WIN_SEEN,
        noise: 0,
        seed: 0,
        time_manager: TimeManager::new(Instant::now(), None, None),
        max_depth: None,
        max_nodes: Some(TREE_NODES),
        interrupt: &Interrupt::default(),
        lines: 1,
        excluded: &[],
    };
    let as_game = |TreeSample { line, best, score }| {
        let opening = moves.iter().copied().chain(line).map(Turn::of_opening);
        let turns = opening.chain([Turn { point: best, kind: MoveKind::Best, score }]).collect();
        PlayedGame { turns, judge: Judge::Tree, ..*game }
    };
    sample_tree(&task).into_iter().map(as_game).collect()
}
