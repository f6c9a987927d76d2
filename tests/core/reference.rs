//! The results of numpy, scipy and scikit-learn. The scripts in `tests/reference/` write them.

use crate::harness::{flatten_numbers, max_abs};
use crate::reference_impl::Data;
use kernel_trick::scene::Value;
use kernel_trick::{Matrix, Scene, Stop};
use serde_json::{Value as Json, json};

/// Each case of `group` with its scene.
pub fn load_cases(group: &str) -> Vec<(Json, Scene)> {
    let files = [include_str!("../reference/cases.json"), include_str!("../reference/models.json")];
    let cases = files
        .iter()
        .find_map(|text| serde_json::from_str::<Json>(text).unwrap().get(group).cloned())
        .unwrap();
    let add_scene = |case: &Json| {
        let entries =
            case["scene"].as_object().unwrap().iter().map(|(key, value)| (key, Value::from(value.clone())));
        (case.clone(), Scene::new(&entries.collect::<Vec<_>>()).unwrap())
    };
    cases.as_array().unwrap().iter().map(add_scene).collect()
}

fn read_points(rows: &Json) -> Option<Matrix> {
    Some(Matrix::from_rows(&rows.as_array()?.iter().map(flatten_numbers).collect::<Vec<_>>()).unwrap())
}

/// A value may be off by the case's tolerance times the largest expected absolute value in its list.
#[track_caller]
fn assert_close(case: &Json, actual: &[f64], expected: &Json) {
    let expected = flatten_numbers(expected);
    let tolerance = case["tolerance"].as_f64().unwrap() * max_abs(&expected);
    let is_close = actual.len() == expected.len()
        && actual.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close, "{}: {actual:?}, expected {expected:?}", case["name"]);
}

#[track_caller]
fn assert_fields_match(case: &Json, actual: &Json, expected: &Json) {
    assert_eq!(actual.is_null(), expected.is_null(), "{}", case["name"]);
    for (key, expected) in expected.as_object().into_iter().flatten() {
        match key.as_str() {
            "counts" | "mistakes" | "stop" | "rank" | "verdict" => {
                assert_eq!(&actual[key], expected, "{}", case["name"])
            }
            _ => assert_close(case, &flatten_numbers(&actual[key]), expected),
        }
    }
}

#[test]
fn fit_matches() {
    for (case, scene) in load_cases("fit") {
        let model = kernel_trick::fit(&scene).unwrap();
        assert_fields_match(&case, &json!(model), &case["expect"]);
        let scores = model.decision.evaluate(&read_points(&case["decide"]["points"]).unwrap()).unwrap();
        assert_close(&case, &scores, &case["decide"]["values"]);
    }
}

#[test]
fn spectrum_matches() {
    for (case, scene) in load_cases("spectrum") {
        let spectrum = kernel_trick::spectrum(&scene, read_points(&case["points"]).as_ref()).unwrap();
        assert_fields_match(&case, &json!(spectrum), &case["expect"]);
    }
}

#[test]
fn margin_matches() {
    for (case, scene) in load_cases("margin") {
        assert_fields_match(&case, &json!(kernel_trick::margin(&scene).unwrap()), &case["expect"]);
    }
}

#[test]
fn components_match_up_to_sign() {
    for (case, scene) in load_cases("components") {
        let k = case["k"].as_u64().unwrap() as usize;
        let (mut actual, expected) =
            (kernel_trick::components(&scene, k).unwrap().concat(), flatten_numbers(&case["expect"]));
        for column in 0..k {
            let product: f64 = actual.iter().zip(&expected).skip(column).step_by(k).map(|(a, b)| a * b).sum();
            actual.iter_mut().skip(column).step_by(k).for_each(|value| *value *= product.signum());
        }
        assert_close(&case, &actual, &case["expect"]);
    }
}

#[test]
fn the_svm_reaches_the_optimum_on_raw_units() {
    for (case, scene) in load_cases("svmOptimum") {
        let (model, expected) = (kernel_trick::fit(&scene).unwrap(), &case["expected"]);
        let data = Data::from_model(&model);
        let scores = model.decision.evaluate(model.dataset().points()).unwrap();
        let loss: f64 = scores.iter().zip(&data.targets).map(|(f, y)| (1.0 - y * f).max(0.0)).sum();
        let c = scene.get_number(kernel_trick::scene::Key::C);
        let objective = model.weight_norm.unwrap().powi(2) / 2.0 + c * loss;
        let relative_error = objective / expected["objective"].as_f64().unwrap() - 1.0;
        assert!(relative_error.abs() < 1e-3, "{}: {relative_error}", case["name"]);
        assert_eq!(
            (model.stop, model.accuracy),
            (Stop::Converged, expected["accuracy"].as_f64()),
            "{}",
            case["name"]
        );
    }
}

#[test]
fn eigenfunctions_match() {
    for (case, scene) in load_cases("eigenfunctions") {
        let actual =
            kernel_trick::compute_eigenfunctions(&scene, case["count"].as_u64().unwrap() as usize).unwrap();
        assert_fields_match(&case, &json!(actual), &case["expected"]);
    }
}

#[test]
fn regression_matches() {
    for (case, scene) in load_cases("regression") {
        let model = kernel_trick::fit(&scene).unwrap();
        let (points, mut actual) = (model.dataset().points(), json!(model));
        actual["predictions"] = json!(model.fitted.predict(points).unwrap());
        actual["variances"] = json!(kernel_trick::predict_variance(&scene, points).ok());
        assert_fields_match(&case, &actual, &case["expected"]);
        assert_eq!(model.accuracy, None);
    }
}

#[test]
fn predictions_match_for_many_features_and_classes() {
    for (case, scene) in load_cases("prediction") {
        let (model, expected) =
            (kernel_trick::fit(&scene).unwrap(), flatten_numbers(&case["expected"]["predictions"]));
        let actual = model.fitted.predict(model.dataset().points()).unwrap();
        let mismatch_count = actual.iter().zip(&expected).filter(|(a, b)| a != b).count() as f64;
        assert!(
            mismatch_count <= case["mismatchShare"].as_f64().unwrap() * expected.len() as f64,
            "{}",
            case["name"]
        );
        let difference =
            model.holdout_accuracy.unwrap() - case["expected"]["holdoutAccuracy"].as_f64().unwrap();
        assert!(difference.abs() <= mismatch_count / model.dataset().holdout_indices().len() as f64 + 1e-15);
    }
}
