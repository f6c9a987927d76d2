//! Gram matrices, their spectra and counter-examples.

use crate::*;
use kernel_methods::gram::{GramMatrix, Verdict, find_counterexample};
use kernel_methods::kernel::{Formula, Symbols};
use kernel_methods::{Dataset, Error, Scheduler, Targets};
use nalgebra::DVector;

fn compute_reference_eigenvalues(gram: &DMatrix<f64>) -> Vec<f64> {
    let mut eigenvalues = gram.symmetric_eigenvalues().as_slice().to_vec();
    eigenvalues.sort_by(|a, b| b.total_cmp(a));
    eigenvalues
}

proptest! {
    #![proptest_config(make_config(96))]

    #[test]
    fn spectrum_matches_nalgebra(kernel in arbitrary_kernel(), n in 1..200usize, d in 1..8usize, seed: u32) {
        let points = generate_points(n, d, seed);
        let reference = compute_reference_gram(&kernel, &points, &points);
        let expected = compute_reference_eigenvalues(&reference);
        let actual = GramMatrix::new(&kernel, &points)?.compute_spectrum(false)?;
        prop_assert_eq!(actual.eigenvalues.len(), n);
        for (actual, expected) in actual.eigenvalues.iter().zip(&expected) {
            prop_assert!((actual - expected).abs() <= 1e-12 * reference.norm(), "{actual} and {expected}");
        }
        prop_assert!(!kernel.is_known_psd() || actual.verdict == Verdict::Passes);
    }
}

#[test]
fn eigenfunctions_include_repeated_eigenvalues() {
    // A square lattice has repeated eigenvalues, which a search from one vector would miss.
    let points =
        Matrix::new(2, (0..225).flat_map(|k| [f64::from(k / 15) / 7.0, f64::from(k % 15) / 7.0]).collect());
    let rbf_kernels = [1e-12, 1e-4, 0.1, 4.0, 100.0, 1e6].map(|gamma| Kernel::Rbf { gamma });
    for kernel in rbf_kernels.into_iter().chain([Kernel::Distance, Kernel::Laplacian { gamma: 2.0 }]) {
        let reference = compute_reference_gram(&kernel, &points, &points);
        let (expected, gram) =
            (compute_reference_eigenvalues(&reference), GramMatrix::new(&kernel, &points).unwrap());
        for count in [1, 2, 3, 5, 8] {
            let actual = gram.compute_eigenfunctions(count, &[1.0; 225]).unwrap();
            let vectors = DMatrix::from_fn(225, count, |i, k| actual.vectors[k][i]);
            let scaled = &vectors * DMatrix::from_diagonal(&DVector::from_row_slice(&expected[..count]));
            assert!((&reference * &vectors - scaled).amax() < 1e-9 * expected[0], "{kernel:?}");
            assert!((vectors.transpose() * &vectors).is_identity(1e-12), "{kernel:?}");
        }
    }
}

fn search_counterexample(formula: &str, points: &[[f64; 2]]) -> Result<Option<bool>, Error> {
    let kernel = Kernel::Formula(Formula::parse(formula, &Symbols::default()).unwrap().into());
    let dataset = Dataset::new(Matrix::from(points), Targets::Binary(vec![1.0; points.len()]))?;
    let counterexample =
        Scheduler::block_on(async |scheduler| find_counterexample(&kernel, &dataset, scheduler).await)?;
    Ok(counterexample.map(|counterexample| counterexample.is_outside_data_range))
}

#[test]
fn a_counterexample_outside_the_data_range_says_so() {
    // min(x₁, y₁) is the covariance of Brownian motion where x₁ ≥ 0, and has K(x, x) < 0 elsewhere.
    assert_eq!(search_counterexample("min(x1, y1)", &[[1.0, 1.0], [5.0, 4.0]]), Ok(Some(true)));
    assert_eq!(search_counterexample("min(x1, y1)", &[[-1.5, 1.0], [5.0, 4.0]]), Ok(Some(false)));
    assert_eq!(search_counterexample("(1 + x·y)^2", &[[1.0, 1.0]]), Ok(None));
}

#[test]
fn a_non_finite_diagonal_is_an_error() {
    let expected = Error::NonFiniteKernel { x: vec![1.0, 2.0], y: vec![1.0, 2.0] };
    assert_eq!(search_counterexample("1/norm(x-y)", &[[1.0, 2.0]]), Err(expected));
}
