//! The terms of the distance kernel are cones, and no polynomial approximates the apex of one. So the terms
//! with an apex in or near a block are subtracted from its nodes, and added back at each pixel.

use super::{BLOCK_CELLS, LATTICE_COLUMNS, Tile};
use crate::Point;
use crate::context::RasterContext;
use crate::slice::{Strategy, Term};
use kernel_methods::numeric::{Lanes, flat_mut};
use wide::f32x4;

/// At this many nodes from its apex, a cone is smooth enough to interpolate.
const SMOOTH_DISTANCE_NODES: usize = 4;

#[derive(Default)]
pub(super) struct Singularities {
    terms: Vec<Term>,
    /// The corner and the size of the block's neighbourhood. Distances relative to these fit `f32`.
    origin: Point,
    unit: f64,
    /// The x of each pixel column, in those relative units.
    xs: Vec<f32x4>,
    /// A bound on the terms' contribution to a pixel.
    pub(super) max_abs: f64,
}

impl Singularities {
    pub(super) fn find_near(context: &RasterContext, block: Tile) -> Self {
        if !matches!(context.slice.strategy, Strategy::Distance) {
            return Self::default();
        }
        let (left, top) = (block.left as isize, block.top as isize);
        let (side, margin) =
            ((BLOCK_CELLS * block.stride) as isize, (SMOOTH_DISTANCE_NODES * block.stride) as isize);
        let origin = context.pixel_to_plane(left - margin, top + side + margin);
        let end = context.pixel_to_plane(left + side + margin, top - margin);
        let unit = (end[0] - origin[0]) + (end[1] - origin[1]) + f64::MIN_POSITIVE;
        let is_near = |term: &Term| {
            term.depth < unit && (0..2).all(|axis| (origin[axis]..=end[axis]).contains(&term.center[axis]))
        };
        let terms: Vec<Term> = context.slice.terms.iter().copied().filter(is_near).collect();
        let mut xs = vec![f32x4::ZERO; side as usize / 4];
        for (x, column) in bytemuck::cast_slice_mut(&mut xs).iter_mut().zip(left..) {
            *x = ((context.pixel_to_plane(column, 0)[0] - origin[0]) / unit) as f32;
        }
        let max_abs = terms.iter().map(|term| term.weight.abs() * (unit + term.depth)).sum();
        Self { terms, origin, unit, xs, max_abs }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Subtracts the terms from the nodes at `xs` × `ys`.
    pub(super) fn subtract_from_nodes(&self, lattice: &mut [Lanes], xs: &[f64], ys: &[f64]) {
        for &Term { center: [x0, y0], depth, weight } in &self.terms {
            for (row, y) in flat_mut(lattice).chunks_mut(LATTICE_COLUMNS).zip(ys) {
                for (node, x) in row.iter_mut().zip(xs) {
                    *node -= weight * ((x - x0) * (x - x0) + (y - y0) * (y - y0) + depth * depth).sqrt();
                }
            }
        }
    }

    /// Adds the terms to the pixel row at `y`. Returns whether any sign is then uncertain.
    pub(super) fn add_to_row(&self, row: &mut [f32x4], y: f64, error_bounds: &[f32x4]) -> bool {
        let splat = |value: f64| f32x4::splat(value as f32);
        for &Term { center: [x0, y0], depth, weight } in &self.terms {
            let (apex, slope) = (splat((x0 - self.origin[0]) / self.unit), splat(weight * self.unit));
            let squared_offset = splat(((y - y0) / self.unit).powi(2) + (depth / self.unit).powi(2));
            for (value, &x) in row.iter_mut().zip(&self.xs) {
                *value += slope * ((x - apex) * (x - apex) + squared_offset).sqrt();
            }
        }
        row.iter()
            .zip(error_bounds)
            .fold(f32x4::ZERO, |mask, (value, &bound)| mask | value.abs().simd_le(bound))
            .any()
    }
}
