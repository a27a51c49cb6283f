//! The table's memory. All of the engine's `unsafe` is here.

#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

/// Half a cache line of table entries.
pub(super) type Bucket = [AtomicU64; 4];

/// Zeroed pages straight from the system: they cost no time until they are touched, and on Linux
/// they can be huge pages, which spare most misses of the address cache.
#[cfg(not(target_family = "wasm"))]
pub(super) struct Buckets(memmap2::MmapMut);

#[cfg(not(target_family = "wasm"))]
impl Buckets {
    pub(super) fn new(bytes: usize) -> std::io::Result<Self> {
        let map = memmap2::MmapMut::map_anon(bytes.max(size_of::<Bucket>()))?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        Ok(Self(map))
    }

    pub(super) fn as_slice(&mut self) -> &[Bucket] {
        let count = self.0.len() / size_of::<Bucket>();
        // SAFETY: the map is page-aligned, holds `count` buckets, and every bit pattern is a valid
        // `AtomicU64`. The pointer may be written through, as it comes from `&mut self`, and that
        // borrow keeps all other access away for as long as the slice lives.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

#[cfg(target_family = "wasm")]
pub(super) struct Buckets(Vec<Bucket>);

#[cfg(target_family = "wasm")]
impl Buckets {
    pub(super) fn new(bytes: usize) -> std::io::Result<Self> {
        let (mut buckets, count) = (Vec::new(), (bytes / size_of::<Bucket>()).max(1));
        buckets.try_reserve_exact(count)?;
        buckets.resize_with(count, Bucket::default);
        Ok(Self(buckets))
    }

    pub(super) fn as_slice(&mut self) -> &[Bucket] {
        &self.0
    }
}

/// Starts loading `place` into the cache.
#[inline]
pub(super) fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every ARM64 has this instruction, and it has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) std::ptr::from_ref(place), options(nostack, readonly));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = place;
}
