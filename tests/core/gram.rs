//! Mercer's test and the search for counter-examples.

use crate::harness::{fit_data, parse_scene};
use crate::strategies::{self, config, entry, join};
use kernel_trick::{Matrix, Verdict, components, refute, restore_predictor, spectrum};
use proptest::prelude::*;
use proptest::sample::select;

/// Each is a kernel for any gamma > 0, whole degree and coef0 ≥ 0.
const PSD_FORMULAS: &[&str] = &[
    "0",
    "coef0 + x·y",
    "(gamma*x·y + coef0)^degree",
    "exp(-gamma*norm(x-y)^2)",
    "exp(-gamma*norm(x-y))",
    "exp(-gamma*norm(x-y)^1.5)",
    "exp(-gamma*(x·x - 2x·y + y·y))",
    "exp(-gamma*x·x)*exp(2gamma*x·y)*exp(-gamma*y·y)",
    "exp(-gamma*(abs(x1-y1) + abs(x2-y2)))",
    "exp(gamma*x·y)",
    "exp(gamma*x·y) - 1",
    "(1 + x·y)^degree - 1",
    "1/(1 + gamma*norm(x-y)^2)",
    "(1 + gamma*norm(x-y)^2)^(-0.3)",
    "(1 + gamma*norm(x-y))*exp(-gamma*norm(x-y))",
    "cos(gamma*(x1-y1))",
    "cos(x1 + 0.1)*cos(y1 + 0.1) + sin(gamma*x2)*sin(gamma*y2)",
    "exp(-2sin(gamma*(x1-y1))^2)",
    "min(abs(x1), abs(y1))",
    "max(0, 1 - gamma*abs(x1-y1))",
    "max(0, 1 - gamma*norm(x-y))^2",
    "norm(x) + norm(y) - norm(x-y)",
    "(norm(x+y)^2 - norm(x-y)^2)/4",
    "x·y/(norm(x)*norm(y))",
    "tanh(gamma*x1)*tanh(gamma*y1)",
    "log(1 + x·x)*log(1 + y·y)",
    "(x1 - 0.1)*(y1 - 0.1)/3",
];

/// cᵀKc, as Σᵢ cᵢ f(xᵢ) for the model whose weights are c.
fn compute_quadratic_form(link: &str, points: &[Vec<f64>], c: &[f64]) -> f64 {
    let scene = parse_scene(&format!("{link}&points={points:?}&labels={:?}", vec![1; c.len()]));
    let scores =
        restore_predictor(&scene, &[(c.to_vec(), 0.0)]).unwrap().decide(&Matrix::from_rows(points).unwrap());
    scores.unwrap().as_slice().iter().zip(c).map(|(f, c)| c * f).sum()
}

#[test]
fn non_kernels_are_refuted_on_few_points() {
    for (kernel, max_point_count) in [
        ("distance", 2),
        ("sigmoid", 4),
        ("sigmoid&gamma=4&coef0=0", 3),
        ("linear&coef0=-1", 1),
        ("formula&formula=exp(-norm(x-y)^3)", 4),
        ("formula&formula=max(0, 1 - norm(x-y)^2)", 4),
    ] {
        let link = format!("kernel={kernel}");
        let refutation = refute(&parse_scene(&link)).unwrap().unwrap();
        let (witness, simple) = (refutation.witness.unwrap(), refutation.simple.unwrap());
        assert!(refutation.points.len() <= max_point_count, "{kernel}: {:?}", refutation.points);
        assert!((witness.iter().map(|c| c * c).sum::<f64>() - 1.0).abs() < 1e-12);
        assert!(compute_quadratic_form(&link, &refutation.points, &witness) < -1e-4, "{kernel}");
        assert!(
            simple.value < 0.0
                && (compute_quadratic_form(&link, &refutation.points, &simple.c) - simple.value).abs()
                    < 1e-12
        );
    }
}

#[test]
fn an_asymmetric_pair_has_no_witness() {
    let refutation = refute(&parse_scene("kernel=formula&formula=x1*y2")).unwrap().unwrap();
    let [x, y] = [&refutation.points[0], &refutation.points[1]];
    assert!(refutation.witness.is_none() && refutation.points.len() == 2 && x[0] * y[1] != y[0] * x[1]);
}

fn psd_formula() -> impl Strategy<Value = String> {
    entry("kernel=formula&formula", select(PSD_FORMULAS))
}

proptest! {
    #![proptest_config(config(0.25))]

    #[test]
    fn a_true_kernel_is_never_refuted(link in join![psd_formula(), strategies::psd_hyperparameters(), strategies::data(20)]) {
        match refute(&parse_scene(&link)) {
            Ok(refutation) => prop_assert!(refutation.is_none(), "{refutation:?}"),
            Err(error) => prop_assert!(error.to_string().contains("not finite") && can_be_non_finite(&link), "{error}"),
        }
    }
}

/// Whether the link's formula overflows for large gamma or large points, or divides by a norm that can be 0.
fn can_be_non_finite(link: &str) -> bool {
    ["exp(gamma*x·y)", "exp(2gamma", "x·x - 2x·y", "^degree", "/(norm", "kernel=polynomial"]
        .iter()
        .any(|text| link.contains(text))
}

proptest! {
    #![proptest_config(config(4.0))]

    #[test]
    fn rounding_error_is_never_called_negative(
        data in strategies::data(40),
        link in join![prop_oneof![psd_formula(), strategies::psd_kernel()], strategies::psd_hyperparameters()],
    ) {
        let points = Matrix::new(parse_scene(&data).get_feature_count(), fit_data(&data).0.scaled_points.concat());
        match spectrum(&parse_scene(&link), Some(&points)) {
            Ok(actual) => prop_assert!(actual.verdict == Verdict::Passes && actual.eigenvalues.is_sorted_by(|a, b| a >= b)),
            Err(error) => {
                prop_assert!(error.key() == "kernel" && can_be_non_finite(&link), "{error}");
                prop_assume!(false);
            }
        }
    }
}

#[test]
fn a_negative_verdict_has_a_witness() {
    for count in [5, 30] {
        let rows = fit_data(&format!("n={count}")).0.points;
        let actual =
            spectrum(&parse_scene("kernel=distance"), Some(&Matrix::from_rows(&rows).unwrap())).unwrap();
        let value = compute_quadratic_form("kernel=distance", &rows, &actual.witness.unwrap());
        assert!(value < 0.0 && (value - actual.eigenvalues[count - 1]).abs() < 1e-10);
    }
}

#[test]
fn a_kernel_that_cannot_be_evaluated_is_an_error_and_no_verdict() {
    let error = refute(&parse_scene("kernel=formula&formula=1/norm(x-y)")).unwrap_err();
    assert!(error.key() == "kernel" && error.to_string().contains("not finite"), "{error}");
}

#[test]
fn eigenvalues_are_found_for_up_to_1000_points() {
    let compute_on_line = |count: u32| {
        spectrum(&parse_scene("kernel=linear"), Some(&Matrix::new(1, (0..count).map(f64::from).collect())))
    };
    assert_eq!(compute_on_line(1000).unwrap().rank, 2);
    assert_eq!(compute_on_line(1001).unwrap_err().key(), "points");
    assert_eq!(compute_on_line(0).unwrap().rank, 0);
    assert_eq!(components(&parse_scene("n=1001"), 2).unwrap_err().key(), "points");
    assert_eq!(components(&parse_scene("n=5"), 0).unwrap_err().key(), "k");
    assert_eq!(kernel_trick::compute_eigenfunctions(&parse_scene("n=1001"), 2).unwrap_err().key(), "points");
}

#[test]
fn the_eigenvalues_of_a_nearly_diagonal_matrix_converge() {
    let link = "preset=moons&n=54&seed=266&dimensions=5&kernel=formula&gamma=59.83160825902092&formula=exp(-gamma*norm(x-y)^2)";
    let points = Matrix::from_rows(&fit_data(link).0.points).unwrap();
    assert_eq!(spectrum(&parse_scene(link), Some(&points)).unwrap().rank, 54);
    assert!(crate::harness::fit(link).weight_norm.is_some());
}
