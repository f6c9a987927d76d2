//! The calls behind the table panel.

use crate::convert::{JsResult, normalize_text, read_value, serialize, set_property, to_js_scene};
use crate::rows;
use crate::table::{
    OmittedColumn, RareClass, SkippedRow, iter_skipped_rows, list_class_names, list_omitted_columns,
    list_rare_classes,
};
use kernel_trick::ArgumentError;
use kernel_trick::scene::{Key, Value};
use kernel_trick::table::{self, Column, Features, File, ImportFiles, Options, Table, Task};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

const MAX_REPORTED_ROWS: usize = 200;

#[derive(Deserialize, Tsify)]
struct TextFile {
    name: String,
    #[serde(deserialize_with = "deserialize_normalized")]
    text: String,
}

fn deserialize_normalized<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(normalize_text)
}

impl TextFile {
    fn as_file(&self) -> File<'_> {
        File { name: &self.name, text: &self.text }
    }
}

/// One data set: a table, and its labels if they are in a separate file.
#[derive(Deserialize, Tsify)]
struct DataFiles {
    table: TextFile,
    #[tsify(optional)]
    labels: Option<TextFile>,
}

impl DataFiles {
    fn as_files(&self) -> ImportFiles<'_> {
        ImportFiles { table: self.table.as_file(), labels: self.labels.as_ref().map(TextFile::as_file) }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum ImportTask {
    Binary,
    AllClasses,
    Classification,
    Regression,
}

/// The reader's choices, with columns by index. Whatever is left out is inferred.
#[derive(Default, Serialize, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase")]
struct ImportChoices {
    features: Option<Vec<usize>>,
    /// Selects every numeric column, in place of `features`.
    uses_all_features: bool,
    label: Option<usize>,
    task: Option<ImportTask>,
    positive: Option<String>,
    negative: Option<String>,
}

impl ImportChoices {
    fn to_options(&self) -> Options {
        let features = match &self.features {
            _ if self.uses_all_features => Features::All,
            Some(columns) => Features::Columns(columns.iter().copied().map(Column::Index).collect()),
            None => Features::Infer,
        };
        let task = match self.task {
            Some(ImportTask::Binary) => {
                Task::Binary { positive: self.positive.clone(), negative: self.negative.clone() }
            }
            Some(ImportTask::AllClasses) => Task::AllClasses,
            Some(ImportTask::Classification) => Task::Classification,
            Some(ImportTask::Regression) => Task::Regression,
            None => Task::Infer,
        };
        Options { features, label: self.label.map(Column::Index), task }
    }

    fn from_table(table: &Table) -> Self {
        let (task, positive, negative) = match table.options.task.clone() {
            Task::Binary { positive, negative } => (ImportTask::Binary, positive, negative),
            Task::AllClasses | Task::Classification | Task::Infer => (ImportTask::AllClasses, None, None),
            Task::Regression => (ImportTask::Regression, None, None),
        };
        Self {
            uses_all_features: table.feature_columns.len() > 2
                && table.feature_columns == table.numeric_columns,
            features: Some(table.feature_columns.clone()),
            label: Some(table.label_column),
            task: Some(task),
            positive,
            negative,
        }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FileReport {
    point_count: usize,
    skipped_count: usize,
    /// The first of the skipped rows.
    skipped: Vec<SkippedRow>,
}

impl FileReport {
    fn new(table: &Table) -> Self {
        let skipped = iter_skipped_rows(table).take(MAX_REPORTED_ROWS).collect();
        Self { point_count: table.points.len(), skipped_count: table.skipped.len(), skipped }
    }
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct ImportReport {
    /// The choices in force.
    choices: ImportChoices,
    training: FileReport,
    holdout: Option<FileReport>,
    class_names: Vec<String>,
    rare_classes: Vec<RareClass>,
    numeric_columns: Vec<usize>,
    omitted_columns: Vec<OmittedColumn>,
    preprocessing: Preprocessing,
}

/// The preprocessing that a data set needs.
#[derive(Serialize, Tsify)]
struct Preprocessing {
    standardize: bool,
    shuffle: bool,
}

#[derive(Serialize, Tsify)]
struct TablePreview {
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
}

fn deserialize<T: DeserializeOwned>(name: &str, value: JsValue) -> Result<T, ArgumentError> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|_| ArgumentError::WrongType { name: name.into(), expected: "of its declared type" })
}

/// For the training set, and then any test set, the indices of its table and of its label file.
#[wasm_bindgen(js_name = groupFiles, unchecked_return_type = "[table: number, labels?: number][]")]
pub fn group_files(#[wasm_bindgen(unchecked_param_type = "TextFile[]")] files: JsValue) -> JsResult {
    let files: Vec<TextFile> = deserialize("files", files)?;
    Ok(serialize(&table::group_files(&files.iter().map(TextFile::as_file).collect::<Vec<_>>())?, false))
}

#[wasm_bindgen(js_name = previewTable, unchecked_return_type = "TablePreview")]
pub fn preview_table(#[wasm_bindgen(unchecked_param_type = "DataFiles")] files: JsValue) -> JsResult {
    let table::Preview { columns, rows } =
        deserialize::<DataFiles>("files", files)?.as_files().preview_table()?;
    Ok(serialize(&TablePreview { columns, rows }, false))
}

/// `changes` is the argument of `SceneHandle.change` that loads the data. Its points are packed.
#[wasm_bindgen(js_name = importTable, unchecked_return_type = "ImportReport & { changes: Scene }")]
pub fn import_table(
    #[wasm_bindgen(unchecked_param_type = "DataFiles")] training: JsValue,
    #[wasm_bindgen(unchecked_param_type = "DataFiles | undefined")] holdout: JsValue,
    #[wasm_bindgen(unchecked_param_type = "ImportChoices")] choices: JsValue,
) -> JsResult {
    let training: DataFiles = deserialize("training", training)?;
    let holdout: Option<DataFiles> = deserialize("holdout", holdout)?;
    let options = deserialize::<ImportChoices>("choices", choices)?.to_options();
    let import =
        table::import_table(training.as_files(), holdout.as_ref().map(DataFiles::as_files), &options)?;
    let table = &import.training;
    let report = ImportReport {
        choices: ImportChoices::from_table(table),
        training: FileReport::new(table),
        holdout: import.holdout.as_ref().map(FileReport::new),
        class_names: list_class_names(table),
        rare_classes: list_rare_classes(table),
        numeric_columns: table.numeric_columns.clone(),
        omitted_columns: list_omitted_columns(table),
        preprocessing: Preprocessing { standardize: table.standardize, shuffle: table.shuffle },
    };
    let changes = to_js_scene([].into_iter());
    for (key, value) in import.to_changes() {
        let value = match &value {
            Some(Value::Matrix(matrix)) => rows::to_packed_rows(matrix),
            _ => serialize(&value, false),
        };
        set_property(&changes, key.name(), &value);
    }
    let result = serialize(&report, false);
    set_property(&result, "changes", &changes);
    Ok(result)
}

/// The preprocessing that an import of these points would set.
#[wasm_bindgen(js_name = suggestPreprocessing, unchecked_return_type = "Preprocessing")]
pub fn suggest_preprocessing(
    #[wasm_bindgen(unchecked_param_type = "number[][]")] points: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] labels: &[i8],
) -> JsResult {
    let standardize = match read_value(Key::Points.name(), points)? {
        Value::Matrix(matrix) => table::needs_standardizing(&matrix.iter_rows().collect::<Vec<_>>()),
        _ => false,
    };
    Ok(serialize(&Preprocessing { standardize, shuffle: table::needs_shuffling(labels) }, false))
}

/// The description of the training data in a scene's `source`, and the name of any held-out file.
#[wasm_bindgen(js_name = splitSourceText, unchecked_return_type = "[training: string, holdoutFile?: string]")]
pub fn split_source_text(source: &str) -> JsValue {
    serialize(&table::split_source(source), false)
}
