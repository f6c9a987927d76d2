//! Distances from the hyperplane w·φ(x) + b = 0, where w = Σᵢ alphaᵢ φ(xᵢ).

use crate::Result;
use kernel_methods::gram::PsdViolation;
use kernel_methods::kernel::PackedPoints;
use kernel_methods::numeric::{flat, max_abs};
use kernel_methods::{DecisionFunction, Error, Kernel, Matrix, Scheduler};
use serde::Serialize;

/// The largest estimated error of ‖w‖², relative to its value, at which distances are drawn.
const MAX_RELATIVE_ERROR: f64 = 3e-7;
/// The rounding error of a sum in extended precision, relative to that in `f64`, with a safety factor.
const EXTENDED_ERROR_RATIO: f64 = 1e-13;
/// A w·φ(x) below this fraction of the bias leaves f constant to within rounding.
const MIN_RELATIVE_VARIATION: f64 = 1e-9;
/// This many points take about as long as one in extended precision.
const BATCH_SIZE: usize = 64;

/// Why there is no hyperplane to draw.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum WeightNormStatus {
    Zero,
    /// The terms of w cancel, so that rounding error hides ‖w‖.
    Cancelled,
}

pub struct UnitProjection {
    pub weight_norm: f64,
    /// w·φ(x) / ‖w‖ at each point.
    pub coordinates: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Double,
    Extended,
}

/// f at each of `scaled_points`. Non-finite values are passed on.
pub async fn evaluate_scores(
    decision: &DecisionFunction,
    scaled_points: &Matrix,
    precision: Precision,
    scheduler: &Scheduler,
) -> Result<Vec<f64>> {
    let (feature_count, mut scores) = (scaled_points.column_count(), Vec::new());
    let batch_size = if precision == Precision::Extended { 1 } else { BATCH_SIZE };
    for batch in scaled_points.as_slice().chunks(batch_size * feature_count) {
        if precision == Precision::Extended {
            scores.push(decision.evaluate_extended(batch));
        } else {
            let points = Matrix::new(feature_count, batch.to_vec());
            scores.extend_from_slice(
                &flat(&decision.evaluate_packed(&PackedPoints::new(&points)))[..points.row_count()],
            );
        }
        scheduler.record_work(BATCH_SIZE.saturating_mul(decision.estimate_cost_ns())).await?;
    }
    Ok(scores)
}

/// Projects `scaled_points` onto w, in extended precision if the terms of w nearly cancel.
pub async fn project_onto_weights(
    decision: &DecisionFunction,
    scaled_points: &Matrix,
    scheduler: &Scheduler,
) -> Result<std::result::Result<UnitProjection, WeightNormStatus>> {
    let (kernel, support, weights) = (decision.kernel(), decision.support(), decision.weights());
    let unbiased = DecisionFunction::new(
        kernel.clone(),
        decision.scaler().clone(),
        support.clone(),
        weights.to_vec(),
        0.0,
    );
    let (mut norm_sum, mut squared_norm_sum) = (0.0, 0.0);
    for (x, weight) in decision.iter_terms() {
        let term_norm = weight.abs() * kernel.evaluate_with_error(x, x)?.value.abs().sqrt();
        norm_sum += term_norm;
        squared_norm_sum += term_norm * term_norm;
    }
    // The rounding errors within each inner sum of ‖w‖² add up, and those of different sums are independent.
    let kernel_error = 4.0 * f64::EPSILON * norm_sum * squared_norm_sum.sqrt();
    // Extended precision covers sums and products, but not functions such as exp.
    let is_extendable = matches!(kernel, Kernel::Polynomial(_) | Kernel::FeatureMap(_));

    let mut status = WeightNormStatus::Cancelled;
    for &precision in &[Precision::Double, Precision::Extended][..1 + usize::from(is_extendable)] {
        let is_extended = precision == Precision::Extended;
        // ‖w‖² = Σᵢ alphaᵢ w·φ(xᵢ).
        let scores = evaluate_scores(&unbiased, support, precision, scheduler).await?;
        let terms = || scores.iter().zip(weights).map(|(score, weight)| score * weight);
        let squared_norm: f64 = terms().sum();
        let sum_error = f64::EPSILON * terms().map(f64::abs).sum::<f64>();
        let error = sum_error + kernel_error * if is_extended { EXTENDED_ERROR_RATIO } else { 1.0 };
        if !squared_norm.is_finite() && !is_extended {
            return Err(Error::Overflow.into());
        }
        if squared_norm < -1e3 * kernel_error && !kernel.is_known_psd() {
            return Err(Error::NotPositiveSemiDefinite(PsdViolation::NegativeSquaredDistance).into());
        }
        if squared_norm.is_finite() && max_abs(&scores) <= MIN_RELATIVE_VARIATION * decision.bias().abs() {
            status = WeightNormStatus::Zero;
        } else if error < MAX_RELATIVE_ERROR * squared_norm {
            let weight_norm = squared_norm.sqrt();
            let mut coordinates = evaluate_scores(&unbiased, scaled_points, precision, scheduler).await?;
            coordinates.iter_mut().for_each(|score| *score /= weight_norm);
            return Ok(Ok(UnitProjection { weight_norm, coordinates }));
        }
    }
    Ok(Err(status))
}
