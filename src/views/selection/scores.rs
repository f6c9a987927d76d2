//! The held-out scores of the binary model on screen, with their calibration.

use super::get_sides;
use crate::Result;
use crate::selection::{Calibration, FitStatus, HoldoutScores, fit_calibration};
use crate::views::Context;
use kernel_methods::StopReason;
use kernel_methods::numeric::compute_range;
use kernel_methods::selection::PlattScaling;
use serde::Serialize;

const CURVE_INTERVAL_COUNT: u32 = 200;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ScoresView {
    /// The class indices of the negative and the positive side; the negative is missing for all the rest.
    pub classes: [Option<usize>; 2],
    pub class_count: usize,
    pub status: FitStatus,
    /// For each held-out point: f, its class index, and its side.
    pub scores: Vec<f64>,
    pub labels: Vec<usize>,
    pub is_positive: Vec<bool>,
    /// Covers the scores and 0, with a margin.
    pub score_range: [f64; 2],
    /// Platt's probability at evenly spaced scores across `score_range`.
    pub probabilities: Vec<f64>,
    pub calibration: Calibration,
}

pub(in crate::views) async fn compute(context: Context<'_>) -> Result<ScoresView> {
    let Context { scene, model, scheduler, .. } = context;
    let (dataset, submodel) = (model.dataset(), model.submodel());
    let holdout = HoldoutScores::compute(dataset, submodel.task, &model.decision, scheduler).await?;
    let calibration = fit_calibration(&holdout)?;

    let (low, high) = compute_range(holdout.scores.iter().copied().chain([0.0]));
    let padding = if high > low { (high - low) / 25.0 } else { 1.0 };
    let (low, high) = (low - padding, high + padding);
    let scaling = PlattScaling { slope: calibration.slope, intercept: calibration.intercept };
    let curve_scores = (0..=CURVE_INTERVAL_COUNT)
        .map(|step| low + (high - low) * f64::from(step) / f64::from(CURVE_INTERVAL_COUNT));
    Ok(ScoresView {
        classes: get_sides(submodel.task),
        class_count: scene.get_class_count(),
        status: FitStatus::new(&scene.config().fit.learner, submodel.stop == StopReason::Converged),
        labels: holdout.indices.iter().map(|&index| dataset.targets().class_index(index)).collect(),
        scores: holdout.scores,
        is_positive: holdout.is_positive,
        score_range: [low, high],
        probabilities: curve_scores.map(|score| scaling.predict_probability(score)).collect(),
        calibration,
    })
}
