//! Running sums against fresh ones, vector paths against each other, and the weights' file.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::*;
use crate::game::testing::{TestRng, game, rng, setup};
use crate::game::{Colour, Rule, Symmetry};
use crate::position::{Neighbourhood, Position};

/// Large enough to clip channels, and small enough that a static evaluation is seldom at its limit.
fn random_weights(rng: &mut TestRng) -> Weights {
    let tables: Vec<_> = (0..features::COUNT).map(|_| rng.random_range(-200..200)).collect();
    let network = (0..Network::NUMBERS).map(|_| rng.random_range(-100..100)).collect();
    Weights { tables: Tables::new(|feature| tables[feature]), network: Some(Network::new(network)) }
}

fn evaluator<'a>(position: &Position, weights: &'a Weights, path: VectorPath) -> Evaluator<'a> {
    Evaluator::new(position, &weights.tables, weights.network.as_deref(), path)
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
    let weights = &random_weights(&mut rng);
    let on_every_path = |rule| VectorPath::available().map(move |path| (rule, path));
    for (rule, path) in Rule::ALL.into_iter().flat_map(on_every_path) {
        // The tiles lie symmetrically only where they fill the board.
        let mut situation = setup(16, rule, "3,2", "", Colour::White);
        let mut position = Position::new(&situation, Neighbourhood::WITHIN_TWO);
        let mut lazy = evaluator(&position, weights, path);
        for _ in 0..300 {
            if let Some(last) = position.earlier_move(1).filter(|_| rng.random_ratio(2, 5)) {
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
    let flanks =
        position.flanks(crate::game::Point::new(2, 7).into(), crate::game::Direction::Across);
    let number = inputs::window_table()[usize::from(flanks.0)][Colour::Black as usize];
    let sides = inputs::all_windows().nth(number.into()).unwrap();
    assert_eq!(sides, [vec![Own, Own, Empty, Opposing], vec![Empty, Opposing]]);
    assert_eq!(inputs::all_windows().count(), inputs::WINDOWS);
}

const SAMPLES: [&[u8]; 2] = [
    include_bytes!("../../tests/samples/weights-v1.bin"),
    include_bytes!("../../tests/samples/weights-v1-network.bin"),
];

#[test]
fn files_read_back_whole() {
    let random = random_weights(&mut rng(2)).to_file();
    for file in SAMPLES.into_iter().chain([&random[..]]) {
        assert!(Weights::read(file).unwrap().to_file() == file);
    }
}

/// The figures are what format 1 means. A change to them needs a new format, and a migration.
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
    let [tables, network] = SAMPLES;
    let found = [
        opinion(tables, Rule::Freestyle),
        opinion(network, Rule::Freestyle),
        opinion(network, Rule::Renju),
    ];
    assert_eq!(found, [[49, 0, 0, -15064], [-223, -48, -59, -10535], [-175, -46, -22, -10622]]);
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let good = Weights::shipped().to_file();
    let cause = |file: &[u8]| Weights::read(file).unwrap_err().to_string();
    assert!(cause(b"").contains("not a file of"));
    assert!(cause(&good[..5000]).contains("cut off after 5000"));
    assert!(cause(&[&good[..], b"\n"].concat()).contains("past their end"));
    assert!(cause(b"QUINTA-W\x09\0\0\0").contains("format 9"));
    assert!(cause(b"QUINTA-W\x01\0\x07\0").contains("7 channels wide"));
}
