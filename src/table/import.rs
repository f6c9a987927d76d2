//! Converts a table, with its optional test set, to a change of scene.

use super::{File, Options, Outcomes, Preview, Source, Table, TableError};
use crate::scene::{Key, MAX_POINTS, MAX_VALUES, Matrix, Scene, Value};
use crate::{Error, Result};

/// In `source`, the name of the held-out file follows this.
const HOLDOUT_MARKER: &str = "; held out: ";
/// These keep `source` within its 1,000 characters.
const MAX_SOURCE_NAME_LENGTH: usize = 120;
const MAX_LISTED_AXES: usize = 4;

/// The files of one data set.
#[derive(Debug, Clone, Copy)]
pub struct ImportFiles<'a> {
    pub table: File<'a>,
    /// The labels, if they are not a column of `table`.
    pub labels: Option<File<'a>>,
}

impl<'a> ImportFiles<'a> {
    /// The columns and first rows, even if no label can be inferred.
    pub fn preview_table(&self) -> Result<Preview> {
        Ok(table_import::preview_table(self.to_source())?)
    }

    fn to_source(self) -> Source<'a> {
        Source { text: self.table.text, labels: self.labels.map(|file| file.text) }
    }

    fn format_name(&self) -> String {
        let files = [Some(self.table), self.labels].into_iter().flatten();
        truncate_name(&files.map(|file| file.name).collect::<Vec<_>>().join(" and "))
    }
}

pub struct Import {
    pub training: Table,
    pub holdout: Option<Table>,
    /// The files and the columns, for the scene's `source`.
    source: String,
}

/// Reads `training` with `options`, and `holdout` with the same columns and classes.
pub fn import_table(
    training: ImportFiles,
    holdout: Option<ImportFiles>,
    options: &Options,
) -> Result<Import> {
    let table = table_import::read_table(training.to_source(), options)?;
    let read_holdout = |files: ImportFiles| {
        table_import::read_holdout(files.to_source(), &table).map_err(|source| {
            Error::from(crate::ErrorKind::HoldoutFile { name: files.format_name(), source })
        })
    };
    let holdout_table = holdout.map(read_holdout).transpose()?;
    let point_count = table.points.len() + holdout_table.as_ref().map_or(0, |table| table.points.len());
    let feature_count = table.axes.len();
    if point_count > MAX_POINTS {
        return Err(TableError::TooManyPoints.into());
    }
    if point_count * feature_count > MAX_VALUES {
        return Err(TableError::TooManyValues { feature_count }.into());
    }

    let features = match feature_count {
        ..=MAX_LISTED_AXES => {
            table.axes.iter().map(|name| truncate_name(name)).collect::<Vec<_>>().join(", ")
        }
        _ => format!("{feature_count} features"),
    };
    let role = if matches!(table.outcomes, Outcomes::Targets(_)) { "target" } else { "label" };
    let label = truncate_name(&table.column_names[table.label_column]);
    let mut source = format!("{} ({features}; {role}: {label})", training.format_name());
    if let Some(files) = holdout {
        source += &format!("{HOLDOUT_MARKER}{}", files.format_name());
    }
    Ok(Import { training: table, holdout: holdout_table, source })
}

fn truncate_name(name: &str) -> String {
    name.chars().take(MAX_SOURCE_NAME_LENGTH).collect()
}

fn list_outcomes(table: &Table) -> Vec<f64> {
    match &table.outcomes {
        Outcomes::Labels { labels, .. } => labels.iter().copied().map(f64::from).collect(),
        Outcomes::Targets(targets) => targets.clone(),
    }
}

impl Import {
    /// The argument of [`Scene::change`] that loads the data, with the preprocessing that it needs.
    pub fn to_changes(&self) -> Vec<(Key, Option<Value>)> {
        let Self { training, holdout, source } = self;
        let tables = || [training].into_iter().chain(holdout);
        let values: Vec<f64> = tables().flat_map(|table| table.points.iter().flatten().copied()).collect();
        let outcomes: Vec<f64> = tables().flat_map(list_outcomes).collect();
        let held_out: Vec<usize> = match holdout {
            Some(_) => (training.points.len()..outcomes.len()).collect(),
            None => training.holdout.clone(),
        };
        let to_names = |names: &[String]| Some(Value::list(names.iter().map(String::as_str)));
        let points =
            if values.is_empty() { "[]".into() } else { Matrix::new(training.axes.len(), values).into() };
        let mut changes = vec![
            (Key::Points, Some(points)),
            (Key::Axes, to_names(&training.axes)),
            (Key::Source, Some(source.as_str().into())),
            (Key::Standardize, training.standardize.then_some(true.into())),
            (Key::Shuffle, training.shuffle.then_some(1.0.into())),
        ];
        match &training.outcomes {
            Outcomes::Labels { classes, .. } => {
                changes
                    .extend([(Key::Labels, Some(Value::list(outcomes))), (Key::Classes, to_names(classes))]);
            }
            Outcomes::Targets(_) => changes.push((Key::Targets, Some(Value::list(outcomes)))),
        }
        // Otherwise a held-out fraction that the reader has set stays in force.
        if !held_out.is_empty() {
            changes.push((Key::Holdout, Some(Value::list(held_out))));
        }
        changes
    }
}

/// The description of the training data in a scene's `source`, and the name of any held-out file.
pub fn split_source(source: &str) -> (&str, Option<&str>) {
    source.rsplit_once(HOLDOUT_MARKER).map_or((source, None), |(training, name)| (training, Some(name)))
}

impl Scene {
    /// `source` without the held-out file, if it names one.
    pub(crate) fn get_training_source(&self) -> Option<Value> {
        let (training, holdout_name) = split_source(self.get_text(Key::Source));
        holdout_name.map(|_| training.into())
    }

    /// Removes the rows of the held-out file, and its name from `source`.
    pub fn remove_holdout_file(&self) -> Result<Self> {
        let (Some(_), Some(points)) = (self.get_training_source(), self.get_points()) else {
            return Ok(self.clone());
        };
        let mut is_kept = vec![true; points.row_count()];
        for index in self.get_indices(Key::Holdout) {
            is_kept[index] = false;
        }
        let outcome_key = if self.is_regression() { Key::Targets } else { Key::Labels };
        let outcomes = self.get_explicit(outcome_key).map(Value::to_numbers).unwrap_or_default();
        let rows =
            points.iter_rows().zip(outcomes).zip(is_kept).filter_map(|(row, is_kept)| is_kept.then_some(row));
        let (rows, outcomes): (Vec<&[f64]>, Vec<f64>) = rows.unzip();
        let mut changes = vec![
            (Key::Points, Some(Matrix::new(points.column_count(), rows.concat()).into())),
            (outcome_key, Some(Value::list(outcomes))),
            (Key::Source, self.get_training_source()),
        ];
        let kept_keys = [Key::Axes, Key::Classes, Key::Standardize, Key::Shuffle, Key::Plane];
        changes.extend(kept_keys.map(|key| (key, self.get_explicit(key).cloned())));
        self.change(&changes)
    }
}
