//! The partition of the training points for cross-validation.

use super::SelectionError;
use crate::dataset::{Random, Stream};
use crate::error::{check_indices, check_length};
use crate::{Dataset, Result};

/// At least two disjoint, non-empty sets of training points that cover them all. No held-out point is in any.
#[derive(Debug, Clone, PartialEq)]
pub struct Folds {
    test_indices: Vec<Vec<usize>>,
}

impl Folds {
    /// Random folds whose sizes differ by at most 1, overall and within each class.
    pub fn stratify(dataset: &Dataset, fold_count: usize, seed: u32) -> Result<Self> {
        let classes = dataset.targets().group_by_class(dataset.training_indices().iter().copied());
        let sizes = classes.iter().map(Vec::len).enumerate().filter(|&(_, size)| size > 0);
        let smallest = sizes.min_by_key(|&(_, size)| size);
        let point_count = smallest.map_or(0, |(_, size)| size);
        if fold_count < 2 {
            return Err(SelectionError::TooFewFolds { fold_count }.into());
        } else if fold_count > point_count {
            let class = smallest.map(|(class, _)| class).filter(|_| !dataset.targets().is_real());
            return Err(SelectionError::TooManyFolds { fold_count, point_count, class }.into());
        }
        let (mut random, mut assignments) =
            (Random::new(seed, Stream::Folds), vec![0; dataset.point_count()]);
        for (position, index) in classes.into_iter().flat_map(|members| random.shuffle(members)).enumerate() {
            assignments[index] = position % fold_count;
        }
        Self::from_assignments(dataset, &assignments)
    }

    /// `assignments` has a fold index, from 0, for every point. Those of the held-out points are ignored.
    pub fn from_assignments(dataset: &Dataset, assignments: &[usize]) -> Result<Self> {
        check_length("folds", assignments.len(), dataset.point_count())?;
        check_indices("folds", assignments, dataset.point_count())?;
        let training_indices = dataset.training_indices();
        let fold_count = training_indices.iter().map(|&index| assignments[index] + 1).max().unwrap_or(0);
        let mut test_indices = vec![Vec::new(); fold_count];
        training_indices.iter().for_each(|&index| test_indices[assignments[index]].push(index));
        if fold_count < 2 {
            return Err(SelectionError::TooFewFolds { fold_count }.into());
        } else if let Some(fold) = test_indices.iter().position(Vec::is_empty) {
            return Err(SelectionError::EmptyFold { fold }.into());
        }
        Ok(Self { test_indices })
    }

    /// The points of each fold, in ascending order.
    pub fn test_indices(&self) -> &[Vec<usize>] {
        &self.test_indices
    }
}
