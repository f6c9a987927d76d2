//! Selects the feature columns and the label: from the options, or else from each column's profile.

mod features;
mod label;
mod profile;

pub(crate) use profile::{TableProfile, profile_columns};

use crate::format::Format;
use crate::sheet::Sheet;
use crate::{Error, Features, MAX_FEATURES, OmittedColumn, Options, Result, Task};
use label::LabelSearch;

pub(crate) struct ColumnSelection {
    pub(crate) features: Vec<usize>,
    pub(crate) label: usize,
    pub(crate) is_regression: bool,
    pub(crate) numeric_columns: Vec<usize>,
    pub(crate) omitted_columns: Vec<OmittedColumn>,
}

pub(crate) fn select_columns(
    sheet: &Sheet,
    profile: &TableProfile,
    options: &Options,
) -> Result<ColumnSelection> {
    let mut features = Vec::new();
    if let Features::Columns(columns) = &options.features {
        validate_feature_count(columns.len())?;
        features = columns.iter().map(|column| sheet.find_column(column, "x")).collect::<Result<_>>()?;
    }
    let label = select_label(sheet, profile, options, &features)?;
    if features.contains(&label) {
        return Err(Error::LabelIsFeature { name: sheet.column_names[label].clone() });
    }
    let (mut numeric_columns, mut omitted_columns) = (Vec::new(), Vec::new());
    for index in (0..sheet.column_names.len()).filter(|&index| index != label) {
        match features::find_omission_reason(sheet, profile, index) {
            Some(reason) => omitted_columns.push(OmittedColumn { index, reason }),
            None => numeric_columns.push(index),
        }
    }
    let export_header = match &sheet.schema.format {
        Format::Exported(header) if sheet.schema.label == Some(label) => Some(header),
        _ => None,
    };
    let is_inferred = options.task == Task::Infer;
    match options.features {
        Features::Columns(_) => {}
        Features::Infer if !(is_inferred && export_header.is_some()) => {
            features = features::infer_features(sheet, profile, label)?;
        }
        _ if numeric_columns.is_empty() => {
            return Err(Error::NoNumericColumn { columns: sheet.column_names.clone() });
        }
        _ => features.clone_from(&numeric_columns),
    }
    validate_feature_count(features.len())?;
    let is_real_valued = match export_header {
        Some(header) => header.classes.is_empty(),
        None => label::is_real_valued(&profile.columns[label]),
    };
    let is_regression = options.task == Task::Regression || is_inferred && is_real_valued;
    Ok(ColumnSelection { features, label, is_regression, numeric_columns, omitted_columns })
}

fn select_label(
    sheet: &Sheet,
    profile: &TableProfile,
    options: &Options,
    features: &[usize],
) -> Result<usize> {
    if let Some(column) = &options.label {
        return sheet.find_column(column, if options.task == Task::Regression { "target" } else { "label" });
    }
    let infer_label = || {
        let search = LabelSearch::new(sheet, profile, features);
        match options.task {
            Task::Binary { .. } | Task::AllClasses | Task::Classification => search.find_label(),
            Task::Regression => search.find_target(),
            Task::Infer => search.find_label_or_target(),
        }
    };
    let label = sheet.schema.label.or_else(infer_label);
    label.ok_or_else(|| Error::NoLabelColumn { columns: sheet.column_names.clone() })
}

fn validate_feature_count(count: usize) -> Result<()> {
    if (1..=MAX_FEATURES).contains(&count) { Ok(()) } else { Err(Error::FeatureCount { count }) }
}
