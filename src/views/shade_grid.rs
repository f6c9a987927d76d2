//! A small square picture of a signed function, without colours, and the grid that it is sampled on.

use kernel_methods::numeric::compute_range;
use kernel_raster::{Bounds, Grid, Point};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ShadeGrid {
    pub side: usize,
    /// Row by row from the top: the function's sign, times 1 to 127 as √|value| grows. 0 has no sign.
    pub shades: Vec<i8>,
}

impl ShadeGrid {
    /// The shades saturate at ±`max_abs`. NaN gets no shade.
    pub fn new(side: usize, values: &[f64], max_abs: f64) -> Self {
        let to_shade = |&value: &f64| match value {
            0.0 => 0,
            _ => ((1.0 + 126.0 * (value.abs() / max_abs).sqrt().min(1.0)) * value.signum()) as i8,
        };
        Self { side, shades: values.iter().map(to_shade).collect() }
    }
}

/// The rectangle around points of `column_count` values each (1 or 2), extended at each end by `padding_fraction`
/// of its side. It is never empty. One column serves as both axes.
pub fn enclose_points(values: &[f64], column_count: usize, padding_fraction: f64) -> Bounds {
    let mut ranges = [[0.0, 1.0]; 2];
    for (axis, range) in ranges.iter_mut().enumerate() {
        let (low, high) = compute_range(values.chunks(column_count).map(|point| point[axis % column_count]));
        if low <= high {
            let padding =
                if high > low { padding_fraction * (high - low) } else { 0.5 }.max(high.abs() * 1e-12);
            *range = [low - padding, high + padding];
        }
    }
    let [[left, right], [bottom, top]] = ranges;
    Bounds { left, right, bottom, top }
}

/// Row by row from the top.
pub fn list_cell_centers(grid: Grid) -> Vec<Point> {
    let locate = |index: usize| {
        [grid.column_to_x((index % grid.width) as f64), grid.row_to_y((index / grid.width) as f64)]
    };
    (0..grid.pixel_count()).map(locate).collect()
}
