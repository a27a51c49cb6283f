//! Positions for tests: written out, or drawn from a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Colour, Game, Point, Rule, Situation, Size, Square};

pub(crate) type TestRng = Xoshiro256PlusPlus;

pub(crate) fn rng(seed: u64) -> TestRng {
    TestRng::seed_from_u64(seed)
}

pub(crate) fn points(text: &str) -> Vec<Point> {
    text.split_whitespace().map(|point| point.parse().unwrap()).collect()
}

/// A 15x15 game after `moves`.
pub(crate) fn game(rule: Rule, moves: &str) -> Game {
    Game::with_moves(Size::default(), rule, &points(moves)).unwrap()
}

pub(crate) fn setup(side: u8, rule: Rule, black: &str, white: &str, to_move: Colour) -> Situation {
    let mut situation =
        Situation { to_move, ..Situation::new(Size::new(side, side).unwrap(), rule) };
    for (colour, stones) in [(Colour::Black, black), (Colour::White, white)] {
        for point in points(stones) {
            situation.board.place(point, Square::Stone(colour)).unwrap();
        }
    }
    situation
}

/// An unfinished game of up to `stones` moves, huddled in a square of side `spread` that may touch
/// the edges.
pub(crate) fn huddle(rng: &mut TestRng, size: Size, rule: Rule, stones: usize, spread: u8) -> Game {
    let (width, height) = (spread.min(size.width()), spread.min(size.height()));
    let left = rng.random_range(0..=size.width() - width);
    let top = rng.random_range(0..=size.height() - height);
    let mut game = Game::new(size, rule);
    for _ in 0..stones * 4 {
        let point =
            Point::new(left + rng.random_range(0..width), top + rng.random_range(0..height));
        if game.moves().len() < stones && game.play(point).is_ok() && game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

/// The cases in a file of the public corpus, as lists of fields. A lone `-` reads as empty.
pub(crate) fn corpus_cases(file: &str) -> Vec<Vec<String>> {
    let corpus = std::env::var("QUINTA_CORPUS").expect("QUINTA_CORPUS names the corpus folder");
    let text = std::fs::read_to_string(std::path::Path::new(&corpus).join(file)).unwrap();
    let field = |text: &str| if text == "-" { String::new() } else { text.to_owned() };
    let cases: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with('#') && !line.is_empty())
        .map(|line| line.split("; ").map(field).collect())
        .collect();
    assert!(!cases.is_empty(), "{file} holds no cases");
    cases
}
