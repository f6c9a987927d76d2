//! Folds, grid search, the ROC curve and Platt scaling, each against its definition.

use kernel_methods::dataset::{Preset, PresetParams};
use kernel_methods::learner::{PerceptronParams, RidgeParams, SvmParams, SvrParams};
use kernel_methods::selection::{
    Candidate, Folds, GridSearch, PlattScaling, RocCurve, SelectionError, cross_validate,
};
use kernel_methods::{Dataset, Error, Kernel, Learner, Matrix, Scheduler, Targets, Trainer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::Arc;

fn generate_dataset(preset: Preset, point_count: usize, seed: u32) -> Dataset {
    PresetParams { point_count, noise: 0.25, seed, ..PresetParams::new(preset) }.generate().unwrap()
}

fn run_search(dataset: &Dataset, folds: &Folds, candidates: &[Candidate]) -> GridSearch {
    let mut search = GridSearch::new(Arc::new(dataset.clone()), folds.clone(), candidates.to_vec());
    Scheduler::block_on(async |scheduler| search.run(scheduler).await).unwrap();
    search
}

/// The mean score of cold fits, each on a new data set that has only the fold's training points.
fn compute_reference_mean(dataset: &Dataset, folds: &Folds, candidate: &Candidate) -> f64 {
    let compute_score = |test_indices: &Vec<usize>| {
        let mut kept = dataset.training_indices().to_vec();
        kept.retain(|index| !test_indices.contains(index));
        let targets = match dataset.targets() {
            Targets::Binary(labels) => Targets::Binary(kept.iter().map(|&i| labels[i]).collect()),
            Targets::Classes(classes) => Targets::Classes(kept.iter().map(|&i| classes[i]).collect()),
            Targets::Real(values) => Targets::Real(kept.iter().map(|&i| values[i]).collect()),
        };
        let subset = Dataset::new(dataset.points().select_rows(&kept), targets).unwrap();
        let subset = if dataset.is_standardized() { subset.standardized() } else { subset };
        let mut trainer = Trainer::new(subset.into(), candidate.kernel.clone()).unwrap();
        let model = Scheduler::block_on(async |scheduler| trainer.fit(&candidate.params, scheduler).await);
        let predictions = model.unwrap().predict(dataset.points()).unwrap();
        dataset.targets().compute_score(&predictions, test_indices).unwrap()
    };
    folds.test_indices().iter().map(compute_score).sum::<f64>() / folds.test_indices().len() as f64
}

fn generate_scored_labels() -> impl Strategy<Value = (Vec<f64>, Vec<bool>)> {
    let samples = prop::collection::vec(((-20..20).prop_map(f64::from), any::<bool>()), 0..60);
    samples.prop_map(|samples| samples.into_iter().chain([(-3.0, false), (2.0, true)]).unzip())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn folds_partition_each_class_evenly(seed: u32, point_count in 90..200usize, fold_count in 2..20usize) {
        let dataset = generate_dataset(Preset::Pinwheel, point_count, seed).with_holdout_fraction(0.3, seed).unwrap();
        let folds = Folds::stratify(&dataset, fold_count, seed).unwrap();
        let mut covered = folds.test_indices().concat();
        covered.sort_unstable();
        prop_assert_eq!(covered, dataset.training_indices());
        prop_assert_eq!(folds.test_indices().len(), fold_count);
        for class in [None, Some(0), Some(1), Some(2)] {
            let is_counted = |&&i: &&usize| class.is_none_or(|class| dataset.targets().class_index(i) == class);
            let sizes = folds.test_indices().iter().map(|fold| fold.iter().filter(is_counted).count());
            prop_assert!(sizes.clone().max().unwrap() - sizes.min().unwrap() <= 1);
        }
    }

    #[test]
    fn a_grid_matches_independent_cold_fits(
        seed: u32,
        preset in prop::sample::select(&[Preset::Moons, Preset::Pinwheel, Preset::Sine][..]),
        uses_margin: bool,
        is_standardized: bool,
    ) {
        let dataset = generate_dataset(preset, 80, seed).with_holdout_fraction(0.25, seed).unwrap();
        let dataset = if is_standardized { dataset.standardized() } else { dataset };
        let is_real = dataset.targets().is_real();
        let make_learner = |value: f64| match (uses_margin, is_real) {
            (true, true) => Learner::Svr(SvrParams { c: value, epsilon: 0.1 }),
            (true, false) => Learner::Svm(SvmParams { c: value }),
            (false, true) => Learner::Ridge(RidgeParams { ridge: 1.0 / value }),
            (false, false) => Learner::Perceptron(PerceptronParams { epochs: 1 + value.sqrt() as usize, ..Default::default() }),
        };
        let kernels = [Kernel::Rbf { gamma: 0.5 }, Kernel::Rbf { gamma: 8.0 }];
        let candidates: Vec<Candidate> = ([1.0, 30.0, 1000.0, 10.0].into_iter())
            .flat_map(|value| kernels.clone().map(|kernel| Candidate { kernel, params: make_learner(value).into() }))
            .collect();
        let folds = Folds::stratify(&dataset, 4, seed).unwrap();
        let search = run_search(&dataset, &folds, &candidates);
        // Two solutions within the solver's tolerance can differ at one point of the 60, or by 1% in RMSE.
        for (index, candidate) in candidates.iter().enumerate() {
            let expected = compute_reference_mean(&dataset, &folds, candidate);
            let tolerance = if !uses_margin { 1e-9 } else if is_real { 0.01 * expected } else { 1.1 / 60.0 };
            let actual = search.compute_mean(index).unwrap();
            prop_assert!((actual - expected).abs() <= tolerance, "{candidate:?}: {actual} is not {expected}");
        }
        let means = (0..candidates.len()).map(|index| search.compute_mean(index).unwrap());
        let expected_best = means.reduce(if is_real { f64::min } else { f64::max }).unwrap();
        prop_assert!((search.compute_mean(search.find_best().unwrap()).unwrap() - expected_best).abs() < 1e-9);
    }

    #[test]
    fn the_roc_area_counts_correctly_ranked_pairs((scores, is_positive) in generate_scored_labels()) {
        let select = |label| scores.iter().zip(&is_positive).filter(move |pair| *pair.1 == label).map(|pair| *pair.0);
        let pairs = select(true).flat_map(|high| select(false).map(move |low| f64::from(high > low) + f64::from(high >= low)));
        let expected = pairs.clone().sum::<f64>() / (2 * pairs.count()) as f64;
        let curve = RocCurve::new(&scores, &is_positive).unwrap();
        prop_assert!((curve.compute_area() - expected).abs() < 1e-12);
        for point in curve.points() {
            let above = select(true).filter(|&score| score >= point.threshold).count();
            prop_assert_eq!(point.true_positive_rate, above as f64 / select(true).count() as f64);
        }
    }

    #[test]
    fn platt_scaling_zeroes_its_gradient_at_any_scale(
        (values, is_positive) in generate_scored_labels(),
        log_scale in -100..100,
    ) {
        let scores: Vec<f64> = values.iter().map(|value| value * 10f64.powi(log_scale)).collect();
        let scaling = PlattScaling::fit(&scores, &is_positive).unwrap();
        let count = |label| is_positive.iter().filter(|&&other| other == label).count() as f64;
        let targets = [1.0 / (count(false) + 2.0), (count(true) + 1.0) / (count(true) + 2.0)];
        let residuals = scores.iter().zip(&is_positive).map(|(&f, &y)| scaling.predict_probability(f) - targets[usize::from(y)]);
        prop_assert!(residuals.clone().sum::<f64>().abs() < 1e-5);
        prop_assert!(residuals.zip(&values).map(|(residual, value)| residual * value).sum::<f64>().abs() < 1e-4);

        let bins = scaling.compute_reliability(&scores, &is_positive, 5.try_into().unwrap());
        let positive_count: f64 = bins.iter().map(|bin| bin.positive_fraction * bin.point_count as f64).sum();
        prop_assert!((positive_count - count(true)).abs() < 1e-9);
    }
}

#[test]
fn a_failed_candidate_has_no_score_and_is_never_best() {
    let dataset = generate_dataset(Preset::Moons, 40, 1);
    let folds = Folds::stratify(&dataset, 2, 1).unwrap();
    let candidates = [Kernel::Distance, Kernel::linear(0.0)]
        .map(|kernel| Candidate { kernel, params: Learner::Svm(SvmParams::default()).into() });
    let search = run_search(&dataset, &folds, &candidates);
    assert_eq!((search.compute_mean(0), search.find_best()), (None, Some(1)));
    let result =
        Scheduler::block_on(async |s| cross_validate(&dataset.into(), &folds, &candidates[0], s).await);
    assert!(matches!(result, Err(Error::NotPositiveSemiDefinite(_))));
}

#[test]
fn impossible_folds_and_curves_are_errors() {
    let points = Matrix::new(1, vec![0.0, 1.0, 2.0, 3.0, 4.0]);
    let dataset = Dataset::new(points, Targets::Binary(vec![-1.0, -1.0, -1.0, 1.0, 1.0])).unwrap();
    let expected = SelectionError::TooManyFolds { fold_count: 3, point_count: 2, class: Some(1) };
    assert_eq!(Folds::stratify(&dataset, 3, 1), Err(expected.into()));
    let assign = |assignments: &[usize]| Folds::from_assignments(&dataset, assignments).unwrap_err();
    assert_eq!(assign(&[0; 5]), SelectionError::TooFewFolds { fold_count: 1 }.into());
    assert_eq!(assign(&[0, 2, 0, 2, 0]), SelectionError::EmptyFold { fold: 1 }.into());
    assert!(matches!(assign(&[0, 1]), Error::LengthMismatch { .. }));
    assert!(matches!(assign(&[0, 1, 0, 1, usize::MAX]), Error::IndexOutOfRange { .. }));
    let expected = SelectionError::MissingClass { negative_count: 0, positive_count: 1 };
    assert_eq!(RocCurve::new(&[1.0], &[true]), Err(expected.into()));
}
