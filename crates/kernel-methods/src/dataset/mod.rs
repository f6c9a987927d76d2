//! Points with their targets, the held-out split and standardization.

mod matrix;
mod presets;
mod random;
mod scaler;
mod targets;

pub use matrix::Matrix;
pub use presets::{Preset, PresetParams};
pub use random::{Random, Stream};
pub use scaler::Scaler;
pub use targets::Targets;

use crate::Result;
use crate::error::{check_finite, check_indices, check_length, check_parameter};
use std::sync::Arc;

/// An n × d matrix of points, with a target for each. A clone shares the points.
///
/// ```
/// use kernel_methods::{Dataset, Matrix, Targets};
///
/// let points = Matrix::from_rows(&[[10.0], [30.0], [50.0]])?;
/// let dataset = Dataset::new(points, Targets::Real(vec![1.0, 2.0, 3.0]))?.with_holdout(&[2])?.standardized();
/// assert_eq!(dataset.scaled_points().as_slice(), [-1.0, 1.0, 3.0]);
/// # Ok::<(), kernel_methods::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dataset {
    points: Arc<Matrix>,
    scaled_points: Arc<Matrix>,
    scaler: Scaler,
    is_standardized: bool,
    targets: Targets,
    is_held_out: Vec<bool>,
    training_indices: Vec<usize>,
}

impl Dataset {
    /// Every point is a training point, in its original units. All values must be finite.
    pub fn new(points: impl Into<Arc<Matrix>>, targets: Targets) -> Result<Self> {
        let points = points.into();
        check_length("targets", targets.point_count(), points.row_count())?;
        check_finite("a coordinate", points.as_slice())?;
        targets.validate()?;
        Ok(Self {
            scaled_points: points.clone(),
            scaler: Scaler::identity(points.column_count()),
            is_standardized: false,
            is_held_out: vec![false; points.row_count()],
            training_indices: (0..points.row_count()).collect(),
            points,
            targets,
        })
    }

    /// Also holds out the points at `indices`. Standardization is fitted again without them.
    pub fn with_holdout(mut self, indices: &[usize]) -> Result<Self> {
        check_indices("holdout", indices, self.point_count())?;
        indices.iter().for_each(|&index| self.is_held_out[index] = true);
        self.training_indices.retain(|&index| !self.is_held_out[index]);
        Ok(if self.is_standardized { self.standardized() } else { self })
    }

    /// Holds out a random `fraction` of the training points of each class.
    pub fn with_holdout_fraction(self, fraction: f64, seed: u32) -> Result<Self> {
        check_parameter("fraction", fraction, (0.0..=1.0).contains(&fraction), "0 to 1")?;
        let (mut random, mut indices) = (Random::new(seed, Stream::Holdout), Vec::new());
        for members in self.targets.group_by_class(self.training_indices.iter().copied()) {
            let count = (fraction * members.len() as f64).round() as usize;
            indices.extend(&random.shuffle(members)[..count]);
        }
        self.with_holdout(&indices)
    }

    /// Scales each feature to mean 0 and standard deviation 1 on the training points.
    pub fn standardized(self) -> Self {
        let scaler = Scaler::fit(&self.points, &self.training_indices);
        Self {
            scaled_points: scaler.scale_points(&self.points).into(),
            scaler,
            is_standardized: true,
            ..self
        }
    }

    /// Whether [`Self::standardized`] was applied.
    pub fn is_standardized(&self) -> bool {
        self.is_standardized
    }

    /// Every point, in the original units.
    pub fn points(&self) -> &Matrix {
        &self.points
    }

    /// Every point, as the kernel receives it.
    pub fn scaled_points(&self) -> &Matrix {
        &self.scaled_points
    }

    pub(crate) fn share_scaled_points(&self) -> Arc<Matrix> {
        self.scaled_points.clone()
    }

    /// The map from [`Self::points`] to [`Self::scaled_points`].
    pub fn scaler(&self) -> &Scaler {
        &self.scaler
    }

    /// The target of every point.
    pub fn targets(&self) -> &Targets {
        &self.targets
    }

    /// n, held-out points included.
    pub fn point_count(&self) -> usize {
        self.is_held_out.len()
    }

    /// d.
    pub fn feature_count(&self) -> usize {
        self.points.column_count()
    }

    /// Whether the point at `index` is excluded from training.
    pub fn is_held_out(&self, index: usize) -> bool {
        self.is_held_out[index]
    }

    /// The points that are not held out, in ascending order.
    pub fn training_indices(&self) -> &[usize] {
        &self.training_indices
    }

    /// The held-out points, in ascending order.
    pub fn holdout_indices(&self) -> Vec<usize> {
        (0..self.point_count()).filter(|&index| self.is_held_out[index]).collect()
    }

    /// A fixed random sample of up to `max_count` training points, in ascending order.
    pub fn sample_training_indices(&self, max_count: usize) -> Vec<usize> {
        let mut indices = self.training_indices.clone();
        if indices.len() > max_count {
            let mut is_sampled = vec![false; self.point_count()];
            Random::new(0, Stream::Sample).shuffle(indices.clone())[..max_count]
                .iter()
                .for_each(|&index| is_sampled[index] = true);
            indices.retain(|&index| is_sampled[index]);
        }
        indices
    }

    /// The scaled points of [`Self::sample_training_indices`].
    pub fn sample_training_points(&self, max_count: usize) -> Matrix {
        self.scaled_points.select_rows(&self.sample_training_indices(max_count))
    }

    /// One training point from each group of duplicates whose targets differ.
    pub fn find_conflicts(&self) -> Vec<usize> {
        let groups = self.scaled_points.group_duplicate_rows(&self.training_indices);
        let has_conflict = |group: &&Vec<usize>| {
            group.iter().any(|&i| self.targets.value(i) != self.targets.value(group[0]))
        };
        groups.iter().filter(has_conflict).map(|group| group[0]).collect()
    }

    /// 1 / (d × the variance of all scaled training values): scikit-learn's `gamma="scale"`. It is 1 if that
    /// variance is 0.
    pub fn compute_scale_gamma(&self) -> f64 {
        let values = self.training_indices.iter().flat_map(|&index| self.scaled_points.row(index));
        let count = (self.training_indices.len() * self.feature_count()) as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance = values.map(|value| (value - mean) * (value - mean)).sum::<f64>() / count;
        if variance > 0.0 { 1.0 / (self.feature_count() as f64 * variance) } else { 1.0 }
    }
}
