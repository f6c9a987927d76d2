//! What a learner predicts.

use crate::Result;
use crate::error::{check_finite, check_parameter};

/// One label or value for each point.
#[derive(Debug, Clone, PartialEq)]
pub enum Targets {
    /// Labels −1 and +1.
    Binary(Vec<f64>),
    /// Class indices from 0.
    Classes(Vec<usize>),
    /// Real values, for regression.
    Real(Vec<f64>),
}

impl Targets {
    /// The number of points.
    pub fn point_count(&self) -> usize {
        match self {
            Self::Binary(values) | Self::Real(values) => values.len(),
            Self::Classes(classes) => classes.len(),
        }
    }

    /// The label, class index or value of one point.
    #[inline]
    pub fn value(&self, index: usize) -> f64 {
        match self {
            Self::Binary(values) | Self::Real(values) => values[index],
            Self::Classes(classes) => classes[index] as f64,
        }
    }

    /// [`Self::value`] of every point.
    pub fn to_values(&self) -> Vec<f64> {
        (0..self.point_count()).map(|index| self.value(index)).collect()
    }

    /// Whether these are real values.
    pub fn is_real(&self) -> bool {
        matches!(self, Self::Real(_))
    }

    /// 2 for binary labels, one more than the highest class index, or 0 for real values.
    pub fn class_count(&self) -> usize {
        match self {
            Self::Binary(_) => 2,
            Self::Classes(classes) => classes.iter().max().map_or(0, |highest| highest + 1),
            Self::Real(_) => 0,
        }
    }

    /// The class index of one point: 0 for the label −1, 1 for +1, and 0 for every real value.
    pub fn class_index(&self, index: usize) -> usize {
        match self {
            Self::Binary(labels) => usize::from(labels[index] > 0.0),
            Self::Classes(classes) => classes[index],
            Self::Real(_) => 0,
        }
    }

    /// `indices` in one group for each class index. Real values form a single group.
    pub fn group_by_class(&self, indices: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.class_count().max(1)];
        indices.into_iter().for_each(|index| groups[self.class_index(index)].push(index));
        groups
    }

    /// The accuracy, or for real values the root mean squared error, at `indices`; `None` if there are none.
    /// `predictions` has an entry for every point.
    pub fn compute_score(&self, predictions: &[f64], indices: &[usize]) -> Option<f64> {
        let residuals = indices.iter().map(|&index| predictions[index] - self.value(index));
        let count = indices.len() as f64;
        (!indices.is_empty()).then(|| match self {
            // Unlike a sum of squares, hypot does not overflow.
            Self::Real(_) => residuals.fold(0.0, libm::hypot) / count.sqrt(),
            _ => residuals.filter(|&residual| residual == 0.0).count() as f64 / count,
        })
    }

    pub(super) fn validate(&self) -> Result<()> {
        match self {
            Self::Binary(labels) => {
                labels.iter().try_for_each(|&y| check_parameter("a label", y, y.abs() == 1.0, "−1 or +1"))
            }
            Self::Classes(_) => Ok(()),
            Self::Real(values) => check_finite("a target", values),
        }
    }
}
