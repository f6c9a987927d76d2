//! The initial weights of an SVM that follows another with a smaller C.

use crate::{Learner, Submodel, Task};

/// The last model of a series of fits on the same training points and kernel.
#[derive(Default)]
pub(crate) struct WarmStart(Option<(Learner, Vec<Submodel>)>);

impl WarmStart {
    pub(super) fn record_fit(&mut self, learner: &Learner, submodels: &[Submodel]) {
        self.0 = Some((learner.clone(), submodels.to_vec()));
    }

    /// Feasible weights near the optimum of `learner` on `task`, if the last fit gives any.
    pub(super) fn predict_alpha(&self, learner: &Learner, task: Task) -> Option<Vec<f64>> {
        let get_c = |learner: &Learner| match learner {
            Learner::Svm(params) => Some(params.c),
            Learner::Svr(params) => Some(params.c),
            _ => None,
        };
        let (previous, submodels) = self.0.as_ref()?;
        let (previous_c, c) = (get_c(previous)?, get_c(learner)?);
        let alpha = &submodels.iter().find(|submodel| submodel.task == task)?.alpha;
        // If no weight is at its bound, a larger C has the same optimum.
        if c >= previous_c && alpha.iter().all(|weight| weight.abs() < previous_c) {
            return Some(alpha.clone());
        }
        // Dividing first maps a weight at its bound exactly to the new bound.
        Some(alpha.iter().map(|weight| weight / previous_c * c).collect())
    }
}
