//! One sample's way through the network, and its losses' way back.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use super::input::{NetworkInput, TILES};
use super::model::{
    BIAS, LINE_WEIGHTS, Model, TO_HIDDEN, TO_QUERY, TO_SUMMARY, TO_VALUES, add, clipped, dot,
    leaked, unclipped,
};
use crate::eval::line_features::{self, FULL_LINE_FEATURE, IN_LINE, LINE_FEATURES, PLACES};
use crate::eval::network::{
    FULL_CHANNEL, HIDDEN, INPUTS, POOL, POOLED, QUERY, SUMMARY, VALUES, WIDTH,
};
use crate::eval::tiles::{FULL_TILE, SQUARES_POOL};
use crate::train::Losses;

/// The moves' loss counts for this much beside the score's. It is the larger of the two by nature,
/// and would take over the channels.
pub(super) const MOVES_WEIGHT: f32 = 0.1;
pub(super) const UNCERTAINTY_WEIGHT: f32 = 0.1;
/// A move that is less likely than this teaches its lines nothing, which saves most of the work.
const NEGLIGIBLE: f32 = 1e-4;

const TILE_TOP: f32 = FULL_TILE as f32 / FULL_CHANNEL as f32;
const LINE_FEATURE_TOP: f32 = FULL_LINE_FEATURE as f32 / FULL_CHANNEL as f32;

/// The mover's perspective, then the waiter's.
type RealPerspectives = [f32; 2 * WIDTH];
type LineFeature = [f32; LINE_FEATURES];

/// Values of the network, with the loss's gradients for them.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Traced<const N: usize> {
    values: [f32; N],
    grads: [f32; N],
}

impl<const N: usize> Traced<N> {
    const ZERO: Self = Self { values: [0.0; N], grads: [0.0; N] };
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Room for one sample's working.
pub(super) struct Activations {
    /// By the sample's cells, clipped.
    channels: Vec<Aligned<RealPerspectives>>,
    tiles: Vec<Traced<{ 2 * WIDTH }>>,
    used_tiles: Vec<usize>,
    /// By place. Between samples all values are 0.
    line_features: Vec<Traced<LINE_FEATURES>>,
    /// By the sample's moves: the clipped sums of the line features along each line, and the
    /// gradient.
    line_sums: Vec<Aligned<[LineFeature; 4]>>,
    move_grads: Vec<f32>,
}

impl Default for Activations {
    fn default() -> Self {
        Self {
            channels: Vec::new(),
            tiles: vec![Traced::ZERO; TILES],
            used_tiles: Vec::new(),
            line_features: vec![Traced::ZERO; PLACES],
            line_sums: Vec::new(),
            move_grads: Vec::new(),
        }
    }
}

impl Activations {
    /// Adds the sample's losses to `losses`, and their gradient for each number to `gradient`.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        model: &Model,
        input: &NetworkInput,
        gradient: &mut Model,
        losses: &mut Losses,
    ) {
        self.see_cells(model, input);
        let inputs = self.pool(input);
        let summary = TO_SUMMARY.apply(model, &inputs);
        let summary = leaked(summary, &summary);
        let mut summary_grads = [0.0; SUMMARY];

        let hidden = TO_HIDDEN.apply(model, &summary);
        let hidden = leaked(hidden, &hidden);
        let hidden_grads = learn_values(model, input, &hidden, gradient, losses);
        let hidden_grads = leaked(hidden_grads, &hidden);
        TO_HIDDEN.learn(model, gradient, (&summary, &mut summary_grads), &hidden_grads);

        let query = TO_QUERY.apply(model, &summary);
        let query = halves(&query);
        self.rate_moves(model, input, query);
        if let Some(best) = input.best {
            losses.add_choice(&mut self.move_grads, best);
            self.move_grads.iter_mut().for_each(|grad| *grad *= MOVES_WEIGHT);
            self.learn_line_weights(model, input, gradient);
            let query_grads = self.query_grads(input, query[1]);
            TO_QUERY.learn(model, gradient, (&summary, &mut summary_grads), &query_grads);
        }

        let mut input_grads = [0.0; INPUTS];
        let summary_grads = leaked(summary_grads, &summary);
        TO_SUMMARY.learn(model, gradient, (&inputs, &mut input_grads), &summary_grads);
        self.unpool(halves(&input_grads));
        self.learn_rows(input, query[0], gradient);
    }

    /// Works out the channels, the line features, and the tiles before their clip.
    #[inline(always)]
    fn see_cells(&mut self, model: &Model, input: &NetworkInput) {
        let mut is_used = [false; TILES];
        self.used_tiles.clear();
        self.channels.resize(input.cells.len(), Aligned([0.0; _]));
        for (cell_input, Aligned(channels)) in input.cells.iter().zip(&mut self.channels) {
            let mut line_feature = Traced::ZERO;
            for (perspective, windows) in cell_input.windows.iter().enumerate() {
                let mut sum = *model.at::<WIDTH>(BIAS);
                for &window in windows {
                    add(&mut sum, model.at(usize::from(window) * WIDTH), 1.0);
                }
                let sum = clipped(sum, 1.0);
                channels.as_chunks_mut().0[perspective] = sum;
                line_feature.values.as_chunks_mut::<{ LINE_FEATURES / 2 }>().0[perspective] =
                    sum.as_chunks().0[0];
            }
            self.line_features[line_features::place(cell_input.cell)] = line_feature;
            let tile = usize::from(cell_input.tile);
            if !std::mem::replace(&mut is_used[tile], true) {
                self.tiles[tile] = Traced::ZERO;
                self.used_tiles.push(tile);
            }
            add(&mut self.tiles[tile].values, channels, 1.0);
        }
    }

    /// Clips the tiles, and gives the first layer's inputs.
    #[inline(always)]
    fn pool(&mut self, input: &NetworkInput) -> [f32; INPUTS] {
        let (mut sums, mut squares) = ([0.0; 2 * WIDTH], [0.0; 2 * WIDTH]);
        for &tile in &self.used_tiles {
            let channels = &mut self.tiles[tile].values;
            add(&mut sums, channels, 1.0 / POOL as f32);
            *channels = clipped(*channels, TILE_TOP);
            for (square, channel) in squares.iter_mut().zip(*channels) {
                *square += channel * channel / SQUARES_POOL as f32;
            }
        }
        let mut inputs = [0.0; INPUTS];
        inputs[..POOLED].copy_from_slice([sums, squares].as_flattened());
        inputs[POOLED..].copy_from_slice(&input.global_features);
        inputs
    }

    /// Leaves each move's logit in `move_grads`.
    #[inline(always)]
    fn rate_moves(
        &mut self,
        model: &Model,
        input: &NetworkInput,
        [for_cell, for_tile]: [&RealPerspectives; 2],
    ) {
        let mut by_tile = [0.0; TILES];
        for &tile in &self.used_tiles {
            by_tile[tile] = dot(for_tile, &self.tiles[tile].values);
        }
        self.move_grads.clear();
        self.line_sums.resize(input.moves.len(), Aligned([[0.0; _]; _]));
        for (n, (kind, cell_input)) in input.moves.iter().zip(&input.cells).enumerate() {
            let mut weights = [[0.0; LINE_FEATURES]; 4];
            for (line, offsets) in IN_LINE.iter().enumerate() {
                let mut sum = [0.0; LINE_FEATURES];
                for offset in offsets {
                    add(
                        &mut sum,
                        &self.line_features[cell_input.cell.index() + offset].values,
                        1.0,
                    );
                }
                self.line_sums[n].0[line] = clipped(sum, LINE_FEATURE_TOP);
                weights[line] = *model.at(line_weights(kind.shape_pairs[line]));
            }
            let by_lines = dot(joined(&weights), joined(&self.line_sums[n].0));
            let by_cell = dot(for_cell, &self.channels[n].0);
            self.move_grads
                .push(kind.policy + by_cell + by_tile[usize::from(cell_input.tile)] + by_lines);
        }
    }

    /// Passes the moves' gradients on to the line weights and the line features.
    #[inline(always)]
    fn learn_line_weights(&mut self, model: &Model, input: &NetworkInput, gradient: &mut Model) {
        for (n, &grad) in self.move_grads.iter().enumerate() {
            if grad.abs() < NEGLIGIBLE * MOVES_WEIGHT {
                continue;
            }
            for (line, offsets) in IN_LINE.iter().enumerate() {
                let (start, line_sums) =
                    (line_weights(input.moves[n].shape_pairs[line]), &self.line_sums[n].0[line]);
                add(gradient.at_mut(start), line_sums, grad);
                let weights = unclipped(*model.at(start), line_sums, LINE_FEATURE_TOP);
                for offset in offsets {
                    add(
                        &mut self.line_features[input.cells[n].cell.index() + offset].grads,
                        &weights,
                        grad,
                    );
                }
            }
        }
    }

    /// Passes the moves' gradients on to the tiles too.
    #[inline(always)]
    fn query_grads(&mut self, input: &NetworkInput, for_tile: &RealPerspectives) -> [f32; QUERY] {
        let (mut grads, mut by_tile) = ([[0.0; 2 * WIDTH]; 2], [0.0; TILES]);
        for ((&grad, cell_input), Aligned(channels)) in
            self.move_grads.iter().zip(&input.cells).zip(&self.channels)
        {
            add(&mut grads[0], channels, grad);
            by_tile[usize::from(cell_input.tile)] += grad;
        }
        for &tile in &self.used_tiles {
            add(&mut grads[1], &self.tiles[tile].values, by_tile[tile]);
            add(&mut self.tiles[tile].grads, for_tile, by_tile[tile]);
        }
        *grads.as_flattened().first_chunk().expect("a query has two parts")
    }

    /// Makes the tiles' gradients those for their values before the clip.
    #[inline(always)]
    fn unpool(&mut self, [by_sums, by_squares]: [&RealPerspectives; 2]) {
        for &tile in &self.used_tiles {
            let Traced { values, mut grads } = self.tiles[tile];
            for n in 0..2 * WIDTH {
                grads[n] += by_squares[n] * values[n] * (2.0 / SQUARES_POOL as f32);
            }
            grads = unclipped(grads, &values, TILE_TOP);
            add(&mut grads, by_sums, 1.0 / POOL as f32);
            self.tiles[tile].grads = grads;
        }
    }

    #[inline(always)]
    fn learn_rows(
        &mut self,
        input: &NetworkInput,
        for_cell: &RealPerspectives,
        gradient: &mut Model,
    ) {
        let mut bias_grads = [0.0; WIDTH];
        for (n, (cell_input, Aligned(channels))) in
            input.cells.iter().zip(&self.channels).enumerate()
        {
            let line_feature = &mut self.line_features[line_features::place(cell_input.cell)];
            line_feature.values = [0.0; _];
            let mut grads = self.tiles[usize::from(cell_input.tile)].grads;
            add(&mut grads, for_cell, self.move_grads.get(n).copied().unwrap_or(0.0));
            for (perspective, windows) in cell_input.windows.iter().enumerate() {
                let mut grads: [f32; WIDTH] = grads.as_chunks().0[perspective];
                let by_line_feature: &[f32; LINE_FEATURES / 2] =
                    &line_feature.grads.as_chunks().0[perspective];
                add(&mut grads.as_chunks_mut().0[0], by_line_feature, 1.0);
                let grads = unclipped(grads, &channels.as_chunks().0[perspective], 1.0);
                add(&mut bias_grads, &grads, 1.0);
                for &window in windows {
                    add(gradient.at_mut(usize::from(window) * WIDTH), &grads, 1.0);
                }
            }
        }
        add(gradient.at_mut(BIAS), &bias_grads, 1.0);
    }
}

/// The last layer, both ways. Returns the gradients for `hidden`.
#[inline(always)]
fn learn_values(
    model: &Model,
    input: &NetworkInput,
    hidden: &[f32; HIDDEN],
    gradient: &mut Model,
    losses: &mut Losses,
) -> [f32; HIDDEN] {
    let starts: [_; VALUES] = std::array::from_fn(|n| TO_VALUES + n * HIDDEN);
    let [correction, fall, rise] = starts.map(|start| dot(model.at(start), hidden));
    let static_eval = input.score + correction;
    let by_eval = losses.add_score(static_eval, input.target);
    let [by_fall, by_rise] = losses
        .add_uncertainty(static_eval, [fall, rise], input.searched)
        .map(|grad| UNCERTAINTY_WEIGHT * grad);
    // The uncertainty's bounds move with the static evaluation.
    let grads = [by_eval + (by_rise - by_fall), by_fall, by_rise];
    let mut hidden_grads = [0.0; HIDDEN];
    for (start, grad) in starts.into_iter().zip(grads) {
        add(gradient.at_mut(start), hidden, grad);
        add(&mut hidden_grads, model.at(start), grad);
    }
    hidden_grads
}

/// Where the weights for a line with this pair of shapes start.
#[inline(always)]
fn line_weights(shape_pair: u8) -> usize {
    LINE_WEIGHTS + usize::from(shape_pair) * LINE_FEATURES
}

#[inline(always)]
fn halves(numbers: &[f32]) -> [&RealPerspectives; 2] {
    let parts = numbers.as_chunks().0;
    [&parts[0], &parts[1]]
}

#[inline(always)]
fn joined(lines: &[LineFeature; 4]) -> &[f32; 4 * LINE_FEATURES] {
    lines.as_flattened().first_chunk().expect("there are four lines")
}
