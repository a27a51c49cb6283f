//! How a game of self-play starts: its rule, its board and its opening.

use std::ops::RangeInclusive;

use anyhow::Result;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::engine::{Engine, Limits, Request, add_stone};
use crate::game::{Game, Point, Rule, Size};

/// A rule, a board's side, and their share of the games. Caro's games are over twice as long as the
/// others, and 20x20 is where strength is most wanted.
const MIX: [(Rule, u8, u32); 6] = [
    (Rule::Freestyle, 15, 18),
    (Rule::Freestyle, 20, 34),
    (Rule::Standard, 15, 18),
    (Rule::Renju, 15, 24),
    (Rule::Caro, 15, 3),
    (Rule::CaroExact, 15, 3),
];

const OPENING_STONES: RangeInclusive<usize> = 3..=8;
/// The most that an opening may score for either side.
pub(super) const FAIR: i32 = 180;
/// An opening is judged with this share of a move's nodes.
const OPENING_SHARE: u32 = 4;
/// How far the first stone of a central opening may be from the centre.
const CENTRAL: u8 = 2;

/// With no `rule`, one of the mix.
pub(super) fn empty_game(rule: Option<Rule>, rng: &mut Xoshiro256PlusPlus) -> Result<Game> {
    let choices = rule.map_or(MIX.to_vec(), |rule| vec![(rule, 15, 2), (rule, 20, 1)]);
    let &(rule, side, _) = choices.choose_weighted(rng, |&(.., share)| share)?;
    Ok(Game::new(Size::new(side, side)?, rule))
}

/// Plays random stones that `judge` finds roughly even.
pub(super) fn play_opening(
    game: &mut Game,
    judge: &mut Engine,
    nodes: u32,
    rng: &mut Xoshiro256PlusPlus,
) -> Result<()> {
    let stones = begin_opening(game, rng)?;
    let limits = Limits::default().nodes((nodes / OPENING_SHARE).into());
    let (opening, _) = judge.balance(&Request::new(game.situation(), limits), stones, FAIR);
    Ok(opening.into_iter().try_for_each(|point| game.play(point))?)
}

/// A game of the mix on a board of `side`, with an opening that may be far from even.
pub(super) fn unjudged_opening(side: u8, rng: &mut Xoshiro256PlusPlus) -> Result<Game> {
    let &(rule, ..) = MIX.choose_weighted(rng, |&(_, of, share)| share * u32::from(of == side))?;
    let mut game = Game::new(Size::new(side, side)?, rule);
    for _ in 0..begin_opening(&mut game, rng)? {
        let point = add_stone(&mut game.situation().clone(), rng);
        game.play(point.expect("an opening leaves room"))?;
    }
    Ok(game)
}

/// Half of all openings are near the centre, as people's are. The others are anywhere, so mostly
/// near an edge, as Gomocup's are. Returns how many random stones are to follow.
fn begin_opening(game: &mut Game, rng: &mut Xoshiro256PlusPlus) -> Result<usize> {
    if rng.random() {
        let Point { x, y } = game.size().centre();
        let [x, y] = [x, y].map(|middle| rng.random_range(middle - CENTRAL..=middle + CENTRAL));
        game.play(Point::new(x, y))?;
    }
    Ok(rng.random_range(OPENING_STONES) - game.moves().len())
}
