//! The fixed levels play the games that they always did.

use quinta::{Engine, Game, Limits, Point, Rule, Size};

const OPENING_STONES: usize = 3;

#[test]
fn each_level_repeats_its_seeded_game() {
    for line in include_str!("levels.txt").lines() {
        let (level, moves) = line.split_once(' ').unwrap();
        let mut engine = Engine::new(level.parse().unwrap()).with_seed(1);
        let mut game = Game::new(Size::default(), Rule::Freestyle);
        for (ply, point) in moves.split(' ').map(|text| text.parse::<Point>().unwrap()).enumerate()
        {
            if ply >= OPENING_STONES {
                assert_eq!(
                    engine.choose_move(&game, Limits::default()),
                    Some(point),
                    "{level}, {ply}"
                );
            }
            game.play(point).unwrap();
        }
    }
}
