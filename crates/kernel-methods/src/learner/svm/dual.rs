//! The quadratic program behind the SVM, support vector regression and the perceptron's margin:
//!
//! ```text
//! maximise  a·t − ½ aᵀQa,  with each aᵢ within its bounds and Σ aᵢ constant
//! ```
//!
//! Most weights soon rest on a bound. So each round selects a working set of variables that may still move, takes
//! many small steps among those alone (`smo.rs`), and only then updates every gradient.

use super::smo::Smo;
use crate::gram::KernelRowCache;
use crate::numeric::{Lanes, add_scaled, flat};
use crate::{Result, Scheduler};

/// The variables are split into this many chunks, and each adds its most violating pair to the working set.
const WORKING_SET_CHUNKS: usize = 48;
/// Free variables are in every working set. With more than this many, every variable is.
const MAX_FREE_VARIABLES: usize = 1000;
/// The unit of the work budget: a second or two.
pub(super) const MAX_MATRIX_READS: f64 = 1e9;

/// One weight of the dual problem.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Variable {
    /// Its point in the data set. In regression, two variables share each point.
    pub point: usize,
    pub weight: f64,
    /// Its entry of t − Qa.
    pub gradient: f64,
    pub bounds: [f64; 2],
    pub sign: f64,
    /// Its entry on the diagonal of Q.
    pub diagonal: f64,
}

impl Variable {
    /// A weight of 0, whose gradient is its entry of t. [`Dual::new`] sets the diagonal.
    pub(crate) fn new(point: usize, target: f64, bounds: [f64; 2], sign: f64) -> Self {
        Self { point, weight: 0.0, gradient: target, bounds, sign, diagonal: 0.0 }
    }

    #[inline(always)]
    pub(crate) fn distance_to_upper_bound(&self) -> f64 {
        self.bounds[1] - self.weight
    }

    #[inline(always)]
    pub(crate) fn distance_to_lower_bound(&self) -> f64 {
        self.weight - self.bounds[0]
    }

    pub(crate) fn is_free(&self) -> bool {
        self.distance_to_upper_bound() > 0.0 && self.distance_to_lower_bound() > 0.0
    }
}

pub(crate) struct Dual {
    pub variables: Vec<Variable>,
    /// Qᵢⱼ = signᵢ signⱼ (Kᵢⱼ + offset).
    offset: f64,
    /// The work so far, in units of the budget. It does not depend on the caches, so neither does the result.
    pub budget_fraction_used: f64,
}

impl Dual {
    pub(crate) fn new(rows: &KernelRowCache, offset: f64, mut variables: Vec<Variable>) -> Result<Self> {
        for variable in &mut variables {
            variable.diagonal = rows.get_diagonal(variable.point)? + offset;
        }
        Ok(Self { variables, offset, budget_fraction_used: 0.0 })
    }

    /// The highest gradient among the weights that can increase, and the lowest among those that can decrease. At
    /// the optimum the first is no larger than the second.
    pub(crate) fn find_extreme_gradients(&self) -> [f64; 2] {
        find_max_violating_pair(&self.variables).map(|(gradient, _)| gradient)
    }

    /// Optimises one working set. It stops early if the extreme gradients come within `tolerance`.
    pub(crate) async fn run_round(
        &mut self,
        rows: &mut KernelRowCache,
        tolerance: f64,
        scheduler: &Scheduler,
    ) -> Result<()> {
        let (working_set, max_step_count) = self.select_working_set();
        let variables: Vec<Variable> = working_set.iter().map(|&index| self.variables[index]).collect();
        let (mut smo, mut target_gap) = (Smo::new(variables, self.offset), None);
        for _ in 0..max_step_count {
            let (i_up, gap) = smo.find_max_violation();
            // Going much further would be wasted, while the other variables are fixed.
            if gap <= *target_gap.get_or_insert((gap / 8.0).max(tolerance / 2.0)) {
                break;
            }
            smo.take_step(rows, i_up)?;
            self.budget_fraction_used += (working_set.len() + 100) as f64 / MAX_MATRIX_READS;
            scheduler.record_work(rows.take_work_ns() + working_set.len() + 100).await?;
        }
        let weights: Vec<_> =
            working_set.into_iter().zip(smo.variables.iter().map(|variable| variable.weight)).collect();
        self.set_weights(rows, &weights, scheduler).await
    }

    /// Sets the weight of each listed variable index, and updates every gradient.
    pub(crate) async fn set_weights(
        &mut self,
        rows: &mut KernelRowCache,
        weights: &[(usize, f64)],
        scheduler: &Scheduler,
    ) -> Result<()> {
        let variable_count = self.variables.len();
        let (mut sums, mut total_change) = (vec![Lanes::ZERO; rows.group_count()], 0.0);
        for &(index, weight) in weights {
            let variable = &mut self.variables[index];
            let change = variable.sign * (weight - std::mem::replace(&mut variable.weight, weight));
            if change != 0.0 {
                add_scaled(&mut sums, change, &rows.get_row(variable.point)?.values);
                total_change += change;
                self.budget_fraction_used += variable_count as f64 / MAX_MATRIX_READS;
                scheduler.record_work(rows.take_work_ns()).await?;
            }
        }
        for variable in &mut self.variables {
            variable.gradient -= variable.sign * (flat(&sums)[variable.point] + self.offset * total_change);
        }
        self.budget_fraction_used += (10 * variable_count + 2000) as f64 / MAX_MATRIX_READS;
        scheduler.record_work(10 * variable_count).await
    }

    /// The variable indices of the next round, and the maximum number of steps among them.
    fn select_working_set(&self) -> (Vec<usize>, usize) {
        let variable_count = self.variables.len();
        let mut is_selected: Vec<bool> = self.variables.iter().map(Variable::is_free).collect();
        if is_selected.iter().filter(|&&is_free| is_free).count() > MAX_FREE_VARIABLES {
            // A sample of them would converge slowly. So all take part, in a round too short to hold much of Q.
            return ((0..variable_count).collect(), (MAX_FREE_VARIABLES.pow(2) / variable_count).max(1));
        }
        let chunk_length = variable_count.div_ceil(WORKING_SET_CHUNKS);
        for (chunk, flags) in self.variables.chunks(chunk_length).zip(is_selected.chunks_mut(chunk_length)) {
            for (gradient, index) in find_max_violating_pair(chunk) {
                flags[index] |= gradient.is_finite();
            }
        }
        let working_set: Vec<usize> = (0..variable_count).filter(|&index| is_selected[index]).collect();
        let max_step_count = 8 * working_set.len();
        (working_set, max_step_count)
    }
}

/// The gradient and index of the steepest variable that can increase, and of the steepest that can decrease. The
/// gradient is ∓∞ where there is none.
fn find_max_violating_pair(variables: &[Variable]) -> [(f64, usize); 2] {
    let (mut up, mut low) = ((f64::NEG_INFINITY, 0), (f64::INFINITY, 0));
    for (index, variable) in variables.iter().enumerate() {
        if variable.gradient > up.0 && variable.distance_to_upper_bound() > 0.0 {
            up = (variable.gradient, index);
        }
        if variable.gradient < low.0 && variable.distance_to_lower_bound() > 0.0 {
            low = (variable.gradient, index);
        }
    }
    [up, low]
}
