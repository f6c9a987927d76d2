//! Messages for the arguments of the core's calls.

use super::{Description, truncate_for_message};
use crate::error::ArgumentError::{self, *};
use crate::scene::{MAX_POINTS, MAX_VALUES};

pub(super) fn describe(error: &ArgumentError) -> Description<'_> {
    match error {
        WrongType { name, expected } => (name, format!("{name} must be {expected}.")),
        UnsupportedType { name, type_name } => (
            name,
            format!(
                "{name} holds a value of type {type_name} where a number, text or a boolean is expected."
            ),
        ),
        TooManyItems { name, length } => {
            (name, format!("{name} has {length} items, but may have at most {MAX_POINTS}."))
        }
        TooManyRows { name, row_count, column_count } => (
            name,
            format!(
                "{name} has {row_count} rows of {column_count} values, but may have at most {MAX_POINTS} rows \
                 and {MAX_VALUES} values."
            ),
        ),
        UnknownOption { name, options } => (
            name,
            format!(
                "“{}” is not an option. The options are {}.",
                truncate_for_message(name),
                options.join(", ")
            ),
        ),
        ConflictingOptions { name, other } => (name, format!("{name} and {other} cannot both be set.")),
        TooManyGramPoints { count } => (
            "points",
            format!("A Gram matrix takes at most {} points, but there are {count}.", crate::MAX_GRAM_POINTS),
        ),
        FieldFeatureCount { feature_count } => (
            "model",
            format!(
                "field takes a model with one or two features, but model has {feature_count}. Use decide."
            ),
        ),
        WeightCount { point_count } => (
            "model",
            format!(
                "model must have a finite bias, and a finite alpha for each of its {point_count} points."
            ),
        ),
    }
}
