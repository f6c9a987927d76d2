//! The core's `readTable`.

use crate::convert::{JsResult, normalize_text, read_entries, serialize, set_property};
use crate::rows;
use kernel_trick::scene::{Matrix, Value, ValueType};
use kernel_trick::table::{self, Column, Features, Options, Outcomes, Task};
use kernel_trick::{ArgumentError, Result};
use serde::Serialize;
use wasm_bindgen::prelude::*;

const OPTION_NAMES: &[&str] = &["x", "label", "positive", "negative", "classes", "target"];

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A column, by its name in the header or its 0-based index in a data row. */
export type TableColumn = string | number;

/** What to read from a table. Whatever is left out is inferred. */
export interface TableOptions {
  /** The feature columns, or "all" for every numeric one. By default, at most two. */
  x?: TableColumn[] | "all";
  /** The column of classes. */
  label?: TableColumn;
  /** The class labelled +1: by default the largest number, or the last in the alphabet. */
  positive?: string;
  /** The class labelled −1: by default all the others. */
  negative?: string;
  /** Keeps every class, in place of `positive` and `negative`. */
  classes?: "all";
  /** The column of real values for regression, in place of `label`. */
  target?: TableColumn;
}

interface TableFeatures {
  points: number[][];
  /** The name of each feature. */
  axes: string[];
  /** The options in force. Passing them back gives the same table. */
  options: TableOptions;
  skipped: SkippedRow[];
  /** The columns that `x: "all"` leaves out. */
  omitted: OmittedColumn[];
  /** Every class in the label column, in order. */
  choices: string[];
  /** The classes with a single row, which may be typos. */
  rareClasses: RareClass[];
  /** Whether the features' scales call for standardizing. */
  standardize: boolean;
  /** Whether the rows are sorted by class, or nearly so. */
  shuffle: boolean;
  /** Indices of the held-out points, in a file that was exported with some. */
  holdout: number[];
}

/** Labelled points, ready for a scene. */
export interface Table extends TableFeatures {
  /** −1 or +1; with more than two classes, an index into `classes`. */
  labels: number[];
  /** The class names. With two, the negative one is first. */
  classes: string[];
}

/** Points with real values, ready for a scene. */
export interface RegressionTable extends TableFeatures {
  targets: number[];
}"#;

/// A row that gave no point.
#[derive(Serialize, tsify::Tsify)]
pub struct SkippedRow {
    /// Counted from 1.
    line: usize,
    reason: String,
}

#[derive(Serialize, tsify::Tsify)]
pub struct OmittedColumn {
    name: String,
    reason: String,
}

#[derive(Serialize, tsify::Tsify)]
pub struct RareClass {
    name: String,
    line: usize,
}

pub fn iter_skipped_rows(table: &table::Table) -> impl Iterator<Item = SkippedRow> {
    table.skipped.iter().map(|row| SkippedRow { line: row.line, reason: row.to_string() })
}

pub fn list_omitted_columns(table: &table::Table) -> Vec<OmittedColumn> {
    let columns = table.omitted_columns.iter();
    columns
        .map(|column| OmittedColumn {
            name: table.column_names[column.index].clone(),
            reason: column.reason.to_string(),
        })
        .collect()
}

pub fn list_rare_classes(table: &table::Table) -> Vec<RareClass> {
    let classes = table.class_summaries.iter();
    classes
        .filter_map(|class| Some(RareClass { name: class.name.clone(), line: class.suspect_line? }))
        .collect()
}

pub fn list_class_names(table: &table::Table) -> Vec<String> {
    table.class_summaries.iter().map(|class| class.name.clone()).collect()
}

#[wasm_bindgen(js_name = readTable, unchecked_return_type = "Table & RegressionTable")]
pub fn read_table(text: &JsValue, options: &JsValue) -> JsResult {
    let options = read_options(options)?;
    let text =
        text.as_string().ok_or(ArgumentError::WrongType { name: "text".into(), expected: "a string" })?;
    let table = table::read_table(&normalize_text(text), &options)?;
    let result = JsValue::from(js_sys::Object::new());
    let set_field = |name: &str, value: JsValue| set_property(&result, name, &value);
    set_field("points", rows::to_js_rows(&Matrix::new(table.axes.len(), table.points.concat())));
    match &table.outcomes {
        Outcomes::Labels { labels, classes } => {
            set_field("labels", serialize(labels, true));
            set_field("classes", serialize(classes, true));
        }
        Outcomes::Targets(targets) => set_field("targets", serialize(targets, true)),
    }
    set_field("axes", serialize(&table.axes, true));
    set_field("options", write_options(&table.options));
    set_field("skipped", serialize(&iter_skipped_rows(&table).collect::<Vec<_>>(), true));
    set_field("omitted", serialize(&list_omitted_columns(&table), true));
    set_field("choices", serialize(&list_class_names(&table), true));
    set_field("rareClasses", serialize(&list_rare_classes(&table), true));
    set_field("standardize", table.standardize.into());
    set_field("shuffle", table.shuffle.into());
    set_field("holdout", serialize(&table.holdout, true));
    Ok(result)
}

fn read_options(object: &JsValue) -> Result<Options> {
    let entries: Vec<(String, Value)> = read_entries("options", object)?
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .collect();
    let mut options = Options::default();
    let (mut positive, mut negative, mut task) = (None, None, None);
    for (name, value) in &entries {
        let read_column = |value: &Value| match value {
            Value::Text(text) => Ok(Column::Name(normalize_text(text.to_string()))),
            _ => ValueType::Integer(0.0, 1e9)
                .validate(name, value)
                .map(|index| Column::Index(index.as_number() as usize)),
        };
        let read_class = || {
            ValueType::Text(1000).validate(name, value).map(|class| normalize_text(class.as_text().into()))
        };
        match (name.as_str(), value) {
            ("x", Value::List(_)) => {
                options.features =
                    Features::Columns(value.as_list().iter().map(read_column).collect::<Result<_>>()?);
            }
            ("x", _) if value.as_text() == "all" => options.features = Features::All,
            ("x", _) => options.features = Features::Columns(vec![read_column(value)?]),
            ("label", _) => options.label = Some(read_column(value)?),
            ("target", _) => (options.label, task) = (Some(read_column(value)?), Some(Task::Regression)),
            ("positive", _) => positive = Some(read_class()?),
            ("negative", _) => negative = Some(read_class()?),
            ("classes", _) => {
                task = ValueType::Enum(&["all"]).validate(name, value).map(|_| Some(Task::AllClasses))?
            }
            _ => Err(ArgumentError::UnknownOption { name: name.clone(), options: OPTION_NAMES })?,
        }
    }
    let is_set = |option: &str| entries.iter().any(|(name, _)| name == option);
    let exclusions: [(_, &[_]); 2] =
        [("target", &["label", "classes", "positive", "negative"]), ("classes", &["positive", "negative"])];
    for (name, others) in exclusions {
        if let Some(other) = others.iter().find(|other| is_set(name) && is_set(other)) {
            return Err(ArgumentError::ConflictingOptions { name, other }.into());
        }
    }
    Ok(Options { task: task.unwrap_or(Task::Binary { positive, negative }), ..options })
}

fn write_options(options: &Options) -> JsValue {
    let write_column = |column: &Column| match column {
        Column::Name(name) => JsValue::from(name),
        Column::Index(index) => JsValue::from(*index),
    };
    let result = JsValue::from(js_sys::Object::new());
    if let Features::Columns(columns) = &options.features {
        set_property(&result, "x", &columns.iter().map(write_column).collect::<js_sys::Array>());
    }
    let label_name = if options.task == Task::Regression { "target" } else { "label" };
    set_property(&result, label_name, &options.label.as_ref().map_or(JsValue::NULL, write_column));
    match &options.task {
        Task::Binary { positive, negative } => {
            set_property(&result, "positive", &serialize(positive, true));
            negative.iter().for_each(|negative| set_property(&result, "negative", &negative.into()));
        }
        Task::AllClasses | Task::Classification | Task::Infer => {
            set_property(&result, "classes", &"all".into())
        }
        Task::Regression => {}
    }
    result
}
