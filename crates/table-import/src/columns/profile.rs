//! Statistics of each column, from which the label and the features are inferred.

use crate::classes::ClassKey;
use crate::format::Cells;
use crate::number::{NumberFormat, SeparatorUsage, is_missing, is_quantity};
use crate::sheet::Sheet;

/// Only this many rows are profiled, so that a far longer file is rejected quickly.
const MAX_PROFILED_ROWS: usize = 50_000;
/// Distinct values are counted up to one more than this.
pub(super) const MAX_DISTINCT_VALUES: usize = 50;

#[derive(Clone, Default)]
pub(crate) struct ColumnProfile {
    pub(crate) separator_usage: SeparatorUsage,
    /// Cells that are plain numbers.
    pub(super) number_count: usize,
    /// Cells that are numbers with a unit or a symbol.
    quantity_count: usize,
    text_count: usize,
    has_fractions: bool,
    /// Whether a value such as 1,234 has a fraction unless its separator groups thousands.
    has_ambiguous_fractions: bool,
    /// Values that are one more than the previous value.
    increment_count: usize,
    /// Integers of five digits or more that do not end in 0.
    long_integer_count: usize,
    previous_value: Option<f64>,
    /// The first distinct values, and their frequencies until the list was full.
    frequencies: Vec<(ClassKey, usize)>,
}

impl ColumnProfile {
    fn record_cell(&mut self, sheet: &Sheet, cell: &str, count: usize, file_usage: &mut SeparatorUsage) {
        let number = sheet.parse_number(cell);
        if let Some(number) = number {
            let value = number.value;
            self.number_count += count;
            self.separator_usage.record_format(number.format);
            file_usage.record_format(number.format);
            let is_ambiguous = matches!(number.format, NumberFormat::Ambiguous(_));
            let has_fractions =
                if is_ambiguous { &mut self.has_ambiguous_fractions } else { &mut self.has_fractions };
            *has_fractions |= value.fract() != 0.0;
            self.increment_count += usize::from(self.previous_value == Some(value - 1.0));
            let integer = if is_ambiguous { (value * 1000.0).round() } else { value };
            self.long_integer_count += usize::from(integer >= 1e4 && integer % 10.0 != 0.0);
            self.previous_value = Some(value);
        } else if is_missing(cell) {
            return;
        } else if is_quantity(cell) {
            self.quantity_count += count;
        } else {
            self.text_count += count;
        }
        if self.frequencies.len() <= MAX_DISTINCT_VALUES {
            let key =
                number.map_or_else(|| sheet.to_class_key(cell), |number| ClassKey::Number(number.value));
            match self.frequencies.iter_mut().find(|(other, _)| *other == key) {
                Some((_, frequency)) => *frequency += count,
                None => self.frequencies.push((key, count)),
            }
        }
    }

    /// The number of cells that are not missing.
    pub(super) fn count_values(&self) -> usize {
        self.number_count + self.quantity_count + self.text_count
    }

    /// Rare text among numbers, such as a row of units, is not counted.
    pub(super) fn count_distinct(&self) -> usize {
        let ignores_text = self.has_rare_text() && self.has_plain_numbers();
        self.frequencies.iter().filter(|(key, _)| !(ignores_text && matches!(key, ClassKey::Text(_)))).count()
    }

    pub(super) fn has_fractions(&self) -> bool {
        self.has_fractions || self.has_ambiguous_fractions && !self.separator_usage.has_grouping()
    }

    /// Whether most cells are numbers, with or without units.
    pub(super) fn is_numeric(&self) -> bool {
        self.number_count + self.quantity_count > self.text_count
    }

    pub(super) fn has_plain_numbers(&self) -> bool {
        2 * self.number_count > self.count_values()
    }

    /// Whether text is so rare among the numbers that it is a typo, not a class.
    pub(crate) fn has_rare_text(&self) -> bool {
        let numeric_count = self.number_count + self.quantity_count;
        numeric_count > 3 * self.text_count && self.text_count <= 1 + numeric_count / 50
    }

    /// Whether one value fills more than 90% of the column, as in a pixel at an image's edge.
    pub(super) fn is_nearly_constant(&self) -> bool {
        self.frequencies.iter().any(|(_, frequency)| 10 * frequency > 9 * self.count_values())
    }

    /// Whether no number exceeds 2 in magnitude, as with the class codes 0 and 1.
    pub(super) fn has_small_codes(&self) -> bool {
        self.frequencies.iter().all(|(key, _)| !matches!(key, ClassKey::Number(value) if value.abs() > 2.0))
    }

    /// Whether at least `min_increment_count` values, and 90% of all, are one more than the previous one.
    pub(super) fn is_counter(&self, min_increment_count: usize) -> bool {
        self.increment_count >= min_increment_count
            && 10 * self.increment_count >= 9 * (self.number_count - 1)
    }

    /// Whether the values are long integers that are rarely round and rarely repeat.
    pub(super) fn has_serial_numbers(&self) -> bool {
        let counted: usize = self.frequencies.iter().map(|(_, frequency)| frequency).sum();
        !self.has_fractions()
            && self.number_count >= 4
            && 3 * self.long_integer_count >= 2 * self.number_count
            && 10 * self.count_distinct() >= 9 * counted
    }
}

pub(crate) struct TableProfile {
    pub(crate) columns: Vec<ColumnProfile>,
    pub(crate) separator_usage: SeparatorUsage,
    /// The largest number of values in a column.
    pub(super) row_count: usize,
}

pub(crate) fn profile_columns(sheet: &Sheet) -> TableProfile {
    let column_count = sheet.column_names.len();
    let mut columns = vec![ColumnProfile::default(); column_count];
    let mut separator_usage = SeparatorUsage::default();
    let (mut sparse_row_count, mut entry_counts) = (0_usize, vec![0; column_count]);
    for record in sheet.iter_records().take(MAX_PROFILED_ROWS) {
        match &record.cells {
            Cells::Dense(cells) => {
                for (profile, cell) in columns.iter_mut().zip(cells) {
                    profile.record_cell(sheet, cell.trim(), 1, &mut separator_usage);
                }
            }
            Cells::Sparse { entries, .. } => {
                sparse_row_count += 1;
                for (column, cell) in entries.iter().filter(|entry| entry.0 < column_count) {
                    entry_counts[*column] += 1;
                    columns[*column].record_cell(sheet, cell, 1, &mut separator_usage);
                }
            }
            Cells::Misaligned(..) => {}
        }
    }
    for (column, profile) in columns.iter_mut().enumerate() {
        let omitted_count = sparse_row_count.saturating_sub(entry_counts[column]);
        if omitted_count > 0 {
            profile.record_cell(sheet, sheet.get_sparse_default(column), omitted_count, &mut separator_usage);
        }
    }
    let row_count = columns.iter().map(ColumnProfile::count_values).max().unwrap_or(0);
    TableProfile { columns, separator_usage, row_count }
}
