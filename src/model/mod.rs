//! A scene's trained model, as plain data.

mod cache;
mod plot_space;
mod stored;

pub use cache::ModelCache;
pub(crate) use plot_space::PlotSpace;
pub use stored::restore_predictor;

use crate::scene::{Key, Scene};
use kernel_methods::{Dataset, DecisionFunction, Kernel, StopReason, Submodel, Task};
use plot_space::PlotSpaceCache;
use serde::Serialize;
use std::sync::Arc;

/// Why training stopped.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    Converged,
    /// The perceptron ran out of epochs, or a solver out of iterations.
    Epochs,
    Step,
}

impl From<StopReason> for Stop {
    fn from(reason: StopReason) -> Self {
        match reason {
            StopReason::Converged => Self::Converged,
            StopReason::IterationLimit => Self::Epochs,
            StopReason::VisitLimit => Self::Step,
        }
    }
}

/// A trained model. With more than two classes, `alpha`, `bias`, `counts`, `mistakes`, `weight_norm` and `decision`
/// are those of the binary model that the scene's `submodel` selects, or else of the first.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null, rename = "ModelResults"))]
#[serde(rename_all = "camelCase", rename = "ModelResults")]
pub struct Model {
    /// One weight for each point: 0 where it is not a support vector.
    pub alpha: Vec<f64>,
    pub bias: f64,
    /// For a perceptron, the updates at each point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Vec<u32>>,
    /// For a perceptron, the mistakes in each epoch that has begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<u32>>,
    /// `converged` only if every binary model has.
    pub stop: Stop,
    /// The fraction of the training points that are classified correctly, if there are any.
    pub accuracy: Option<f64>,
    pub holdout_accuracy: Option<f64>,
    /// For regression, the root mean squared error on the training points, if there are any.
    pub rmse: Option<f64>,
    pub holdout_rmse: Option<f64>,
    /// ‖w‖, unless K is no kernel. [`crate::fit`] computes it; [`ModelCache::fit`] does not.
    pub weight_norm: Option<f64>,
    /// With more than two classes, the binary models.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub models: Option<Vec<BinaryModel>>,
    /// The scene, with the defaults in force filled in.
    #[serde(skip)]
    pub scene: Scene,
    /// The function that it learned.
    #[serde(skip)]
    pub decision: DecisionFunction,
    /// The library's model, which predicts.
    #[serde(skip)]
    pub fitted: Arc<kernel_methods::Model>,
    #[serde(skip)]
    plot_space: PlotSpaceCache,
}

/// One of the two-class models that a model with more classes consists of.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct BinaryModel {
    /// The class for which f > 0.
    pub positive_class: usize,
    /// `None` for one class against the rest.
    pub negative_class: Option<usize>,
    pub alpha: Vec<f64>,
    pub bias: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<u32>>,
    pub stop: Stop,
}

impl BinaryModel {
    /// `None` unless `submodel` is part of a model with more than two classes.
    fn from_submodel(submodel: &Submodel) -> Option<Self> {
        let (positive_class, negative_class) = match submodel.task {
            Task::Regression | Task::Binary => return None,
            Task::OneVsRest(class) => (class, None),
            Task::OneVsOne(positive, negative) => (positive, Some(negative)),
        };
        let (counts, mistakes) = clone_run(submodel);
        let (alpha, bias, stop) = (submodel.alpha.clone(), submodel.bias, submodel.stop.into());
        Some(Self { positive_class, negative_class, alpha, bias, counts, mistakes, stop })
    }
}

fn clone_run(submodel: &Submodel) -> (Option<Vec<u32>>, Option<Vec<u32>>) {
    submodel.run.as_ref().map(|run| (run.counts.clone(), run.mistakes.clone())).unzip()
}

impl Model {
    /// `scene` must have its defaults filled in.
    fn new(scene: Scene, fitted: Arc<kernel_methods::Model>, plot_space: PlotSpaceCache) -> Self {
        let index = scene.get_submodel_index(fitted.submodels().len());
        let (submodel, stops) =
            (&fitted.submodels()[index], fitted.submodels().iter().map(|submodel| submodel.stop));
        let (counts, mistakes) = clone_run(submodel);
        let has_stop = |reason: &StopReason| stops.clone().any(|stop| stop == *reason);
        let stop = [StopReason::VisitLimit, StopReason::IterationLimit].into_iter().find(has_stop);
        Self {
            alpha: submodel.alpha.clone(),
            bias: submodel.bias,
            counts,
            mistakes,
            stop: stop.map_or(Stop::Converged, Stop::from),
            accuracy: fitted.accuracy(),
            holdout_accuracy: fitted.holdout_accuracy(),
            rmse: fitted.rmse(),
            holdout_rmse: fitted.holdout_rmse(),
            weight_norm: None,
            models: fitted.submodels().iter().map(BinaryModel::from_submodel).collect(),
            decision: fitted.decisions()[index].clone(),
            scene,
            fitted,
            plot_space,
        }
    }

    /// The same fit for a scene that has the same configuration, and perhaps another `submodel`.
    pub(crate) fn with_scene(&self, scene: &Scene) -> Self {
        Self::new(
            scene.with_defaults(|| self.scene.get_number(Key::Gamma)),
            self.fitted.clone(),
            self.plot_space.clone(),
        )
    }

    /// The points, held-out ones too, with their labels or targets.
    pub fn dataset(&self) -> &Arc<Dataset> {
        self.fitted.dataset()
    }

    pub fn kernel(&self) -> &Kernel {
        self.decision.kernel()
    }

    /// The learner's result for `decision`.
    pub fn submodel(&self) -> &Submodel {
        &self.fitted.submodels()[self.scene.get_submodel_index(self.fitted.submodels().len())]
    }

    /// The number of points with a weight: the kernel calls that each prediction costs.
    pub fn retained(&self) -> usize {
        self.fitted.predictor().support_count()
    }
}
