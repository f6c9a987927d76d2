//! Kernel ridge regression and the Gaussian process: alpha = (K + ridge I)⁻¹ y, with no bias.

mod factorization;
mod sampling;

pub use sampling::ProcessSamples;

use super::Problem;
use crate::gram::KernelRowCache;
use crate::kernel::KernelColumns;
use crate::linalg::Cholesky;
use crate::numeric::{Lanes, dot, flat_mut};
use crate::{Error, Kernel, Matrix, Result, Scheduler, StopReason, Submodel};
use factorization::Factorization;

/// The factorization takes cubic time and quadratic memory.
pub const MAX_RIDGE_POINTS: usize = 2000;

/// The parameters of kernel ridge regression and of the Gaussian process.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RidgeParams {
    /// Added to the diagonal of K, above 0. For the Gaussian process it is the noise variance.
    pub ridge: f64,
}

impl Default for RidgeParams {
    fn default() -> Self {
        Self { ridge: 0.1 }
    }
}

/// The factorization of K + ridge I on the training points. It does not depend on the targets.
#[derive(Debug)]
pub struct Posterior {
    kernel: Kernel,
    ridge: f64,
    indices: Vec<usize>,
    columns: KernelColumns,
    factorization: Factorization,
}

impl Posterior {
    pub(super) async fn new(
        rows: &mut KernelRowCache,
        indices: &[usize],
        ridge: f64,
        scheduler: &Scheduler,
    ) -> Result<Self> {
        if indices.len() > MAX_RIDGE_POINTS {
            return Err(Error::TooManyTrainingPoints { count: indices.len(), limit: MAX_RIDGE_POINTS });
        }
        let factorization = Factorization::new(rows, indices, ridge, scheduler).await?;
        let columns = KernelColumns::new(&rows.kernel, &rows.dataset.scaled_points().select_rows(indices));
        Ok(Self { kernel: rows.kernel.clone(), ridge, indices: indices.to_vec(), columns, factorization })
    }

    pub(super) fn matches(&self, indices: &[usize], ridge: f64) -> bool {
        self.ridge == ridge && self.indices == indices
    }

    pub(super) fn build_submodel(&self, problem: &Problem) -> Submodel {
        let targets: Vec<f64> = self.indices.iter().map(|&point| problem.targets[point]).collect();
        let mut alpha = vec![0.0; problem.targets.len()];
        self.indices.iter().zip(self.solve(&targets)).for_each(|(&point, weight)| alpha[point] = weight);
        Submodel::new(problem.task, alpha, 0.0, StopReason::Converged)
    }

    /// The training points, in the order of [`Self::solve`] and [`Self::whiten`].
    pub fn indices(&self) -> &[usize] {
        &self.indices
    }

    /// (K + ridge I)⁻¹ `values`.
    pub fn solve(&self, values: &[f64]) -> Vec<f64> {
        self.factorization.solve(values)
    }

    /// v(x) = L⁻¹k(x) for each scaled point, padded with zeros. The posterior covariance is K(x, x′) − v(x)·v(x′).
    pub fn whiten(&self, scaled_points: &[&[f64]]) -> Result<Vec<Vec<Lanes>>> {
        let mut vectors = vec![vec![Lanes::ZERO; self.columns.group_count()]; scaled_points.len()];
        self.columns
            .fill_rows(&mut vectors.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>(), scaled_points)?;
        vectors.iter_mut().for_each(|vector| flat_mut(vector)[self.indices.len()..].fill(0.0));
        self.factorization.solve_lower(&mut vectors);
        Ok(vectors)
    }

    /// The variance of f at each scaled point, without the noise. Each takes at most about n² / 8 nanoseconds.
    pub fn compute_variances(&self, scaled_points: &Matrix) -> Result<Vec<f64>> {
        let mut variances = Vec::with_capacity(scaled_points.row_count());
        for batch in scaled_points.iter_rows().collect::<Vec<_>>().chunks(Cholesky::BATCH_SIZE) {
            for (x, vector) in batch.iter().zip(self.whiten(batch)?) {
                variances
                    .push((self.kernel.evaluate_with_error(x, x)?.value - dot(&vector, &vector)).max(0.0));
            }
        }
        Ok(variances)
    }
}
