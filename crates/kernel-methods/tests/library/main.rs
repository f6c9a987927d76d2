//! The library through its public interface, against direct sums and nalgebra's dense solvers.

mod formula;
mod gram;
mod learners;
mod prediction;

use kernel_methods::dataset::{Random, Stream};
use kernel_methods::kernel::Polynomial;
use kernel_methods::{Kernel, Matrix};
use nalgebra::DMatrix;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn make_config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Uniform in [−1, 1] on each axis.
fn generate_points(point_count: usize, feature_count: usize, seed: u32) -> Matrix {
    let mut random = Random::new(seed, Stream::Sample);
    Matrix::new(
        feature_count,
        (0..point_count * feature_count).map(|_| 2.0 * random.next_uniform() - 1.0).collect(),
    )
}

/// The sign of a smooth function, with every seventh label flipped.
fn generate_labels(points: &Matrix) -> Vec<f64> {
    let get_label = |(index, x): (usize, &[f64])| {
        ((3.0 * x[0]).sin() + x[x.len() - 1] / 2.0).signum() * if index % 7 == 0 { -1.0 } else { 1.0 }
    };
    points.iter_rows().enumerate().map(get_label).collect()
}

fn arbitrary_psd_kernel() -> impl Strategy<Value = Kernel> {
    prop_oneof![
        (0.05..8.0).prop_map(|gamma| Kernel::Rbf { gamma }),
        (0.05..8.0).prop_map(|gamma| Kernel::Laplacian { gamma }),
        (0.1..1.0, 1..5u32, 0..3u32).prop_map(|(gamma, degree, coef0)| Kernel::Polynomial(Polynomial {
            gamma,
            degree,
            coef0: coef0.into()
        })),
    ]
}

fn arbitrary_kernel() -> impl Strategy<Value = Kernel> {
    prop_oneof![
        3 => arbitrary_psd_kernel(),
        1 => (0.1..2.0, -1.0..1.0).prop_map(|(gamma, coef0)| Kernel::Sigmoid { gamma, coef0 }),
        1 => Just(Kernel::Distance),
    ]
}

/// The textbook formulas, with the platform's functions.
fn evaluate_reference(kernel: &Kernel, x: &[f64], y: &[f64]) -> f64 {
    let sum = |term: fn(f64, f64) -> f64| x.iter().zip(y).map(|(&a, &b)| term(a, b)).sum::<f64>();
    match *kernel {
        Kernel::Polynomial(Polynomial { gamma, degree, coef0 }) => {
            (gamma * sum(|a, b| a * b) + coef0).powi(degree as i32)
        }
        Kernel::Rbf { gamma } => (-gamma * sum(|a, b| (a - b).powi(2))).exp(),
        Kernel::Laplacian { gamma } => (-gamma * sum(|a, b| (a - b).abs())).exp(),
        Kernel::Sigmoid { gamma, coef0 } => (gamma * sum(|a, b| a * b) + coef0).tanh(),
        Kernel::Distance => sum(|a, b| (a - b).powi(2)).sqrt(),
        _ => unreachable!("the strategies give only built-in kernels"),
    }
}

fn compute_reference_gram(kernel: &Kernel, rows: &Matrix, columns: &Matrix) -> DMatrix<f64> {
    DMatrix::from_fn(rows.row_count(), columns.row_count(), |i, j| {
        evaluate_reference(kernel, rows.row(i), columns.row(j))
    })
}
