//! The sign rule, and the reduction of several classes.

use crate::*;
use kernel_methods::dataset::Scaler;
use kernel_methods::{Dataset, DecisionFunction, KernelRidge, Multiclass, Perceptron, Svm, Targets, Task};

proptest! {
    #![proptest_config(make_config(32))]

    #[test]
    fn a_narrow_kernel_predicts_the_nearest_neighbour(n in 3..40usize, d in 1..8usize, class_count in 2..5usize, seed: u32) {
        // Every kernel value between distinct points underflows.
        let (points, test_points) = (generate_points(n, d, seed), generate_points(50, d, seed ^ 1));
        let targets = match class_count {
            2 => Targets::Binary(generate_labels(&points)),
            _ => Targets::Classes((0..n).map(|index| index % class_count).collect()),
        };
        let distances = compute_reference_gram(&Kernel::Distance, &points, &test_points);
        let expected: Vec<f64> = distances.column_iter().map(|column| targets.value(column.argmin().0)).collect();
        let model = Perceptron::new(Kernel::Rbf { gamma: 1e9 }).fit(&Dataset::new(points, targets)?)?;
        prop_assert_eq!(model.predict(&test_points)?, expected);
    }

    #[test]
    fn the_data_set_gets_the_predictions_of_predict(kernel in arbitrary_psd_kernel(), n in 4..120usize, d in 1..8usize, is_one_vs_one: bool, seed: u32) {
        let targets = Targets::Classes((0..n).map(|index| index * index % 5).collect());
        let dataset = Dataset::new(generate_points(n, d, seed), targets)?.with_holdout_fraction(0.3, seed)?.standardized();
        let multiclass = if is_one_vs_one { Multiclass::OneVsOne } else { Multiclass::OneVsRest };
        for model in [
            Perceptron::new(kernel.clone()).with_multiclass(multiclass).fit(&dataset)?,
            Svm::new(kernel.clone()).with_multiclass(multiclass).fit(&dataset)?,
            KernelRidge::new(kernel.clone()).with_multiclass(multiclass).fit(&dataset)?,
        ] {
            prop_assert_eq!(model.predictions(), model.predict(dataset.points())?);
            // The classes 2 and 3 have no point.
            prop_assert!(model.predictions().iter().all(|class| [0.0, 1.0, 4.0].contains(class)));
        }
    }
}

#[test]
fn a_sign_survives_cancellation_between_large_terms() {
    // The second difference of (a x + 1)² in a is 2x², beside terms of 10²⁴ x².
    let (support, kernel) = (
        Matrix::new(1, vec![1e12 - 1.0, 1e12, 1e12 + 1.0]),
        Polynomial { gamma: 1.0, degree: 2, coef0: 1.0 },
    );
    let decision = DecisionFunction::new(
        Kernel::Polynomial(kernel),
        Scaler::identity(1),
        support,
        vec![1.0, -2.0, 1.0],
        -18.0,
    );
    assert_eq!([2.0, 3.0, 4.0].map(|x| decision.compute_sign(&[x]).unwrap()), [-1, 0, 1]);
}

#[test]
fn decimal_rounding_error_is_a_tie() {
    // 0.1 × 0.9 − 0.3 × 0.3 is about 10⁻¹⁷ in f64.
    let decision = DecisionFunction::new(
        Kernel::linear(0.0),
        Scaler::identity(2),
        Matrix::new(2, vec![0.1, 0.3]),
        vec![1.0],
        0.0,
    );
    assert_eq!(decision.compute_sign(&[0.9, -0.3]), Ok(0));
}

#[test]
fn pairs_are_listed_in_order_of_their_classes() {
    let expected = [Task::OneVsOne(0, 2), Task::OneVsOne(0, 3), Task::OneVsOne(2, 3)];
    assert_eq!(Task::list(&Targets::Classes(vec![3, 0, 1, 2]), &[0, 1, 3], Multiclass::OneVsOne), expected);
}
