//! Scores on points that the model was not trained on.

use super::Folds;
use crate::learner::WarmStart;
use crate::{Dataset, Error, FitParams, Kernel, Learner, Result, Scheduler, Trainer};
use std::sync::Arc;

/// One setting of the hyperparameters.
#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    /// The kernel.
    pub kernel: Kernel,
    /// The learner.
    pub params: FitParams,
}

/// A candidate's score on each fold, after training on the other folds.
#[derive(Debug, Clone, PartialEq)]
pub struct CrossValidation {
    /// The accuracies, or for real targets the root mean squared errors.
    pub scores: Vec<f64>,
    /// Whether training converged for every fold.
    pub is_converged: bool,
}

impl CrossValidation {
    /// The unweighted mean of the scores, as in scikit-learn.
    pub fn compute_mean(&self) -> f64 {
        self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }
}

/// Cross-validates one candidate. If `dataset` is standardized, the scaler is fitted again without each fold.
pub async fn cross_validate(
    dataset: &Arc<Dataset>,
    folds: &Folds,
    candidate: &Candidate,
    scheduler: &Scheduler,
) -> Result<CrossValidation> {
    cross_validate_series(dataset, folds, &candidate.kernel, &[&candidate.params], false, scheduler)
        .await?
        .remove(0)
}

/// The outcome of each of `series` with one kernel. They share its Gram rows, and each fit starts from the one
/// before. With `stops_early`, one whose solver does not converge skips its other folds. The outer error is a
/// cancellation.
pub(super) async fn cross_validate_series(
    dataset: &Arc<Dataset>,
    folds: &Folds,
    kernel: &Kernel,
    series: &[&FitParams],
    stops_early: bool,
    scheduler: &Scheduler,
) -> Result<Vec<Result<CrossValidation>>> {
    let mut outcomes = vec![Ok(CrossValidation { scores: Vec::new(), is_converged: true }); series.len()];
    let mut trainer = match Trainer::new(dataset.clone(), kernel.clone()) {
        Ok(trainer) => trainer,
        Err(error) => return Ok(vec![Err(error); series.len()]),
    };
    for (fold, test_indices) in folds.test_indices().iter().enumerate() {
        let _subtask = scheduler.enter_subtask(fold, folds.test_indices().len());
        let split = Arc::new(Dataset::clone(dataset).with_holdout(test_indices)?);
        if dataset.is_standardized() {
            // Each fold has its own scaler, and so its own Gram matrix.
            trainer = Trainer::new(split.clone(), kernel.clone())?;
        }
        let mut warm_start = WarmStart::default();
        for (outcome, params) in outcomes.iter_mut().zip(series) {
            let Ok(validation) = outcome else { continue };
            if stops_early && !validation.is_converged && !matches!(params.learner, Learner::Perceptron(_)) {
                continue;
            }
            match trainer.fit_warm(split.training_indices(), params, &mut warm_start, scheduler).await {
                Ok(model) => {
                    validation.scores.extend(model.compute_score(test_indices));
                    validation.is_converged &= model.is_converged();
                }
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => *outcome = Err(error),
            }
        }
    }
    Ok(outcomes)
}
