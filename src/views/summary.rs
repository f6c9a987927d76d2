//! What every panel needs to know of a model, beyond its weights.

use crate::Model;
use crate::scene::Key;
use kernel_methods::{StopReason, Submodel, Targets};
use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum LearningTask {
    Binary,
    Multiclass,
    Regression,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub task: LearningTask,

    pub feature_count: usize,
    /// 0 for regression.
    pub class_count: usize,
    pub holdout_indices: Vec<usize>,
    /// One point from each position that has more than one label.
    pub conflicts: Vec<usize>,
    /// The points that have a weight: in the binary model that `submodel` selects, or else in any of them.
    pub support_indices: Vec<usize>,
    pub support_count: usize,
    /// At each point: ±1 (0 for a tie), a class index, or the fitted value.
    pub predictions: Vec<f64>,
    /// The misclassified points, held-out ones too.
    pub mistake_indices: Vec<usize>,
    /// The perceptron's updates and visits, summed over the same binary models as `support_indices`.
    pub updates: u32,
    pub visits: usize,
    /// False if a solver ran out of iterations, so that its weights are not the optimum.
    pub is_solved: bool,
    /// Point counts by split (training, held out), true class and predicted class. The negative class is class
    /// 0, and an extra last column counts the ties. Empty for regression.
    pub confusion: [Vec<Vec<usize>>; 2],
}

impl Summary {
    pub fn from_model(model: &Model) -> Self {
        let (dataset, predictions) = (model.dataset(), model.fitted.predictions());
        let (targets, all_submodels) = (dataset.targets(), model.fitted.submodels());
        let task = match targets {
            Targets::Binary(_) => LearningTask::Binary,
            Targets::Classes(_) => LearningTask::Multiclass,
            Targets::Real(_) => LearningTask::Regression,
        };
        let submodels = if model.scene.has(Key::Submodel) {
            std::slice::from_ref(model.submodel())
        } else {
            all_submodels
        };
        let runs = submodels.iter().filter_map(|submodel| submodel.run.as_ref());
        let has_weight = |&index: &usize| submodels.iter().any(|submodel| submodel.alpha[index] != 0.0);
        let support_indices: Vec<usize> = (0..dataset.point_count()).filter(has_weight).collect();
        let is_mistake = |&index: &usize| !targets.is_real() && predictions[index] != targets.value(index);
        let is_unsolved =
            |submodel: &Submodel| submodel.run.is_none() && submodel.stop == StopReason::IterationLimit;
        Self {
            task,

            feature_count: dataset.feature_count(),
            class_count: model.scene.get_class_count(),
            holdout_indices: dataset.holdout_indices(),
            conflicts: dataset.find_conflicts(),
            support_count: support_indices.len(),
            support_indices,
            predictions: predictions.to_vec(),
            mistake_indices: (0..predictions.len()).filter(is_mistake).collect(),
            updates: runs.clone().flat_map(|run| &run.mistakes).sum(),
            visits: runs.map(|run| run.visit_count).sum(),
            is_solved: !all_submodels.iter().any(is_unsolved),
            confusion: count_confusion(model, task),
        }
    }
}

fn count_confusion(model: &Model, task: LearningTask) -> [Vec<Vec<usize>>; 2] {
    let (dataset, class_count) = (model.dataset(), model.scene.get_class_count());
    let mut counts = [(); 2].map(|()| vec![vec![0; class_count + 1]; class_count]);
    for (index, &prediction) in model.fitted.predictions().iter().enumerate() {
        let column = match task {
            LearningTask::Regression => break,
            LearningTask::Binary if prediction == 0.0 => class_count,
            LearningTask::Binary | LearningTask::Multiclass => prediction.max(0.0) as usize,
        };
        counts[usize::from(dataset.is_held_out(index))][dataset.targets().class_index(index)][column] += 1;
    }
    counts
}
