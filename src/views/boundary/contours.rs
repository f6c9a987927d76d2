//! The lines on a 2-D plot besides its boundary: a regression's levels, a margin's width, and uncertainty.

use super::Plot;
use super::graph::BAND_DEVIATIONS;
use super::surface::Raster;
use crate::Result;
use kernel_methods::linalg::Cholesky;
use kernel_methods::numeric::{compute_range, round_to_significant_digits};
use kernel_methods::{Kernel, Matrix};
use kernel_raster::{Field, Grid, Line};
use serde::Serialize;

/// At most this many levels span the targets.
const LEVEL_COUNT: f64 = 11.0;
/// The range of the side of the grid on which a Gaussian process's variance is evaluated.
const VARIANCE_GRID_SIDES: [usize; 2] = [24, 96];

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LevelContour {
    pub value: f64,
    pub lines: Vec<Line>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct MarginWidth {
    /// From f = −1 to f = +1 along w, as x, y, x, y.
    pub segment: [f64; 4],
    /// 2 / ‖w‖, in the kernel's units.
    pub width: f64,
}

impl Plot<'_> {
    /// Contours at round values within the range of the targets.
    pub(super) fn trace_levels(&self, raster: &Raster) -> Vec<LevelContour> {
        let (low, high) = compute_range(self.model.dataset().targets().to_values());
        let min_step = (high - low) / LEVEL_COUNT;
        let power = libm::pow(10.0, libm::log10(min_step).floor());
        let Some(step) = [1.0, 2.0, 5.0, 10.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&step| step >= min_step && step > 0.0)
        else {
            return Vec::new();
        };
        let values = (0..=LEVEL_COUNT as usize).map(|index| ((low / step).ceil() + index as f64) * step);
        let trace = |value: f64| LevelContour {
            value: round_to_significant_digits(value, 14),
            lines: raster.trace_level(value),
        };
        values.take_while(|&value| value <= high).map(trace).collect()
    }

    /// For a linear SVM on two features.
    pub(super) fn measure_margin(&self) -> Option<MarginWidth> {
        let function = self.get_function().filter(|function| function.feature_count() == 2)?;
        matches!(function.kernel(), Kernel::Polynomial(kernel) if kernel.degree == 1 && kernel.gamma == 1.0)
            .then_some(())?;
        let w =
            [0, 1].map(|axis| function.iter_terms().map(|(point, weight)| weight * point[axis]).sum::<f64>());
        let (squared_norm, grid) = (w[0] * w[0] + w[1] * w[1], self.grid);
        // Away from the middle there are fewer points to cover, so those positions are tried first.
        let mut fractions = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8], [0.5, 0.5]].into_iter();
        fractions.find_map(|[across, down]| {
            let anchor =
                [grid.column_to_x(across * grid.width as f64), grid.row_to_y(down * grid.height as f64)];
            let (value, scaled_anchor) = (function.at(anchor).ok()?, function.scaler().scale_point(&anchor));
            let ends = [-1.0, 1.0].map(|level| {
                [0, 1].map(|axis| {
                    function
                        .scaler()
                        .unscale_value(axis, scaled_anchor[axis] + (level - value) * w[axis] / squared_norm)
                })
            });
            let [[x0, y0], [x1, y1]] = ends;
            ends.iter()
                .all(|&end| grid.bounds.contains(end))
                .then(|| MarginWidth { segment: [x0, y0, x1, y1], width: 2.0 / squared_norm.sqrt() })
        })
    }

    /// The side of the grid on which the variance takes about `budget_ns`; `None` if there is no variance.
    pub(super) fn select_variance_side(&self, budget_ns: f64) -> Option<usize> {
        let dataset = self.model.dataset();
        let count = self
            .get_posterior()
            .filter(|_| dataset.feature_count() > 1 && !dataset.targets().is_real())?
            .indices()
            .len();
        let side =
            (budget_ns / (count * (count / 8 + 4 + dataset.feature_count()) + 50) as f64).sqrt() as usize;
        Some(side.clamp(VARIANCE_GRID_SIDES[0], VARIANCE_GRID_SIDES[1]))
    }

    /// Outlines of where a Gaussian process's mean is within `BAND_DEVIATIONS` standard deviations of 0.
    pub(super) async fn trace_uncertain_region(&self, side: Option<usize>) -> Result<Vec<Line>> {
        let (Some(side), Some(posterior), Some(function)) = (side, self.get_posterior(), self.get_function())
        else {
            return Ok(Vec::new());
        };
        let grid = Grid { width: side, height: side, ..self.grid };
        let centers: Vec<_> = grid.iter_centers().collect();
        let mut deviations = Vec::new();
        for batch in centers.chunks(4 * Cholesky::BATCH_SIZE) {
            let rows =
                batch.iter().flat_map(|&center| self.space.to_scaled_point(self.model.dataset(), center));
            // Where the kernel is not finite, there is no variance to draw.
            let variances =
                posterior.compute_variances(&Matrix::new(function.feature_count(), rows.collect()));
            deviations
                .extend(variances.unwrap_or_else(|_| vec![f64::NAN; batch.len()]).into_iter().map(f64::sqrt));
            self.scheduler.record_work(batch.len() * posterior.indices().len().pow(2) / 8).await?;
        }
        // |f| has a crease at 0 and the deviation has none, so only the deviation is interpolated.
        let fine_grid = Grid { width: 4 * side, height: 4 * side, ..grid };
        let mean =
            kernel_raster::rasterize(&self.space.restrict(function), fine_grid, self.scheduler).await?;
        let deviation = Field::from_values(grid, &deviations).resample(fine_grid.width, fine_grid.height);
        let compute_excess =
            |(mean, deviation): (&f32, &f32)| BAND_DEVIATIONS as f32 * deviation - mean.abs();
        let values = mean.values.iter().zip(&deviation.values).map(compute_excess).collect();
        Ok(Field { grid: fine_grid, values }.trace_region(|value| value))
    }
}
