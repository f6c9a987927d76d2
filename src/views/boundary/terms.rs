//! The terms αᵢ K(xᵢ, ·) of the sum, each drawn by itself.

use super::Plot;
use crate::Result;
use crate::scene::Key;
use kernel_methods::numeric::argsort;
use kernel_methods::{DecisionFunction, Kernel, Matrix};
use kernel_raster::{Bounds, Grid, Line, estimate_max_abs, fit_grid_to_budget, rasterize};
use serde::Serialize;

/// More terms than this could not be told apart.
const MAX_TERM_COUNT: usize = 60;
const GRAPH_INTERVAL_COUNT: usize = 256;
/// The side, in pixels, of the grid on which one term's outline is traced.
const OUTLINE_GRID_SIDE: usize = 96;
const OUTLINE_BUDGET_NS: f64 = 2e5;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TermShape {
    pub is_positive: bool,
    /// Its |weight| as a fraction of the largest.
    pub strength: f64,
    /// In 1-D its graph. In 2-D, the contour at half its largest magnitude in view.
    pub lines: Vec<Line>,
}

impl Plot<'_> {
    /// The terms that `terms` draws, from the largest |weight| down.
    pub(super) fn list_largest_terms(&self) -> Vec<DecisionFunction> {
        let is_requested = self.scene.get_boolean(Key::Terms) && self.model.dataset().feature_count() <= 2;
        let Some(function) = self.get_function().filter(|_| is_requested) else { return Vec::new() };
        let order = argsort(&function.weights().iter().map(|weight| -weight.abs()).collect::<Vec<_>>());
        let build = |index: usize| self.build_term(function.support().row(index), function.weights()[index]);
        order.into_iter().take(MAX_TERM_COUNT).map(build).collect()
    }

    /// `weight × K(scaled_point, ·)`.
    pub(super) fn build_term(&self, scaled_point: &[f64], weight: f64) -> DecisionFunction {
        let function = &self.model.decisions()[0];
        let support = Matrix::new(scaled_point.len(), scaled_point.to_vec());
        DecisionFunction::new(
            function.kernel().clone(),
            function.scaler().clone(),
            support,
            vec![weight],
            0.0,
        )
    }

    pub(super) async fn trace_terms(&self) -> Result<Vec<TermShape>> {
        let (terms, mut shapes) = (self.list_largest_terms(), Vec::new());
        for term in &terms {
            let lines = match term.feature_count() {
                1 => self.trace_graph(term, GRAPH_INTERVAL_COUNT),
                _ => self.trace_half_maximum(term).await?,
            };
            let weight = term.weights()[0];
            shapes.push(TermShape {
                is_positive: weight > 0.0,
                strength: (weight / terms[0].weights()[0]).abs(),
                lines,
            });
        }
        Ok(shapes)
    }

    async fn trace_half_maximum(&self, term: &DecisionFunction) -> Result<Vec<Line>> {
        let slice = self.space.restrict(term);
        let bounds = find_bump_bounds(term).unwrap_or(self.grid.bounds);
        let grid = Grid { bounds, width: OUTLINE_GRID_SIDE, height: OUTLINE_GRID_SIDE };
        let peak = find_bump_bounds(term)
            .map_or_else(|| estimate_max_abs(&slice, grid), |_| term.weights()[0].abs());
        let slice = slice.multiply(term.weights()[0].signum() / peak.max(1e-200));
        Ok(rasterize(&slice, fit_grid_to_budget(&slice, grid, OUTLINE_BUDGET_NS), self.scheduler)
            .await?
            .trace_contour(0.5))
    }
}

/// A box around the half maximum of an RBF or Laplacian term, so that even a narrow one is resolved.
fn find_bump_bounds(term: &DecisionFunction) -> Option<Bounds> {
    let radius = match *term.kernel() {
        Kernel::Rbf { gamma } => 1.0 / gamma.sqrt(),
        Kernel::Laplacian { gamma } => 0.8 / gamma,
        _ => return None,
    };
    let [[left, right], [bottom, top]] = [0, 1].map(|axis| {
        [-radius, radius]
            .map(|offset| term.scaler().unscale_value(axis, term.support().row(0)[axis] + offset))
    });
    let is_valid = left < right
        && bottom < top
        && [left, right, bottom, top].iter().all(|edge| edge.abs() <= kernel_raster::MAX_COORDINATE);
    is_valid.then_some(Bounds { left, right, bottom, top })
}
