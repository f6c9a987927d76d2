//! The SVM's numbers and model selection, against cvxpy, scikit-learn and hand calculation.

use crate::harness::{Screen, build_requests, compute_view, fake_clock, fit, flatten_numbers, parse_scene};
use crate::reference::load_cases;
use kernel_trick::engine::Engine;
use kernel_trick::scene::Value;
use kernel_trick::selection::{FitStatus, FoldChoice, compute_calibration, cross_validate, search_grid};
use kernel_trick::views::ViewName;
use kernel_trick::{Result, Stop};
use serde_json::{Value as Json, json};

/// The closest points of the two classes are (1, 1) and (2, 3), so w = (0.4, 0.8), b = −2.2 and each α = 0.4.
const TEXTBOOK: &str = "points=[[1,1],[0,0.5],[2,3],[4,3]]&labels=[-1,-1,1,1]&learner=svm&kernel=linear";

#[track_caller]
fn assert_near(actual: &Json, expected: &Json, tolerance: f64) {
    let (actual, expected) = (flatten_numbers(actual), flatten_numbers(expected));
    let is_near = actual.len() == expected.len()
        && actual.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{actual:?}, expected {expected:?}");
}

fn select_field(items: &Json, name: &str) -> Json {
    items.as_array().unwrap().iter().map(|item| item[name].clone()).collect()
}

#[test]
fn the_svm_converges_where_the_kernel_spans_ten_decades() {
    let model = fit("preset=moons&flip=0.05&kernel=polynomial&degree=3&gamma=1000&learner=svm");
    assert_eq!((model.stop, model.accuracy), (Stop::Converged, Some(0.95)));
}

#[test]
fn cross_validation_and_grids_match_scikit_learn() {
    for (case, scene) in load_cases("grid") {
        let folds = FoldChoice::Assignments(
            flatten_numbers(&case["folds"]).iter().map(|&fold| fold as usize).collect(),
        );
        let (expected, tolerance) = (&case["expected"], case["tolerance"].as_f64().unwrap());
        assert_near(
            &json!(cross_validate(&scene, &folds).unwrap().scores),
            &expected["foldScores"],
            tolerance,
        );
        let keys = ["gamma", if scene.is_regression() { "ridge" } else { "c" }];
        let grid = keys.map(|key| (key, Value::list(flatten_numbers(&case["grid"][key]))));
        let result = json!(search_grid(&scene, &grid, &folds).unwrap());
        assert_near(&result["scores"], &expected["scores"], tolerance);

        let sign = if scene.is_regression() { -1.0 } else { 1.0 };
        let scores = flatten_numbers(&expected["scores"]);
        let best =
            (0..scores.len()).max_by(|&a, &b| (sign * scores[a]).total_cmp(&(sign * scores[b]))).unwrap();
        let row_length = grid[1].1.as_list().len();
        let expected_best =
            json!([case["grid"][keys[0]][best / row_length], case["grid"][keys[1]][best % row_length]]);
        assert_near(&json!(keys.map(|key| &result["best"][key])), &expected_best, 0.0);
    }
}

#[test]
fn calibration_matches_scikit_learn() {
    for (case, scene) in load_cases("calibration") {
        let model = kernel_trick::fit(&scene).unwrap();
        let calibration = json!(compute_calibration(&scene, model.fitted.predictor()).unwrap());
        for (key, expected) in case["expected"].as_object().unwrap() {
            assert_near(&calibration[key], expected, case["tolerance"].as_f64().unwrap());
        }
    }
}

#[test]
fn held_out_points_do_not_affect_cross_validation() {
    let compute_scores = |last_point: &str, last_label: i8| {
        let link = format!(
            "points=[[0],[1],[2],[3],[4],[5],[6],[7],{last_point}]&labels=[-1,-1,1,-1,1,1,-1,1,{last_label}]\
             &holdout=[8]&standardize&learner=svm&c=10"
        );
        cross_validate(&parse_scene(&link), &FoldChoice::Count(4)).unwrap().scores
    };
    assert_eq!(compute_scores("[3]", 1), compute_scores("[1000]", -1));
}

#[test]
fn invalid_requests_name_their_cause() {
    #[track_caller]
    fn assert_error<T>(result: Result<T>, key: &str, phrase: &str) {
        let error = result.err().unwrap();
        assert!(error.key() == key && error.to_string().contains(phrase), "{}: {error}", error.key());
    }
    let (scene, folds) = (parse_scene("n=8&learner=svm"), FoldChoice::Count(2));
    let list = |count: usize| Value::list(1..=count);
    assert_error(cross_validate(&scene, &FoldChoice::Count(5)), "folds", "smallest class has only 4");
    assert_error(search_grid(&scene, &[("c", list(2))], &folds), "grid", "two keys");
    assert_error(search_grid(&scene, &[("c", list(2)), ("n", list(2))], &folds), "grid", "“n”");
    assert_error(search_grid(&scene, &[("c", list(2)), ("gamma", list(0))], &folds), "grid", "at least one");
    assert_error(search_grid(&scene, &[("c", list(51)), ("gamma", list(50))], &folds), "grid", "2550");
    assert_error(search_grid(&scene, &[("c", Value::list([-1.0])), ("gamma", list(1))], &folds), "c", "-1");
    let distance = parse_scene("kernel=distance&learner=svm");
    assert_error(
        search_grid(&distance, &[("c", list(2)), ("gamma", list(2))], &folds),
        "kernel",
        "not a kernel",
    );
    for (link, key) in [
        ("n=20", "holdout"),
        ("holdout=[0]", "holdout"),
        ("preset=sine", "targets"),
        ("preset=pinwheel", "labels"),
    ] {
        let model = fit(link);
        assert_error(compute_calibration(&model.scene, model.fitted.predictor()), key, "ROC");
    }
    assert_error(compute_view(TEXTBOOK, ViewName::Grid), "grid", "only c");
}

#[test]
fn the_weights_are_those_of_a_hand_calculation() {
    let view = compute_view(&format!("{TEXTBOOK}&c=1e9"), ViewName::Weights).unwrap();
    let numbers =
        json!([view["linear"]["weights"], view["linear"]["bias"], view["marginWidth"], view["objective"]]);
    assert_near(&numbers, &json!([0.4, 0.8, -2.2, 5f64.sqrt(), 0.4]), 1e-9);
    assert_near(&select_field(&view["points"], "alpha"), &json!([0.4, 0, 0.4, 0]), 1e-9);

    // With two points and C = 0.1, both α are at C. So w = 0.2, and by symmetry each slack is 0.8.
    let view =
        compute_view("points=[[-1],[1]]&labels=[-1,1]&learner=svm&kernel=linear&c=0.1", ViewName::Weights)
            .unwrap();
    assert_near(
        &json!([select_field(&view["points"], "slack"), view["objective"]]),
        &json!([0.8, 0.8, 0.18]),
        1e-9,
    );
    assert_eq!(select_field(&view["points"], "isAtBound"), json!([true, true]));

    // XOR on the corners of a square gives f = x₁x₂, with each α = 1/8.
    let xor = "points=[[1,1],[-1,-1],[1,-1],[-1,1]]&labels=[1,1,-1,-1]&learner=svm&kernel=polynomial";
    let view = compute_view(xor, ViewName::Weights).unwrap();
    assert_eq!(select_field(&view["expansion"], "powers"), json!([[1, 1]]));
    assert_near(&select_field(&view["points"], "alpha"), &json!([0.125, 0.125, 0.125, 0.125]), 1e-9);

    // The SVR's flattest line within 0.5 of (10, 0) and (30, 5) is 0.2 x − 1.5, whatever the scaling.
    let svr = "points=[[10],[30]]&targets=[0,5]&learner=svr&kernel=linear&epsilon=0.5&c=100&standardize";
    let linear = &compute_view(svr, ViewName::Weights).unwrap()["unscaledLinear"];
    assert_near(&json!([linear["weights"], linear["bias"]]), &json!([0.2, -1.5]), 1e-9);
}

#[test]
fn a_sweep_varies_a_hyperparameter_that_the_model_has() {
    for (link, expected) in [
        ("kernel=formula&formula=x.y&learner=svm", "c"),
        ("kernel=linear&learner=svm&sweep=gamma", "c"),
        ("kernel=distance", "epochs"),
        ("preset=sine&learner=svr&sweep=epsilon", "epsilon"),
    ] {
        assert_eq!(
            compute_view(&format!("n=12&{link}"), ViewName::Sweep).unwrap()["key"],
            expected,
            "{link}"
        );
    }
}

#[test]
fn each_trial_of_a_sweep_is_a_fit_at_its_value() {
    for link in
        ["preset=sine&n=30&holdout=0.3&folds=3", "preset=pinwheel&n=45&learner=svm&holdout=0.3&folds=3"]
    {
        let view = compute_view(link, ViewName::Sweep).unwrap();
        for trial in view["trials"].as_array().unwrap() {
            let model = fit(&format!("{link}&gamma={}", trial["value"]));
            let mean = cross_validate(&model.scene, &FoldChoice::Count(3)).unwrap().mean;
            let expected =
                json!([model.accuracy.or(model.rmse), model.holdout_accuracy.or(model.holdout_rmse), mean]);
            assert_eq!(json!([trial["training"], trial["holdout"], trial["validation"]]), expected);
        }
    }
}

#[test]
fn a_fit_that_fails_or_does_not_converge_has_no_score() {
    let link = "n=80&flip=0.4&kernel=polynomial&gamma=1000&learner=svm&folds=2";
    let [sweep, grid] = [ViewName::Sweep, ViewName::Grid].map(|name| compute_view(link, name).unwrap());
    for (items, score) in [(&sweep["trials"], "training"), (&grid["cells"], "score")] {
        let items = items.as_array().unwrap();
        let is_converged = |item: &Json| item["status"] == json!(FitStatus::Converged);
        assert!(items.iter().any(is_converged) && !items.iter().all(is_converged));
        assert!(items.iter().all(|item| item[score].is_number() == is_converged(item)));
    }
}

#[test]
fn an_interrupted_grid_continues_to_the_same_result() {
    let link = "preset=moons&n=120&noise=0.3&learner=svm";
    let (mut engine, mut screen, mut done_counts) = (Engine::new(fake_clock), Screen::default(), Vec::new());
    // Each request sets one of the grid's own keys, as a click on it does, and gets more time than the last.
    for c in 1.. {
        engine.submit_request(parse_scene(&format!("{link}&c={c}")), build_requests(&[ViewName::Grid]));
        let is_running = (0..c).all(|_| screen.apply_update(engine.run_time_slice(0.0)));
        if let Some(Ok(view)) = screen.views.get(&ViewName::Grid) {
            let cells = view["cells"].as_array().unwrap();
            done_counts.push(cells.iter().filter(|cell| !cell["status"].is_null()).count());
        }
        if !is_running {
            break;
        }
    }
    assert!(
        done_counts.is_sorted() && done_counts.iter().any(|count| (1..169).contains(count)),
        "{done_counts:?}"
    );
    assert_eq!(screen.views[&ViewName::Grid], compute_view(link, ViewName::Grid));
}
