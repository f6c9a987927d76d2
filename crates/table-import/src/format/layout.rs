//! Finds a table's delimiter, its header and its first data row, from the top of the file.

use crate::names::{LABEL_HEADERS, is_keyword, normalize_name};
use crate::number::{is_missing, is_number, is_quantity, is_text, parse_number};
use crate::split::{Row, Rows, WHITESPACE};

/// In descending priority, which breaks ties: `5,1;a` is split at its semicolon.
pub(crate) const DELIMITERS: [u8; 5] = [b'\t', b';', b',', b'|', WHITESPACE];

/// The rows from which the layout is inferred.
pub(crate) fn sample_rows(text: &str, delimiter: u8) -> Vec<Row<'_>> {
    Rows::new(text, delimiter).filter(|row| !row.is_comment).take(200).collect()
}

fn could_be_data(row: &Row) -> bool {
    row.count_cells() >= 2 && row.count_matching(is_quantity) > 0
}

/// The delimiter that gives rows of numbers, leaves no cell unsplit, and fits the header.
pub(crate) fn find_delimiter(text: &str) -> u8 {
    let mut fits = [(0, 0); DELIMITERS.len()];
    for (fit, delimiter) in fits.iter_mut().zip(DELIMITERS) {
        let rows = sample_rows(text, delimiter);
        let is_unsplit = if delimiter == WHITESPACE { contains_delimiter } else { contains_several_numbers };
        let data_count = rows.iter().filter(|row| could_be_data(row)).count();
        let unsplit_count =
            rows.iter().filter(|row| could_be_data(row) && row.count_matching(is_unsplit) > 0).count();
        let header_fits = match rows.iter().position(could_be_data) {
            Some(0) => false,
            Some(first) => rows[first - 1].count_cells() == rows[first].count_cells(),
            None => rows.last().is_some_and(|row| row.count_cells() >= 2),
        };
        *fit = (data_count, 1 + 2 * usize::from(2 * unsplit_count < data_count) + usize::from(header_fits));
    }
    let max_data_count = fits.iter().map(|fit| fit.0).max().unwrap_or(0);
    let (mut best, mut best_score) = (b',', 0);
    for ((data_count, score), delimiter) in fits.into_iter().zip(DELIMITERS) {
        if score > best_score && (2 * data_count > max_data_count || max_data_count == 0) {
            (best, best_score) = (delimiter, score);
        }
    }
    best
}

fn contains_delimiter(cell: &str) -> bool {
    cell.bytes().any(|byte| matches!(byte, b',' | b';' | b'|')) && !is_number(cell)
}

fn contains_several_numbers(cell: &str) -> bool {
    !cell.is_empty()
        && !is_number(cell)
        && cell.split([',', ';', ' ', '\t']).all(|s| s.is_empty() || is_number(s))
}

/// The table's position among the sampled rows.
pub(crate) struct Layout {
    /// The usual number of cells in a data row.
    pub(crate) width: usize,
    pub(crate) header: Option<usize>,
    /// The index of the first data row. Whatever else is above it is a title.
    pub(crate) first_row: usize,
}

pub(crate) fn find_layout(rows: &[Row], delimiter: u8) -> Layout {
    let data: Vec<&Row> = rows.iter().filter(|row| could_be_data(row)).collect();
    let widths: Vec<usize> = data.iter().map(|row| row.count_cells()).collect();
    // The commonest width. On a tie the later row wins, because titles come first.
    let Some(&width) = widths.iter().max_by_key(|&a| widths.iter().filter(|&b| a == b).count()) else {
        return Layout { width: rows.first().map_or(0, Row::count_cells), header: Some(0), first_row: 1 };
    };
    let numeric: Vec<usize> = (0..width)
        .filter(|&column| {
            let count = |predicate: fn(&str) -> bool| {
                data.iter().filter(|row| predicate(row.get_cell(column))).count()
            };
            count(is_quantity) > count(is_text)
        })
        .collect();
    let count_in_numeric_columns = |row: &Row, predicate: fn(&str) -> bool| {
        numeric.iter().filter(|&&c| predicate(row.get_cell(c))).count()
    };
    let is_valid = |row: &Row| {
        could_be_data(row) && row.count_cells() >= width && count_in_numeric_columns(row, is_text) == 0
    };
    let first_valid =
        rows.iter().position(is_valid).or_else(|| rows.iter().position(could_be_data)).unwrap_or(0);

    // The header is the row above the data that names the most columns; titles name few.
    let (mut header, mut best) = (None, 0);
    for (index, row) in rows[..first_valid].iter().enumerate() {
        let (words, filled) =
            (count_in_numeric_columns(row, is_text), row.count_matching(|cell| !cell.is_empty()));
        let numbers = count_in_numeric_columns(row, is_number);
        let is_data =
            numbers > 0 && !has_label_header(row) && (numbers > words || has_recurring_text(row, &data));
        let is_sentence = delimiter == WHITESPACE && !(width - 1..=width).contains(&filled);
        let is_units = header.is_some() && row.count_matching(is_unit) == row.cells.len();
        let score = words + filled.min(width) + usize::from(has_label_header(row));
        if words > 0 && filled >= 2 && !is_data && !is_sentence && !is_units && score >= best {
            (header, best) = (Some(index), score);
        }
    }
    if best < width && is_header_of_numbers(&rows[first_valid], &data) {
        header = Some(first_valid);
    }
    // Without a header, a malformed row above the first valid one is still data, and is reported.
    let is_malformed = |row: &Row| {
        row.cells.len() >= width.min(3)
            && (could_be_data(row)
                || count_in_numeric_columns(row, is_text) == 0 && row.count_cells() >= width)
    };
    let first_row = match header {
        Some(header) => header + 1,
        None => rows[..first_valid].iter().rposition(|row| !is_malformed(row)).map_or(0, |title| title + 1),
    };
    Layout { width, header, first_row }
}

fn is_unit(cell: &str) -> bool {
    const UNITS: &[&str] = &[
        "usd", "eur", "mm", "cm", "m", "km", "in", "ft", "mg", "g", "kg", "lb", "ml", "l", "ms", "s", "min",
        "h", "°c", "hz", "v", "years",
    ];
    is_missing(cell)
        || cell.starts_with(['(', '['])
        || !cell.contains(char::is_alphanumeric)
        || is_keyword(UNITS, cell)
}

fn has_label_header(row: &Row) -> bool {
    row.count_matching(|cell| is_keyword(LABEL_HEADERS, cell)) > 0
}

/// Whether a word of the row recurs in its column, as a class does and a name does not.
fn has_recurring_text(row: &Row, data: &[&Row]) -> bool {
    // A few cells are enough to tell, and keep a very wide table quick.
    (0..row.count_cells()).rev().filter(|&column| is_text(row.get_cell(column))).take(8).any(|column| {
        let name = normalize_name(row.get_cell(column));
        data.iter().any(|other| other.line > row.line && normalize_name(other.get_cell(column)) == name)
    })
}

/// `2020,2021,label`, or the `,0,1,2` and `0,1,2` that pandas writes over columns without names.
fn is_header_of_numbers(row: &Row, data: &[&Row]) -> bool {
    let (width, indent) = (row.count_cells(), usize::from(row.get_cell(0).is_empty()));
    let is_sequential = (indent..width).all(|column| row.get_cell(column) == (column - indent).to_string());
    // `0,1,2` is also a valid labelled point, but is unlikely among fractions in both coordinates.
    let is_fraction = |cell: &str| parse_number(cell).is_some_and(|number| number.value.fract() != 0.0);
    let fractional = data.iter().filter(|row| row.count_matching(is_fraction) >= 2).count();
    (has_label_header(row) && !has_recurring_text(row, data) && data.len() > 2)
        || (is_sequential && width >= 3 && (indent == 1 || 2 * fractional > data.len()))
}

/// R leaves the column of row names out of the header. Row names differ, and are no fractions.
pub(crate) fn starts_with_row_names(data: &[Row]) -> bool {
    data.iter().enumerate().all(|(index, row)| {
        let name = row.get_cell(0);
        (!is_number(name) || name.bytes().all(|byte| byte.is_ascii_digit()))
            && data[..index].iter().all(|earlier| earlier.get_cell(0) != name)
    })
}

/// Whether each row's extra cell could be the fraction after an unquoted decimal comma, as in `39,1,181,a`.
pub(crate) fn may_split_decimals(data: &[Row]) -> bool {
    let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    let has_pair = |row: &Row| {
        (1..row.count_cells())
            .any(|k| is_digits(row.get_cell(k - 1).trim_start_matches('-')) && is_digits(row.get_cell(k)))
    };
    let is_sequential =
        data.iter().enumerate().all(|(index, row)| row.get_cell(0) == (index + 1).to_string());
    !is_sequential && data.iter().all(has_pair)
}

/// Column names from a comment directly above the data, such as NumPy's `# x y label`.
pub(crate) fn find_names_in_comment(
    text: &str,
    delimiter: u8,
    width: usize,
    first_line: usize,
) -> Vec<String> {
    let previous_row = Rows::new(text, delimiter).take_while(|row| row.line < first_line).last();
    let Some(row) = previous_row.filter(|row| row.is_comment && row.count_matching(is_number) == 0) else {
        return Vec::new();
    };
    let mut names: Vec<String> = (0..row.count_cells()).map(|column| row.get_cell(column).into()).collect();
    if delimiter == WHITESPACE && names[0].len() == 1 {
        names.remove(0);
    } else if let Some(name) = names[0].strip_prefix('#') {
        names[0] = name.trim().into();
    }
    if names.len() == width { names } else { Vec::new() }
}
