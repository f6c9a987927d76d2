//! The crate's error type.

use crate::gram::PsdViolation;
use crate::selection::SelectionError;

/// Invalid input, or a result that `f64` cannot represent.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error("the task was cancelled")]
    Cancelled,
    #[error("{name} = {value} is invalid; expected {expected}")]
    InvalidParameter { name: &'static str, value: f64, expected: &'static str },
    #[error("{name} has length {actual}; expected {expected}")]
    LengthMismatch { name: &'static str, actual: usize, expected: usize },
    #[error("{name} has the index {index}, but there are {count} items")]
    IndexOutOfRange { name: &'static str, index: usize, count: usize },
    #[error("the learner is a classifier, but the targets are real values")]
    LabelsRequired,
    #[error("the learner is a regressor, but the targets are class labels")]
    RealTargetsRequired,
    #[error("there are {count} training points, but the learner takes at most {limit}")]
    TooManyTrainingPoints { count: usize, limit: usize },
    #[error("K(x, y) is not finite at x = {x:?}, y = {y:?}")]
    NonFiniteKernel { x: Vec<f64>, y: Vec<f64> },
    #[error("a sum of kernel values overflows f64")]
    Overflow,
    #[error("K is not a kernel: {0}")]
    NotPositiveSemiDefinite(PsdViolation),
    #[error("ridge = {ridge:e} is below the rounding error of K(x, x) = {diagonal:e}")]
    RidgeBelowRoundingError { ridge: f64, diagonal: f64 },
    #[error("the rounding error of f is {error:e}, too large to predict with; standardize the points")]
    IllConditioned { error: f64 },
    #[error("the model has no predictive variance; only a Gaussian process does")]
    VarianceUnavailable,
    #[error("the eigenvalues did not converge")]
    EigenvaluesNotConverged,
    #[error(transparent)]
    Selection(#[from] SelectionError),
}

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

pub(crate) fn check_parameter(
    name: &'static str,
    value: f64,
    is_valid: bool,
    expected: &'static str,
) -> Result<()> {
    if is_valid && value.is_finite() {
        Ok(())
    } else {
        Err(Error::InvalidParameter { name, value, expected })
    }
}

pub(crate) fn check_positive(name: &'static str, value: f64) -> Result<()> {
    check_parameter(name, value, value > 0.0, "a finite number above 0")
}

pub(crate) fn check_finite(name: &'static str, values: &[f64]) -> Result<()> {
    values.iter().try_for_each(|&value| check_parameter(name, value, true, "a finite number"))
}

pub(crate) fn check_length(name: &'static str, actual: usize, expected: usize) -> Result<()> {
    if actual == expected { Ok(()) } else { Err(Error::LengthMismatch { name, actual, expected }) }
}

pub(crate) fn check_indices(name: &'static str, indices: &[usize], count: usize) -> Result<()> {
    let invalid = indices.iter().find(|&&index| index >= count);
    invalid.map_or(Ok(()), |&index| Err(Error::IndexOutOfRange { name, index, count }))
}
