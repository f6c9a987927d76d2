//! The roles of several files that are opened together.

use crate::sort::sort_by;
use std::cmp::Reverse;

use crate::format::label_file::has_label_shape;
use crate::format::validate_text;
use crate::names::is_keyword;
use crate::{Error, Result};

/// A file's name and its decoded text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct File<'a> {
    /// The name, without a directory.
    pub name: &'a str,
    /// The contents.
    pub text: &'a str,
}

impl File<'_> {
    fn has_name_part(&self, keywords: &[&str]) -> bool {
        self.name.split(|c: char| !c.is_alphabetic()).any(|part| is_keyword(keywords, part))
    }

    fn has_label_name(&self) -> bool {
        let stem = self.name.split('.').next().unwrap_or_default();
        self.has_name_part(&["y", "label", "labels", "target", "targets"]) || stem.ends_with(['y', 'Y'])
    }

    fn has_test_name(&self) -> bool {
        self.name.to_ascii_lowercase().contains("test")
            || self.has_name_part(&["t", "te", "tst", "val", "valid", "validation", "dev", "holdout"])
    }
}

/// Groups `files` into a training set and, if present, a test set. Each is the index of a table, and of its
/// label file if the labels are separate.
///
/// A label file has a single column. The test set is named as such, or else is the smaller one.
///
/// ```
/// use table_import::{File, group_files};
///
/// let files = [File { name: "y.txt", text: "1\n-1" }, File { name: "x.txt", text: "0 1\n2 3" }];
/// assert_eq!(group_files(&files)?, [(1, Some(0))]);
/// # Ok::<(), table_import::Error>(())
/// ```
pub fn group_files(files: &[File]) -> Result<Vec<(usize, Option<usize>)>> {
    if files.len() == 1 {
        return Ok(vec![(0, None)]);
    }
    let error = Error::FileCombination { file_count: files.len() };
    if !(2..=4).contains(&files.len()) {
        return Err(error);
    }
    let texts = files.iter().map(|file| validate_text(file.text)).collect::<Result<Vec<_>>>()?;
    let mut indices: Vec<usize> = (0..files.len()).collect();
    let compute_key = |index: usize| (files[index].has_test_name(), Reverse(texts[index].lines().count()));
    sort_by(&mut indices, |&a, &b| compute_key(a).cmp(&compute_key(b)));
    let (mut labels, mut tables): (Vec<usize>, Vec<usize>) =
        indices.iter().partition(|&&index| has_label_shape(texts[index]));
    if tables.is_empty() {
        // With one feature, only the names distinguish X from y.
        (labels, tables) = indices.iter().partition(|&&index| files[index].has_label_name());
    }
    match (tables.len(), labels.len()) {
        (2, 0) | (1, 1) | (2, 2) => {
            Ok(tables.iter().enumerate().map(|(index, &table)| (table, labels.get(index).copied())).collect())
        }
        _ => Err(error),
    }
}
