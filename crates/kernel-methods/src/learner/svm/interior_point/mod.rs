//! The SVM's dual, solved where SMO stalls: when K has low rank and its eigenvalues span many decades, as
//! with a linear or polynomial kernel on raw units, or with a very large C.
//!
//! ```text
//! maximize  Σ aₖ targetₖ − ½ Σ aₖ aₗ K(xₖ, xₗ),  with each aₖ within its bounds and Σ aₖ = 0
//! ```
//!
//! `factor` whitens the features, `central_path` runs an interior-point method on them, and the active-set method
//! makes its weights exact. `handover` decides when all this is cheaper than more SMO.

mod central_path;
mod factor;
mod handover;

use super::active_set::{BoxVariable, Iterate, RefinementLimits};
use crate::numeric::{DoubleDouble, compute_range, max_abs};
use crate::{Kernel, Matrix, Result, Scheduler};
use factor::WhitenedFeatures;
pub(super) use handover::Handover;

/// The error in f that the solve allows itself, relative to the spread of the targets.
const RELATIVE_TOLERANCE: f64 = 1e-7;
/// The result has converged if its optimality violation, or its relative duality gap, is below this.
const CONVERGENCE_TOLERANCE: f64 = 1e-3;
/// Terms of f that are this much larger than the targets cancel beyond even double-double precision.
const MAX_TERM_RATIO: f64 = 1e20;

pub(super) struct Optimum {
    /// The signed weight of each variable.
    pub weights: Vec<f64>,
    pub bias: f64,
    /// ½‖w‖² + C Σ slack; infinite if the weights are unusable.
    pub primal_objective: f64,
    /// False where rounding the weights to `f64` already moves f too far.
    pub is_converged: bool,
}

/// Solves the dual for a positive semi-definite `kernel`.
/// Returns `None` if the kernel matrix overflows, or if its rank exceeds `max_rank`.
///
/// `variables` must have weights of both signs.
async fn solve(
    kernel: &Kernel,
    points: &Matrix,
    variables: &[BoxVariable],
    max_rank: usize,
    scheduler: &Scheduler,
) -> Result<Option<Optimum>> {
    // The bias absorbs a common offset in the targets.
    let (low, high) = compute_range(variables.iter().map(|variable| variable.target));
    let (center, target_scale) = (low.midpoint(high), ((high - low) / 2.0).max(f64::EPSILON));
    let variables: Vec<_> = variables
        .iter()
        .map(|&variable| BoxVariable { target: variable.target - center, ..variable })
        .collect();

    let tolerance = RELATIVE_TOLERANCE * target_scale;
    let max_residual = tolerance / variables.iter().map(BoxVariable::get_width).sum::<f64>();
    let Some(mut features) =
        WhitenedFeatures::factorize(kernel, points, max_residual, max_rank, scheduler).await?
    else {
        return Ok(None);
    };
    let start = central_path::follow_central_path(&features, &variables, target_scale, scheduler).await?;
    let kernel_scale = features.pivots.first().map_or(1.0, |pivot| pivot.high);
    let unusable =
        Optimum { weights: Vec::new(), bias: 0.0, primal_objective: f64::INFINITY, is_converged: false };
    if max_abs(&start) * kernel_scale > MAX_TERM_RATIO * target_scale {
        return Ok(Some(unusable));
    }
    // Where K is 10¹², an error of 10⁻¹² in a weight moves f by 1. So the rest is in double-double precision.
    let widen = |weights: Vec<f64>| weights.into_iter().map(DoubleDouble::from).collect();
    let mut iterate = Iterate { variables: &variables, weights: widen(start) };
    let rank = features.pivots.len();
    let limits = RefinementLimits {
        tolerance,
        kernel_scale,
        max_free_count: rank + 1,
        max_iterations: 200 + 20 * rank,
    };
    iterate.refine(&mut features, limits, scheduler).await?;
    iterate.weights = widen(iterate.round_weights());

    let optimum = assess_iterate(&iterate, &iterate.compute_gradients(&mut features)?, target_scale);
    let truncation_error = features.max_residual * optimum.weights.iter().map(|a| a * a).sum::<f64>().sqrt();
    let is_usable = optimum.bias.is_finite() && truncation_error <= CONVERGENCE_TOLERANCE * target_scale;
    Ok(Some(if is_usable { Optimum { bias: optimum.bias + center, ..optimum } } else { unusable }))
}

/// The iterate with the bias that minimizes its largest optimality violation.
fn assess_iterate(iterate: &Iterate<DoubleDouble>, gradients: &[DoubleDouble], target_scale: f64) -> Optimum {
    let gradients: Vec<f64> = gradients.iter().map(|gradient| gradient.high).collect();
    let select_movable = |side: usize| {
        let gradients = gradients.iter().copied().enumerate();
        gradients.filter(move |&(index, _)| iterate.get_distance(index, side) > 0.0).map(|entry| entry.1)
    };
    let lowest = select_movable(0).fold(f64::INFINITY, f64::min);
    let highest = select_movable(1).fold(f64::NEG_INFINITY, f64::max);
    let bias = lowest.midpoint(highest);

    let (mut duality_gap, mut dual_objective) = (0.0, 0.0);
    for (index, (variable, gradient)) in iterate.variables.iter().zip(&gradients).enumerate() {
        let violation = gradient - bias;
        duality_gap += violation.abs() * iterate.get_distance(index, usize::from(violation > 0.0));
        dual_objective += iterate.weights[index].high * (variable.target + violation) / 2.0;
    }
    let is_converged = highest - lowest <= CONVERGENCE_TOLERANCE * target_scale
        || duality_gap <= CONVERGENCE_TOLERANCE * dual_objective;
    let weights = iterate.weights.iter().map(|weight| weight.high).collect();
    Optimum { weights, bias, primal_objective: dual_objective + duality_gap, is_converged }
}
