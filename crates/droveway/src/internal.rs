//! What only Droveway's own tests, benchmarks and tools need. Nothing here is promised to stay.

use fearless_simd::{Level, Simd};

use crate::Flock;

/// A set of vector instructions that this machine has.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    /// Such as "AVX2".
    pub name: &'static str,
    level: Level,
}

impl Instructions {
    /// All of them, the widest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("AVX-512", best.as_avx512().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("AVX2", best.as_avx2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("SSE4.2", best.as_sse4_2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("SSE2", best.as_sse2().map(Simd::level)),
            #[cfg(target_arch = "aarch64")]
            ("NEON", best.as_neon().map(Simd::level)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("WebAssembly", best.as_wasm_simd128().map(Simd::level)),
            ("scalar", Some(Level::fallback())),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// Makes a flock use them.
    pub fn impose(self, flock: &mut Flock) {
        flock.level = self.level;
    }
}
