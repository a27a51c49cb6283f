//! Vector code, chosen at run time. Every path gives the same results, bit for bit.

#[cfg(target_feature = "simd128")]
use std::arch::wasm32 as wasm;

#[cfg(target_feature = "simd128")]
use pulp::cast;
#[cfg(target_arch = "aarch64")]
use pulp::{aarch64::Neon, cast};
#[cfg(target_arch = "x86_64")]
use pulp::{
    cast,
    x86::{V3, V4},
};

/// The instructions that the hot loops use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum VectorPath {
    /// Plain loops, which the compiler turns into what every processor of the kind has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
    /// WebAssembly's, which is chosen when it is compiled.
    #[cfg(target_feature = "simd128")]
    Simd128,
}

/// Two inputs, or the two weights for them: processors multiply and add such pairs in one step.
pub(super) type Pair = [i16; 2];

/// How many sums the widest path forms at once.
pub(super) const GROUP: usize = 16;

impl VectorPath {
    /// Those that suit this processor, the fastest last.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        let paths = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            V3::try_new().map(Self::Avx2),
            // Processors from before VBMI2 lower their clock for AVX-512.
            #[cfg(target_arch = "x86_64")]
            V4::try_new().filter(|_| is_x86_feature_detected!("avx512vbmi2")).map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::try_new().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128),
        ];
        paths.into_iter().flatten()
    }

    pub(crate) fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    #[cfg(feature = "tools")]
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    /// Runs `work` as compiled for this path. That reaches only what is inlined into it, so the
    /// closure and the functions that it calls need `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        match self {
            Self::Portable => out_of_line(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(v3) => v3.vectorize(
                #[inline(always)]
                || work(Self::Avx2(v3)),
            ),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(v4) => v4.vectorize(
                #[inline(always)]
                || work(Self::Avx512(v4)),
            ),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => neon.vectorize(
                #[inline(always)]
                || work(Self::Neon(neon)),
            ),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => work(Self::Simd128),
        }
    }

    /// One bit for each byte that is at least `bar`.
    #[inline(always)]
    pub(super) fn at_least(self, bytes: &[u8; 32], bar: u8) -> u32 {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(V3 { avx2, .. }) | Self::Avx512(V4 { avx2, .. }) => {
                let larger = avx2._mm256_max_epu8(cast(*bytes), cast([bar; 32]));
                avx2._mm256_movemask_epi8(avx2._mm256_cmpeq_epi8(larger, cast(*bytes))) as u32
            }
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => bytes.as_chunks::<16>().0.iter().rev().fold(0, |bits, half| {
                let flags = wasm::u8x16_ge(cast(*half), wasm::u8x16_splat(bar));
                bits << 16 | u32::from(wasm::u8x16_bitmask(flags))
            }),
            _ => bytes.as_chunks::<8>().0.iter().rev().fold(0, |bits, eight| {
                // The product gathers the eight flags in its top byte.
                let flags = u64::from_le_bytes(eight.map(|byte| u8::from(byte >= bar)));
                bits << 8 | (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
            }),
        }
    }

    /// Adds each of `weights` times `inputs` to its place in `sums`, wrapping on overflow.
    #[inline(always)]
    pub(super) fn add_products(
        self,
        sums: &mut [i32; GROUP],
        weights: &[Pair; GROUP],
        inputs: [Pair; GROUP],
    ) {
        match self {
            Self::Portable => {
                for ((sum, weights), inputs) in sums.iter_mut().zip(weights).zip(inputs) {
                    let product = |n: usize| i32::from(weights[n]) * i32::from(inputs[n]);
                    *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
                }
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(V3 { avx2, .. }) => {
                for (sums, weights, inputs) in in_parts::<8>(sums, weights, &inputs) {
                    let products = avx2._mm256_madd_epi16(cast(weights), cast(inputs));
                    *sums = cast(avx2._mm256_add_epi32(cast(*sums), products));
                }
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(V4 { avx512f, avx512bw, .. }) => {
                let products = avx512bw._mm512_madd_epi16(cast(*weights), cast(inputs));
                *sums = cast(avx512f._mm512_add_epi32(cast(*sums), products));
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon(Neon { neon, .. }) => {
                for (sums, weights, inputs) in in_parts::<4>(sums, weights, &inputs) {
                    let (weights, inputs) = (cast(weights), cast(inputs));
                    let low = neon.vmull_s16(neon.vget_low_s16(weights), neon.vget_low_s16(inputs));
                    let products = neon.vpaddq_s32(low, neon.vmull_high_s16(weights, inputs));
                    *sums = cast(neon.vaddq_s32(cast(*sums), products));
                }
            }
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => {
                for (sums, weights, inputs) in in_parts::<4>(sums, weights, &inputs) {
                    let products = wasm::i32x4_dot_i16x8(cast(weights), cast(inputs));
                    *sums = cast(wasm::i32x4_add(cast(*sums), products));
                }
            }
        }
    }
}

/// A group, in parts of `N` sums that each fit a register.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
#[inline(always)]
fn in_parts<'a, const N: usize>(
    sums: &'a mut [i32; GROUP],
    weights: &[Pair; GROUP],
    inputs: &[Pair; GROUP],
) -> impl Iterator<Item = (&'a mut [i32; N], [Pair; N], [Pair; N])> {
    let factors = weights.as_chunks().0.iter().zip(inputs.as_chunks().0);
    let parts = sums.as_chunks_mut().0.iter_mut().zip(factors);
    parts.map(|(sums, (weights, inputs))| (sums, *weights, *inputs))
}

#[inline(never)]
fn out_of_line<T>(work: impl FnOnce(VectorPath) -> T) -> T {
    work(VectorPath::Portable)
}
