//! The model in the 2-D lift: at each position, the mean of f over the input points that lift to it.
//!
//! For the squares that is ¼ Σ f(±x₁, ±x₂). At degree 2 it keeps exactly the constant, x₁² and x₂² terms of f,
//! so its zero contour is a straight line.

use super::feature_pair::FeaturePair;
use super::features::PADDING_FRACTION;
use super::is_feature_pair_shown;
use super::weight_norm::{Precision, evaluate_scores};
use crate::Result;
use crate::views::Context;
use crate::views::shade_grid::{ShadeGrid, enclose_points, list_cell_centers};
use kernel_methods::dataset::Scaler;
use kernel_methods::{Dataset, DecisionFunction, Matrix, Scheduler};
use kernel_raster::{Bounds, Field, Grid, Line, Slice, estimate_max_abs, fit_grid_to_budget, rasterize};
use serde::Serialize;

const GRID_SIDE: usize = 64;
/// The side of the raster of f that each branch of the preimage is interpolated from.
const BRANCH_RASTER_SIDE: usize = 64;
const BRANCH_BUDGET_NS: f64 = 4e6;
/// The shading fades out as a preimage goes from the first to the second multiple of the data's largest coordinate.
const FADE_RANGE: [f64; 2] = [1.1, 1.6];
/// Beyond the plot's own, so that the contour reaches its edges.
const EXTRA_PADDING_FRACTION: f64 = 0.02;
const ACCURACY_SAMPLE_SIZE: usize = 400;
/// A mean below this fraction of the largest |f| is no more than the raster's rounding error.
const CANCELLATION_TOLERANCE: f64 = 1e-5;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LiftShading {
    pub features: [String; 2],
    /// The rectangle of `grid`.
    pub bounds: Bounds,
    pub grid: ShadeGrid,
    pub zero_lines: Vec<Line>,
    /// The accuracy of the mean's sign, and of the model itself, on one sample of the training points.
    pub accuracy: Option<f64>,
    pub model_accuracy: Option<f64>,
}

pub async fn compute(context: Context<'_>) -> Result<Option<LiftShading>> {
    let (dataset, decision, scheduler) =
        (context.model.dataset(), &context.model.decision, context.scheduler);
    if !is_feature_pair_shown(context.scene) {
        return Ok(None);
    }
    let pair = FeaturePair::from_scene(context.scene, dataset.feature_count());
    let positions = pair.apply_to_rows(dataset.scaled_points());
    let bounds = enclose_points(positions.as_flattened(), 2, PADDING_FRACTION + EXTRA_PADDING_FRACTION);
    let grid = Grid { bounds, width: GRID_SIDE, height: GRID_SIDE };
    let mut means = compute_means(dataset, decision, &pair, grid, scheduler).await?;
    if !means.iter().any(|mean| mean.abs() > CANCELLATION_TOLERANCE) {
        return Ok(None);
    }
    let (feature_count, branches) = (dataset.feature_count(), pair.list_branches());
    if feature_count == 2 {
        extrapolate_below_zero(&mut means, grid, pair.get_square_axes());
    }

    // The accuracy comes from the plain sum at each reflection of a point, not from the raster.
    let sample = dataset.sample_training_indices(ACCURACY_SAMPLE_SIZE);
    let mut reflections = Vec::new();
    for &index in &sample {
        for &signs in branches {
            match pair.invert(positions[index], signs) {
                Some(point) => reflections.extend_from_slice(&point[..feature_count]),
                None => reflections.extend_from_slice(dataset.scaled_points().row(index)),
            }
        }
    }
    let scores =
        evaluate_scores(decision, &Matrix::new(feature_count, reflections), Precision::Double, scheduler)
            .await?;
    let is_correct = |&(scores, &index): &(&[f64], &usize)| {
        scores.iter().sum::<f64>() * dataset.targets().value(index) > 0.0
    };
    let correct_count = scores.chunks(branches.len()).zip(&sample).filter(is_correct).count();
    Ok(Some(LiftShading {
        features: pair.get_names(),
        bounds,
        grid: ShadeGrid::new(GRID_SIDE, &means, 1.0),
        zero_lines: Field::from_values(grid, &means).trace_contour(0.0),
        accuracy: (!sample.is_empty()).then(|| correct_count as f64 / sample.len() as f64),
        model_accuracy: context.model.fitted.compute_score(&sample),
    }))
}

/// The mean of f at each cell of `grid`, relative to the largest mean of |f|; NaN where the cell has no preimage
/// near the data.
async fn compute_means(
    dataset: &Dataset,
    decision: &DecisionFunction,
    pair: &FeaturePair,
    grid: Grid,
    scheduler: &Scheduler,
) -> Result<Vec<f64>> {
    let feature_count = dataset.feature_count();
    let extent = enclose_points(dataset.scaled_points().as_slice(), feature_count, 0.0);
    let limits = [extent.right.max(-extent.left), extent.top.max(-extent.bottom)];
    let compute_fade = |point: [f64; 2]| {
        let distance = (point[0].abs() / limits[0]).max(point[1].abs() / limits[1]);
        ((FADE_RANGE[1] - distance) / (FADE_RANGE[1] - FADE_RANGE[0])).clamp(0.0, 1.0).powi(2)
    };
    // Only a quotient such as x₁x₂ / x₁ can be far from the data.
    let compute_weight = |point: [f64; 2]| if pair.has_product() { compute_fade(point) } else { 1.0 };
    // The lift is of the scaled points, so f is rasterized in their units.
    let (support, weights) = (decision.support().clone(), decision.weights().to_vec());
    let unscaled = DecisionFunction::new(
        decision.kernel().clone(),
        Scaler::identity(feature_count),
        support,
        weights,
        decision.bias(),
    );
    let slice = Slice::new(&unscaled);

    let (mut sums, mut magnitudes) = (vec![0.0; grid.pixel_count()], vec![0.0; grid.pixel_count()]);
    for &signs in pair.list_branches() {
        let (mut cell_indices, mut preimages) = (Vec::new(), Vec::new());
        for (index, center) in list_cell_centers(grid).into_iter().enumerate() {
            match pair.invert(center, signs) {
                Some(point) if compute_weight(point) > 0.0 => {
                    cell_indices.push(index);
                    preimages.push(point);
                }
                _ => sums[index] = f64::NAN,
            }
        }
        let bounds = enclose_points(preimages.as_flattened(), 2, 1.0 / BRANCH_RASTER_SIDE as f64);
        let raster = Grid { bounds, width: BRANCH_RASTER_SIDE, height: BRANCH_RASTER_SIDE };
        // A field holds `f32`, which a polynomial of high degree would overflow.
        let divisor = (estimate_max_abs(&slice, raster) / 1e30).max(1.0);
        let raster = fit_grid_to_budget(&slice, raster, BRANCH_BUDGET_NS);
        let field = rasterize(&slice.multiply(1.0 / divisor), raster, scheduler).await?;
        for (index, point) in cell_indices.into_iter().zip(preimages) {
            let value = compute_weight(point) * divisor * interpolate_bilinear(&field, point);
            sums[index] += value;
            magnitudes[index] += value.abs();
        }
    }
    let max_magnitude = magnitudes.into_iter().fold(f64::MIN_POSITIVE, f64::max);
    sums.iter_mut().for_each(|sum| *sum /= max_magnitude);
    Ok(sums)
}

fn interpolate_bilinear(field: &Field, [x, y]: [f64; 2]) -> f64 {
    let Grid { bounds, width, height } = field.grid;
    let locate = |fraction: f64, count: usize| {
        let position = fraction * count as f64 - 0.5;
        let index = (position as usize).min(count - 2);
        (index, position - index as f64)
    };
    let (column, across) = locate((x - bounds.left) / (bounds.right - bounds.left), width);
    let (row, down) = locate((bounds.top - y) / (bounds.top - bounds.bottom), height);
    let [upper, lower] = [row, row + 1].map(|row| {
        let [first, second] =
            [column, column + 1].map(|column| f64::from(field.values[row * width + column]));
        first + across * (second - first)
    });
    upper + down * (lower - upper)
}

/// A square is never negative, but the plot's margin is. There the values continue linearly.
fn extrapolate_below_zero(values: &mut [f64], grid: Grid, [is_u_square, is_v_square]: [bool; 2]) {
    let side = grid.width;
    let negative_column_count =
        (0..side).filter(|&column| is_u_square && grid.column_to_x(column as f64) < 0.0).count();
    let negative_row_count = (0..side).filter(|&row| is_v_square && grid.row_to_y(row as f64) < 0.0).count();
    // Each line of cells is indexed from its negative end.
    let mut extrapolate = |count: usize, get_index: &dyn Fn(usize) -> usize| {
        if 2 * count < side - 1 {
            for distance in 1..=count {
                values[get_index(count - distance)] =
                    2.0 * values[get_index(count)] - values[get_index(count + distance)];
            }
        }
    };
    (0..side).for_each(|row| extrapolate(negative_column_count, &|k| row * side + k));
    (0..side).for_each(|column| extrapolate(negative_row_count, &|k| (side - 1 - k) * side + column));
}
