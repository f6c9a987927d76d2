//! Every learner against the conditions that define its result, and the results against each other.

use crate::harness::{compute_view, fit, fit_if_possible, max_abs, parse_scene};
use crate::reference_impl::{Data, Decision, Kernel};
use crate::strategies::{self, BINARY_PRESETS, REGRESSION_PRESETS, config, entry, join, log_uniform, one_of};
use kernel_trick::views::{Summary, ViewName};
use kernel_trick::{Model, Stop, restore_predictor};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

fn list_weights(model: &Model) -> Vec<(Vec<f64>, f64)> {
    match &model.models {
        Some(models) => models.iter().map(|model| (model.alpha.clone(), model.bias)).collect(),
        None => vec![(model.alpha.clone(), model.bias)],
    }
}

proptest! {
    #![proptest_config(config(0.5))]

    #[test]
    fn the_svm_meets_its_optimality_conditions(
        data in select(&[20, 80, 80, 800]).prop_flat_map(strategies::preset),
        keys in join![strategies::psd_kernel(), entry("dimensions", select(&[2, 2, 6]))],
        c in log_uniform(0.01, 100.0),
    ) {
        let model = fit(&format!("{data}&{keys}&learner=svm&c={c}"));
        let (data, decision) = (Data::from_model(&model), Decision::from_model(&model));
        prop_assert!(model.stop == Stop::Converged && model.alpha.iter().sum::<f64>().abs() < 1e-9 * c);
        for ((point, y), alpha) in data.points.iter().zip(&data.targets).zip(&model.alpha) {
            let (margin, weight) = (y * decision.evaluate(point), y * alpha);
            prop_assert!((0.0..=c).contains(&weight));
            prop_assert!((weight == c || margin > 0.999) && (weight == 0.0 || margin < 1.001));
        }
    }

    #[test]
    fn svr_meets_its_optimality_conditions(
        link in join![strategies::preset_from(REGRESSION_PRESETS, 80), strategies::psd_kernel()],
        c in log_uniform(0.01, 100.0),
        epsilon in select(&[0.1, 0.0, 0.5]),
    ) {
        let model = fit(&format!("{link}&learner=svr&c={c}&epsilon={epsilon}"));
        let (data, decision) = (Data::from_model(&model), Decision::from_model(&model));
        prop_assert!(model.stop == Stop::Converged && model.alpha.iter().sum::<f64>().abs() < 1e-9 * c);
        for ((point, y), &alpha) in data.points.iter().zip(&data.targets).zip(&model.alpha) {
            let residual = y - decision.evaluate(point);
            prop_assert!(alpha.abs() <= c);
            prop_assert!(alpha.abs() == c || residual.abs() < epsilon + 1e-3, "{alpha}, {residual}");
            prop_assert!(alpha == 0.0 || alpha.signum() * residual > epsilon - 1e-3, "{alpha}, {residual}");
        }
    }

    #[test]
    fn ridge_and_the_gaussian_process_solve_their_system(
        link in join![
            prop_oneof![strategies::preset_from(BINARY_PRESETS, 80), strategies::preset_from(REGRESSION_PRESETS, 80)],
            strategies::psd_kernel(),
            one_of(&["learner=ridge", "learner=gp"]),
        ],
        ridge in log_uniform(1e-4, 100.0),
    ) {
        let model = fit(&format!("{link}&ridge={ridge}&holdout=0.2"));
        let (data, decision) = (Data::from_model(&model), Decision::from_model(&model));
        for &i in &data.training_indices {
            prop_assert!((decision.evaluate(&data.points[i]) + ridge * model.alpha[i] - data.targets[i]).abs() < 1e-7);
        }
    }

    #[test]
    fn the_weight_norm_is_that_of_the_gram_form(
        link in join![strategies::preset(30), strategies::psd_kernel(), one_of(&["", "learner=svm", "learner=gp"])],
    ) {
        let model = fit(&link);
        let (points, kernel) = (Data::from_model(&model).scaled_points, Kernel::from_scene(&model.scene));
        let terms = || points.iter().zip(&model.alpha);
        let products: Vec<f64> = terms().flat_map(|(x, a)| terms().map(|(y, b)| *a * b * kernel.evaluate(x, y))).collect();
        let difference = model.weight_norm.unwrap().powi(2) - products.iter().sum::<f64>();
        prop_assert!(difference.abs() <= 1e-11 * max_abs(&products));
    }
}

proptest! {
    #![proptest_config(config(2.0))]

    #[test]
    fn a_models_scene_gives_the_same_model(link in strategies::scene(20)) {
        let Some(model) = fit_if_possible(&link) else { return Err(TestCaseError::reject("no model")) };
        prop_assert_eq!(json!(fit(&model.scene.to_link())), json!(model));
    }

    #[test]
    fn predict_the_accuracy_and_the_confusion_matrix_agree(link in strategies::scene(20)) {
        let Some(model) = fit_if_possible(&link) else { return Err(TestCaseError::reject("no model")) };
        let (data, summary) = (Data::from_model(&model), Summary::from_model(&model));
        let predictor = restore_predictor(&model.scene, &list_weights(&model)).unwrap();
        let predictions = predictor.predict(model.dataset().points()).unwrap();
        let indices = &data.training_indices;
        if model.scene.is_regression() {
            let squared_error: f64 = indices.iter().map(|&i| (predictions[i] - data.targets[i]).powi(2)).sum();
            let expected = (squared_error / indices.len() as f64).sqrt();
            let tolerance = 1e-6 * max_abs(&data.targets);
            prop_assert!(model.rmse.map_or(indices.is_empty(), |rmse| (rmse - expected).abs() <= tolerance));
        } else {
            let correct_count = indices.iter().filter(|&&i| predictions[i] == data.targets[i]).count();
            let trace: usize = summary.confusion[0].iter().enumerate().map(|(class, row)| row[class]).sum();
            prop_assert_eq!(&predictions, &summary.predictions);
            prop_assert_eq!(model.accuracy, (!indices.is_empty()).then(|| correct_count as f64 / indices.len() as f64));
            prop_assert_eq!(trace, correct_count);
            prop_assert_eq!(summary.confusion.concat().concat().iter().sum::<usize>(), data.points.len());
        }
    }
}

#[test]
fn submodel_selects_a_binary_model() {
    let whole = fit("preset=pinwheel&learner=svm");
    let models = whole.models.unwrap();
    let pairs: Vec<_> = models.iter().map(|model| (model.positive_class, model.negative_class)).collect();
    assert_eq!(pairs, [(0, Some(1)), (0, Some(2)), (1, Some(2))]);
    let selected = fit("preset=pinwheel&learner=svm&submodel=2");
    assert_eq!(
        (&selected.alpha, selected.bias, selected.accuracy),
        (&models[2].alpha, models[2].bias, whole.accuracy)
    );
}

#[test]
fn the_baseline_is_a_linear_svm_on_standardized_points_for_every_learner() {
    let data = "preset=moons&noise=0.2&holdout=0.3";
    let expected = fit(&format!("{data}&standardize&kernel=linear&learner=svm"));
    for learner in ["perceptron&epochs=1", "gp", "svm&c=1e-6"] {
        let baseline = compute_view(&format!("{data}&learner={learner}"), ViewName::Baseline).unwrap();
        assert_eq!(baseline["accuracy"].as_f64(), expected.accuracy);
        assert_eq!(baseline["holdoutAccuracy"].as_f64(), expected.holdout_accuracy);
    }
}

#[test]
fn the_regression_baseline_is_the_least_squares_line() {
    // The line is y = 1000 + 2x + 1/3, with residuals −1/3, 2/3 and −1/3.
    let baseline = compute_view("points=[[0],[1],[2]]&targets=[1000,1003,1004]", ViewName::Baseline).unwrap();
    assert!((baseline["rmse"].as_f64().unwrap() - 2f64.sqrt() / 3.0).abs() < 1e-6);
    // A plane fits these exactly, although the third feature repeats the first.
    let link = "points=[[0,0,0],[1,0,1],[0,100,0],[5,7,5],[2,2,2]]&targets=[1,3,-299,-10,-1]&holdout=[4]";
    assert!(compute_view(link, ViewName::Baseline).unwrap()["holdoutRmse"].as_f64().unwrap() < 1e-8);
    // The best line leaves sin(πx) a mean squared error of 1/2 − 3/π², which is 0.443².
    let baseline =
        compute_view("preset=sine&n=5000&learner=svr&c=1e-6&epsilon=2", ViewName::Baseline).unwrap();
    assert!((0.4..0.5).contains(&baseline["rmse"].as_f64().unwrap()));
}

#[test]
fn with_nothing_to_train_on_f_is_zero() {
    let classifiers = ["perceptron", "averaged", "svm", "gp", "ridge"].map(|learner| (learner, "labels"));
    for (learner, key) in classifiers.into_iter().chain([("svr", "targets"), ("ridge", "targets")]) {
        for data in [format!("points=[]&{key}=[]"), format!("points=[[1,2]]&{key}=[1]&holdout=[0]")] {
            let model = fit(&format!("{data}&learner={learner}"));
            assert_eq!(
                (model.decision.at([1.0, 2.0]), model.accuracy, model.rmse),
                (Ok(0.0), None, None),
                "{learner}"
            );
        }
    }
}

#[test]
fn an_svm_with_one_class_predicts_that_label() {
    for label in [-1.0, 1.0] {
        let model = fit(&format!("points=[[0],[1]]&labels=[{label},{label}]&learner=svm"));
        assert_eq!((max_abs(&model.alpha), model.bias), (0.0, label));
    }
}

#[test]
fn only_the_perceptrons_train_without_a_kernel() {
    for kernel in ["distance", "sigmoid&gamma=4&coef0=0", "formula&formula=x1*y2"] {
        assert_eq!(fit(&format!("kernel={kernel}")).weight_norm, None);
        for learner in ["svm", "gp", "ridge", "svr&preset=hills"] {
            let error =
                kernel_trick::fit(&parse_scene(&format!("learner={learner}&kernel={kernel}"))).err().unwrap();
            assert_eq!(error.key(), "kernel");
        }
    }
}

#[test]
fn the_gaussian_process_takes_2000_training_points() {
    assert_eq!(fit("learner=gp&n=2001&holdout=[0]").retained(), 2000);
    assert_eq!(kernel_trick::fit(&parse_scene("learner=gp&n=2001")).err().unwrap().key(), "learner");
}

#[test]
fn the_rmse_is_that_of_predict_where_large_terms_cancel() {
    let model = fit(
        "preset=sine&n=9&seed=630&noise=0&kernel=poly&gamma=1e6&degree=9&coef0=16909.77920738492&ridge=1",
    );
    assert_eq!(model.fitted.predictions(), model.fitted.predict(model.dataset().points()).unwrap());
}
