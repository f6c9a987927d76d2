//! The lift: its shading is the model's, and its 3-D coordinates are a projection of feature space.

use crate::harness::{
    Screen, assert_justified, build_requests, compute_view, fake_clock, fit, fit_if_possible,
    flatten_numbers, max_abs, parse_scene,
};
use crate::reference_impl::{Data, Decision, Kernel, squared_distance};
use crate::strategies::*;
use kernel_trick::views::{ViewName, compute_trick_sequence};
use kernel_trick::{ErrorKind, LiftError, Model};
use proptest::prelude::*;
use serde_json::{Value as Json, json};

/// The three lifted coordinates of each vertex.
fn get_lifted(vertices: &Json) -> Vec<Vec<f64>> {
    flatten_numbers(vertices).chunks(5).map(|vertex| vertex[2..].to_vec()).collect()
}

/// For each pair of points, its squared distance in the view minus that in feature space, relative to R².
fn compute_distance_errors(model: &Model, space: &Json) -> Vec<f64> {
    let (kernel, points) = (Kernel::from_scene(&model.scene), Data::from_model(model).scaled_points);
    let diagonal: Vec<f64> = points.iter().map(|x| kernel.evaluate(x, x)).collect();
    let (lifted, squared_radius) = (get_lifted(&space["points"]), max_abs(&diagonal).max(1e-300));
    let pairs = (0..points.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    let compute_error = |(i, j): (usize, usize)| {
        let expected = diagonal[i] + diagonal[j] - 2.0 * kernel.evaluate(&points[i], &points[j]);
        (squared_distance(&lifted[i], &lifted[j]) - expected) / squared_radius
    };
    pairs.map(compute_error).collect()
}

/// Without a hyperplane, the terms of w must cancel, or be negligible beside the bias.
fn assert_missing_hyperplane_is_justified(model: &Model, link: &str) {
    let (kernel, points) = (Kernel::from_scene(&model.scene), Data::from_model(model).scaled_points);
    let terms = || points.iter().zip(&model.alpha);
    let scores: Vec<f64> =
        points.iter().map(|x| terms().map(|(y, alpha)| alpha * kernel.evaluate(x, y)).sum()).collect();
    let squared_norm: f64 = scores.iter().zip(&model.alpha).map(|(score, alpha)| score * alpha).sum();
    let uncancelled_norm: f64 = terms().map(|(x, alpha)| alpha.abs() * kernel.evaluate(x, x).sqrt()).sum();
    let is_constant = max_abs(&scores) <= 1e-8 * model.bias.abs();
    assert!(
        is_constant || squared_norm <= 1e-8 * uncancelled_norm.powi(2),
        "‖w‖² = {squared_norm:e}: {link}"
    );
}

proptest! {
    #![proptest_config(config(1.0))]

    #[test]
    fn no_distance_exceeds_that_in_feature_space(
        data in prop_oneof![
            join![data(30), learner()],
            join![classification_data(30), learner()],
            join![regression_data(30), regression_learner()],
        ],
        kernel in join![psd_kernel(), psd_hyperparameters()],
        lift in one_of(&["space", "space", "components", "pca"]),
    ) {
        let link = format!("{data}&{kernel}&lift={lift}");
        let model = fit_if_possible(&link);
        prop_assume!(model.is_some());
        let model = model.unwrap();
        let space = match compute_view(&link, ViewName::Space) {
            Ok(space) => space,
            Err(error) => {
                assert_justified(&link, &error);
                return Ok(());
            }
        };
        let max_error = compute_distance_errors(&model, &space).into_iter().fold(0.0, f64::max);
        prop_assert!(max_error < 1e-6, "{max_error:e}: {link}");

        if let Some(weight_norm) = space["weightNorm"].as_f64() {
            let decision = Decision::from_model(&model);
            for (point, lifted) in Data::from_model(&model).points.iter().zip(get_lifted(&space["points"])) {
                let (actual, expected) = (lifted[2] * weight_norm, decision.evaluate(point));
                // The vectorized exp flushes subnormal results to 0.
                let tolerance = decision.estimate_error(point) + 1e-9 * expected.abs() + f64::MIN_POSITIVE;
                prop_assert!((actual - expected).abs() <= tolerance, "{actual} ≠ {expected}: {link}");
            }
        } else if lift == "space" {
            assert_missing_hyperplane_is_justified(&model, &link);
        }
    }

    #[test]
    fn distances_are_exact_in_three_dimensions(
        link in join![preset(100), one_of(&["kernel=linear", "kernel=polynomial&coef0=0"]), learner()],
    ) {
        let link = format!("{link}&lift=space");
        let model = fit_if_possible(&link);
        prop_assume!(model.is_some());
        let (model, space) = (model.unwrap(), compute_view(&link, ViewName::Space).unwrap());
        if space["weightNorm"].is_null() {
            assert_missing_hyperplane_is_justified(&model, &link);
        } else {
            let max_error = max_abs(&compute_distance_errors(&model, &space));
            prop_assert!(max_error < 1e-6, "{max_error:e}: {link}");
        }
    }
}

proptest! {
    #![proptest_config(config(0.25))]

    #[test]
    fn the_shading_has_the_sign_of_the_mean_over_reflections(
        link in join![
            preset(60),
            one_of(&["kernel=rbf", "kernel=polynomial", "kernel=polynomial&degree=5"]),
            one_of(&["", "standardize", "learner=svm", "learner=gp"]),
        ],
    ) {
        let (model, shading) = (fit(&link), compute_view(&link, ViewName::Shading).unwrap());
        prop_assume!(!shading.is_null());
        let (kernel, points) = (Kernel::from_scene(&model.scene), Data::from_model(&model).scaled_points);
        let evaluate = |x: &[f64]| {
            model.bias + points.iter().zip(&model.alpha).map(|(y, alpha)| alpha * kernel.evaluate(x, y)).sum::<f64>()
        };
        let [left, right, bottom, top] = ["left", "right", "bottom", "top"].map(|edge| shading["bounds"][edge].as_f64().unwrap());
        let (side, shades) = (shading["grid"]["side"].as_u64().unwrap() as usize, flatten_numbers(&shading["grid"]["shades"]));
        let mut cells = Vec::new();
        for index in (0..side * side).step_by(13) {
            let u = left + (right - left) * ((index % side) as f64 + 0.5) / side as f64;
            let v = top - (top - bottom) * ((index / side) as f64 + 0.5) / side as f64;
            if u >= 0.0 && v >= 0.0 {
                let reflections = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
                cells.push((shades[index], reflections.map(|[a, b]| evaluate(&[a * u.sqrt(), b * v.sqrt()]))));
            }
        }
        let scale = cells.iter().map(|(_, values)| max_abs(values)).fold(0.0, f64::max);
        for (shade, values) in cells {
            let mean = values.iter().sum::<f64>() / 4.0;
            prop_assert!(mean.abs() < 0.01 * scale || shade * mean > 0.0, "shade {shade}, mean {mean}: {link}");
        }
    }
}

#[test]
fn at_degree_two_the_zero_line_is_that_of_the_squared_terms() {
    let link = "kernel=polynomial";
    let (model, shading) = (fit(link), compute_view(link, ViewName::Shading).unwrap());
    // In Σ alpha (x·y + 1)², the coefficient of 1 is Σ alpha, and that of xₖ² is Σ alpha yₖ².
    let points = Data::from_model(&model).points;
    let [a, b] =
        [0, 1].map(|k| points.iter().zip(&model.alpha).map(|(y, alpha)| alpha * y[k] * y[k]).sum::<f64>());
    let constant: f64 = model.alpha.iter().sum();
    assert_eq!(shading["zeroLines"].as_array().unwrap().len(), 1);
    for position in flatten_numbers(&shading["zeroLines"]).chunks(2) {
        let distance = (a * position[0] + b * position[1] + constant) / a.hypot(b);
        assert!(distance.abs() < 1e-3, "{distance:e}");
    }
    assert_eq!(shading["accuracy"], 1.0);
}

#[test]
fn on_the_parabola_the_zero_line_is_that_of_the_model() {
    // f(x) = 2x² − 1
    let shading =
        compute_view("points=[[-1],[0],[1]]&labels=[1,-1,1]&kernel=polynomial", ViewName::Shading).unwrap();
    let line = flatten_numbers(&shading["zeroLines"]);
    let above_parabola: Vec<_> =
        line.chunks(2).filter(|position| position[1] > position[0].powi(2) + 0.02).collect();
    assert!(!above_parabola.is_empty());
    assert!(above_parabola.iter().all(|position| (position[1] - 0.5).abs() < 5e-3), "{above_parabola:?}");
}

#[test]
fn the_paraboloid_has_its_own_axes_and_plane() {
    let link = "kernel=phi&phi=(x1, x2, x1^2 + x2^2)&learner=svm&lift=phi";
    let (data, space) = (Data::from_model(&fit(link)), compute_view(link, ViewName::Space).unwrap());
    let (normal, offset) =
        (flatten_numbers(&space["plane"]["normal"]), space["plane"]["offset"].as_f64().unwrap());
    let get_score = |position: &[f64]| (0..3).map(|axis| normal[axis] * position[axis]).sum::<f64>() - offset;
    for ((x, label), lifted) in data.points.iter().zip(data.targets).zip(get_lifted(&space["points"])) {
        assert!(squared_distance(&lifted, &[x[0], x[1], x[0] * x[0] + x[1] * x[1]]) < 1e-24);
        assert!(get_score(&lifted) * label > 0.0);
    }
    let (vertices, boundary) =
        (get_lifted(&space["mesh"]["vertices"]), flatten_numbers(&space["mesh"]["boundary"]));
    assert!(
        !boundary.is_empty()
            && boundary.iter().all(|&index| get_score(&vertices[index as usize]).abs() < 1e-9)
    );
}

#[test]
fn flat_kernel_pca_of_the_linear_kernel_is_plain_pca() {
    let link = "points=[[-3,1],[3,1],[0,0],[0,2]]&labels=[1,1,-1,-1]&kernel=linear&lift=pca";
    let lifted = get_lifted(&compute_view(link, ViewName::Space).unwrap()["points"]);
    let magnitudes: Vec<f64> = lifted.iter().flatten().map(|value| value.abs()).collect();
    assert!(
        squared_distance(&magnitudes, &[3.0, 0.0, 0.0, 3.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0]) < 1e-18
    );
}

#[test]
fn the_view_does_not_depend_on_earlier_scenes() {
    let (mut engine, mut screen) = (kernel_trick::engine::Engine::new(fake_clock), Screen::default());
    for link in ["lift=space", "lift=space&preset=xor", "lift=space&preset=xor&kernel=polynomial"] {
        engine.submit_request(parse_scene(link), build_requests(&[ViewName::Space]));
        while screen.apply_update(engine.run_time_slice(f64::INFINITY)) {}
        assert!(screen.views[&ViewName::Space] == compute_view(link, ViewName::Space), "{link}");
    }
}

#[test]
fn a_lift_that_cannot_be_drawn_says_why() {
    let get_error = |link| match compute_view(link, ViewName::Space).unwrap_err().kind() {
        ErrorKind::Lift(error) => error.clone(),
        other => panic!("{link}: {other:?}"),
    };
    assert!(matches!(get_error("lift=space&kernel=distance"), LiftError::NoFeatureSpace(_)));
    assert_eq!(get_error("lift=surface&dimensions=3"), LiftError::SurfaceFeatureCount { feature_count: 3 });
    assert_eq!(get_error("lift=phi&phi=x1"), LiftError::PhiEntryCount { entry_count: 1 });
    assert!(matches!(get_error("lift=phi&phi=(sqrt(x1), x2)"), LiftError::NonFinitePhi { .. }));
}

#[test]
fn in_the_trick_every_line_fails_and_the_plane_separates() {
    let sequence = json!(compute_trick_sequence().unwrap());
    let accuracies =
        sequence["attempts"].as_array().unwrap().iter().map(|attempt| attempt["accuracy"].as_f64().unwrap());
    assert!(accuracies.fold(0.0, f64::max) < 0.8);
    let (normal, offset) =
        (flatten_numbers(&sequence["plane"]["normal"]), sequence["plane"]["offset"].as_f64().unwrap());
    for (lifted, label) in get_lifted(&sequence["points"]).iter().zip(flatten_numbers(&sequence["labels"])) {
        assert!(label * ((0..3).map(|axis| normal[axis] * lifted[axis]).sum::<f64>() - offset) > 0.0);
    }
}
