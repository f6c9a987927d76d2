//! The notation of textbooks and of typeset formulas.

use crate::*;
use kernel_methods::kernel::{FeatureMap, Formula, FormulaErrorKind, Symbols};

const SYMBOLS: Symbols = Symbols { gamma: 0.5, degree: 2.0, coef0: 1.0, feature_count: 2 };

#[test]
fn printed_notation_has_its_usual_meaning() {
    // At x = (2, 3) and y = (5, 7).
    let readings: &[(&[&str], f64)] = &[
        (&["√2 x₁", "sqrt(2)x1", "√2x_1", "√(2) x_{1}", "√8"], 8f64.sqrt()),
        (&["x1x2", "x₁x₂", "x1 x2", "x_1x_2", "x1(x2)", "(x1)(x2)"], 6.0),
        (&["(x.y)(x.y)", "(xᵀy)²", "(x^T y)^{2}", "<x, y>^2", "⟨x, x′⟩²"], 961.0),
        (&["γ x·y", "γx·y", "gamma(x·z)"], 15.5),
        (&["e^(−γ‖x − y‖²)", "exp(-gamma||x-y||^2)", "e^{-γ ‖x−y‖₂²}"], (-12.5f64).exp()),
        (&["‖x − y‖₁", "||x-y||_1", "|x1-y1| + |x2-y2|", "x2'", "x'2", "z₂", "ln(e^7)"], 7.0),
        (&["x1¹⁰", "x1^10", "4x1⁴x1⁴"], 1024.0),
    ];
    for (formulas, expected) in readings {
        for text in *formulas {
            let actual =
                Formula::parse(text, &SYMBOLS).map(|formula| formula.evaluate(&[2.0, 3.0], &[5.0, 7.0]));
            assert!(
                actual.as_ref().is_ok_and(|value| (value / expected - 1.0).abs() < 1e-14),
                "{text}: {actual:?}"
            );
        }
    }
}

#[test]
fn a_word_that_starts_with_a_known_name_is_unknown() {
    let error = Formula::parse("1 + maximum(x1)", &SYMBOLS).unwrap_err();
    assert_eq!((error.kind, error.span), (FormulaErrorKind::UnknownName("maximum".into()), [4, 11]));
}

#[test]
fn feature_indices_go_up_to_the_feature_count() {
    let symbols = Symbols { feature_count: 3, ..SYMBOLS };
    assert_eq!(
        FeatureMap::parse("[2x, x3²]", &symbols).unwrap().evaluate(&[1.0, 2.0, 3.0]),
        [2.0, 4.0, 6.0, 9.0]
    );
    let expected = FormulaErrorKind::FeatureOutOfRange { index: 4, feature_count: 3 };
    assert_eq!(Formula::parse("x4 y1", &symbols).unwrap_err().kind, expected);
}

proptest! {
    #![proptest_config(make_config(4000))]

    #[test]
    fn an_error_lies_within_its_text(text in "([xyz0-3e√γ_₁²'(){}<>‖|,.^*/+ -]|exp|min|dot|😀){0,14}") {
        let errors = [Formula::parse(&text, &SYMBOLS).err(), FeatureMap::parse(&text, &SYMBOLS).err()];
        for [start, end] in errors.into_iter().flatten().map(|error| error.span) {
            prop_assert!(start <= end && end <= text.encode_utf16().count());
        }
    }
}
