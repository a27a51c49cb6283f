//! Running sums against fresh ones, vector paths against each other, and the weights' file.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::threat_net::sizes;
use super::*;
use crate::game::testing::{TestRng, game, rng, setup};
use crate::game::{Colour, Point, Rule, Square, Symmetry};
use crate::position::{Neighbourhood, Position};

/// Large enough to clip channels, and small enough that a static evaluation is seldom at its limit.
/// The second has sums that saturate, and the third is of tiles.
fn random_weights(rng: &mut TestRng) -> [Weights; 3] {
    let mut numbers = |count, reach: i16| -> Vec<_> {
        (0..count).map(|_| rng.random_range(-reach..reach)).collect()
    };
    let tables = numbers(features::COUNT, 200);
    let [mild, wild] = [(70, 9), (128, 128)].map(|(for_cells, for_lines)| {
        let cells = numbers(sizes::STONE.end(), for_cells);
        let lines = numbers(sizes::BYTES - sizes::STONE.end(), for_lines);
        let layers = numbers(sizes::NUMBERS - sizes::BYTES, 100);
        Network::Threats(ThreatNet::new([cells, lines, layers].concat()))
    });
    let tiles = numbers(TileNet::NUMBERS, 100);
    [mild, wild, Network::Tiles(TileNet::new(tiles))]
        .map(|network| Weights { tables: Tables::new(|n| tables[n]), network: Some(network) })
}

fn evaluator<'a>(position: &Position, weights: &'a Weights, path: VectorPath) -> Evaluator<'a> {
    Evaluator::new(position, &weights.tables, weights.network.as_ref(), path)
}

/// The static evaluation, the length of a shortlist, and the network's part of every move's policy,
/// sorted.
fn opinion(
    evaluator: &mut Evaluator,
    position: &Position,
    tables: &Tables,
) -> ((Score, Uncertainty), usize, Vec<i32>) {
    let (mut policies, by_tables) = (Vec::new(), tables.policy(position, Stance::Free));
    evaluator.rate(position, position.empty_cells(), Stance::Free, |cell, policy| {
        policies.push(policy - by_tables(cell));
    });
    policies.sort_unstable();
    (evaluator.evaluate(position), evaluator.shortlist(position, 300).iter().count(), policies)
}

#[test]
fn a_lazy_evaluator_matches_a_fresh_portable_one_under_any_symmetry() {
    let mut rng = rng(1);
    let [mild, wild, tiles] = &random_weights(&mut rng);
    let on_every_path = |rule| VectorPath::available().map(move |path| (rule, path));
    // The tiles lie symmetrically only where they fill the board.
    let boards = [(mild, 15), (wild, 15), (wild, 5), (mild, 32), (tiles, 16)];
    let on_every_board = |(rule, path)| boards.map(|(weights, side)| (rule, path, weights, side));
    for (rule, path, weights, side) in
        Rule::ALL.into_iter().flat_map(on_every_path).flat_map(on_every_board)
    {
        let mut situation = setup(side, rule, "3,2", "", Colour::White);
        if side == 32 {
            // Dead columns keep the play in a corner and along the edges.
            let is_dead = |point: &Point| point.x.max(point.y) > 5 && point.x.is_multiple_of(2);
            for point in situation.board.size().points().filter(is_dead).chain([Point::new(5, 5)]) {
                situation.board.place(point, Square::Dead).unwrap();
            }
        }
        let mut position = Position::new(&situation, Neighbourhood::WITHIN_TWO);
        let mut lazy = evaluator(&position, weights, path);
        for _ in 0..200 {
            let goes_back = position.candidates().is_empty() || rng.random_ratio(2, 5);
            if let Some(last) = position.earlier_move(1).filter(|_| goes_back) {
                position.undo();
                lazy.follow_undo(&position);
                situation.lift(last.point());
            } else {
                let cell = position.candidates().iter().choose(&mut rng).unwrap();
                position.make(cell);
                situation.place(cell.point());
            }
            if rng.random_ratio(1, 3) {
                let turned = Symmetry::all().choose(&mut rng).unwrap().situation(&situation);
                let turned = Position::new(&turned, Neighbourhood::WITHIN_TWO);
                let mut fresh = evaluator(&turned, weights, VectorPath::Portable);
                let expected = opinion(&mut fresh, &turned, &weights.tables);
                assert_eq!(opinion(&mut lazy, &position, &weights.tables), expected);
            }
        }
    }
}

#[test]
fn windows_are_numbered_as_they_are_listed() {
    use inputs::Seen::{Empty, Opposing, Own};
    let game = game(Rule::Freestyle, "3,7 0,7 4,7 6,7");
    let position = Position::new(game.situation(), Neighbourhood::WITHIN_TWO);
    let flanks = position.flanks(Point::new(2, 7).into(), crate::game::Direction::Across);
    let number = inputs::window_table()[usize::from(flanks.0)][Colour::Black as usize];
    let sides = inputs::all_windows().nth(number.into()).unwrap();
    assert_eq!(sides, [vec![Own, Own, Empty, Opposing], vec![Empty, Opposing]]);
    assert_eq!(inputs::all_windows().count(), inputs::WINDOWS);
    let opposites: Vec<_> = inputs::opposite_windows().collect();
    assert!(
        inputs::window_table().iter().all(|&[a, b]| opposites[usize::from(a)] == usize::from(b))
    );
}

const SAMPLES: [&[u8]; 3] = [
    include_bytes!("../../tests/samples/weights-v1.bin"),
    include_bytes!("../../tests/samples/weights-v1-network.bin"),
    include_bytes!("../../tests/samples/weights-v2.bin"),
];

#[test]
fn files_read_back_whole() {
    let random = random_weights(&mut rng(2)).map(|weights| weights.to_file());
    for file in [SAMPLES[2], &random[0], &random[2]] {
        assert!(Weights::read(file).unwrap().to_file() == file);
    }
}

#[test]
fn format_1_is_written_anew_with_the_same_numbers_and_fingerprint() {
    for old in &SAMPLES[..2] {
        let new = Weights::read(old).unwrap().to_file();
        assert!(new[8] == 2 && new[10..new.len() - 4] == old[10..]);
        let stored =
            old.iter().fold(0_u32, |sum, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
        assert_eq!(Weights::read(&new).unwrap().fingerprint(), stored);
    }
}

/// The figures are what the formats mean. A change to them needs a new format, and a migration.
#[test]
fn stored_weights_keep_their_meaning() {
    let opinion = |file, rule| {
        let weights = Weights::read(file).unwrap();
        let game = game(rule, "2,3 3,4 3,3 4,3 2,5 4,4 2,4 2,2 5,4");
        let position = Position::new(game.situation(), Neighbourhood::WITHIN_TWO);
        let mut evaluator = evaluator(&position, &weights, VectorPath::fastest());
        let mut policies = 0;
        evaluator
            .rate(&position, &position.candidates(), Stance::Free, |_, policy| policies += policy);
        let (Score(score), Uncertainty { fall, rise }) = evaluator.evaluate(&position);
        [score, fall, rise, policies]
    };
    let [tables, network, threats] = SAMPLES;
    let found = [
        opinion(tables, Rule::Freestyle),
        opinion(network, Rule::Freestyle),
        opinion(network, Rule::Renju),
    ];
    assert_eq!(found, [[49, 0, 0, -15064], [-223, -48, -59, -10535], [-175, -46, -22, -10622]]);
    let by_rule = [
        [-208, -25, 18, -12127],
        [-212, -22, 25, -11937],
        [-154, -27, 35, -13145],
        [-141, -46, -34, -10276],
        [-132, -47, -33, -10410],
    ];
    assert_eq!(Rule::ALL.map(|rule| opinion(threats, rule)), by_rule);
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let good = Weights::shipped().to_file();
    let cause = |file: &[u8]| Weights::read(file).unwrap_err().to_string();
    assert!(cause(b"").contains("not a file of"));
    assert!(cause(&good[..5000]).contains("cut off after 5000"));
    assert!(cause(&[&good[..], b"\n"].concat()).contains("past their end"));
    assert!(cause(b"QUINTA-W\x09\0\0\0").contains("format 9"));
    assert!(cause(b"QUINTA-W\x01\0\x07\0").contains("no network of kind 7"));
    assert!(cause(b"QUINTA-W\x01\0\x01\0").contains("no network of kind 1"));
    for place in [12, good.len() / 2, good.len() - 1] {
        let mut damaged = good.clone();
        damaged[place] ^= 4;
        assert!(cause(&damaged).contains("checksum does not match"));
    }
}
