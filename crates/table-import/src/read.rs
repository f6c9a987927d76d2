//! The entry points: a table, a held-out file for it, and a preview.

use crate::classes::{ClassKey, LabelEncoding};
use crate::columns::{ColumnSelection, profile_columns, select_columns};
use crate::format::Format;
use crate::names::truncate_name;
use crate::scan::{Outcome, Scan, Scanner};
use crate::sheet::Sheet;
use crate::sort::sort_by;
use crate::{
    CellDefect, Column, Error, Features, Options, Outcomes, Preview, Result, SkippedRow, Source, Table, Task,
    needs_shuffling, needs_standardizing,
};

const PREVIEW_ROW_COUNT: usize = 5;

/// Reads points, with their labels or targets.
///
/// ```
/// use table_import::{Features, Options, Outcomes, Task, read_table};
///
/// let options = Options { features: Features::All, label: Some("price".into()), task: Task::Regression };
/// let table = read_table("rooms,area,age,price\n3,70,12,210\n4,95,3,340", &options)?;
/// assert_eq!(table.points, [[3.0, 70.0, 12.0], [4.0, 95.0, 3.0]]);
/// assert_eq!(table.outcomes, Outcomes::Targets(vec![210.0, 340.0]));
/// # Ok::<(), table_import::Error>(())
/// ```
pub fn read_table<'a>(source: impl Into<Source<'a>>, options: &Options) -> Result<Table> {
    let sheet = open_sheet(source.into(), &options.features)?;
    let profile = profile_columns(&sheet);
    let selection = select_columns(&sheet, &profile, options)?;
    let scanner = Scanner { sheet: &sheet, profile: &profile, selection: &selection };
    // With a negative class, other classes are dropped, so a first pass finds which rows to store.
    let drops_classes = matches!(options.task, Task::Binary { negative: Some(_), .. });
    let mut scan = scanner.scan_rows(&|_| !drops_classes)?;
    // An exported file's classes are declared, so none of them is a typo.
    let keeps_all = options.task == Task::Infer
        && matches!(sheet.schema.format, Format::Exported(_))
        && sheet.schema.label == Some(selection.label);
    let task = if keeps_all { &Task::AllClasses } else { &options.task };
    let encoding = (!selection.is_regression).then(|| scan.classes.encode_labels(task)).transpose()?;
    if let Some(encoding) = encoding.as_ref().filter(|_| drops_classes) {
        scan = scanner.scan_rows(&|class| encoding.labels[class].is_some())?;
    }
    Ok(build_table(&sheet, selection, scan, encoding))
}

/// Reads a test set with the columns and the labels of `training`. It may lack some of the classes.
pub fn read_holdout<'a>(source: impl Into<Source<'a>>, training: &Table) -> Result<Table> {
    let mut options = training.options.clone();
    let sheet = open_sheet(source.into(), &options.features)?;
    let is_by_index = matches!(&options.features, Features::Columns(columns)
        if columns.iter().all(|column| matches!(column, Column::Index(_))));
    if sheet.schema.header.is_empty() || is_by_index {
        let (actual, expected) = (sheet.column_names.len(), training.column_names.len());
        if actual != expected {
            return Err(Error::HoldoutColumnCount { actual, expected });
        }
        options.features =
            Features::Columns(training.feature_columns.iter().copied().map(Column::Index).collect());
        options.label = Some(Column::Index(training.label_column));
    } else if matches!(options.label, Some(Column::Index(_))) && sheet.schema.label.is_some() {
        options.label = None;
    }
    let profile = profile_columns(&sheet);
    let selection = select_columns(&sheet, &profile, &options)?;
    let scanner = Scanner { sheet: &sheet, profile: &profile, selection: &selection };
    let mut scan = scanner.scan_rows(&|_| true)?;
    let Outcomes::Labels { classes, .. } = &training.outcomes else {
        return Ok(build_table(&sheet, selection, scan, None));
    };

    let known_keys: Vec<ClassKey> =
        training.class_summaries.iter().map(|class| sheet.to_class_key(&class.name)).collect();
    let keys: Vec<ClassKey> = (0..scan.classes.count_classes())
        .map(|class| sheet.to_class_key(scan.classes.get_name(class)))
        .collect();
    let selected_keys: Vec<ClassKey> = classes.iter().map(|name| sheet.to_class_key(name)).collect();
    let get_label =
        |key: &ClassKey| match (selected_keys.iter().rposition(|other| other == key), &options.task) {
            (Some(index), _) if classes.len() == 2 => Some(2 * index as i8 - 1),
            (Some(index), _) => Some(index as i8),
            (None, Task::Binary { negative: None, .. }) if known_keys.contains(key) => Some(-1),
            (None, _) => None,
        };
    let labels: Vec<Option<i8>> = keys.iter().map(get_label).collect();
    let mut unknown_rows: Vec<SkippedRow> = Vec::new();
    for sample in &scan.samples {
        if let Outcome::Class(class) = sample.outcome
            && labels[class].is_none()
            && !known_keys.contains(&keys[class])
        {
            let name = scan.classes.get_name(class);
            let reason = scanner.describe_cell(selection.label, name, CellDefect::UnknownClass);
            unknown_rows.push(SkippedRow { line: sample.line, reason });
        }
    }
    scan.samples.retain(|sample| matches!(sample.outcome, Outcome::Class(class) if labels[class].is_some()));
    if scan.samples.is_empty() && !unknown_rows.is_empty() {
        return Err(Error::NoUsableRows { first: unknown_rows.swap_remove(0) });
    }
    let encoding = LabelEncoding { labels, names: classes.clone(), task: options.task };
    let mut table = build_table(&sheet, selection, scan, Some(encoding));
    table.skipped.extend(unknown_rows);
    sort_by(&mut table.skipped, |a, b| a.line.cmp(&b.line));
    Ok(table)
}

/// The columns and first rows of a table, even if no label can be inferred.
pub fn preview_table<'a>(source: impl Into<Source<'a>>) -> Result<Preview> {
    let sheet = Sheet::open(source.into(), &Features::Infer)?;
    let columns = 0..sheet.column_names.len();
    let records = sheet.iter_records().take(PREVIEW_ROW_COUNT);
    let rows = records
        .map(|record| columns.clone().map(|column| truncate_name(sheet.get_cell(&record, column))).collect())
        .collect();
    Ok(Preview { columns: sheet.column_names, rows })
}

fn open_sheet<'a>(source: Source<'a>, features: &Features) -> Result<Sheet<'a>> {
    let mut sheet = Sheet::open(source, features)?;
    if let Some(error) = sheet.schema.header_error.take() {
        return Err(error);
    }
    if sheet.iter_records().next().is_none() && !matches!(sheet.schema.format, Format::Exported(_)) {
        return Err(Error::NoDataRows);
    }
    if sheet.column_names.len() == 1 { Err(Error::SingleColumn) } else { Ok(sheet) }
}

/// `encoding` is `None` for regression.
fn build_table(
    sheet: &Sheet,
    selection: ColumnSelection,
    scan: Scan,
    encoding: Option<LabelEncoding>,
) -> Table {
    let get_label = |class: usize| encoding.as_ref().and_then(|encoding| encoding.labels[class]);
    let (mut points, mut labels, mut targets, mut holdout) = (vec![], vec![], vec![], vec![]);
    for sample in scan.samples {
        match sample.outcome {
            Outcome::Target(target) => targets.push(target),
            Outcome::Class(class) => match get_label(class) {
                Some(label) => labels.push(label),
                None => continue,
            },
        }
        holdout.extend(sample.is_held_out.then_some(points.len()));
        points.push(sample.point);
    }
    let is_selected =
        |key: &ClassKey| scan.classes.get_index(key).is_none_or(|class| get_label(class).is_some());
    let skipped = scan.skipped.into_iter().filter(|(_, key)| is_selected(key)).map(|(row, _)| row).collect();
    let shuffle = needs_shuffling(&labels);
    let (outcomes, task) = match encoding {
        Some(LabelEncoding { names, task, .. }) => (Outcomes::Labels { labels, classes: names }, task),
        None => (Outcomes::Targets(targets), Task::Regression),
    };
    let ColumnSelection { features, label, numeric_columns, omitted_columns, .. } = selection;
    Table {
        axes: features.iter().map(|&column| sheet.column_names[column].clone()).collect(),
        options: Options {
            features: Features::Columns(
                features.iter().map(|&column| sheet.to_column_reference(column)).collect(),
            ),
            label: Some(sheet.to_column_reference(label)),
            task,
        },
        column_names: sheet.column_names.clone(),
        feature_columns: features,
        label_column: label,
        class_summaries: scan.classes.summarize_classes(),
        standardize: needs_standardizing(&points),
        points,
        outcomes,
        numeric_columns,
        omitted_columns,
        skipped,
        shuffle,
        holdout,
    }
}
