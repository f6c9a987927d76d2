//! A source as named columns over data rows, whatever its format.

use crate::classes::ClassKey;
use crate::format::label_file::{LabelFile, read_label_file};
use crate::format::{Cells, Format, Record, Schema, arff, delimited, libsvm, validate_text};
use crate::names::normalize_name;
use crate::number::{Number, parse_number, parse_plain_number};
use crate::split::Rows;
use crate::{Column, Error, Features, Result, Source};

pub(crate) struct Sheet<'a> {
    text: &'a str,
    label_file: Option<LabelFile<'a>>,
    pub(crate) schema: Schema,
    /// A display name for each column, including that of the label file.
    pub(crate) column_names: Vec<String>,
    normalized_names: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// `features` matters only to LIBSVM, where it may name columns that the file never mentions.
    pub(crate) fn open(source: Source<'a>, features: &Features) -> Result<Self> {
        let text = validate_text(source.text)?;
        let mut schema = Schema::detect(text)?;
        if let Features::Columns(columns) = features {
            let names = columns.iter().filter_map(|column| match column {
                Column::Name(name) => Some(name.as_str()),
                Column::Index(_) => None,
            });
            libsvm::include_features(&mut schema, names);
        }
        let is_exported = matches!(schema.format, Format::Exported(_));
        let get_name = |column| match schema.header.get(column) {
            Some(name) if is_exported || !String::is_empty(name) => name.clone(),
            _ => format!("column {}", column + 1),
        };
        let column_names = (0..schema.column_count).map(get_name).collect();
        let mut sheet = Self { text, label_file: None, schema, column_names, normalized_names: Vec::new() };
        if let Some(labels) = source.labels {
            let label_file = read_label_file(labels, &sheet.schema, sheet.iter_records())?;
            sheet.schema.label = Some(sheet.column_names.len());
            sheet.column_names.push(label_file.name.clone().unwrap_or_else(|| "y".into()));
            sheet.label_file = Some(label_file);
        }
        sheet.normalized_names = sheet.column_names.iter().map(|name| normalize_name(name)).collect();
        Ok(sheet)
    }

    /// The data rows, without titles, header and comments.
    pub(crate) fn iter_records(&self) -> impl Iterator<Item = Record<'a>> {
        let schema = &self.schema;
        let rows = Rows::new(self.text, schema.delimiter)
            .filter(|row| !row.is_comment && row.line >= schema.first_line);
        let records: Box<dyn Iterator<Item = Record<'a>>> = match schema.format {
            Format::Arff { .. } => Box::new(arff::iter_records(self.text, schema)),
            Format::Libsvm { first_index } => {
                Box::new(rows.map(move |row| libsvm::parse_record(row, first_index)))
            }
            Format::Delimited | Format::Exported(_) => {
                Box::new(rows.map(|row| delimited::parse_record(row, schema)))
            }
        };
        records.enumerate().map(|(index, mut record)| {
            if let Some(label_file) = &self.label_file {
                let label = label_file.values[index].clone();
                match &mut record.cells {
                    Cells::Dense(cells) | Cells::Misaligned(cells, _) => {
                        cells.resize(schema.column_count, "".into());
                        cells.push(label);
                    }
                    Cells::Sparse { entries, .. } => {
                        entries.retain(|entry| entry.0 < schema.column_count);
                        entries.push((schema.column_count, label));
                    }
                }
            }
            record
        })
    }

    /// The cell without padding. It is empty if a dense row is too short.
    pub(crate) fn get_cell<'r>(&'r self, record: &'r Record, column: usize) -> &'r str {
        match &record.cells {
            Cells::Dense(cells) | Cells::Misaligned(cells, _) => {
                cells.get(column).map_or("", |cell| cell.trim())
            }
            Cells::Sparse { entries, malformed_entry } => {
                match entries.binary_search_by_key(&column, |entry| entry.0) {
                    Ok(index) => entries[index].1.trim(),
                    Err(_) => malformed_entry.as_deref().unwrap_or_else(|| self.get_sparse_default(column)),
                }
            }
        }
    }

    /// The value of `column` in a sparse row that omits it.
    pub(crate) fn get_sparse_default(&self, column: usize) -> &str {
        match &self.schema.format {
            Format::Arff { defaults } => defaults.get(column).map_or("", String::as_str),
            _ => "0",
        }
    }

    /// Whether the format allows only a point as the decimal mark, and no thousands separator.
    fn has_plain_numbers(&self) -> bool {
        matches!(self.schema.format, Format::Arff { .. } | Format::Libsvm { .. })
    }

    pub(crate) fn parse_number(&self, cell: &str) -> Option<Number> {
        if self.has_plain_numbers() { parse_plain_number(cell) } else { parse_number(cell) }
    }

    pub(crate) fn to_class_key(&self, cell: &str) -> ClassKey {
        match self.schema.format {
            Format::Libsvm { .. } if cell.contains(',') => ClassKey::LabelSet(cell.into()),
            _ => ClassKey::from_label(cell),
        }
    }

    pub(crate) fn get_normalized_name(&self, column: usize) -> &str {
        &self.normalized_names[column]
    }

    /// The index of `column`. An error names `option` as its cause.
    pub(crate) fn find_column(&self, column: &Column, option: &'static str) -> Result<usize> {
        let column_count = self.column_names.len();
        let name = match column {
            &Column::Index(index) if index < column_count => return Ok(index),
            &Column::Index(index) => {
                return Err(Error::ColumnIndexOutOfRange { option, index, column_count });
            }
            Column::Name(name) => name.clone(),
        };
        let (candidates, query) = match self.column_names.contains(&name) {
            true => (&self.column_names, name.clone()),
            false => (&self.normalized_names, normalize_name(&name)),
        };
        let mut matches = (0..column_count).filter(|&index| candidates[index] == query);
        match (matches.next(), matches.next()) {
            (Some(index), None) => Ok(index),
            (Some(_), Some(_)) => Err(Error::DuplicateColumn { option, name }),
            (None, _) => Err(Error::UnknownColumn { option, name, columns: self.column_names.clone() }),
        }
    }

    /// Refers to a column by name where that is unique, so that options also fit a file in another order.
    pub(crate) fn to_column_reference(&self, index: usize) -> Column {
        let by_name = Column::Name(self.column_names[index].clone());
        let is_named = self.schema.header.get(index).is_some_and(|name| !name.is_empty());
        if is_named && self.find_column(&by_name, "x").is_ok() { by_name } else { Column::Index(index) }
    }
}
