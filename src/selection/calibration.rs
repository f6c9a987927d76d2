//! The ROC curve and Platt's calibration, on the held-out points.

use crate::error::EvaluationError;
use crate::{Result, Scene};
use kernel_methods::selection::{PlattScaling, RocCurve};
use kernel_methods::{Dataset, DecisionFunction, Predictor, Scheduler, Task};
use serde::Serialize;
use std::num::NonZeroUsize;

const RELIABILITY_BIN_COUNT: NonZeroUsize = NonZeroUsize::new(5).unwrap();

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Calibration {
    /// The area under the ROC curve.
    pub auc: f64,
    /// From (0, 0) to (1, 1), with a point [false positive rate, true positive rate] for each distinct score.
    pub roc: Vec<[f64; 2]>,
    /// The distinct scores in descending order. At `roc[i + 1]`, scores of at least `thresholds[i]` are positive.
    pub thresholds: Vec<f64>,
    /// P(+1) = 1 / (1 + exp(−(slope f + intercept))).
    pub slope: f64,
    pub intercept: f64,
    /// The points in each fifth of the range of P(+1) that has any.
    pub reliability: Vec<ReliabilityBin>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReliabilityBin {
    pub point_count: usize,
    pub mean_probability: f64,
    pub positive_fraction: f64,
}

/// The held-out points of one binary task, with their scores.
pub(crate) struct HoldoutScores {
    pub indices: Vec<usize>,
    pub scores: Vec<f64>,
    pub is_positive: Vec<bool>,
}

impl HoldoutScores {
    pub(crate) async fn compute(
        dataset: &Dataset,
        task: Task,
        decision: &DecisionFunction,
        scheduler: &Scheduler,
    ) -> Result<Self> {
        let mut indices = dataset.holdout_indices();
        if task == Task::Regression {
            return Err(EvaluationError::NotBinary { class_count: 0 }.into());
        } else if indices.is_empty() {
            return Err(EvaluationError::NoHoldout.into());
        }
        let get_label = |index: usize| task.get_target(dataset.targets(), index);
        indices.retain(|&index| get_label(index).is_some());
        let is_positive = indices.iter().map(|&index| get_label(index) == Some(1.0)).collect();
        let scores = decision.evaluate_rows(dataset.points(), &indices, scheduler).await?;
        Ok(Self { indices, scores, is_positive })
    }
}

/// The calibration of `predictor`, a two-class model of the scene's points.
pub fn compute_calibration(scene: &Scene, predictor: &Predictor) -> Result<Calibration> {
    if scene.get_class_count() != 2 {
        return Err(EvaluationError::NotBinary { class_count: scene.get_class_count() }.into());
    }
    let (dataset, decision) = (scene.config().data.build_dataset()?, &predictor.decisions()[0]);
    let scores = Scheduler::block_on(async |scheduler| {
        HoldoutScores::compute(&dataset, Task::Binary, decision, scheduler).await
    })?;
    fit_calibration(&scores)
}

pub(crate) fn fit_calibration(
    HoldoutScores { scores, is_positive, .. }: &HoldoutScores,
) -> Result<Calibration> {
    let (curve, scaling) = (RocCurve::new(scores, is_positive)?, PlattScaling::fit(scores, is_positive)?);
    let bins = scaling.compute_reliability(scores, is_positive, RELIABILITY_BIN_COUNT).into_iter();
    let reliability = bins.map(|bin| ReliabilityBin {
        point_count: bin.point_count,
        mean_probability: bin.mean_probability,
        positive_fraction: bin.positive_fraction,
    });
    Ok(Calibration {
        auc: curve.compute_area(),
        roc: curve
            .points()
            .iter()
            .map(|point| [point.false_positive_rate, point.true_positive_rate])
            .collect(),
        thresholds: curve.points()[1..].iter().map(|point| point.threshold).collect(),
        slope: scaling.slope,
        intercept: scaling.intercept,
        reliability: reliability.collect(),
    })
}
