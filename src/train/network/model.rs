//! The network in real numbers, with its gradient.
//!
//! Everything is inlined, so that it is compiled for the vector path of its caller.

use super::samples::Sample;
use crate::eval::Network;
use crate::eval::inputs::WINDOWS;
use crate::eval::network::{FULL_LANE, HIDDEN, INPUTS, POOL, SUMMARY, WEIGHT_UNIT, WIDTH};
use crate::train::Losses;

/// The moves' loss counts for this much beside the score's. It is the larger of the two by nature,
/// and would take over the lanes.
pub(super) const MOVES_WEIGHT: f32 = 0.15;

/// Where each part lies among the numbers, which are in the order of [`Network::new`].
pub(super) const BIAS: usize = WINDOWS * WIDTH;
pub(super) const TO_SUMMARY: Layer<INPUTS, SUMMARY> = Layer { start: Network::LANE_NUMBERS };
pub(super) const TO_HIDDEN: Layer<SUMMARY, HIDDEN> = Layer { start: TO_SUMMARY.end() };
const TO_QUERY: Layer<SUMMARY, { 2 * WIDTH }> = Layer { start: TO_HIDDEN.end() };
const TO_VALUE: usize = TO_QUERY.end();

/// A row of weights for each input, and then the biases.
pub(super) struct Layer<const IN: usize, const OUT: usize> {
    pub(super) start: usize,
}

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    const fn end(&self) -> usize {
        self.start + (IN + 1) * OUT
    }

    #[inline(always)]
    fn apply(&self, model: &Model, inputs: &[f32; IN]) -> [f32; OUT] {
        let mut outputs = *model.at(self.start + IN * OUT);
        for (n, &input) in inputs.iter().enumerate() {
            add(&mut outputs, model.at(self.start + n * OUT), input);
        }
        outputs
    }

    /// From the `slopes` by the outputs, adds to `gradient` and to the slopes by the inputs.
    #[inline(always)]
    fn learn(
        &self,
        model: &Model,
        gradient: &mut Model,
        (inputs, input_slopes): (&[f32; IN], &mut [f32; IN]),
        slopes: &[f32; OUT],
    ) {
        add(gradient.at_mut(self.start + IN * OUT), slopes, 1.0);
        for n in 0..IN {
            add(gradient.at_mut(self.start + n * OUT), slopes, inputs[n]);
            input_slopes[n] += dot(model.at(self.start + n * OUT), slopes);
        }
    }
}

/// A cell's clipped lanes: the mover's view, then the waiter's.
type CellLanes = [f32; 2 * WIDTH];

/// Room for one sample's working.
#[derive(Default)]
pub(super) struct Scratch {
    lanes: Vec<CellLanes>,
    move_slopes: Vec<f32>,
}

#[derive(Clone)]
pub(super) struct Model(pub(super) Vec<f32>);

fn unit(index: usize) -> f32 {
    if index < Network::LANE_NUMBERS { FULL_LANE.into() } else { WEIGHT_UNIT as f32 }
}

impl Model {
    pub(super) fn zero() -> Self {
        Self(vec![0.0; Network::NUMBERS])
    }

    pub(super) fn from_network(network: &Network) -> Self {
        Self(network.numbers().iter().enumerate().map(|(n, &x)| f32::from(x) / unit(n)).collect())
    }

    pub(super) fn to_network(&self) -> Box<Network> {
        Network::new(self.0.iter().enumerate().map(|(n, x)| (x * unit(n)).round() as i16).collect())
    }

    #[inline(always)]
    fn at<const N: usize>(&self, start: usize) -> &[f32; N] {
        self.0[start..].first_chunk().expect("the part is within the model")
    }

    #[inline(always)]
    fn at_mut<const N: usize>(&mut self, start: usize) -> &mut [f32; N] {
        self.0[start..].first_chunk_mut().expect("the part is within the model")
    }

    /// Adds the sample's losses to `losses`, and their slope by each number to `gradient`.
    #[inline(always)]
    pub(super) fn learn(
        &self,
        sample: &Sample,
        scratch: &mut Scratch,
        gradient: &mut Self,
        losses: &mut Losses,
    ) {
        let inputs = self.inputs(sample, &mut scratch.lanes);
        let summary = rectified(TO_SUMMARY.apply(self, &inputs));
        let mut summary_slopes = [0.0; SUMMARY];

        let hidden = rectified(TO_HIDDEN.apply(self, &summary));
        let slope = losses.add_score(sample.score + dot(self.at(TO_VALUE), &hidden), sample.target);
        add(gradient.at_mut(TO_VALUE), &hidden, slope);
        let hidden_slopes = where_active(self.at(TO_VALUE).map(|weight| weight * slope), &hidden);
        TO_HIDDEN.learn(self, gradient, (&summary, &mut summary_slopes), &hidden_slopes);

        let query = TO_QUERY.apply(self, &summary);
        scratch.move_slopes.clear();
        if let Some(best) = sample.best {
            for (lanes, appeal) in scratch.lanes.iter().zip(&sample.appeals) {
                scratch.move_slopes.push(appeal + dot(&query, lanes));
            }
            losses.add_choice(&mut scratch.move_slopes, best);
            let mut query_slopes = [0.0; 2 * WIDTH];
            for (lanes, slope) in scratch.lanes.iter().zip(&mut scratch.move_slopes) {
                *slope *= MOVES_WEIGHT;
                add(&mut query_slopes, lanes, *slope);
            }
            TO_QUERY.learn(self, gradient, (&summary, &mut summary_slopes), &query_slopes);
        }

        let mut input_slopes = [0.0; INPUTS];
        let summary_slopes = where_active(summary_slopes, &summary);
        TO_SUMMARY.learn(self, gradient, (&inputs, &mut input_slopes), &summary_slopes);
        let pool_slopes = std::array::from_fn(|n| input_slopes[n] / POOL as f32);
        gradient.add_row_slopes(sample, scratch, &pool_slopes, &query);
    }

    /// The first layer's inputs. Each cell's lanes are left in `lanes`.
    #[inline(always)]
    fn inputs(&self, sample: &Sample, lanes: &mut Vec<CellLanes>) -> [f32; INPUTS] {
        let mut pooled = [0.0; 2 * WIDTH];
        lanes.resize(sample.cells.len(), [0.0; _]);
        for (views, lanes) in sample.cells.iter().zip(lanes) {
            for (windows, lanes) in views.iter().zip(lanes.as_chunks_mut::<WIDTH>().0) {
                let mut sum = *self.at::<WIDTH>(BIAS);
                for &window in windows {
                    add(&mut sum, self.at(usize::from(window) * WIDTH), 1.0);
                }
                for n in 0..WIDTH {
                    lanes[n] = sum[n].clamp(0.0, 1.0);
                }
            }
            add(&mut pooled, lanes, 1.0 / POOL as f32);
        }
        std::array::from_fn(|n| if n < 2 * WIDTH { pooled[n] } else { sample.facts[n - 2 * WIDTH] })
    }

    #[inline(always)]
    fn add_row_slopes(
        &mut self,
        sample: &Sample,
        scratch: &Scratch,
        pool_slopes: &CellLanes,
        query: &CellLanes,
    ) {
        let mut bias_slopes = [0.0; WIDTH];
        for (index, (views, lanes)) in sample.cells.iter().zip(&scratch.lanes).enumerate() {
            let move_slope = scratch.move_slopes.get(index).copied().unwrap_or(0.0);
            for (view, windows) in views.iter().enumerate() {
                let mut slopes = [0.0; WIDTH];
                for (slope, n) in slopes.iter_mut().zip(view * WIDTH..) {
                    let is_clipped = (lanes[n] <= 0.0) | (lanes[n] >= 1.0);
                    *slope = if is_clipped { 0.0 } else { pool_slopes[n] + move_slope * query[n] };
                }
                add(&mut bias_slopes, &slopes, 1.0);
                for &window in windows {
                    add(self.at_mut(usize::from(window) * WIDTH), &slopes, 1.0);
                }
            }
        }
        add(self.at_mut(BIAS), &bias_slopes, 1.0);
    }
}

#[inline(always)]
pub(super) fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    let mut result = *sums;
    for n in 0..N {
        result[n] += terms[n] * factor;
    }
    *sums = result;
}

/// Eight sums side by side, since the compiler may not reorder one.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for n in 0..8 {
            sums[n] += a[n] * b[n];
        }
    }
    (0..4).map(|n| sums[n] + sums[n + 4]).sum()
}

#[inline(always)]
fn rectified<const N: usize>(values: [f32; N]) -> [f32; N] {
    values.map(|value| value.max(0.0))
}

#[inline(always)]
fn where_active<const N: usize>(slopes: [f32; N], outputs: &[f32; N]) -> [f32; N] {
    std::array::from_fn(|n| if outputs[n] > 0.0 { slopes[n] } else { 0.0 })
}
