//! A stone at random, for layouts that are then balanced.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};

use crate::game::{Colour, Point, Situation, Square};

/// Plays a legal point near a random stone, or anywhere if it is the first. It makes no five.
pub(crate) fn add_stone(situation: &mut Situation, rng: &mut Xoshiro256PlusPlus) -> Option<Point> {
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
