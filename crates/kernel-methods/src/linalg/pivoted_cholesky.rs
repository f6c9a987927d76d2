//! A ≈ G Gᵀ for a positive semi-definite A, with few columns in G.
//!
//! For a Gram matrix, each row of G is a short feature vector of one point. Cholesky factorization with pivoting
//! finds the features one at a time, each at the point with the largest residual.

use crate::numeric::{LANES, Lanes, dot, fast_max, flat_mut, max_abs};

#[derive(Debug)]
pub(crate) struct PivotedCholesky {
    /// The rows of G in turn, each padded to `stride` groups.
    features: Vec<Lanes>,
    stride: usize,
    /// The number of columns of G.
    pub rank: usize,
    /// The diagonal of A − G Gᵀ.
    residuals: Vec<f64>,
    /// The index of the largest residual, whose row [`Self::add_pivot`] takes.
    pub next_pivot: usize,
    /// The largest diagonal entry of A.
    pub max_diagonal: f64,
    trace: f64,
}

impl PivotedCholesky {
    /// Rank 0.
    pub(crate) fn new(diagonal: Vec<f64>) -> Self {
        let (max_diagonal, trace, next_pivot) =
            (max_abs(&diagonal), diagonal.iter().sum(), find_argmax(&diagonal));
        Self {
            features: Vec::new(),
            stride: 0,
            rank: 0,
            residuals: diagonal,
            next_pivot,
            max_diagonal,
            trace,
        }
    }

    /// The number of rows.
    pub(crate) fn size(&self) -> usize {
        self.residuals.len()
    }

    /// One row of G, padded with zeros.
    #[inline(always)]
    pub(crate) fn get_features(&self, index: usize) -> &[Lanes] {
        &self.features[index * self.stride..][..self.rank.div_ceil(LANES)]
    }

    /// The largest residual, which bounds the error of every entry, over the largest diagonal entry.
    #[inline(always)]
    pub(crate) fn relative_error(&self) -> f64 {
        fast_max(self.residuals[self.next_pivot], 0.0) / self.max_diagonal
    }

    /// The trace of A − G Gᵀ, which bounds the error of every eigenvalue.
    pub(crate) fn compute_residual_trace(&self) -> f64 {
        self.residuals.iter().map(|residual| residual.abs()).sum()
    }

    /// Whether the residual trace is above `tolerance`, and falls fast enough to reach it by `max_rank`.
    pub(crate) fn should_continue(&self, tolerance: f64, max_rank: usize) -> bool {
        let residual = self.compute_residual_trace();
        let required = self.trace * libm::pow(tolerance / self.trace, self.rank as f64 / max_rank as f64);
        // The first pivots cover separate regions, and lower the trace slowly. The last would be rounding error.
        let is_on_schedule = 6 * self.rank < max_rank || residual <= required;
        residual > tolerance
            && self.rank < max_rank
            && is_on_schedule
            && self.relative_error() > 8.0 * f64::EPSILON
    }

    pub(crate) fn estimate_step_cost_ns(&self) -> usize {
        self.size() * (8 + self.rank / 4)
    }

    /// Adds a column to G. `row` is the row of A at `next_pivot`.
    pub(crate) fn add_pivot(&mut self, row: &[f64]) {
        let pivot_features = self.get_features(self.next_pivot).to_vec();
        let norm = self.residuals[self.next_pivot].sqrt();
        if self.rank == self.stride * LANES {
            self.grow_stride();
        }
        for ((features, residual), entry) in
            self.features.chunks_exact_mut(self.stride).zip(&mut self.residuals).zip(row)
        {
            let feature = (entry - dot(features, &pivot_features)) / norm;
            flat_mut(features)[self.rank] = feature;
            *residual -= feature * feature;
        }
        self.rank += 1;
        self.next_pivot = find_argmax(&self.residuals);
    }

    fn grow_stride(&mut self) {
        let stride = self.stride + 1 + self.stride / 2;
        let mut features = vec![Lanes::ZERO; stride * self.size()];
        for (index, row) in features.chunks_exact_mut(stride).enumerate() {
            row[..self.stride].copy_from_slice(self.get_features(index));
        }
        (self.features, self.stride) = (features, stride);
    }
}

fn find_argmax(values: &[f64]) -> usize {
    (0..values.len()).fold(0, |best, index| if values[index] > values[best] { index } else { best })
}
