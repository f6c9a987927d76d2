//! The point of a convex hull that is nearest to the origin, by an active-set method (Wolfe, 1976).
//!
//! It solves for the weights of its few active points exactly, so ill-conditioning does not slow it down as it does
//! sequential minimal optimisation. In the form of Lawson and Hanson, it minimises ½ aᵀ(Q + R² 11ᵀ)a − R² Σ aᵢ over
//! a ≥ 0, and then normalises a.

use super::svm::dual::Variable;
use crate::gram::KernelRowCache;
use crate::linalg::Cholesky;
use crate::numeric::{Lanes, add_scaled, flat};
use crate::{Result, Scheduler};

/// Each removal costs up to the cube of this.
const MAX_ACTIVE_COUNT: usize = 300;
/// The work allowed, in multiplications. It does not depend on the caches, so neither does the result.
const MAX_WORK: usize = 300_000_000;

struct ActiveSet<'a> {
    variables: &'a [Variable],
    offset: f64,
    squared_radius: f64,
    /// The index and positive weight of each active variable.
    members: Vec<(usize, f64)>,
    /// The factor of Q + R² 11ᵀ on the first members.
    cholesky: Cholesky,
    work: usize,
}

/// Weights that sum to 1, one for each variable, and minimise aᵀQa for Qᵢⱼ = signᵢ signⱼ (Kᵢⱼ + offset). It stops
/// early once aᵀQa is below `min_squared_norm`, and the flag is false if it ran out of points or of work.
pub(super) async fn find_min_norm_weights(
    rows: &mut KernelRowCache,
    variables: &[Variable],
    offset: f64,
    min_squared_norm: f64,
    scheduler: &Scheduler,
) -> Result<(Vec<f64>, bool)> {
    let squared_radius = variables.iter().map(|variable| variable.diagonal).fold(0.0, f64::max);
    let mut set = ActiveSet {
        variables,
        offset,
        squared_radius,
        members: vec![(0, 1.0)],
        cholesky: Cholesky::default(),
        work: 0,
    };
    loop {
        let (work_before, weights) = (set.work, set.normalize_weights());
        let products = set.multiply(rows, &weights)?;
        let squared_norm: f64 = set.members.iter().map(|&(index, _)| weights[index] * products[index]).sum();
        let entering = (0..variables.len())
            .fold(0, |best, index| if products[index] < products[best] { index } else { best });
        if squared_norm <= min_squared_norm
            || products[entering] >= squared_norm * (1.0 - 1e-7)
            || weights[entering] > 0.0
        {
            return Ok((weights, true));
        }
        if set.members.len() >= MAX_ACTIVE_COUNT || set.work > MAX_WORK {
            return Ok((weights, false));
        }
        set.members.push((entering, 0.0));
        // If rounding error keeps the new point out, no point can improve on these weights.
        if !set.optimize_members(rows)? || set.members.last().is_none_or(|member| member.0 != entering) {
            return Ok((weights, true));
        }
        scheduler.record_work(rows.take_work_ns() + (set.work - work_before) / 4).await?;
    }
}

impl ActiveSet<'_> {
    fn normalize_weights(&self) -> Vec<f64> {
        let total: f64 = self.members.iter().map(|member| member.1).sum();
        let mut weights = vec![0.0; self.variables.len()];
        self.members.iter().for_each(|&(index, weight)| weights[index] = weight / total);
        weights
    }

    /// Q `weights`.
    fn multiply(&mut self, rows: &mut KernelRowCache, weights: &[f64]) -> Result<Vec<f64>> {
        let (mut sums, mut total) = (vec![Lanes::ZERO; rows.group_count()], 0.0);
        for &(index, _) in &self.members {
            let Variable { point, sign, .. } = self.variables[index];
            add_scaled(&mut sums, sign * weights[index], &rows.get_row(point)?.values);
            total += sign * weights[index];
        }
        self.work += self.members.len() * self.variables.len();
        Ok(self.variables.iter().map(|v| v.sign * (flat(&sums)[v.point] + self.offset * total)).collect())
    }

    /// Moves towards the unconstrained optimum on the members, and removes each whose weight reaches 0 on the way.
    /// Returns false if they are linearly dependent to within rounding error.
    fn optimize_members(&mut self, rows: &mut KernelRowCache) -> Result<bool> {
        while self.extend_factor(rows)? {
            let optimum = self.cholesky.solve(&vec![self.squared_radius; self.members.len()]);
            let blocking =
                self.members.iter().zip(&optimum).enumerate().filter(|(_, (_, optimum))| **optimum <= 0.0);
            let steps = blocking.map(|(position, ((_, weight), optimum))| {
                (position, weight / (weight - optimum).max(f64::MIN_POSITIVE))
            });
            let first_blocking = steps.min_by(|a, b| a.1.total_cmp(&b.1));
            let step = first_blocking.map_or(1.0, |(_, step)| step);
            self.members
                .iter_mut()
                .zip(optimum)
                .for_each(|((_, weight), optimum)| *weight += step * (optimum - *weight));
            let Some((position, _)) = first_blocking else { return Ok(true) };
            self.members.remove(position);
            self.cholesky.truncate(position);
        }
        Ok(false)
    }

    fn extend_factor(&mut self, rows: &mut KernelRowCache) -> Result<bool> {
        let mut entries = Vec::new();
        for position in self.cholesky.size()..self.members.len() {
            let Variable { point, sign, .. } = self.variables[self.members[position].0];
            let row = flat(&rows.get_row(point)?.values);
            let others = self.members[..=position].iter().map(|member| &self.variables[member.0]);
            entries.push(
                others
                    .map(|other| sign * other.sign * (row[other.point] + self.offset) + self.squared_radius)
                    .collect(),
            );
            self.work += position * (position / 2 + 30);
        }
        Ok(self.cholesky.append_rows(&entries, 16.0 * f64::EPSILON).is_ok())
    }
}
