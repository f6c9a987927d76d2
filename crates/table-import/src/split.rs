//! Splits text into rows of cells.
//!
//! Strict CSV is not enough here: columns may be aligned with spaces, a quote may follow padding,
//! and a stray quote in a title or a comment must not consume the rows below it.

use std::borrow::Cow;

use crate::number::is_number;

/// The column limit of spreadsheets.
pub(crate) const MAX_COLUMNS: usize = 16_384;

/// The delimiter that stands for any run of spaces and tabs.
pub(crate) const WHITESPACE: u8 = b' ';

pub(crate) struct Row<'a> {
    /// The line on which the row starts, from 1.
    pub(crate) line: usize,
    /// Without their quotes. Padding inside quotes is kept.
    pub(crate) cells: Vec<Cow<'a, str>>,
    pub(crate) is_comment: bool,
}

impl Row<'_> {
    /// The cell without padding; empty where the row is too short.
    pub(crate) fn get_cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// The number of cells up to the last that is not blank.
    pub(crate) fn count_cells(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
    }

    /// The number of cells that satisfy `predicate`.
    pub(crate) fn count_matching(&self, predicate: fn(&str) -> bool) -> usize {
        self.cells.iter().filter(|cell| predicate(cell.trim())).count()
    }
}

/// The rows of a text that are not blank.
#[derive(Clone)]
pub(crate) struct Rows<'a> {
    rest: &'a str,
    line: usize,
    delimiter: u8,
}

impl<'a> Rows<'a> {
    pub(crate) fn new(text: &'a str, delimiter: u8) -> Self {
        Self { rest: text, line: 1, delimiter }
    }

    /// Whether a cell ends at this byte offset of `rest`.
    fn is_cell_end(&self, offset: usize) -> bool {
        let (before, after) = self.rest.as_bytes().split_at(offset);
        match after {
            [] | [b'\r' | b'\n', ..] => true,
            [b'\t', ..] if self.delimiter == WHITESPACE => true,
            // Web pages align with no-break spaces, but between digits one may mark thousands.
            [0xC2, 0xA0, next @ ..] if self.delimiter == WHITESPACE => {
                !matches!((before, next), ([.., b'0'..=b'9'], [b'0'..=b'9', ..]))
            }
            [byte, ..] => *byte == self.delimiter,
        }
    }

    fn trim_padding(&self, text: &'a str) -> &'a str {
        text.trim_start_matches(|c| c == ' ' || c == '\u{A0}' || (c == '\t' && self.delimiter != b'\t'))
    }

    /// Consumes the next cell if it is quoted. A quote that never closes properly is an ordinary character.
    fn consume_quoted_cell(&mut self, may_span_lines: bool) -> Option<Cow<'a, str>> {
        let bytes = self.rest.as_bytes();
        let quote = *bytes.first().filter(|byte| matches!(byte, b'"' | b'\''))?;
        let (mut cell, mut start, mut offset, mut newline_count) = (String::new(), 1, 1, 0);
        loop {
            match *bytes.get(offset)? {
                byte if byte == quote => {
                    cell.push_str(&self.rest[start..offset]);
                    if bytes.get(offset + 1) != Some(&quote) {
                        break;
                    }
                    // A doubled quote stands for one: the second starts the next piece.
                    offset += 1;
                    start = offset;
                }
                b'\r' | b'\n' if !may_span_lines || quote == b'\'' => return None,
                b'\r' if bytes.get(offset + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => newline_count += 1,
                _ => {}
            }
            offset += 1;
        }
        let mut after = &self.rest[offset + 1..];
        if self.delimiter != WHITESPACE {
            after = self.trim_padding(after);
        }
        if !self.is_cell_end(self.rest.len() - after.len()) {
            return None;
        }
        self.rest = after;
        self.line += newline_count;
        Some(cell.into())
    }

    fn consume_plain_cell(&mut self) -> Cow<'a, str> {
        let length = (0..).take_while(|&offset| !self.is_cell_end(offset)).count();
        let (cell, rest) = self.rest.split_at(length);
        self.rest = rest;
        cell.into()
    }

    fn consume_row(&mut self) -> Row<'a> {
        let line = self.line;
        let start = self.trim_padding(self.rest);
        let has_comment_prefix =
            matches!(start.as_bytes(), [b'#' | b'%' | b'@', ..] | [b'`', b'`', b'`', ..]);
        let mut cells = Vec::new();
        loop {
            self.rest = self.trim_padding(self.rest);
            let cell =
                self.consume_quoted_cell(!has_comment_prefix).unwrap_or_else(|| self.consume_plain_cell());
            if cells.len() <= MAX_COLUMNS {
                cells.push(cell);
            }
            match self.rest.as_bytes() {
                [] => break,
                [b'\r', b'\n', ..] => self.rest = &self.rest[2..],
                [b'\r' | b'\n', ..] => self.rest = &self.rest[1..],
                _ => {
                    self.rest = &self.rest[self.rest.chars().next().map_or(0, char::len_utf8)..];
                    continue;
                }
            }
            break;
        }
        self.line += 1;
        if self.delimiter == WHITESPACE && !has_comment_prefix {
            // A lone # starts a comment after the data.
            cells.truncate(cells.iter().position(|cell| cell == "#").unwrap_or(cells.len()));
        }
        let mut row = Row { line, cells, is_comment: false };
        row.is_comment =
            has_comment_prefix && (self.delimiter == WHITESPACE || !is_data_despite_prefix(&row));
        row
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Row<'a>;

    fn next(&mut self) -> Option<Row<'a>> {
        while !self.rest.is_empty() {
            let row = self.consume_row();
            if row.count_cells() > 0 && !is_horizontal_rule(&row) {
                return Some(row);
            }
        }
        None
    }
}

/// A separator line, as Markdown has under its header.
fn is_horizontal_rule(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.bytes().all(|byte| b"-:=+| ".contains(&byte)))
        && row.count_matching(|cell| cell.len() >= 3) > 0
}

/// `#N/A,2,a` and `@home,1,2` are data; `# a note` and `#1.5,2,a` are comments.
fn is_data_despite_prefix(row: &Row) -> bool {
    let word = &row.get_cell(0)[1..];
    !word.bytes().any(|byte| byte == b' ') && !is_number(word) && row.count_matching(is_number) > 0
}
