//! A separate file with one label or target for each row of the features.

use std::borrow::Cow;

use super::{Cells, Record, Schema, layout, validate_text};
use crate::names::truncate_name;
use crate::number::{is_number, is_text};
use crate::split::{Row, Rows, WHITESPACE};
use crate::{Error, Result};

pub(crate) struct LabelFile<'a> {
    pub(crate) name: Option<String>,
    pub(crate) values: Vec<Cow<'a, str>>,
}

/// Whether `text` has one value for each line, possibly after a row index, or is a single row of numbers.
pub(crate) fn has_label_shape(text: &str) -> bool {
    let rows = layout::sample_rows(text, layout::find_delimiter(text));
    let has_index = |row: &Row| row.count_cells() == 2 && row.get_cell(0).is_empty();
    match &rows[..] {
        [] => false,
        [row] => row.count_matching(is_number) == row.count_cells(),
        [header, ..] if has_index(header) => true,
        _ => rows.iter().all(|row| row.count_cells() == 1),
    }
}

/// Reads the values of `text` for `records`, the data rows of a table with `schema`.
pub(crate) fn read_label_file<'a, 'r>(
    text: &'a str,
    schema: &Schema,
    records: impl Iterator<Item = Record<'r>>,
) -> Result<LabelFile<'a>> {
    let text = validate_text(text)?;
    let first_cells: Vec<Cow<str>> = records
        .map(|record| match record.cells {
            Cells::Dense(mut cells) | Cells::Misaligned(mut cells, _) => cells.swap_remove(0),
            Cells::Sparse { .. } => "".into(),
        })
        .collect();
    let row_count = first_cells.len();
    // Spaces may be part of a class name, so they delimit only a file that is a single row.
    let delimiters = [schema.delimiter, layout::find_delimiter(text)];
    let delimiter = delimiters.into_iter().find(|&delimiter| delimiter != WHITESPACE).unwrap_or(b'\t');
    let iter_rows = |delimiter| Rows::new(text, delimiter).filter(|row| !row.is_comment);
    let line_count = iter_rows(delimiter).count();
    if line_count == 1 && row_count > 1 {
        let row = iter_rows(layout::find_delimiter(text)).next().ok_or(Error::Empty)?;
        let label_count = row.count_cells();
        if label_count != row_count {
            return Err(Error::LabelCountMismatch { row_count, label_count });
        }
        return Ok(LabelFile { name: None, values: row.cells });
    }

    let mut rows = iter_rows(delimiter);
    let first = iter_rows(delimiter).next().ok_or(Error::Empty)?;
    let name = first.get_cell(first.count_cells() - 1);
    let is_unique_text = is_text(name) && iter_rows(delimiter).skip(1).all(|row| row.get_cell(0) != name);
    let has_numeric_values = || iter_rows(delimiter).skip(1).all(|row| !is_text(row.get_cell(0)));
    let has_header = match line_count == row_count + 1 {
        true => is_unique_text || !schema.header.is_empty(),
        false => is_unique_text && line_count > 2 && has_numeric_values(),
    };
    let label_count = line_count - usize::from(has_header);
    if label_count != row_count {
        return Err(Error::LabelCountMismatch { row_count, label_count });
    }
    if has_header {
        rows.next();
    }
    let values = rows.zip(first_cells).map(|(mut row, first_cell)| match row.count_cells() {
        1 => Ok(row.cells.swap_remove(0)),
        // pandas writes the same row index in both files.
        2 if row.get_cell(0) == first_cell.trim() => Ok(row.cells.swap_remove(1)),
        cell_count => Err(Error::LabelFileShape { line: row.line, cell_count }),
    });
    let name = (has_header && !is_number(name)).then(|| truncate_name(name));
    Ok(LabelFile { name, values: values.collect::<Result<_>>()? })
}
