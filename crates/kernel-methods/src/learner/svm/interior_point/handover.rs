//! When SMO hands its problem over: once it has done as much work as the interior-point solve would. So an easy
//! problem never pays for that solve, and a hard one pays about double.

use super::{BoxVariable, Optimum, solve};
use crate::gram::KernelRowCache;
use crate::learner::svm::dual::{Dual, MAX_MATRIX_READS};
use crate::{Kernel, Result, Scheduler};

/// A problem that can be checked by hand is solved exactly from the start.
const MAX_TEXTBOOK_VARIABLES: usize = 32;
/// The solve takes about (`WORK_PER_ENTRY` × rank² + `WORK_PER_VARIABLE`) matrix reads for each variable.
const WORK_PER_ENTRY: f64 = 10.0;
const WORK_PER_VARIABLE: f64 = 3000.0;
/// Where the rank is unknown, SMO counts as stalled after this many reads of each entry of Q.
const STALLED_READS_PER_ENTRY: f64 = 100.0;
/// SMO gets a few milliseconds even after the solve has failed.
const MIN_SMO_WORK: f64 = 3e6;
/// The limits of the last attempt: about ten seconds, and 100 MB.
const MAX_WORK: f64 = 1e10;
const MAX_FACTOR_ENTRIES: usize = 4_000_000;

/// The schedule of attempts for one problem.
pub(in crate::learner::svm) struct Handover {
    /// SMO's work, in matrix reads, at which the next attempt is due.
    next_attempt: f64,
    /// SMO's work at which it gives up, once a complete solve has not converged either.
    work_limit: f64,
    /// A bound on the rank of K, if the kernel has few explicit features.
    max_rank: usize,
}

impl Handover {
    pub(in crate::learner::svm) fn new(rows: &KernelRowCache, variable_count: usize) -> Self {
        let feature_count = match &rows.kernel {
            Kernel::Polynomial(polynomial) => polynomial.count_monomials(rows.dataset.feature_count()),
            Kernel::FeatureMap(map) => map.labels().len() as f64,
            _ => f64::INFINITY,
        };
        let size = variable_count as f64;
        let max_rank = feature_count.min(size);
        let next_attempt = if feature_count.is_finite() && variable_count <= MAX_TEXTBOOK_VARIABLES {
            0.0
        } else {
            let work = size * (WORK_PER_ENTRY * max_rank * max_rank + WORK_PER_VARIABLE);
            work.min(STALLED_READS_PER_ENTRY * size * size.max(200.0))
        };
        Self { next_attempt, work_limit: f64::INFINITY, max_rank: max_rank as usize }
    }

    /// The optimum of `dual`, if an attempt is due and K's rank is low enough. `targets` are the gradients at
    /// zero weights, and `is_last_attempt` says that SMO has used its whole budget.
    pub(in crate::learner::svm) async fn try_solve(
        &mut self,
        rows: &KernelRowCache,
        dual: &Dual,
        targets: &[f64],
        is_last_attempt: bool,
        scheduler: &Scheduler,
    ) -> Result<Option<Optimum>> {
        let work_done = dual.budget_fraction_used * MAX_MATRIX_READS;
        if self.work_limit.is_finite() || (work_done < self.next_attempt && !is_last_attempt) {
            return Ok(None);
        }
        self.next_attempt = 4.0 * work_done;
        let allowed_work = if is_last_attempt && self.max_rank < 1000 { MAX_WORK } else { work_done };
        let affordable_rank = (allowed_work / (WORK_PER_ENTRY * targets.len() as f64)).sqrt() as usize;
        let max_rank = affordable_rank.max(MAX_TEXTBOOK_VARIABLES).min(MAX_FACTOR_ENTRIES / targets.len());

        // In regression, the two variables of a point are adjacent.
        let (mut point_indices, mut variables) = (Vec::new(), Vec::new());
        for (variable, &target) in dual.variables.iter().zip(targets) {
            if point_indices.last() != Some(&variable.point) {
                point_indices.push(variable.point);
            }
            variables.push(BoxVariable { point: point_indices.len() - 1, target, bounds: variable.bounds });
        }
        let points = rows.dataset.scaled_points().select_rows(&point_indices);
        let optimum = solve(&rows.kernel, &points, &variables, max_rank, scheduler).await?;
        // With explicit features the solve has twice SMO's precision, so more SMO would be wasted.
        if optimum.is_some() && matches!(rows.kernel, Kernel::Polynomial(_) | Kernel::FeatureMap(_)) {
            self.work_limit = work_done.max(MIN_SMO_WORK);
        }
        Ok(optimum)
    }

    /// Whether the problem is beyond the precision of both solvers.
    pub(in crate::learner::svm) fn has_failed(&self, dual: &Dual) -> bool {
        dual.budget_fraction_used * MAX_MATRIX_READS >= self.work_limit
    }
}
