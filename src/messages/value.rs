//! Messages for a value that is outside its type.

use super::truncate_for_message;
use crate::scene::{
    self, MAX_CLASSES, MAX_COORDINATE, MAX_FEATURES, MAX_POINTS, MAX_VALUES, Value, ValueType,
};

pub(super) fn describe(key: &str, expected: ValueType, actual: &Value, is_item: bool) -> String {
    let quoted = match actual {
        Value::List(items) if items.len() > 6 => format!("a list of {} items", items.len()),
        Value::Matrix(rows) => format!("{} rows of {} values", rows.row_count(), rows.column_count()),
        Value::Text(text) => format!("“{}”", truncate_for_message(text)),
        _ => truncate_for_message(&actual.to_string()),
    };
    let text = actual.as_text().trim();
    let hint = if text.starts_with('[') && !text.ends_with(']') {
        " The list never closes: was it cut short?"
    } else if expected == ValueType::Rows && !is_item && !text.starts_with('[') && text.contains(',') {
        " The brackets are missing: write the rows as JSON, such as [[0,0],[1,1]]."
    } else {
        ""
    };
    let verb = if is_item { "holds" } else { "is" };
    format!("{key} {verb} {quoted}, but must be {}.{hint}", describe_type(expected))
}

fn describe_type(value_type: ValueType) -> String {
    use ValueType::*;
    let number = Value::Number;
    let format_range =
        |min: usize, max: usize| if min == max { max.to_string() } else { format!("{min} to {max}") };
    match value_type {
        Real(min, max) => format!("a number from {} to {}", number(min), number(max)),
        Integer(min, max) => format!("a whole number from {} to {}", number(min), number(max)),
        Boolean => "true or false".into(),
        Text(max_length) => format!("text of at most {max_length} characters"),
        Enum(words) => format!("one of {}", words.join(", ")),
        EnumList(words, min, max) => {
            format!("a list of {} different words from {}", format_range(min, max), words.join(", "))
        }
        Names(min, max) => {
            format!(
                "a list of {} names of at most {} characters",
                format_range(min, max),
                scene::MAX_NAME_LENGTH
            )
        }
        KeyNames => "all, none, or a list of scene keys".into(),
        Numbers(count, max) => format!("a list of {count} numbers within ±{}", number(max)),
        Index => "a point's index, from 0".into(),
        IndexPair => "a list of two points' indices, from 0".into(),
        Indices => format!("a list of up to {MAX_POINTS} points' indices, from 0"),
        FractionOrIndices(max) => {
            format!("a fraction from 0 to {}, or {}", number(max), describe_type(Indices))
        }
        FoldCount => format!("0, or a whole number from 2 to {}", scene::MAX_FOLDS),
        Plane => "pca, or a list of two different features' indices, from 0".into(),
        Annotations => format!(
            "a list of up to {} objects, each with a text of at most {} characters and either a point (an index) \
             or at ([x1, x2])",
            scene::MAX_ANNOTATIONS,
            scene::MAX_NAME_LENGTH
        ),
        Changes => {
            format!(
                "a list of up to {} changes, such as [\"gamma=0.1\", \"gamma=10\"]",
                scene::MAX_COMPARED_SCENES
            )
        }
        Rows => format!(
            "a list of up to {MAX_POINTS} rows of equal length, with 1 to {MAX_FEATURES} values in each, \
             {MAX_VALUES} in all, and each value within ±{}",
            number(MAX_COORDINATE)
        ),
        Labels => format!(
            "a list of up to {MAX_POINTS} labels, either each 1 or -1 (0 is read as -1), or each a class index \
             from 0 to {}",
            MAX_CLASSES - 1
        ),
        Targets => format!("a list of up to {MAX_POINTS} numbers within ±{}", number(MAX_COORDINATE)),
    }
}
