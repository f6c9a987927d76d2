//! Adaptive interpolation: covers the grid with tiles, each with its own lattice of exactly evaluated nodes.
//!
//! Each block of a tile is interpolated between the nodes. A block whose error estimate is too large becomes
//! a tile with half the stride, down to tiles in which every pixel is evaluated.

mod block;
mod nodes;
mod singularities;
mod stride;

pub(crate) use stride::estimate_cost_ns;

use crate::context::RasterContext;
use crate::slice::{Strategy, group_points};
use crate::{Point, Result};
use block::{compute_lagrange_weights, estimate_errors, interpolate_block};
use kernel_methods::Scheduler;
use kernel_methods::numeric::{LANES, flat, splat};
use nodes::NodeEvaluator;
use singularities::Singularities;
use stride::{STRIDES, select_stride};

/// Cells along the side of a block. A tile is 2 × 2 blocks that share one lattice.
const BLOCK_CELLS: usize = 8;
/// Nodes beyond each edge of a tile, which the finite differences need.
const MARGIN_NODES: usize = 3;
/// Up to this many terms of a formula, the pixels around each support vector are evaluated exactly.
const MAX_REFINED_TERM_COUNT: usize = 200;
const LATTICE_ROWS: usize = 2 * BLOCK_CELLS + 1 + 2 * MARGIN_NODES;
const LATTICE_COLUMNS: usize = LATTICE_ROWS.next_multiple_of(LANES);

/// A square of pixels.
#[derive(Clone, Copy)]
struct Tile {
    left: usize,
    top: usize,
    /// The distance between nodes in pixels; 1 if every pixel is evaluated.
    stride: usize,
}

impl Tile {
    fn side(self) -> usize {
        2 * BLOCK_CELLS * self.stride.max(STRIDES[0] / 2)
    }
}

pub(crate) async fn rasterize(context: &mut RasterContext<'_>, scheduler: &Scheduler) -> Result<()> {
    let (evaluator, grid) = (NodeEvaluator::new(context), context.grid);
    let root = Tile { left: 0, top: 0, stride: select_stride(context) };
    for top in (0..grid.height).step_by(root.side()) {
        scheduler.set_progress(top as f64 / grid.height as f64);
        let mut pending: Vec<Tile> =
            (0..grid.width).step_by(root.side()).map(|left| Tile { left, top, ..root }).collect();
        while let Some(tile) = pending.pop() {
            let get_corner =
                |offset| context.pixel_to_plane((tile.left + offset) as isize, (tile.top + offset) as isize);
            let is_direct = tile.stride == 1
                || tile.stride == STRIDES[0] && evaluator.is_cheap([0, tile.side()].map(get_corner));
            let work_ns = match is_direct {
                true => evaluate_tile(context, &evaluator, tile),
                false => interpolate_tile(context, &evaluator, tile, &mut pending),
            };
            scheduler.record_work(work_ns + tile.side().pow(2)).await?;
        }
    }
    // A formula can have a peak at each support vector that is too narrow for `select_stride` to measure.
    let slice = context.slice;
    if matches!(slice.strategy, Strategy::Smooth)
        && !context.is_ill_conditioned
        && slice.terms.len() <= MAX_REFINED_TERM_COUNT
    {
        for term in &slice.terms {
            let [column, row] = context.find_nearest_pixel(term.center).map(|index| index as usize);
            let get_neighbor = |k: usize| {
                [(column + k % 3).clamp(1, grid.width) - 1, (row + k / 3).clamp(1, grid.height) - 1]
            };
            evaluate_pixels(context, &std::array::from_fn::<_, 9, _>(get_neighbor));
        }
    }
    Ok(())
}

/// Evaluates every pixel of `tile`. Returns the approximate work in nanoseconds.
fn evaluate_tile(context: &mut RasterContext, evaluator: &NodeEvaluator, tile: Tile) -> usize {
    let columns = tile.left..(tile.left + tile.side()).min(context.grid.width);
    let rows = tile.top..(tile.top + tile.side()).min(context.grid.height);
    let xs = context.compute_xs(columns.start as isize..columns.end as isize);
    let (values, work_ns) =
        evaluator.evaluate(context, &xs, &context.compute_ys(rows.start as isize..rows.end as isize));
    for (row, values) in rows.zip(values.chunks(xs.len().div_ceil(LANES))) {
        context.write_row(row, columns.clone(), values);
    }
    work_ns
}

/// Interpolates each block of `tile` that is within tolerance, and pushes a finer tile onto `pending` for
/// each other one. Returns the approximate work in nanoseconds.
fn interpolate_tile(
    context: &mut RasterContext,
    evaluator: &NodeEvaluator,
    tile: Tile,
    pending: &mut Vec<Tile>,
) -> usize {
    let iter_node_pixels = |start: usize| {
        (0..LATTICE_ROWS)
            .map(move |node| (start + node * tile.stride) as isize - (MARGIN_NODES * tile.stride) as isize)
    };
    let (xs, ys) =
        (context.compute_xs(iter_node_pixels(tile.left)), context.compute_ys(iter_node_pixels(tile.top)));
    let (lattice, mut work_ns) = evaluator.evaluate(context, &xs, &ys);
    let weights = compute_lagrange_weights(tile.stride);

    for (column, row) in [(0, 0), (BLOCK_CELLS, 0), (0, BLOCK_CELLS), (BLOCK_CELLS, BLOCK_CELLS)] {
        let block =
            Tile { left: tile.left + column * tile.stride, top: tile.top + row * tile.stride, ..tile };
        if block.left >= context.grid.width || block.top >= context.grid.height {
            continue;
        }
        let (singularities, mut lattice) = (Singularities::find_near(context, block), lattice.clone());
        singularities.subtract_from_nodes(&mut lattice, &xs, &ys);
        let lattice = &flat(&lattice)[row * LATTICE_COLUMNS + column..];
        let uncertain_pixels = estimate_errors(context, block, lattice, &singularities)
            .and_then(|errors| interpolate_block(context, block, lattice, &errors, &weights, &singularities));
        match uncertain_pixels {
            Some(pixels) => {
                work_ns += pixels.len() * context.slice.estimate_point_cost_ns();
                evaluate_pixels(context, &pixels);
            }
            None => pending
                .push(Tile { stride: if tile.stride > STRIDES[0] { tile.stride / 2 } else { 1 }, ..block }),
        }
    }
    work_ns
}

fn evaluate_pixels(context: &mut RasterContext, pixels: &[[usize; 2]]) {
    if pixels.is_empty() {
        return;
    }
    let points: Vec<Point> =
        pixels.iter().map(|&[column, row]| context.pixel_to_plane(column as isize, row as isize)).collect();
    let values = context.evaluate_groups(&group_points(&points));
    for (&[column, row], &value) in pixels.iter().zip(flat(&values)) {
        context.write_row(row, column..column + 1, &[splat(value)]);
    }
}
