//! The plane through a model's input space on which a picture is drawn.

use crate::Point;
use kernel_methods::Dataset;
use kernel_methods::dataset::Scaler;

/// A plane with orthonormal axes in the scaled input space, which is the space that the kernel sees.
///
/// *Plane coordinates* are distances along the axes. *Plot coordinates* are an affine function of them, so
/// that a plot of standardized features keeps the original units.
#[derive(Debug, Clone, PartialEq)]
pub struct Plane {
    pub(crate) origin: Vec<f64>,
    pub(crate) axes: [Vec<f64>; 2],
    /// Plot coordinates are `offset + unit × plane coordinates`.
    pub(crate) offset: Point,
    pub(crate) unit: Point,
}

impl Plane {
    /// The plane through `origin` along `axes`, which must be orthonormal. Its plot coordinates are its plane
    /// coordinates.
    pub fn new(origin: Vec<f64>, axes: [Vec<f64>; 2]) -> Self {
        Self { origin, axes, offset: [0.0; 2], unit: [1.0; 2] }
    }

    /// The plane along two distinct features in their original units, with every other feature at its
    /// training mean. An index beyond the last feature gives an axis along which nothing varies.
    pub fn along_features(dataset: &Dataset, features: [usize; 2]) -> Self {
        Self::through_point(compute_training_mean(dataset), dataset.scaler(), features)
    }

    pub(crate) fn through_point(mut origin: Vec<f64>, scaler: &Scaler, features: [usize; 2]) -> Self {
        let feature_count = origin.len();
        let (mut offset, mut unit) = ([0.0; 2], [1.0; 2]);
        let mut axes = [vec![0.0; feature_count], vec![0.0; feature_count]];
        for (axis, feature) in
            features.into_iter().enumerate().filter(|&(_, feature)| feature < feature_count)
        {
            (origin[feature], axes[axis][feature]) = (0.0, 1.0);
            (offset[axis], unit[axis]) = (scaler.mean[feature], scaler.deviation[feature]);
        }
        Self { origin, axes, offset, unit }
    }

    /// The plot coordinates of the orthogonal projection of `scaled_point` onto the plane.
    pub fn project(&self, scaled_point: &[f64]) -> Point {
        let position = self.compute_plane_coordinates(scaled_point);
        [0, 1].map(|axis| self.offset[axis] + self.unit[axis] * position[axis])
    }

    /// The point of the scaled input space at the given plot coordinates.
    pub fn embed(&self, plot_point: Point) -> Vec<f64> {
        self.iter_coordinates(self.plot_to_plane(plot_point)).collect()
    }

    pub(crate) fn plot_to_plane(&self, plot_point: Point) -> Point {
        [0, 1].map(|axis| (plot_point[axis] - self.offset[axis]) / self.unit[axis])
    }

    pub(crate) fn compute_plane_coordinates(&self, scaled_point: &[f64]) -> Point {
        let centered = || scaled_point.iter().zip(&self.origin).map(|(value, origin)| value - origin);
        self.axes
            .each_ref()
            .map(|axis| centered().zip(axis).map(|(value, direction)| value * direction).sum())
    }

    /// The scaled input coordinates of the point at the given plane coordinates.
    pub(crate) fn iter_coordinates(&self, [s, t]: Point) -> impl Iterator<Item = f64> {
        let directions = self.axes[0].iter().zip(&self.axes[1]);
        self.origin.iter().zip(directions).map(move |(origin, (u, v))| origin + s * u + t * v)
    }

    /// Whether each axis is parallel to one feature.
    pub(crate) fn is_axis_aligned(&self) -> bool {
        self.axes.iter().all(|axis| axis.iter().filter(|&&value| value != 0.0).count() <= 1)
    }
}

pub(crate) fn compute_training_mean(dataset: &Dataset) -> Vec<f64> {
    let indices = dataset.training_indices();
    let mut mean = vec![0.0; dataset.feature_count()];
    for &index in indices {
        mean.iter_mut().zip(dataset.scaled_points().row(index)).for_each(|(sum, value)| *sum += value);
    }
    mean.iter().map(|sum| sum / indices.len().max(1) as f64).collect()
}
