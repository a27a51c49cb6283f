//! Entries packed into one word.

/// A run of bits in an entry's word.
#[derive(Clone, Copy)]
pub(super) struct BitField {
    shift: u32,
    bits: u32,
}

impl BitField {
    pub(super) const fn first(bits: u32) -> Self {
        Self { shift: 0, bits }
    }

    pub(super) const fn then(self, bits: u32) -> Self {
        Self { shift: self.shift + self.bits, bits }
    }

    pub(super) fn get(self, word: u64) -> u64 {
        word >> self.shift & ((1 << self.bits) - 1)
    }

    pub(super) fn put(self, value: u64) -> u64 {
        (value & ((1 << self.bits) - 1)) << self.shift
    }
}
