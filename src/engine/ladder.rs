//! The levels `1` to `12`. Each is limited by nodes, so that it plays alike on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::level::Strength;
use crate::game::{Situation, Square};

/// With fewer stones of the opponent's on the board, none is overlooked.
const STONES_SEEN_AT_A_GLANCE: usize = 3;

/// The weakest first. Each scores about 80% against the one before; see `docs/playing.md`.
pub(super) const LADDER: [Strength; 12] = [
    glancing(1, 3, 3500, 40),
    glancing(1, 3, 850, 8),
    glancing(1, 5, 480, 6),
    glancing(2, 5, 260, 4),
    glancing(3, 7, 130, 2),
    glancing(4, 11, 40, 0),
    Strength { longest_win_seen: 15, noise: 30, oversight: 2, ..searching(250) },
    searching(750),
    searching(2600),
    searching(7500),
    searching(25_000),
    searching(100_000),
];

/// Chooses among ten plausible moves, by the frozen tables.
const fn glancing(depth: u32, longest_win_seen: usize, noise: i32, oversight: u32) -> Strength {
    let (depth, breadth) = (Some(depth), Some(10));
    Strength { depth, breadth, longest_win_seen, noise, oversight, ..searching(20_000) }
}

/// The search of `max`, with the frozen network.
const fn searching(nodes: u64) -> Strength {
    Strength { nodes: Some(nodes), noise: 10, ..Strength::FULL }
}

/// `situation` as a player sees it who overlooks each stone of the opponent's with a chance of
/// `per_mille`. Such a stone still blocks, so the same moves are legal, but it threatens nothing.
pub(super) fn as_noticed(situation: &Situation, per_mille: u32, seed: u64) -> Situation {
    let mut noticed = situation.clone();
    let theirs = Vec::from_iter(situation.board.points_with(Square::Stone(!situation.to_move)));
    if theirs.len() >= STONES_SEEN_AT_A_GLANCE {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(16) ^ theirs.len() as u64);
        for point in theirs.into_iter().filter(|_| rng.random_ratio(per_mille, 1000)) {
            noticed.board.set(point, Square::Dead);
        }
    }
    noticed
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use crate::engine::{Engine, Level, Limits, Setting};
    use crate::eval::Weights;
    use crate::game::testing::game;
    use crate::game::{Point, Rule};

    #[test]
    fn the_foot_now_and_then_overlooks_a_four_and_still_plays_near_the_stones() {
        let game = game(Rule::Freestyle, "7,7 6,7 8,7 8,8 9,7 6,6 10,7");
        let misses = |level| {
            let choose =
                |seed| Engine::new(level).with_seed(seed).choose_move(&game, Limits::default());
            Vec::from_iter((0..200).flat_map(choose).filter(|&at| at != Point::new(11, 7)))
        };
        let overlooked = misses(Level::Ladder1);
        assert!((10..60).contains(&overlooked.len()), "{overlooked:?}");
        assert!(overlooked.iter().all(|at| game.moves().iter().any(|it| it.distance(*at) <= 2)));
        assert_eq!(misses(Level::Ladder6), []);
    }

    #[test]
    fn no_weights_and_no_threads_change_its_play() {
        let game = game(Rule::Renju, "7,7 8,6 6,9 9,9");
        let zeros = Weights { tables: crate::eval::Tables::new(|_| 0), network: None };
        for level in Level::LADDER {
            let mut changed = Engine::new(level).with_seed(1).with_threads(2);
            changed.set(Setting::Weights(Arc::new(zeros.clone())));
            let lines = [changed, Engine::new(level).with_seed(1)].map(|mut engine| {
                let request = crate::engine::Request::new(game.situation(), Limits::default());
                engine.think(&request, &mut |_| {}).map(|report| (report.lines, report.nodes))
            });
            assert_eq!(lines[0], lines[1], "{level}");
        }
    }
}
