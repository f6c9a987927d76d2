//! Weka's ARFF, dense or sparse, and KEEL's dialect of it.

use crate::sort::sort_by;
use std::borrow::Cow;

use super::{Cells, Format, Record, Schema};
use crate::names::{LABEL_HEADERS, is_keyword};
use crate::split::MAX_COLUMNS;

/// The lines that are not blank or comments, with their 1-based numbers and without trailing comments.
fn iter_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = lines.map(|line| split_unquoted(line, &['%']).next().unwrap_or_default().trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// Splits at `delimiters` outside quotes. A quote opens only at the start of a word.
fn split_unquoted<'a>(text: &'a str, delimiters: &[char]) -> impl Iterator<Item = &'a str> {
    let (mut open_quote, mut previous) = (None, ' ');
    text.split(move |character| {
        let is_delimiter = open_quote.is_none() && delimiters.contains(&character);
        match open_quote {
            Some(quote) if character == quote && previous != '\\' => open_quote = None,
            None if matches!(character, '\'' | '"') && !previous.is_alphanumeric() => {
                open_quote = Some(character)
            }
            _ => {}
        }
        previous = character;
        is_delimiter
    })
}

fn unquote(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim();
    match ['\'', '"'].iter().find_map(|&quote| cell.strip_prefix(quote)?.strip_suffix(quote)) {
        Some(inner) if inner.contains('\\') => inner.replace("\\'", "'").replace("\\\"", "\"").into(),
        Some(inner) => inner.into(),
        None => cell.into(),
    }
}

/// The first word or quoted name, and the rest.
fn split_first_word(text: &str) -> (&str, &str) {
    let word = split_unquoted(text, &[' ', '\t', '{']).next().unwrap_or_default();
    (word, text[word.len()..].trim_start())
}

pub(super) fn detect_schema(text: &str) -> Option<Schema> {
    let (mut names, mut defaults, mut output) = (Vec::<String>::new(), Vec::new(), None);
    let mut first_line = 1;
    for (number, line) in iter_lines(text).take_while(|(_, line)| line.starts_with('@')) {
        first_line = number + 1;
        let (keyword, rest) = split_first_word(line);
        match keyword.to_ascii_lowercase().as_str() {
            "@attribute" if names.len() <= MAX_COLUMNS => {
                let (name, value_type) = split_first_word(rest);
                // A sparse row omits a nominal attribute's first value.
                let values = value_type.strip_prefix('{');
                let first_value = values.and_then(|values| split_unquoted(values, &[',', '}']).next());
                names.push(unquote(name).into());
                defaults.push(unquote(first_value.unwrap_or("0")).into());
            }
            "@output" | "@outputs" => output = names.iter().position(|name| *name == unquote(rest)),
            "@data" => break,
            _ => {}
        }
    }
    let last = names.len().checked_sub(1)?;
    let label =
        output.or_else(|| names.iter().rposition(|name| is_keyword(LABEL_HEADERS, name))).or(Some(last));
    Some(Schema { label, ..Schema::new(Format::Arff { defaults }, b',', first_line, names) })
}

pub(crate) fn iter_records<'a>(text: &'a str, schema: &Schema) -> impl Iterator<Item = Record<'a>> {
    let lines = iter_lines(text).skip_while(|(line, _)| *line < schema.first_line);
    lines.map(|(line, text)| Record { line, cells: parse_cells(text, schema.column_count) })
}

fn parse_cells(line: &str, column_count: usize) -> Cells<'_> {
    // An instance weight is a final `, {2}`. No learner uses it.
    let line = match line.rsplit_once(',') {
        Some((cells, last)) if last.trim_start().starts_with('{') && last.ends_with('}') => cells.trim_end(),
        _ => line,
    };
    if let Some(body) = line.strip_prefix('{').and_then(|body| body.strip_suffix('}')) {
        let (mut entries, mut malformed_entry) = (Vec::new(), None);
        for entry in split_unquoted(body, &[',']).map(str::trim).filter(|entry| !entry.is_empty()) {
            let (index, value) = split_first_word(entry);
            match index.parse::<usize>() {
                Ok(column) if column < column_count => entries.push((column, unquote(value))),
                _ => malformed_entry = Some(format!("{{{entry}}}").into()),
            }
        }
        sort_by(&mut entries, |a, b| a.0.cmp(&b.0));
        return Cells::Sparse { entries, malformed_entry };
    }
    let mut cells: Vec<_> = split_unquoted(line, &[',']).take(MAX_COLUMNS + 1).map(unquote).collect();
    if cells.len() == 1 {
        let words = split_unquoted(line, &[' ', '\t']).filter(|word| !word.is_empty());
        cells = words.take(MAX_COLUMNS + 1).map(unquote).collect();
    }
    match cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1) {
        cell_count if cell_count > column_count || cells.len() < column_count => {
            Cells::Misaligned(cells, cell_count)
        }
        _ => Cells::Dense(cells),
    }
}
