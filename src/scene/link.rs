//! A scene as the part of a link after `#`.

use super::{Key, Scene, VERSION, Value, ValueType};
use crate::Result;
use crate::error::SceneError;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// Brackets are escaped too, because Markdown and chat programs end a link at one.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b',').remove(b'-');

impl Scene {
    /// Reads `preset=xor&kernel=polynomial`, with or without a leading `#`.
    pub fn from_link(link: &str) -> Result<Self> {
        Self::new(&parse_link(link)?)
    }

    /// The keys that are set, after the version.
    pub fn to_link(&self) -> String {
        let mut link = format!("version={VERSION}");
        for (name, text) in self.to_attributes() {
            link.extend(["&", name, "="].into_iter().chain(utf8_percent_encode(&text, ESCAPED)));
        }
        link
    }

    /// Each key that is set, other than the version, with the text that an attribute would hold.
    pub fn to_attributes(&self) -> Vec<(&'static str, String)> {
        let format_value = |key: Key, value: &Value| match (key.spec().value_type, value) {
            (_, Value::Text(text)) => text.to_string(),
            (ValueType::EnumList(..) | ValueType::KeyNames, Value::List(words)) => {
                words.iter().map(Value::as_text).collect::<Vec<_>>().join(",")
            }
            _ => value.to_string(),
        };
        let entries = self.iter_entries().filter(|(key, _)| *key != Key::Version);
        entries.map(|(key, value)| (key.name(), format_value(key, value))).collect()
    }
}

/// A link's keys and values, not yet validated.
pub fn parse_link(link: &str) -> Result<Vec<(String, Value)>> {
    let parse_entry = |entry: &str| {
        let (name, encoded) = entry.split_once('=').unwrap_or((entry, ""));
        let text = (percent_decode_str(encoded).decode_utf8())
            .map_err(|_| SceneError::InvalidEncoding { name: name.into(), text: encoded.into() })?;
        Ok((name.into(), Value::from(&*text)))
    };
    link.trim_start_matches('#').split('&').filter(|entry| !entry.is_empty()).map(parse_entry).collect()
}
