//! The errors, and the wording of every message.

use std::fmt;

use crate::names::{format_list, truncate_for_message};
use crate::{CellDefect, OmissionReason, SkipReason, SkippedRow};

/// The result of reading a table.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a table cannot be read. Lines are 1-based, and `option` is the result of [`Error::get_option`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each message documents its variant and fields")]
pub enum Error {
    #[error("This is a workbook or an archive, not text: paste the cells, or save as CSV.")]
    Workbook,
    #[error("This is a MATLAB file, which is binary data. Save it as CSV: writematrix([X y], \"data.csv\").")]
    Matlab,
    #[error("This file is binary data, not plain text: paste the cells, or save as CSV (UTF-8).")]
    Binary,
    #[error(
        "Line {line} is not valid UTF-8: “{context}”. The file has another encoding. Save it as CSV (UTF-8), \
         or paste the cells."
    )]
    Undecodable { line: usize, context: String },
    #[error("The file is larger than 20 MB, which is the limit. Keep only the columns and rows you need.")]
    TooManyBytes,
    #[error("The table has more than 16,384 columns, which is the limit.")]
    TooManyColumns,
    #[error("The table has more than 20,000 usable rows, which is the limit. Take a sample of them.")]
    TooManyPoints,
    #[error(
        "The table has more than 5,000,000 values, which is the limit: at most {} rows of {feature_count} \
         features. Take a sample of the rows.",
        crate::MAX_VALUES / feature_count
    )]
    TooManyValues { feature_count: usize },
    #[error("The table is empty. It needs rows of numbers with a label.")]
    Empty,
    #[error("The table has no data rows. It needs rows of numbers with a label.")]
    NoDataRows,
    #[error(
        "The table has only one column. It needs features and a label. If they are in separate files, \
         open both together."
    )]
    SingleColumn,
    #[error(
        "Line {header_line} has {name_count} column names, but line {line} has {cell_count} cells. Name every \
         column, and quote cells that hold the separator, such as decimal commas. If it is a title, start it with #."
    )]
    HeaderMismatch { header_line: usize, name_count: usize, line: usize, cell_count: usize },
    #[error(
        "On line {line}, “{value}” could have decimals or a thousands separator. Save the numbers without \
         thousands separators, and with one decimal mark throughout or a fourth decimal."
    )]
    AmbiguousNumber { line: usize, value: String },
    #[error("No row can be read. On line {}, {first}. Correct the cells, or choose other columns.", first.line)]
    NoUsableRows { first: SkippedRow },
    #[error(
        "More than 100,000 rows cannot be read. On line {}, {first}. Correct the cells, or choose other columns.",
        first.line
    )]
    TooManySkippedRows { first: SkippedRow },
    #[error("x selects {count} columns, but must select 1 to 1,000.")]
    FeatureCount { count: usize },
    #[error("There is no column {index}; indices run from 0 to {}.", column_count.saturating_sub(1))]
    ColumnIndexOutOfRange { option: &'static str, index: usize, column_count: usize },
    #[error("There is no column “{}”. The columns are {}.", truncate_for_message(name), format_list(columns))]
    UnknownColumn { option: &'static str, name: String, columns: Vec<String> },
    #[error("Several columns are named “{}”. Choose one by its index.", truncate_for_message(name))]
    DuplicateColumn { option: &'static str, name: String },
    #[error("“{}” is the label. Choose other columns for x.", truncate_for_message(name))]
    LabelIsFeature { name: String },
    #[error(
        "No column looks like a label with a few classes. Choose a label or a target from {}.",
        format_list(columns)
    )]
    NoLabelColumn { columns: Vec<String> },
    #[error("No column other than the label holds numbers. The columns are {}.", format_list(columns))]
    NoNumericColumn { columns: Vec<String> },
    #[error("The label has more than 1,000 distinct values. Choose another column, or read it as a target.")]
    TooManyDistinctLabels,
    #[error("The label has {count} classes, but the limit is 12. Choose one class against the rest.")]
    TooManyClasses { count: usize },
    #[error(
        "No usable row has the class “{}”. The classes are {}.",
        truncate_for_message(name),
        format_list(classes)
    )]
    UnknownClass { option: &'static str, name: String, classes: Vec<String> },
    #[error("“{}” is the positive class. Choose another as the negative one.", truncate_for_message(name))]
    SameClass { name: String },
    #[error("The table has one class only, so none is left to be positive.")]
    NoPositiveClass,
    #[error(
        "The features have {row_count} rows, but the label file has {label_count} values. They must match."
    )]
    LabelCountMismatch { row_count: usize, label_count: usize },
    #[error(
        "Line {line} of the label file has {cell_count} cells. It needs one label for each row of the \
         features, in the same order."
    )]
    LabelFileShape { line: usize, cell_count: usize },
    #[error(
        "These {file_count} files do not form a data set. Open one table, or an X and a y file, with an \
         optional test set in the same form."
    )]
    FileCombination { file_count: usize },
    #[error(
        "The held-out file has {actual} columns, but the training file has {expected}. Without a header, \
         they must match."
    )]
    HoldoutColumnCount { actual: usize, expected: usize },
}

impl Error {
    /// The option to correct: `x`, `label`, `target`, `classes`, `positive` or `negative`; or else `text`.
    pub fn get_option(&self) -> &'static str {
        match self {
            Self::ColumnIndexOutOfRange { option, .. }
            | Self::UnknownColumn { option, .. }
            | Self::DuplicateColumn { option, .. }
            | Self::UnknownClass { option, .. } => option,
            Self::FeatureCount { .. } | Self::LabelIsFeature { .. } => "x",
            Self::NoLabelColumn { .. } | Self::TooManyDistinctLabels => "label",
            Self::TooManyClasses { .. } => "classes",
            Self::SameClass { .. } | Self::NoPositiveClass => "negative",
            _ => "text",
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CellCount { actual, expected } => {
                write!(formatter, "the number of cells is {actual}, but there are {expected} columns")
            }
            Self::Summary(title) => write!(formatter, "“{title}” marks a summary of the other rows"),
            Self::Cell { column, value, defect } => {
                let description = match defect {
                    CellDefect::Missing if value.is_empty() => {
                        return write!(formatter, "“{column}” is missing");
                    }
                    CellDefect::Missing => return write!(formatter, "“{column}” is missing ({value})"),
                    CellDefect::NotNumeric => "not a plain number",
                    CellDefect::OutOfRange => "beyond ±10¹²",
                    CellDefect::LabelTooLong => "longer than 200 characters",
                    CellDefect::NonNumericLabel => "not a number like the other labels",
                    CellDefect::UnknownClass => "not a class of the training rows",
                };
                write!(formatter, "“{column}” is “{value}”, which is {description}")
            }
        }
    }
}

impl fmt::Display for OmissionReason {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Identifier => "row identifier",
            Self::NotNumeric => "not numeric",
            Self::MostlyMissing => "mostly missing",
            Self::Metadata => "metadata",
        })
    }
}
