//! The perceptrons against the textbook's loop.

use crate::harness::{fit, fit_if_possible, parse_scene};
use crate::reference_impl::{FORMULAS, run_perceptron};
use crate::strategies::{self, config, entry, join, log_uniform, one_of};
use kernel_trick::Stop;
use proptest::prelude::*;
use proptest::sample::select;

/// Returns false if rounding error might decide the reference's run, or if the kernel overflows.
fn check_against_reference(link: &str) -> bool {
    let Some(model) = fit_if_possible(link) else { return false };
    let Some(expected) = run_perceptron(&model) else { return false };
    assert_eq!(
        (model.counts.unwrap(), model.mistakes.unwrap()),
        (expected.counts, expected.mistakes),
        "{link}"
    );
    let mut weights = model.alpha.iter().zip(&expected.alpha).chain([(&model.bias, &expected.bias)]);
    assert!(weights.all(|(a, b)| (a - b).abs() < 1e-10), "{link}");
    true
}

fn labels() -> impl Strategy<Value = [i32; 8]> {
    prop::array::uniform8(select(&[-1, 1]))
}

proptest! {
    #![proptest_config(config(1.0))]

    #[test]
    fn the_perceptrons_match_the_reference(
        link in join![
            strategies::preset(60),
            entry("dimensions", select(&[2, 2, 5])),
            strategies::kernel(),
            strategies::perceptron_params(),
            one_of(&["learner=perceptron", "learner=averaged"]),
        ],
    ) {
        prop_assume!(check_against_reference(&link));
    }

    #[test]
    fn ties_between_integers_match_the_reference(
        points in prop::array::uniform8([-2..=2, -2..=2]),
        labels in labels(),
        keys in join![entry("degree", 1..=3), entry("coef0", 0..=1), strategies::perceptron_params()],
    ) {
        let link = format!("points={points:?}&labels={labels:?}&kernel=poly&{keys}");
        prop_assert!(check_against_reference(&link));
    }

    #[test]
    fn scaling_by_a_tenth_changes_no_tie(points in prop::array::uniform8([-9..=9, -9..=9]), labels in labels(), degree in 1..=3) {
        let [original, scaled] = [1.0, 10.0].map(|divisor| {
            let points = points.map(|point| point.map(|value| f64::from(value) / divisor));
            fit(&format!("points={points:?}&labels={labels:?}&kernel=poly&coef0=0&degree={degree}"))
        });
        prop_assert_eq!((original.counts, original.accuracy), (scaled.counts, scaled.accuracy));
    }
}

proptest! {
    #![proptest_config(config(0.1))]

    /// A formula kernel has no low-rank approximation.
    #[test]
    fn the_low_rank_approximation_changes_no_decision(
        (name, formula) in select(&[("rbf", 2), ("rbf", 2), ("poly", 1)]),
        keys in join![
            prop_oneof![strategies::preset(3000), strategies::points(1000)],
            entry("gamma", log_uniform(1e-3, 10.0)),
            entry("degree", 1..=5),
            entry("bias", any::<bool>()),
        ],
    ) {
        let [approximated, exact] = [name.into(), format!("formula&formula={}", FORMULAS[formula].0)]
            .map(|kernel| fit(&format!("kernel={kernel}&{keys}&epochs=3&standardize")));
        prop_assert!((approximated.counts, approximated.accuracy) == (exact.counts, exact.accuracy));
    }
}

proptest! {
    #![proptest_config(config(0.25))]

    #[test]
    fn each_step_adds_at_most_one_update_and_the_last_equals_fit(
        link in join![strategies::data(8), strategies::kernel(), entry("shuffle", 0..3), one_of(&["epochs=4"])],
    ) {
        let Some(whole) = fit_if_possible(&link) else { return Err(TestCaseError::reject("overflow")) };
        let visit_count = whole.mistakes.as_ref().unwrap().len() * whole.dataset().training_indices().len();
        let mut previous = vec![0; whole.alpha.len()];
        for step in 0..=visit_count + 1 {
            let model = fit(&format!("{link}&step={step}"));
            let counts = model.counts.unwrap();
            prop_assert!(counts.iter().zip(&previous).map(|(a, b)| a.abs_diff(*b)).sum::<u32>() <= 1);
            prop_assert_eq!(model.stop, if step < visit_count { Stop::Step } else { whole.stop });
            previous = counts;
        }
        prop_assert_eq!(Some(previous), whole.counts);
    }
}

proptest! {
    #![proptest_config(config(0.5))]

    #[test]
    fn updates_never_exceed_the_bound(
        link in join![
            strategies::preset(20),
            entry("kernel", select(&["rbf", "laplacian", "poly&degree=4", "linear", "formula&formula=exp(x·y)"])),
            entry("bias", any::<bool>()),
            one_of(&["epochs=2000"]),
        ],
    ) {
        let model = fit(&link);
        let update_count = f64::from(model.counts.unwrap().iter().sum::<u32>());
        match kernel_trick::margin(&parse_scene(&link)).unwrap() {
            Some(margin) => prop_assert!(update_count <= margin.bound, "{update_count} > {margin:?}"),
            // A perceptron that converges has found a margin.
            None => prop_assert_ne!(model.stop, Stop::Converged),
        }
    }
}

#[test]
fn a_bound_that_is_attained_is_not_rounded_below_it() {
    let link = "points=[[3,0],[0,3]]&labels=[1,-1]&kernel=linear&coef0=0";
    assert_eq!(fit(link).counts, Some(vec![1, 1]));
    assert_eq!(kernel_trick::margin(&parse_scene(link)).unwrap().unwrap().bound.floor(), 2.0);
}

#[test]
fn a_single_tiny_term_is_no_tie() {
    let model = fit("points=[[0],[10]]&labels=[1,1]&gamma=1");
    assert_eq!((model.counts, model.accuracy), (Some(vec![1, 0]), Some(1.0)));
}

#[test]
fn long_runs_on_the_low_rank_approximation_match_the_reference() {
    for kernel in
        ["kernel=linear", "kernel=poly&degree=3&bias", "gamma=0.05", "gamma=0.5&holdout=0.2", "gamma=2"]
    {
        assert!(
            check_against_reference(&format!("preset=moons&n=1500&flip=0.05&epochs=6&{kernel}")),
            "{kernel}"
        );
    }
}

#[test]
fn a_run_too_large_for_the_row_cache_matches_the_reference() {
    // Over 3,000 rows of 6,000 values each: more than the cache's 128 MB.
    let link = "n=6000&flip=0.5&epochs=2&kernel=laplacian&gamma=20";
    assert!(fit(link).retained() * 6000 * 8 > 128 << 20);
    assert!(check_against_reference(link));
}
