//! f at every data point, updated as the weights change.
//!
//! The running scores are fast but inexact, so they decide only the clear cases. A score within their error bound
//! of zero is summed again, term by term, and only that sum can report a tie. Every sign is therefore the one that
//! the textbook's sum gives.

use crate::gram::{FastSummation, KernelRowCache};
use crate::numeric::{ErrorBounded, Lanes, Real, add_scaled, flat};
use crate::{Error, Result};

/// Valid only with the row cache that it was made for.
#[derive(Debug)]
pub(super) struct RunningScores {
    alpha: Vec<f64>,
    /// The points whose alpha has changed.
    support: Vec<usize>,
    pub bias: f64,
    /// At first the score of each point, to which an update adds one Gram row. Once the fast summation is usable,
    /// its accumulators.
    accumulators: Vec<Lanes>,
    /// The revision of the summation that they belong to; `None` until then.
    revision: Option<usize>,
    /// That revision's error of one kernel value, and its time for one update and for one score.
    entry_error: f64,
    costs_ns: [usize; 2],
    alpha_l1_norm: f64,
    /// An upper bound on every partial sum of the terms.
    max_abs_sum: f64,
    rounding_error_bound: f64,
}

impl RunningScores {
    pub(super) fn new(rows: &KernelRowCache) -> Self {
        Self {
            alpha: vec![0.0; rows.dataset.point_count()],
            support: Vec::new(),
            bias: 0.0,
            accumulators: vec![Lanes::ZERO; rows.group_count()],
            revision: None,
            entry_error: 0.0,
            costs_ns: [0; 2],
            alpha_l1_norm: 0.0,
            max_abs_sum: 0.0,
            rounding_error_bound: 0.0,
        }
    }

    /// `alpha[point] += weight`.
    pub(super) fn add_weight(&mut self, rows: &mut KernelRowCache, point: usize, weight: f64) -> Result<()> {
        let max_abs = if let Some(approximation) = self.sync_with_approximation(rows) {
            approximation.add_point(&mut self.accumulators, weight, point);
            let max_diagonal = approximation.max_diagonal();
            rows.pending_work_ns += self.costs_ns[0];
            max_diagonal
        } else {
            let work_before_ns = rows.pending_work_ns;
            let row = rows.get_row(point)?;
            add_scaled(&mut self.accumulators, weight, &row.values);
            let max_abs = row.max_abs;
            rows.extend_approximation(rows.pending_work_ns - work_before_ns);
            max_abs
        };
        if self.alpha[point] == 0.0 {
            self.support.push(point);
        }
        self.alpha[point] += weight;
        self.alpha_l1_norm += weight.abs();
        self.max_abs_sum += weight.abs() * max_abs;
        self.rounding_error_bound +=
            weight.abs() * (1e-13 * max_abs + rows.entry_error) + f64::EPSILON * self.max_abs_sum;
        if self.max_abs_sum.is_finite() { Ok(()) } else { Err(Error::Overflow) }
    }

    /// The approximation if it is usable, with `accumulators` converted to its current features.
    #[inline(always)]
    fn sync_with_approximation<'a>(&mut self, rows: &'a KernelRowCache) -> Option<&'a dyn FastSummation> {
        let approximation = rows.approximation.as_deref()?;
        let revision = Some(rows.approximation_revision?);
        if self.revision != revision {
            (self.revision, self.accumulators) = (revision, approximation.make_accumulators());
            (self.entry_error, self.costs_ns) =
                (approximation.entry_error(), approximation.estimate_costs_ns());
            for &point in &self.support {
                approximation.add_point(&mut self.accumulators, self.alpha[point], point);
            }
        }
        Some(approximation)
    }

    /// The running score of one point, with its error bound.
    #[inline(always)]
    pub(super) fn estimate_score(&mut self, rows: &mut KernelRowCache, point: usize) -> ErrorBounded {
        let (sum, error) = match self.sync_with_approximation(rows) {
            Some(approximation) => (
                approximation.compute_score(&self.accumulators, point),
                self.alpha_l1_norm * self.entry_error,
            ),
            None => (flat(&self.accumulators)[point], 0.0),
        };
        rows.pending_work_ns += 10 + self.costs_ns[1];
        ErrorBounded { value: sum + self.bias, error: error + self.rounding_error_bound }
    }

    /// The sign of the `f64` sum at one point, or 0 if its rounding error could hide a zero.
    #[inline(always)]
    pub(super) fn compute_sign(&mut self, rows: &mut KernelRowCache, point: usize) -> Result<i8> {
        match self.estimate_score(rows, point).sign() {
            0 => self.compute_exact_sign(rows, point),
            sign => Ok(sign),
        }
    }

    #[cold]
    fn compute_exact_sign(&self, rows: &mut KernelRowCache, point: usize) -> Result<i8> {
        let work_ns = self.support.len() * 8 * rows.estimate_entry_cost_ns();
        rows.pending_work_ns += work_ns;
        rows.extend_approximation(work_ns);
        let points = rows.dataset.scaled_points();
        let mut score = ErrorBounded::from_literal(self.bias);
        for &other in &self.support {
            let similarity = rows.kernel.evaluate_with_error(points.row(other), points.row(point))?;
            score = score + ErrorBounded::from_literal(self.alpha[other]) * similarity;
        }
        Ok(score.sign())
    }
}
