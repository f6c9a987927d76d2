//! The sign of an RBF or Laplacian model where its value underflows.
//!
//! Far from the data every term underflows, but their ratios do not. A quadtree bounds each term's logarithm
//! relative to the dominant term of a cell. If one sign outweighs the other throughout the cell, the cell is
//! filled. Otherwise it is subdivided, down to cells that are summed per pixel as log-sum-exp does.

use crate::context::RasterContext;
use crate::field::{NEGLIGIBLE, narrow_preserving_sign};
use crate::slice::Strategy;
use crate::{Point, Result};
use kernel_methods::Scheduler;
use kernel_methods::numeric::{Function, LANES, Lanes, Real, fast_max, splat};
use std::ops::Range;
use wide::f32x16;

/// A term whose logarithm is this far below another's cannot change their `f64` sum.
const LOG_CUTOFF: f64 = 40.0;
/// The side of the root cells, in pixels.
const ROOT_SIDE: usize = 128;
/// The width and height of a cell that is summed directly: one pixel for each lane.
const LEAF_SIZE: [usize; 2] = [4, 2];

#[derive(Clone, Copy)]
struct LogTerm {
    center: Point,
    log_amplitude: f64,
    sign: f64,
}

/// The ranges of columns and of rows.
type Cell = [Range<usize>; 2];

struct SignSolver<'a> {
    values: &'a mut [f32],
    /// The plane coordinates of each column, and of each row.
    coordinates: [Vec<f64>; 2],
    gamma: f64,
    is_gaussian: bool,
    /// A cell may be filled with a sign alone only where ln |f| is below this.
    max_fill_log: f64,
    /// A stack that holds the significant terms of each cell from the root to the current one.
    terms: Vec<LogTerm>,
    work_ns: usize,
}

/// Replaces each 0 in `context.values` that stands for a negligible value with a value of the right sign.
pub(crate) async fn restore_signs(context: &mut RasterContext<'_>, scheduler: &Scheduler) -> Result<()> {
    let (slice, grid) = (context.slice, context.grid);
    let (Strategy::Gaussian { gamma } | Strategy::Laplacian { gamma }) = slice.strategy else {
        return Ok(());
    };
    // A bias dominates wherever the terms underflow, and a larger threshold means that zeros are rounding error.
    if slice.function.bias() != 0.0 || context.zero_threshold > NEGLIGIBLE || slice.terms.is_empty() {
        return Ok(());
    }
    let terms = slice.terms.iter().zip(slice.compute_log_amplitudes());
    let terms = terms.map(|(term, log_amplitude)| LogTerm {
        center: term.center,
        log_amplitude,
        sign: term.weight.signum(),
    });
    // If the whole field is tiny, the tolerance covers only values that are below the range of `f32`.
    let is_field_tiny = context.max_abs < 1e4 * NEGLIGIBLE;
    let mut solver = SignSolver {
        coordinates: [
            context.compute_xs(0..grid.width as isize),
            context.compute_ys(0..grid.height as isize),
        ],
        values: &mut context.values,
        gamma,
        is_gaussian: matches!(slice.strategy, Strategy::Gaussian { .. }),
        max_fill_log: if is_field_tiny { libm::log(f32::MIN_POSITIVE.into()) } else { f64::INFINITY },
        terms: terms.collect(),
        work_ns: 0,
    };
    for top in (0..grid.height).step_by(ROOT_SIDE) {
        for left in (0..grid.width).step_by(ROOT_SIDE) {
            solver.solve_cell(
                [left..(left + ROOT_SIDE).min(grid.width), top..(top + ROOT_SIDE).min(grid.height)],
                0,
            );
            scheduler.record_work(std::mem::take(&mut solver.work_ns)).await?;
        }
    }
    Ok(())
}

impl SignSolver<'_> {
    /// Resolves the zeros of `cell`, given that only `terms[start..]` are significant in it.
    fn solve_cell(&mut self, cell: Cell, start: usize) {
        if !cell[1].clone().any(|row| contains_zero(self.get_row(row, &cell[0]))) {
            return;
        }
        let end = self.terms.len();
        self.work_ns += 20 * (end - start) + 50;
        if cell[0].len() <= LEAF_SIZE[0] && cell[1].len() <= LEAF_SIZE[1] {
            return self.sum_leaf(&cell, start);
        }
        if let Some(sign) = self.push_significant_terms(&cell, start) {
            let fill = f32::MIN_POSITIVE.copysign(sign as f32);
            for row in cell[1].clone() {
                self.get_row(row, &cell[0])
                    .iter_mut()
                    .for_each(|value| *value = if *value == 0.0 { fill } else { *value });
            }
        } else {
            let axis = usize::from(cell[1].len() * LEAF_SIZE[0] > cell[0].len() * LEAF_SIZE[1]);
            let middle = cell[axis].start + cell[axis].len() / 2;
            for half in [cell[axis].start..middle, middle..cell[axis].end] {
                let mut child = cell.clone();
                child[axis] = half;
                self.solve_cell(child, end);
            }
        }
        self.terms.truncate(end);
    }

    /// Pushes the terms that are significant in `cell`. Returns the sign of f if it is constant there.
    fn push_significant_terms(&mut self, cell: &Cell, start: usize) -> Option<f64> {
        let get_corner =
            |index: fn(&Range<usize>) -> usize| [0, 1].map(|axis| self.coordinates[axis][index(&cell[axis])]);
        let [first, last] = [get_corner(|range| range.start), get_corner(|range| range.end - 1)];
        let middle = [first[0].midpoint(last[0]), first[1].midpoint(last[1])];
        let end = self.terms.len();
        let (mut dominant, mut max_log) = (self.terms[start], f64::NEG_INFINITY);
        for term in &self.terms[start..] {
            let log = self.compute_log(term, middle);
            if log > max_log {
                (dominant, max_log) = (*term, log);
            }
        }

        // Sums of term / |dominant term|: a lower bound for the dominant sign, an upper bound for the other.
        let (mut agreeing_sum, mut opposing_sum) = (0.0, 0.0);
        for index in start..end {
            let term = self.terms[index];
            let (mut min, mut max) =
                (term.log_amplitude - dominant.log_amplitude, term.log_amplitude - dominant.log_amplitude);
            for axis in 0..2 {
                // The difference of two exponents is monotonic along each axis, so the corners bound it.
                let compute_difference = |position: f64| {
                    self.compute_exponent(position - term.center[axis])
                        - self.compute_exponent(position - dominant.center[axis])
                };
                let (a, b) = (compute_difference(first[axis]), compute_difference(last[axis]));
                (min, max) = (min - fast_max(-a, -b), max + fast_max(a, b));
            }
            if max > -LOG_CUTOFF {
                self.terms.push(term);
                // Bounds on exp that avoid calling it: 1 + x ≤ eˣ ≤ (1 − x/8)⁻⁸ for x < 8.
                if term.sign == dominant.sign {
                    agreeing_sum += fast_max(1.0 + min, 0.0);
                } else {
                    opposing_sum += 1.0 / Real::powi(fast_max(1.0 - max / 8.0, 0.0), 8);
                }
            }
        }
        (agreeing_sum > 1.001 * opposing_sum && self.is_fillable([first, last], end)).then_some(dominant.sign)
    }

    fn is_fillable(&self, [first, last]: [Point; 2], start: usize) -> bool {
        let terms = &self.terms[start..];
        let is_below_limit = |term: &LogTerm| {
            let nearest = [term.center[0].clamp(first[0], last[0]), term.center[1].clamp(last[1], first[1])];
            self.compute_log(term, nearest) + libm::log(terms.len() as f64) < self.max_fill_log
        };
        self.max_fill_log.is_infinite() || terms.iter().all(is_below_limit)
    }

    /// Sums the terms at each pixel of `cell`, with the largest exponent factored out.
    fn sum_leaf(&mut self, cell: &Cell, start: usize) {
        let pixels: [[usize; 2]; LANES] = std::array::from_fn(|lane| {
            let offsets = [lane % LEAF_SIZE[0], lane / LEAF_SIZE[0]];
            [0, 1].map(|axis| (cell[axis].start + offsets[axis]).min(cell[axis].end - 1))
        });
        let position =
            [0, 1].map(|axis| Lanes::from_array(pixels.map(|pixel| self.coordinates[axis][pixel[axis]])));
        let terms = &self.terms[start..];
        let max_log =
            terms.iter().fold(splat(f64::MIN), |max, term| max.fast_max(self.compute_log(term, position)));
        let (mut sum, mut abs_sum) = (Lanes::ZERO, Lanes::ZERO);
        for term in terms {
            let ratio = (self.compute_log(term, position) - max_log).apply(Function::Exp);
            (sum, abs_sum) = (sum + splat(term.sign) * ratio, abs_sum + ratio);
        }
        // Each ratio inherits the absolute error of its logarithm, which is at most 1 if one sign dominates.
        let relative_error = (max_log.abs() * splat(4.0) + splat(terms.len() as f64)) * splat(f64::EPSILON);
        let is_certain = sum.abs().simd_gt(abs_sum * relative_error.fast_min(splat(0.5)));
        let scale = max_log.fast_max(splat(-300.0)).apply(Function::Exp);
        for ([column, row], value) in pixels.into_iter().zip((is_certain & (sum * scale)).to_array()) {
            let pixel = &mut self.values[row * self.coordinates[0].len() + column];
            if *pixel == 0.0 {
                *pixel = narrow_preserving_sign(value);
            }
        }
    }

    #[inline(always)]
    fn compute_log<T: Real>(&self, term: &LogTerm, [x, y]: [T; 2]) -> T {
        let (dx, dy) = (x - T::from_literal(term.center[0]), y - T::from_literal(term.center[1]));
        T::from_literal(term.log_amplitude) + self.compute_exponent(dx) + self.compute_exponent(dy)
    }

    /// The kernel's exponent for a displacement along one axis.
    #[inline(always)]
    fn compute_exponent<T: Real>(&self, displacement: T) -> T {
        let distance =
            if self.is_gaussian { displacement * displacement } else { displacement.apply(Function::Abs) };
        T::from_literal(-self.gamma) * distance
    }

    fn get_row(&mut self, row: usize, columns: &Range<usize>) -> &mut [f32] {
        &mut self.values[row * self.coordinates[0].len()..][columns.clone()]
    }
}

fn contains_zero(values: &[f32]) -> bool {
    let (chunks, remainder) = values.as_chunks();
    let mask = chunks
        .iter()
        .fold(f32x16::ZERO, |mask, &chunk| mask | f32x16::from_array(chunk).simd_eq(f32x16::ZERO));
    mask.any() || remainder.contains(&0.0)
}
