//! The gradient against differences, and the engine's integers against the trainer's reals.

use std::sync::LazyLock;

use super::NetworkLearner;
use super::gradient::{Activations, MOVES_WEIGHT, UNCERTAINTY_WEIGHT};
use super::input::{Describer, NetworkInput};
use super::model::Model;
use crate::eval::inputs::GLOBAL_FEATURES;
use crate::eval::layer::HIDDEN;
use crate::eval::threat_net::sizes::*;
use crate::eval::{Network, Weights};
use crate::game::Rule;
use crate::train::games::PlayedGame;
use crate::train::samples::Slice;
use crate::train::tests::{quick_games, train};
use crate::train::trainer::losses_in;
use crate::train::{Learner, Losses, prior_weights};

/// A network far enough from its start that every layer matters.
static TRAINED: LazyLock<Weights> = LazyLock::new(|| {
    let mut learner = NetworkLearner::new(prior_weights(), 0);
    train(&mut learner, 12, 100);
    learner.weights()
});

fn model_of(weights: &Weights) -> Model {
    let Some(Network::Threats(network)) = &weights.network else { panic!("another network") };
    Model::from_network(network)
}

fn learn(
    weights: &Weights,
    model: &Model,
    game: &PlayedGame,
    draw: Option<usize>,
) -> (Model, Losses) {
    let (mut gradient, mut transposed) = (Model::zero(), Model::zero());
    model.transpose_into(&mut transposed);
    let (mut input, mut losses) = <(NetworkInput, Losses)>::default();
    let mut activations = Activations::exact();
    Slice::whole(game).for_each_sample(
        |position| Describer::new(position, &weights.tables),
        |describer, sample| {
            describer.describe(sample, draw, &mut input);
            activations.learn([model, &transposed], &input, &mut gradient, &mut losses);
        },
    );
    (gradient, losses)
}

/// The numbers of each `step` columns of `span`.
fn columns<const N: usize>(span: Span<N>, step: usize) -> impl Iterator<Item = Vec<usize>> {
    let numbers = move |first| {
        (span.start..span.end())
            .filter(move |n| (first..first + step).contains(&((n - span.start) % N)))
    };
    (0..N).step_by(step).map(move |first| numbers(first).collect())
}

#[test]
fn the_gradient_matches_finite_differences() {
    let (mut model, game) = (model_of(&TRAINED), &quick_games()[3]);
    // Rounded numbers often add up to exactly the corner of a clip.
    for (n, number) in model.iter_mut().enumerate().filter(|(_, number)| **number != 0.0) {
        *number += (n * n % 101) as f32 * 1e-4 - 5e-3;
    }
    let (gradient, losses) = learn(&TRAINED, &model, game, Some(0));
    let total = |losses: Losses| {
        let [score, moves, uncertainty] = losses.sums();
        score + f64::from(MOVES_WEIGHT) * moves + f64::from(UNCERTAINTY_WEIGHT) * uncertainty
    };
    let stretches = columns(WINDOW_ROWS, HALF / 2)
        .chain(columns(COMBO_ROWS, HALF))
        .chain(columns(STONE, HALF))
        .chain(columns(THREAT_MATRICES, 4 * THREAT_OUTPUTS))
        .chain(columns(MOVE_MATRICES, 4 * MOVE_OUTPUTS))
        .chain(columns(THREAT_BIASES, 16))
        .chain(columns(TO_SUMMARY, 16))
        .chain(columns(TO_QUERY, 16))
        .chain(columns(TO_HIDDEN, 16))
        .chain(columns(TO_VALUES, 16));
    let (mut error, mut size) = (0.0, 0.0);
    for stretch in stretches {
        // Rows that stay 0 would also reach the cells that training leaves out.
        let free = stretch.into_iter().filter(|&n| model[n] != 0.0);
        let index = free.max_by_key(|&n| gradient[n].abs().to_bits()).unwrap();
        let [left, right] = [-1e-3, 1e-3].map(|nudge| {
            let mut nudged = Model::zero();
            nudged.copy_from_slice(&model[..]);
            nudged[index] += nudge;
            (total(learn(&TRAINED, &nudged, game, Some(0)).1) - total(losses)) / f64::from(nudge)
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
    let (before, after) = (model_of(&first), model_of(&learner.weights()));
    let caro = INPUTS - GLOBAL_FEATURES + 14;
    assert!(before.row(TO_SUMMARY, caro).iter().any(|weight| weight.abs() > 0.01));
    assert_eq!(before.row(TO_SUMMARY, caro), after.row(TO_SUMMARY, caro));
    assert_ne!(before.row(TO_SUMMARY, 0), after.row(TO_SUMMARY, 0));
}

#[test]
fn a_network_of_tiles_gives_way_to_a_new_one_for_its_tables() {
    let first = Weights::for_ladder();
    let bare = Weights { network: None, ..first.clone() };
    let [from_tiles, from_none] =
        [first.clone(), bare].map(|w| NetworkLearner::new(w, 0).weights());
    assert!(from_tiles.to_file() == from_none.to_file());
}

#[test]
fn the_engine_agrees_with_the_trainer_under_every_rule() {
    let shipped = Weights::shipped();
    let with_uncertainty = |factor: f32| {
        let mut model = model_of(&shipped);
        model[TO_VALUES.start + HIDDEN..].iter_mut().for_each(|weight| *weight *= factor);
        Weights { network: Some(model.to_network()), ..Weights::clone(&shipped) }
    };
    // The engine limits the uncertainty, as the trainer does not. A quarter stays within that.
    let (weights, certain) = (with_uncertainty(0.25), with_uncertainty(0.0));
    let (model, bare) = (model_of(&weights), Weights { network: None, ..weights.clone() });
    for rule in Rule::ALL {
        // Rounding must change each loss far less than leaving out what was learned for it.
        let (mut rounding, mut learning) = ([0.0; 3], [0.0; 3]);
        for game in &quick_games()[..24] {
            let game = &PlayedGame { rule, ..game.clone() };
            let real = learn(&weights, &model, game, None).1.sums();
            let rounded = losses_in(game, &weights).sums();
            for (n, unlearned) in [&bare, &bare, &certain].into_iter().enumerate() {
                rounding[n] += (real[n] - rounded[n]).abs();
                learning[n] += (real[n] - losses_in(game, unlearned).sums()[n]).abs();
            }
        }
        // The uncertainty's bounds move with the score, so they have its rounding too.
        let is_close = (0..3).all(|n| rounding[n] < learning[n] / [20.0, 20.0, 5.0][n]);
        assert!(is_close, "{rule}: {rounding:?} beside {learning:?}");
    }
}
