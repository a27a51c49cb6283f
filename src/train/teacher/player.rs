//! Plays one game after another by the teacher's opinions, a question at a time.

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::lessons::lessons;
use super::tree::{Node, Path, logit};
use super::wire::{self, Message, Opinion, Policy};
use crate::eval::Score;
use crate::game::{Game, Outcome};
use crate::position::{Cell, CellSet, Neighbourhood, Position};
use crate::train::games::{Judge, MoveKind, PlayedGame, Turn};
use crate::train::starts;

/// So many moves, drawn by the policy, get a visit at the root whatever the others are worth.
const ROOT_SAMPLES: usize = 5;
/// One move in this many is drawn by a flattened policy.
const EXPLORATION_ONE_IN: u32 = 25;
/// Above this chance of a draw a game ends, since its rest would be long and teach little.
const DEAD_DRAW: f32 = 0.85;
/// One game in this many is played out even so, which keeps that chance honest.
const PLAYED_OUT_ONE_IN: u32 = 8;
/// Only a settled position scores more.
const LARGEST_SCORE: f32 = 2048.0;

pub(super) struct Player {
    side: u8,
    /// For each move.
    visits: u32,
    rng: Xoshiro256PlusPlus,
    ongoing: Ongoing,
}

struct Ongoing {
    game: Game,
    /// Built from the opening, so its plies count from there.
    position: Position,
    turns: Vec<Turn>,
    /// By ply.
    policies: Vec<Policy>,
    /// `None` until the position at hand has an opinion or a verdict.
    root: Option<Box<Node>>,
    /// Where in the tree the answer belongs.
    asked: Path,
    /// The move's visits so far, and the root's edges that are still to have theirs.
    visits: u32,
    samples: Vec<usize>,
    /// The chance of a draw that ends it.
    dead_draw: f32,
}

impl Ongoing {
    fn new(side: u8, rng: &mut Xoshiro256PlusPlus) -> Result<Self> {
        let game = starts::unjudged_opening(side, rng)?;
        Ok(Self {
            position: Position::new(game.situation(), Neighbourhood::WIDE),
            turns: game.moves().iter().copied().map(Turn::of_opening).collect(),
            policies: vec![Policy::new(); game.moves().len()],
            game,
            root: None,
            asked: Path::new(),
            visits: 0,
            samples: Vec::new(),
            dead_draw: if rng.random_ratio(1, PLAYED_OUT_ONE_IN) { 1.0 } else { DEAD_DRAW },
        })
    }
}

impl Player {
    pub(super) fn new(side: u8, visits: u32, seed: u64) -> Result<Self> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Ok(Self { side, visits, ongoing: Ongoing::new(side, &mut rng)?, rng })
    }

    /// Takes the answer to its last question.
    pub(super) fn hear(&mut self, opinion: Opinion) -> Result<()> {
        let ongoing = &mut self.ongoing;
        let is_opening = ongoing.position.ply() == 0;
        match &mut ongoing.root {
            Some(root) => root.answer(&ongoing.asked, opinion),
            None if is_opening && score_of(opinion.value).0.abs() > starts::FAIR => {
                *ongoing = Ongoing::new(self.side, &mut self.rng)?;
            }
            None => ongoing.root = Some(Node::from_opinion(opinion)),
        }
        Ok(())
    }

    /// Plays on until it has a question, which it writes to `board`. Returns the games that have
    /// ended meanwhile, each with its lessons.
    pub(super) fn ask(&mut self, board: &mut [u8]) -> Result<Vec<(PlayedGame, Message)>> {
        let (side, mut ended) = (self.side, Vec::new());
        let mut ask =
            |position: &Position, moves: &CellSet| wire::write_board(position, moves, side, board);
        loop {
            let Ongoing { position, root, asked, visits, samples, .. } = &mut self.ongoing;
            match root {
                None => match Node::new_or_ask(position, &mut ask) {
                    None => return Ok(ended),
                    // An opening that is already forced.
                    Some(_) if position.ply() == 0 => {
                        self.ongoing = Ongoing::new(side, &mut self.rng)?;
                    }
                    node => *root = node,
                },
                Some(root) if *visits < self.visits && has_choice(root) => {
                    if *visits == 0 {
                        *samples = sample_edges(root, &mut self.rng);
                    }
                    samples.retain(|&edge| !root.is_visited(edge));
                    // The search's own choice goes first, so that a single visit is a sound one.
                    let first = if *visits == 0 { None } else { samples.pop() };
                    *visits += 1;
                    if let Some(path) = root.visit(first, position, &mut ask) {
                        *asked = path;
                        return Ok(ended);
                    }
                }
                Some(_) => ended.extend(self.play()?),
            }
        }
    }

    /// Makes the move that has been searched. If that ends the game, it starts another.
    fn play(&mut self) -> Result<Option<(PlayedGame, Message)>> {
        let Ongoing { game, position, turns, policies, root, visits, dead_draw, .. } =
            &mut self.ongoing;
        let node = root.take().expect("the root has been searched");
        let (mut kind, mut edge, draw) = (MoveKind::Best, node.best(), node.draw);
        // Files keep no distance to a five.
        let mut score = match node.value {
            1.0 if node.is_settled => Score::win_in(1),
            0.0 if node.is_settled => Score::loss_in(2),
            value => score_of(value),
        };
        if has_choice(&node) && self.rng.random_ratio(1, EXPLORATION_ONE_IN) {
            let edges: Vec<_> = node.priors().enumerate().collect();
            let stray = edges.choose_weighted(&mut self.rng, |(_, (_, prior))| prior.sqrt())?.0;
            if edge.replace(stray) != Some(stray) {
                kind = MoveKind::Exploration;
            }
        } else if !node.is_settled && !has_choice(&node) {
            (kind, score) = (MoveKind::Forced, Score::DRAW);
        }
        policies.push(node.policy());
        let is_dead = draw > *dead_draw && score.0.abs() < starts::FAIR;
        let (cell, child) = edge.map(|edge| node.follow(edge)).unzip();
        let any_legal = || game.situation().legal_points().next();
        let point = cell.map(Cell::point).or_else(any_legal);
        if let Some(point) = point {
            turns.push(Turn { point, kind, score });
            game.play(point)?;
            position.make(point.into());
        }
        (*root, *visits) = (child.flatten(), 0);

        let is_over = point.is_none() || !game.situation().has_room_for_five();
        let drawn = (is_dead || is_over).then_some(Outcome::Draw);
        let Some(outcome) = game.outcome().or(drawn) else { return Ok(None) };
        let next = Ongoing::new(self.side, &mut self.rng)?;
        let Ongoing { game, turns, policies, .. } = std::mem::replace(&mut self.ongoing, next);
        let (size, rule) = (game.size(), game.rule());
        let game = PlayedGame { number: 0, size, rule, outcome, turns, judge: Judge::Teacher };
        let lessons = lessons(&game, policies, if is_over { 1.0 } else { draw });
        Ok(Some((game, lessons)))
    }
}

fn has_choice(node: &Node) -> bool {
    !node.is_settled && node.priors().len() > 1
}

/// Draws without replacement, by the Gumbel-top-k trick.
fn sample_edges(root: &Node, rng: &mut Xoshiro256PlusPlus) -> Vec<usize> {
    let noisy = |(_, prior): (Cell, f32)| -rng.random::<f32>().ln() / prior;
    let mut edges: Vec<_> = root.priors().map(noisy).enumerate().collect();
    edges.sort_by(|a, b| a.1.total_cmp(&b.1));
    edges.into_iter().take(ROOT_SAMPLES).map(|(edge, _)| edge).rev().collect()
}

fn score_of(value: f32) -> Score {
    let score = logit(value) * Score::UNITS_PER_LOGIT as f32;
    Score(score.clamp(-LARGEST_SCORE, LARGEST_SCORE) as i32)
}
