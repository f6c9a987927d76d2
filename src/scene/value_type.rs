//! The types of value that a key can take, and the validation that every input route goes through.

use super::json::parse_json;
use super::keys::{
    Key, MAX_CLASSES, MAX_COORDINATE, MAX_FEATURES, MAX_PLOT_COORDINATE, MAX_POINTS, MAX_VALUES,
};
use super::{Matrix, Value};
use crate::{Error, ErrorKind, Result};

pub const MAX_NAME_LENGTH: usize = 200;
pub const MAX_ANNOTATIONS: usize = 50;
pub const MAX_COMPARED_SCENES: usize = 9;
pub const MAX_FOLDS: usize = 20;
const MAX_CHANGE_LENGTH: usize = 10_000;
const COORDINATE: ValueType = ValueType::Real(-MAX_COORDINATE, MAX_COORDINATE);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ValueType {
    /// Minimum and maximum, both inclusive.
    Real(f64, f64),
    Integer(f64, f64),
    Boolean,
    /// The maximum number of characters.
    Text(usize),
    Enum(&'static [&'static str]),
    /// Distinct words, with their minimum and maximum count.
    EnumList(&'static [&'static str], usize, usize),
    /// Names to display, with their minimum and maximum count.
    Names(usize, usize),
    /// `all`, `none`, or a list of scene keys.
    KeyNames,
    /// The count, and the maximum absolute value.
    Numbers(usize, f64),
    Index,
    IndexPair,
    Indices,
    /// The maximum fraction.
    FractionOrIndices(f64),
    /// 0, or at least 2.
    FoldCount,
    /// `pca`, or two feature indices.
    Plane,
    Annotations,
    /// Changes of scene in link syntax.
    Changes,
    Rows,
    Labels,
    Targets,
}

/// The canonical value, or else the part of the input that is invalid.
type Parsed = std::result::Result<Value, Value>;

impl ValueType {
    /// `input` in its canonical form, or an error for the key or argument `name`.
    pub fn validate(self, name: &str, input: &Value) -> Result<Value> {
        self.parse(input).map_err(|actual| {
            Error::from(ErrorKind::InvalidValue {
                key: name.into(),
                expected: self,
                is_item: actual != *input && !matches!(input, Value::Number(_)),
                actual,
            })
        })
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Integer(..) | Self::FoldCount)
    }

    fn parse(self, input: &Value) -> Parsed {
        let accept_if = |is_valid: bool, value: Value| if is_valid { Ok(value) } else { Err(input.clone()) };
        let word = input.as_text().trim();
        match self {
            Self::Real(min, max) | Self::Integer(min, max) => {
                let number = lexical_core::parse(word.as_bytes()).unwrap_or(input.as_number());
                let is_valid = (min..=max).contains(&number) && (!self.is_integer() || number.fract() == 0.0);
                accept_if(is_valid, number.into())
            }
            Self::Boolean => match input {
                Value::Boolean(_) => Ok(input.clone()),
                Value::Text(_) => accept_if(["", "true", "false"].contains(&word), (word != "false").into()),
                _ => Err(input.clone()),
            },
            Self::Text(max_length) => match input {
                Value::Text(text) => accept_if(text.chars().count() <= max_length, input.clone()),
                Value::Number(_) => Ok(input.to_string().as_str().into()),
                _ => Err(input.clone()),
            },
            Self::Enum(words) => {
                let word = if word == "poly" { "polynomial" } else { word };
                accept_if(words.contains(&word), word.into())
            }
            Self::EnumList(words, min_count, max_count) => {
                let list = Self::Enum(words).parse_each(input, min_count, max_count)?;
                accept_if(is_distinct(list.as_list()), list.clone())
            }
            Self::Names(min_count, max_count) => {
                Self::Text(MAX_NAME_LENGTH).parse_each(input, min_count, max_count)
            }
            Self::KeyNames if word == "all" || word == "none" => Ok(word.into()),
            Self::KeyNames => parse_list(input, 0, 100, &|item| {
                Key::from_name(item.as_text()).map(|_| item.clone()).ok_or_else(|| item.clone())
            }),
            Self::Numbers(count, max) => Self::Real(-max, max).parse_each(input, count, count),
            Self::Index => Self::Integer(0.0, MAX_POINTS as f64 - 1.0).parse(input),
            Self::IndexPair => Self::Index.parse_each(input, 2, 2),
            Self::Indices => Self::Index.parse_each(input, 0, MAX_POINTS),
            Self::FractionOrIndices(_) if word.starts_with('[') || matches!(input, Value::List(_)) => {
                Self::Indices.parse(input)
            }
            Self::FractionOrIndices(max) => Self::Real(0.0, max).parse(input),
            Self::FoldCount => {
                let count = Self::Integer(0.0, MAX_FOLDS as f64).parse(input)?;
                accept_if(count.as_number() != 1.0, count)
            }
            Self::Plane if word == "pca" => Ok(word.into()),
            Self::Plane => {
                let pair = Self::Integer(0.0, MAX_FEATURES as f64 - 1.0).parse_each(input, 2, 2)?;
                accept_if(is_distinct(pair.as_list()), pair.clone())
            }
            Self::Annotations => parse_list(input, 0, MAX_ANNOTATIONS, &parse_annotation),
            Self::Changes => Self::Text(MAX_CHANGE_LENGTH).parse_each(input, 0, MAX_COMPARED_SCENES),
            Self::Rows => parse_rows(input),
            Self::Labels => parse_labels(input),
            Self::Targets => COORDINATE.parse_each(input, 0, MAX_POINTS),
        }
    }

    /// A list whose items have this type.
    fn parse_each(self, input: &Value, min_count: usize, max_count: usize) -> Parsed {
        parse_list(input, min_count, max_count, &|item| self.parse(item))
    }

    /// The TypeScript type of the canonical form.
    pub fn to_typescript(self) -> String {
        let join_words = |words: &[&str]| format!("'{}'", words.join("' | '"));
        match self {
            Self::Real(..) | Self::Integer(..) | Self::Index | Self::FoldCount => "number".into(),
            Self::Boolean => "boolean".into(),
            Self::Text(_) => "string".into(),
            Self::Enum(words) => join_words(words),
            Self::EnumList(words, ..) => format!("({})[]", join_words(words)),
            Self::Names(..) | Self::Changes => "string[]".into(),
            Self::KeyNames => "'all' | 'none' | (keyof Scene)[]".into(),
            Self::Numbers(..) | Self::IndexPair | Self::Indices | Self::Labels | Self::Targets => {
                "number[]".into()
            }
            Self::FractionOrIndices(_) => "number | number[]".into(),
            Self::Plane => "'pca' | number[]".into(),
            Self::Annotations => "{ text: string; point?: number; at?: number[] }[]".into(),
            Self::Rows => "number[][]".into(),
        }
    }
}

fn is_distinct(items: &[Value]) -> bool {
    (0..items.len()).all(|index| !items[..index].contains(&items[index]))
}

/// Parses each item of a list, which may still be text: JSON, or `a,b`.
fn parse_list(
    input: &Value,
    min_count: usize,
    max_count: usize,
    parse_item: &dyn Fn(&Value) -> Parsed,
) -> Parsed {
    let list = match input {
        Value::List(_) => input.clone(),
        Value::Text(text) if text.trim_start().starts_with('[') => {
            parse_json(text).filter(|list| matches!(list, Value::List(_))).ok_or_else(|| input.clone())?
        }
        Value::Text(text) => Value::list(text.split_terminator(',').map(str::trim)),
        _ => return Err(input.clone()),
    };
    if !(min_count..=max_count).contains(&list.as_list().len()) {
        return Err(list);
    }
    list.as_list().iter().map(parse_item).collect::<std::result::Result<Vec<_>, _>>().map(Value::list)
}

fn parse_annotation(input: &Value) -> Parsed {
    let has_two_fields = matches!(input, Value::Object(fields) if fields.len() == 2);
    let text = input.get_field("text").filter(|_| has_two_fields).ok_or_else(|| input.clone())?;
    let (name, position) = match (input.get_field("point"), input.get_field("at")) {
        (Some(index), _) => ("point", ValueType::Index.parse(index)?),
        (_, Some(at)) => {
            ("at", ValueType::Real(-MAX_PLOT_COORDINATE, MAX_PLOT_COORDINATE).parse_each(at, 1, 2)?)
        }
        _ => return Err(input.clone()),
    };
    Ok(build_annotation(ValueType::Text(MAX_NAME_LENGTH).parse(text)?, name, position))
}

pub(super) fn build_annotation(text: Value, position_name: &str, position: Value) -> Value {
    Value::Object([("text".into(), text), (position_name.into(), position)].into())
}

/// Class indices if any label is above 1, and otherwise ±1.
fn parse_labels(input: &Value) -> Parsed {
    let labels =
        ValueType::Integer(-1.0, MAX_CLASSES as f64 - 1.0).parse_each(input, 0, MAX_POINTS)?.to_numbers();
    if !labels.iter().any(|&label| label > 1.0) {
        Ok(Value::list(labels.iter().map(|&label| if label > 0.0 { 1.0 } else { -1.0 })))
    } else if labels.contains(&-1.0) {
        Err((-1.0).into())
    } else {
        Ok(Value::list(labels))
    }
}

fn parse_rows(input: &Value) -> Parsed {
    let matrix = match input {
        Value::Matrix(_) => input.clone(),
        Value::List(rows) => {
            let rows = rows.iter().map(|row| Ok(COORDINATE.parse_each(row, 1, MAX_FEATURES)?.to_numbers()));
            pack_rows(rows.collect::<std::result::Result<_, Value>>()?)?
        }
        // Only JSON: `0,0,1,1` has lost its rows, and empty text is a truncated link.
        Value::Text(text) if text.trim_start().starts_with('[') => {
            parse_rows(&parse_json(text).ok_or_else(|| input.clone())?)?
        }
        _ => return Err(input.clone()),
    };
    let Value::Matrix(rows) = &matrix else { unreachable!("each arm above gives a matrix") };
    if rows.row_count() > MAX_POINTS
        || rows.column_count() > MAX_FEATURES
        || rows.as_slice().len() > MAX_VALUES
    {
        return Err(matrix);
    }
    match rows.as_slice().iter().find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(*value)) {
        Some(&value) => Err(value.into()),
        None => Ok(matrix),
    }
}

fn pack_rows(rows: Vec<Vec<f64>>) -> Parsed {
    let column_count = rows.first().map_or(1, Vec::len);
    match rows.iter().find(|row| row.is_empty() || row.len() != column_count) {
        Some(row) => Err(Value::list(row.iter().copied())),
        None => Ok(Matrix::new(column_count, rows.concat()).into()),
    }
}
