//! The kernel trick in reverse: with many points and few features, w·φ(x) is cheaper than a row of K.
//!
//! A polynomial kernel has few features. In the plane, the RBF kernel is a kernel of x₁ times a kernel of x₂, and
//! each of those has a low numerical rank. So φ is every product of one feature from each of two short lists, and w
//! is a matrix.

use super::FastSummation;
use crate::kernel::PackedPoints;
use crate::linalg::PivotedCholesky;
use crate::numeric::{LANES, Lanes, flat, horizontal_sum, splat};
use crate::{Kernel, Matrix};

/// A residual below this fraction of the largest K(x, x) may be rounding error, so no feature can lower it.
const MIN_RELATIVE_RESIDUAL: f64 = 1e-11;
/// With a relative error below this, the RBF kernel's features determine the sign of nearly every score.
const RBF_TOLERANCE: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct LowRankApproximation {
    factors: [PivotedCholesky; 2],
    /// The kernel and points of each factor.
    sources: [(Kernel, PackedPoints); 2],
    /// The sum of the factors' relative errors, once both are within the tolerance.
    relative_error: Option<f64>,
    /// The relative error that both factors must reach before the approximation is used.
    tolerance: f64,
    /// Above this rank, rows are cheaper.
    max_rank: usize,
    /// The work that may still be spent on more features.
    work_budget_ns: usize,
}

impl LowRankApproximation {
    /// `None` for a kernel that has no low rank.
    pub(super) fn new(kernel: &Kernel, points: &Matrix) -> Option<Self> {
        let select_axis = |axis| (kernel.clone(), Matrix::new(1, points.iter_column(axis).collect()));
        let make_constant = || (Kernel::linear(1.0), Matrix::new(1, vec![0.0; points.row_count()]));
        let (sources, tolerance) = match (kernel, points.column_count()) {
            (Kernel::Rbf { .. }, 1) => ([select_axis(0), make_constant()], RBF_TOLERANCE),
            (Kernel::Rbf { .. }, 2) => ([select_axis(0), select_axis(1)], RBF_TOLERANCE),
            // Most values lie far below the largest, hence the finer tolerance.
            (Kernel::Polynomial(polynomial), feature_count)
                if kernel.is_known_psd() && polynomial.count_monomials(feature_count) <= 256.0 =>
            {
                ([(kernel.clone(), points.clone()), make_constant()], MIN_RELATIVE_RESIDUAL)
            }
            _ => return None,
        };
        let factors = sources.each_ref().map(|(kernel, points)| {
            PivotedCholesky::new(points.iter_rows().map(|x| kernel.evaluate(x, x)).collect())
        });
        let sources = sources.map(|(kernel, points)| (kernel, PackedPoints::new(&points)));
        // Measured. A row costs more than in proportion to its length, because fewer fit in the CPU's caches.
        let max_rank = (points.row_count().saturating_pow(2) / 6000).max(LANES);
        factors[0].max_diagonal.is_normal().then_some(Self {
            factors,
            sources,
            relative_error: None,
            tolerance,
            max_rank,
            work_budget_ns: 0,
        })
    }

    /// The number of features.
    fn rank(&self) -> usize {
        self.factors[0].rank * self.factors[1].rank
    }

    #[inline(always)]
    fn get_features(&self, point: usize) -> (&[Lanes], &[f64]) {
        let [first, second] = &self.factors;
        (first.get_features(point), &flat(second.get_features(point))[..second.rank])
    }
}

/// The accumulators are w.
impl FastSummation for LowRankApproximation {
    fn revision(&self) -> Option<usize> {
        self.relative_error.map(|_| self.rank())
    }

    fn estimate_costs_ns(&self) -> [usize; 2] {
        [self.rank() / 8; 2]
    }

    fn max_diagonal(&self) -> f64 {
        self.factors[0].max_diagonal
    }

    fn entry_error(&self) -> f64 {
        (self.relative_error.unwrap_or(2.0) + 4.0 * MIN_RELATIVE_RESIDUAL) * self.max_diagonal()
    }

    fn extend(&mut self, work_ns: usize) -> usize {
        if self.rank() > self.max_rank && self.relative_error.is_none() {
            return 0;
        }
        let least_accurate = usize::from(self.factors[1].relative_error() > self.factors[0].relative_error());
        let (factor, (kernel, points)) = (&mut self.factors[least_accurate], &self.sources[least_accurate]);
        let cost_ns = factor.estimate_step_cost_ns();
        self.work_budget_ns = self.work_budget_ns.saturating_add(work_ns);
        // Each feature costs more than the last, so the rank stays far below the number of points.
        let is_complete = factor.relative_error() <= MIN_RELATIVE_RESIDUAL
            || factor.rank >= (factor.size() / 32).clamp(LANES, 256);
        if self.work_budget_ns < cost_ns || is_complete {
            return 0;
        }
        self.work_budget_ns -= cost_ns;
        let mut row = vec![Lanes::ZERO; points.group_count()];
        kernel.add_row(&mut row, 1.0, &points.get_point(factor.next_pivot), points);
        factor.add_pivot(flat(&row));
        let [first, second] = self.factors.each_ref().map(PivotedCholesky::relative_error);
        self.relative_error = (first.max(second) <= self.tolerance).then_some(first + second);
        cost_ns
    }

    fn make_accumulators(&self) -> Vec<Lanes> {
        vec![Lanes::ZERO; self.factors[0].get_features(0).len() * self.factors[1].rank]
    }

    fn add_point(&self, weights: &mut [Lanes], alpha: f64, point: usize) {
        let (first, second) = self.get_features(point);
        for (&u, weights) in first.iter().zip(weights.chunks_exact_mut(second.len())) {
            let u = u * splat(alpha);
            for (weight, &v) in weights.iter_mut().zip(second) {
                *weight += u * splat(v);
            }
        }
    }

    fn compute_score(&self, weights: &[Lanes], point: usize) -> f64 {
        let ((first, second), mut score) = (self.get_features(point), Lanes::ZERO);
        for (group, &u) in first.iter().enumerate() {
            let mut sum = Lanes::ZERO;
            for (&weight, &v) in weights[group * second.len()..].iter().zip(second) {
                sum += weight * splat(v);
            }
            score += sum * u;
        }
        horizontal_sum(score)
    }
}
