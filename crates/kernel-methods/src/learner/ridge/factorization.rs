//! K + ridge I = L Lᵀ on the training points.

use crate::gram::{KernelRowCache, PsdViolation};
use crate::linalg::{Cholesky, LowRankCholesky, PivotError, PivotedCholesky};
use crate::numeric::{Lanes, flat};
use crate::{Error, Result, Scheduler};

/// A pivot below this fraction of K(x, x) may be rounding error.
const RELATIVE_PIVOT_TOLERANCE: f64 = 1e3 * f64::EPSILON;
/// The largest trace of K − G Gᵀ, over ridge. It bounds the relative error of alpha, which is usually 100 times smaller.
const LOW_RANK_TOLERANCE: f64 = 1e-6;
/// Below this many points, the dense factorization takes under a millisecond.
const MIN_LOW_RANK_POINTS: usize = 256;

#[derive(Debug)]
pub(super) enum Factorization {
    Dense(Cholesky),
    /// For K = G Gᵀ with few columns in G, as a smooth kernel in few dimensions has.
    LowRank(LowRankCholesky),
}

impl Factorization {
    pub(super) async fn new(
        rows: &mut KernelRowCache,
        indices: &[usize],
        ridge: f64,
        scheduler: &Scheduler,
    ) -> Result<Self> {
        if rows.kernel.is_known_psd()
            && indices.len() >= MIN_LOW_RANK_POINTS
            && let Some(cholesky) = factorize_low_rank(rows, indices, ridge, scheduler).await?
        {
            return Ok(Self::LowRank(cholesky));
        }
        factorize_dense(rows, indices, ridge, scheduler).await.map(Self::Dense)
    }

    /// (K + ridge I)⁻¹ `values`.
    pub(super) fn solve(&self, values: &[f64]) -> Vec<f64> {
        match self {
            Self::Dense(cholesky) => cholesky.solve(values),
            Self::LowRank(cholesky) => cholesky.solve(values),
        }
    }

    /// Replaces each vector v with L⁻¹v.
    pub(super) fn solve_lower(&self, vectors: &mut [Vec<Lanes>]) {
        match self {
            Self::Dense(cholesky) => cholesky.solve_lower(vectors),
            Self::LowRank(cholesky) => vectors.iter_mut().for_each(|vector| cholesky.solve_lower(vector)),
        }
    }
}

async fn factorize_low_rank(
    rows: &mut KernelRowCache,
    indices: &[usize],
    ridge: f64,
    scheduler: &Scheduler,
) -> Result<Option<LowRankCholesky>> {
    let diagonal = indices.iter().map(|&point| rows.get_diagonal(point)).collect::<Result<_>>()?;
    let (mut factor, tolerance) = (PivotedCholesky::new(diagonal), LOW_RANK_TOLERANCE * ridge);
    if tolerance < 8.0 * f64::EPSILON * factor.max_diagonal {
        return Ok(None);
    }
    while factor.should_continue(tolerance, indices.len() / 4) {
        factor.add_pivot(&gather_row(rows, indices[factor.next_pivot], indices)?);
        scheduler.record_work(rows.take_work_ns() + factor.estimate_step_cost_ns()).await?;
    }
    if factor.compute_residual_trace() > tolerance {
        return Ok(None);
    }
    let mut cholesky = LowRankCholesky::new(factor, ridge);
    for _ in indices {
        cholesky.append_row();
        scheduler.record_work(cholesky.estimate_row_cost_ns()).await?;
    }
    Ok(Some(cholesky))
}

async fn factorize_dense(
    rows: &mut KernelRowCache,
    indices: &[usize],
    ridge: f64,
    scheduler: &Scheduler,
) -> Result<Cholesky> {
    let mut cholesky = Cholesky::default();
    for batch in indices.chunks(Cholesky::BATCH_SIZE) {
        rows.prefetch_rows(batch.iter().copied())?;
        let mut entries = Vec::new();
        for (index, &point) in (cholesky.size()..).zip(batch) {
            entries.push_mut(gather_row(rows, point, &indices[..=index])?)[index] += ridge;
        }
        if let Err(PivotError { index, pivot }) = cholesky.append_rows(&entries, RELATIVE_PIVOT_TOLERANCE) {
            let diagonal = rows.get_diagonal(indices[index])?;
            return Err(
                match pivot < -1e3 * RELATIVE_PIVOT_TOLERANCE * diagonal.abs() && !rows.kernel.is_known_psd()
                {
                    true => Error::NotPositiveSemiDefinite(PsdViolation::NegativeVariance),
                    false => Error::RidgeBelowRoundingError { ridge, diagonal },
                },
            );
        }
        scheduler.set_progress((cholesky.size() as f64 / indices.len() as f64).powi(3));
        scheduler.record_work(rows.take_work_ns() + batch.len() * cholesky.size().pow(2) / 8).await?;
    }
    Ok(cholesky)
}

fn gather_row(rows: &mut KernelRowCache, point: usize, columns: &[usize]) -> Result<Vec<f64>> {
    let row = flat(&rows.get_row(point)?.values);
    Ok(columns.iter().map(|&column| row[column]).collect())
}
