//! Tables in and out of a scene. The `table-import` crate does the parsing.

mod import;

pub use import::{Import, ImportFiles, import_table, split_source};
pub use table_import::{
    Column, Error as TableError, Export, Features, File, MAX_BYTES, ModelColumns, Options, Outcomes, Preview,
    SkippedRow, Source, Table, Task, group_files, needs_shuffling, needs_standardizing, write_csv,
};

use crate::Result;

/// Reads points with their labels or targets from CSV and its relatives, ARFF or LIBSVM.
pub fn read_table(text: &str, options: &Options) -> Result<Table> {
    Ok(table_import::read_table(text, options)?)
}

/// The columns and first rows of a table, even if no label can be inferred.
pub fn preview(text: &str) -> Result<Preview> {
    Ok(table_import::preview_table(text)?)
}
