//! Trained models, and prediction with them.

mod decision;
mod expansion;
mod predictor;
mod score;
mod task;

pub use decision::DecisionFunction;
pub use predictor::{Predictor, TaskWeights};
pub use score::Score;
pub use task::{Multiclass, Task, TiePolicy};

use crate::learner::{PerceptronState, Posterior};
use crate::{Dataset, Error, Kernel, Matrix, Result};
use std::sync::Arc;

/// Why training stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StopReason {
    /// The perceptron made no mistake in an epoch, or a solver reached its tolerance.
    Converged,
    /// The perceptron ran out of epochs, or a solver out of iterations.
    IterationLimit,
    /// The perceptron reached `max_visits`.
    VisitLimit,
}

/// A learner's result for one task.
#[derive(Debug, Clone)]
pub struct Submodel {
    /// What it predicts.
    pub task: Task,
    /// One weight for each point of the data set, with the label's sign; 0 outside the support.
    pub alpha: Vec<f64>,
    /// The constant term.
    pub bias: f64,
    /// Why training stopped.
    pub stop: StopReason,
    /// For a perceptron, its counts and mistakes.
    pub run: Option<PerceptronState>,
    /// For a Gaussian process, what its variance needs.
    pub posterior: Option<Arc<Posterior>>,
}

impl Submodel {
    pub(crate) fn new(task: Task, alpha: Vec<f64>, bias: f64, stop: StopReason) -> Self {
        Self { task, alpha, bias, stop, run: None, posterior: None }
    }

    /// The part that prediction needs.
    pub fn weights(&self) -> TaskWeights<'_> {
        TaskWeights { task: self.task, alpha: &self.alpha, bias: self.bias }
    }
}

/// A trained model, with its prediction at every point of its data set.
#[derive(Debug, Clone)]
pub struct Model {
    pub(crate) dataset: Arc<Dataset>,
    pub(crate) submodels: Vec<Submodel>,
    pub(crate) predictor: Predictor,
    pub(crate) predictions: Vec<f64>,
}

impl Model {
    /// The model before any training: f = 0, and every prediction is 0.
    pub fn untrained(dataset: Arc<Dataset>, kernel: &Kernel) -> Result<Self> {
        let (task, zeros) =
            (Task::list(dataset.targets(), &[], Multiclass::OneVsRest)[0], vec![0.0; dataset.point_count()]);
        let submodel = Submodel::new(task, zeros.clone(), 0.0, StopReason::VisitLimit);
        let predictor = Predictor::new(kernel, &dataset, &[submodel.weights()], TiePolicy::Update)?;
        Ok(Self { dataset, submodels: vec![submodel], predictor, predictions: zeros })
    }

    /// The data set that it was trained on.
    pub fn dataset(&self) -> &Arc<Dataset> {
        &self.dataset
    }

    /// One entry for regression and binary labels, and one for each binary problem of several classes.
    pub fn submodels(&self) -> &[Submodel] {
        &self.submodels
    }

    /// The decision function of each submodel.
    pub fn decisions(&self) -> &[DecisionFunction] {
        self.predictor.decisions()
    }

    /// The part of the model that predicts.
    pub fn predictor(&self) -> &Predictor {
        &self.predictor
    }

    /// [`Self::predict`] at every point of the data set, held-out ones included.
    pub fn predictions(&self) -> &[f64] {
        &self.predictions
    }

    /// Whether every submodel converged.
    pub fn is_converged(&self) -> bool {
        self.submodels.iter().all(|submodel| submodel.stop == StopReason::Converged)
    }

    /// The accuracy, or for regression the root mean squared error, on the points at `indices`.
    pub fn compute_score(&self, indices: &[usize]) -> Option<f64> {
        self.dataset.targets().compute_score(&self.predictions, indices)
    }

    /// The fraction of the training points that are classified correctly.
    pub fn accuracy(&self) -> Option<f64> {
        self.compute_score(self.dataset.training_indices()).filter(|_| !self.dataset.targets().is_real())
    }

    /// The same for the held-out points.
    pub fn holdout_accuracy(&self) -> Option<f64> {
        self.compute_score(&self.dataset.holdout_indices()).filter(|_| !self.dataset.targets().is_real())
    }

    /// For regression, the root mean squared error on the training points.
    pub fn rmse(&self) -> Option<f64> {
        self.compute_score(self.dataset.training_indices()).filter(|_| self.dataset.targets().is_real())
    }

    /// The same for the held-out points.
    pub fn holdout_rmse(&self) -> Option<f64> {
        self.compute_score(&self.dataset.holdout_indices()).filter(|_| self.dataset.targets().is_real())
    }

    /// See [`Predictor::predict`].
    pub fn predict(&self, points: &Matrix) -> Result<Vec<f64>> {
        self.predictor.predict(points)
    }

    /// See [`Predictor::decide`].
    pub fn decide(&self, points: &Matrix) -> Result<Matrix> {
        self.predictor.decide(points)
    }

    /// A Gaussian process's variance of f at each point, without the noise. With several classes it is that of the
    /// first submodel; one against the rest, they all have the same.
    pub fn predict_variance(&self, points: &Matrix) -> Result<Vec<f64>> {
        crate::error::check_length("a point", points.column_count(), self.dataset.feature_count())?;
        let posterior = self.submodels[0].posterior.as_ref().ok_or(Error::VarianceUnavailable)?;
        posterior.compute_variances(&self.dataset.scaler().scale_points(points))
    }
}
