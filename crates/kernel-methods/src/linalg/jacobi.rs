//! Eigenvalues of a small symmetric matrix by cyclic Jacobi rotations.
//!
//! Each rotation makes one off-diagonal pair zero. It disturbs the others, but lowers their total, and a
//! few sweeps leave only the diagonal (Golub and Van Loan, *Matrix Computations*, §8.5).

const MAX_SWEEPS: usize = 50;

/// The eigenvalues, in no order, and their eigenvectors one after another. Entries must be at most about 1 in size.
pub(super) fn decompose(mut matrix: Vec<f64>, n: usize) -> (Vec<f64>, Vec<f64>) {
    // Both matrices are stored column by column.
    let locate = |row: usize, column: usize| column * n + row;
    let mut vectors = vec![0.0; n * n];
    (0..n).for_each(|i| vectors[locate(i, i)] = 1.0);
    for _ in 0..MAX_SWEEPS {
        let mut has_rotated = false;
        for (p, q) in (0..n).flat_map(|p| (p + 1..n).map(move |q| (p, q))) {
            if matrix[locate(p, q)].abs() <= f64::EPSILON * f64::EPSILON {
                continue;
            }
            // The smaller of the two angles that zero the pair; the larger would undo earlier work.
            let theta = (matrix[locate(q, q)] - matrix[locate(p, p)]) / (2.0 * matrix[locate(p, q)]);
            let tangent = theta.signum() / (theta.abs() + (1.0 + theta * theta).sqrt());
            let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
            let rotate = |matrix: &mut [f64], a: usize, b: usize| {
                let (u, v) = (matrix[a], matrix[b]);
                (matrix[a], matrix[b]) = (cosine * (u - tangent * v), cosine * (tangent * u + v));
            };
            (0..n).for_each(|k| rotate(&mut matrix, locate(k, p), locate(k, q)));
            (0..n).for_each(|k| rotate(&mut matrix, locate(p, k), locate(q, k)));
            (0..n).for_each(|k| rotate(&mut vectors, locate(k, p), locate(k, q)));
            (matrix[locate(p, q)], matrix[locate(q, p)]) = (0.0, 0.0);
            has_rotated = true;
        }
        if !has_rotated {
            break;
        }
    }
    ((0..n).map(|i| matrix[locate(i, i)]).collect(), vectors)
}
