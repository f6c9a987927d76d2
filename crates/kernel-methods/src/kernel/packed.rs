//! Points in SIMD layout.

use crate::Matrix;
use crate::numeric::{LANES, Lanes};

/// Points in groups of eight, with one [`Lanes`] for each feature of a group.
#[derive(Debug, Clone)]
pub struct PackedPoints {
    feature_count: usize,
    lanes: Vec<Lanes>,
}

impl PackedPoints {
    /// The padding repeats the first point, so that it adds no new kernel value.
    pub fn new(points: &Matrix) -> Self {
        let (point_count, feature_count) = (points.row_count(), points.column_count());
        let mut lanes = vec![Lanes::ZERO; point_count.div_ceil(LANES) * feature_count];
        for index in 0..point_count.next_multiple_of(LANES) {
            let point = points.row(if index < point_count { index } else { 0 });
            for (feature, &value) in lanes[index / LANES * feature_count..].iter_mut().zip(point) {
                feature.as_mut_array()[index % LANES] = value;
            }
        }
        Self { feature_count, lanes }
    }

    /// Takes groups that are already in this layout, one after another.
    pub fn from_lanes(feature_count: usize, lanes: Vec<Lanes>) -> Self {
        Self { feature_count, lanes }
    }

    /// The number of groups, which is the length of a row of kernel values.
    pub fn group_count(&self) -> usize {
        self.lanes.len() / self.feature_count
    }

    /// Each group's features.
    pub fn iter_groups(&self) -> std::slice::ChunksExact<'_, Lanes> {
        self.lanes.chunks_exact(self.feature_count)
    }

    /// The groups one after another.
    pub fn as_lanes(&self) -> &[Lanes] {
        &self.lanes
    }

    /// A copy of one point.
    pub fn get_point(&self, index: usize) -> Vec<f64> {
        let group = &self.lanes[index / LANES * self.feature_count..][..self.feature_count];
        group.iter().map(|feature| feature.as_array()[index % LANES]).collect()
    }
}
