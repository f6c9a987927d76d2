//! From near-optimal weights to optimal ones, by an active-set method: solve a linear system for the free
//! weights, fix one that meets its bound, or free one that is on the wrong bound, and repeat.
//!
//! Unlike SMO, it takes no more steps where K is ill-conditioned. It finishes the interior-point solve, in
//! double-double precision, and in `f64` it follows a warm start.

mod operator;
mod working_set;

pub(super) use operator::{KernelOperator, Scalar};

use crate::numeric::argsort;
use crate::{Result, Scheduler};
use working_set::WorkingSet;

/// One weight of the dual. A classifier has one for each point, and ε-SVR has two, which are adjacent.
#[derive(Debug, Clone, Copy)]
pub(super) struct BoxVariable {
    /// Its row of the kernel matrix.
    pub point: usize,
    /// The label, or y − ε for a positive weight and y + ε for a negative one.
    pub target: f64,
    /// [0, C] or [−C, 0].
    pub bounds: [f64; 2],
}

impl BoxVariable {
    pub(super) fn get_width(&self) -> f64 {
        self.bounds[1] - self.bounds[0]
    }
}

#[derive(Clone, Copy)]
pub(super) struct RefinementLimits {
    /// The largest violation of the optimality conditions.
    pub tolerance: f64,
    /// About the largest K(x, x).
    pub kernel_scale: f64,
    /// The largest number of free weights that start in the working set.
    pub max_free_count: usize,
    pub max_iterations: usize,
}

/// The dual at given weights.
pub(super) struct Iterate<'a, T> {
    pub variables: &'a [BoxVariable],
    pub weights: Vec<T>,
}

impl<T: Scalar> Iterate<'_, T> {
    /// Improves the weights until they are optimal or the iterations run out. The dual objective never falls.
    pub(super) async fn refine(
        &mut self,
        kernel: &mut impl KernelOperator<Scalar = T>,
        limits: RefinementLimits,
        scheduler: &Scheduler,
    ) -> Result<()> {
        let (variables, RefinementLimits { tolerance, kernel_scale, .. }) = (self.variables, limits);
        // The weights that are most likely to meet a bound come last, where removing them is cheapest.
        let keys: Vec<f64> = (0..variables.len()).map(|index| -self.get_min_distance(index)).collect();
        let order = argsort(&keys);
        self.restore_zero_sum(&order);

        // A damped step leaves a violation of at most damping × width.
        let damping =
            (0.01 * tolerance / variables[0].get_width()).max(T::MIN_RELATIVE_DAMPING * kernel_scale);
        let mut working_set = WorkingSet::new(kernel_scale, damping);
        for &index in order.iter().take_while(|&&index| keys[index] < 0.0) {
            if !working_set.push_member(kernel, index, variables[index].point)? {
                working_set.remove_member(working_set.members.len() - 1);
            } else if working_set.members.len() == limits.max_free_count {
                break;
            }
            scheduler
                .record_work(limits.max_free_count * working_set.members.len() * T::MULTIPLY_ADD_NS)
                .await?;
        }

        let mut gradients = self.compute_gradients(kernel)?;
        for _ in 0..limits.max_iterations {
            let members = &working_set.members;
            let operation_count = (members.len() + 5) * (variables.len() + 2 * members.len());
            scheduler.record_work(operation_count * T::MULTIPLY_ADD_NS).await?;
            if let [first, _, ..] = members[..] {
                let step = working_set
                    .compute_step(members.iter().map(|&i| gradients[i] - gradients[first]).collect());
                let (changes, blocking) = self.take_step(members, &step);
                let sums = kernel.compute_sums(&changes)?;
                for (gradient, variable) in gradients.iter_mut().zip(variables) {
                    *gradient = *gradient - sums[variable.point];
                }
                if let Some(position) = blocking {
                    working_set.remove_member(position);
                    continue;
                }
            }
            let bias = members.first().map_or(T::default(), |&index| gradients[index]);
            match self.find_max_violation(&gradients, bias, tolerance) {
                None => break,
                Some(index) if members.contains(&index) => {}
                Some(index) => _ = working_set.push_member(kernel, index, variables[index].point)?,
            }
        }
        Ok(())
    }

    /// target − Σ aⱼ K(xⱼ, x) for each variable. At the optimum, this is the bias wherever a weight is free.
    pub(super) fn compute_gradients(&self, kernel: &mut impl KernelOperator<Scalar = T>) -> Result<Vec<T>> {
        let terms = self.variables.iter().map(|variable| variable.point).zip(self.weights.iter().copied());
        let sums = kernel.compute_sums(&terms.filter(|term| term.1.to_f64() != 0.0).collect::<Vec<_>>())?;
        Ok(self.variables.iter().map(|variable| T::from(variable.target) - sums[variable.point]).collect())
    }

    /// How far weight `index` can move towards its lower (`side` 0) or upper (`side` 1) bound.
    #[inline(always)]
    pub(super) fn get_distance(&self, index: usize, side: usize) -> f64 {
        (T::from(self.variables[index].bounds[side]) - self.weights[index]).to_f64().abs()
    }

    /// The weights in `f64`. With ε = 0, both variables of a point can be large and nearly cancel, so the larger
    /// takes their sum before it is rounded.
    pub(super) fn round_weights(&self) -> Vec<f64> {
        let mut rounded = Vec::with_capacity(self.weights.len());
        for group in self.variables.chunk_by(|a, b| a.point == b.point) {
            let weights = &self.weights[rounded.len()..][..group.len()];
            let sum = weights.iter().fold(T::default(), |sum, &weight| sum + weight).to_f64();
            rounded.extend(group.iter().map(|variable| sum.clamp(variable.bounds[0], variable.bounds[1])));
        }
        rounded
    }

    /// The distance to the nearer bound, which is positive for a free weight.
    fn get_min_distance(&self, index: usize) -> f64 {
        self.get_distance(index, 0).min(self.get_distance(index, 1))
    }

    /// Makes the weights sum to 0 by shrinking some of them, taken in `order`.
    fn restore_zero_sum(&mut self, order: &[usize]) {
        let mut excess = self.weights.iter().fold(T::default(), |sum, &weight| sum + weight);
        for &index in order {
            let weight = self.weights[index];
            if weight.to_f64() * excess.to_f64() > 0.0 {
                let change = if weight.to_f64().abs() < excess.to_f64().abs() { weight } else { excess };
                self.weights[index] = weight - change;
                excess = excess - change;
            }
        }
    }

    /// Moves the members along `step` until one meets a bound. Returns each one's point and change, and the
    /// position of the one that was blocked.
    fn take_step(&mut self, members: &[usize], step: &[T]) -> (Vec<(usize, T)>, Option<usize>) {
        let (mut length, mut blocking) = (T::from(1.0), None);
        for (position, (&index, &change)) in members.iter().zip(step).enumerate() {
            let bound = T::from(self.variables[index].bounds[usize::from(change.to_f64() > 0.0)]);
            let distance = bound - self.weights[index];
            if distance.to_f64().abs() < (length * change).to_f64().abs() {
                (length, blocking) = (distance / change, Some((position, bound)));
            }
        }
        let mut changes = Vec::with_capacity(members.len());
        for (&index, &change) in members.iter().zip(step) {
            self.weights[index] = self.weights[index] + length * change;
            changes.push((self.variables[index].point, length * change));
        }
        if let Some((position, bound)) = blocking {
            self.weights[members[position]] = bound;
        }
        (changes, blocking.map(|(position, _)| position))
    }

    /// The variable whose gradient is furthest from `bias`, in a direction that its weight can move in, if that is
    /// further than `tolerance`.
    fn find_max_violation(&self, gradients: &[T], bias: T, tolerance: f64) -> Option<usize> {
        let (mut max_violation, mut worst) = (tolerance, None);
        for (index, &gradient) in gradients.iter().enumerate() {
            let violation = (gradient - bias).to_f64();
            let can_move = self.get_distance(index, usize::from(violation > 0.0)) > 0.0;
            if f64::from(can_move) * violation.abs() > max_violation {
                (max_violation, worst) = (violation.abs(), Some(index));
            }
        }
        worst
    }
}
