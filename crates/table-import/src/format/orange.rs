//! Orange's three header rows: names, types and roles.

use super::{Format, Schema};
use crate::names::is_keyword;
use crate::number::is_number;
use crate::split::{Row, Rows};

/// The first two mark a numeric column.
const TYPES: &[&str] = &["c", "continuous", "d", "discrete", "s", "string", "t", "time"];
const LABEL_ROLES: &[&str] = &["class", "c"];
const METADATA_ROLES: &[&str] = &["meta", "m", "ignore", "i", "weight", "w"];

/// The header may follow a few title rows.
const MAX_SEARCHED_ROWS: usize = 10;

pub(super) fn detect_schema(text: &str) -> Option<Schema> {
    b"\t,;".iter().find_map(|&delimiter| {
        let rows: Vec<Row> = Rows::new(text, delimiter).take(MAX_SEARCHED_ROWS).collect();
        let first_data =
            rows.iter().position(|row| row.count_matching(is_number) > 0 && row.count_cells() > 2);
        let rows = &rows[..first_data.unwrap_or(rows.len())];
        let index = rows.array_windows().position(|[names, types]| is_header(names, types))?;
        let (names, types) = (&rows[index], &rows[index + 1]);
        // `Rows` skips a blank row of roles.
        let roles = rows.get(index + 2).filter(|row| row.count_matching(is_number) == 0);
        let has_role = |column, keywords| {
            roles.is_some_and(|row| row.get_cell(column).split(' ').any(|word| is_keyword(keywords, word)))
        };
        let columns = 0..names.count_cells();
        let header = columns.clone().map(|column| names.get_cell(column).into()).collect();
        Some(Schema {
            label: columns.clone().find(|&column| has_role(column, LABEL_ROLES)),
            metadata_columns: columns.filter(|&column| has_role(column, METADATA_ROLES)).collect(),
            ..Schema::new(Format::Delimited, delimiter, roles.unwrap_or(types).line + 1, header)
        })
    })
}

fn is_header(names: &Row, types: &Row) -> bool {
    // A discrete column's type may instead be the list of its values.
    let is_type = |cell: &str| cell.is_empty() || is_keyword(TYPES, cell) || cell.contains(' ');
    // A column that was added by hand may have no valid type.
    4 * types.count_matching(is_type) >= 3 * types.cells.len()
        && types.count_matching(|cell| is_keyword(&TYPES[..2], cell)) > 0
        && names.count_cells() >= 2
        && names.count_matching(|cell| !cell.is_empty()) >= types.count_cells()
        && names.count_matching(is_number) == 0
}
