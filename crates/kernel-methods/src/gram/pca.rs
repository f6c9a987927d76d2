//! Kernel principal components: the directions in feature space of greatest variance.

use super::GramMatrix;
use crate::Result;
use crate::linalg::Eigen;
use crate::numeric::max_abs;

/// The leading principal axes of a set of points in feature space.
#[derive(Debug, Clone)]
pub struct KernelPca {
    /// The sum of the squared coordinates along each axis; 0 for an axis that does not exist.
    pub eigenvalues: Vec<f64>,
    /// For each axis, the unit eigenvector of the centred Gram matrix.
    pub vectors: Vec<Vec<f64>>,
    /// The sum of the points' squared distances from their mean.
    pub total_variance: f64,
}

impl KernelPca {
    /// The first `count` axes.
    pub fn fit(gram: &GramMatrix, count: usize) -> Result<Self> {
        Self::fit_with_tolerance(1e-11, gram, &[], count)
    }

    /// The first `count` axes orthogonal to a unit vector, along which the points have the coordinates `heights`.
    /// They are accurate to about four digits.
    pub fn fit_orthogonal(gram: &GramMatrix, heights: &[f64], count: usize) -> Result<Self> {
        Self::fit_with_tolerance(1e-4, gram, heights, count)
    }

    fn fit_with_tolerance(tolerance: f64, gram: &GramMatrix, heights: &[f64], count: usize) -> Result<Self> {
        let n = gram.size();
        let compute_mean = |values: &[f64]| values.iter().map(|value| value / n as f64).sum::<f64>();
        let row_means: Vec<f64> = gram.entries().chunks(n.max(1)).map(compute_mean).collect();
        let (grand_mean, mean_height) = (compute_mean(&row_means), compute_mean(heights));
        let heights: Vec<f64> =
            (0..n).map(|i| heights.get(i).map_or(0.0, |height| height - mean_height)).collect();

        let (mut centered, mut total_variance) = (gram.entries().to_vec(), 0.0);
        for (i, row) in centered.chunks_mut(n.max(1)).enumerate() {
            for ((entry, row_mean), height) in row.iter_mut().zip(&row_means).zip(&heights) {
                *entry += grand_mean - (row_means[i] + row_mean) - heights[i] * height;
            }
            total_variance += row[i] + heights[i] * heights[i];
        }
        let Eigen { values, mut vectors } = Eigen::decompose_leading(&centered, n, count.max(1), tolerance)?;
        // Centring subtracts numbers as large as the entries, however small the result.
        let rounding = gram.compute_rounding_bound(n as f64 * max_abs(gram.entries()));
        let eigenvalues =
            (0..count).map(|k| values.get(k).copied().filter(|&value| value > rounding).unwrap_or(0.0));
        vectors.resize(count, vec![0.0; n]);
        Ok(Self { eigenvalues: eigenvalues.collect(), vectors, total_variance })
    }

    /// Each point's coordinates: column j is √λⱼ vⱼ.
    pub fn compute_coordinates(&self) -> Vec<Vec<f64>> {
        let compute_row = |i: usize| {
            self.eigenvalues.iter().zip(&self.vectors).map(|(value, v)| value.sqrt() * v[i]).collect()
        };
        (0..self.vectors.first().map_or(0, Vec::len)).map(compute_row).collect()
    }

    /// The weights c that make one axis the unit vector Σ cᵢ φ(xᵢ), before the heights are subtracted.
    pub fn compute_weights(&self, axis: usize) -> Vec<f64> {
        let (value, vector) = (self.eigenvalues[axis], &self.vectors[axis]);
        let mean = vector.iter().sum::<f64>() / vector.len() as f64;
        vector.iter().map(|v| if value > 0.0 { (v - mean) / value.sqrt() } else { 0.0 }).collect()
    }
}
