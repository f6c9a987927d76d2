//! The wording of every error, and the key that it blames.

mod argument;
mod computation;
mod evaluation;
mod lift;
mod scene;
mod value;

use crate::{Error, ErrorKind};
use serde::{Serialize, Serializer};
use std::fmt::{self, Display, Formatter};

const MAX_QUOTED_CHARACTERS: usize = 40;

/// An error as the page and JavaScript callers receive it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct CoreError {
    /// The scene key or argument at fault.
    key: String,
    /// A sentence that gives the value and what is allowed.
    message: String,
    /// In `formula` or `phi`, the start and end of the text at fault, in UTF-16 code units.
    span: Option<[usize; 2]>,
}

/// The key at fault, and the message.
type Description<'a> = (&'a str, String);

impl Error {
    /// The scene key or argument at fault.
    pub fn key(&self) -> &str {
        self.describe().0
    }

    /// In `formula` or `phi`, the start and end of the text at fault, in UTF-16 code units.
    pub fn span(&self) -> Option<[usize; 2]> {
        if let ErrorKind::Formula { source, .. } = self.kind() { Some(source.span) } else { None }
    }

    fn describe(&self) -> Description<'_> {
        match self.kind() {
            ErrorKind::Cancelled => computation::describe_learning(&kernel_methods::Error::Cancelled),
            ErrorKind::NoVisits => ("learner", "Only the perceptrons learn one visit at a time.".into()),
            ErrorKind::NoModel => ("scene", "There is no model on screen yet.".into()),
            ErrorKind::InvalidValue { key, expected, actual, is_item } => {
                (key, value::describe(key, *expected, actual, *is_item))
            }
            ErrorKind::Scene(error) => scene::describe(error),
            ErrorKind::Evaluation(error) => evaluation::describe(error),
            ErrorKind::Argument(error) => argument::describe(error),
            ErrorKind::Table(error) => (error.get_option(), error.to_string()),
            ErrorKind::HoldoutFile { name, source } => {
                ("text", format!("{name} cannot be held out. {source}"))
            }
            ErrorKind::Formula { key, source } => (key.name(), format!("In {}, {source}.", key.name())),
            ErrorKind::Lift(error) => lift::describe(error),
            ErrorKind::Learning(error) => computation::describe_learning(error),
            ErrorKind::Raster(error) => computation::describe_raster(error),
            ErrorKind::Nested { key, source } => (key.name(), format!("In {}, {source}", key.name())),
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.describe().1)
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (key, message) = self.describe();
        CoreError { key: key.into(), message, span: self.span() }.serialize(out)
    }
}

/// The user's text, truncated so that a huge value cannot fill the page.
fn truncate_for_message(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
