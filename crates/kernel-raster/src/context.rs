//! The state that every rasterization method shares.

use crate::field::NEGLIGIBLE;
use crate::slice::{Strategy, group_points};
use crate::{Grid, Point, Slice};
use kernel_methods::numeric::{LANES, Lanes, flat, splat};
use std::ops::Range;

/// The error allowed, as a fraction of the largest |f|: a quarter of the documented bound.
pub(crate) const TOLERANCE: f64 = 2.5e-4;
/// A polynomial's `f64` sum is replaced by an extended-precision one if its error bound exceeds this, both
/// absolutely, as for prediction, and as a fraction of the largest |f|.
const MAX_PLAIN_SUM_ERROR: f64 = 1e-6;
/// The error of an extended-precision sum, relative to that of the same sum in `f64`.
const EXTENDED_ERROR_RATIO: f64 = 1e-14;
const PROBE_COUNT: usize = 25;
/// The most support vectors that are probed as well.
const SUPPORT_PROBE_COUNT: usize = 7;

pub(crate) struct RasterContext<'a> {
    pub(crate) slice: &'a Slice,
    pub(crate) grid: Grid,
    pub(crate) values: Vec<f32>,
    /// The largest finite |f| found in view so far.
    pub(crate) max_abs: f64,
    /// Smaller values are written as 0: they are negligible, or within rounding error.
    pub(crate) zero_threshold: f64,
    /// Whether the rounding error is a visible fraction of f.
    pub(crate) is_ill_conditioned: bool,
    /// Whether the terms of a polynomial cancel so far that it is evaluated in extended precision.
    pub(crate) is_extended: bool,
}

impl<'a> RasterContext<'a> {
    pub(crate) fn new(slice: &'a Slice, grid: Grid) -> Self {
        let (mut context, probes) = Self::without_error_analysis(slice, grid);
        context.analyze_rounding_error(&probes);
        context
    }

    /// A context with only `max_abs` estimated, and the probe points that gave it.
    pub(crate) fn without_error_analysis(slice: &'a Slice, grid: Grid) -> (Self, Vec<Point>) {
        let mut context = Self {
            slice,
            grid,
            values: Vec::new(),
            max_abs: 0.0,
            zero_threshold: NEGLIGIBLE,
            is_ill_conditioned: false,
            is_extended: false,
        };
        // The four corners, then a low-discrepancy sequence, which no lattice of data points aligns with.
        let get_probe_pixel = |k: usize| {
            [(0, 0.618, grid.width), (1, 0.377, grid.height)].map(|(axis, step, side)| {
                let fraction = if k < 4 { (k >> axis & 1) as f64 } else { (k as f64 * step).fract() };
                (fraction * side.saturating_sub(1) as f64) as isize
            })
        };
        // A narrow kernel is large only near its support vectors.
        let terms = slice.terms.iter().step_by(slice.terms.len() / SUPPORT_PROBE_COUNT + 1);
        let pixels = (0..PROBE_COUNT).map(get_probe_pixel);
        let pixels = pixels.chain(terms.map(|term| context.find_nearest_pixel(term.center)));
        let probes: Vec<Point> = pixels.map(|[column, row]| context.pixel_to_plane(column, row)).collect();
        context.measure_max_abs(&probes);
        (context, probes)
    }

    fn measure_max_abs(&mut self, probes: &[Point]) {
        let values = self.evaluate_groups(&group_points(probes));
        let finite_values = flat(&values).iter().filter(|value| value.is_finite());
        self.max_abs = finite_values.fold(0.0, |max, value| value.abs().max(max));
    }

    /// The sum at groups of points in plane coordinates, in the precision that it needs.
    pub(crate) fn evaluate_groups(&self, groups: &[[Lanes; 2]]) -> Vec<Lanes> {
        if !self.is_extended {
            return self.slice.evaluate_groups(groups);
        }
        let evaluate_group = |[x, y]: &[Lanes; 2]| {
            std::array::from_fn(|lane| self.slice.evaluate_extended([x.as_array()[lane], y.as_array()[lane]]))
        };
        groups.iter().map(evaluate_group).map(Lanes::from_array).collect()
    }

    /// Sets `zero_threshold` and `is_ill_conditioned` from the rounding error at `probes`.
    fn analyze_rounding_error(&mut self, probes: &[Point]) {
        // Saturating terms can cancel over a whole region, and leave only rounding error.
        let may_saturate =
            matches!(self.slice.strategy, Strategy::Sigmoid { .. } | Strategy::Smooth | Strategy::NonSmooth);
        let sample = probes.iter().step_by(if may_saturate { 1 } else { 6 });
        let (mut min_error, mut max_error) = (f64::INFINITY, 0.0);
        for value in sample.filter_map(|&probe| self.slice.evaluate_with_error(probe)) {
            (min_error, max_error) = (value.error.min(min_error), value.error.max(max_error));
        }
        // Extended precision has a slightly smaller range than `f64`.
        self.is_extended = matches!(self.slice.strategy, Strategy::Polynomial(_))
            && (MAX_PLAIN_SUM_ERROR * self.max_abs.max(1.0)..1e200).contains(&max_error);
        if self.is_extended {
            self.measure_max_abs(probes);
            self.zero_threshold = (EXTENDED_ERROR_RATIO * min_error).max(NEGLIGIBLE);
            return;
        }
        // The errors are worst-case bounds. In a long sum, most rounding errors cancel.
        let term_count = self.slice.terms.len() as f64;
        self.is_ill_conditioned =
            max_error / term_count.max(1.0).sqrt() > TOLERANCE * self.max_abs.max(NEGLIGIBLE);
        // One threshold is valid for the whole view only if the error is about uniform.
        if (self.is_ill_conditioned || may_saturate) && min_error <= max_error && max_error < 4.0 * min_error
        {
            self.zero_threshold = min_error.max(NEGLIGIBLE);
            // Far below the threshold every method writes 0, so the fast ones suffice.
            self.is_ill_conditioned &= term_count < 16.0 || self.max_abs > self.zero_threshold / 8.0;
        }
    }

    /// Whether each pixel must be compared with its own rounding error.
    pub(crate) fn needs_error_per_pixel(&self) -> bool {
        self.is_ill_conditioned && self.zero_threshold == NEGLIGIBLE
    }

    /// The plane coordinates of a pixel centre. The pixel may lie outside the grid.
    pub(crate) fn pixel_to_plane(&self, column: isize, row: isize) -> Point {
        self.slice.plot_to_plane([self.grid.column_to_x(column as f64), self.grid.row_to_y(row as f64)])
    }

    /// The first plane coordinate of each of `columns`.
    pub(crate) fn compute_xs(&self, columns: impl Iterator<Item = isize>) -> Vec<f64> {
        columns.map(|column| self.pixel_to_plane(column, 0)[0]).collect()
    }

    /// The second plane coordinate of each of `rows`.
    pub(crate) fn compute_ys(&self, rows: impl Iterator<Item = isize>) -> Vec<f64> {
        rows.map(|row| self.pixel_to_plane(0, row)[1]).collect()
    }

    /// The plane coordinates of the top left pixel, and of the one diagonally past the bottom right.
    pub(crate) fn get_corners(&self) -> [Point; 2] {
        [self.pixel_to_plane(0, 0), self.pixel_to_plane(self.grid.width as isize, self.grid.height as isize)]
    }

    pub(crate) fn find_nearest_pixel(&self, point: Point) -> [isize; 2] {
        let ([start, end], sides) = (self.get_corners(), [self.grid.width, self.grid.height]);
        [0, 1].map(|axis| {
            let fraction = (point[axis] - start[axis]) / (end[axis] - start[axis]);
            ((fraction * sides[axis] as f64).round() as usize).min(sides[axis].saturating_sub(1)) as isize
        })
    }

    /// Writes exactly evaluated `values` into `columns` of `row`.
    pub(crate) fn write_row(&mut self, row: usize, columns: Range<usize>, values: &[Lanes]) {
        let (threshold, max) = (splat(self.zero_threshold / 2.0), splat(f32::MAX.into()));
        let min = -max;
        let pixels = &mut self.values[row * self.grid.width..][columns];
        for (pixels, &value) in pixels.chunks_mut(LANES).zip(values) {
            // 0 × value is NaN exactly when the value is not finite.
            let value =
                (value.abs().simd_ge(threshold) & value.fast_min(max).fast_max(min)) + Lanes::ZERO * value;
            // Written out because `map` is not unrolled when optimizing for size.
            let [a, b, c, d, e, f, g, h] = value.to_array();
            let narrowed = [a as f32, b as f32, c as f32, d as f32, e as f32, f as f32, g as f32, h as f32];
            match pixels.as_mut_array() {
                Some(pixels) => *pixels = narrowed,
                None => pixels.copy_from_slice(&narrowed[..pixels.len()]),
            }
        }
    }
}
