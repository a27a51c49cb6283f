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

/// It has `GROUP * GROUPS` outputs, in one group or two.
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

    /// For each of the weights in turn, the shuffle that fills a register with its pair of inputs:
    /// as they are, and with their halves swapped.
    #[cfg(target_arch = "x86_64")]
    const SPREAD: [[[[u16; GROUP]; GROUPS]; PAIRS]; 2] = {
        let (mut spread, mut pair) = ([[[[0; _]; _]; _]; _], 0);
        while pair < PAIRS {
            spread[0][pair] = [[0x0100 + 0x0202 * pair as u16; _]; _];
            spread[1][pair ^ (PAIRS / 2)] = spread[0][pair];
            pair += 1;
        }
        spread
    };

    /// Inputs must be below 128, or the paths would differ. `is_swapped`: their second half comes
    /// first.
    ///
    /// The weights go in turn to two sums that saturate, which are the halves of the widest
    /// register. So each is a group of outputs, or else half of the pairs of the only group.
    #[inline(always)]
    pub(super) fn times(
        &self,
        inputs: [u8; INPUTS],
        is_swapped: bool,
        path: VectorPath,
    ) -> [[i16; GROUP]; GROUPS] {
        const { assert!(GROUPS <= 2) };
        let mut sums = [[0_i16; GROUP]; 2];
        let steps = self.0.as_flattened().as_chunks::<2>().0;
        #[cfg(target_arch = "x86_64")]
        let spreads =
            const { &Self::SPREAD }[usize::from(is_swapped)].as_flattened().as_chunks::<2>().0;
        match path {
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx2(V3 { avx2, .. }) => {
                let inputs = avx2._mm256_broadcastsi128_si256(cast(inputs));
                for (weights, spread) in steps.iter().zip(spreads) {
                    for half in 0..2 {
                        let pair = avx2._mm256_shuffle_epi8(inputs, cast(spread[half / GROUPS]));
                        let products = avx2._mm256_maddubs_epi16(pair, cast(weights[half]));
                        sums[half] = cast(avx2._mm256_adds_epi16(cast(sums[half]), products));
                    }
                }
            }
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx512(V4 { avx512f, avx512bw, .. }) => {
                let inputs = avx512f._mm512_broadcast_i32x4(cast(inputs));
                for (&weights, &spread) in steps.iter().zip(spreads) {
                    let pairs = avx512bw._mm512_shuffle_epi8(inputs, cast(spread));
                    let products = avx512bw._mm512_maddubs_epi16(pairs, cast(weights));
                    sums = cast(avx512bw._mm512_adds_epi16(cast(sums), products));
                }
            }
            _ => {
                let (pairs, swap) =
                    (inputs.as_chunks::<2>().0, usize::from(is_swapped) * PAIRS / 2);
                for (step, weights) in steps.iter().enumerate() {
                    for (half, (sums, weights)) in sums.iter_mut().zip(weights).enumerate() {
                        let [first, second] = pairs[((2 * step + half) / GROUPS) ^ swap];
                        for (n, sum) in sums.iter_mut().enumerate() {
                            let [a, b] = unpacked(weights, n);
                            *sum = sum.saturating_add(a * i16::from(first) + b * i16::from(second));
                        }
                    }
                }
            }
        }
        if GROUPS == 1 {
            let [even, odd] = &mut sums;
            for n in 0..GROUP {
                even[n] = even[n].saturating_add(odd[n]);
            }
        }
        *sums.first_chunk().expect("there are two groups at most")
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

    fn check_every_path<const GROUPS: usize>() {
        let (mut rng, outputs) = (rng(3), GROUP * GROUPS);
        for round in 0..60 {
            let mut number = |low: i16, high| [rng.random_range(low..=high), low, high][round % 3];
            let numbers: Vec<_> = (0..INPUTS * outputs).map(|_| number(-128, 127)).collect();
            let inputs: [u8; INPUTS] =
                std::array::from_fn(|_| 127 - rng.random_range(0..128) * u8::from(round > 5));
            let is_swapped = round % 2 == 1;
            let input = |n: usize| i32::from(inputs[(n + usize::from(is_swapped) * 8) % INPUTS]);
            let term = |output, n| input(n) * i32::from(numbers[n * outputs + output]);
            let add = |sum: i32, term: i32| (sum + term).clamp(-0x8000, 0x7fff);
            let sum = |output, first, step| {
                let pairs = (first..INPUTS).step_by(step);
                pairs.map(|n| term(output, n) + term(output, n + 1)).fold(0, add)
            };
            let plain = |output| match GROUPS {
                1 => add(sum(output, 0, 4), sum(output, 2, 4)) as i16,
                _ => sum(output, 0, 2) as i16,
            };
            for path in VectorPath::available() {
                let sums = ByteMatrix::<GROUPS>::new(&numbers).times(inputs, is_swapped, path);
                assert_eq!(sums.as_flattened(), (0..outputs).map(plain).collect::<Vec<_>>());
            }
        }
    }

    #[test]
    fn every_path_gives_the_plain_product_up_to_the_extremes() {
        check_every_path::<1>();
        check_every_path::<2>();
    }
}
