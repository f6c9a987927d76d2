//! The receiver operating characteristic: how well scores rank one class above the other.

use super::SelectionError;
use crate::Result;
use crate::error::{check_finite, check_length};
use crate::numeric::argsort;

/// The rates when every score of at least `threshold` is predicted positive.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RocPoint {
    /// The lowest score that is predicted positive; infinite for the first point, where none is.
    pub threshold: f64,
    /// The fraction of the negative points that are predicted positive.
    pub false_positive_rate: f64,
    /// The fraction of the positive points that are predicted positive.
    pub true_positive_rate: f64,
}

/// An ROC curve, from (0, 0) to (1, 1), with one point for each distinct score.
#[derive(Debug, Clone, PartialEq)]
pub struct RocCurve {
    points: Vec<RocPoint>,
}

impl RocCurve {
    /// The curve of `scores`, where `is_positive` gives each point's true class.
    ///
    /// ```
    /// # use kernel_methods::selection::RocCurve;
    /// let curve = RocCurve::new(&[-2.0, 0.5, 0.0, 3.0], &[false, false, true, true])?;
    /// assert_eq!(curve.compute_area(), 0.75);
    /// # Ok::<(), kernel_methods::Error>(())
    /// ```
    pub fn new(scores: &[f64], is_positive: &[bool]) -> Result<Self> {
        let class_sizes = count_classes(scores, is_positive)?;
        let mut ranking = argsort(scores);
        ranking.reverse();

        let make_point = |threshold, counts: [f64; 2]| RocPoint {
            threshold,
            false_positive_rate: counts[0] / class_sizes[0],
            true_positive_rate: counts[1] / class_sizes[1],
        };
        let mut counts = [0.0; 2];
        let mut points = vec![make_point(f64::INFINITY, counts)];
        for tied in ranking.chunk_by(|&a, &b| scores[a] == scores[b]) {
            tied.iter().for_each(|&index| counts[usize::from(is_positive[index])] += 1.0);
            points.push(make_point(scores[tied[0]], counts));
        }
        Ok(Self { points })
    }

    /// The points of the curve, by falling threshold.
    pub fn points(&self) -> &[RocPoint] {
        &self.points
    }

    /// The area under the curve: the probability that a random positive point outscores a random negative
    /// one, with a tie counted as a half.
    pub fn compute_area(&self) -> f64 {
        let trapezoids = self.points.array_windows().map(|[a, b]| {
            (b.false_positive_rate - a.false_positive_rate)
                * a.true_positive_rate.midpoint(b.true_positive_rate)
        });
        trapezoids.sum::<f64>().min(1.0)
    }
}

/// The numbers of negative and of positive points, which must both be above 0.
pub(super) fn count_classes(scores: &[f64], is_positive: &[bool]) -> Result<[f64; 2]> {
    check_length("is_positive", is_positive.len(), scores.len())?;
    check_finite("a score", scores)?;
    let positive_count = is_positive.iter().filter(|&&is_positive| is_positive).count();
    let negative_count = is_positive.len() - positive_count;
    if positive_count == 0 || negative_count == 0 {
        return Err(SelectionError::MissingClass { negative_count, positive_count }.into());
    }
    Ok([negative_count as f64, positive_count as f64])
}
