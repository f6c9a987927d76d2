//! The straight line that classifies labelled points of a plane best.

use kernel_methods::numeric::{argsort, compute_range, round_to_significant_digits};
use serde::Serialize;
use std::f64::consts::PI;

/// The number of directions tried in each round of `find_best_normal`.
const DIRECTION_COUNT: i32 = 60;

/// A position (u, v) with its label, −1 or +1.
pub type LabelledPoint = ([f64; 2], f64);

/// The line normal · (u, v) = offset.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Separator {
    pub normal: [f64; 2],
    pub offset: f64,
    /// The label predicted where normal · (u, v) > offset.
    pub label_above: f64,
}

/// Ranks separators: by `correct_count`, then by the width of the gap that holds the line.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Quality {
    correct_count: usize,
    gap: f64,
}

impl Quality {
    const WORST: Self = Self { correct_count: 0, gap: -1.0 };
}

impl Separator {
    /// The best line with this `normal`.
    pub fn fit(normal: [f64; 2], points: &[LabelledPoint]) -> Self {
        Self::search_offset(normal, points).0
    }

    pub fn evaluate(&self, [u, v]: [f64; 2]) -> f64 {
        self.normal[0] * u + self.normal[1] * v - self.offset
    }

    fn is_correct(&self, (position, label): LabelledPoint) -> bool {
        self.evaluate(position) * self.label_above * label > 0.0
    }

    /// `None` if `points` is empty.
    pub fn compute_accuracy(&self, points: &[LabelledPoint]) -> Option<f64> {
        let correct_count = points.iter().filter(|&&point| self.is_correct(point)).count();
        (!points.is_empty()).then(|| correct_count as f64 / points.len() as f64)
    }

    /// The best normal of a coarse search over all directions, refined by a second search around it.
    pub fn find_best_normal(points: &[LabelledPoint]) -> [f64; 2] {
        let spans = [0, 1].map(|axis| {
            let (low, high) = compute_range(points.iter().map(|(point, _)| point[axis]));
            if high - low > 1e-150 { high - low } else { 1.0 }
        });
        let (mut best_angle, mut best_quality) = (PI / 2.0, Quality::WORST);
        let mut step = PI / f64::from(DIRECTION_COUNT);
        for _ in 0..2 {
            let center = best_angle;
            // Nearest to `center` first, so that a tie keeps the simpler direction.
            for index in (0..DIRECTION_COUNT).map(|k| if k % 2 == 0 { k / 2 } else { -1 - k / 2 }) {
                let angle = center + step * f64::from(index);
                let normal = [libm::cos(angle) / spans[0], libm::sin(angle) / spans[1]];
                let quality = Self::search_offset(normal, points).1;
                if quality > best_quality {
                    (best_angle, best_quality) = (angle, quality);
                }
            }
            step *= 2.0 / f64::from(DIRECTION_COUNT);
        }
        // The larger component becomes 1, and the rounding error of a right angle becomes 0.
        let [a, b] = [(libm::cos(best_angle), spans[0]), (libm::sin(best_angle), spans[1])]
            .map(|(component, span)| if component.abs() < 1e-9 { 0.0 } else { component / span });
        let divisor = if a.abs() > b.abs() { a } else { b };
        [a, b].map(|component| round_to_significant_digits(component / divisor, 3) + 0.0)
    }

    fn search_offset(normal: [f64; 2], points: &[LabelledPoint]) -> (Self, Quality) {
        let mut best = (Self { normal, offset: 0.0, label_above: 1.0 }, Quality::WORST);
        let projections: Vec<f64> = points.iter().map(|&(point, _)| best.0.evaluate(point)).collect();
        let (order, point_count) = (argsort(&projections), points.len());
        // With the line below every point and +1 above it, exactly the positive points are correct.
        let mut correct_count = points.iter().filter(|(_, label)| *label > 0.0).count();
        for (rank, &index) in order.iter().enumerate() {
            correct_count = if points[index].1 > 0.0 { correct_count - 1 } else { correct_count + 1 };
            let projection = projections[index];
            let (offset, gap) = match order.get(rank + 1).map(|&next| projections[next] - projection) {
                Some(0.0) => continue,
                Some(gap) => (projection + gap / 2.0, gap),
                None => {
                    let span = (projection - projections[order[0]]).max(projection.abs() * 1e-9).max(1e-9);
                    (projection + 0.02 * span, 0.0)
                }
            };
            let quality = Quality { correct_count: correct_count.max(point_count - correct_count), gap };
            if quality > best.1 {
                let label_above = if 2 * correct_count >= point_count { 1.0 } else { -1.0 };
                best = (Self { normal, offset, label_above }, quality);
            }
        }
        best
    }
}
