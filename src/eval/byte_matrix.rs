//! Sixteen bytes times a matrix of bytes. AVX2 has an instruction for it; elsewhere the compiler
//! vectorises a plain loop.
//!
//! The matrix is stored by diagonals, so the inputs stay where they are in their register, and the
//! sums rotate past them. Several products share those rotations.

#[cfg(target_arch = "x86_64")]
use pulp::{
    cast,
    x86::{V3, V4},
};

use super::VectorPath;
use super::vector::GROUP;

const INPUTS: usize = 16;
const PAIRS: usize = INPUTS / 2;

/// For each of a group of outputs, the weights of one pair of inputs. Here a word holds both, the
/// first input's in its low byte: the processor multiplies and adds such pairs in one step.
#[cfg(target_arch = "x86_64")]
type Diagonal = [i16; GROUP];
#[cfg(not(target_arch = "x86_64"))]
type Diagonal = [[i16; GROUP]; 2];

/// It has `GROUP * GROUPS` outputs, in one group or two.
///
/// The diagonals go in turn to two sums, which are the halves of the widest register. So each is a
/// group of outputs, or else has half of the diagonals of the only group.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct ByteMatrix<const GROUPS: usize>([[Diagonal; GROUPS]; PAIRS]);

impl<const GROUPS: usize> ByteMatrix<GROUPS> {
    pub(super) const ZERO: Self = Self([[packed([[0; _]; _]); _]; _]);
    const STEPS: usize = PAIRS * GROUPS / 2;

    /// From a row for each input. Each number must fit a byte.
    pub(super) fn new(numbers: &[i16]) -> Self {
        let rows = numbers.as_chunks::<GROUP>().0.as_chunks::<GROUPS>().0;
        let mut matrix = Self::ZERO;
        for (index, diagonal) in matrix.0.as_flattened_mut().iter_mut().enumerate() {
            let (step, half) = (index / 2, index % 2);
            let (group, turns_before) = (half % GROUPS, step + 1 + half * Self::STEPS);
            *diagonal = packed([0, 1].map(|input| {
                std::array::from_fn(|n| {
                    rows[2 * (n % PAIRS) + input][group][ahead(n, turns_before)]
                })
            }));
        }
        matrix
    }

    #[inline(always)]
    fn step(&self, step: usize) -> &[Diagonal; 2] {
        &self.0.as_flattened().as_chunks().0[step]
    }

    /// Of each matrix and its inputs. These must be below 128, or the paths would differ.
    /// `is_swapped`: their second half comes first.
    ///
    /// The order of the matrices does not count. For that, and for speed, the sum over them of one
    /// pair of inputs wraps; the sum of these eight saturates.
    #[inline(always)]
    pub(super) fn sum_of_products<const N: usize>(
        matrices: [&Self; N],
        inputs: &[[u8; INPUTS]; N],
        is_swapped: bool,
        path: VectorPath,
    ) -> [[i16; GROUP]; GROUPS] {
        const { assert!(GROUPS <= 2) };
        let mut sums = [[0_i16; GROUP]; 2];
        #[cfg(target_arch = "x86_64")]
        let order = &ORDERS[usize::from(is_swapped)];
        match path {
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx2(V3 { avx, avx2, .. }) => {
                let mut wide = [avx._mm256_setzero_si256(); N];
                for (wide, &inputs) in wide.iter_mut().zip(inputs) {
                    let twice = avx2._mm256_broadcastsi128_si256(cast(inputs));
                    *wide = avx2._mm256_shuffle_epi8(twice, cast([order[0], order[1]]));
                }
                for step in 0..Self::STEPS {
                    for (half, sums) in sums.iter_mut().enumerate() {
                        let mut terms = avx._mm256_setzero_si256();
                        for (matrix, wide) in matrices.iter().zip(wide) {
                            let weights = cast(matrix.step(step)[half]);
                            let products = avx2._mm256_maddubs_epi16(wide, weights);
                            terms = avx2._mm256_add_epi16(terms, products);
                        }
                        let turned = avx2._mm256_alignr_epi8::<2>(cast(*sums), cast(*sums));
                        *sums = cast(avx2._mm256_adds_epi16(turned, terms));
                    }
                }
            }
            #[cfg(target_arch = "x86_64")]
            VectorPath::Avx512(V4 { avx512f, avx512bw, .. }) => {
                let mut wide = [avx512f._mm512_setzero_si512(); N];
                for (wide, &inputs) in wide.iter_mut().zip(inputs) {
                    let four_times = avx512f._mm512_broadcast_i32x4(cast(inputs));
                    *wide = avx512bw._mm512_shuffle_epi8(four_times, cast(*order));
                }
                for step in 0..Self::STEPS {
                    let mut terms = avx512f._mm512_setzero_si512();
                    for (matrix, wide) in matrices.iter().zip(wide) {
                        let products =
                            avx512bw._mm512_maddubs_epi16(wide, cast(*matrix.step(step)));
                        terms = avx512bw._mm512_add_epi16(terms, products);
                    }
                    let turned = avx512bw._mm512_alignr_epi8::<2>(cast(sums), cast(sums));
                    sums = cast(avx512bw._mm512_adds_epi16(turned, terms));
                }
            }
            _ => {
                let mut wide = [[[0; PAIRS]; 2]; N];
                for ([first, second], inputs) in wide.iter_mut().zip(inputs) {
                    for (n, pair) in pairs(inputs, is_swapped).into_iter().enumerate() {
                        (first[n], second[n]) = (pair & 0xff, pair >> 8);
                    }
                }
                for step in 0..Self::STEPS {
                    for (half, sums) in sums.iter_mut().enumerate() {
                        let mut terms = [0_i16; GROUP];
                        for (matrix, [first, second]) in matrices.iter().zip(&wide) {
                            for (n, term) in terms.iter_mut().enumerate() {
                                let [a, b] = unpacked(&matrix.step(step)[half], n);
                                let products = a * first[n % PAIRS] + b * second[n % PAIRS];
                                *term = term.wrapping_add(products);
                            }
                        }
                        *sums = turned_plus::<1>(sums, &terms);
                    }
                }
            }
        }
        if GROUPS == 1 {
            sums[0] = turned_plus::<{ PAIRS / 2 }>(&sums[0], &sums[1]);
        }
        *sums.first_chunk().expect("there are two groups at most")
    }
}

/// The shuffles that leave the inputs as they are, and that swap their halves.
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
static ORDERS: [[[u64; 2]; 4]; 2] = {
    let (first, second) = (0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908);
    [[[first, second]; _], [[second, first]; _]]
};

/// A word for each pair of inputs.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn pairs(inputs: &[u8; INPUTS], is_swapped: bool) -> [i16; PAIRS] {
    let halves = inputs.as_chunks::<PAIRS>().0;
    let halves = [halves[usize::from(is_swapped)], halves[usize::from(!is_swapped)]];
    let mut words = [0; PAIRS];
    for (word, &pair) in words.iter_mut().zip(halves.as_flattened().as_chunks().0) {
        *word = i16::from_le_bytes(pair);
    }
    words
}

/// For WebAssembly, the compiler takes the plain code apart into single words.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn pairs(inputs: &[u8; INPUTS], is_swapped: bool) -> [i16; PAIRS] {
    let order = pulp::cast(ORDERS[usize::from(is_swapped)][0]);
    pulp::cast(std::arch::wasm32::u8x16_swizzle(pulp::cast(*inputs), order))
}

/// The sum that comes to place `n` of a group in so many turns. Each half of it rotates by itself.
#[inline(always)]
const fn ahead(n: usize, turns: usize) -> usize {
    n / PAIRS * PAIRS + (n + turns) % PAIRS
}

#[inline(always)]
fn turned_plus<const TURNS: usize>(sums: &[i16; GROUP], terms: &[i16; GROUP]) -> [i16; GROUP] {
    let mut turned = [0; GROUP];
    for n in 0..GROUP {
        turned[n] = sums[ahead(n, TURNS)].saturating_add(terms[n]);
    }
    turned
}

#[cfg(target_arch = "x86_64")]
const fn packed([mut first, second]: [[i16; GROUP]; 2]) -> Diagonal {
    let mut n = 0;
    while n < GROUP {
        first[n] = first[n] & 0xff | second[n] << 8;
        n += 1;
    }
    first
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn unpacked(weights: &Diagonal, output: usize) -> [i16; 2] {
    [weights[output] << 8 >> 8, weights[output] >> 8]
}

#[cfg(not(target_arch = "x86_64"))]
const fn packed(weights: [[i16; GROUP]; 2]) -> Diagonal {
    weights
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn unpacked([first, second]: &Diagonal, output: usize) -> [i16; 2] {
    [first[output], second[output]]
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use rand::RngExt;

    use super::*;
    use crate::game::testing::rng;

    /// Returns how many sums were too large to be exact.
    fn check_every_path<const GROUPS: usize>(reach: i16) -> usize {
        let (mut rng, outputs, mut inexact) = (rng(3), GROUP * GROUPS, 0);
        for round in 0..60 {
            let mut number = || [rng.random_range(-reach..reach), -reach, reach - 1][round % 3];
            let numbers: [Vec<_>; 5] =
                from_fn(|_| (0..INPUTS * outputs).map(|_| number()).collect());
            let inputs: [[u8; INPUTS]; 5] =
                from_fn(|_| from_fn(|_| 127 - rng.random_range(0..128) * u8::from(round > 5)));
            let (matrices, is_swapped) =
                (numbers.each_ref().map(|n| ByteMatrix::<GROUPS>::new(n)), round % 2 == 1);
            let sums =
                |path| ByteMatrix::sum_of_products(matrices.each_ref(), &inputs, is_swapped, path);
            let portable = sums(VectorPath::Portable);
            VectorPath::available().for_each(|path| assert_eq!(sums(path), portable));
            for (output, &sum) in portable.as_flattened().iter().enumerate() {
                let terms = (0..5 * INPUTS).map(|n| (n / INPUTS, n % INPUTS)).map(|(matrix, n)| {
                    let input = inputs[matrix][(n + usize::from(is_swapped) * PAIRS) % INPUTS];
                    i32::from(input) * i32::from(numbers[matrix][n * outputs + output])
                });
                inexact += usize::from(i32::from(sum) != terms.sum::<i32>());
            }
        }
        inexact
    }

    #[test]
    fn every_path_gives_the_plain_product_where_it_fits_and_the_same_where_it_does_not() {
        assert_eq!([check_every_path::<1>(3), check_every_path::<2>(3)], [0, 0]);
        assert!(check_every_path::<1>(128) > 0 && check_every_path::<2>(128) > 0);
    }
}
