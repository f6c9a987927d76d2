//! Rows of the Gram matrix, computed on first use and cached within a fixed budget.

use super::summation::{FastSummation, select_summation};
use crate::dataset::{Random, Stream};
use crate::kernel::KernelColumns;
use crate::numeric::{LANES, Lanes};
use crate::{Dataset, Error, Kernel, Result};
use std::sync::Arc;

const BUDGET_BYTES: usize = 128 << 20;

#[derive(Debug)]
pub(crate) struct Row {
    point: usize,
    /// K(xᵢ, xⱼ) for every point j.
    pub values: Vec<Lanes>,
    pub max_abs: f64,
}

#[derive(Debug)]
pub(crate) struct KernelRowCache {
    pub kernel: Kernel,
    pub dataset: Arc<Dataset>,
    /// A generous estimate of the rounding error of one kernel value.
    pub entry_error: f64,
    /// Replaces the rows once it is accurate enough. `None` for a kernel that has none.
    pub approximation: Option<Box<dyn FastSummation>>,
    /// The approximation's revision, which every visit of the perceptron reads.
    pub approximation_revision: Option<usize>,
    /// Estimated work that the scheduler has not been told of.
    pub pending_work_ns: usize,
    columns: KernelColumns,
    diagonal: Vec<f64>,
    rows: Vec<Row>,
    /// Each point's index in `rows`.
    slots: Vec<Option<usize>>,
    eviction_random: Random,
}

impl KernelRowCache {
    pub(crate) fn new(kernel: Kernel, dataset: Arc<Dataset>) -> Self {
        let points = dataset.scaled_points();
        let (columns, approximation) =
            (KernelColumns::new(&kernel, points), select_summation(&kernel, points));
        Self {
            entry_error: columns.estimate_entry_error(points, points),
            approximation_revision: approximation.as_ref().and_then(|approximation| approximation.revision()),
            approximation,
            pending_work_ns: 0,
            columns,
            diagonal: points.iter_rows().map(|x| kernel.evaluate(x, x)).collect(),
            rows: Vec::new(),
            slots: vec![None; dataset.point_count()],
            eviction_random: Random::new(0, Stream::Sample),
            kernel,
            dataset,
        }
    }

    /// The length of a row.
    pub(crate) fn group_count(&self) -> usize {
        self.columns.group_count()
    }

    /// The approximate time for one kernel value.
    pub(crate) fn estimate_entry_cost_ns(&self) -> usize {
        self.kernel.estimate_cost_ns(self.dataset.feature_count())
    }

    /// K(xᵢ, xᵢ).
    pub(crate) fn get_diagonal(&self, point: usize) -> Result<f64> {
        let get_point = || self.dataset.scaled_points().row(point).to_vec();
        let value = Some(self.diagonal[point]).filter(|value| value.is_finite());
        value.ok_or_else(|| Error::NonFiniteKernel { x: get_point(), y: get_point() })
    }

    /// Whether the row of `point` is not cached, and would be faster to compute in a batch.
    pub(crate) fn should_prefetch(&self, point: usize) -> bool {
        self.columns.prefers_batches() && self.slots[point].is_none()
    }

    pub(crate) fn get_row(&mut self, point: usize) -> Result<&Row> {
        self.pending_work_ns += 2 * self.group_count();
        let slot = match self.slots[point] {
            Some(slot) => slot,
            None => self.insert_rows(&[point])?,
        };
        Ok(&self.rows[slot])
    }

    /// Computes the missing rows of a few points as one batch.
    pub(crate) fn prefetch_rows(&mut self, points: impl Iterator<Item = usize>) -> Result<()> {
        let mut missing = Vec::new();
        for point in points {
            if self.should_prefetch(point) && !missing.contains(&point) {
                missing.push(point);
            }
        }
        if !missing.is_empty() {
            self.insert_rows(&missing)?;
        }
        Ok(())
    }

    /// Returns the slot of the last row.
    fn insert_rows(&mut self, points: &[usize]) -> Result<usize> {
        self.pending_work_ns += points.len() * self.group_count() * LANES * self.estimate_entry_cost_ns();
        let is_full = self.rows.len() * self.row_bytes() >= BUDGET_BYTES;
        let allocate = |_| if is_full { self.evict_row() } else { vec![Lanes::ZERO; self.group_count()] };
        let mut buffers: Vec<Vec<Lanes>> = points.iter().map(allocate).collect();
        let xs: Vec<&[f64]> = points.iter().map(|&point| self.dataset.scaled_points().row(point)).collect();
        let maxima = self
            .columns
            .fill_rows(&mut buffers.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>(), &xs)?;
        for ((&point, values), max_abs) in points.iter().zip(buffers).zip(maxima) {
            self.slots[point] = Some(self.rows.len());
            self.rows.push(Row { point, values, max_abs });
        }
        Ok(self.rows.len() - 1)
    }

    /// Evicts a random row. Epochs visit the points cyclically, so evicting the oldest would always miss.
    fn evict_row(&mut self) -> Vec<Lanes> {
        let slot = self.eviction_random.next_index(self.rows.len());
        let row = self.rows.swap_remove(slot);
        self.slots[row.point] = None;
        if let Some(moved) = self.rows.get(slot) {
            self.slots[moved.point] = Some(slot);
        }
        row.values
    }

    /// Extends the approximation by as much work as a better one would have saved. So a run that needs few rows
    /// never pays for it, and a long one pays at most double.
    pub(crate) fn extend_approximation(&mut self, work_ns: usize) {
        if let Some(approximation) = &mut self.approximation {
            self.pending_work_ns += approximation.extend(work_ns);
            self.approximation_revision = approximation.revision();
        }
    }

    #[inline(always)]
    pub(crate) fn take_work_ns(&mut self) -> usize {
        std::mem::take(&mut self.pending_work_ns)
    }

    fn row_bytes(&self) -> usize {
        self.group_count() * size_of::<Lanes>()
    }

    /// Frees the rows if they take much memory.
    pub(crate) fn trim(&mut self) {
        if self.rows.len() * self.row_bytes() > BUDGET_BYTES / 6 {
            self.rows = Vec::new();
            self.slots.fill(None);
        }
    }
}
