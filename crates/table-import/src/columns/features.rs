//! Which columns are usable as features, and which two to start with.

use super::TableProfile;
use crate::format::Format;
use crate::names::is_keyword;
use crate::sheet::Sheet;
use crate::sort::sort_by;
use crate::{Error, OmissionReason, Result};

/// Whether the column numbers or names the rows, by its header or its values.
pub(super) fn is_identifier(sheet: &Sheet, profile: &TableProfile, column: usize) -> bool {
    if !matches!(sheet.schema.format, Format::Delimited | Format::Arff { .. }) {
        return false;
    }
    let values = &profile.columns[column];
    let header = sheet.schema.header.get(column);
    if header.is_some_and(|name| is_identifier_name(name, sheet.get_normalized_name(column), column)) {
        return !values.has_fractions();
    }
    // Values alone mark only the first column, and only if two other features remain beside the label.
    let is_unnamed = header.is_none_or(|name| name == "X");
    let is_candidate = column == 0 && profile.columns.len() > 3;
    is_candidate
        && (values.is_counter(if is_unnamed { 2 } else { 9 }) || is_unnamed && values.has_serial_numbers())
}

fn is_identifier_name(name: &str, normalized_name: &str, column: usize) -> bool {
    const INDEX_NAMES: &[&str] =
        &["#", "no", "nr", "row", "obs", "index", "idx", "rownames", "rowname", "rowid"];
    const SUBJECTS: &[&str] =
        &["row", "sample", "case", "serial", "record", "patient", "subject", "sl", "sr", "s"];
    const SUFFIXES: &[&str] = &["number", "no", "nr", "names", "name", "code", "index"];
    let words: Vec<&str> = normalized_name.split([' ', '.', '-']).filter(|word| !word.is_empty()).collect();
    let camel_case_stem = name.strip_suffix("Id").or_else(|| name.strip_suffix("ID"));
    name.is_empty() && column == 0
        || column == 0 && is_keyword(INDEX_NAMES, normalized_name)
        || normalized_name.starts_with("unnamed: 0")
        || words.contains(&"id")
        || camel_case_stem.is_some_and(|stem| stem.ends_with(char::is_lowercase))
        || matches!(words[..], [first, .., last] if is_keyword(SUBJECTS, first) && is_keyword(SUFFIXES, last))
}

/// Why `Features::All` omits the column, if it does. A constant column stays, so that images stay square.
pub(super) fn find_omission_reason(
    sheet: &Sheet,
    profile: &TableProfile,
    column: usize,
) -> Option<OmissionReason> {
    let values = &profile.columns[column];
    if sheet.schema.metadata_columns.binary_search(&column).is_ok() {
        Some(OmissionReason::Metadata)
    } else if matches!(sheet.schema.format, Format::Exported(_) | Format::Libsvm { .. }) {
        None
    } else if is_identifier(sheet, profile, column) {
        Some(OmissionReason::Identifier)
    } else if 2 * values.count_values() < profile.row_count {
        Some(OmissionReason::MostlyMissing)
    } else {
        (!values.has_plain_numbers()).then_some(OmissionReason::NotNumeric)
    }
}

/// How well a column spreads points along an axis, best first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum AxisQuality {
    ManyValues,
    FewValues,
    TwoValues,
    Constant,
}

/// The first two columns of the best quality, in file order.
pub(super) fn infer_features(sheet: &Sheet, profile: &TableProfile, label: usize) -> Result<Vec<usize>> {
    let is_exported = matches!(sheet.schema.format, Format::Exported(_));
    let rate_column = |column: usize| {
        let values = &profile.columns[column];
        match (find_omission_reason(sheet, profile, column), values.count_distinct()) {
            (Some(OmissionReason::Identifier | OmissionReason::Metadata), _) => None,
            // Numbers with units stay candidates, so that they are reported and not silently ignored.
            (Some(_), _) if !values.is_numeric() => None,
            _ if is_exported || profile.row_count < 4 => Some(AxisQuality::ManyValues),
            (_, ..=1) => Some(AxisQuality::Constant),
            (_, 2) => Some(AxisQuality::TwoValues),
            (Some(OmissionReason::MostlyMissing), _) => Some(AxisQuality::FewValues),
            (_, count @ ..=10) if 4 * count <= profile.row_count => Some(AxisQuality::FewValues),
            _ if values.is_nearly_constant() => Some(AxisQuality::FewValues),
            _ => Some(AxisQuality::ManyValues),
        }
    };
    let columns = (0..profile.columns.len()).filter(|&column| column != label);
    let mut candidates: Vec<_> = columns.filter_map(|column| Some((rate_column(column)?, column))).collect();
    sort_by(&mut candidates, Ord::cmp);
    match &candidates[..] {
        [] => Err(Error::NoNumericColumn { columns: sheet.column_names.clone() }),
        [(best, first), (quality, second), ..] if *quality != AxisQuality::Constant || best == quality => {
            Ok(vec![*first.min(second), *first.max(second)])
        }
        [(_, only), ..] => Ok(vec![*only]),
    }
}
