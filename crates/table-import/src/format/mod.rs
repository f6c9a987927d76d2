//! The file formats. Each describes a text as a [`Schema`], and converts its rows to [`Record`]s.

pub(crate) mod arff;
pub(crate) mod delimited;
pub(crate) mod export;
pub(crate) mod label_file;
mod layout;
pub(crate) mod libsvm;
mod orange;

use std::borrow::Cow;

use crate::names::{truncate_for_message, truncate_name};
use crate::split::MAX_COLUMNS;
use crate::{Error, MAX_BYTES, Result};

pub(crate) enum Format {
    Delimited,
    /// `defaults` has each column's value where a sparse row omits it.
    Arff {
        defaults: Vec<String>,
    },
    /// `first_index` is the index of the first feature: 1, or 0 from scikit-learn.
    Libsvm {
        first_index: usize,
    },
    Exported(export::ExportHeader),
}

/// Where a text's data rows are, and what its header declares.
pub(crate) struct Schema {
    pub(crate) format: Format,
    pub(crate) delimiter: u8,
    /// Data rows start on or after this line.
    pub(crate) first_line: usize,
    pub(crate) column_count: usize,
    /// The column names in the file. Empty if it has no header.
    pub(crate) header: Vec<String>,
    /// The label column, if the file declares one.
    pub(crate) label: Option<usize>,
    /// Columns that the file declares not to be features, in ascending order.
    pub(crate) metadata_columns: Vec<usize>,
    /// Set if the rows can be previewed, but cannot be matched to the header.
    pub(crate) header_error: Option<Error>,
}

impl Schema {
    fn new(format: Format, delimiter: u8, first_line: usize, header: Vec<String>) -> Self {
        Self {
            format,
            delimiter,
            first_line,
            column_count: header.len(),
            header: header.iter().map(|name| truncate_name(name)).collect(),
            label: None,
            metadata_columns: Vec::new(),
            header_error: None,
        }
    }

    pub(crate) fn detect(text: &str) -> Result<Self> {
        let declared = export::detect_schema(text)
            .or_else(|| arff::detect_schema(text))
            .or_else(|| orange::detect_schema(text))
            .or_else(|| libsvm::detect_schema(text));
        let schema = declared.map_or_else(|| delimited::detect_schema(text), Ok)?;
        if schema.column_count > MAX_COLUMNS { Err(Error::TooManyColumns) } else { Ok(schema) }
    }
}

/// One data row.
pub(crate) struct Record<'a> {
    pub(crate) line: usize,
    pub(crate) cells: Cells<'a>,
}

pub(crate) enum Cells<'a> {
    Dense(Vec<Cow<'a, str>>),
    Sparse {
        /// Column indices with their cells, in ascending order.
        entries: Vec<(usize, Cow<'a, str>)>,
        /// An entry that did not parse. It replaces every omitted cell, which may not be zero.
        malformed_entry: Option<Cow<'a, str>>,
    },
    /// The row has this number of cells, which cannot be matched to the columns.
    Misaligned(Vec<Cow<'a, str>>, usize),
}

/// Rejects binary data and decoding failures, and strips the byte-order mark.
pub(crate) fn validate_text(text: &str) -> Result<&str> {
    // A zip archive, and an OLE file decoded as UTF-8 and as Latin-1.
    const WORKBOOK_SIGNATURES: [&str; 3] = ["PK\u{3}\u{4}", "\u{FFFD}\u{FFFD}\u{11}", "ÐÏ\u{11}"];
    if WORKBOOK_SIGNATURES.iter().any(|signature| text.starts_with(signature)) {
        return Err(Error::Workbook);
    }
    if text.bytes().any(|byte| byte < b'\t') {
        return Err(if text.starts_with("MATLAB") { Error::Matlab } else { Error::Binary });
    }
    if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
        let before = &text[..offset];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        let is_boundary = |c| matches!(c, '\r' | '\n' | '\t' | ',' | ';');
        let start = before.rfind(is_boundary).map_or(0, |index| index + 1);
        let cell = text[start..].split(is_boundary).next().unwrap_or_default();
        return Err(Error::Undecodable { line, context: truncate_for_message(cell) });
    }
    if text.len() > MAX_BYTES { Err(Error::TooManyBytes) } else { Ok(text.trim_start_matches('\u{FEFF}')) }
}
