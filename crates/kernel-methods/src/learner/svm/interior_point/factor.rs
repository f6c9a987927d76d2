//! The kernel matrix as whitened features: a pivoted LDLᵀ factorization in double-double precision.
//!
//! Σ aᵢ = 0 in the dual, so the origin of feature space can move to the first point. Then
//! K(xᵢ, xⱼ) becomes Σₖ pivotₖ · columnₖ[i] · columnₖ[j]. Every column lies within ±1, and the pivots
//! hold the spread of scales that stalls SMO.

use crate::learner::svm::active_set::{KernelOperator, Scalar};
use crate::numeric::DoubleDouble;
use crate::{Kernel, Matrix, Result, Scheduler};

pub(super) struct WhitenedFeatures {
    pub pivots: Vec<DoubleDouble>,
    /// One column for each pivot, with an entry for each point.
    pub columns: Vec<Vec<DoubleDouble>>,
    /// A bound on the entries of K that the factorization leaves out.
    pub max_residual: f64,
    /// K(x₀, xᵢ), which restores the origin.
    origin_row: Vec<DoubleDouble>,
}

impl WhitenedFeatures {
    /// Adds columns until no residual exceeds `tolerance`. `None` if that takes more than `max_rank`
    /// columns, or if K overflows.
    pub(super) async fn factorize(
        kernel: &Kernel,
        points: &Matrix,
        tolerance: f64,
        max_rank: usize,
        scheduler: &Scheduler,
    ) -> Result<Option<Self>> {
        let points: Vec<Vec<DoubleDouble>> = points
            .iter_rows()
            .map(|row| row.iter().map(|&value| DoubleDouble::from(value)).collect())
            .collect();
        let origin_row: Vec<_> = points.iter().map(|point| kernel.evaluate(&points[0], point)).collect();
        let evaluate_centered = |i: usize, j: usize| {
            kernel.evaluate(&points[i], &points[j]) - origin_row[i] - origin_row[j] + origin_row[0]
        };
        let mut residuals: Vec<_> = (0..points.len()).map(|i| evaluate_centered(i, i)).collect();
        if !residuals.iter().all(|residual| (residual.high * 1e100).is_finite()) {
            return Ok(None);
        }
        let max_diagonal = find_largest(&residuals).1.high + origin_row[0].high;
        let min_pivot = tolerance.max(get_relative_precision(kernel) * max_diagonal);

        let (mut pivots, mut columns) = (Vec::new(), Vec::<Vec<DoubleDouble>>::new());
        loop {
            let (pivot_index, pivot) = find_largest(&residuals);
            if pivot.high <= min_pivot {
                let max_residual = residuals.iter().map(|residual| residual.high.abs()).fold(0.0, f64::max);
                return Ok(Some(Self { pivots, columns, max_residual, origin_row }));
            } else if pivots.len() == max_rank {
                return Ok(None);
            }
            let mut column: Vec<_> = (0..points.len()).map(|i| evaluate_centered(pivot_index, i)).collect();
            for (previous, &previous_pivot) in columns.iter().zip(&pivots) {
                add_multiple(&mut column, -(previous_pivot * previous[pivot_index]), previous);
            }
            let reciprocal = DoubleDouble::from(1.0) / pivot;
            for (entry, residual) in column.iter_mut().zip(&mut residuals) {
                *residual = *residual - *entry * *entry * reciprocal;
                *entry = *entry * reciprocal;
            }
            pivots.push(pivot);
            columns.push(column);
            let operation_count = points.len() * (pivots.len() + points[0].len() + 10);
            scheduler.record_work(operation_count * DoubleDouble::MULTIPLY_ADD_NS).await?;
        }
    }
}

impl KernelOperator for WhitenedFeatures {
    type Scalar = DoubleDouble;

    fn compute_row(&mut self, index: usize, others: &[usize]) -> Result<Vec<DoubleDouble>> {
        let mut row = vec![DoubleDouble::default(); others.len()];
        for (column, &pivot) in self.columns.iter().zip(&self.pivots) {
            let scale = pivot * column[index];
            row.iter_mut().zip(others).for_each(|(entry, &other)| *entry = *entry + scale * column[other]);
        }
        Ok(row)
    }

    fn compute_sums(&mut self, terms: &[(usize, DoubleDouble)]) -> Result<Vec<DoubleDouble>> {
        let project = |column: &[DoubleDouble]| {
            terms.iter().fold(DoubleDouble::default(), |sum, &(index, weight)| sum + weight * column[index])
        };
        let total = terms.iter().fold(DoubleDouble::default(), |sum, &(_, weight)| sum + weight);
        let offset = project(&self.origin_row) - total * self.origin_row[0];
        let mut sums: Vec<_> = self.origin_row.iter().map(|&value| offset + total * value).collect();
        for (column, &pivot) in self.columns.iter().zip(&self.pivots) {
            add_multiple(&mut sums, pivot * project(column), column);
        }
        Ok(sums)
    }
}

/// The fraction of the largest K(x, x) below which a residual is rounding error.
fn get_relative_precision(kernel: &Kernel) -> f64 {
    // The other kernels may call elementary functions, which have the precision of `f64`.
    if matches!(kernel, Kernel::Polynomial(_) | Kernel::FeatureMap(_)) { 1e-27 } else { 1e-14 }
}

/// `sum += weight × values`.
fn add_multiple(sum: &mut [DoubleDouble], weight: DoubleDouble, values: &[DoubleDouble]) {
    sum.iter_mut().zip(values).for_each(|(entry, &value)| *entry = *entry + weight * value);
}

fn find_largest(values: &[DoubleDouble]) -> (usize, DoubleDouble) {
    let largest = values.iter().copied().enumerate().max_by(|a, b| a.1.high.total_cmp(&b.1.high));
    largest.expect("the dual has at least one point")
}
