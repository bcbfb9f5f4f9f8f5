//! State hashes that are equal on every platform.
//!
//! `std::hash::Hash` feeds a hasher `usize` lengths and native-endian bytes, so it cannot serve.

/// Scrambles 64 bits, one to one: the output function of SplitMix64 (Steele, Lea and Flood, 2014).
pub(crate) fn mix(value: u64) -> u64 {
    let mut z = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// A hash of a sequence of values. It detects divergence; it does not resist an attacker.
#[derive(Default)]
pub(crate) struct StateHash(u64);

impl StateHash {
    pub(crate) fn word(&mut self, value: impl Into<u64>) {
        self.0 = mix(self.0 ^ value.into());
    }

    /// Adds the values after their count, so that two lists in a row cannot run together.
    pub(crate) fn floats(&mut self, values: &[f32]) {
        self.word(values.len() as u64);
        for value in values {
            self.word(value.to_bits());
        }
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.word(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.word(u64::from_le_bytes(*word)));
        rest.iter().for_each(|&byte| self.word(byte));
    }

    pub(crate) fn finish(&self) -> u64 {
        self.0
    }
}
