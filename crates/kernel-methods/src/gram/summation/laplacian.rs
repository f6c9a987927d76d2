//! Sums of Laplacian kernel terms in the plane, in O(n^⅔) time for each term and O(1) for each point.
//!
//! Where a ≤ b, exp(−γ |a − b|) = exp(γ a) exp(−γ b). So the points are sorted into strips along each axis. For a cell
//! in neither of a term's strips, the term is one number times a factor of the target point, and only the points in
//! those two strips need a kernel value each.

use super::FastSummation;
use crate::kernel::PackedPoints;
use crate::numeric::{LANES, Lanes, argsort, compute_range, flat, flat_mut};
use crate::{Kernel, Matrix};
use std::ops::Range;

/// Below this many points, the Gram rows fit in the cache and are faster.
const MIN_POINT_COUNT: usize = 3000;
/// The largest γ |x − centre| on each axis, which keeps every product of four factors finite.
const MAX_EXPONENT: f64 = 150.0;

#[derive(Debug)]
struct Strip {
    points: PackedPoints,
    /// Each point's strip along the other axis, in ascending order.
    cross_strips: Vec<usize>,
}

#[derive(Debug, Clone, Default)]
struct Location {
    strips: [usize; 2],
    /// Its index within each of those strips.
    positions: [usize; 2],
    /// exp(±γ x₁) exp(±γ x₂), as a target in each quadrant of a term: (low, low), (high, low), (low, high), (high, high).
    /// As a term it has the factor of the opposite quadrant.
    factors: [f64; 4],
}

/// Its accumulators hold the direct sums of each strip of both axes, then four numbers for each cell.
#[derive(Debug)]
pub(super) struct LaplacianGrid {
    kernel: Kernel,
    strip_count: usize,
    /// The groups of accumulators for one strip.
    strip_length: usize,
    strips: [Vec<Strip>; 2],
    locations: Vec<Location>,
}

impl LaplacianGrid {
    pub(super) fn new(gamma: f64, points: &Matrix) -> Option<Self> {
        let (point_count, feature_count) = (points.row_count(), points.column_count());
        if point_count < MIN_POINT_COUNT || feature_count > 2 {
            return None;
        }
        let exponents = [0, 1].map(|axis| {
            let values: Vec<f64> =
                points.iter_rows().map(|point| point.get(axis).copied().unwrap_or(0.0)).collect();
            let (low, high) = compute_range(values.iter().copied());
            values.iter().map(|value| gamma * (value - (low + high) / 2.0)).collect::<Vec<_>>()
        });
        if exponents.iter().flatten().any(|exponent| exponent.abs() > MAX_EXPONENT) {
            return None;
        }
        let strip_size = (libm::pow(point_count as f64, 2.0 / 3.0) / 2.0) as usize;
        let orders = exponents.each_ref().map(|values| argsort(values));
        let mut locations = vec![Location::default(); point_count];
        for (axis, order) in orders.iter().enumerate() {
            order
                .iter()
                .enumerate()
                .for_each(|(rank, &point)| locations[point].strips[axis] = rank / strip_size);
        }
        for (location, (x, y)) in locations.iter_mut().zip(exponents[0].iter().zip(&exponents[1])) {
            location.factors = [x + y, y - x, x - y, -x - y].map(libm::exp);
        }
        let strips = [0, 1].map(|axis| {
            let mut members = vec![Vec::new(); point_count.div_ceil(strip_size)];
            for &point in &orders[1 - axis] {
                let strip = &mut members[locations[point].strips[axis]];
                locations[point].positions[axis] = strip.len();
                strip.push(point);
            }
            let make_strip = |members: &Vec<usize>| Strip {
                points: PackedPoints::new(&points.select_rows(members)),
                cross_strips: members.iter().map(|&point| locations[point].strips[1 - axis]).collect(),
            };
            members.iter().map(make_strip).collect::<Vec<_>>()
        });
        let (strip_count, strip_length) = (strips[0].len(), strip_size.div_ceil(LANES));
        Some(Self { kernel: Kernel::Laplacian { gamma }, strip_count, strip_length, strips, locations })
    }

    /// The groups that hold the direct sums of one strip.
    fn locate_strip(&self, axis: usize, strip: usize) -> Range<usize> {
        let start = (axis * self.strip_count + strip) * self.strip_length;
        start..start + self.strip_length
    }

    /// The index, among the flat accumulators, of the first cell in one row of one quadrant's table.
    fn locate_cell_row(&self, quadrant: usize, row: usize) -> usize {
        (2 * self.strip_length * LANES + quadrant * self.strip_count + row) * self.strip_count
    }
}

impl FastSummation for LaplacianGrid {
    fn revision(&self) -> Option<usize> {
        Some(0)
    }

    fn extend(&mut self, _: usize) -> usize {
        0
    }

    fn max_diagonal(&self) -> f64 {
        1.0
    }

    /// The rounding errors of the exponents, which are absolute, become relative errors of the factors.
    fn entry_error(&self) -> f64 {
        16.0 * MAX_EXPONENT * f64::EPSILON
    }

    fn estimate_costs_ns(&self) -> [usize; 2] {
        [8 * self.strip_length * LANES + self.strip_count.pow(2) / 4, 10]
    }

    fn make_accumulators(&self) -> Vec<Lanes> {
        vec![Lanes::ZERO; self.locate_cell_row(4, 0).div_ceil(LANES)]
    }

    fn add_point(&self, accumulators: &mut [Lanes], alpha: f64, point: usize) {
        let Location { strips: [column, row], positions, factors } = self.locations[point];
        let (column_strip, row_strip) = (&self.strips[0][column], &self.strips[1][row]);
        let x = &column_strip.points.get_point(positions[0]);
        self.kernel.add_row(&mut accumulators[self.locate_strip(0, column)], alpha, x, &column_strip.points);

        // The term's own cell is in both strips, so the second must leave it as it is.
        let [start, end] =
            [column, column + 1].map(|limit| row_strip.cross_strips.partition_point(|&strip| strip < limit));
        let sums = &mut accumulators[self.locate_strip(1, row)];
        let own_cell = flat(sums)[start..end].to_vec();
        self.kernel.add_row(sums, alpha, x, &row_strip.points);
        flat_mut(sums)[start..end].copy_from_slice(&own_cell);

        let split = |index: usize| [0..index, index + 1..self.strip_count];
        for quadrant in 0..4 {
            let (weight, columns) = (alpha * factors[3 - quadrant], split(column)[quadrant % 2].clone());
            for cell_row in split(row)[quadrant / 2].clone() {
                let cells =
                    &mut flat_mut(accumulators)[self.locate_cell_row(quadrant, cell_row)..][columns.clone()];
                cells.iter_mut().for_each(|cell| *cell += weight);
            }
        }
    }

    fn compute_score(&self, accumulators: &[Lanes], point: usize) -> f64 {
        let Location { strips, positions, factors } = &self.locations[point];
        let get_direct =
            |axis: usize| flat(&accumulators[self.locate_strip(axis, strips[axis])])[positions[axis]];
        let get_distant = |quadrant: usize| {
            factors[quadrant] * flat(accumulators)[self.locate_cell_row(quadrant, strips[1]) + strips[0]]
        };
        get_direct(0) + get_direct(1) + (0..4).map(get_distant).sum::<f64>()
    }
}
