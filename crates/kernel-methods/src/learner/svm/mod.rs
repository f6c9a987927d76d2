//! The soft-margin support vector machine and ε-insensitive regression, each with a bias: scikit-learn's `SVC` and
//! `SVR`.

mod active_set;
pub(super) mod dual;
mod interior_point;
mod smo;
mod warm_start;

use super::Problem;
use crate::gram::KernelRowCache;
use crate::numeric::{compute_range, fast_max};
use crate::{Result, Scheduler, StopReason, Submodel};
use dual::{Dual, Variable};
use interior_point::Handover;

/// The largest violation of the optimality conditions, for labels ±1: the default of LIBSVM and scikit-learn.
const TOLERANCE: f64 = 1e-3;

/// The parameters of the support vector classifier.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SvmParams {
    /// The cost of each unit of slack, above 0.
    pub c: f64,
}

impl Default for SvmParams {
    fn default() -> Self {
        Self { c: 1.0 }
    }
}

/// The parameters of support vector regression.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SvrParams {
    /// The cost of each unit of slack, above 0.
    pub c: f64,
    /// Residuals up to this size cost nothing.
    pub epsilon: f64,
}

impl Default for SvrParams {
    fn default() -> Self {
        Self { c: 1.0, epsilon: 0.1 }
    }
}

pub(super) async fn fit_classifier(
    rows: &mut KernelRowCache,
    problem: &Problem,
    params: SvmParams,
    initial_alpha: Option<&[f64]>,
    scheduler: &Scheduler,
) -> Result<Submodel> {
    // alphaᵢ carries its label's sign.
    let make_variable = |&point: &usize| {
        let y = problem.targets[point];
        Variable::new(point, y, if y > 0.0 { [0.0, params.c] } else { [-params.c, 0.0] }, 1.0)
    };
    let variables = problem.indices.iter().map(make_variable).collect();
    solve(rows, problem, variables, initial_alpha, TOLERANCE, scheduler).await
}

pub(super) async fn fit_regressor(
    rows: &mut KernelRowCache,
    problem: &Problem,
    params: SvrParams,
    initial_alpha: Option<&[f64]>,
    scheduler: &Scheduler,
) -> Result<Submodel> {
    // alphaᵢ is the sum of a positive weight, for a point above the tube, and a negative one, for a point below it.
    let make_variables = |&point: &usize| {
        let (y, SvrParams { c, epsilon }) = (problem.targets[point], params);
        [Variable::new(point, y - epsilon, [0.0, c], 1.0), Variable::new(point, y + epsilon, [-c, 0.0], 1.0)]
    };
    // The tolerance shrinks with small targets, and stays above the rounding error of large ones.
    let (low, high) = compute_range(problem.indices.iter().map(|&point| problem.targets[point]));
    let tolerance =
        (TOLERANCE * ((high - low) / 2.0).min(1.0)).max(1e-12 * high.max(-low)).max(f64::MIN_POSITIVE);
    let variables = problem.indices.iter().flat_map(make_variables).collect();
    solve(rows, problem, variables, initial_alpha, tolerance, scheduler).await
}

async fn solve(
    rows: &mut KernelRowCache,
    problem: &Problem,
    variables: Vec<Variable>,
    initial_alpha: Option<&[f64]>,
    tolerance: f64,
    scheduler: &Scheduler,
) -> Result<Submodel> {
    let targets: Vec<f64> = variables.iter().map(|variable| variable.gradient).collect();
    let mut dual = Dual::new(rows, 0.0, variables)?;
    if let Some(alpha) = initial_alpha {
        warm_start::apply_warm_start(&mut dual, rows, alpha, tolerance, scheduler).await?;
    }
    let mut handover = Handover::new(rows, targets.len());
    let assemble = |variables: &[Variable], bias: f64, stop: StopReason| {
        let mut alpha = vec![0.0; problem.targets.len()];
        variables.iter().for_each(|variable| alpha[variable.point] += variable.weight);
        Submodel::new(problem.task, alpha, bias, stop)
    };
    // With many points, most of the work is needed just to reach each support vector once.
    let budget = (targets.len() as f64 / 5000.0).max(1.0);
    let (mut best, mut initial_gap, mut progress) = (None::<(f64, Submodel)>, None, 0.0f64);
    loop {
        let [highest, lowest] = dual.find_extreme_gradients();
        if highest - lowest < tolerance {
            return Ok(assemble(
                &dual.variables,
                compute_bias(&dual.variables, highest, lowest),
                StopReason::Converged,
            ));
        }
        // The dual objective improves in every round, but the primal one, which measures the model, does not.
        let (objective, bias) = minimize_primal_over_bias(&dual.variables, &targets);
        let (best_objective, submodel) = match best.take() {
            Some(best) if best.0 <= objective => best,
            _ => (objective, assemble(&dual.variables, bias, StopReason::IterationLimit)),
        };
        let is_over_budget = dual.budget_fraction_used >= budget;
        if let Some(optimum) = handover.try_solve(rows, &dual, &targets, is_over_budget, scheduler).await?
            && (optimum.is_converged || optimum.primal_objective < best_objective)
        {
            dual.variables
                .iter_mut()
                .zip(optimum.weights)
                .for_each(|(variable, weight)| variable.weight = weight);
            let stop = if optimum.is_converged { StopReason::Converged } else { StopReason::IterationLimit };
            return Ok(assemble(&dual.variables, optimum.bias, stop));
        } else if is_over_budget || handover.has_failed(&dual) {
            return Ok(submodel);
        }
        best = Some((best_objective, submodel));
        // The gap shrinks by roughly the same factor in each round.
        let initial_gap = *initial_gap.get_or_insert(highest - lowest);
        let closed_fraction =
            libm::log(initial_gap / (highest - lowest)) / libm::log(initial_gap / tolerance);
        progress = progress.max(closed_fraction).max(dual.budget_fraction_used / budget);
        scheduler.set_progress(progress);
        dual.run_round(rows, tolerance, scheduler).await?;
    }
}

/// The bias at the optimum, given the extreme gradients there.
fn compute_bias(variables: &[Variable], highest: f64, lowest: f64) -> f64 {
    // A free support vector lies on the margin, where tᵢ − Σ alphaⱼ Kⱼᵢ = b.
    let free = variables.iter().filter(|variable| variable.is_free());
    let (sum, count) = free.fold((0.0, 0.0), |(sum, count), variable| (sum + variable.gradient, count + 1.0));
    match (highest.is_finite(), lowest.is_finite()) {
        _ if count > 0.0 => sum / count,
        (true, true) => (highest + lowest) / 2.0,
        // With one class only one side has candidates, and its gradient is that label.
        (true, false) => highest,
        (false, true) => lowest,
        (false, false) => 0.0,
    }
}

/// ½‖w‖² + C Σ slack at the best bias for the current weights, and that bias.
fn minimize_primal_over_bias(variables: &[Variable], targets: &[f64]) -> (f64, f64) {
    // The loss is piecewise linear in b. Its slope starts at −C for each positive variable, and rises by C at each
    // gradient.
    let positive_count = variables.iter().filter(|variable| variable.bounds[1] > 0.0).count();
    let mut gradients: Vec<f64> = variables.iter().map(|variable| variable.gradient).collect();
    let (_, &mut left, above) = gradients.select_nth_unstable_by(positive_count - 1, f64::total_cmp);
    let bias = (left + compute_range(above.iter().copied()).0) / 2.0;
    let compute_term = |(variable, target): (&Variable, &f64)| {
        let residual = variable.gradient - bias;
        variable.weight * (target - variable.gradient) / 2.0
            + fast_max(variable.bounds[0] * residual, variable.bounds[1] * residual)
    };
    (variables.iter().zip(targets).map(compute_term).sum(), bias)
}
