//! The Gram matrix itself, on a sample of the training points.

use super::Context;
use crate::Result;
use kernel_methods::numeric::{argsort, compute_range};
use serde::Serialize;

/// With more rows than this, the cells would be too small to point at.
const SAMPLE_SIZE: usize = 60;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct GramSample {
    /// The point of each row and column, in ascending order of label or target.
    pub indices: Vec<usize>,
    /// K, row by row.
    pub values: Vec<f64>,
    /// The minimum and the maximum of `values`.
    pub range: [f64; 2],
    pub training_count: usize,
}

pub async fn compute(context: Context<'_>) -> Result<GramSample> {
    let (dataset, kernel) = (context.model.dataset(), context.model.kernel());
    let (points, targets) = (dataset.scaled_points(), dataset.targets());
    let sample = dataset.sample_training_indices(SAMPLE_SIZE);
    let order = argsort(&sample.iter().map(|&index| targets.value(index)).collect::<Vec<_>>());
    let indices: Vec<usize> = order.into_iter().map(|rank| sample[rank]).collect();
    let mut values = Vec::new();
    for &row in &indices {
        for &column in &indices {
            values.push(kernel.evaluate_with_error(points.row(row), points.row(column))?.snap_to_zero());
        }
    }
    let range = if values.is_empty() { [0.0; 2] } else { compute_range(values.iter().copied()).into() };
    Ok(GramSample { indices, values, range, training_count: dataset.training_indices().len() })
}
