//! A dense Gram matrix and its eigenvalues.

use crate::error::check_length;
use crate::kernel::KernelColumns;
use crate::linalg::{Eigen, PivotedCholesky};
use crate::numeric::{ErrorBounded, LANES, Lanes, add_scaled, fast_max, flat, max_abs};
use crate::{Kernel, Matrix, Result};

/// From this size on, a positive semi-definite kernel takes the faster and less exact paths.
const MIN_LARGE_SIZE: usize = 64;

/// The outcome of Mercer's test on one set of points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    /// The matrix is symmetric and positive semi-definite, to within rounding error.
    Passes,
    /// An eigenvalue is negative.
    Negative,
    /// K(x, y) and K(y, x) differ.
    Asymmetric,
}

/// The eigenvalues of a Gram matrix.
#[derive(Debug, Clone)]
pub struct Spectrum {
    /// In descending order; of the symmetric part, if K is not symmetric.
    pub eigenvalues: Vec<f64>,
    /// The number of eigenvalues whose absolute value exceeds `rounding`.
    pub rank: usize,
    /// The outcome of Mercer's test.
    pub verdict: Verdict,
    /// If it was requested and the verdict is negative, a unit vector c with cᵀKc < 0.
    pub witness: Option<Vec<f64>>,
    /// The bound on the rounding error of each eigenvalue.
    pub rounding: f64,
}

/// The leading eigenvectors v of a Gram matrix. Each defines an eigenfunction Σᵢ vᵢ K(xᵢ, ·).
#[derive(Debug, Clone)]
pub struct Eigenfunctions {
    /// In descending order.
    pub eigenvalues: Vec<f64>,
    /// Unit vectors, in the same order.
    pub vectors: Vec<Vec<f64>>,
    /// (v·y)² / (y·y) for each vector, where y holds the targets.
    pub label_shares: Vec<f64>,
}

/// The symmetric part of K(xᵢ, xⱼ) for all pairs of a set of points.
///
/// ```
/// use kernel_methods::gram::{GramMatrix, Verdict};
/// use kernel_methods::{Kernel, Matrix};
///
/// let gram = GramMatrix::new(&Kernel::Distance, &Matrix::new(1, vec![0.0, 3.0]))?;
/// assert_eq!(gram.entries(), [0.0, 3.0, 3.0, 0.0]);
/// assert_eq!(gram.compute_spectrum(false)?.verdict, Verdict::Negative);
/// # Ok::<(), kernel_methods::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct GramMatrix {
    size: usize,
    entries: Vec<f64>,
    /// The largest row sum of the entries' rounding errors, which bounds their effect on any eigenvalue.
    error: f64,
    asymmetric_pair: Option<[usize; 2]>,
    is_known_psd: bool,
}

impl GramMatrix {
    /// Evaluates every pair of rows of `points`. A non-finite value is an error.
    pub fn new(kernel: &Kernel, points: &Matrix) -> Result<Self> {
        match kernel {
            // A positive semi-definite kernel needs no exact error bounds to pass Mercer's test.
            _ if kernel.is_known_psd() && points.row_count() >= MIN_LARGE_SIZE => {
                Self::from_rows(kernel, points)
            }
            Kernel::Polynomial(_) | Kernel::Sigmoid { .. } | Kernel::Distance
                if points.column_count() > 2 =>
            {
                Self::from_rows(kernel, points)
            }
            _ => Self::from_bounded_entries(kernel, points),
        }
    }

    /// For a symmetric kernel, with one estimate for the error of every entry.
    fn from_rows(kernel: &Kernel, points: &Matrix) -> Result<Self> {
        let (size, columns) = (points.row_count(), KernelColumns::new(kernel, points));
        let mut entries = Vec::with_capacity(size * size);
        let mut buffers = vec![vec![Lanes::ZERO; columns.group_count()]; KernelColumns::BATCH_SIZE];
        for batch in points.iter_rows().collect::<Vec<_>>().chunks(KernelColumns::BATCH_SIZE) {
            let mut rows: Vec<&mut [Lanes]> =
                buffers.iter_mut().map(Vec::as_mut_slice).take(batch.len()).collect();
            columns.fill_rows(&mut rows, batch)?;
            rows.iter().for_each(|row| entries.extend_from_slice(&flat(row)[..size]));
        }
        let degree = if let Kernel::Polynomial(polynomial) = kernel { polynomial.degree as usize } else { 1 };
        let entry_error = (degree * (2 + points.column_count())) as f64 * f64::EPSILON * max_abs(&entries);
        Ok(Self {
            size,
            entries,
            error: size as f64 * entry_error.max(columns.cancellation_error()),
            asymmetric_pair: None,
            is_known_psd: kernel.is_known_psd(),
        })
    }

    fn from_bounded_entries(kernel: &Kernel, points: &Matrix) -> Result<Self> {
        let size = points.row_count();
        let coordinates: Vec<ErrorBounded> =
            points.as_slice().iter().copied().map(ErrorBounded::exact).collect();
        let points: Vec<&[ErrorBounded]> = coordinates.chunks(points.column_count()).collect();
        let may_be_asymmetric = matches!(kernel, Kernel::Formula(_) | Kernel::Custom(_));
        let (mut entries, mut errors, mut asymmetric_pair) = (vec![0.0; size * size], vec![0.0; size], None);
        for i in 0..size {
            for j in 0..=i {
                let entry = kernel.evaluate_bounded(points[i], points[j])?;
                let transposed =
                    if may_be_asymmetric { kernel.evaluate_bounded(points[j], points[i])? } else { entry };
                if (entry - transposed).sign() != 0 {
                    asymmetric_pair = asymmetric_pair.or(Some([i, j]));
                }
                entries[i * size + j] = entry.value / 2.0 + transposed.value / 2.0;
                entries[j * size + i] = entries[i * size + j];
                // Below the smallest normal number, errors stop shrinking with the value.
                let error = fast_max(entry.error, fast_max(transposed.error, f64::MIN_POSITIVE));
                errors[i] += error;
                errors[j] += error;
            }
        }
        Ok(Self {
            size,
            entries,
            error: max_abs(&errors),
            asymmetric_pair,
            is_known_psd: kernel.is_known_psd(),
        })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The rows one after another.
    pub fn entries(&self) -> &[f64] {
        &self.entries
    }

    /// A pair of points on which K(x, y) and K(y, x) differ by more than their rounding error.
    pub fn asymmetric_pair(&self) -> Option<[usize; 2]> {
        self.asymmetric_pair
    }

    /// How far rounding, in the entries and in the solver, may move an eigenvalue.
    pub fn compute_rounding_bound(&self, max_abs_eigenvalue: f64) -> f64 {
        self.error + self.size.max(16) as f64 * f64::EPSILON * max_abs_eigenvalue
    }

    /// Every eigenvalue, and Mercer's test. A witness costs several times as much.
    pub fn compute_spectrum(&self, with_witness: bool) -> Result<Spectrum> {
        let eigenvalues = self.compute_eigenvalues()?;
        let rounding = self.compute_rounding_bound(max_abs(&eigenvalues));
        let verdict = match eigenvalues.last() {
            _ if self.asymmetric_pair.is_some() => Verdict::Asymmetric,
            Some(&lowest) if lowest < -rounding => Verdict::Negative,
            _ => Verdict::Passes,
        };
        let witness = match with_witness && verdict == Verdict::Negative {
            true => Eigen::decompose(&self.entries, self.size, true)?.vectors.pop(),
            false => None,
        };
        let rank = eigenvalues.iter().filter(|value| value.abs() > rounding).count();
        Ok(Spectrum { eigenvalues, rank, verdict, witness, rounding })
    }

    fn compute_eigenvalues(&self) -> Result<Vec<f64>> {
        let Some(factor) = self.factorize_low_rank() else {
            return Ok(Eigen::decompose(&self.entries, self.size, false)?.values);
        };
        // G Gᵀ has the eigenvalues of the much smaller GᵀG, and otherwise zeros.
        let rank = factor.rank;
        let mut lower: Vec<Vec<Lanes>> = (0..rank).map(|i| vec![Lanes::ZERO; i / LANES + 1]).collect();
        for features in (0..self.size).map(|index| factor.get_features(index)) {
            lower
                .iter_mut()
                .zip(flat(features))
                .for_each(|(row, &feature)| add_scaled(row, feature, features));
        }
        let get_entry = |i: usize, j: usize| flat(&lower[i.max(j)])[i.min(j)];
        let entries: Vec<f64> = (0..rank * rank).map(|k| get_entry(k / rank, k % rank)).collect();
        let mut eigenvalues: Vec<f64> =
            Eigen::decompose(&entries, rank, false)?.values.iter().map(|v| v.max(0.0)).collect();
        eigenvalues.resize(self.size, 0.0);
        Ok(eigenvalues)
    }

    /// K = G Gᵀ to well within the eigenvalues' rounding error, if G needs few columns.
    fn factorize_low_rank(&self) -> Option<PivotedCholesky> {
        if !self.is_known_psd || self.size < MIN_LARGE_SIZE {
            return None;
        }
        let mut factor = PivotedCholesky::new(self.entries.iter().step_by(self.size + 1).copied().collect());
        // The mean row sum is a Rayleigh quotient, so it is no more than the largest eigenvalue.
        let mean_row_sum = self.entries.iter().sum::<f64>() / self.size as f64;
        let tolerance = self.compute_rounding_bound(mean_row_sum.max(factor.max_diagonal)) / 4.0;
        while factor.should_continue(tolerance, self.size / 2) {
            factor.add_pivot(&self.entries[factor.next_pivot * self.size..][..self.size]);
        }
        (tolerance.is_finite() && factor.compute_residual_trace() <= tolerance).then_some(factor)
    }

    /// The `count` largest eigenvalues with their vectors, or all if there are fewer. `targets` has one entry for
    /// each point. Each vector's entry of largest absolute value is positive.
    pub fn compute_eigenfunctions(&self, count: usize, targets: &[f64]) -> Result<Eigenfunctions> {
        check_length("targets", targets.len(), self.size)?;
        let Eigen { mut values, mut vectors } =
            Eigen::decompose_leading(&self.entries, self.size, count.max(1), 1e-11)?;
        values.truncate(count);
        vectors.truncate(count);
        for vector in &mut vectors {
            if !vector.contains(&max_abs(vector)) {
                vector.iter_mut().for_each(|entry| *entry = -*entry);
            }
        }
        let project = |vector: &[f64]| vector.iter().zip(targets).map(|(v, y)| v * y).sum::<f64>();
        let squared_norm = project(targets).max(f64::MIN_POSITIVE);
        let label_shares = vectors.iter().map(|vector| project(vector).powi(2) / squared_norm).collect();
        Ok(Eigenfunctions { eigenvalues: values, vectors, label_shares })
    }
}
