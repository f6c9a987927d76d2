//! Typed kernels: the grammar, its limits, and where a mistake is underlined.

use crate::harness::parse_scene;
use crate::reference_impl::{BUILT_IN, FORMULAS, Kernel};
use crate::strategies::{self, config};
use kernel_trick::{Point, Result, Scene, restore_predictor};
use proptest::prelude::*;
use proptest::sample::select;

fn build_formula_scene(formula: &str) -> Result<Scene> {
    let (points, labels) = (("points", "[[2,3]]".into()), ("labels", "[1]".into()));
    Scene::new(&[
        ("kernel", "formula".into()),
        ("formula", formula.into()),
        ("gamma", 0.5.into()),
        points,
        labels,
    ])
}

/// K(x, y), where x is the scene's only point.
fn evaluate_kernel(scene: &Scene, y: Point) -> Result<f64> {
    Ok(restore_predictor(scene, &[(vec![1.0], 0.0)])?.decisions()[0].at(y)?)
}

proptest! {
    #![proptest_config(config(1.0))]

    #[test]
    fn the_formula_of_each_built_in_kernel_gives_its_values(
        [x, y] in prop::array::uniform2([-2.0..2.0, -2.0..2.0]),
        hyperparameters in strategies::hyperparameters(),
    ) {
        let keys = format!("points=[{x:?}]&labels=[1]&{hyperparameters}");
        for (index, (formula, _)) in FORMULAS.iter().enumerate() {
            let scene = parse_scene(&format!("kernel=formula&formula={formula}&{keys}"));
            let reference = Kernel::from_scene(&scene);
            let (expected, tolerance) = (reference.evaluate(&x, &y), 4.0 * reference.estimate_error(&x, &y));
            let Ok(actual) = evaluate_kernel(&scene, y) else {
                prop_assert!(!expected.is_finite(), "{formula}");
                continue;
            };
            prop_assert!((actual - expected).abs() <= tolerance + 1e-300, "{formula}");
            if let Some(name) = BUILT_IN.get(index) {
                let built_in = evaluate_kernel(&parse_scene(&format!("kernel={name}&{keys}")), y).unwrap();
                prop_assert!((actual - built_in).abs() <= tolerance, "{name}");
            }
        }
    }
}

#[test]
fn formulas_accept_textbook_notation() {
    // At x = (2, 3) and y = (5, 7).
    let cases: &[(&[&str], f64)] = &[
        (&["x·y", "x.y", "x@y", "dot(x, y)", "x·z", "x·x'", "x1*y1 + x2*y2", "x1.y1 + x2.y2"], 31.0),
        (&["norm(x - y)", "‖x − y‖", "||x-y||", "sqrt((x-y)·(x-y))"], 5.0),
        (&["2x·y", "2(x·y)", "x·y*2", "x·y/gamma", "x·(2y)", "2*x·y"], 62.0),
        (&["-x1^2", "−x1²", "-x1**2", "-(x1)^2", "4-x1³", "-2^2"], -4.0),
        (&["2^3^2", "2**3**2", "2^3²"], 512.0),
        (&["2^-1", "x1^-1", "gamma", ".5", "5e-1", "8/4/4", "1 - 0.25 - 0.25"], 0.5),
        (&["2x1^2", "2x1²", "2^3", "2exp(0)*4", "2(1+1)^2", "degree³*coef0", "x1 x1 x1", "√2 √2 x₁²"], 8.0),
        (&["(1 + x·y)^2", "(1+x·y)²"], 1024.0),
        (&["‖x − y‖²", "norm(x-y)^2", "5‖x−y‖"], 25.0),
        (&["min(x1, y1)", "max(x1, -y1)", "abs(-x1)", "log(exp(2))", "2sin(pi/2)", "2cos(0) + tanh(0)"], 2.0),
    ];
    for (formulas, expected) in cases {
        for formula in *formulas {
            let actual = build_formula_scene(formula).and_then(|scene| evaluate_kernel(&scene, [5.0, 7.0]));
            assert!(actual.as_ref().is_ok_and(|k| (k - expected).abs() < 1e-12), "{formula}: {actual:?}");
        }
    }
}

#[test]
fn the_second_component_of_a_1d_point_is_zero() {
    assert_eq!(
        evaluate_kernel(&parse_scene("kernel=formula&formula=1+x2+y2&points=[[2]]&labels=[1]"), [5.0, 7.0]),
        Ok(1.0)
    );
}

#[test]
fn a_mistake_is_underlined_where_it_is() {
    for (formula, span, words) in [
        ("", [0, 0], "expected a number"),
        ("1 +", [3, 3], "the end"),
        ("(1 + x·y", [8, 8], "“)”"),
        ("1 + foo(x)", [4, 7], "“foo” is unknown"),
        ("1 + x*y", [4, 7], "x·y"),
        ("x - y", [0, 5], "not a vector"),
        ("2 + exp(x)", [4, 10], "one number"),
        ("1 + 😀", [4, 6], "“😀”"),
        ("1e999", [0, 5], "too large"),
    ] {
        let error = build_formula_scene(formula).unwrap_err();
        assert!(
            error.key() == "formula" && error.span() == Some(span) && error.to_string().contains(words),
            "{error:?}"
        );
    }
}

#[test]
fn depth_and_length_have_limits() {
    for (open, close) in [("(", ")"), ("abs(", ")"), ("1^", "")] {
        let nested = |depth| build_formula_scene(&format!("{}1{}", open.repeat(depth), close.repeat(depth)));
        assert_eq!(evaluate_kernel(&nested(64).unwrap(), [0.0; 2]), Ok(1.0));
        assert!(nested(65).unwrap_err().to_string().contains("64 deep"));
    }
    for (long, value) in [
        ("1+".repeat(499) + "10", 509.0),
        ("−".repeat(999) + "1", -1.0),
        ("1".to_string() + &"²".repeat(999), 1.0),
    ] {
        assert_eq!(evaluate_kernel(&build_formula_scene(&long).unwrap(), [0.0; 2]), Ok(value));
        assert_eq!(build_formula_scene(&(long + " ")).unwrap_err().key(), "formula");
    }
}

fn random_text() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> =
        "x y z x' x1 y2 x1 y1 x3 1 2 0 .5 1e308 e + + - − * * / ^ ** ² · . @ ( ( ) ) , ‖ | [ ] \
        exp( log( sqrt( min( dot( norm( gamma γ √ _ ₁ pi 😀 \u{a0}"
            .split(' ')
            .collect();
    prop::collection::vec(select(pieces), 0..12).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(config(20.0))]

    #[test]
    fn any_text_gives_a_finite_value_or_an_error_inside_it(text in random_text()) {
        let results = [
            build_formula_scene(&text).and_then(|scene| evaluate_kernel(&scene, [5.0, 7.0])).map(|value| assert!(value.is_finite())),
            Scene::new(&[("phi", text.as_str().into())]).map(drop),
        ];
        for error in results.into_iter().filter_map(Result::err).filter(|error| error.key() != "kernel") {
            let [start, end] = error.span().unwrap();
            prop_assert!(start <= end && end <= text.encode_utf16().count(), "{error:?}");
        }
    }
}
