//! Every eigenvalue of a symmetric matrix, and chosen eigenvectors: Householder reduction to tridiagonal form, then
//! the implicit QL algorithm (Golub and Van Loan, *Matrix Computations*, §8.3).
//!
//! In WebAssembly this is several times faster than nalgebra's solver, whose loops are not vectorized there.

use crate::numeric::{LANES, Lanes, add_scaled, dot, flat, flat_mut, horizontal_sum, max_abs, pack, splat};
use crate::{Error, Result};

const MAX_QL_ITERATIONS: usize = 60;

/// The orthogonal transformations that diagonalize a matrix, in the order of application.
#[derive(Default)]
pub(super) struct Transformations {
    /// Each v stands for I − v vᵀ.
    reflectors: Vec<Vec<Lanes>>,
    rotations: Vec<Rotation>,
}

/// In the plane of the coordinates `index` and `index + 1`.
struct Rotation {
    index: usize,
    sine: f64,
    cosine: f64,
}

impl Transformations {
    /// The eigenvectors of the unsorted eigenvalues at `indices`. Each takes O(n²) time, in a SIMD lane of its own.
    pub(super) fn compute_vectors(&self, indices: &[usize]) -> Vec<Vec<f64>> {
        let mut vectors = Vec::new();
        for batch in indices.chunks(LANES) {
            let mut rows = vec![Lanes::ZERO; self.reflectors.len()];
            for (lane, &index) in batch.iter().enumerate() {
                flat_mut(&mut rows)[index * LANES + lane] = 1.0;
            }
            for rotation in self.rotations.iter().rev() {
                let (sine, cosine) = (splat(rotation.sine), splat(rotation.cosine));
                let (upper, lower) = (rows[rotation.index], rows[rotation.index + 1]);
                rows[rotation.index] = cosine * upper + sine * lower;
                rows[rotation.index + 1] = cosine * lower - sine * upper;
            }
            for reflector in self.reflectors.iter().rev() {
                let mut projection = Lanes::ZERO;
                rows.iter().zip(flat(reflector)).for_each(|(&row, &v)| projection += splat(v) * row);
                rows.iter_mut().zip(flat(reflector)).for_each(|(row, &v)| *row -= splat(v) * projection);
            }
            for lane in 0..batch.len() {
                vectors.push(rows.iter().map(|row| row.as_array()[lane]).collect());
            }
        }
        vectors
    }
}

/// The eigenvalues, unsorted. `entries` holds the `n` rows, with values of at most about 1.
pub(super) fn decompose(entries: &[f64], n: usize) -> Result<(Vec<f64>, Transformations)> {
    let mut transformations = Transformations::default();
    let (mut diagonal, mut off_diagonal) = reduce_to_tridiagonal(entries, n, &mut transformations.reflectors);
    // Between equal eigenvalues, an entry below their own rounding error would never shrink.
    let threshold = f64::EPSILON * (max_abs(&diagonal) + max_abs(&off_diagonal));
    for first in 0..n {
        for iteration in 0.. {
            let length = off_diagonal[first..].iter().take_while(|entry| entry.abs() > threshold).count();
            match (length, iteration) {
                (0, _) => break,
                (_, MAX_QL_ITERATIONS) => return Err(Error::EigenvaluesNotConverged),
                _ => apply_ql_step(
                    &mut diagonal[first..=first + length],
                    &mut off_diagonal[first..=first + length],
                    first,
                    &mut transformations.rotations,
                ),
            }
        }
    }
    Ok((diagonal, transformations))
}

/// The diagonal, and the entries below it followed by a 0.
///
/// Each step reflects the last remaining row onto its subdiagonal entry, which subtracts v wᵀ + w vᵀ from the rows
/// above it. That update is applied during the next step's product, so each step reads the matrix only once.
fn reduce_to_tridiagonal(
    entries: &[f64],
    n: usize,
    reflectors: &mut Vec<Vec<Lanes>>,
) -> (Vec<f64>, Vec<f64>) {
    // Each row is stored up to its diagonal entry, which is halved so that A is this triangle plus its transpose.
    let mut rows: Vec<Vec<Lanes>> = (0..n).map(|i| pack(&entries[i * n..][..=i], 0.0)).collect();
    (0..n).for_each(|i| flat_mut(&mut rows[i])[i] /= 2.0);
    let masks: [Lanes; LANES] = std::array::from_fn(|diagonal| {
        Lanes::from_array(std::array::from_fn(|lane| (diagonal as f64 + 0.5 - lane as f64).clamp(0.0, 1.0)))
    });
    let (mut diagonal, mut off_diagonal) = (vec![0.0; n], vec![0.0; n]);
    let [mut v, mut w] = [(); 2].map(|()| vec![Lanes::ZERO; n.div_ceil(LANES)]);
    while let Some(mut reflector) = rows.pop() {
        let k = rows.len();
        diagonal[k] = 2.0 * (flat(&reflector)[k] - flat(&v)[k] * flat(&w)[k]);
        add_scaled(&mut reflector, -flat(&v)[k], &w);
        add_scaled(&mut reflector, -flat(&w)[k], &v);
        flat_mut(&mut reflector)[k..].fill(0.0);
        if k > 0 {
            off_diagonal[k - 1] = make_reflector(&mut reflector, k - 1);
        }
        let mut product = vec![Lanes::ZERO; reflector.len()];
        for (i, row) in rows.iter_mut().enumerate() {
            let factors = [flat(&v)[i], flat(&w)[i], flat(&reflector)[i]];
            let sum =
                update_and_multiply_row(row, masks[i % LANES], factors, [&v, &w, &reflector], &mut product);
            flat_mut(&mut product)[i] += sum;
        }
        let correction = dot(&product, &reflector) / 2.0;
        add_scaled(&mut product, -correction, &reflector);
        reflectors.push(reflector.clone());
        (v, w) = (reflector, product);
    }
    (diagonal, off_diagonal)
}

/// Replaces x with v such that (I − v vᵀ) x is 0 except at `index`, and returns that entry.
fn make_reflector(x: &mut [Lanes], index: usize) -> f64 {
    let (norm, entry) = (dot(x, x).sqrt(), flat(x)[index]);
    // A row this small changes no eigenvalue, and its squares would underflow.
    if norm < 1e-100 {
        x.fill(Lanes::ZERO);
        return 0.0;
    }
    flat_mut(x)[index] += norm.copysign(entry);
    let scale = splat(1.0 / (norm * (norm + entry.abs())).sqrt());
    x.iter_mut().for_each(|lanes| *lanes *= scale);
    -norm.copysign(entry)
}

/// Row i of A −= v wᵀ + w vᵀ, and then its two parts of A u: it adds uᵢ × row to `product`, and returns row·u.
#[inline(never)]
fn update_and_multiply_row(
    row: &mut [Lanes],
    last_mask: Lanes,
    factors: [f64; 3],
    [v, w, u]: [&[Lanes]; 3],
    product: &mut [Lanes],
) -> f64 {
    let (v_i, w_i, u_i, last) = (splat(factors[0]), splat(factors[1]), splat(factors[2]), row.len() - 1);
    let mut sum = Lanes::ZERO;
    for ((((entry, product), &v), &w), &u) in row[..last].iter_mut().zip(&mut *product).zip(v).zip(w).zip(u) {
        let updated = *entry - (v_i * w + w_i * v);
        *entry = updated;
        *product += u_i * updated;
        sum += updated * u;
    }
    row[last] -= (v_i * w[last] + w_i * v[last]) * last_mask;
    product[last] += u_i * row[last];
    horizontal_sum(sum + row[last] * u[last])
}

/// One step with Wilkinson's shift on an unreduced block, which drives its first off-diagonal entry towards 0.
/// The block starts at row `first` of the matrix.
fn apply_ql_step(
    diagonal: &mut [f64],
    off_diagonal: &mut [f64],
    first: usize,
    rotations: &mut Vec<Rotation>,
) {
    let last = diagonal.len() - 1;
    let ratio = (diagonal[1] - diagonal[0]) / (2.0 * off_diagonal[0]);
    let shift = diagonal[0] - off_diagonal[0] / (ratio + (ratio * ratio + 1.0).sqrt().copysign(ratio));
    let (mut sine, mut cosine, mut change, mut pivot) = (1.0, 1.0, 0.0, diagonal[last] - shift);
    for i in (0..last).rev() {
        let (bulge, entry) = (sine * off_diagonal[i], cosine * off_diagonal[i]);
        let radius = (bulge * bulge + pivot * pivot).sqrt();
        off_diagonal[i + 1] = radius;
        (sine, cosine) = if radius > 0.0 { (bulge / radius, pivot / radius) } else { (0.0, 1.0) };
        rotations.push(Rotation { index: first + i, sine, cosine });
        let lower = diagonal[i + 1] - change;
        let rotated = (diagonal[i] - lower) * sine + 2.0 * cosine * entry;
        change = sine * rotated;
        diagonal[i + 1] = lower + change;
        pivot = cosine * rotated - entry;
    }
    diagonal[0] -= change;
    (off_diagonal[0], off_diagonal[last]) = (pivot, 0.0);
}
