//! Ways to keep Σⱼ alphaⱼ K(xⱼ, xᵢ) up to date for many points at a fraction of the cost of a Gram row.

mod laplacian;
mod low_rank;

use crate::numeric::Lanes;
use crate::{Kernel, Matrix};
use laplacian::LaplacianGrid;
use low_rank::LowRankApproximation;

/// An approximation of K with a known error, whose sums live in accumulators that the caller owns.
pub(crate) trait FastSummation: std::fmt::Debug + Send + Sync {
    /// Changes whenever accumulators must be made again. `None` while the approximation is too coarse to use.
    fn revision(&self) -> Option<usize>;

    /// Improves the approximation if `work_ns`, with the earlier amounts, pays for it. Returns the work done.
    fn extend(&mut self, work_ns: usize) -> usize;

    /// The largest K(x, x).
    fn max_diagonal(&self) -> f64;

    /// The largest error of one kernel value.
    fn entry_error(&self) -> f64;

    /// The approximate times of [`Self::add_point`] and of [`Self::compute_score`].
    fn estimate_costs_ns(&self) -> [usize; 2];

    /// The accumulators of an empty sum.
    fn make_accumulators(&self) -> Vec<Lanes>;

    /// Adds the term alpha K(x, ·) of one point.
    fn add_point(&self, accumulators: &mut [Lanes], alpha: f64, point: usize);

    /// The sum at one point.
    fn compute_score(&self, accumulators: &[Lanes], point: usize) -> f64;
}

/// `None` if there is no method for this kernel and these points.
pub(super) fn select_summation(kernel: &Kernel, points: &Matrix) -> Option<Box<dyn FastSummation>> {
    Some(match *kernel {
        Kernel::Laplacian { gamma } => Box::new(LaplacianGrid::new(gamma, points)?),
        _ => Box::new(LowRankApproximation::new(kernel, points)?),
    })
}
