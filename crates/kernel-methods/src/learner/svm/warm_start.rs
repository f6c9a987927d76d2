//! The dual's initial weights, when another fit predicts them.

use super::active_set::{BoxVariable, Iterate, RefinementLimits};
use super::dual::Dual;
use crate::gram::KernelRowCache;
use crate::{Result, Scheduler};

/// Each step of the active-set method takes (free weights × variables) operations, and changes one variable.
const MAX_FREE_COUNT: usize = 120;
const MAX_VARIABLE_COUNT: usize = 2000;
/// Below this value of C × K(x, x) the box is so small that SMO needs only a few steps for each variable.
const MIN_SCALED_C: f64 = 5.0;

/// Moves `dual` from zero weights to `alpha`, and from there to the optimum where that is faster than SMO.
pub(super) async fn apply_warm_start(
    dual: &mut Dual,
    rows: &mut KernelRowCache,
    alpha: &[f64],
    tolerance: f64,
    scheduler: &Scheduler,
) -> Result<()> {
    let variables: Vec<BoxVariable> = (dual.variables.iter())
        .map(|variable| BoxVariable {
            point: variable.point,
            target: variable.gradient,
            bounds: variable.bounds,
        })
        .collect();
    let get_weight =
        |variable: &BoxVariable| alpha[variable.point].clamp(variable.bounds[0], variable.bounds[1]);
    let mut iterate = Iterate { variables: &variables, weights: variables.iter().map(get_weight).collect() };

    let c = variables.first().map_or(0.0, BoxVariable::get_width);
    let kernel_scale = dual.variables.iter().map(|variable| variable.diagonal).fold(0.0, f64::max);
    let free_count = alpha.iter().filter(|&&weight| weight != 0.0 && weight.abs() < c).count();
    let has_bound_weight = alpha.iter().any(|weight| weight.abs() == c);
    if has_bound_weight
        && free_count <= MAX_FREE_COUNT
        && variables.len() <= MAX_VARIABLE_COUNT
        && c * kernel_scale >= MIN_SCALED_C
    {
        let limits = RefinementLimits {
            tolerance: tolerance / 2.0,
            kernel_scale,
            max_free_count: MAX_FREE_COUNT,
            max_iterations: 2 * variables.len(),
        };
        iterate.refine(rows, limits, scheduler).await?;
    }
    let weights: Vec<_> = iterate.round_weights().into_iter().enumerate().collect();
    dual.set_weights(rows, &weights, scheduler).await
}
