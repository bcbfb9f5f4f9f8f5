//! Choices and numbers, read from bytes. A fuzzer's small change of the bytes is a small change of them.

/// What breaks arithmetic, and both sides of the library's limits.
#[rustfmt::skip]
const AWKWARD: [f32; 24] = [
    0.0, -0.0, 1e-45, 1e-30, 1e-12, 1e-6, 1e-3, 1.0, -1.0, 360.0, 1e3, 65_536.0, 1e5, 1e6, 1e9, -1e9,
    1e12, 1e13, 1e20, f32::MAX, f32::MIN, f32::INFINITY, f32::NEG_INFINITY, f32::NAN,
];

/// So many random bytes.
pub fn seeded(seed: u64, count: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.u8(..)).collect()
}

/// A source of choices. Once its bytes are spent, each is the first or the least.
#[derive(Clone, Debug)]
pub struct Dice<'a> {
    bytes: &'a [u8],
    /// Of 256 numbers, so many are not what a sane game would give.
    wildness: u8,
}

impl<'a> Dice<'a> {
    /// Dice that give only what a sane game would.
    pub fn tame(bytes: &'a [u8]) -> Self {
        Self { bytes, wildness: 0 }
    }

    /// Dice that now and then give any number at all, or a stale id.
    pub fn wild(bytes: &'a [u8]) -> Self {
        Self { bytes, wildness: 8 }
    }

    /// Whether all its bytes are used.
    pub fn is_spent(&self) -> bool {
        self.bytes.is_empty()
    }

    pub(crate) fn byte(&mut self) -> u8 {
        self.bytes.split_off_first().copied().unwrap_or(0)
    }

    pub(crate) fn is_wild(&mut self) -> bool {
        self.wildness > 0 && self.byte() > u8::MAX - self.wildness
    }

    /// For a count of up to 256. If that is 0, so is the result.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count.max(1)
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    pub(crate) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// The usual value, but one time in four what `other` gives.
    pub(crate) fn seldom<T>(&mut self, usual: T, other: impl FnOnce(&mut Self) -> T) -> T {
        if self.one_in(4) { other(self) } else { usual }
    }

    fn bits(&mut self) -> u32 {
        u32::from_le_bytes([(); 4].map(|()| self.byte()))
    }

    /// Below `count`, unless it is wild.
    pub(crate) fn whole(&mut self, count: u32) -> u32 {
        if self.is_wild() {
            self.bits() >> self.below(32)
        } else {
            self.below(count as usize) as u32
        }
    }

    /// From `low` to `high`, unless it is wild. The steps are coarse, so that things often coincide.
    pub(crate) fn number(&mut self, low: f32, high: f32) -> f32 {
        let byte = self.byte();
        if byte <= u8::MAX - self.wildness {
            return low + (high - low) * (f32::from(byte) / 256.0);
        }
        AWKWARD.get(self.below(32)).copied().unwrap_or_else(|| f32::from_bits(self.bits()))
    }

    pub(crate) fn numbers<const N: usize>(&mut self, low: f32, high: f32) -> [f32; N] {
        [(); N].map(|()| self.number(low, high))
    }

    /// One of the few areas that are in play.
    pub(crate) fn area(&mut self) -> u8 {
        self.whole(4) as u8
    }

    /// A mask of areas or layers, which mostly has them all. As in a game, tame dice know only a few.
    pub(crate) fn mask(&mut self) -> u32 {
        self.seldom(u32::MAX, |dice| !((dice.whole(2) ^ 2) << 1 | u32::from(dice.is_wild())))
    }

    pub(crate) fn costs(&mut self) -> [f32; 32] {
        let mut costs = [1.0; 32];
        if self.one_in(4) {
            costs[..4].copy_from_slice(&self.numbers::<4>(0.25, 8.25));
        }
        costs
    }

    pub(crate) fn time_step(&mut self) -> f32 {
        let usual = self.pick(&[1.0 / 60.0, 1.0 / 20.0]);
        self.seldom(usual, |dice| dice.number(0.0, 1.0))
    }
}
