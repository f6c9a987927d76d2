//! The result of reading a table.

use crate::Options;

/// Labelled points, and a report of what was not read.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// The features of each usable row.
    pub points: Vec<Vec<f64>>,
    /// The label or target of each point.
    pub outcomes: Outcomes,
    /// The name of each feature.
    pub axes: Vec<String>,
    /// The resolved options. Passing them back gives the same table.
    pub options: Options,
    /// The name of every column in the file.
    pub column_names: Vec<String>,
    /// The column index of each feature.
    pub feature_columns: Vec<usize>,
    /// The column index of the label or target.
    pub label_column: usize,
    /// The column indices that [`Features::All`](crate::Features::All) selects.
    pub numeric_columns: Vec<usize>,
    /// The columns, other than the label, that [`Features::All`](crate::Features::All) omits.
    pub omitted_columns: Vec<OmittedColumn>,
    /// Every class in the label column, in ascending order. Empty for regression.
    pub class_summaries: Vec<ClassSummary>,
    /// The rows that gave no point, except those of classes that were not selected.
    pub skipped: Vec<SkippedRow>,
    /// The result of [`needs_standardizing`](crate::needs_standardizing).
    pub standardize: bool,
    /// The result of [`needs_shuffling`](crate::needs_shuffling); false for regression.
    pub shuffle: bool,
    /// Indices of the held-out points, in a file from [`write_csv`](crate::write_csv).
    pub holdout: Vec<usize>,
}

/// What a model is to predict.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcomes {
    /// A class for each point.
    Labels {
        /// −1 or +1 with two classes; with more, an index into `classes`.
        labels: Vec<i8>,
        /// The class names. With two classes, the negative one is first.
        classes: Vec<String>,
    },
    /// A real value for each point.
    Targets(Vec<f64>),
}

/// One class of the label column.
#[derive(Debug, Clone, PartialEq)]
pub struct ClassSummary {
    /// Its first spelling in the file.
    pub name: String,
    /// The number of usable rows.
    pub row_count: usize,
    /// The line of its only row, if that suggests a typo: at least two classes have three rows or more,
    /// and at most a quarter of the rows are alone in their class.
    pub suspect_line: Option<usize>,
}

/// A column that is not usable as a feature.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct OmittedColumn {
    /// Its 0-based index.
    pub index: usize,
    /// Why it is omitted.
    pub reason: OmissionReason,
}

/// Why a column is not usable as a feature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum OmissionReason {
    /// It numbers or names the rows.
    Identifier,
    /// Most cells are not plain numbers.
    NotNumeric,
    /// Most cells are missing.
    MostlyMissing,
    /// The file's header marks it as something other than a feature.
    Metadata,
}

/// A row that gave no point. It displays as its reason.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{reason}")]
pub struct SkippedRow {
    /// The 1-based line on which the row starts.
    pub line: usize,
    /// Why the row is unusable.
    pub reason: SkipReason,
}

/// Why a row is unusable.
#[derive(Debug, Clone, PartialEq)]
pub enum SkipReason {
    /// Its cells cannot be matched to the columns.
    CellCount {
        /// The number of cells in the row.
        actual: usize,
        /// The number of columns.
        expected: usize,
    },
    /// It is a final row with this title, such as `Total`.
    Summary(String),
    /// A selected cell is unusable.
    Cell {
        /// The column's name, truncated.
        column: String,
        /// The cell's text, truncated.
        value: String,
        /// What is wrong with the cell.
        defect: CellDefect,
    },
}

/// Why a cell is unusable.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CellDefect {
    /// It is empty, or a marker such as `NA`.
    Missing,
    /// A feature or target is not a plain number.
    NotNumeric,
    /// A number exceeds 10¹² in magnitude.
    OutOfRange,
    /// A label has more than 200 characters.
    LabelTooLong,
    /// A label is a rare word among numeric labels.
    NonNumericLabel,
    /// A held-out row has a class that no training row has.
    UnknownClass,
}

/// The top of a table, from which a user can select columns.
#[derive(Debug, Clone, PartialEq)]
pub struct Preview {
    /// The name of every column.
    pub columns: Vec<String>,
    /// The first five data rows, with a cell for each column.
    pub rows: Vec<Vec<String>>,
}
