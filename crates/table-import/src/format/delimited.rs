//! CSV and its relatives, whose layout is not declared.

use super::layout::{self, Layout};
use super::{Cells, Format, Record, Schema};
use crate::number::{is_number, is_text};
use crate::split::{Row, WHITESPACE};
use crate::{Error, Result};

pub(crate) fn detect_schema(text: &str) -> Result<Schema> {
    let delimiter = layout::find_delimiter(text);
    let rows = layout::sample_rows(text, delimiter);
    let [first, rest @ ..] = &rows[..] else { return Err(Error::Empty) };
    if rows.iter().all(|row| row.count_cells() == 1) {
        let has_header = is_text(first.get_cell(0)) && rest.iter().any(|row| is_number(row.get_cell(0)));
        let header = if has_header { vec![first.get_cell(0).into()] } else { Vec::new() };
        let first_line = first.line + usize::from(has_header);
        return Ok(Schema {
            column_count: 1,
            ..Schema::new(Format::Delimited, delimiter, first_line, header)
        });
    }
    let Layout { width, header, first_row } = layout::find_layout(&rows, delimiter);
    let mut schema = match header {
        Some(header) => read_header(&rows[header], &rows[first_row..], width, delimiter),
        None => {
            let first_line = rows[first_row].line;
            let names = layout::find_names_in_comment(text, delimiter, width, first_line);
            Schema::new(Format::Delimited, delimiter, first_line, names)
        }
    };
    schema.column_count = schema.column_count.max(width);
    Ok(schema)
}

/// `width` is the usual number of cells in `data`.
fn read_header(header: &Row, data: &[Row], width: usize, delimiter: u8) -> Schema {
    let name_count = header.count_cells();
    let mut names: Vec<String> = (0..name_count).map(|column| header.get_cell(column).into()).collect();
    let mut header_error = None;
    if name_count < width && (header.cells.len() < width || delimiter == WHITESPACE) {
        let is_ambiguous = delimiter == b',' && layout::may_split_decimals(data);
        if name_count + 1 == width && layout::starts_with_row_names(data) && !is_ambiguous {
            names.insert(0, String::new());
        } else {
            let line = data.iter().find(|row| row.count_cells() == width).map_or(header.line, |row| row.line);
            header_error =
                Some(Error::HeaderMismatch { header_line: header.line, name_count, line, cell_count: width });
        }
    }
    Schema { header_error, ..Schema::new(Format::Delimited, delimiter, header.line + 1, names) }
}

/// A row is misaligned if it has extra cells, or lacks some where no delimiter shows which.
pub(crate) fn parse_record<'a>(row: Row<'a>, schema: &Schema) -> Record<'a> {
    let cell_count = row.count_cells();
    let is_misaligned = cell_count > schema.column_count
        || (cell_count < schema.column_count && schema.delimiter == WHITESPACE);
    let cells =
        if is_misaligned { Cells::Misaligned(row.cells, cell_count) } else { Cells::Dense(row.cells) };
    Record { line: row.line, cells }
}
