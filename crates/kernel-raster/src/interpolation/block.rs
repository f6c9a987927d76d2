//! One block of pixels, interpolated between exact nodes with degree-5 polynomials.
//!
//! The sixth differences of the nodes estimate the error. A pixel within that error of zero has an uncertain
//! sign, and is returned to be evaluated exactly.

use super::singularities::Singularities;
use super::{BLOCK_CELLS, LATTICE_COLUMNS, MARGIN_NODES, Tile};
use crate::context::{RasterContext, TOLERANCE};
use kernel_methods::numeric::{fast_max, max_abs};
use wide::f32x4;

/// With more uncertain pixels than this in a block, a finer lattice is cheaper.
const MAX_UNCERTAIN_PIXELS: usize = 160;
/// The error as a fraction of the sixth difference. In theory it is 0.005 for a smooth f.
const ERROR_PER_DIFFERENCE: f64 = 0.03;
/// The relative error of interpolating in `f32`.
const F32_RELATIVE_ERROR: f64 = 2e-6;

type CellErrors = [[f64; BLOCK_CELLS]; BLOCK_CELLS];

/// |Δ⁶| of seven values that are `step` indices apart.
#[inline(always)]
pub(super) fn compute_sixth_difference(values: &[f64], step: usize) -> f64 {
    let add_pair = |k: usize| values[k * step] + values[(6 - k) * step];
    (add_pair(0) - 6.0 * add_pair(1) + 15.0 * add_pair(2) - 20.0 * values[3 * step]).abs()
}

/// The error estimate for each cell of `block`, or `None` if one exceeds the tolerance.
pub(super) fn estimate_errors(
    context: &mut RasterContext,
    block: Tile,
    lattice: &[f64],
    singularities: &Singularities,
) -> Option<CellErrors> {
    let column_count = (context.grid.width - block.left).div_ceil(block.stride).min(BLOCK_CELLS);
    let row_count = (context.grid.height - block.top).div_ceil(block.stride).min(BLOCK_CELLS);
    let (mut errors, mut max_error) = (CellErrors::default(), 0.0);
    for j in 0..=row_count {
        for i in 0..=column_count {
            let magnitude = get_node(lattice, i, j).abs();
            let difference =
                compute_sixth_difference(&lattice[(j + MARGIN_NODES) * LATTICE_COLUMNS + i..], 1)
                    + compute_sixth_difference(
                        &lattice[j * LATTICE_COLUMNS + i + MARGIN_NODES..],
                        LATTICE_COLUMNS,
                    );
            let error =
                ERROR_PER_DIFFERENCE * difference + F32_RELATIVE_ERROR * (magnitude + singularities.max_abs);
            if !error.is_finite() {
                return None;
            }
            if i < column_count && j < row_count && singularities.is_empty() {
                context.max_abs = fast_max(magnitude, context.max_abs);
            }
            // The error is irrelevant where every value is written as 0.
            if magnitude + 4.0 * error >= context.zero_threshold / 2.0 {
                max_error = fast_max(error, max_error);
            }
            for row in &mut errors[j.saturating_sub(1)..(j + 1).min(row_count)] {
                for cell in &mut row[i.saturating_sub(1)..(i + 1).min(column_count)] {
                    *cell = fast_max(error, *cell);
                }
            }
        }
    }
    (max_error <= TOLERANCE * context.max_abs.min(f32::MAX.into()) || is_saturated(&errors, lattice))
        .then_some(errors)
}

#[inline(always)]
fn get_node(lattice: &[f64], column: usize, row: usize) -> f64 {
    lattice[(row + MARGIN_NODES) * LATTICE_COLUMNS + column + MARGIN_NODES]
}

/// Whether the whole block overflows `f32` with one sign, so that only the sign is stored.
fn is_saturated(errors: &CellErrors, lattice: &[f64]) -> bool {
    let threshold = 4.0 * (f64::from(f32::MAX) + max_abs(errors.as_flattened()));
    let sign = get_node(lattice, 0, 0).signum();
    (0..=BLOCK_CELLS)
        .all(|row| (0..=BLOCK_CELLS).all(|column| sign * get_node(lattice, column, row) > threshold))
}

/// For each of the six nodes around a cell, its weight at each pixel of the cell.
pub(super) fn compute_lagrange_weights(stride: usize) -> [Vec<f32>; 6] {
    std::array::from_fn(|node| {
        let compute_weight = |pixel: usize| {
            let position = 2.0 + pixel as f64 / stride as f64;
            let others = (0..6).filter(|&other| other != node).map(|other| other as f64);
            others.fold(1.0, |weight, other| weight * (position - other) / (node as f64 - other)) as f32
        };
        (0..stride).map(compute_weight).collect()
    })
}

#[inline(always)]
fn blend_nodes(weights: [f32x4; 6], nodes: [f32x4; 6]) -> f32x4 {
    let multiply = |k: usize| weights[k] * nodes[k];
    (multiply(0) + multiply(5)) + (multiply(1) + multiply(4)) + (multiply(2) + multiply(3))
}

/// Interpolates `block` along the lattice rows, then between them. Returns the pixels with an uncertain sign,
/// or `None` if there are more than [`MAX_UNCERTAIN_PIXELS`].
pub(super) fn interpolate_block(
    context: &mut RasterContext,
    Tile { left, top, stride }: Tile,
    lattice: &[f64],
    errors: &CellErrors,
    weights: &[Vec<f32>; 6],
    singularities: &Singularities,
) -> Option<Vec<[usize; 2]>> {
    let width = (BLOCK_CELLS * stride).min(context.grid.width - left);
    let height = (BLOCK_CELLS * stride).min(context.grid.height - top);
    let (column_count, row_count) = (width.div_ceil(stride), height.div_ceil(stride));
    let get_node_row = |j: usize| {
        &lattice[(j + MARGIN_NODES - 2) * LATTICE_COLUMNS + MARGIN_NODES - 2..][..column_count + 5]
    };

    // Large values are scaled into the range of `f32`, and values that would be subnormal are flushed to 0.
    let scale = ((0..row_count + 5).map(|j| max_abs(get_node_row(j))).fold(0.0, fast_max) / 1e36).max(1.0);
    let narrow = |value: f64| if value.abs() < 1e-35 * scale { 0.0 } else { (value / scale) as f32 };
    let zero_threshold = f32x4::splat((context.zero_threshold / 2.0 / scale) as f32);

    let quad_count = column_count * stride / 4;
    let mut node_rows = Vec::with_capacity((row_count + 5) * quad_count);
    let weight_quads: [&[[f32; 4]]; 6] = std::array::from_fn(|node| weights[node].as_chunks().0);
    for j in 0..row_count + 5 {
        let nodes: Vec<f32x4> = get_node_row(j).iter().map(|&value| f32x4::splat(narrow(value))).collect();
        for &window in nodes.array_windows() {
            node_rows.extend((0..stride / 4).map(|quad| {
                let w = |node: usize| f32x4::from_array(weight_quads[node][quad]);
                blend_nodes([w(0), w(1), w(2), w(3), w(4), w(5)], window)
            }));
        }
    }

    let (mut uncertain_pixels, mut output) = (Vec::new(), vec![f32x4::ZERO; quad_count]);
    for (cell_row, errors) in errors[..row_count].iter().enumerate() {
        // An error below the zero threshold cannot flip a sign that is stored.
        let to_bound =
            |error: f64| if error > context.zero_threshold / 2.0 { (error / scale) as f32 } else { -1.0 };
        let bounds: Vec<f32x4> =
            (0..quad_count).map(|quad| f32x4::splat(to_bound(errors[quad * 4 / stride]))).collect();
        let inputs = std::array::from_fn(|node| &node_rows[(cell_row + node) * quad_count..][..quad_count]);
        for pixel in 0..stride.min(height - cell_row * stride) {
            let row = top + cell_row * stride + pixel;
            let weights = std::array::from_fn(|node| weights[node][pixel]);
            let mut has_uncertain = blend_rows(&mut output, weights, inputs, &bounds, zero_threshold);
            if !singularities.is_empty() {
                has_uncertain = singularities.add_to_row(
                    &mut output,
                    context.pixel_to_plane(0, row as isize)[1],
                    &bounds,
                );
            }
            let values: &mut [f32] = bytemuck::cast_slice_mut(&mut output);
            if has_uncertain {
                let is_uncertain = |&i: &usize| values[i].abs() <= bounds[i / 4].as_array()[0];
                uncertain_pixels.extend((0..width).filter(is_uncertain).map(|i| [left + i, row]));
                if uncertain_pixels.len() > MAX_UNCERTAIN_PIXELS {
                    return None;
                }
            }
            if scale > 1.0 {
                values.iter_mut().for_each(|value| {
                    *value = ((f64::from(*value) * scale) as f32).clamp(f32::MIN, f32::MAX)
                });
            }
            context.values[row * context.grid.width + left..][..width].copy_from_slice(&values[..width]);
        }
    }
    Some(uncertain_pixels)
}

/// The innermost loop: one row of pixels from six rows of nodes. Returns whether any sign is uncertain.
#[inline(never)]
fn blend_rows(
    output: &mut [f32x4],
    weights: [f32; 6],
    rows: [&[f32x4]; 6],
    error_bounds: &[f32x4],
    zero_threshold: f32x4,
) -> bool {
    // Equal lengths let the compiler drop the bounds checks.
    let length = output.len();
    let (w, row) = (|k: usize| f32x4::splat(weights[k]), |k: usize| &rows[k][..length]);
    let (weights, error_bounds) = ([w(0), w(1), w(2), w(3), w(4), w(5)], &error_bounds[..length]);
    let (a, b, c, d, e, f) = (row(0), row(1), row(2), row(3), row(4), row(5));
    let mut is_uncertain = f32x4::ZERO;
    for k in 0..length {
        let value = blend_nodes(weights, [a[k], b[k], c[k], d[k], e[k], f[k]]);
        is_uncertain |= value.abs().simd_le(error_bounds[k]);
        output[k] = value & value.abs().simd_ge(zero_threshold);
    }
    is_uncertain.any()
}
