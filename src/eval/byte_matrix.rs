//! Sixteen bytes times a matrix of bytes. AVX2 has an instruction for it; elsewhere the compiler
//! vectorises a plain loop.

#[cfg(target_arch = "x86_64")]
use pulp::{
    cast,
    x86::{V3, V4},
};

use super::VectorPath;
use super::vector::GROUP;

const INPUTS: usize = 16;
const PAIRS: usize = INPUTS / 2;

/// The weights of two inputs for a group of outputs. Here a word holds both, the first input's in
/// its low byte: the processor multiplies and adds such pairs in one step.
#[cfg(target_arch = "x86_64")]
type PairWeights = [i16; GROUP];
#[cfg(not(target_arch = "x86_64"))]
type PairWeights = [[i16; GROUP]; 2];

/// It has `GROUP * GROUPS` outputs.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ByteMatrix<const GROUPS: usize>([[PairWeights; GROUPS]; PAIRS]);

impl<const GROUPS: usize> ByteMatrix<GROUPS> {
    pub(super) const ZERO: Self = Self([[packed([[0; _]; _]); _]; _]);

    /// From a row for each input. Each number must fit a byte.
    pub(super) fn new(numbers: &[i16]) -> Self {
        let rows = numbers.as_chunks::<GROUP>().0.as_chunks::<GROUPS>().0;
        Self(std::array::from_fn(|pair| {
            std::array::from_fn(|group| packed([rows[2 * pair][group], rows[2 * pair + 1][group]]))
        }))
    }

    /// Sums saturate, pair of inputs by pair. Inputs must be below 128, or the paths would differ.
    /// `is_swapped`: their second half comes first.
    #[inline(always)]
    pub(super) fn times(
        &self,
        inputs: [u8; INPUTS],
        is_swapped: bool,
        path: VectorPath,
    ) -> [[i16; GROUP]; GROUPS] {
        let mut sums = [[0_i16; GROUP]; GROUPS];
        match path {
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx2(V3 { avx2, .. }) | VectorPath::Avx512(V4 { avx2, .. }) => {
                /// Shuffles that fill a register with one pair of inputs.
                static SPREAD: [[[u16; GROUP]; PAIRS]; 2] = {
                    let (mut spread, mut pair) = ([[[0; _]; _]; _], 0);
                    while pair < PAIRS {
                        spread[0][pair] = [0x0100 + 0x0202 * pair as u16; _];
                        spread[1][pair ^ (PAIRS / 2)] = spread[0][pair];
                        pair += 1;
                    }
                    spread
                };
                let inputs = avx2._mm256_broadcastsi128_si256(cast(inputs));
                for (weights, &spread) in self.0.iter().zip(&SPREAD[usize::from(is_swapped)]) {
                    let pair = avx2._mm256_shuffle_epi8(inputs, cast(spread));
                    for (sums, &weights) in sums.iter_mut().zip(weights) {
                        let products = avx2._mm256_maddubs_epi16(pair, cast(weights));
                        *sums = cast(avx2._mm256_adds_epi16(cast(*sums), products));
                    }
                }
            }
            _ => {
                let pairs = inputs.as_chunks::<2>().0;
                for (pair, weights) in self.0.iter().enumerate() {
                    let [first, second] = pairs[pair ^ (usize::from(is_swapped) * PAIRS / 2)];
                    for (sums, weights) in sums.iter_mut().zip(weights) {
                        for (n, sum) in sums.iter_mut().enumerate() {
                            let [a, b] = unpacked(weights, n);
                            *sum = sum.saturating_add(a * i16::from(first) + b * i16::from(second));
                        }
                    }
                }
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
const fn packed([mut first, second]: [[i16; GROUP]; 2]) -> PairWeights {
    let mut n = 0;
    while n < GROUP {
        first[n] = first[n] & 0xff | second[n] << 8;
        n += 1;
    }
    first
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn unpacked(weights: &PairWeights, output: usize) -> [i16; 2] {
    [weights[output] << 8 >> 8, weights[output] >> 8]
}

#[cfg(not(target_arch = "x86_64"))]
const fn packed(weights: [[i16; GROUP]; 2]) -> PairWeights {
    weights
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn unpacked([first, second]: &PairWeights, output: usize) -> [i16; 2] {
    [first[output], second[output]]
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::game::testing::rng;

    #[test]
    fn every_path_gives_the_plain_product_up_to_the_extremes() {
        let mut rng = rng(3);
        for round in 0..60 {
            let mut number = |low: i16, high| [rng.random_range(low..=high), low, high][round % 3];
            let numbers: Vec<_> = (0..INPUTS * 2 * GROUP).map(|_| number(-128, 127)).collect();
            let inputs: [u8; INPUTS] =
                std::array::from_fn(|_| 127 - rng.random_range(0..128) * u8::from(round > 5));
            let is_swapped = round % 2 == 1;
            let input = |n: usize| i32::from(inputs[(n + usize::from(is_swapped) * 8) % INPUTS]);
            let term = |output, n| input(n) * i32::from(numbers[n * 2 * GROUP + output]);
            let add_pair = |output, sum: i32, n| {
                (sum + term(output, n) + term(output, n + 1)).clamp(-0x8000, 0x7fff)
            };
            let plain =
                |output| (0..INPUTS).step_by(2).fold(0, |sum, n| add_pair(output, sum, n)) as i16;
            for path in VectorPath::available() {
                let sums = ByteMatrix::<2>::new(&numbers).times(inputs, is_swapped, path);
                assert_eq!(sums.as_flattened(), (0..2 * GROUP).map(plain).collect::<Vec<_>>());
            }
        }
    }
}
