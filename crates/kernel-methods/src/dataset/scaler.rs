//! Standardization.

use super::Matrix;

/// The map from the original units to the coordinates that the kernel receives.
#[derive(Debug, Clone, PartialEq)]
pub struct Scaler {
    /// Subtracted from each feature.
    pub mean: Vec<f64>,
    /// Then divides each feature.
    pub deviation: Vec<f64>,
}

impl Scaler {
    /// The scaler that changes nothing.
    pub fn identity(feature_count: usize) -> Self {
        Self { mean: vec![0.0; feature_count], deviation: vec![1.0; feature_count] }
    }

    /// Gives the rows at `indices` mean 0 and population standard deviation 1. A constant column is only
    /// centred, and with no rows this is the identity.
    pub fn fit(points: &Matrix, indices: &[usize]) -> Self {
        let Some(&first) = indices.first() else { return Self::identity(points.column_count()) };
        let compute_moments = |center: &[f64], is_squared: bool| {
            let mut sums = vec![0.0; center.len()];
            for &index in indices {
                for ((sum, value), center) in sums.iter_mut().zip(points.row(index)).zip(center) {
                    *sum += if is_squared { (value - center) * (value - center) } else { value - center };
                }
            }
            sums.into_iter().map(|sum| sum / indices.len() as f64)
        };
        // Measured from one of the values, a constant column has a deviation of exactly 0.
        let origin = points.row(first);
        let mean: Vec<f64> =
            compute_moments(origin, false).zip(origin).map(|(offset, start)| start + offset).collect();
        let deviation =
            compute_moments(&mean, true).map(|variance| if variance > 0.0 { variance.sqrt() } else { 1.0 });
        Self { deviation: deviation.collect(), mean }
    }

    /// Scales one value of the feature `axis`.
    #[inline]
    pub fn scale_value(&self, axis: usize, value: f64) -> f64 {
        (value - self.mean[axis]) / self.deviation[axis]
    }

    /// The inverse of [`Self::scale_value`].
    pub fn unscale_value(&self, axis: usize, value: f64) -> f64 {
        value * self.deviation[axis] + self.mean[axis]
    }

    /// Scales one point. Coordinates beyond the feature count are dropped.
    pub fn scale_point(&self, point: &[f64]) -> Vec<f64> {
        (0..self.mean.len()).map(|axis| self.scale_value(axis, point[axis])).collect()
    }

    /// Scales every row, as [`Self::scale_point`] does.
    pub fn scale_points(&self, points: &Matrix) -> Matrix {
        let mut values = Vec::with_capacity(points.row_count() * self.mean.len());
        for point in points.iter_rows() {
            values.extend((0..self.mean.len()).map(|axis| self.scale_value(axis, point[axis])));
        }
        Matrix::new(self.mean.len(), values)
    }
}
