//! Sequential minimal optimisation of the working set of `dual.rs`.
//!
//! Each step moves weight between two points, chosen as in Fan, Chen and Lin (2005), "Working set selection
//! using second order information for training support vector machines".

use super::dual::Variable;
use crate::gram::{KernelRowCache, PsdViolation};
use crate::numeric::{LANES, Lanes, Real, argsort, flat, flat_mut, splat};
use crate::{Error, Result};

const INFINITY: f64 = f64::INFINITY;
/// The number of extra rows that are computed with a missing one, where batches are faster.
const PREFETCH_COUNT: usize = 7;

pub(super) struct Smo {
    /// Their weights are kept up to date; their gradients are in `gradient`.
    pub variables: Vec<Variable>,
    offset: f64,
    gradient: Vec<Lanes>,
    diagonal: Vec<Lanes>,
    /// 0 where a weight can still increase or decrease, and −∞ where it cannot: added to a candidate, it rules it out.
    up_mask: Vec<Lanes>,
    low_mask: Vec<Lanes>,
    /// The rows of Q among these points; empty until first needed.
    q: Vec<Vec<Lanes>>,
}

impl Smo {
    pub(super) fn new(variables: Vec<Variable>, offset: f64) -> Self {
        let (n, make_mask) = (variables.len(), || pack_column(&variables, |_| -INFINITY));
        let mut smo = Self {
            gradient: pack_column(&variables, |variable| variable.gradient),
            diagonal: pack_column(&variables, |variable| variable.diagonal),
            up_mask: make_mask(),
            low_mask: make_mask(),
            q: vec![Vec::new(); n],
            variables,
            offset,
        };
        (0..n).for_each(|i| smo.set_weight(i, smo.variables[i].weight));
        smo
    }

    /// The steepest point that can increase, and how far its gradient is above the lowest that can decrease.
    pub(super) fn find_max_violation(&self) -> (usize, f64) {
        let (mut up, mut low) = (SimdArgmax::new(), splat(-INFINITY));
        for ((&gradient, &up_mask), &low_mask) in self.gradient.iter().zip(&self.up_mask).zip(&self.low_mask)
        {
            up.update(gradient + up_mask);
            low = low.fast_max(low_mask - gradient);
        }
        let (i, highest) = up.finish();
        (i, highest + low.to_array().into_iter().fold(-INFINITY, Real::max_propagate_nan))
    }

    /// Moves weight to `i` from the point that gains the most.
    pub(super) fn take_step(&mut self, rows: &mut KernelRowCache, i: usize) -> Result<()> {
        self.load_row(rows, i, 1.0)?;
        let (to, highest) = (self.variables[i], flat(&self.gradient)[i]);
        // Duplicate points have no curvature between them; a tiny one sends the step to its bound.
        let min_curvature = (1e-12 * to.diagonal.abs()).max_propagate_nan(1e-100);
        let mut partner = SimdArgmax::new();
        let columns = self.gradient.iter().zip(&self.low_mask).zip(self.diagonal.iter().zip(&self.q[i]));
        for ((&gradient, &low_mask), (&diagonal, &entry)) in columns {
            let gap = (splat(highest) - gradient).fast_max(Lanes::ZERO);
            let curvature = (diagonal + splat(to.diagonal) - entry - entry).fast_max(splat(min_curvature));
            partner.update(gap * gap / curvature + low_mask);
        }
        let (j, _) = partner.finish();
        self.load_row(rows, j, -1.0)?;
        let from = self.variables[j];

        // For a kernel this is the squared distance between the two points in feature space.
        let curvature = to.diagonal + from.diagonal - 2.0 * flat(&self.q[i])[j];
        if curvature < -1e-9 * (to.diagonal.abs() + from.diagonal.abs()) - 4.0 * rows.entry_error {
            return Err(Error::NotPositiveSemiDefinite(PsdViolation::NegativeSquaredDistance));
        }
        let optimal_step = (highest - flat(&self.gradient)[j]) / curvature.max_propagate_nan(min_curvature);
        let step = optimal_step.min(to.distance_to_upper_bound()).min(from.distance_to_lower_bound());
        if !(step * curvature).is_finite() {
            return Err(Error::Overflow);
        }
        // Landing exactly on a bound keeps rounding from leaving a spurious support vector.
        self.set_weight(
            i,
            if step == to.distance_to_upper_bound() { to.bounds[1] } else { to.weight + step },
        );
        self.set_weight(
            j,
            if step == from.distance_to_lower_bound() { from.bounds[0] } else { from.weight - step },
        );
        for (gradient, (&to, &from)) in self.gradient.iter_mut().zip(self.q[i].iter().zip(&self.q[j])) {
            *gradient -= (to - from) * splat(step);
        }
        Ok(())
    }

    fn set_weight(&mut self, i: usize, weight: f64) {
        let compute_mask = |distance: f64| if distance > 0.0 { 0.0 } else { -INFINITY };
        self.variables[i].weight = weight;
        flat_mut(&mut self.up_mask)[i] = compute_mask(self.variables[i].distance_to_upper_bound());
        flat_mut(&mut self.low_mask)[i] = compute_mask(self.variables[i].distance_to_lower_bound());
    }

    /// `direction` is +1 if the weight of `i` is about to increase, and −1 if it is about to decrease.
    fn load_row(&mut self, rows: &mut KernelRowCache, i: usize, direction: f64) -> Result<()> {
        if self.q[i].is_empty() {
            let Variable { point, sign, .. } = self.variables[i];
            if rows.should_prefetch(point) {
                // The steepest variables that can move in the same direction will probably be needed next.
                let mask = flat(if direction > 0.0 { &self.up_mask } else { &self.low_mask });
                let is_candidate =
                    |&k: &usize| k != i && mask[k] == 0.0 && rows.should_prefetch(self.variables[k].point);
                let candidates: Vec<usize> = (0..self.variables.len()).filter(is_candidate).collect();
                let keys: Vec<f64> =
                    candidates.iter().map(|&k| -direction * flat(&self.gradient)[k]).collect();
                let points = argsort(&keys).into_iter().map(|rank| self.variables[candidates[rank]].point);
                rows.prefetch_rows(points.take(PREFETCH_COUNT).chain([point]))?;
            }
            let k = flat(&rows.get_row(point)?.values);
            self.q[i] =
                pack_column(&self.variables, |other| sign * other.sign * (k[other.point] + self.offset));
        }
        Ok(())
    }
}

fn pack_column(variables: &[Variable], entry: impl Fn(&Variable) -> f64) -> Vec<Lanes> {
    let mut column = vec![splat(entry(&variables[0])); variables.len().div_ceil(LANES)];
    flat_mut(&mut column).iter_mut().zip(variables).for_each(|(slot, variable)| *slot = entry(variable));
    column
}

/// The running maximum of groups of eight candidates, and its index.
struct SimdArgmax {
    values: Lanes,
    groups: Lanes,
    group_count: f64,
}

impl SimdArgmax {
    fn new() -> Self {
        Self { values: splat(-INFINITY), groups: Lanes::ZERO, group_count: 0.0 }
    }

    #[inline(always)]
    fn update(&mut self, candidates: Lanes) {
        self.groups = candidates.simd_gt(self.values).select(splat(self.group_count), self.groups);
        self.values = self.values.fast_max(candidates);
        self.group_count += 1.0;
    }

    #[inline(always)]
    fn finish(self) -> (usize, f64) {
        let (values, groups) = (self.values.to_array(), self.groups.to_array());
        let lane = (0..LANES).fold(0, |best, lane| if values[lane] > values[best] { lane } else { best });
        (groups[lane] as usize * LANES + lane, values[lane])
    }
}
