//! The exported CSV, and its detection on import.
//!
//! Its header has the axes, `label` or `target`, each model's `count` and `alpha`, and `holdout`. Empty
//! columns follow, whose headers carry the class names and the source. So the file is a plain table for
//! other programs, and a class without points keeps its name.

use std::fmt::Write;

use super::layout::DELIMITERS;
use super::{Format, Schema};
use crate::Outcomes;
use crate::names::truncate_name;
use crate::split::{Row, Rows};

const BINARY_CLASS_PREFIXES: [&str; 2] = ["negative: ", "positive: "];
const CLASS_PREFIX: &str = "class ";
const SOURCE_PREFIX: &str = "source: ";

/// A data set, with the weights that were learned for each point.
#[derive(Debug, Clone, Copy)]
pub struct Export<'a> {
    /// The features of each point.
    pub points: &'a [Vec<f64>],
    /// The label or target of each point. `classes` may be empty if there are two.
    pub outcomes: &'a Outcomes,
    /// The name of each feature.
    pub axes: &'a [String],
    /// One model, or the binary models of a multiclass one. At least one is required.
    pub models: &'a [ModelColumns<'a>],
    /// Indices of the held-out points.
    pub holdout: &'a [usize],
    /// Where the points came from, and how the model was trained.
    pub source: Option<&'a str>,
}

/// One model's columns in an [`Export`].
#[derive(Debug, Clone, Copy)]
pub struct ModelColumns<'a> {
    /// Distinguishes the models of a multiclass export, as in `alpha: cat vs dog`.
    pub name: Option<&'a str>,
    /// A perceptron's update count for each point.
    pub counts: Option<&'a [u32]>,
    /// The signed weight of each point.
    pub alpha: &'a [f64],
}

/// Writes a row for each point at full precision, after a byte-order mark, which Excel needs to decode
/// UTF-8. [`read_table`](crate::read_table) with [`Task::Infer`](crate::Task::Infer) reads it back.
///
/// # Panics
///
/// If `outcomes` or a model has fewer entries than there are points, or `holdout` is out of range.
pub fn write_csv(export: &Export) -> String {
    let mut header = export.axes.to_vec();
    header.push(if matches!(export.outcomes, Outcomes::Targets(_)) { "target" } else { "label" }.into());
    for model in export.models {
        let suffix = model.name.map(|name| format!(": {name}")).unwrap_or_default();
        header.extend(model.counts.map(|_| format!("count{suffix}")));
        header.push(format!("alpha{suffix}"));
    }
    header.push("holdout".into());
    let data_column_count = header.len();
    if let Outcomes::Labels { classes, .. } = export.outcomes {
        header.extend(classes.iter().enumerate().map(|(index, name)| match classes.len() {
            2 => format!("{}{name}", BINARY_CLASS_PREFIXES[index]),
            _ => format!("{CLASS_PREFIX}{index}: {name}"),
        }));
    }
    header.extend(export.source.map(|source| format!("{SOURCE_PREFIX}{source}")));
    let row_end = ",".repeat(header.len() - data_column_count) + "\n";
    let mut csv =
        format!("\u{FEFF}{}\n", header.iter().map(|name| quote_name(name)).collect::<Vec<_>>().join(","));

    let mut is_held_out = vec![false; export.points.len()];
    for &index in export.holdout {
        is_held_out[index] = true;
    }
    for (index, point) in export.points.iter().enumerate() {
        let outcome = match export.outcomes {
            Outcomes::Labels { labels, .. } => labels[index].into(),
            Outcomes::Targets(targets) => targets[index],
        };
        let weights = export.models.iter().flat_map(|model| {
            model.counts.map(|counts| counts[index].into()).into_iter().chain([model.alpha[index]])
        });
        for value in point.iter().copied().chain([outcome]).chain(weights) {
            write_number(&mut csv, value);
        }
        csv += if is_held_out[index] { "1" } else { "0" };
        csv += &row_end;
    }
    csv
}

/// Appends the shortest digits that round-trip, and a comma.
fn write_number(csv: &mut String, value: f64) {
    let is_positional = value == 0.0 || (1e-6..1e21).contains(&value.abs());
    // Adding 0 turns −0 into 0.
    let result = if is_positional { write!(csv, "{},", value + 0.0) } else { write!(csv, "{value:e},") };
    result.expect("writing to a String cannot fail");
}

/// Whether a spreadsheet would evaluate `name` as a formula, or it starts with the escape character.
fn needs_escaping(name: &str) -> bool {
    name.starts_with(['\t', '\r']) || name.trim_start().starts_with(['=', '+', '-', '@', '\''])
}

fn quote_name(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return name.into();
    }
    // On import, these characters mean binary data or a decoding failure.
    let name = name.replace(|c| c < '\t' || c == char::REPLACEMENT_CHARACTER, "?");
    format!("\"{}{}\"", if needs_escaping(&name) { "'" } else { "" }, name.replace('"', "\"\""))
}

/// What the header of an exported file declares.
pub(crate) struct ExportHeader {
    pub(crate) holdout_column: usize,
    /// Each label with its class name. Empty for regression.
    pub(crate) classes: Vec<(f64, String)>,
}

pub(super) fn detect_schema(text: &str) -> Option<Schema> {
    // A spreadsheet may have saved the file again with another delimiter.
    DELIMITERS.into_iter().find_map(|delimiter| parse_header(&Rows::new(text, delimiter).next()?, delimiter))
}

/// Matches from the end, because an axis may have any name, even `label`.
fn parse_header(header: &Row, delimiter: u8) -> Option<Schema> {
    let cells = &header.cells[..header.count_cells()];
    let holdout_column = cells.iter().rposition(|cell| cell.trim() == "holdout")?;
    let is_weight = |cell: &str| matches!(cell.split(':').next().map(str::trim), Some("alpha" | "count"));
    let label = cells[..holdout_column].iter().rposition(|cell| !is_weight(cell))?;
    if label == 0 || label + 1 == holdout_column {
        return None;
    }
    let class_cells = match &cells[holdout_column + 1..] {
        [rest @ .., source] if source.starts_with(SOURCE_PREFIX) => rest,
        rest => rest,
    };
    let parse_class = |(index, cell): (usize, &std::borrow::Cow<str>)| {
        let (label, name) = match class_cells.len() {
            2 => (2.0 * index as f64 - 1.0, cell.strip_prefix(BINARY_CLASS_PREFIXES[index])?),
            _ => (index as f64, cell.strip_prefix(&format!("{CLASS_PREFIX}{index}: "))?),
        };
        Some((label, truncate_name(name)))
    };
    let classes = match (header.get_cell(label), class_cells) {
        ("target", []) => Vec::new(),
        ("label", []) => vec![(-1.0, "-1".into()), (1.0, "1".into())],
        ("label", _) => class_cells.iter().enumerate().map(parse_class).collect::<Option<_>>()?,
        _ => return None,
    };
    let unescape =
        |name: &str| name.strip_prefix('\'').filter(|name| needs_escaping(name)).unwrap_or(name).into();
    let names = cells.iter().map(|name| unescape(name)).collect();
    let format = Format::Exported(ExportHeader { holdout_column, classes });
    Some(Schema {
        label: Some(label),
        metadata_columns: (label + 1..cells.len()).collect(),
        ..Schema::new(format, delimiter, header.line + 1, names)
    })
}
