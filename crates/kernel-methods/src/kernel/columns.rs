//! Rows of kernel values against a fixed set of points.
//!
//! With many features, a batch of rows is a matrix product: ‖x − y‖² = ‖x‖² + ‖y‖² − 2 x·y, and each group of
//! columns is read from memory once for the whole batch.

use super::{Kernel, PackedPoints, inner_product};
use crate::dataset::Scaler;
use crate::numeric::{Lanes, flat, max_abs, max_abs_if_finite, splat};
use crate::{Error, Matrix, Result};

/// Up to this many features, the kernel's profile costs more than its inner product or distance.
const MAX_DIRECT_FEATURE_COUNT: usize = 4;
/// The largest error that the cancellation in ‖x‖² + ‖y‖² − 2 x·y may add to an RBF value.
const MAX_CANCELLATION_ERROR: f64 = 1e-12;

#[derive(Debug)]
enum Method {
    Direct,
    InnerProduct,
    /// The points are centred, which keeps their norms small.
    SquaredDistance {
        centering: Scaler,
        squared_norms: Vec<Lanes>,
        error: f64,
    },
}

/// A kernel with its second argument fixed to a set of points. A value does not depend on its batch.
#[derive(Debug)]
pub struct KernelColumns {
    kernel: Kernel,
    points: PackedPoints,
    method: Method,
}

impl KernelColumns {
    /// The number of rows at which [`Self::fill_rows`] reaches its full speed.
    pub const BATCH_SIZE: usize = 16;

    /// Packs `points`.
    pub fn new(kernel: &Kernel, points: &Matrix) -> Self {
        let assemble = |points, method| Self { kernel: kernel.clone(), points, method };
        let feature_count = points.column_count();
        match *kernel {
            _ if feature_count <= MAX_DIRECT_FEATURE_COUNT => {}
            Kernel::Polynomial(_) | Kernel::Sigmoid { .. } => {
                return assemble(PackedPoints::new(points), Method::InnerProduct);
            }
            Kernel::Rbf { gamma } => {
                let mean = Scaler::fit(points, &(0..points.row_count()).collect::<Vec<_>>()).mean;
                let centering = Scaler { mean, ..Scaler::identity(feature_count) };
                let centered = PackedPoints::new(&centering.scale_points(points));
                let squared_norms: Vec<Lanes> = centered.iter_groups().map(|y| inner_product(y, y)).collect();
                let error = 4.0
                    * f64::EPSILON
                    * (feature_count as f64).sqrt()
                    * gamma
                    * max_abs(flat(&squared_norms));
                if error <= MAX_CANCELLATION_ERROR {
                    return assemble(centered, Method::SquaredDistance { centering, squared_norms, error });
                }
            }
            _ => {}
        }
        assemble(PackedPoints::new(points), Method::Direct)
    }

    /// The length of a row.
    pub fn group_count(&self) -> usize {
        self.points.group_count()
    }

    /// Whether a batch of rows is faster than the same rows one at a time.
    pub fn prefers_batches(&self) -> bool {
        !matches!(self.method, Method::Direct)
    }

    /// A generous estimate of the absolute error of one value, from a sample of pairs. `rows` are the first
    /// arguments, and `columns` the points given to [`Self::new`].
    pub fn estimate_entry_error(&self, rows: &Matrix, columns: &Matrix) -> f64 {
        let (row_count, column_count) = (rows.row_count(), columns.row_count());
        let pairs = (0..row_count.min(column_count).min(32))
            .flat_map(|k| [(k, k), (k, column_count - 1 - k), (k, (k * 7 + 1) % column_count)]);
        let errors =
            pairs.filter_map(|(i, j)| self.kernel.evaluate_with_error(rows.row(i), columns.row(j)).ok());
        16.0 * errors.map(|value| value.error).fold(f64::MIN_POSITIVE, f64::max) + self.cancellation_error()
    }

    /// The error that the matrix product adds to a value, beyond that of [`Kernel::evaluate`].
    pub fn cancellation_error(&self) -> f64 {
        match self.method {
            Method::SquaredDistance { error, .. } => error,
            Method::Direct | Method::InnerProduct => 0.0,
        }
    }

    /// Writes K(x, y) for each y into `row`, and returns the largest absolute value.
    pub fn fill_row(&self, row: &mut [Lanes], x: &[f64]) -> Result<f64> {
        Ok(self.fill_rows(&mut [row], &[x])?[0])
    }

    /// [`Self::fill_row`] for each row and its point. Rows of one shorter length get only the first columns. A
    /// non-finite value is an error.
    pub fn fill_rows(&self, rows: &mut [&mut [Lanes]], xs: &[&[f64]]) -> Result<Vec<f64>> {
        match &self.method {
            Method::Direct => {
                for (row, x) in rows.iter_mut().zip(xs) {
                    row.fill(Lanes::ZERO);
                    self.kernel.add_row(row, 1.0, x, &self.points);
                }
            }
            Method::InnerProduct => {
                self.fill_inner_products(rows, xs);
                rows.iter_mut()
                    .flat_map(|row| row.iter_mut())
                    .for_each(|v| *v = self.kernel.apply_profile(*v));
            }
            Method::SquaredDistance { centering, squared_norms, .. } => {
                let centered: Vec<Vec<f64>> = xs.iter().map(|x| centering.scale_point(x)).collect();
                self.fill_inner_products(rows, &centered.iter().map(Vec::as_slice).collect::<Vec<_>>());
                for (row, x) in rows.iter_mut().zip(&centered) {
                    let x_norm = splat(inner_product(x, x));
                    for (value, &y_norm) in row.iter_mut().zip(squared_norms) {
                        let squared_distance = (x_norm + y_norm) - (*value + *value);
                        *value = self.kernel.apply_profile(squared_distance.fast_max(Lanes::ZERO));
                    }
                }
            }
        }
        let check_row = |(row, x): (&&mut [Lanes], &&[f64])| {
            max_abs_if_finite(row).ok_or_else(|| {
                let column = flat(row).iter().position(|value| !value.is_finite()).unwrap_or(0);
                Error::NonFiniteKernel { x: x.to_vec(), y: self.points.get_point(column) }
            })
        };
        rows.iter().zip(xs).map(check_row).collect()
    }

    /// Two rows at a time: their sums fill half of WebAssembly's sixteen SIMD registers.
    fn fill_inner_products(&self, rows: &mut [&mut [Lanes]], xs: &[&[f64]]) {
        for (group, y) in self.points.iter_groups().enumerate().take(rows.first().map_or(0, |row| row.len()))
        {
            for (rows, xs) in rows.chunks_mut(2).zip(xs.chunks(2)) {
                match xs {
                    [first, second] => {
                        [rows[0][group], rows[1][group]] = compute_inner_product_pair(first, second, y)
                    }
                    _ => {
                        rows[0][group] =
                            xs[0].iter().zip(y).fold(Lanes::ZERO, |sum, (&x, &y)| sum + splat(x) * y)
                    }
                }
            }
        }
    }
}

#[inline(never)]
fn compute_inner_product_pair(first: &[f64], second: &[f64], y: &[Lanes]) -> [Lanes; 2] {
    let (mut first_sum, mut second_sum) = (Lanes::ZERO, Lanes::ZERO);
    for ((&first, &second), &y) in first.iter().zip(second).zip(y) {
        first_sum += splat(first) * y;
        second_sum += splat(second) * y;
    }
    [first_sum, second_sum]
}
