//! The few largest eigenvalues of a large symmetric matrix A, at a fraction of the cost of them all.
//!
//! Multiplying by A again and again draws any vector towards the leading eigenvectors. So A is solved within the
//! span of a few such products: the block Lanczos method.

use super::eigen::Eigen;
use crate::Result;
use crate::dataset::{Random, Stream};
use crate::numeric::{Lanes, add_scaled, dot, dot_pair, flat, flat_mut, max_abs, pack, splat};

impl Eigen {
    /// At least the first `count` eigenvalues and eigenvectors, or all `n` if there are no more.
    ///
    /// `tolerance` is how large Av − λv may be, as a fraction of the largest eigenvalue. However loose it is, the
    /// vectors are orthonormal and each value is exactly vᵀAv.
    pub fn decompose_leading(entries: &[f64], n: usize, count: usize, tolerance: f64) -> Result<Eigen> {
        let scale = max_abs(entries).max(f64::MIN_POSITIVE);
        let rows: Vec<Vec<Lanes>> =
            entries.chunks(n.max(1)).map(|row| multiply_vector(pack(row, 0.0), 1.0 / scale)).collect();
        let mut random = Random::new(0, Stream::Sample);
        // Orthonormal vectors, and A times each of them.
        let (mut basis, mut images) = (Vec::<Vec<Lanes>>::new(), Vec::<Vec<Lanes>>::new());

        let mut size = 16 + 6 * count;
        // A larger basis would cost more than the direct method.
        while 3 * size <= n {
            while basis.len() < size {
                let start = basis.len();
                for k in start..start + count {
                    // A little noise gives a new direction at the start, and where the products have none left.
                    let mut vector =
                        pack(&(0..n).map(|_| 1e-14 * (random.next_uniform() - 0.5)).collect::<Vec<_>>(), 0.0);
                    if k >= count {
                        add_scaled(&mut vector, 1.0, &images[k - count]);
                    }
                    basis.push(orthonormalize(vector, &basis));
                }
                images.extend(multiply_block(&rows, &basis[start..]));
            }
            size = basis.len();
            let projection: Vec<f64> =
                (0..size * size).map(|k| dot(&basis[k / size], &images[k % size])).collect();
            let projected = Eigen::decompose_with_leading_vectors(&projection, size, count)?;
            let mut leading = Eigen { values: Vec::new(), vectors: Vec::new() };
            for (&value, weights) in projected.values.iter().zip(&projected.vectors) {
                let (vector, mut residual) =
                    (combine_vectors(weights, &basis), combine_vectors(weights, &images));
                add_scaled(&mut residual, -value, &vector);
                if dot(&residual, &residual).sqrt() > tolerance * max_abs(&projected.values)
                    || !(value * scale).is_finite()
                {
                    break;
                }
                leading.values.push(value * scale);
                leading.vectors.push(flat(&vector)[..n].to_vec());
                if leading.values.len() == count {
                    return Ok(leading);
                }
            }
            size += size / 3;
        }
        Eigen::decompose_with_leading_vectors(entries, n, count)
    }
}

/// Gram–Schmidt, twice, because once leaves too much rounding error.
fn orthonormalize(mut vector: Vec<Lanes>, basis: &[Vec<Lanes>]) -> Vec<Lanes> {
    for _ in 0..2 {
        for earlier in basis {
            let projection = dot(&vector, earlier);
            add_scaled(&mut vector, -projection, earlier);
        }
        let norm = dot(&vector, &vector).sqrt();
        vector = multiply_vector(vector, 1.0 / norm);
    }
    vector
}

fn multiply_vector(mut vector: Vec<Lanes>, factor: f64) -> Vec<Lanes> {
    vector.iter_mut().for_each(|lanes| *lanes *= splat(factor));
    vector
}

/// A times each vector, reading A from memory only once.
fn multiply_block(rows: &[Vec<Lanes>], vectors: &[Vec<Lanes>]) -> Vec<Vec<Lanes>> {
    let mut products = vec![vec![Lanes::ZERO; vectors[0].len()]; vectors.len()];
    for (index, pair) in rows.chunks(2).enumerate() {
        for (product, vector) in products.iter_mut().zip(vectors) {
            let entries = dot_pair(vector, &pair[0], &pair[pair.len() - 1]);
            flat_mut(product)[2 * index..][..pair.len()].copy_from_slice(&entries[..pair.len()]);
        }
    }
    products
}

fn combine_vectors(weights: &[f64], vectors: &[Vec<Lanes>]) -> Vec<Lanes> {
    let mut sum = vec![Lanes::ZERO; vectors[0].len()];
    weights.iter().zip(vectors).for_each(|(&weight, vector)| add_scaled(&mut sum, weight, vector));
    sum
}
