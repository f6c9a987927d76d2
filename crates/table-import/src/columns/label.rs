//! Which column to predict, and whether it holds classes or real values.

use super::features::is_identifier;
use super::profile::{ColumnProfile, MAX_DISTINCT_VALUES, TableProfile};
use crate::MAX_CLASSES;
use crate::names::{LABEL_HEADERS, find_keyword, is_keyword};
use crate::sheet::Sheet;

/// Headers that mark the label only if its values look like classes.
const WEAK_LABEL_HEADERS: &[&str] = &["y", "survived", "digit", "digits", "response", "result"];
/// Headers that mark a real-valued column as the target.
const TARGET_HEADERS: &[&str] = &["target", "label", "outcome", "response", "price", "sales", "medv", "y"];
const MAX_NUMERIC_CLASSES: usize = 20;
const FEW_CLASSES: usize = 10;

/// The evidence that a column is the label, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// The index of its name in `LABEL_HEADERS`.
    Header(usize),
    WeakHeader,
    /// The last column, with repeated text or two or three repeated integers.
    LastColumn,
    FewWords,
    /// Repeated values in the first or last column.
    OuterColumn,
    RepeatedValues,
    UniqueWords,
    Constant,
    TwoIntegers,
    TwoFractions,
    MostlyMissing,
}

/// Whether the values are measurements, not class codes.
pub(super) fn is_real_valued(values: &ColumnProfile) -> bool {
    let distinct_count = values.count_distinct();
    let rarely_repeats = 2 * distinct_count > values.count_values();
    values.has_plain_numbers()
        && distinct_count > 2
        && (values.has_fractions() || distinct_count > MAX_CLASSES || rarely_repeats && distinct_count > 3)
}

pub(super) struct LabelSearch<'a> {
    sheet: &'a Sheet<'a>,
    profile: &'a TableProfile,
    /// The columns that are not selected as features, identifiers or metadata, in ascending order.
    candidates: Vec<usize>,
}

impl<'a> LabelSearch<'a> {
    pub(super) fn new(sheet: &'a Sheet, profile: &'a TableProfile, features: &[usize]) -> Self {
        // An empty column named as the label is reported, and not silently replaced.
        let is_candidate = |column: &usize| {
            (profile.columns[*column].count_values() > 0
                || is_keyword(LABEL_HEADERS, sheet.get_normalized_name(*column)))
                && !features.contains(column)
                && sheet.schema.metadata_columns.binary_search(column).is_err()
        };
        let candidates = (0..profile.columns.len()).filter(is_candidate);
        // A name such as `class_id` is an identifier only if its values rarely repeat.
        let is_unique = |values: &ColumnProfile| {
            values.count_distinct() > MAX_NUMERIC_CLASSES || values.count_distinct() == values.count_values()
        };
        let candidates = candidates
            .filter(|&column| !(is_identifier(sheet, profile, column) && is_unique(&profile.columns[column])))
            .collect();
        Self { sheet, profile, candidates }
    }

    fn is_outer(&self, column: usize) -> bool {
        self.candidates.first() == Some(&column) || self.candidates.last() == Some(&column)
    }

    fn find_evidence(&self, column: usize) -> Option<Evidence> {
        let values = &self.profile.columns[column];
        let name = self.sheet.get_normalized_name(column);
        let (distinct_count, is_numeric) = (values.count_distinct(), values.is_numeric());
        let repeats = distinct_count < values.count_values();
        let is_categorical = match is_numeric {
            true => distinct_count <= MAX_NUMERIC_CLASSES && !values.has_fractions(),
            false => distinct_count <= MAX_DISTINCT_VALUES,
        };
        if let Some(rank) = find_keyword(LABEL_HEADERS, name)
            && (!values.has_fractions() || distinct_count <= 2 || !is_numeric)
        {
            return Some(Evidence::Header(rank));
        }
        let repeats_often = 2 * distinct_count <= values.count_values();
        Some(match distinct_count {
            1 => Evidence::Constant,
            ..=MAX_NUMERIC_CLASSES if 2 * values.count_values() <= self.profile.row_count => {
                Evidence::MostlyMissing
            }
            _ if is_categorical && repeats => {
                let is_last = self.candidates.last() == Some(&column);
                // In `x, y, label`, y is a coordinate.
                let is_coordinate =
                    name == "y" && column > 0 && self.sheet.get_normalized_name(column - 1) == "x";
                if is_keyword(WEAK_LABEL_HEADERS, name) && repeats_often && !is_coordinate {
                    Evidence::WeakHeader
                } else if is_last
                    && repeats_often
                    && (!values.is_nearly_constant() || values.has_small_codes())
                    && distinct_count <= if is_numeric { 3 } else { MAX_CLASSES }
                {
                    Evidence::LastColumn
                } else if !is_numeric && distinct_count <= FEW_CLASSES {
                    Evidence::FewWords
                } else if self.is_outer(column)
                    && !values.is_nearly_constant()
                    && (repeats_often || !is_numeric)
                {
                    Evidence::OuterColumn
                } else {
                    Evidence::RepeatedValues
                }
            }
            _ if is_categorical && !is_numeric => Evidence::UniqueWords,
            2 if values.has_fractions() => Evidence::TwoFractions,
            2 => Evidence::TwoIntegers,
            _ => return None,
        })
    }

    /// Ties go to the fewest classes, then to the last column, then to the first.
    fn find_best_evidence(&self) -> Option<(Evidence, usize)> {
        let column_count = self.profile.columns.len();
        let ranked = self.candidates.iter().filter_map(|&column| {
            let position_rank = if column == 0 { 1 } else { 2 * (column_count - 1 - column) };
            let distinct_count = self.profile.columns[column].count_distinct();
            Some((self.find_evidence(column)?, distinct_count, position_rank, column))
        });
        ranked.min().map(|(evidence, .., column)| (evidence, column))
    }

    pub(super) fn find_label(&self) -> Option<usize> {
        self.find_best_evidence().map(|(_, column)| column)
    }

    fn find_named_target(&self) -> Option<usize> {
        let real_valued =
            self.candidates.iter().filter(|&&column| is_real_valued(&self.profile.columns[column]));
        let ranked = real_valued.filter_map(|&column| {
            Some((find_keyword(TARGET_HEADERS, self.sheet.get_normalized_name(column))?, column))
        });
        ranked.min().map(|(_, column)| column)
    }

    /// A column with a target's name, or else the last numeric one.
    pub(super) fn find_target(&self) -> Option<usize> {
        let is_usable = |&column: &usize| {
            let values = &self.profile.columns[column];
            values.has_plain_numbers() && values.count_distinct() > 1
        };
        self.find_named_target().or_else(|| self.candidates.iter().copied().rfind(is_usable))
    }

    /// The label, unless the evidence for a real-valued target is stronger.
    pub(super) fn find_label_or_target(&self) -> Option<usize> {
        let Some((evidence, label)) = self.find_best_evidence() else { return self.find_target() };
        let target = self.find_target().filter(|&column| is_real_valued(&self.profile.columns[column]));
        let Some(target) = target else { return Some(label) };
        let name = self.sheet.get_normalized_name(target);
        let is_named = name != "y" && is_keyword(TARGET_HEADERS, name);
        let is_last = self.candidates.last() == Some(&target);
        let count_categorical = || {
            let evidence = self.candidates.iter().filter_map(|&column| self.find_evidence(column));
            evidence.filter(|&evidence| evidence <= Evidence::RepeatedValues).count()
        };
        let prefers_target = match evidence {
            Evidence::Header(_) | Evidence::WeakHeader => false,
            Evidence::LastColumn => is_named && is_keyword(LABEL_HEADERS, name),
            Evidence::OuterColumn => is_named,
            // Categories between other columns are usually features, unless they are the only text.
            Evidence::FewWords => is_named || is_last && !self.is_outer(label) && count_categorical() > 1,
            Evidence::RepeatedValues => {
                is_named || is_last && !self.is_outer(label) && self.candidates.len() > 3
            }
            Evidence::UniqueWords => {
                self.candidates.last() != Some(&label) || self.profile.row_count > MAX_CLASSES
            }
            Evidence::Constant => self.candidates.last() != Some(&label),
            Evidence::TwoIntegers | Evidence::TwoFractions | Evidence::MostlyMissing => true,
        };
        Some(if prefers_target { target } else { label })
    }
}
