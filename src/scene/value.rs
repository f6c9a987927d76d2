//! A scene's values before they have a meaning: what JSON, an attribute or a link can hold.

use super::Matrix;
use super::json::write_string;
use serde::{Serialize, Serializer};

use std::fmt::{self, Display, Formatter};
use std::ops::Deref;
use std::sync::Arc;

/// A JSON value that is cheap to clone, with a compact form for the points.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Null,
    Boolean(bool),
    Number(f64),
    Text(Arc<str>),
    List(Shared<[Value]>),
    Object(Arc<[(String, Value)]>),
    /// A list of rows of numbers.
    Matrix(Shared<Matrix>),
}

impl Value {
    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(Shared(items.into_iter().map(Into::into).collect()))
    }

    /// The number, or NaN for any other type.
    pub fn as_number(&self) -> f64 {
        if let Self::Number(number) = self { *number } else { f64::NAN }
    }

    /// The text, or empty text for any other type.
    pub fn as_text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// The list's items, or an empty slice for any other type.
    pub fn as_list(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    pub fn to_numbers(&self) -> Vec<f64> {
        self.as_list().iter().map(Self::as_number).collect()
    }

    /// The field `name` of an object.
    pub fn get_field(&self, name: &str) -> Option<&Value> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(field, _)| field == name).map(|(_, value)| value)
    }
}

/// An `Arc` whose comparison with a clone of itself takes constant time.
#[derive(Debug)]
pub struct Shared<T: ?Sized>(pub Arc<T>);

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized + PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl From<bool> for Value {
    fn from(boolean: bool) -> Self {
        Self::Boolean(boolean)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Value {
    fn from(index: usize) -> Self {
        Self::Number(index as f64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Matrix> for Value {
    fn from(matrix: Matrix) -> Self {
        Self::Matrix(Shared(Arc::new(matrix)))
    }
}

/// JSON, with each number in the shortest form that parses back exactly.
impl Display for Value {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Boolean(boolean) => write!(out, "{boolean}"),
            // Adding 0 turns −0 into 0.
            Self::Number(number) if *number == 0.0 || (1e-6..1e21).contains(&number.abs()) => {
                write!(out, "{}", number + 0.0)
            }
            Self::Number(number) => write!(out, "{number:e}"),
            Self::Text(text) => write_string(out, text),
            Self::List(items) => write_sequence(out, ["[", "]"], items.iter()),
            Self::Object(fields) => write_sequence(
                out,
                ["{", "}"],
                fields.iter().map(|(name, value)| format!("{}:{value}", Self::from(name.as_str()))),
            ),
            Self::Matrix(matrix) => {
                write_sequence(out, ["[", "]"], matrix.iter_rows().map(|row| Self::list(row.iter().copied())))
            }
        }
    }
}

fn write_sequence(
    out: &mut Formatter,
    [open, close]: [&str; 2],
    items: impl Iterator<Item = impl Display>,
) -> fmt::Result {
    out.write_str(open)?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item}", if index > 0 { "," } else { "" })?;
    }
    out.write_str(close)
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_none(),
            Self::Boolean(boolean) => out.serialize_bool(*boolean),
            Self::Number(number) => out.serialize_f64(*number),
            Self::Text(text) => out.serialize_str(text),
            Self::List(items) => out.collect_seq(items.iter()),
            Self::Object(fields) => out.collect_map(fields.iter().map(|(name, value)| (name, value))),
            Self::Matrix(matrix) => out.collect_seq(matrix.iter_rows()),
        }
    }
}
