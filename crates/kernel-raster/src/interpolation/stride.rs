//! The node spacing of the first lattice: small enough that no feature of f falls between its nodes.

use super::block::compute_sixth_difference;
use crate::Point;
use crate::context::RasterContext;
use crate::slice::{Strategy, group_points};
use kernel_methods::numeric::{LANES, Lanes, compute_range, flat, max_abs};

/// Interpolation pays off from the first of these, and gains nothing beyond the last.
pub(super) const STRIDES: [usize; 4] = [4, 8, 16, 32];
/// The number of nodes required across the narrowest feature.
const NODES_PER_FEATURE: f64 = 2.0;
/// The number of terms on which a formula's smoothness is measured.
const MEASURED_TERM_COUNT: usize = 4;

/// One of [`STRIDES`], or 1 if every pixel must be evaluated.
pub(super) fn select_stride(context: &RasterContext) -> usize {
    if context.grid.width.min(context.grid.height) < 16 || context.is_ill_conditioned {
        return 1;
    }
    let (first, next) = (context.pixel_to_plane(0, 0), context.pixel_to_plane(1, 1));
    let pixel_size = (next[0] - first[0]).abs().max((next[1] - first[1]).abs());
    let norms =
        context.slice.terms.iter().map(|term| (term.center[0].powi(2) + term.center[1].powi(2)).sqrt());
    let feature_size = match context.slice.strategy {
        Strategy::Gaussian { gamma } => (0.5 / gamma).sqrt(),
        Strategy::Sigmoid { gamma } => 0.7 / (gamma * norms.fold(0.0, f64::max)),
        Strategy::Polynomial(_) => f64::INFINITY,
        Strategy::Distance => return 16,
        Strategy::Smooth => return measure_stride(context),
        Strategy::Laplacian { .. } | Strategy::NonSmooth => return 1,
    };
    find_largest_stride(|stride| stride as f64 * pixel_size * NODES_PER_FEATURE <= feature_size)
}

fn find_largest_stride(is_sufficient: impl Fn(usize) -> bool) -> usize {
    STRIDES.into_iter().take_while(|&stride| is_sufficient(stride)).last().unwrap_or(1)
}

/// Evaluates single terms at every pixel of the row and the column through their support vectors.
fn measure_stride(context: &RasterContext) -> usize {
    let (slice, grid, [start, end]) = (context.slice, context.grid, context.get_corners());
    // A term's narrowest features are near its support vector, so prefer those in view.
    let is_in_view = |[x, y]: Point| (start[0]..end[0]).contains(&x) && (end[1]..start[1]).contains(&y);
    let mut indices: Vec<usize> = (0..slice.terms.len()).collect();
    if slice.terms.iter().any(|term| is_in_view(term.center)) {
        indices.retain(|&index| is_in_view(slice.terms[index].center));
    }
    let get_sample = |k: usize| indices.get(k * indices.len().saturating_sub(1) / (MEASURED_TERM_COUNT - 1));

    let mut stride = STRIDES[STRIDES.len() - 1];
    for &index in (0..MEASURED_TERM_COUNT).filter_map(get_sample) {
        let [column, row] = context.find_nearest_pixel(slice.terms[index].center);
        let horizontal: Vec<Point> =
            (0..grid.width).map(|i| context.pixel_to_plane(i as isize, row)).collect();
        let vertical: Vec<Point> =
            (0..grid.height).map(|j| context.pixel_to_plane(column, j as isize)).collect();
        let mut is_constant = true;
        for points in [horizontal, vertical] {
            let mut values = vec![Lanes::ZERO; points.len().div_ceil(LANES)];
            let support_vector = slice.function.support().row(index);
            slice.function.kernel().add_row(
                &mut values,
                1.0,
                support_vector,
                &slice.embed_groups(&group_points(&points)),
            );
            let values = &flat(&values)[..points.len()];
            let (min, max) = compute_range(values.iter().copied());
            let tolerance = 0.1 * (max - min) + 1e-13 * max_abs(values);
            let is_resolved = |stride: usize| {
                let mut starts = (0..values.len().saturating_sub(6 * stride)).step_by(stride.div_ceil(4));
                starts.len() > 0
                    && starts.all(|start| compute_sixth_difference(&values[start..], stride) <= tolerance)
            };
            // A wave whose period equals a stride aliases to a constant there, but not at strides 1 and 2.
            let is_smooth = is_resolved(1) && is_resolved(2);
            stride = stride.min(find_largest_stride(|stride| is_smooth && is_resolved(stride)));
            is_constant &= min >= max;
        }
        // Constant lines give no information about the rest of the plane.
        if is_constant {
            return 1;
        }
    }
    stride
}

/// The approximate time to rasterize the whole grid, excluding the writes to memory.
pub(crate) fn estimate_cost_ns(context: &RasterContext) -> f64 {
    let (slice, grid) = (context.slice, context.grid);
    let (term_count, pixel_count) = (slice.terms.len() as f64, grid.pixel_count() as f64);
    let point_cost_ns = slice.estimate_point_cost_ns() as f64;
    let node_count = match select_stride(context) {
        1 => pixel_count,
        // A tile has about twice as many nodes as cells, and some tiles are refined.
        stride => 4.0 * pixel_count / (stride * stride) as f64,
    };
    match slice.strategy {
        _ if context.needs_error_per_pixel() => 8.0 * pixel_count * point_cost_ns,
        _ if context.is_ill_conditioned => pixel_count * point_cost_ns,
        Strategy::Laplacian { .. } => 10.0 * term_count * grid.width as f64,
        Strategy::Polynomial(_) => 0.0,
        Strategy::Gaussian { gamma } => {
            // A narrow term is negligible outside a disc, and tiles there skip it.
            let [start, end] = context.get_corners();
            let disc_fraction = 300.0 / gamma / ((end[0] - start[0]) * (end[1] - start[1])).abs();
            0.4 * node_count * term_count * disc_fraction.min(1.0)
        }
        _ => node_count * point_cost_ns,
    }
}
