//! Sorted eigenvalues of a symmetric matrix.

use super::{jacobi, tridiagonal};
use crate::numeric::{argsort, max_abs};
use crate::{Error, Result};

const MAX_JACOBI_SIZE: usize = 9;

/// Eigenvalues and eigenvectors of a symmetric matrix.
#[derive(Debug, Clone, Default)]
pub struct Eigen {
    /// From the largest down.
    pub values: Vec<f64>,
    /// Unit vectors in the same order, if they were asked for.
    pub vectors: Vec<Vec<f64>>,
}

impl Eigen {
    /// `entries` holds the `n` rows of a symmetric matrix of finite numbers.
    pub fn decompose(entries: &[f64], n: usize, with_vectors: bool) -> Result<Self> {
        Self::decompose_with_leading_vectors(entries, n, if with_vectors { n } else { 0 })
    }

    /// Every eigenvalue, and the vectors of the largest `vector_count`.
    pub(super) fn decompose_with_leading_vectors(
        entries: &[f64],
        n: usize,
        vector_count: usize,
    ) -> Result<Self> {
        let scale = max_abs(entries).max(f64::MIN_POSITIVE);
        // Entries this small change nothing, and their squares would underflow inside the solver.
        let scaled = entries.iter().map(|entry| entry / scale).map(|v| if v.abs() < 1e-30 { 0.0 } else { v });
        let scaled: Vec<f64> = scaled.collect();
        let (values, small_vectors, transformations) = if n <= MAX_JACOBI_SIZE {
            let (values, vectors) = jacobi::decompose(scaled, n);
            (values, vectors, None)
        } else {
            let (values, transformations) = tridiagonal::decompose(&scaled, n)?;
            (values, Vec::new(), Some(transformations))
        };

        let mut order = argsort(&values);
        order.reverse();
        let values: Vec<f64> = order.iter().map(|&k| values[k] * scale).collect();
        if !values.iter().all(|value| value.is_finite()) {
            return Err(Error::Overflow);
        }
        order.truncate(vector_count);
        let vectors = match transformations {
            Some(transformations) => transformations.compute_vectors(&order),
            None => order.iter().map(|&k| small_vectors[k * n..][..n].to_vec()).collect(),
        };
        Ok(Self { values, vectors })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dataset::{Random, Stream};
    use nalgebra::DMatrix;

    #[test]
    fn it_agrees_with_nalgebra_and_its_vectors_rebuild_the_matrix() {
        for seed in 0..300 {
            let (mut random, n) = (Random::new(seed, Stream::Sample), 1 + seed as usize % 61);
            let half = DMatrix::from_fn(n, n, |_, _| random.next_uniform() - 0.5);
            // Indefinite, of rank 1, and with repeated eigenvalues.
            let matrix = match seed % 3 {
                0 => &half + half.transpose(),
                1 => half.column(0) * half.column(0).transpose(),
                _ => DMatrix::from_fn(n, n, |i, j| f64::from(i % 4 == j % 4) + f64::from(i == j)),
            };
            let Eigen { values, vectors } = Eigen::decompose(matrix.as_slice(), n, true).unwrap();
            let mut expected = matrix.symmetric_eigenvalues().as_slice().to_vec();
            expected.sort_by(|a, b| b.total_cmp(a));
            assert!(values.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-13), "seed {seed}");

            let vectors = DMatrix::from_vec(n, n, vectors.concat());
            assert!((vectors.transpose() * &vectors - DMatrix::identity(n, n)).amax() < 1e-13, "seed {seed}");
            let rebuilt = &vectors * DMatrix::from_diagonal(&values.into()) * vectors.transpose();
            assert!((rebuilt - &matrix).amax() < 1e-12, "seed {seed}");
        }
    }
}
