//! Numbers as locales write them: 1234.5, 1234,5, 1,234.5, 1.234,5, 1 234,5 and 1.2345E+03.

use crate::names::{is_keyword, to_ascii};

/// A decimal mark or a thousands separator.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Separator {
    Point,
    Comma,
}

impl Separator {
    fn from_char(character: char) -> Self {
        if character == ',' { Self::Comma } else { Self::Point }
    }

    fn get_other(self) -> Self {
        if self == Self::Comma { Self::Point } else { Self::Comma }
    }
}

/// What a number's text implies about the file's decimal mark.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NumberFormat {
    /// 1234: nothing.
    Plain,
    /// 12,5: this separator is the decimal mark.
    Decimal(Separator),
    /// 1,234.5 or 1,234,567: this separator groups thousands.
    Grouped(Separator),
    /// 1,234: this separator could be either. The value takes it as the decimal mark.
    Ambiguous(Separator),
}

#[derive(Clone, Copy)]
pub(crate) struct Number {
    pub(crate) value: f64,
    pub(crate) format: NumberFormat,
}

/// Parses a number whose decimal mark can only be a point, as in LIBSVM and ARFF.
pub(crate) fn parse_plain_number(cell: &str) -> Option<Number> {
    let is_plain = cell.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'.' | b'e' | b'E'));
    Some(Number {
        value: is_plain.then(|| lexical_core::parse(cell.as_bytes()).ok())??,
        format: NumberFormat::Plain,
    })
}

/// Parses a number in any locale's format.
pub(crate) fn parse_number(cell: &str) -> Option<Number> {
    if !matches!(to_ascii(cell.chars().next()?), '0'..='9' | '-' | '+' | '.') {
        return None;
    }
    // Most cells take this path, which does not allocate.
    let Some(number) = parse_plain_number(cell) else { return parse_localized_number(cell) };
    let format = match cell.find('.') {
        None => NumberFormat::Plain,
        Some(index) => {
            let start = usize::from(cell.starts_with(['+', '-']));
            let could_group = cell.len() == index + 4
                && !cell.contains(['e', 'E'])
                && is_grouped_in_thousands(cell, start, &[('.', index)], index + 3);
            if could_group {
                NumberFormat::Ambiguous(Separator::Point)
            } else {
                NumberFormat::Decimal(Separator::Point)
            }
        }
    };
    Some(Number { format, ..number })
}

fn parse_localized_number(cell: &str) -> Option<Number> {
    // `digits` is the number without separators; each separator is stored with its offset in `digits`.
    let mut digits = String::new();
    let mut separators = Vec::new();
    for character in cell.chars().map(to_ascii) {
        match character {
            '0'..='9' | '+' | '-' | 'e' | 'E' => digits.push(character),
            '.' | ',' => separators.push((character, digits.len())),
            ' ' | '\u{A0}' | '\u{2009}' | '\u{202F}' | '\'' | '’' => separators.push((' ', digits.len())),
            _ => return None,
        }
    }
    let start = usize::from(digits.starts_with(['+', '-']));
    let end = start + digits.bytes().skip(start).take_while(u8::is_ascii_digit).count();
    let decimal_mark = match separators[..] {
        [.., (previous, _), (last, _)] if previous == last => None,
        [.., ('.' | ',', _)] => separators.pop(),
        _ => None,
    };
    let mut format = NumberFormat::Plain;
    let mut integer_end = end;
    if let Some((character, offset)) = decimal_mark {
        if offset < start || offset > end || (character == ',' && offset == end) {
            return None;
        }
        let is_ambiguous = separators.is_empty()
            && end == digits.len()
            && is_grouped_in_thousands(&digits, start, &[(character, offset)], end);
        let separator = Separator::from_char(character);
        format =
            if is_ambiguous { NumberFormat::Ambiguous(separator) } else { NumberFormat::Decimal(separator) };
        digits.insert(offset, '.');
        integer_end = offset;
    }
    if let Some(&(character, _)) = separators.first() {
        if !is_grouped_in_thousands(&digits, start, &separators, integer_end) {
            return None;
        }
        if character != ' ' {
            format = NumberFormat::Grouped(Separator::from_char(character));
        }
    }
    Some(Number { value: lexical_core::parse(digits.as_bytes()).ok()?, format })
}

/// Whether equal separators split `digits[start..end]` into threes, after one to three leading digits.
fn is_grouped_in_thousands(digits: &str, start: usize, separators: &[(char, usize)], end: usize) -> bool {
    let (first, first_offset) = separators[0];
    (start + 1..=start + 3).contains(&first_offset)
        && digits.as_bytes()[start] != b'0'
        && separators.iter().enumerate().all(|(index, &(character, offset))| {
            character == first && offset + 3 * (separators.len() - index) == end
        })
}

pub(crate) fn is_number(cell: &str) -> bool {
    parse_number(cell).is_some()
}

/// A number, possibly with a unit or a symbol: `5 cm`, `$5`, `(5)`. Those are not read, but their column
/// must not be mistaken for text and ignored.
pub(crate) fn is_quantity(cell: &str) -> bool {
    let rest = cell.trim_start_matches(['$', '€', '£', '¥', '(', '<', '>', '~', ' ']);
    is_number(rest.trim_end_matches(|c: char| !to_ascii(c).is_ascii_digit()))
}

/// Empty, a missing-value marker, or a spreadsheet error in any language.
pub(crate) fn is_missing(cell: &str) -> bool {
    const MARKERS: &[&str] = &[
        "",
        "na",
        "n/a",
        "nan",
        "nat",
        "null",
        "<na>",
        "?",
        ".",
        "inf",
        "-inf",
        "#n/a",
        "#nv",
        "#n/d",
        "#n/b",
        "#н/д",
        "#getting_data",
    ];
    let is_spreadsheet_error = match cell.strip_prefix('#') {
        Some(code) => code.ends_with(['!', '?']) || (code.len() > 2 && code.bytes().all(|byte| byte == b'#')),
        None => cell.strip_prefix("Err:").is_some_and(is_number),
    };
    is_spreadsheet_error || is_keyword(MARKERS, cell)
}

pub(crate) fn is_text(cell: &str) -> bool {
    !is_quantity(cell) && !is_missing(cell)
}

/// The roles in which a column, or a whole file, uses each separator.
#[derive(Clone, Copy, Default)]
pub(crate) struct SeparatorUsage {
    is_decimal: [bool; 2],
    is_grouping: [bool; 2],
}

impl SeparatorUsage {
    pub(crate) fn record_format(&mut self, format: NumberFormat) {
        match format {
            NumberFormat::Decimal(separator) => self.is_decimal[separator as usize] = true,
            NumberFormat::Grouped(separator) => {
                self.is_grouping[separator as usize] = true;
                self.is_decimal[separator.get_other() as usize] = true;
            }
            NumberFormat::Plain | NumberFormat::Ambiguous(_) => {}
        }
    }

    pub(crate) fn has_grouping(&self) -> bool {
        self.is_grouping.contains(&true)
    }

    /// The value of `number` in a column with this usage, or `None` if it remains ambiguous.
    pub(crate) fn resolve_number(&self, number: Number, file_usage: &Self, delimiter: u8) -> Option<f64> {
        let NumberFormat::Ambiguous(separator) = number.format else { return Some(number.value) };
        let (this, other) = (separator as usize, separator.get_other() as usize);
        let is_decimal = match (self.is_decimal[this], self.is_decimal[other]) {
            (true, false) => true,
            (false, true) if file_usage.is_grouping[this] => false,
            // Among decimal commas, a single 1.234 may be a typo as well as a thousand.
            (_, true) => return None,
            (false, false) => match (file_usage.is_decimal[this], file_usage.is_decimal[other]) {
                (true, false) => true,
                (false, true) => false,
                // Spreadsheets delimit with semicolons where the decimal mark is a comma.
                (false, false) if (separator == Separator::Comma) == (delimiter == b';') => true,
                _ => return None,
            },
        };
        // An ambiguous number has at most six digits, so rounding recovers the integer exactly.
        Some(if is_decimal { number.value } else { (number.value * 1000.0).round() })
    }
}
