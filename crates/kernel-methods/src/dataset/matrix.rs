//! Points as the rows of a dense matrix.

use crate::Result;
use crate::error::{check_length, check_positive};
use crate::numeric::argsort_by;
use std::cmp::Ordering;

/// A row-major matrix with at least one column.
#[derive(Debug, Clone, PartialEq)]
pub struct Matrix {
    column_count: usize,
    values: Vec<f64>,
}

impl Matrix {
    /// `values` holds the rows one after another.
    ///
    /// # Panics
    /// If `column_count` is 0, or does not divide the number of values.
    pub fn new(column_count: usize, values: Vec<f64>) -> Self {
        assert!(column_count > 0 && values.len().is_multiple_of(column_count), "values must fill whole rows");
        Self { column_count, values }
    }

    /// Copies one or more rows of equal length.
    pub fn from_rows(rows: &[impl AsRef<[f64]>]) -> Result<Self> {
        let column_count = rows.first().map_or(0, |row| row.as_ref().len());
        check_positive("the column count", column_count as f64)?;
        rows.iter().try_for_each(|row| check_length("a row", row.as_ref().len(), column_count))?;
        Ok(Self::new(column_count, rows.iter().flat_map(AsRef::as_ref).copied().collect()))
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.values.len() / self.column_count
    }

    /// The number of columns.
    pub fn column_count(&self) -> usize {
        self.column_count
    }

    /// One row.
    #[inline(always)]
    pub fn row(&self, index: usize) -> &[f64] {
        &self.values[index * self.column_count..][..self.column_count]
    }

    /// Every row, in order.
    pub fn iter_rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.column_count)
    }

    /// The values of one column, in order.
    pub fn iter_column(&self, index: usize) -> impl Iterator<Item = f64> + Clone {
        self.iter_rows().map(move |row| row[index])
    }

    /// The rows one after another.
    pub fn as_slice(&self) -> &[f64] {
        &self.values
    }

    /// A copy of each row.
    pub fn to_rows(&self) -> Vec<Vec<f64>> {
        self.iter_rows().map(<[f64]>::to_vec).collect()
    }

    /// The matrix of the rows at `indices`.
    pub fn select_rows(&self, indices: &[usize]) -> Self {
        let mut values = Vec::with_capacity(indices.len() * self.column_count);
        indices.iter().for_each(|&index| values.extend_from_slice(self.row(index)));
        Self::new(self.column_count, values)
    }

    /// `indices` in groups whose rows are equal. The groups are in lexicographic order of their rows.
    pub fn group_duplicate_rows(&self, indices: &[usize]) -> Vec<Vec<usize>> {
        let compare = |a: usize, b: usize| {
            self.row(indices[a]).partial_cmp(self.row(indices[b])).unwrap_or(Ordering::Equal)
        };
        let sorted: Vec<usize> =
            argsort_by(indices.len(), &compare).into_iter().map(|rank| indices[rank]).collect();
        sorted.chunk_by(|&a, &b| self.row(a) == self.row(b)).map(<[usize]>::to_vec).collect()
    }
}

impl<const D: usize> From<&[[f64; D]]> for Matrix {
    fn from(rows: &[[f64; D]]) -> Self {
        Self::new(D, rows.as_flattened().to_vec())
    }
}
