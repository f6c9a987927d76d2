//! Which visits were mistakes, one bit each. Any earlier state follows from that without a kernel call, so
//! rewinding is exact.

use super::UpdateRules;
use crate::dataset::{Random, Stream};
use crate::error::{check_indices, check_length};
use crate::learner::Problem;
use crate::{Result, Scheduler};

/// The record of a perceptron's visits.
#[derive(Debug)]
pub struct History {
    rules: UpdateRules,
    /// The training points, in the order of an epoch that is not shuffled.
    base_order: Vec<usize>,
    point_count: usize,
    mistake_bits: Vec<u64>,
    visit_count: usize,
    /// The visit count just after the last mistake.
    last_mistake: usize,
}

/// The perceptron after some number of visits.
#[derive(Debug, Clone)]
pub struct PerceptronState {
    /// The number of visits.
    pub visit_count: usize,
    /// The updates at each point.
    pub counts: Vec<u32>,
    /// The mistakes in each epoch that has begun.
    pub mistakes: Vec<u32>,
    /// For each point, the mean of its count over the states after every visit.
    pub mean_counts: Vec<f64>,
}

impl History {
    pub(super) fn new(rules: &UpdateRules, problem: &Problem) -> Result<Self> {
        let point_count = problem.targets.len();
        let mut base_order = rules.order.as_ref().unwrap_or(&problem.indices).clone();
        check_indices("order", &base_order, point_count)?;
        // Only the problem's own points have a label.
        base_order.retain(|&point| problem.targets[point] != 0.0);
        check_length("order", base_order.len(), problem.indices.len())?;
        Ok(Self {
            rules: rules.clone(),
            base_order,
            point_count,
            mistake_bits: Vec::new(),
            visit_count: 0,
            last_mistake: 0,
        })
    }

    /// The rules of the run.
    pub fn rules(&self) -> &UpdateRules {
        &self.rules
    }

    /// The number of visits so far.
    pub fn visit_count(&self) -> usize {
        self.visit_count
    }

    /// The number of training points.
    pub fn visits_per_epoch(&self) -> usize {
        self.base_order.len()
    }

    /// The points that the epoch with this index, from 0, visits.
    pub fn compute_order(&self, epoch: usize) -> Vec<usize> {
        match self.rules.shuffle_seed {
            Some(seed) => Random::new(seed, Stream::Epoch(epoch)).shuffle(self.base_order.clone()),
            None => self.base_order.clone(),
        }
    }

    /// The remaining points of the current epoch, up to `visit_limit` visits in all.
    pub(super) fn list_next_visits(&self, visit_limit: usize) -> impl Iterator<Item = usize> + use<> {
        let (epoch, position) =
            (self.visit_count / self.visits_per_epoch(), self.visit_count % self.visits_per_epoch());
        self.compute_order(epoch).into_iter().skip(position).take(visit_limit - self.visit_count)
    }

    #[inline(always)]
    pub(super) fn record_visit(&mut self, is_mistake: bool) {
        if self.visit_count.is_multiple_of(64) {
            self.mistake_bits.push(0);
        }
        self.mistake_bits[self.visit_count / 64] |= u64::from(is_mistake) << (self.visit_count % 64);
        self.visit_count += 1;
        if is_mistake {
            self.last_mistake = self.visit_count;
        }
    }

    /// Whether the visit with this index, from 0, was a mistake.
    #[inline(always)]
    pub fn is_mistake(&self, visit: usize) -> bool {
        self.mistake_bits[visit / 64] >> (visit % 64) & 1 == 1
    }

    /// Whether a whole epoch has had no mistake.
    pub fn has_converged(&self) -> bool {
        let length = self.visits_per_epoch();
        length == 0 || self.visit_count >= self.last_mistake.next_multiple_of(length) + length
    }

    /// The state after `visit_count` visits, or after all that were made if those are fewer.
    pub async fn replay(&self, visit_count: usize, scheduler: &Scheduler) -> Result<PerceptronState> {
        let (visit_count, epoch_length) = (visit_count.min(self.visit_count), self.visits_per_epoch().max(1));
        let (mut counts, mut mean_counts) = (vec![0; self.point_count], vec![0.0; self.point_count]);
        let mut mistakes = Vec::new();
        for (epoch, first_visit) in (0..visit_count).step_by(epoch_length).enumerate() {
            let mut mistake_count = 0;
            for (visit, point) in (first_visit..visit_count).zip(self.compute_order(epoch)) {
                if self.is_mistake(visit) {
                    mistake_count += 1;
                    counts[point] += 1;
                    // This update is part of its own state and of every later one.
                    mean_counts[point] += (visit_count - visit) as f64;
                }
            }
            mistakes.push(mistake_count);
            scheduler.record_work(4 * epoch_length).await?;
        }
        mean_counts.iter_mut().for_each(|sum| *sum /= visit_count.max(1) as f64);
        Ok(PerceptronState { visit_count, counts, mistakes, mean_counts })
    }
}
