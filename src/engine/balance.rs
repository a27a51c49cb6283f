//! Stones that leave neither side ahead: for openings, and for Swap2.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::{Engine, Purpose, Request};
use crate::game::{Colour, Point, Situation, Square};

/// An even position scores at most this, about 56% for the better side.
pub(super) const EVEN: i32 = 50;
/// A glance with this share of the nodes rules out most layouts.
const GLANCE_SHARE: u64 = 16;
const MOST_LAYOUTS: usize = 2000;

/// `stones` moves, Black's first, anywhere on the board, which a search of `nodes` finds even.
#[cfg(feature = "tools")]
pub(crate) fn balanced_opening(
    empty: &Situation,
    stones: usize,
    seed: u64,
    nodes: u64,
) -> Vec<Point> {
    let mut engine = Engine::new(super::Level::Max).with_seed(seed).with_threads(1);
    engine.balance(&Request::new(empty, super::Limits::default().nodes(nodes)), stones, EVEN).0
}

impl Engine {
    /// `count` more moves at random, and how far from even they leave the game. It tries layouts,
    /// each with the request's node limit, until one is within `even` or the time is up.
    pub(crate) fn balance(
        &mut self,
        request: &Request,
        count: usize,
        even: i32,
    ) -> (Vec<Point>, i32) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.settings.seed);
        let time_manager = request.limits.time_manager(request.start);
        let nodes = request.limits.nodes.unwrap_or(u64::MAX);
        let mut best = (Vec::new(), i32::MAX);
        for _ in 0..MOST_LAYOUTS {
            let mut situation = request.situation.clone();
            let moves: Vec<_> =
                (0..count).map_while(|_| add_stone(&mut situation, &mut rng)).collect();
            let mut imbalance = |nodes| {
                let limits = request.limits.nodes(nodes);
                let trial = Request {
                    situation: &situation,
                    limits,
                    purpose: Purpose::Analysis,
                    ..request.clone()
                };
                self.think(&trial, &mut |_| {}).map_or(0, |report| report.best().score.0.abs())
            };
            let glance = imbalance(nodes / GLANCE_SHARE);
            let imbalance = if glance <= even + 2 * EVEN { imbalance(nodes) } else { glance };
            let is_late = time_manager.is_spent(&request.interrupt);
            if imbalance < best.1 && (!is_late || best.0.is_empty()) {
                best = (moves, imbalance);
            }
            if best.1 <= even || is_late {
                break;
            }
        }
        best
    }
}

/// Plays a legal point near a random stone, or anywhere if it is the first. It makes no five.
fn add_stone(situation: &mut Situation, rng: &mut Xoshiro256PlusPlus) -> Option<Point> {
    let Situation { board, rule, to_move } = &*situation;
    let stones = Colour::BOTH.map(|colour| board.points_with(Square::Stone(colour)));
    let anchor = stones.into_iter().flatten().choose(rng);
    let reach = rng.random_range(2..=4);
    let is_quiet = |&point: &Point| rule.winning_row(board, point, *to_move).is_none();
    let (near, far): (Vec<_>, Vec<_>) = (situation.legal_points().filter(is_quiet))
        .partition(|&point| anchor.is_some_and(|anchor| anchor.distance(point) <= reach));
    let point = *near.choose(rng).or(far.choose(rng))?;
    situation.place(point);
    Some(point)
}
