//! What to read, and from where.

/// The text of one data set.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Source<'a> {
    /// The table, or only its features if `labels` is given.
    pub text: &'a str,
    /// A separate file with one label or target for each data row of `text`. It becomes the last column.
    pub labels: Option<&'a str>,
}

impl<'a, T: AsRef<str> + ?Sized> From<&'a T> for Source<'a> {
    fn from(text: &'a T) -> Self {
        Self { text: text.as_ref(), labels: None }
    }
}

/// A reference to a column.
#[derive(Debug, Clone, PartialEq)]
pub enum Column {
    /// Its name in the header, ignoring case and spacing.
    Name(String),
    /// Its 0-based index in a data row.
    Index(usize),
}

impl From<&str> for Column {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

/// The feature columns to read.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Features {
    /// The first two numeric columns, preferring those with many distinct values.
    #[default]
    Infer,
    /// Every numeric column that is not an identifier.
    All,
    /// These columns, in this order.
    Columns(Vec<Column>),
}

/// How to interpret the label column.
#[derive(Debug, Clone, PartialEq)]
pub enum Task {
    /// Two classes, labelled +1 and −1.
    Binary {
        /// The class labelled +1. The default is the largest number, or the last name in the alphabet.
        positive: Option<String>,
        /// The class labelled −1; rows of further classes are dropped. The default is all other classes.
        negative: Option<String>,
    },
    /// Every class, up to [`MAX_CLASSES`](crate::MAX_CLASSES).
    AllClasses,
    /// Every class, but one against the rest if there are too many, and without the probable typos if
    /// only two other classes remain.
    Classification,
    /// Real-valued targets.
    Regression,
    /// Regression for a real-valued column, and otherwise `Classification`. A file from
    /// [`write_csv`](crate::write_csv) also keeps all of its features.
    Infer,
}

impl Default for Task {
    fn default() -> Self {
        Self::Binary { positive: None, negative: None }
    }
}

/// What to read from a table. The default infers two features and two classes.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// The feature columns.
    pub features: Features,
    /// The column of classes or targets; inferred if `None`.
    pub label: Option<Column>,
    /// How to interpret that column.
    pub task: Task,
}
