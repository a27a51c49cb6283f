//! One sample's way through the network, and its losses' way back.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use super::input::NetworkInput;
use super::line_layer::Reading;
use super::model::{Aligned, Model, add, dot, leaked, scaled};
use super::signals::{Both, Signals};
use crate::eval::inputs::GLOBAL_FEATURES;
use crate::eval::layer::{HIDDEN, SUMMARY, VALUES};
use crate::eval::threat_net::sizes::*;
use crate::train::Losses;

/// The moves' loss counts for this much beside the score's. It is the larger of the two by nature,
/// and would take over the signals.
pub(super) const MOVES_WEIGHT: f32 = 0.15;
pub(super) const UNCERTAINTY_WEIGHT: f32 = 0.1;
/// A move that is less likely than this teaches nothing, which saves much of the work.
const NEGLIGIBLE: f32 = 1e-3;

/// Where the parts of the summary's inputs start, after the channels' sum.
const SUMS: usize = WIDTH;
const TOPS: usize = SUMS + THREAT_OUTPUTS;

/// Room for one sample's working.
#[derive(Default)]
pub(super) struct Activations {
    /// Even [`NEGLIGIBLE`] moves teach.
    is_exact: bool,
    signals: Signals,
    /// These three are by the sample's cells, and have room to spare.
    readings: Vec<Reading>,
    threat_outputs: Vec<Aligned<[f32; THREAT_OUTPUTS]>>,
    move_outputs: Vec<Aligned<[f32; MOVE_OUTPUTS]>>,
    /// Each move's logit, and then the gradient for that.
    logits: Vec<f32>,
}

impl Activations {
    #[cfg(test)]
    pub(super) fn exact() -> Self {
        Self { is_exact: true, ..Self::default() }
    }

    /// Adds the sample's losses to `losses`, and their gradient for each number to `gradient`.
    #[inline(always)]
    pub(super) fn learn(
        &mut self,
        [model, transposed]: [&Model; 2],
        input: &NetworkInput,
        gradient: &mut Model,
        losses: &mut Losses,
    ) {
        let channel_sums = self.signals.send(model, input);
        let room = self.readings.len().max(input.reads.len());
        self.readings.resize_with(room, Default::default);
        self.threat_outputs.resize_with(room, Default::default);
        self.move_outputs.resize_with(room, Default::default);
        for (index, reading) in self.readings[..input.reads.len()].iter_mut().enumerate() {
            reading.read(&self.signals, input, index);
        }
        let inputs = self.pool(model, input, &channel_sums);
        let summary = model.apply(TO_SUMMARY, &inputs);
        let summary = leaked(summary, &summary);
        let mut summary_grads = [0.0; SUMMARY];

        let hidden = model.apply(TO_HIDDEN, &summary);
        let hidden = leaked(hidden, &hidden);
        let hidden_grads = learn_values(model, input, &hidden, gradient, losses);
        let hidden_grads = leaked(hidden_grads, &hidden);
        gradient.learn(transposed, TO_HIDDEN, (&summary, &mut summary_grads), &hidden_grads);

        if let Some(best) = input.best {
            let query = model.apply(TO_QUERY, &summary);
            self.rate_moves(model, input, &query);
            losses.add_choice(&mut self.logits, best);
            let query_grads = self.learn_moves(transposed, &query, best, gradient);
            gradient.learn(transposed, TO_QUERY, (&summary, &mut summary_grads), &query_grads);
        }

        let mut input_grads = [0.0; INPUTS];
        let summary_grads = leaked(summary_grads, &summary);
        gradient.learn(transposed, TO_SUMMARY, (&inputs, &mut input_grads), &summary_grads);
        self.unpool(transposed, input, (&inputs, &input_grads), gradient);
        for (index, reading) in self.readings[..input.reads.len()].iter().enumerate() {
            reading.pass_back(&mut self.signals, input, index);
        }
        let by_sums = scaled(part(&input_grads, 0), 1.0 / f32::from(SUM_POOL));
        self.signals.learn(input, &by_sums, gradient);
    }

    /// The summary's inputs.
    #[inline(always)]
    fn pool(&mut self, model: &Model, input: &NetworkInput, channel_sums: &Both) -> [f32; INPUTS] {
        let (mut sums, mut tops) = ([0.0; THREAT_OUTPUTS], [0.0; THREAT_OUTPUTS]);
        for (index, _) in input.reads.iter().enumerate().filter(|(_, read)| read.is_threat) {
            let biases = model.row(THREAT_BIASES, input.view);
            let outputs = self.readings[index].apply((model, THREAT_MATRICES), biases);
            self.threat_outputs[index] = Aligned(outputs);
            add(&mut sums, &outputs, 1.0);
            for n in 0..THREAT_OUTPUTS {
                tops[n] = if outputs[n] > tops[n] { outputs[n] } else { tops[n] };
            }
        }
        let mut inputs = [0.0; INPUTS];
        inputs[..SUMS].copy_from_slice(&scaled(channel_sums, 1.0 / f32::from(SUM_POOL)));
        inputs[SUMS..TOPS].copy_from_slice(&scaled(&sums, 1.0 / f32::from(SUM_POOL)));
        inputs[TOPS..][..THREAT_OUTPUTS].copy_from_slice(&scaled(&tops, 1.0 / f32::from(MAX_POOL)));
        inputs[INPUTS - GLOBAL_FEATURES..].copy_from_slice(&input.global_features);
        inputs
    }

    /// Passes the gradients for the summary's inputs back through the threat cells' layer.
    #[inline(always)]
    fn unpool(
        &mut self,
        transposed: &Model,
        input: &NetworkInput,
        (inputs, input_grads): (&[f32; INPUTS], &[f32; INPUTS]),
        gradient: &mut Model,
    ) {
        let tops: [_; THREAT_OUTPUTS] = scaled(part(inputs, TOPS), MAX_POOL.into());
        let by_sums: [_; THREAT_OUTPUTS] =
            scaled(part(input_grads, SUMS), 1.0 / f32::from(SUM_POOL));
        let mut by_tops: [_; THREAT_OUTPUTS] =
            scaled(part(input_grads, TOPS), 1.0 / f32::from(MAX_POOL));
        for (index, _) in input.reads.iter().enumerate().filter(|(_, read)| read.is_threat) {
            let (Aligned(outputs), mut grads) = (&self.threat_outputs[index], by_sums);
            // Of equal cells, the first takes a maximum's gradient.
            for n in 0..THREAT_OUTPUTS {
                let by_top = if outputs[n] == tops[n] { by_tops[n] } else { 0.0 };
                (grads[n], by_tops[n]) = (grads[n] + by_top, by_tops[n] - by_top);
            }
            let layer = (transposed, THREAT_MATRICES);
            let grads = self.readings[index].learn(layer, gradient, outputs, grads);
            add(gradient.row_mut(THREAT_BIASES, input.view), &grads, 1.0);
        }
    }

    #[inline(always)]
    fn rate_moves(&mut self, model: &Model, input: &NetworkInput, query: &[f32; QUERY]) {
        self.logits.clear();
        for (index, policy) in input.policies.iter().enumerate() {
            let reading = &self.readings[index];
            let outputs = reading.apply((model, MOVE_MATRICES), part(query, QUERY - MOVE_OUTPUTS));
            self.move_outputs[index] = Aligned(outputs);
            let by_channels = dot(part(query, 0), &reading.inputs[SOURCES - 1].values);
            self.logits.push(policy + by_channels + dot(part(query, WIDTH), &outputs));
        }
    }

    /// Passes the logits' gradients back through the moves' layer. Returns those for the query.
    #[inline(always)]
    fn learn_moves(
        &mut self,
        transposed: &Model,
        query: &[f32; QUERY],
        best: usize,
        gradient: &mut Model,
    ) -> [f32; QUERY] {
        let least = if self.is_exact { 0.0 } else { NEGLIGIBLE };
        // The gradients must still add up to 0, or all logits would drift together without end.
        self.logits.iter_mut().for_each(|grad| *grad = if *grad < least { 0.0 } else { *grad });
        self.logits[best] = -self.logits.iter().sum::<f32>();
        let (mut by_channels, mut by_outputs, mut by_biases) =
            ([0.0; WIDTH], [0.0; MOVE_OUTPUTS], [0.0; MOVE_OUTPUTS]);
        for (index, &grad) in self.logits.iter().enumerate().filter(|&(_, &grad)| grad != 0.0) {
            let (reading, Aligned(outputs)) =
                (&mut self.readings[index], &self.move_outputs[index]);
            let (channels, grad) = (&mut reading.inputs[SOURCES - 1], MOVES_WEIGHT * grad);
            add(&mut by_channels, &channels.values, grad);
            add(&mut channels.grads, part(query, 0), grad);
            add(&mut by_outputs, outputs, grad);
            let grads = scaled(part(query, WIDTH), grad);
            let grads = reading.learn((transposed, MOVE_MATRICES), gradient, outputs, grads);
            add(&mut by_biases, &grads, 1.0);
        }
        let mut grads = [0.0; QUERY];
        grads[..WIDTH].copy_from_slice(&by_channels);
        grads[WIDTH..].copy_from_slice([by_outputs, by_biases].as_flattened());
        grads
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
    let [correction, fall, rise]: [_; VALUES] =
        std::array::from_fn(|n| dot(model.row(TO_VALUES, n), hidden));
    let static_eval = input.score + correction;
    let by_eval = losses.add_score(static_eval, input.target);
    let [by_fall, by_rise] = losses
        .add_uncertainty(static_eval, [fall, rise], input.searched)
        .map(|grad| UNCERTAINTY_WEIGHT * grad);
    // The uncertainty's bounds move with the static evaluation.
    let grads = [by_eval + (by_rise - by_fall), by_fall, by_rise];
    let mut hidden_grads = [0.0; HIDDEN];
    for (n, grad) in grads.into_iter().enumerate() {
        add(gradient.row_mut(TO_VALUES, n), hidden, grad);
        add(&mut hidden_grads, model.row(TO_VALUES, n), grad);
    }
    hidden_grads
}

#[inline(always)]
fn part<const N: usize>(numbers: &[f32], start: usize) -> &[f32; N] {
    numbers[start..].first_chunk().expect("the part is within the whole")
}
