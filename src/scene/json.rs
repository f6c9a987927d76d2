//! JSON text. A browser has a parser of its own, so the bindings supply that one instead of serde_json.

use super::Value;
use std::fmt::{self, Formatter, Write};
use std::sync::OnceLock;

/// Returns `None` for invalid JSON. It may return rows of numbers as a [`Value::Matrix`].
pub type JsonParser = fn(&str) -> Option<Value>;

static PARSER: OnceLock<JsonParser> = OnceLock::new();

/// Sets the parser for the lists in links and attributes. Without the feature `serde_json`, it must be called
/// before such a list is read. Only the first call has an effect.
pub fn set_json_parser(parser: JsonParser) {
    PARSER.get_or_init(|| parser);
}

pub(super) fn parse_json(text: &str) -> Option<Value> {
    #[cfg(feature = "serde_json")]
    set_json_parser(|text| {
        let rows = serde_json::from_str::<Vec<Vec<f64>>>(text).ok();
        let matrix = rows.and_then(|rows| super::Matrix::from_rows(&rows).ok());
        matrix
            .map(Value::from)
            .or_else(|| serde_json::from_str::<serde_json::Value>(text).ok().map(Value::from))
    });
    PARSER.get().expect("set_json_parser was called")(text)
}

#[cfg(feature = "serde_json")]
impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::Null => Self::Null,
            Json::Bool(boolean) => boolean.into(),
            Json::Number(number) => number.as_f64().map_or(Self::Null, Self::Number),
            Json::String(text) => Self::Text(text.into()),
            Json::Array(items) => Self::list(items),
            Json::Object(fields) => {
                Self::Object(fields.into_iter().map(|(name, value)| (name, value.into())).collect())
            }
        }
    }
}

pub(super) fn write_string(out: &mut Formatter, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(out, "\\{character}")?,
            ..' ' => write!(out, "\\u{:04x}", u32::from(character))?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('"')
}
