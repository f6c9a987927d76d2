//! The score of a linear model on standardized points, for comparison.

use super::Context;
use crate::Result;
use kernel_methods::learner::SvmParams;
use kernel_methods::linalg::solve_least_squares;
use kernel_methods::{Dataset, Kernel, Learner, Scheduler, Trainer};
use serde::Serialize;

/// A linear SVM with C = 1, or for regression a least-squares line. Every score is missing if it did not converge.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Baseline {
    pub accuracy: Option<f64>,
    pub holdout_accuracy: Option<f64>,
    pub rmse: Option<f64>,
    pub holdout_rmse: Option<f64>,
}

pub async fn compute(context: Context<'_>) -> Result<Baseline> {
    let dataset = context.scene.config().data.with_standardization(true).build_dataset()?;
    let baseline = if dataset.targets().is_real() {
        fit_least_squares(&dataset, context.scheduler).await?
    } else {
        fit_linear_svm(dataset, context.scheduler).await?
    };
    Ok(baseline.unwrap_or_default())
}

async fn fit_linear_svm(dataset: Dataset, scheduler: &Scheduler) -> Result<Option<Baseline>> {
    let params = Learner::Svm(SvmParams { c: 1.0 }).into();
    let model = Trainer::new(dataset.into(), Kernel::linear(0.0))?.fit(&params, scheduler).await?;
    let (accuracy, holdout_accuracy) = (model.accuracy(), model.holdout_accuracy());
    Ok(model.is_converged().then(|| Baseline { accuracy, holdout_accuracy, ..Baseline::default() }))
}

async fn fit_least_squares(dataset: &Dataset, scheduler: &Scheduler) -> Result<Option<Baseline>> {
    let (points, targets, indices) = (dataset.scaled_points(), dataset.targets(), dataset.training_indices());
    // The training points are centred, so the intercept is the mean target.
    let mean = indices.iter().map(|&index| targets.value(index)).sum::<f64>() / indices.len().max(1) as f64;
    let centered: Vec<f64> = indices.iter().map(|&index| targets.value(index) - mean).collect();
    let weights = solve_least_squares(&points.select_rows(indices), &centered, scheduler).await?;
    Ok(weights.map(|weights| {
        let predict = |row: &[f64]| mean + row.iter().zip(&weights).map(|(x, w)| x * w).sum::<f64>();
        let predictions: Vec<f64> = points.iter_rows().map(predict).collect();
        Baseline {
            rmse: targets.compute_score(&predictions, indices),
            holdout_rmse: targets.compute_score(&predictions, &dataset.holdout_indices()),
            ..Baseline::default()
        }
    }))
}
