//! Converts each data row to a point, or to the reason why it gives none.

use crate::classes::{ClassKey, ClassRegistry};
use crate::columns::{ColumnSelection, TableProfile};
use crate::format::{Cells, Format, Record};
use crate::names::{MAX_NAME_LENGTH, is_keyword, truncate_for_message};
use crate::number::{is_missing, is_quantity};
use crate::sheet::Sheet;
use crate::{CellDefect, Error, MAX_POINTS, MAX_VALUES, Result, SkipReason, SkippedRow};

const MAX_SKIPPED_ROWS: usize = 100_000;
const MAX_MAGNITUDE: f64 = 1e12;
const SUMMARY_TITLES: &[&str] = &["total", "totals", "total:", "sum", "mean"];

/// A usable row.
pub(crate) struct Sample {
    pub(crate) line: usize,
    pub(crate) point: Vec<f64>,
    pub(crate) outcome: Outcome,
    pub(crate) is_held_out: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    /// An index in the `ClassRegistry`.
    Class(usize),
    Target(f64),
}

#[derive(Default)]
pub(crate) struct Scan {
    pub(crate) samples: Vec<Sample>,
    pub(crate) classes: ClassRegistry,
    /// Each with its label, because rows of classes that are not selected are not reported.
    pub(crate) skipped: Vec<(SkippedRow, ClassKey)>,
}

enum RowError {
    Skip(SkipReason),
    /// The whole file is rejected.
    Fatal(Error),
}

pub(crate) struct Scanner<'a> {
    pub(crate) sheet: &'a Sheet<'a>,
    pub(crate) profile: &'a TableProfile,
    pub(crate) selection: &'a ColumnSelection,
}

impl Scanner<'_> {
    /// Reads every row. Only the classes whose index satisfies `is_stored` are stored and count toward the limits.
    pub(crate) fn scan_rows(&self, is_stored: &dyn Fn(usize) -> bool) -> Result<Scan> {
        let Self { sheet, selection, .. } = self;
        let mut scan = Scan::default();
        if let Format::Exported(header) = &sheet.schema.format
            && sheet.schema.label == Some(selection.label)
            && !selection.is_regression
        {
            for (label, name) in &header.classes {
                scan.classes.insert_class(ClassKey::Number(*label), name)?;
            }
        }
        let mut has_usable_row = false;
        let mut records = sheet.iter_records().peekable();
        while let Some(record) = records.next() {
            match self.parse_sample(&record, records.peek().is_none(), &mut scan.classes) {
                Ok(sample) => {
                    has_usable_row = true;
                    if !matches!(sample.outcome, Outcome::Class(class) if !is_stored(class)) {
                        scan.samples.push(sample);
                    }
                }
                Err(RowError::Skip(reason)) => {
                    let key = sheet.to_class_key(sheet.get_cell(&record, selection.label));
                    scan.skipped.push((SkippedRow { line: record.line, reason }, key));
                }
                Err(RowError::Fatal(error)) => return Err(error),
            }
            if scan.samples.len() > MAX_POINTS {
                return Err(Error::TooManyPoints);
            }
            if scan.samples.len() * selection.features.len() > MAX_VALUES {
                return Err(Error::TooManyValues { feature_count: selection.features.len() });
            }
            if scan.skipped.len() > MAX_SKIPPED_ROWS {
                return Err(Error::TooManySkippedRows { first: scan.skipped.swap_remove(0).0 });
            }
        }
        if !has_usable_row && !scan.skipped.is_empty() {
            return Err(Error::NoUsableRows { first: scan.skipped.swap_remove(0).0 });
        }
        Ok(scan)
    }

    fn parse_sample(
        &self,
        record: &Record,
        is_last: bool,
        classes: &mut ClassRegistry,
    ) -> std::result::Result<Sample, RowError> {
        let Self { sheet, selection, .. } = self;
        if let Cells::Misaligned(_, actual) = record.cells {
            return Err(RowError::Skip(SkipReason::CellCount {
                actual,
                expected: sheet.schema.column_count,
            }));
        }
        let title = sheet.get_cell(record, 0);
        if is_last
            && is_keyword(SUMMARY_TITLES, title)
            && classes.get_index(&sheet.to_class_key(title)).is_none()
        {
            return Err(RowError::Skip(SkipReason::Summary(title.into())));
        }
        let mut point = Vec::with_capacity(selection.features.len());
        for &column in &selection.features {
            point.push(self.parse_value(record, column)?);
        }
        let outcome = match selection.is_regression {
            true => Outcome::Target(self.parse_value(record, selection.label)?),
            false => Outcome::Class(self.parse_class(record, classes)?),
        };
        let is_held_out = matches!(&sheet.schema.format, Format::Exported(header)
            if is_keyword(&["1", "true", "yes"], sheet.get_cell(record, header.holdout_column)));
        Ok(Sample { line: record.line, point, outcome, is_held_out })
    }

    fn parse_value(&self, record: &Record, column: usize) -> std::result::Result<f64, RowError> {
        let cell = self.sheet.get_cell(record, column);
        let Some(number) = self.sheet.parse_number(cell) else {
            let defect = if is_missing(cell) { CellDefect::Missing } else { CellDefect::NotNumeric };
            return Err(self.reject_cell(column, cell, defect));
        };
        let usage = self.profile.columns[column].separator_usage;
        match usage.resolve_number(number, &self.profile.separator_usage, self.sheet.schema.delimiter) {
            Some(value) if value.abs() <= MAX_MAGNITUDE => Ok(value),
            Some(_) => Err(self.reject_cell(column, cell, CellDefect::OutOfRange)),
            None => Err(RowError::Fatal(Error::AmbiguousNumber { line: record.line, value: cell.into() })),
        }
    }

    fn parse_class(
        &self,
        record: &Record,
        classes: &mut ClassRegistry,
    ) -> std::result::Result<usize, RowError> {
        let column = self.selection.label;
        let cell = self.sheet.get_cell(record, column);
        let defect = if is_missing(cell) {
            CellDefect::Missing
        } else if cell.chars().count() > MAX_NAME_LENGTH {
            CellDefect::LabelTooLong
        } else if self.profile.columns[column].has_rare_text() && !is_quantity(cell) {
            CellDefect::NonNumericLabel
        } else {
            let class = classes.insert_class(self.sheet.to_class_key(cell), cell).map_err(RowError::Fatal)?;
            classes.count_row(class, record.line);
            return Ok(class);
        };
        Err(self.reject_cell(column, cell, defect))
    }

    fn reject_cell(&self, column: usize, cell: &str, defect: CellDefect) -> RowError {
        RowError::Skip(self.describe_cell(column, cell, defect))
    }

    pub(crate) fn describe_cell(&self, column: usize, cell: &str, defect: CellDefect) -> SkipReason {
        let column = truncate_for_message(&self.sheet.column_names[column]);
        SkipReason::Cell { column, value: truncate_for_message(cell), defect }
    }
}
