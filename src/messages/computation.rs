//! Messages for the errors of `kernel_methods` and `kernel_raster`.

use super::{Description, truncate_for_message};
use crate::scene::Value;
use kernel_methods::Error::*;
use kernel_methods::numeric::round_to_significant_digits;

const OVERFLOW_ADVICE: &str = "lower degree or gamma, or set standardize";

pub(super) fn describe_learning(error: &kernel_methods::Error) -> Description<'_> {
    let format_point = |point: &[f64]| truncate_for_message(&Value::list(point.iter().copied()).to_string());
    let round = |number: f64| Value::from(round_to_significant_digits(number, 3));
    match error {
        Cancelled => ("scene", "The computation was cancelled.".into()),
        InvalidParameter { name, value, expected } => {
            (name, format!("{name} is {}, but must be {expected}.", Value::from(*value)))
        }
        LengthMismatch { name, actual, expected } => {
            (name, format!("{name} has {actual} items, but must have {expected}."))
        }
        IndexOutOfRange { name, index, count } => {
            (name, format!("{name} has the index {index}, but there are {count} items."))
        }
        LabelsRequired => ("learner", "This needs class labels, but the data has targets.".into()),
        RealTargetsRequired => ("learner", "This needs targets, but the data has class labels.".into()),
        TooManyTrainingPoints { count, limit } => (
            "learner",
            format!("The learners ridge and gp take at most {limit} training points, but there are {count}."),
        ),
        NonFiniteKernel { x, y } => (
            "kernel",
            format!(
                "The kernel's value is not finite at x = {}, y = {}. If it overflows, {OVERFLOW_ADVICE}. A formula \
                 may also divide by zero, or take the log or root of a negative number.",
                format_point(x),
                format_point(y)
            ),
        ),
        Overflow => {
            ("kernel", format!("A sum of kernel values overflows 64-bit numbers: {OVERFLOW_ADVICE}."))
        }
        NotPositiveSemiDefinite(violation) => (
            "kernel",
            format!("This K is not a kernel: {violation}. Only the perceptrons can train without one."),
        ),
        RidgeBelowRoundingError { ridge, diagonal } => (
            "ridge",
            format!(
                "ridge = {} is below the rounding error of K(x, x) = {}. Increase ridge or set standardize.",
                Value::from(*ridge),
                round(*diagonal)
            ),
        ),
        IllConditioned { error } => (
            "kernel",
            format!(
                "The rounding error of f is {}, too large to predict with: {OVERFLOW_ADVICE}.",
                round(*error)
            ),
        ),
        Selection(source) => super::evaluation::describe_selection(source),
        VarianceUnavailable => ("learner", "Only a model whose learner is gp has a variance.".into()),
        EigenvaluesNotConverged => {
            ("kernel", "The eigenvalues of this kernel's Gram matrix did not converge.".into())
        }
    }
}

pub(super) fn describe_raster(error: &kernel_raster::Error) -> Description<'_> {
    use kernel_raster::Error::*;
    match error {
        InvalidSize { name, .. } | InvalidEdge { name, .. } | EmptyRange { names: [_, name], .. } => {
            (name, format!("{error}."))
        }
        Computation(source) => describe_learning(source),
    }
}
