//! The gradient against differences, and the engine's integers against the trainer's reals.

use super::NetworkLearner;
use super::gradient::{Activations, MOVES_WEIGHT, UNCERTAINTY_WEIGHT};
use super::input::NetworkInput;
use super::model::{BIAS, LINE_WEIGHTS, Model, TO_SUMMARY, TO_VALUES};
use crate::eval::inputs::GLOBAL_FEATURES;
use crate::eval::network::{HIDDEN, INPUTS, SUMMARY};
use crate::eval::{Evaluator, Network, VectorPath, Weights};
use crate::train::games::PlayedGame;
use crate::train::samples::Slice;
use crate::train::tests::{quick_games, train};
use crate::train::trainer::losses_in;
use crate::train::{Learner, Losses, prior_weights};

/// A network far enough from its start that every layer matters.
fn trained() -> NetworkLearner {
    let mut learner = NetworkLearner::new(prior_weights(), 0);
    train(&mut learner, 12, 100);
    learner
}

fn learn(model: &Model, has_stone: &[bool], game: &PlayedGame) -> (Model, Losses) {
    let Weights { tables, .. } = prior_weights();
    let mut gradient = Model::zero();
    let (mut input, mut activations, mut losses) = <(NetworkInput, Activations, Losses)>::default();
    Slice::whole(game).for_each_sample(
        |position| Evaluator::new(position, &tables, None, VectorPath::Portable),
        |by_tables, sample| {
            input.describe(sample, by_tables, has_stone, 0);
            activations.learn(model, &input, &mut gradient, &mut losses);
        },
    );
    (gradient, losses)
}

#[test]
fn the_gradient_matches_finite_differences() {
    let (learner, game) = (trained(), &quick_games()[3]);
    let (model, has_stone) = learner.parts();
    let (gradient, losses) = learn(model, has_stone, game);
    let total = |losses: Losses| {
        let [score, moves, uncertainty] = losses.sums();
        score + f64::from(MOVES_WEIGHT) * moves + f64::from(UNCERTAINTY_WEIGHT) * uncertainty
    };
    // The steepest number of each stretch, from the rows to the last layer.
    let starts: Vec<_> = (0..LINE_WEIGHTS)
        .step_by(LINE_WEIGHTS / 8)
        .chain((LINE_WEIGHTS..BIAS).step_by(512))
        .chain([BIAS])
        .chain((TO_SUMMARY.start..Network::NUMBERS).step_by(400))
        .collect();
    let is_free = |&n: &usize| n >= LINE_WEIGHTS || has_stone[n / crate::eval::network::WIDTH];
    let (mut error, mut size) = (0.0, 0.0);
    for (&start, &end) in starts.iter().zip(starts[1..].iter().chain([&Network::NUMBERS])) {
        let steepness = |&n: &usize| gradient[n].abs().to_bits();
        let index = (start..end).filter(is_free).max_by_key(steepness).unwrap();
        let [left, right] = [-1e-3, 1e-3].map(|nudge| {
            let mut nudged = Model::zero();
            nudged.copy_from_slice(&model[..]);
            nudged[index] += nudge;
            (total(learn(&nudged, has_stone, game).1) - total(losses)) / f64::from(nudge)
        });
        // A nudge may cross the corner of a clip, and then the two sides' gradients differ.
        let computed = f64::from(gradient[index]);
        let miss = (computed - computed.clamp(left.min(right), left.max(right))).abs();
        assert!(miss < 0.1 * computed.abs() + 0.005, "{index}: {computed}, {left} to {right}");
        (error, size) = (error + (computed - (left + right) / 2.0).abs(), size + computed.abs());
    }
    assert!(size > 1.0 && error < 0.03 * size, "{error} of {size}");
}

#[test]
fn going_on_changes_only_what_the_games_speak_of() {
    let first = Weights::shipped();
    let mut learner = NetworkLearner::new(Weights::clone(&first), 0);
    assert!(learner.weights().to_file() == first.to_file());
    train(&mut learner, 12, 100);
    // The games are all free-style, so they never use the other rules' inputs.
    let (before, (after, _)) =
        (Model::from_network(first.network.as_ref().unwrap()), learner.parts());
    let row = |model: &Model, input| *model.at::<SUMMARY>(TO_SUMMARY.start + input * SUMMARY);
    let drift = |input| {
        let pairs = row(&before, input).into_iter().zip(row(after, input));
        pairs.map(|(old, new)| (old - new).abs()).sum::<f32>()
    };
    let caro = INPUTS - GLOBAL_FEATURES + 14;
    assert!(row(&before, caro).iter().any(|weight| weight.abs() > 0.01));
    assert!(drift(caro) < 1e-4 && drift(0) > 1e-3, "{} {}", drift(caro), drift(0));
}

#[test]
fn the_engine_agrees_with_the_trainer() {
    let learner = trained();
    let (weights, (model, has_stone)) = (learner.weights(), learner.parts());
    let mut certain = Model::from_network(weights.network.as_ref().unwrap());
    certain[TO_VALUES + HIDDEN..].fill(0.0);
    let certain = Weights { network: Some(certain.to_network()), ..prior_weights() };
    // Rounding must change each loss far less than leaving out what was learned for it.
    for (n, unlearned) in [&prior_weights(), &prior_weights(), &certain].into_iter().enumerate() {
        let (mut rounding, mut learning) = (0.0, 0.0);
        for game in quick_games() {
            let real = learn(model, has_stone, game).1.sums()[n];
            rounding += (real - losses_in(game, &weights).sums()[n]).abs();
            learning += (real - losses_in(game, unlearned).sums()[n]).abs();
        }
        assert!(rounding < learning / 20.0, "loss {n}: {rounding} beside {learning}");
    }
}
