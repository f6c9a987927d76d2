//! Seeded random numbers. Saved results depend on these streams, so a test pins them.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Each use of a seed has its own stream, so that changing one parameter never alters another's draws.
#[derive(Debug, Clone, Copy)]
pub enum Stream {
    /// The positions of a preset's points.
    Positions,
    /// The noise added to them.
    Noise,
    /// The flipped labels.
    Flips,
    /// The held-out split.
    Holdout,
    /// Subsamples.
    Sample,
    /// A preset's features beyond the second.
    ExtraFeatures,
    /// Cross-validation folds.
    Folds,
    /// The visiting order of one epoch.
    Epoch(usize),
}

/// A PCG generator.
#[derive(Debug, Clone)]
pub struct Random(Pcg32);

impl Random {
    /// The start of one stream of `seed`.
    pub fn new(seed: u32, stream: Stream) -> Self {
        let stream = match stream {
            Stream::Positions => 0,
            Stream::Noise => 1,
            Stream::Flips => 2,
            Stream::Holdout => 3,
            Stream::Sample => 4,
            Stream::ExtraFeatures => 5,
            Stream::Folds => 6,
            Stream::Epoch(epoch) => 16 + epoch as u64,
        };
        // Neighbouring seeds and streams are correlated unless the state is mixed first.
        Self(Pcg32::new((u64::from(seed) | stream << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15), stream))
    }

    /// Uniform in the open interval (0, 1).
    pub fn next_uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 4_294_967_296.0
    }

    /// Standard normal, by the Box–Muller transform.
    pub fn next_normal(&mut self) -> f64 {
        (-2.0 * libm::log(self.next_uniform())).sqrt()
            * libm::cos(std::f64::consts::TAU * self.next_uniform())
    }

    /// Uniform in `0..count`.
    pub fn next_index(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }

    /// The Fisher–Yates shuffle.
    pub fn shuffle(&mut self, mut items: Vec<usize>) -> Vec<usize> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.next_index(last + 1));
        }
        items
    }
}
