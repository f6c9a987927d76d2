//! A function sampled at pixel centres.

use crate::{Grid, Point};
use wide::f32x16;

/// Below this magnitude, only the sign of a rasterized value is reliable.
pub(crate) const NEGLIGIBLE: f64 = 1e-30;

/// A function's value at each pixel centre of a grid.
#[derive(Debug, Clone)]
pub struct Field {
    /// Where the function was sampled.
    pub grid: Grid,
    /// Row by row from the top. NaN marks a pixel where the function is not finite.
    pub values: Vec<f32>,
}

impl Field {
    /// Narrows one value for each pixel to `f32`, keeping its sign on overflow and underflow.
    ///
    /// # Panics
    /// If the number of values differs from the number of pixels.
    pub fn from_values(grid: Grid, values: &[f64]) -> Self {
        assert_eq!(values.len(), grid.pixel_count(), "values.len() must equal grid.pixel_count()");
        Self { grid, values: values.iter().map(|&value| narrow_preserving_sign(value)).collect() }
    }

    /// Evaluates `function` at each pixel centre.
    pub fn from_fn(grid: Grid, function: impl FnMut(Point) -> f64) -> Self {
        Self { grid, values: grid.iter_centers().map(function).map(narrow_preserving_sign).collect() }
    }

    /// The field on `width` × `height` pixels over the same bounds, by bilinear interpolation.
    pub fn resample(&self, width: usize, height: usize) -> Self {
        // The two source indices around a pixel's centre, and the weight of the second.
        let locate = |index: usize, side: usize, source_side: usize| {
            let position = (index as f32 + 0.5) * source_side as f32 / side as f32 - 0.5;
            let first = (position as usize).min(source_side.saturating_sub(2));
            (first, (first + 1).min(source_side - 1), position - first as f32)
        };
        let columns: Vec<_> = (0..width).map(|column| locate(column, width, self.grid.width)).collect();
        let mut values = Vec::with_capacity(width * height);
        for (upper, lower, row_weight) in (0..height).map(|row| locate(row, height, self.grid.height)) {
            let [upper, lower] =
                [upper, lower].map(|row| &self.values[row * self.grid.width..][..self.grid.width]);
            let row: Vec<f32> = upper.iter().zip(lower).map(|(a, b)| a + row_weight * (b - a)).collect();
            values.extend(
                columns.iter().map(|&(left, right, weight)| row[left] + weight * (row[right] - row[left])),
            );
        }
        Self { grid: Grid { width, height, ..self.grid }, values }
    }

    /// The largest absolute value, ignoring NaN.
    pub fn max_abs(&self) -> f32 {
        let (chunks, remainder) = self.values.as_chunks();
        let mut maxima = f32x16::ZERO;
        for &chunk in chunks {
            let magnitudes = f32x16::from_array(chunk).abs();
            maxima = magnitudes.simd_gt(maxima).select(magnitudes, maxima);
        }
        maxima.as_array().iter().chain(remainder).fold(0.0, |max, value| value.abs().max(max))
    }

    /// The centre of the first pixel where the function is not finite.
    pub fn find_undefined_point(&self) -> Option<Point> {
        let contains_nan = |row: &[f32]| {
            let (chunks, remainder) = row.as_chunks();
            let mask =
                chunks.iter().fold(f32x16::ZERO, |mask, &chunk| mask | f32x16::from_array(chunk).is_nan());
            mask.any() || remainder.iter().any(|value| value.is_nan())
        };
        let (row, values) =
            self.values.chunks(self.grid.width).enumerate().find(|(_, row)| contains_nan(row))?;
        let column = values.iter().position(|value| value.is_nan())?;
        Some([self.grid.column_to_x(column as f64), self.grid.row_to_y(row as f64)])
    }
}

/// The nearest normal `f32` with the sign of `value`; 0 for 0, and NaN if `value` is not finite.
pub(crate) fn narrow_preserving_sign(value: f64) -> f32 {
    match value {
        0.0 => 0.0,
        _ if !value.is_finite() => f32::NAN,
        _ => (value.abs() as f32).clamp(f32::MIN_POSITIVE, f32::MAX).copysign(value as f32),
    }
}
