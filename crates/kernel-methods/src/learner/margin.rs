//! The perceptron's convergence bound (Block and Novikoff): at most (R / margin)² updates.
//!
//! The maximum margin through the origin is the distance from the origin to the convex hull of the points
//! yᵢ φ(xᵢ). Any w in that hull brackets it: min yᵢ w·φ(xᵢ) / ‖w‖ ≤ margin ≤ ‖w‖.

use super::Problem;
use super::min_norm::find_min_norm_weights;
use super::svm::dual::{Dual, Variable};
use crate::gram::KernelRowCache;
use crate::{Error, Result, Scheduler};

/// A margin below this fraction of R is indistinguishable from none.
const MIN_RELATIVE_MARGIN: f64 = 1e-6;
/// The fraction of its budget that sequential minimal optimisation gets, where the active-set method gives up.
const MAX_BUDGET_FRACTION: f64 = 0.4;

/// The quantities of the perceptron's convergence theorem.
#[derive(Debug, Clone, PartialEq)]
pub struct Margin {
    /// R: the largest √K(x, x).
    pub radius: f64,
    /// A margin that some w attains, so the bound always holds.
    pub margin: f64,
    /// (radius / margin)², rounded upward.
    pub bound: f64,
    /// Whether the margin is the maximum, to four digits.
    pub widest: bool,
}

pub(super) async fn compute_margin(
    rows: &mut KernelRowCache,
    problem: &Problem,
    has_bias: bool,
    scheduler: &Scheduler,
) -> Result<Option<Margin>> {
    let groups = rows.dataset.scaled_points().group_duplicate_rows(&problem.indices);
    let has_conflict =
        |group: &Vec<usize>| group.iter().any(|&i| problem.targets[i] != problem.targets[group[0]]);
    if groups.is_empty() || groups.iter().any(has_conflict) {
        return Ok(None);
    }
    let variables =
        problem.indices.iter().map(|&i| Variable::new(i, 0.0, [0.0, f64::INFINITY], problem.targets[i]));
    let mut dual = Dual::new(rows, f64::from(has_bias), variables.collect())?;
    let radius = dual.variables.iter().map(|variable| variable.diagonal).fold(0.0, f64::max).sqrt();
    let min_squared_norm = (MIN_RELATIVE_MARGIN * radius).powi(2);
    let (weights, is_optimal) =
        find_min_norm_weights(rows, &dual.variables, f64::from(has_bias), min_squared_norm, scheduler)
            .await?;
    dual.set_weights(rows, &weights.into_iter().enumerate().collect::<Vec<_>>(), scheduler).await?;
    // After the active-set method, only the last digits are left to improve.
    let budget_fraction = if is_optimal { dual.budget_fraction_used + 0.005 } else { MAX_BUDGET_FRACTION };

    let (mut margin, mut upper_bound) = (0.0, f64::INFINITY);
    while dual.budget_fraction_used < budget_fraction {
        // The gradient at point i is −yᵢ w·φ(xᵢ).
        let squared_norm: f64 =
            dual.variables.iter().map(|variable| -variable.weight * variable.gradient).sum();
        upper_bound = squared_norm.max(0.0).sqrt();
        if upper_bound <= MIN_RELATIVE_MARGIN * radius {
            return Ok(None);
        }
        margin = (-dual.find_extreme_gradients()[0] / upper_bound).max(margin);
        // A small example gets every digit that a student could check.
        if margin >= upper_bound * (1.0 - if dual.budget_fraction_used < 1e-3 { 1e-9 } else { 1e-5 }) {
            break;
        }
        scheduler.set_progress(dual.budget_fraction_used / budget_fraction);
        match dual.run_round(rows, 0.0, scheduler).await {
            Err(Error::NotPositiveSemiDefinite(_) | Error::Overflow) => return Ok(None),
            result => result?,
        }
    }
    let ratio = (radius / margin) * (radius / margin);
    // margin² is a difference of numbers of size R², so its relative rounding error grows with the ratio.
    let bound = ratio * (1.0 + 16.0 * f64::EPSILON * (1.0 + ratio));
    let widest = margin >= upper_bound * (1.0 - 1e-4);
    Ok((margin > MIN_RELATIVE_MARGIN * radius).then_some(Margin { radius, margin, bound, widest }))
}
