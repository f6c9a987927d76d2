//! Messages for cross-validation, grid search, calibration and exported scripts.

use super::{Description, truncate_for_message};
use crate::error::EvaluationError::{self, *};
use crate::scene::HYPERPARAMETERS;
use crate::selection::MAX_GRID_CELLS;
use kernel_methods::selection::SelectionError::{self, *};

pub(super) fn describe(error: &EvaluationError) -> Description<'_> {
    match error {
        GridKeyCount { key_count } => (
            "grid",
            format!(
                "grid must have two keys, such as {{ gamma: [0.1, 1], c: [1, 10] }}, but has {key_count}."
            ),
        ),
        NotHyperparameter { name } => (
            "grid",
            format!(
                "grid has the key “{}”, but can vary only {}.",
                truncate_for_message(name),
                HYPERPARAMETERS.join(", ")
            ),
        ),
        NoGridValues { key } => {
            ("grid", format!("In grid, {} must be a list of at least one number.", key.name()))
        }
        GridTooLarge { cell_count } => {
            ("grid", format!("grid has {cell_count} pairs of values, but may have at most {MAX_GRID_CELLS}."))
        }
        OneHyperparameter { key } => (
            "grid",
            format!(
                "A grid needs two hyperparameters, and this model has only {}. Use a sweep, or another kernel.",
                key.name()
            ),
        ),
        NotBinary { class_count: 0 } => (
            "targets",
            "An ROC curve and a calibration need two classes, but the data has real targets.".into(),
        ),
        NotBinary { class_count } => (
            "labels",
            format!("An ROC curve and a calibration need two classes, but the data has {class_count}."),
        ),
        NoHoldout => {
            ("holdout", "An ROC curve and a calibration need held-out points, and holdout has none.".into())
        }
        NoNumpyScript => (
            "learner",
            "The numpy script is for a perceptron with two classes. Export python for this model.".into(),
        ),
        NothingToTrain => {
            ("points", "scikit-learn needs training points, and for the SVM those of two classes.".into())
        }
    }
}

pub(super) fn describe_selection(error: &SelectionError) -> Description<'_> {
    match error {
        TooFewFolds { fold_count } => (
            "folds",
            format!("folds must split the training points into at least 2 folds, but gives {fold_count}."),
        ),
        TooManyFolds { fold_count, point_count, class } => {
            let owner = if class.is_some() { "the smallest class" } else { "the data" };
            let noun = if *point_count == 1 { "point" } else { "points" };
            ("folds", format!("folds is {fold_count}, but {owner} has only {point_count} training {noun}."))
        }
        EmptyFold { fold } => ("folds", format!("folds gives no training point the fold index {fold}.")),
        MissingClass { negative_count, positive_count } => (
            "holdout",
            format!(
                "An ROC curve and a calibration need held-out points of both classes, but holdout has \
                 {negative_count} negative and {positive_count} positive."
            ),
        ),
    }
}
