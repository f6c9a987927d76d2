//! The Cholesky factor of G Gᵀ + ridge I, where G has n rows and r columns, in O(n r²) time instead of O(n³).
//!
//! Below its diagonal the factor is Lᵢⱼ = gᵢ·bⱼ, for the rows gᵢ of G and some vectors bⱼ of the same length. Those
//! follow from the recursion of a Kalman filter that observes one point at a time.

use super::PivotedCholesky;
use crate::numeric::{Lanes, add_scaled, dot, flat, flat_mut, pack, splat};

#[derive(Debug)]
pub(crate) struct LowRankCholesky {
    factor: PivotedCholesky,
    ridge: f64,
    /// I − Σ bⱼ bⱼᵀ over the rows so far: the filter's covariance.
    covariance: Vec<Vec<Lanes>>,
    /// Each bⱼ, and the diagonal entry of its row.
    rows: Vec<(Vec<Lanes>, f64)>,
}

impl LowRankCholesky {
    /// No rows yet: call [`Self::append_row`] once for each row of `factor`.
    pub(crate) fn new(factor: PivotedCholesky, ridge: f64) -> Self {
        let make_unit_vector =
            |axis| pack(&(0..factor.rank).map(|k| f64::from(k == axis)).collect::<Vec<_>>(), 0.0);
        Self { covariance: (0..factor.rank).map(make_unit_vector).collect(), factor, ridge, rows: Vec::new() }
    }

    pub(crate) fn estimate_row_cost_ns(&self) -> usize {
        self.factor.rank.pow(2) / 3
    }

    pub(crate) fn append_row(&mut self) {
        let features = self.factor.get_features(self.rows.len());
        let mut gain = pack(&self.covariance.iter().map(|row| dot(row, features)).collect::<Vec<_>>(), 0.0);
        let diagonal = (self.ridge + dot(features, &gain)).sqrt();
        gain.iter_mut().for_each(|lanes| *lanes /= splat(diagonal));
        self.covariance.iter_mut().zip(flat(&gain)).for_each(|(row, &entry)| add_scaled(row, -entry, &gain));
        self.rows.push((gain, diagonal));
    }

    /// Replaces `vector` with L⁻¹ `vector`.
    pub(crate) fn solve_lower(&self, vector: &mut [Lanes]) {
        let mut sum = vec![Lanes::ZERO; self.factor.get_features(0).len()];
        for (index, (entry, (gain, diagonal))) in flat_mut(vector).iter_mut().zip(&self.rows).enumerate() {
            *entry = (*entry - dot(self.factor.get_features(index), &sum)) / diagonal;
            add_scaled(&mut sum, *entry, gain);
        }
    }

    /// (G Gᵀ + ridge I)⁻¹ b.
    pub(crate) fn solve(&self, b: &[f64]) -> Vec<f64> {
        let mut vector = pack(b, 0.0);
        self.solve_lower(&mut vector);
        let mut solution = flat(&vector)[..b.len()].to_vec();
        let mut sum = vec![Lanes::ZERO; self.factor.get_features(0).len()];
        for (index, (entry, (gain, diagonal))) in solution.iter_mut().zip(&self.rows).enumerate().rev() {
            *entry = (*entry - dot(gain, &sum)) / diagonal;
            add_scaled(&mut sum, *entry, self.factor.get_features(index));
        }
        solution
    }
}
