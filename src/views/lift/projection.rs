//! Coordinates along the leading principal components of feature space.

use crate::Result;
use crate::views::eigenfunctions::{GRAM_SAMPLE_SIZE, evaluate_combinations, orient_vectors};
use kernel_methods::gram::{GramMatrix, KernelPca};
use kernel_methods::numeric::max_abs;
use kernel_methods::{Dataset, Kernel, Matrix, Scheduler};

pub struct Components {
    /// For each component, the coordinate of each point. The landmarks' mean is 0.
    pub coordinates: Vec<Vec<f64>>,
    /// The fraction of the landmarks' variance in feature space along the components and the heights.
    pub explained_variance_ratio: Option<f64>,
    /// The training points that the components are fitted to.
    pub landmarks: Vec<usize>,
}

/// `scaled_points` must start with the data set's. `heights` is empty, or holds their coordinates along a unit
/// vector, to which the components are then orthogonal.
pub async fn project_onto_components(
    dataset: &Dataset,
    kernel: &Kernel,
    scaled_points: &Matrix,
    heights: &[f64],
    count: usize,
    scheduler: &Scheduler,
) -> Result<Components> {
    let landmarks = dataset.sample_training_indices(GRAM_SAMPLE_SIZE);
    let landmark_points = dataset.scaled_points().select_rows(&landmarks);
    let landmark_heights: Vec<f64> =
        landmarks.iter().filter_map(|&index| heights.get(index).copied()).collect();
    let mut pca =
        KernelPca::fit_orthogonal(&GramMatrix::new(kernel, &landmark_points)?, &landmark_heights, count)?;
    orient_vectors(&mut pca.vectors, dataset, &landmarks);
    let weights: Vec<Vec<f64>> = (0..count).map(|axis| pca.compute_weights(axis)).collect();

    let compute_mean =
        |values: &[f64]| landmarks.iter().map(|&index| values[index] / landmarks.len() as f64).sum::<f64>();
    let mut coordinates =
        evaluate_combinations(kernel, &landmark_points, &weights, scaled_points, scheduler).await?;
    for (values, weights) in coordinates.iter_mut().zip(&weights) {
        // Σᵢ weightᵢ φ(xᵢ) has this component along the heights' direction, which is subtracted.
        let overlap: f64 =
            weights.iter().zip(&landmark_heights).map(|(weight, height)| weight * height).sum();
        values.iter_mut().zip(heights).for_each(|(value, height)| *value -= overlap * height);
        let mean = compute_mean(values);
        values.iter_mut().for_each(|value| *value -= mean);
    }
    let mean_height = if heights.is_empty() { 0.0 } else { compute_mean(heights) };
    let height_variance: f64 = landmark_heights.iter().map(|height| (height - mean_height).powi(2)).sum();
    let ratio = (pca.eigenvalues.iter().sum::<f64>() + height_variance) / pca.total_variance;
    Ok(Components {
        coordinates,
        explained_variance_ratio: (ratio > 0.0).then_some(ratio.min(1.0)),
        landmarks,
    })
}

impl Components {
    /// Rotates or reflects the first two components to match `inputs`, so that the plane lifts without a twist.
    /// This is the orthogonal Procrustes problem, which in two dimensions has a closed form.
    pub fn align_with(&mut self, inputs: &[[f64; 2]]) {
        let [first, second, ..] = &mut self.coordinates[..] else { return };
        // With one component the lift is a vertical sheet, which is best left facing the camera.
        if second.iter().all(|&value| value == 0.0) {
            return;
        }
        let [[uu, uv], [vu, vv]] = [&*first, &*second].map(|values| {
            [0, 1].map(|axis| {
                self.landmarks.iter().map(|&index| values[index] * inputs[index][axis]).sum::<f64>()
            })
        });
        let sign = if uu * vv < uv * vu { -1.0 } else { 1.0 };
        let direction = [uv - sign * vu, uu + sign * vv];
        let scale = max_abs(&direction);
        if !scale.is_normal() {
            return;
        }
        let [y, x] = direction.map(|component| component / scale);
        let [sine, cosine] = [y, x].map(|component| component / (x * x + y * y).sqrt());
        for (u, v) in first.iter_mut().zip(second) {
            (*u, *v) = (cosine * *u - sine * sign * *v, sine * *u + cosine * sign * *v);
        }
    }
}
