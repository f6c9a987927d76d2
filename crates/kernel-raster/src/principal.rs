//! The plane of a data set's two leading principal components.

use crate::Plane;
use crate::plane::compute_training_mean;
use kernel_methods::numeric::{Lanes, add_scaled, dot, flat, pack};
use kernel_methods::{Dataset, Result, Scheduler};

/// The covariance is estimated from a fixed sample of at most this many training points.
const MAX_SAMPLE_COUNT: usize = 2000;
const MAX_ITERATIONS: usize = 200;
/// Power iteration stops when the cosine between consecutive iterates is within this of 1.
const CONVERGENCE_TOLERANCE: f64 = 1e-12;
/// A variance below this fraction of the total is rounding error.
const MIN_VARIANCE_RATIO: f64 = 1e-14;

impl Plane {
    /// The plane through the training mean along the two leading principal components of the scaled
    /// training points, and the fraction of their variance along each axis.
    ///
    /// # Errors
    /// If `scheduler` is cancelled.
    pub async fn fit_principal(dataset: &Dataset, scheduler: &Scheduler) -> Result<(Self, [f64; 2])> {
        let mean = compute_training_mean(dataset);
        let center_row = |&index: &usize| {
            let row = dataset.scaled_points().row(index);
            pack(&row.iter().zip(&mean).map(|(value, mean)| value - mean).collect::<Vec<_>>(), 0.0)
        };
        let rows: Vec<_> = dataset.sample_training_indices(MAX_SAMPLE_COUNT).iter().map(center_row).collect();
        let total = rows.iter().map(|row| dot(row, row)).sum::<f64>().max(f64::MIN_POSITIVE);

        let (mut axes, mut variance_ratios) = (Vec::<Vec<Lanes>>::new(), [0.0; 2]);
        for variance_ratio in &mut variance_ratios {
            // An irregular start vector, which symmetric data is unlikely to be orthogonal to.
            let frequency = 1.0 + axes.len() as f64;
            let start: Vec<f64> = (1..=mean.len()).map(|k| libm::sin(frequency * (k * k) as f64)).collect();
            let mut axis = orthonormalize(pack(&start, 0.0), &axes);
            for _ in 0..MAX_ITERATIONS {
                let mut product = vec![Lanes::ZERO; axis.len()];
                rows.iter().for_each(|row| add_scaled(&mut product, dot(row, &axis) / total, row));
                *variance_ratio = dot(&product, &axis);
                if *variance_ratio < MIN_VARIANCE_RATIO {
                    break;
                }
                let previous = std::mem::replace(&mut axis, orthonormalize(product, &axes));
                if 1.0 - dot(&previous, &axis) < CONVERGENCE_TOLERANCE {
                    break;
                }
                scheduler.record_work(rows.len() * mean.len()).await?;
            }
            axes.push(axis);
        }
        let axes = [0, 1].map(|index| orient(&flat(&axes[index])[..mean.len()]));
        Ok((Self::new(mean, axes), variance_ratios))
    }
}

/// Gram–Schmidt against `basis`. The second pass removes the rounding error of the first.
fn orthonormalize(mut vector: Vec<Lanes>, basis: &[Vec<Lanes>]) -> Vec<Lanes> {
    for direction in basis.iter().chain(basis) {
        let component = dot(&vector, direction);
        add_scaled(&mut vector, -component, direction);
    }
    let mut unit = vec![Lanes::ZERO; vector.len()];
    add_scaled(&mut unit, 1.0 / dot(&vector, &vector).sqrt().max(f64::MIN_POSITIVE), &vector);
    unit
}

/// Makes the entry of largest magnitude positive, as scikit-learn's `PCA` does.
fn orient(axis: &[f64]) -> Vec<f64> {
    let largest = axis.iter().max_by(|a, b| a.abs().total_cmp(&b.abs()));
    let sign = largest.map_or(1.0, |value| value.signum());
    axis.iter().map(|value| sign * value).collect()
}
