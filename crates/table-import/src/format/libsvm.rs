//! LIBSVM's sparse rows, `label index:value index:value …`, which omit zeros.

use crate::sort::sort_by;
use std::borrow::Cow;

use super::{Cells, Format, Record, Schema, layout};
use crate::number::is_number;
use crate::split::{MAX_COLUMNS, Row, Rows, WHITESPACE};

const FEATURE_PREFIX: &str = "feature ";

/// The cells after the label, up to a comment and without the query id of ranking data.
fn iter_entries<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let words = cells.into_iter().skip(1).take_while(|word| !word.as_ref().starts_with('#'));
    words.filter(|word| !word.as_ref().is_empty() && !word.as_ref().starts_with("qid:"))
}

fn parse_entry(entry: &str) -> Option<(usize, &str)> {
    let (index, value) = entry.split_once(':')?;
    Some((index.parse::<u32>().ok()? as usize, value))
}

/// Matches if most rows that have more than a label have only entries after it.
pub(super) fn detect_schema(text: &str) -> Option<Schema> {
    let is_entry = |entry: &Cow<str>| parse_entry(entry).is_some_and(|(_, value)| is_number(value));
    let mut sample = layout::sample_rows(text, WHITESPACE);
    sample.retain(|row| iter_entries(&row.cells).next().is_some());
    if 2 * sample.iter().filter(|row| iter_entries(&row.cells).all(is_entry)).count() <= sample.len() {
        return None;
    }
    let (mut first_index, mut last_index) = (1, 0);
    for row in Rows::new(text, WHITESPACE).filter(|row| !row.is_comment) {
        for (index, _) in iter_entries(&row.cells).filter_map(|entry| parse_entry(entry)) {
            (first_index, last_index) = (first_index.min(index), last_index.max(index));
        }
    }
    Some(build_schema(first_index, last_index))
}

fn build_schema(first_index: usize, last_index: usize) -> Schema {
    let features = (first_index..=last_index).map(|index| format!("{FEATURE_PREFIX}{index}"));
    let header = ["label".into()].into_iter().chain(features).take(MAX_COLUMNS).collect();
    Schema { label: Some(0), ..Schema::new(Format::Libsvm { first_index }, WHITESPACE, 1, header) }
}

/// Adds the features in `names` that no row mentions. They are zero throughout, as happens in a test file.
pub(crate) fn include_features<'n>(schema: &mut Schema, names: impl Iterator<Item = &'n str>) {
    let Format::Libsvm { first_index } = schema.format else { return };
    let indices = names.filter_map(|name| name.strip_prefix(FEATURE_PREFIX)?.parse::<usize>().ok());
    let range = (first_index, first_index + schema.column_count - 2);
    let (first, last) = indices.fold(range, |(first, last), index| (first.min(index), last.max(index)));
    *schema = build_schema(first, last);
}

pub(crate) fn parse_record(row: Row, first_index: usize) -> Record {
    let (mut entries, mut malformed_entry) = (vec![(0, row.cells[0].clone())], None);
    for entry in iter_entries(row.cells) {
        let Some((index, value)) = parse_entry(&entry) else {
            malformed_entry = Some(if is_number(&entry) { "".into() } else { entry });
            continue;
        };
        let value = match entry {
            Cow::Borrowed(text) => text[text.len() - value.len()..].into(),
            Cow::Owned(_) => value.to_string().into(),
        };
        entries.push(((index - first_index).saturating_add(1), value));
    }
    sort_by(&mut entries, |a, b| a.0.cmp(&b.0));
    Record { line: row.line, cells: Cells::Sparse { entries, malformed_entry } }
}
