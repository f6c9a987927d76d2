//! The Cholesky factorization A = L Lᵀ, built a few rows at a time so that the work can be suspended.

use crate::numeric::{LANES, Lanes, add_scaled, dot, dot_pair, flat, flat_mut, pack};

/// Products of numbers below this are subnormal: of no effect, and very slow.
const FLUSH_THRESHOLD: f64 = 1e-150;

/// The lower triangular factor L.
#[derive(Debug, Clone, Default)]
pub struct Cholesky {
    /// Each row up to, but not including, the diagonal, padded with zeros.
    lower: Vec<Vec<Lanes>>,
    diagonal: Vec<f64>,
}

/// A pivot that was too small, so that A is not numerically positive definite.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PivotError {
    /// The row of A.
    pub index: usize,
    /// Its diagonal entry minus the part that the earlier rows explain.
    pub pivot: f64,
}

impl Cholesky {
    /// The number of rows at which [`Self::append_rows`] reaches its full speed.
    pub const BATCH_SIZE: usize = 16;

    /// The number of rows so far.
    pub fn size(&self) -> usize {
        self.diagonal.len()
    }

    /// Appends the next rows of A, each up to and including its diagonal entry. Each pivot must exceed
    /// `relative_tolerance` times that entry.
    pub fn append_rows(&mut self, rows: &[Vec<f64>], relative_tolerance: f64) -> Result<(), PivotError> {
        let start = self.size();
        let mut packed: Vec<Vec<Lanes>> = rows.iter().map(|row| pack(&row[..row.len() - 1], 0.0)).collect();
        self.substitute_forward(&mut packed, 0);
        for (mut solved, row) in packed.into_iter().zip(rows) {
            let index = self.size();
            self.substitute_forward(std::slice::from_mut(&mut solved), start);
            let pivot = row[index] - dot(&solved, &solved);
            if pivot.is_nan() || pivot <= relative_tolerance * row[index].abs() {
                return Err(PivotError { index, pivot });
            }
            self.lower.push(solved);
            self.diagonal.push(pivot.sqrt());
        }
        Ok(())
    }

    /// Keeps only the first `size` rows.
    pub fn truncate(&mut self, size: usize) {
        self.lower.truncate(size);
        self.diagonal.truncate(size);
    }

    /// Replaces each vector v with L⁻¹v.
    pub fn solve_lower(&self, vectors: &mut [Vec<Lanes>]) {
        self.substitute_forward(vectors, 0);
    }

    /// A⁻¹b.
    pub fn solve(&self, b: &[f64]) -> Vec<f64> {
        let mut vectors = [pack(b, 0.0)];
        self.solve_lower(&mut vectors);
        let ([mut remainder], mut solution) = (vectors, vec![0.0; self.size()]);
        for index in (0..self.size()).rev() {
            solution[index] = flat(&remainder)[index] / self.diagonal[index];
            add_scaled(&mut remainder, -solution[index], &self.lower[index]);
        }
        solution
    }

    /// Solves the entries from `start` on. Each row of L is read from memory once for all the vectors.
    fn substitute_forward(&self, vectors: &mut [Vec<Lanes>], start: usize) {
        for (index, (row, diagonal)) in self.lower.iter().zip(&self.diagonal).enumerate().skip(start) {
            for pair in vectors.chunks_mut(2) {
                let products = dot_pair(row, &pair[0], &pair[pair.len() - 1]);
                for (vector, product) in pair.iter_mut().zip(products) {
                    let solved = (vector[index / LANES].as_array()[index % LANES] - product) / diagonal;
                    flat_mut(vector)[index] = if solved.abs() < FLUSH_THRESHOLD { 0.0 } else { solved };
                }
            }
        }
    }
}
