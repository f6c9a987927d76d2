//! The kernel matrix as the active-set method uses it, in `f64` or in double-double precision.

use crate::Result;
use crate::gram::KernelRowCache;
use crate::numeric::{DoubleDouble, Lanes, Real, add_scaled, flat};

pub(in crate::learner::svm) trait Scalar: Real + Default + From<f64> {
    /// The estimated cost of one multiply-add.
    const MULTIPLY_ADD_NS: usize;
    /// The smallest damping, relative to K(x, x), that rounding does not erase.
    const MIN_RELATIVE_DAMPING: f64;

    fn to_f64(self) -> f64;
}

impl Scalar for f64 {
    const MULTIPLY_ADD_NS: usize = 1;
    const MIN_RELATIVE_DAMPING: f64 = 1e-14;

    #[inline(always)]
    fn to_f64(self) -> f64 {
        self
    }
}

impl Scalar for DoubleDouble {
    const MULTIPLY_ADD_NS: usize = 8;
    const MIN_RELATIVE_DAMPING: f64 = 1e-28;

    #[inline(always)]
    fn to_f64(self) -> f64 {
        self.high
    }
}

pub(in crate::learner::svm) trait KernelOperator {
    type Scalar: Scalar;

    /// K between `point` and each of `others`, with any fixed origin in feature space.
    fn compute_row(&mut self, point: usize, others: &[usize]) -> Result<Vec<Self::Scalar>>;

    /// Σ weight · K(x_point, xⱼ) over the (point, weight) pairs in `terms`, for every point j.
    fn compute_sums(&mut self, terms: &[(usize, Self::Scalar)]) -> Result<Vec<Self::Scalar>>;
}

impl KernelOperator for KernelRowCache {
    type Scalar = f64;

    fn compute_row(&mut self, point: usize, others: &[usize]) -> Result<Vec<f64>> {
        let row = flat(&self.get_row(point)?.values);
        Ok(others.iter().map(|&other| row[other]).collect())
    }

    fn compute_sums(&mut self, terms: &[(usize, f64)]) -> Result<Vec<f64>> {
        let mut sums = vec![Lanes::ZERO; self.group_count()];
        for &(point, weight) in terms {
            add_scaled(&mut sums, weight, &self.get_row(point)?.values);
        }
        Ok(flat(&sums).to_vec())
    }
}
