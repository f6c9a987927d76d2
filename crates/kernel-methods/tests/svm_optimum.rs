//! The SVM reaches its optimum at any scale. Weak duality is the oracle: for feasible weights, the dual objective
//! is below the optimum and the primal objective above it.

use kernel_methods::dataset::{Preset, PresetParams, Random, Stream};
use kernel_methods::kernel::Polynomial;
use kernel_methods::learner::{SvmParams, SvrParams};
use kernel_methods::{Dataset, Kernel, Learner, Matrix, Model, Scheduler, Targets, Trainer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The model and its ‖w‖.
fn fit_model(dataset: Dataset, kernel: Kernel, learner: Learner) -> (Model, f64) {
    Scheduler::block_on(async |scheduler| {
        let mut trainer = Trainer::new(dataset.into(), kernel).unwrap();
        let model = trainer.fit(&learner.into(), scheduler).await.unwrap();
        let weight_norm =
            trainer.compute_weight_norm(&model.decisions()[0], scheduler).await.unwrap().unwrap();
        (model, weight_norm)
    })
}

/// Asserts feasibility, and a duality gap within 0.5% where f is the plain `f64` sum.
fn assert_optimal(dataset: Dataset, kernel: Kernel, c: f64, epsilon: Option<f64>) -> Model {
    let learner =
        epsilon.map_or(Learner::Svm(SvmParams { c }), |epsilon| Learner::Svr(SvrParams { c, epsilon }));
    let (model, weight_norm) = fit_model(dataset.clone(), kernel, learner);
    assert!(model.is_converged());
    let (alpha, targets) = (&model.submodels()[0].alpha, dataset.targets().to_values());
    let alpha_norm: f64 = alpha.iter().map(|weight| weight.abs()).sum();
    assert!(alpha.iter().sum::<f64>().abs() <= 1e-12 * alpha_norm);

    let scores = model.decide(dataset.points()).unwrap();
    let (mut primal, mut dual) = (weight_norm.powi(2) / 2.0, -weight_norm.powi(2) / 2.0);
    for ((&weight, y), f) in alpha.iter().zip(targets).zip(scores.as_slice()) {
        assert!(weight.abs() <= c && (epsilon.is_some() || weight * y >= 0.0));
        // SMO's tolerance leaves each margin short by up to 10⁻³, which a large C would magnify.
        let slack = epsilon.map_or(1.0 - y * f, |epsilon| (y - f).abs() - epsilon) - 1e-3;
        primal += c * slack.max(0.0);
        dual += weight * y - epsilon.unwrap_or(0.0) * weight.abs();
    }
    assert!(primal - dual <= 5e-3 * primal, "primal {primal}, dual {dual}");
    model
}

/// Whole-number measurements, so that some points are duplicates, and a noisy linear response to them.
fn generate_measurements(seed: u32, point_count: usize, scales: &[f64], noise: f64) -> (Matrix, Vec<f64>) {
    let mut random = Random::new(seed, Stream::Positions);
    let (mut values, mut responses) = (Vec::new(), Vec::new());
    for _ in 0..point_count {
        let draws: Vec<f64> = scales.iter().map(|_| random.next_normal()).collect();
        values.extend(draws.iter().zip(scales).map(|(draw, scale)| ((draw + 4.0) * scale).round()));
        responses.push(draws.iter().sum::<f64>() + noise * random.next_normal());
    }
    (Matrix::new(scales.len(), values), responses)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn polynomial_kernels_reach_the_optimum_on_raw_units(
        seed: u32,
        point_count in 2..150usize,
        log_scales in prop::collection::vec(0.0..1.0, 1..5),
        degree in 1..4u32,
        coef0 in prop::sample::select(&[0.0, 1.0][..]),
        log_c in -2.0..3.0,
        noise in prop::sample::select(&[0.0, 1.0, 100.0][..]),
        epsilon in prop::option::of(prop::sample::select(&[0.0, 0.1, 1.0][..])),
    ) {
        // C × K(x, x) reaches 10¹², near the limit of a plain `f64` sum.
        let max_log_scale = (12.0 - log_c) / f64::from(2 * degree) - 0.9;
        let scales: Vec<f64> = log_scales.iter().map(|fraction| 10f64.powf(fraction * max_log_scale)).collect();
        let (points, responses) = generate_measurements(seed, point_count, &scales, noise);
        let targets = match epsilon {
            Some(_) => Targets::Real(responses),
            None => Targets::Binary(responses.into_iter().map(f64::signum).collect()),
        };
        let kernel = Kernel::Polynomial(Polynomial { gamma: 1.0, degree, coef0 });
        assert_optimal(Dataset::new(points, targets).unwrap(), kernel, 10f64.powf(log_c), epsilon);
    }
}

#[test]
fn a_hard_margin_converges_on_inseparable_data() {
    let params = PresetParams { flip_fraction: 0.1, ..PresetParams::new(Preset::Moons) };
    let cubic = Kernel::Polynomial(Polynomial { gamma: 1.0, degree: 3, coef0: 1.0 });
    for kernel in [Kernel::linear(1.0), cubic, Kernel::Rbf { gamma: 0.1 }, Kernel::Rbf { gamma: 4.0 }] {
        assert_optimal(params.generate().unwrap(), kernel, 1e9, None);
    }
}

#[test]
fn a_textbook_problem_has_exact_weights() {
    // The closest points of the two classes are (1, 1) and (2, 3), so w = 2 (1, 2) / 5 and each α is 2 / 5.
    let points = Matrix::from_rows(&[[1.0, 1.0], [0.0, 0.5], [2.0, 3.0], [4.0, 3.0]]).unwrap();
    let dataset = Dataset::new(points, Targets::Binary(vec![-1.0, -1.0, 1.0, 1.0])).unwrap();
    let model = assert_optimal(dataset, Kernel::linear(0.0), 1e9, None);
    let submodel = &model.submodels()[0];
    for (actual, expected) in submodel.alpha.iter().chain([&submodel.bias]).zip([-0.4, 0.0, 0.4, 0.0, -2.2]) {
        assert!((actual - expected).abs() < 1e-12, "{actual} is not {expected}");
    }
}
