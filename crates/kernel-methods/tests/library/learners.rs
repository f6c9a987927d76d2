//! Each learner's fast paths against its definition.

use crate::*;
use kernel_methods::dataset::{Preset, PresetParams};
use kernel_methods::{
    Dataset, Error, GaussianProcess, Perceptron, Scheduler, Svm, Svr, Targets, Task, Trainer,
};
use nalgebra::DVector;

fn train_reference_perceptron(kernel: &Kernel, points: &Matrix, labels: &[f64], epochs: usize) -> Vec<f64> {
    let (mut alpha, mut scores) = (vec![0.0; labels.len()], vec![0.0; labels.len()]);
    for i in (0..epochs).flat_map(|_| 0..labels.len()) {
        if labels[i] * scores[i] <= 0.0 {
            alpha[i] += labels[i];
            for (score, point) in scores.iter_mut().zip(points.iter_rows()) {
                *score += labels[i] * evaluate_reference(kernel, points.row(i), point);
            }
        }
    }
    alpha
}

proptest! {
    #![proptest_config(make_config(24))]

    #[test]
    fn perceptron_matches_the_textbook(kernel in arbitrary_kernel(), n in 2..300usize, d in 1..20usize, seed: u32) {
        let points = generate_points(n, d, seed);
        let labels = generate_labels(&points);
        let expected = train_reference_perceptron(&kernel, &points, &labels, 5);
        let model = Perceptron::new(kernel).with_epochs(5).fit(&Dataset::new(points, Targets::Binary(labels))?)?;
        prop_assert_eq!(&model.submodels()[0].alpha, &expected);
    }

    #[test]
    fn gaussian_process_matches_a_dense_solve(kernel in arbitrary_psd_kernel(), n in 200..600usize, d in 1..3usize, ridge_exponent in -4..1, seed: u32) {
        let (points, ridge) = (generate_points(n, d, seed), 10f64.powi(ridge_exponent));
        let (targets, test_points) = (generate_labels(&points), generate_points(20, d, seed ^ 1));
        let cholesky = (compute_reference_gram(&kernel, &points, &points) + DMatrix::identity(n, n) * ridge).cholesky().unwrap();
        let similarities = compute_reference_gram(&kernel, &points, &test_points);
        let (solved, y) = (cholesky.solve(&similarities), DVector::from_row_slice(&targets));
        let model = GaussianProcess::new(kernel.clone()).with_ridge(ridge).fit(&Dataset::new(points, Targets::Real(targets))?)?;
        let (means, variances) = (model.predict(&test_points)?, model.predict_variance(&test_points)?);
        for (k, x) in test_points.iter_rows().enumerate() {
            let variance = evaluate_reference(&kernel, x, x) - solved.column(k).dot(&similarities.column(k));
            prop_assert!((means[k] - solved.column(k).dot(&y)).abs() < 1e-6);
            prop_assert!((variances[k] - variance).abs() < 1e-6 * variance + 1e-11, "{} and {variance}", variances[k]);
        }
    }

    #[test]
    fn svm_meets_the_optimality_conditions(kernel in arbitrary_psd_kernel(), n in 8..200usize, d in 1..30usize, c in 0.1..20.0, seed: u32) {
        let points = generate_points(n, d, seed);
        let (labels, gram) = (generate_labels(&points), compute_reference_gram(&kernel, &points, &points));
        let model = Svm::new(kernel).with_c(c).fit(&Dataset::new(points, Targets::Binary(labels.clone()))?)?;
        let (alpha, bias) = (&model.submodels()[0].alpha, model.submodels()[0].bias);
        prop_assert!(alpha.iter().sum::<f64>().abs() < 1e-8);
        for (i, sum) in (gram * DVector::from_row_slice(alpha)).iter().enumerate() {
            let (weight, margin) = (labels[i] * alpha[i], labels[i] * (sum + bias));
            prop_assert!((0.0..=c).contains(&weight));
            prop_assert!((weight == 0.0 || margin < 1.002) && (weight == c || margin > 0.998), "{weight}, {margin}");
        }
    }
}

#[test]
fn laplacian_perceptron_on_many_points_matches_the_textbook() {
    for (feature_count, gamma) in [(2, 2.0), (1, 30.0), (2, 100.0)] {
        let (kernel, points) = (Kernel::Laplacian { gamma }, generate_points(3100, feature_count, 7));
        let labels = generate_labels(&points);
        let expected = train_reference_perceptron(&kernel, &points, &labels, 2);
        let dataset = Dataset::new(points, Targets::Binary(labels)).unwrap();
        let model = Perceptron::new(kernel).with_epochs(2).fit(&dataset).unwrap();
        assert!(model.submodels()[0].alpha == expected, "gamma = {gamma}");
    }
}

fn compute_bound(dataset: Dataset, kernel: Kernel) -> kernel_methods::learner::Margin {
    let mut trainer = Trainer::new(dataset.into(), kernel).unwrap();
    Scheduler::block_on(async |scheduler| trainer.compute_margin(Task::Binary, false, scheduler).await)
        .unwrap()
        .unwrap()
}

#[test]
fn the_bound_is_rounded_upward() {
    // n orthogonal points of one length need n updates, and the bound is exactly n.
    for (n, length) in (1..12).flat_map(|n| [(n, 3.0), (n, 0.1), (n, 7e5)]) {
        let points = Matrix::new(n, (DMatrix::<f64>::identity(n, n) * length).as_slice().to_vec());
        let bound =
            compute_bound(Dataset::new(points, Targets::Binary(vec![1.0; n])).unwrap(), Kernel::linear(0.0))
                .bound;
        assert!((n as f64..n as f64 + 1e-6).contains(&bound), "{bound} for {n} points");
    }
}

#[test]
fn noisy_points_get_their_maximum_margin() {
    let dataset =
        PresetParams { flip_fraction: 0.05, ..PresetParams::new(Preset::Rings) }.generate().unwrap();
    assert!(compute_bound(dataset, Kernel::Rbf { gamma: 4.0 }).widest);
}

#[test]
fn invalid_input_names_its_cause() {
    let [rings, sine] =
        [Preset::Rings, Preset::Sine].map(|preset| PresetParams::new(preset).generate().unwrap());
    let rbf = || Kernel::Rbf { gamma: 1.0 };
    let get_message = |result: Result<kernel_methods::Model, Error>| result.unwrap_err().to_string();
    assert!(get_message(Svm::new(rbf()).with_c(0.0).fit(&rings)).starts_with("c = 0 is invalid"));
    assert!(get_message(Svm::new(Kernel::Rbf { gamma: f64::NAN }).fit(&rings)).starts_with("gamma = NaN"));
    assert!(get_message(Svm::new(Kernel::Distance).fit(&rings)).contains("negative eigenvalue"));
    assert!(get_message(Svr::new(rbf()).with_epsilon(-1.0).fit(&sine)).starts_with("epsilon = -1"));
    assert_eq!(Svm::new(rbf()).fit(&sine).unwrap_err(), Error::LabelsRequired);
    assert_eq!(Svr::new(rbf()).fit(&rings).unwrap_err(), Error::RealTargetsRequired);
    let error = Svm::new(rbf()).fit(&rings).unwrap().predict(&Matrix::new(3, vec![0.0; 3])).unwrap_err();
    assert_eq!(error, Error::LengthMismatch { name: "a point", actual: 3, expected: 2 });
}

#[test]
fn a_custom_kernel_trains_like_its_built_in_twin() {
    let dataset = PresetParams::new(Preset::Moons).generate().unwrap();
    let custom = Kernel::custom(|x, y| evaluate_reference(&Kernel::Rbf { gamma: 3.0 }, x, y));
    let [actual, expected] =
        [custom, Kernel::Rbf { gamma: 3.0 }].map(|kernel| Perceptron::new(kernel).fit(&dataset).unwrap());
    assert_eq!(actual.submodels()[0].alpha, expected.submodels()[0].alpha);
}

proptest! {
    #![proptest_config(make_config(32))]

    #[test]
    fn weight_norm_is_the_quadratic_form(kernel in arbitrary_psd_kernel(), n in 1..70usize, d in 1..20usize, seed: u32) {
        let points = generate_points(n, d, seed);
        let alpha = DVector::from_row_slice(generate_points(n, 1, seed ^ 1).as_slice());
        let expected = alpha.dot(&(compute_reference_gram(&kernel, &points, &points) * &alpha)).sqrt();
        let dataset = Dataset::new(points, Targets::Binary(vec![1.0; n]))?;
        let decision = kernel_methods::DecisionFunction::from_alpha(&kernel, &dataset, alpha.as_slice(), 1.0)?;
        let mut trainer = Trainer::new(dataset.into(), kernel)?;
        let actual = Scheduler::block_on(async |scheduler| trainer.compute_weight_norm(&decision, scheduler).await)?;
        prop_assert!(actual.is_some_and(|actual| (actual / expected - 1.0).abs() < 1e-9), "{actual:?} and {expected}");
    }
}
