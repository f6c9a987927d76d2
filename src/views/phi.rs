//! Checks a typed feature map against the current kernel.

use super::Context;
use crate::Result;
use crate::error::LiftError;
use kernel_methods::numeric::ErrorBounded;
use serde::Serialize;

/// Tried before the data, so that a mismatch can be checked by hand. Further features are 0.
const SIMPLE_POINTS: [[f64; 2]; 8] =
    [[1.0, 0.0], [0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [2.0, 0.0], [2.0, 3.0], [-1.0, 2.0], [0.5, -3.0]];
const DATA_SAMPLE_SIZE: usize = 40;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct PhiCheck {
    pub entry_count: usize,
    /// The number of pairs of points tried.
    pub pair_count: usize,
    pub mismatch: Option<Mismatch>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Mismatch {
    pub points: [Vec<f64>; 2],
    /// φ at each of the two points.
    pub features: [Vec<f64>; 2],
    pub dot_product: f64,
    pub kernel_value: f64,
}

pub async fn compute(context: Context<'_>) -> Result<PhiCheck> {
    let (dataset, kernel, phi) = (
        context.model.dataset(),
        context.model.kernel(),
        context.scene.parse_feature_map(context.model.dataset())?,
    );
    let pad = |point: [f64; 2]| {
        (0..dataset.feature_count()).map(|axis| point.get(axis).copied().unwrap_or(0.0)).collect()
    };
    let simple_points: [Vec<f64>; 8] = SIMPLE_POINTS.map(pad);
    let data_points = dataset.sample_training_points(DATA_SAMPLE_SIZE).to_rows();

    let mut check = PhiCheck { entry_count: phi.labels().len(), pair_count: 0, mismatch: None };
    let mut lifted: Vec<(Vec<f64>, Vec<ErrorBounded>)> = Vec::new();
    for (index, point) in simple_points.into_iter().chain(data_points).enumerate() {
        let features = phi.evaluate(&point.iter().copied().map(ErrorBounded::exact).collect::<Vec<_>>());
        if !features.iter().all(|feature| feature.value.is_finite()) {
            // A φ such as √x₁ need only be defined on the data.
            if index < SIMPLE_POINTS.len() && !dataset.training_indices().is_empty() {
                continue;
            }
            return Err(LiftError::NonFinitePhi { point }.into());
        }
        lifted.push((point, features));
        let last = lifted.len() - 1;
        for pair in (0..=last).flat_map(|other| [[last, other], [other, last]]).take(2 * last + 1) {
            let [(x, phi_x), (y, phi_y)] = pair.map(|index| &lifted[index]);
            let dot_product =
                phi_x.iter().zip(phi_y).fold(ErrorBounded::default(), |sum, (&a, &b)| sum + a * b);
            if !dot_product.value.is_finite() {
                return Err(LiftError::PhiOverflow { point: x.clone() }.into());
            }
            let kernel_value = kernel.evaluate_with_error(x, y)?;
            let difference = dot_product - kernel_value;
            check.pair_count += 1;
            // Twice the error bound, which leaves out second-order terms.
            if difference.value.abs() > 2.0 * difference.error {
                check.mismatch = Some(Mismatch {
                    points: [x.clone(), y.clone()],
                    features: [phi_x, phi_y]
                        .map(|features| features.iter().map(|feature| feature.value).collect()),
                    dot_product: dot_product.value,
                    kernel_value: kernel_value.value,
                });
                return Ok(check);
            }
        }
    }
    Ok(check)
}
