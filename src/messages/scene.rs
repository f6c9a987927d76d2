//! Messages for the constraints between scene keys.

use super::{Description, truncate_for_message};
use crate::error::SceneError::{self, *};
use crate::scene::{Key, MAX_VALUES, VERSION, Value};

pub(super) fn describe(error: &SceneError) -> Description<'_> {
    match error {
        UnknownKey { name } => {
            let suggestion = Key::find_similar(name).map(|key| format!(" Did you mean {}?", key.name()));
            (
                name,
                format!(
                    "“{}” is not a scene key.{}",
                    truncate_for_message(name),
                    suggestion.unwrap_or_default()
                ),
            )
        }
        NewerVersion { version } => (
            "version",
            format!("This scene is version {}; this release reads version {VERSION}.", Value::from(*version)),
        ),
        InvalidEncoding { name, text } => {
            let (quoted_name, text) = (truncate_for_message(name), truncate_for_message(text));
            (
                name,
                format!(
                    "{quoted_name} is “{text}”, which is not valid percent-encoding. Was the link cut short?"
                ),
            )
        }
        LabelsWithTargets => (
            "targets",
            "labels and targets are both set. Use labels to classify, or targets for regression.".into(),
        ),
        LengthMismatch { key, length, point_count } => {
            let key = key.name();
            (
                key,
                format!("{key} has {length} items, but must have one for each of the {point_count} points."),
            )
        }
        RowLength { actual, expected } => (
            "points",
            format!("A row of points has {actual} values, but must have {expected}, one for each feature."),
        ),
        FixedDimensions { preset } => {
            let preset: &str = preset.into();
            ("dimensions", format!("dimensions is for the two-class presets, but preset is {preset}."))
        }
        TooManyValues { point_count, feature_count } => (
            "dimensions",
            format!(
                "n × dimensions is {point_count} × {feature_count}, but must be at most {MAX_VALUES} values."
            ),
        ),
        TooFewClassNames { name_count, class_count } => (
            "classes",
            format!(
                "classes has {name_count} names, but must have one for each of the {class_count} classes."
            ),
        ),
        IndexOutOfRange { key, index, count, unit } => (
            key.name(),
            format!("{} has the index {index}, but the {count} {unit} count from 0.", key.name()),
        ),
        DuplicateIndex { key, index } => {
            (key.name(), format!("{} holds {index} twice, but may name each point once.", key.name()))
        }
        UnsupportedTask { learner, is_regression } => {
            let learner: &str = learner.into();
            let (needed, actual, choices) = if *is_regression {
                ("labels", "targets", "ridge, gp or svr")
            } else {
                ("targets", "labels", "perceptron, averaged, svm, ridge or gp")
            };
            (
                "learner",
                format!(
                    "learner is {learner}, which needs {needed}, but the data has {actual}. Use {choices}."
                ),
            )
        }
        NoLabels => ("labels", "The points have targets, and no labels to change.".into()),
        ShuffleWithOrder { seed } => {
            ("shuffle", format!("shuffle is {seed}, but must be 0 when order is set."))
        }
        EmptyZoom { zoom } => ("zoom", format!("zoom is {zoom}, but needs left < right and bottom < top.")),
        ConflictingNotation => {
            ("notation", "notation holds both z and prime, but may hold only one of them.".into())
        }
        PinnedFeatureCount { actual, expected } => {
            ("points", format!("the points have {actual} features, but must have the scene's {expected}."))
        }
        MissingFormula => {
            ("formula", "formula is missing: this kernel needs one, such as (1 + x·y)^2.".into())
        }
        MissingFeatureMap => {
            ("phi", "phi is missing: this kernel needs a feature map, such as (x1, x2, x1^2 + x2^2).".into())
        }
        NestedCompare => ("compare", "a change sets compare, but comparisons cannot be nested.".into()),
    }
}
