//! The entry points: choosing a method for a slice, and predicting its cost.

use crate::context::RasterContext;
use crate::slice::Strategy;
use crate::{Field, Grid, Result, Slice, interpolation, laplacian, underflow};
use kernel_methods::Scheduler;

/// [`fit_grid_to_budget`] never reduces a side below this many pixels.
const MIN_PREVIEW_SIDE: usize = 24;

/// Samples `slice` at each pixel centre of `grid`.
///
/// Each value is within 10⁻³ of the largest |f| in view, and has the sign of f at every pixel that is more
/// than one pixel from a zero of f. For the RBF and Laplacian kernels that also holds where f underflows:
/// the value is then the smallest normal `f32` of the right sign. Otherwise a value below 10⁻³⁰ may be 0, as
/// may any value within its own rounding error. A polynomial whose terms cancel is evaluated in extended
/// precision, as prediction is. Where f is not finite, the value is NaN.
///
/// # Errors
/// If `grid` is invalid, or `scheduler` is cancelled.
pub async fn rasterize(slice: &Slice, grid: Grid, scheduler: &Scheduler) -> Result<Field> {
    let is_one_dimensional = slice.is_one_dimensional();
    grid.validate(if is_one_dimensional { 1 } else { 2 })?;
    let height = if is_one_dimensional { 1 } else { grid.height };
    let mut context = RasterContext::new(slice, Grid { height, ..grid });
    context.values = vec![0.0; context.grid.pixel_count()];
    match slice.strategy {
        Strategy::Laplacian { gamma } if !is_one_dimensional && !context.is_ill_conditioned => {
            laplacian::rasterize(&mut context, gamma, scheduler).await?;
        }
        _ => interpolation::rasterize(&mut context, scheduler).await?,
    }
    underflow::restore_signs(&mut context, scheduler).await?;
    let values = if is_one_dimensional { context.values.repeat(grid.height) } else { context.values };
    Ok(Field { grid, values })
}

/// `grid`, at a resolution low enough to rasterize `slice` in about `budget_ns` nanoseconds.
pub fn fit_grid_to_budget(slice: &Slice, grid: Grid, budget_ns: f64) -> Grid {
    if slice.is_one_dimensional() {
        return grid;
    }
    let cost_ns = interpolation::estimate_cost_ns(&RasterContext::new(slice, grid));
    if cost_ns <= budget_ns {
        return grid;
    }
    // A coarser grid allows less interpolation, so assume that every pixel is evaluated.
    let direct_cost_ns = cost_ns.max(slice.estimate_point_cost_ns() as f64 * grid.pixel_count() as f64);
    let factor = (budget_ns / direct_cost_ns).sqrt();
    let [width, height] = [grid.width, grid.height]
        .map(|side| ((side as f64 * factor) as usize).max(MIN_PREVIEW_SIDE).min(side));
    Grid { width, height, ..grid }
}

/// A lower estimate of the largest finite |f| on `grid`, from a few probe points.
pub fn estimate_max_abs(slice: &Slice, grid: Grid) -> f64 {
    RasterContext::without_error_analysis(slice, grid).0.max_abs
}
