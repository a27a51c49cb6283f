//! Vector code, chosen at run time. Every path gives the same results, bit for bit.

#[cfg(target_arch = "x86_64")]
use pulp::{cast, x86::V3};

/// The instructions that the hot loops use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum VectorPath {
    /// Plain loops, which the compiler turns into what every processor of the kind has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
}

/// Two inputs, or the two weights for them: processors multiply and add such pairs in one step.
pub(super) type Pair = [i16; 2];

impl VectorPath {
    pub(crate) fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(v3) = V3::try_new() {
            return Self::Avx2(v3);
        }
        Self::Portable
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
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
        }
    }

    /// One bit for each byte that is at least `bar`.
    #[inline(always)]
    pub(super) fn at_least(self, bytes: &[u8; 32], bar: u8) -> u32 {
        match self {
            Self::Portable => bytes.as_chunks::<8>().0.iter().rev().fold(0, |bits, eight| {
                // The product gathers the eight flags in its top byte.
                let flags = u64::from_le_bytes(eight.map(|byte| u8::from(byte >= bar)));
                bits << 8 | (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u32
            }),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(V3 { avx2, .. }) => {
                let larger = avx2._mm256_max_epu8(cast(*bytes), cast([bar; 32]));
                avx2._mm256_movemask_epi8(avx2._mm256_cmpeq_epi8(larger, cast(*bytes))) as u32
            }
        }
    }

    /// Adds each of `weights` times `inputs` to its place in `sums`, wrapping on overflow.
    #[inline(always)]
    pub(super) fn add_products(self, sums: &mut [i32; 8], weights: &[Pair; 8], inputs: [Pair; 8]) {
        match self {
            Self::Portable => {
                for ((sum, weights), inputs) in sums.iter_mut().zip(weights).zip(inputs) {
                    let product = |n: usize| i32::from(weights[n]) * i32::from(inputs[n]);
                    *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
                }
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(V3 { avx2, .. }) => {
                let products = avx2._mm256_madd_epi16(cast(*weights), cast(inputs));
                *sums = cast(avx2._mm256_add_epi32(cast(*sums), products));
            }
        }
    }
}

#[inline(never)]
fn out_of_line<T>(work: impl FnOnce(VectorPath) -> T) -> T {
    work(VectorPath::Portable)
}
