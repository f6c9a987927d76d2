//! The learners. Start with `perceptron/mod.rs`.

mod estimator;
mod evaluation;
mod margin;
mod min_norm;
mod perceptron;
mod ridge;
mod scores;
mod svm;
mod trainer;
mod warm_start;

pub use estimator::{GaussianProcess, KernelRidge, Perceptron, Svm, Svr};
pub use margin::Margin;
pub use perceptron::{History, PerceptronParams, PerceptronState, UpdateRules};
pub use ridge::{MAX_RIDGE_POINTS, Posterior, ProcessSamples, RidgeParams};
pub use svm::{SvmParams, SvrParams};
pub use trainer::Trainer;
pub(crate) use warm_start::WarmStart;

use crate::error::{check_parameter, check_positive};
use crate::{Error, Multiclass, Result, Targets, Task, TiePolicy};

/// A learning algorithm with its parameters.
#[derive(Debug, Clone, PartialEq)]
pub enum Learner {
    /// The kernel perceptron, for labels.
    Perceptron(PerceptronParams),
    /// The support vector classifier, for labels.
    Svm(SvmParams),
    /// Support vector regression, for real targets.
    Svr(SvrParams),
    /// Kernel ridge regression, for real targets or labels.
    Ridge(RidgeParams),
    /// The same mean as `Ridge`, and a variance.
    GaussianProcess(RidgeParams),
}

impl Learner {
    /// Checks the parameters, and that the learner takes this type of target.
    pub fn validate(&self, targets: &Targets) -> Result<()> {
        match self {
            Self::Perceptron(_) | Self::Svm(_) if targets.is_real() => Err(Error::LabelsRequired),
            Self::Svr(_) if !targets.is_real() => Err(Error::RealTargetsRequired),
            Self::Perceptron(params) => check_positive("epochs", params.epochs as f64),
            Self::Svm(SvmParams { c }) => check_positive("c", *c),
            Self::Svr(SvrParams { c, epsilon }) => check_positive("c", *c).and(check_parameter(
                "epsilon",
                *epsilon,
                *epsilon >= 0.0,
                "at least 0",
            )),
            Self::Ridge(params) | Self::GaussianProcess(params) => check_positive("ridge", params.ridge),
        }
    }
}

/// Everything about a fit but its data and its kernel.
#[derive(Debug, Clone, PartialEq)]
pub struct FitParams {
    /// The algorithm.
    pub learner: Learner,
    /// The reduction for more than two classes.
    pub multiclass: Multiclass,
    /// What a binary score of 0 predicts, in the perceptron's training too.
    pub tie: TiePolicy,
}

impl From<Learner> for FitParams {
    /// One against one for the SVM, as in LIBSVM, and one against the rest for every other learner.
    fn from(learner: Learner) -> Self {
        let multiclass =
            if matches!(learner, Learner::Svm(_)) { Multiclass::OneVsOne } else { Multiclass::OneVsRest };
        Self { learner, multiclass, tie: TiePolicy::default() }
    }
}

/// The training points and targets of one task.
#[derive(Debug, Clone, PartialEq)]
struct Problem {
    task: Task,
    indices: Vec<usize>,
    /// One entry for each point of the data set; 0 outside `indices`.
    targets: Vec<f64>,
}

impl Problem {
    fn new(task: Task, targets: &Targets, training_indices: &[usize]) -> Self {
        let mut problem = Self { task, indices: Vec::new(), targets: vec![0.0; targets.point_count()] };
        for &index in training_indices {
            if let Some(target) = task.get_target(targets, index) {
                problem.indices.push(index);
                problem.targets[index] = target;
            }
        }
        problem
    }
}
