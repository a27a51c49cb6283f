//! One sample's way through the network, and its losses' way back.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use super::model::{
    BIAS, HEARING, Model, TO_HIDDEN, TO_QUERY, TO_SUMMARY, TO_VALUES, add, clipped, dot, leaked,
    unclipped,
};
use super::samples::{Sample, TILES};
use crate::eval::network::{
    FULL_LANE, HIDDEN, INPUTS, POOL, POOLED, QUERY, SUMMARY, VALUES, WIDTH,
};
use crate::eval::signals::{self, FULL_SIGNAL, IN_LINE, PLACES, SIGNALS};
use crate::eval::tiles::{FULL_TILE, SQUARES_POOL};
use crate::train::Losses;

/// The moves' loss counts for this much beside the score's. It is the larger of the two by nature,
/// and would take over the lanes.
pub(super) const MOVES_WEIGHT: f32 = 0.1;
pub(super) const DOUBT_WEIGHT: f32 = 0.1;
/// A move that is less likely than this teaches its lines nothing, which saves most of the work.
const NEGLIGIBLE: f32 = 1e-4;

const TILE_TOP: f32 = FULL_TILE as f32 / FULL_LANE as f32;
const SIGNAL_TOP: f32 = FULL_SIGNAL as f32 / FULL_LANE as f32;

/// The mover's view, then the waiter's.
type Views = [f32; 2 * WIDTH];
type Signal = [f32; SIGNALS];

/// Values of the network, with the loss's slopes by them.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Traced<const N: usize> {
    values: [f32; N],
    slopes: [f32; N],
}

impl<const N: usize> Traced<N> {
    const ZERO: Self = Self { values: [0.0; N], slopes: [0.0; N] };
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Room for one sample's working.
pub(super) struct Scratch {
    /// By the sample's cells, clipped.
    lanes: Vec<Aligned<Views>>,
    tiles: Vec<Traced<{ 2 * WIDTH }>>,
    used_tiles: Vec<usize>,
    /// By place. Between samples all values are 0.
    signals: Vec<Traced<SIGNALS>>,
    /// By the sample's moves: the clipped sums of the signals along each line, and the slope.
    heard: Vec<Aligned<[Signal; 4]>>,
    move_slopes: Vec<f32>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self {
            lanes: Vec::new(),
            tiles: vec![Traced::ZERO; TILES],
            used_tiles: Vec::new(),
            signals: vec![Traced::ZERO; PLACES],
            heard: Vec::new(),
            move_slopes: Vec::new(),
        }
    }
}

impl Scratch {
    /// Adds the sample's losses to `losses`, and their slope by each number to `gradient`.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        model: &Model,
        sample: &Sample,
        gradient: &mut Model,
        losses: &mut Losses,
    ) {
        self.see_cells(model, sample);
        let inputs = self.pool(sample);
        let summary = TO_SUMMARY.apply(model, &inputs);
        let summary = leaked(summary, &summary);
        let mut summary_slopes = [0.0; SUMMARY];

        let hidden = TO_HIDDEN.apply(model, &summary);
        let hidden = leaked(hidden, &hidden);
        let hidden_slopes = learn_values(model, sample, &hidden, gradient, losses);
        let hidden_slopes = leaked(hidden_slopes, &hidden);
        TO_HIDDEN.learn(model, gradient, (&summary, &mut summary_slopes), &hidden_slopes);

        let query = TO_QUERY.apply(model, &summary);
        let query = halves(&query);
        self.rate_moves(model, sample, query);
        if let Some(best) = sample.best {
            losses.add_choice(&mut self.move_slopes, best);
            self.move_slopes.iter_mut().for_each(|slope| *slope *= MOVES_WEIGHT);
            self.learn_hearing(model, sample, gradient);
            let query_slopes = self.query_slopes(sample, query[1]);
            TO_QUERY.learn(model, gradient, (&summary, &mut summary_slopes), &query_slopes);
        }

        let mut input_slopes = [0.0; INPUTS];
        let summary_slopes = leaked(summary_slopes, &summary);
        TO_SUMMARY.learn(model, gradient, (&inputs, &mut input_slopes), &summary_slopes);
        self.unpool(halves(&input_slopes));
        self.learn_rows(sample, query[0], gradient);
    }

    /// Works out the lanes, the signals, and the tiles before their clip.
    #[inline(always)]
    fn see_cells(&mut self, model: &Model, sample: &Sample) {
        let mut is_used = [false; TILES];
        self.used_tiles.clear();
        self.lanes.resize(sample.cells.len(), Aligned([0.0; _]));
        for (sight, Aligned(lanes)) in sample.cells.iter().zip(&mut self.lanes) {
            let mut signal = Traced::ZERO;
            for (view, windows) in sight.windows.iter().enumerate() {
                let mut sum = *model.at::<WIDTH>(BIAS);
                for &window in windows {
                    add(&mut sum, model.at(usize::from(window) * WIDTH), 1.0);
                }
                let sum = clipped(sum, 1.0);
                lanes.as_chunks_mut().0[view] = sum;
                signal.values.as_chunks_mut::<{ SIGNALS / 2 }>().0[view] = sum.as_chunks().0[0];
            }
            self.signals[signals::place(sight.cell)] = signal;
            let tile = usize::from(sight.tile);
            if !std::mem::replace(&mut is_used[tile], true) {
                self.tiles[tile] = Traced::ZERO;
                self.used_tiles.push(tile);
            }
            add(&mut self.tiles[tile].values, lanes, 1.0);
        }
    }

    /// Clips the tiles, and gives the first layer's inputs.
    #[inline(always)]
    fn pool(&mut self, sample: &Sample) -> [f32; INPUTS] {
        let (mut sums, mut squares) = ([0.0; 2 * WIDTH], [0.0; 2 * WIDTH]);
        for &tile in &self.used_tiles {
            let lanes = &mut self.tiles[tile].values;
            add(&mut sums, lanes, 1.0 / POOL as f32);
            *lanes = clipped(*lanes, TILE_TOP);
            for (square, lane) in squares.iter_mut().zip(*lanes) {
                *square += lane * lane / SQUARES_POOL as f32;
            }
        }
        let mut inputs = [0.0; INPUTS];
        inputs[..POOLED].copy_from_slice([sums, squares].as_flattened());
        inputs[POOLED..].copy_from_slice(&sample.facts);
        inputs
    }

    /// Leaves each move's logit in `move_slopes`.
    #[inline(always)]
    fn rate_moves(&mut self, model: &Model, sample: &Sample, [for_cell, for_tile]: [&Views; 2]) {
        let mut by_tile = [0.0; TILES];
        for &tile in &self.used_tiles {
            by_tile[tile] = dot(for_tile, &self.tiles[tile].values);
        }
        self.move_slopes.clear();
        self.heard.resize(sample.moves.len(), Aligned([[0.0; _]; _]));
        for (n, (choice, sight)) in sample.moves.iter().zip(&sample.cells).enumerate() {
            let mut weights = [[0.0; SIGNALS]; 4];
            for (line, offsets) in IN_LINE.iter().enumerate() {
                let mut sum = [0.0; SIGNALS];
                for offset in offsets {
                    add(&mut sum, &self.signals[sight.cell.index() + offset].values, 1.0);
                }
                self.heard[n].0[line] = clipped(sum, SIGNAL_TOP);
                weights[line] = *model.at(hearing(choice.shape_pairs[line]));
            }
            let by_lines = dot(joined(&weights), joined(&self.heard[n].0));
            let by_cell = dot(for_cell, &self.lanes[n].0);
            self.move_slopes
                .push(choice.appeal + by_cell + by_tile[usize::from(sight.tile)] + by_lines);
        }
    }

    /// Passes the moves' slopes on to the hearing and the signals.
    #[inline(always)]
    fn learn_hearing(&mut self, model: &Model, sample: &Sample, gradient: &mut Model) {
        for (n, &slope) in self.move_slopes.iter().enumerate() {
            if slope.abs() < NEGLIGIBLE * MOVES_WEIGHT {
                continue;
            }
            for (line, offsets) in IN_LINE.iter().enumerate() {
                let (start, heard) =
                    (hearing(sample.moves[n].shape_pairs[line]), &self.heard[n].0[line]);
                add(gradient.at_mut(start), heard, slope);
                let weights = unclipped(*model.at(start), heard, SIGNAL_TOP);
                for offset in offsets {
                    add(
                        &mut self.signals[sample.cells[n].cell.index() + offset].slopes,
                        &weights,
                        slope,
                    );
                }
            }
        }
    }

    /// Passes the moves' slopes on to the tiles too.
    #[inline(always)]
    fn query_slopes(&mut self, sample: &Sample, for_tile: &Views) -> [f32; QUERY] {
        let (mut slopes, mut by_tile) = ([[0.0; 2 * WIDTH]; 2], [0.0; TILES]);
        for ((&slope, sight), Aligned(lanes)) in
            self.move_slopes.iter().zip(&sample.cells).zip(&self.lanes)
        {
            add(&mut slopes[0], lanes, slope);
            by_tile[usize::from(sight.tile)] += slope;
        }
        for &tile in &self.used_tiles {
            add(&mut slopes[1], &self.tiles[tile].values, by_tile[tile]);
            add(&mut self.tiles[tile].slopes, for_tile, by_tile[tile]);
        }
        *slopes.as_flattened().first_chunk().expect("a query has two parts")
    }

    /// Makes the tiles' slopes those by their values before the clip.
    #[inline(always)]
    fn unpool(&mut self, [by_sums, by_squares]: [&Views; 2]) {
        for &tile in &self.used_tiles {
            let Traced { values, mut slopes } = self.tiles[tile];
            for n in 0..2 * WIDTH {
                slopes[n] += by_squares[n] * values[n] * (2.0 / SQUARES_POOL as f32);
            }
            slopes = unclipped(slopes, &values, TILE_TOP);
            add(&mut slopes, by_sums, 1.0 / POOL as f32);
            self.tiles[tile].slopes = slopes;
        }
    }

    #[inline(always)]
    fn learn_rows(&mut self, sample: &Sample, for_cell: &Views, gradient: &mut Model) {
        let mut bias_slopes = [0.0; WIDTH];
        for (n, (sight, Aligned(lanes))) in sample.cells.iter().zip(&self.lanes).enumerate() {
            let signal = &mut self.signals[signals::place(sight.cell)];
            signal.values = [0.0; _];
            let mut slopes = self.tiles[usize::from(sight.tile)].slopes;
            add(&mut slopes, for_cell, self.move_slopes.get(n).copied().unwrap_or(0.0));
            for (view, windows) in sight.windows.iter().enumerate() {
                let mut slopes: [f32; WIDTH] = slopes.as_chunks().0[view];
                let by_signal: &[f32; SIGNALS / 2] = &signal.slopes.as_chunks().0[view];
                add(&mut slopes.as_chunks_mut().0[0], by_signal, 1.0);
                let slopes = unclipped(slopes, &lanes.as_chunks().0[view], 1.0);
                add(&mut bias_slopes, &slopes, 1.0);
                for &window in windows {
                    add(gradient.at_mut(usize::from(window) * WIDTH), &slopes, 1.0);
                }
            }
        }
        add(gradient.at_mut(BIAS), &bias_slopes, 1.0);
    }
}

/// The last layer, both ways. Returns the slopes by `hidden`.
#[inline(always)]
fn learn_values(
    model: &Model,
    sample: &Sample,
    hidden: &[f32; HIDDEN],
    gradient: &mut Model,
    losses: &mut Losses,
) -> [f32; HIDDEN] {
    let starts: [_; VALUES] = std::array::from_fn(|n| TO_VALUES + n * HIDDEN);
    let [correction, fall, rise] = starts.map(|start| dot(model.at(start), hidden));
    let estimate = sample.score + correction;
    let by_estimate = losses.add_score(estimate, sample.target);
    let [by_fall, by_rise] =
        losses.add_doubt(estimate, [fall, rise], sample.searched).map(|slope| DOUBT_WEIGHT * slope);
    // The doubt's bounds move with the estimate.
    let slopes = [by_estimate + (by_rise - by_fall), by_fall, by_rise];
    let mut hidden_slopes = [0.0; HIDDEN];
    for (start, slope) in starts.into_iter().zip(slopes) {
        add(gradient.at_mut(start), hidden, slope);
        add(&mut hidden_slopes, model.at(start), slope);
    }
    hidden_slopes
}

/// Where the weights for a line with this pair of shapes start.
#[inline(always)]
fn hearing(shape_pair: u8) -> usize {
    HEARING + usize::from(shape_pair) * SIGNALS
}

#[inline(always)]
fn halves(numbers: &[f32]) -> [&Views; 2] {
    let parts = numbers.as_chunks().0;
    [&parts[0], &parts[1]]
}

#[inline(always)]
fn joined(lines: &[Signal; 4]) -> &[f32; 4 * SIGNALS] {
    lines.as_flattened().first_chunk().expect("there are four lines")
}
