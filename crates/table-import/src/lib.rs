//! Reads features and labels from CSV, TSV, ARFF, Orange and LIBSVM text, and writes a CSV that reads back the same.
//!
//! The delimiter, the header, the decimal mark, the label and the features are inferred unless
//! [`Options`] names them. A row that cannot be used is reported; an ambiguous file is an [`Error`].
//!
//! ```
//! use table_import::{Options, Outcomes, read_table};
//!
//! let text = "id;length;width;ripe\n1;1,5;0,5;no\n2;3,5;1,5;yes\n3;NA;2;no";
//! let table = read_table(text, &Options::default())?;
//! assert_eq!(table.axes, ["length", "width"]);
//! assert_eq!(table.points, [[1.5, 0.5], [3.5, 1.5]]);
//! assert!(matches!(table.outcomes, Outcomes::Labels { labels, .. } if labels == [-1, 1]));
//! assert_eq!(table.skipped[0].to_string(), "“length” is missing (NA)");
//! # Ok::<(), table_import::Error>(())
//! ```
//!
//! Internally, `split` tokenizes the text, `format` and `sheet` locate the data rows, `columns` selects
//! the features and the label, and `read` converts each row to a point.

#![warn(missing_docs, unreachable_pub)]

mod classes;
mod columns;
mod error;
mod files;
mod format;
mod names;
mod number;
mod options;
mod preprocessing;
mod read;
mod scan;
mod sheet;
mod sort;
mod split;
mod table;

pub use error::{Error, Result};
pub use files::{File, group_files};
pub use format::export::{Export, ModelColumns, write_csv};
pub use options::{Column, Features, Options, Source, Task};
pub use preprocessing::{needs_shuffling, needs_standardizing};
pub use read::{preview_table, read_holdout, read_table};
pub use table::{
    CellDefect, ClassSummary, OmissionReason, OmittedColumn, Outcomes, Preview, SkipReason, SkippedRow, Table,
};

/// Maximum size of a text, in bytes of UTF-8.
pub const MAX_BYTES: usize = 20_000_000;
/// Maximum number of points.
pub const MAX_POINTS: usize = 20_000;
/// Maximum number of features.
pub const MAX_FEATURES: usize = 1_000;
/// Maximum of points × features.
pub const MAX_VALUES: usize = 5_000_000;
/// Maximum number of classes for [`Task::AllClasses`].
pub const MAX_CLASSES: usize = 12;
