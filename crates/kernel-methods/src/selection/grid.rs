//! Cross-validation of many candidates.

use super::cross_validation::cross_validate_series;
use super::{Candidate, CrossValidation, Folds};
use crate::{Dataset, Learner, Result, Scheduler, Targets};
use std::sync::Arc;

/// Means that differ by less than this fraction are tied: only the order of their sums differs.
const RELATIVE_TIE_TOLERANCE: f64 = 1e-12;

/// A search that can be cancelled and continued. It is fastest where candidates with the same kernel are listed
/// by rising C.
#[derive(Debug)]
pub struct GridSearch {
    dataset: Arc<Dataset>,
    folds: Folds,
    candidates: Vec<Candidate>,
    outcomes: Vec<Option<Result<CrossValidation>>>,
}

impl GridSearch {
    /// A search in which no candidate has been evaluated.
    pub fn new(dataset: Arc<Dataset>, folds: Folds, candidates: Vec<Candidate>) -> Self {
        Self { dataset, folds, outcomes: vec![None; candidates.len()], candidates }
    }

    /// Evaluates every remaining candidate. It fails only if it is cancelled.
    pub async fn run(&mut self, scheduler: &Scheduler) -> Result<()> {
        while !self.is_finished() {
            self.run_next_kernel(scheduler).await?;
        }
        Ok(())
    }

    /// Evaluates the first remaining candidate, with all the others that have its kernel.
    pub async fn run_next_kernel(&mut self, scheduler: &Scheduler) -> Result<()> {
        let Some(first) = self.outcomes.iter().position(Option::is_none) else { return Ok(()) };
        let kernel = &self.candidates[first].kernel;
        let indices: Vec<usize> = (first..self.candidates.len())
            .filter(|&index| self.candidates[index].kernel == *kernel)
            .collect();
        let series: Vec<_> = indices.iter().map(|&index| &self.candidates[index].params).collect();
        let outcomes =
            cross_validate_series(&self.dataset, &self.folds, kernel, &series, true, scheduler).await?;
        indices.into_iter().zip(outcomes).for_each(|(index, outcome)| self.outcomes[index] = Some(outcome));
        Ok(())
    }

    /// The folds of every candidate.
    pub fn folds(&self) -> &Folds {
        &self.folds
    }

    /// Whether every candidate has an outcome.
    pub fn is_finished(&self) -> bool {
        self.outcomes.iter().all(Option::is_some)
    }

    /// Each candidate's scores, or why it cannot be trained; `None` until it is evaluated. The scores
    /// end at the first fold in which a solver does not converge.
    pub fn outcomes(&self) -> &[Option<Result<CrossValidation>>] {
        &self.outcomes
    }

    /// A candidate's mean score, unless it failed or its solver did not converge. A perceptron's epoch limit is one
    /// of its hyperparameters, so it always has a score.
    pub fn compute_mean(&self, index: usize) -> Option<f64> {
        let validation = self.outcomes[index].as_ref()?.as_ref().ok()?;
        let is_perceptron = matches!(self.candidates[index].params.learner, Learner::Perceptron(_));
        (validation.is_converged || is_perceptron).then(|| validation.compute_mean())
    }

    /// The index of the best [`Self::compute_mean`] so far.
    pub fn find_best(&self) -> Option<usize> {
        find_best_score(
            (0..self.candidates.len()).map(|index| self.compute_mean(index)),
            self.dataset.targets(),
        )
    }
}

/// The index of the highest accuracy, or for real `targets` of the lowest error. The first wins a tie.
pub fn find_best_score(scores: impl IntoIterator<Item = Option<f64>>, targets: &Targets) -> Option<usize> {
    let sign = if targets.is_real() { -1.0 } else { 1.0 };
    let merits = scores.into_iter().enumerate().filter_map(|(index, score)| Some((index, sign * score?)));
    let best =
        merits.reduce(
            |best, next| if next.1 - best.1 > RELATIVE_TIE_TOLERANCE * best.1.abs() { next } else { best },
        );
    best.map(|(index, _)| index)
}
