//! The model at one point: its value, and the terms that contribute most to it.

use super::surface::select_submodel;
use crate::Result;
use crate::scene::Scene;
use kernel_methods::numeric::argsort;
use kernel_methods::{Matrix, Model, Scheduler};
use serde::Serialize;

const MAX_VOTE_COUNT: usize = 12;
/// A term below this fraction of the largest is left out.
const MIN_VOTE_RATIO: f64 = 0.02;

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// 0 if it underflows, or is within its rounding error.
    pub f: f64,
    /// The sign of the exact sum; 0 for a tie.
    pub sign: i8,
    /// For a Gaussian process, the standard deviation of f.
    pub deviation: Option<f64>,
    /// Where all the classes are shown, in place of the other fields.
    pub predicted_class: Option<usize>,
    /// From the strongest down.
    pub votes: Vec<ReadingVote>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ReadingVote {
    pub point: usize,
    /// Its term, divided by the largest magnitude of any term.
    pub strength: f64,
}

impl Reading {
    /// At a position on the main plot.
    pub fn at_position(scene: &Scene, model: &crate::Model, position: [f64; 2]) -> Result<Self> {
        let space = Scheduler::block_on(async |scheduler| model.get_plot_space(scene, scheduler).await)?;
        Self::new(scene, &model.fitted, &space.to_scaled_point(model.dataset(), position))
    }

    /// At the data point `index`, which need not lie on the plot's plane; `None` if there is no such point.
    pub fn at_point(scene: &Scene, model: &crate::Model, index: usize) -> Result<Option<Self>> {
        let point = model.dataset().scaled_points().iter_rows().nth(index);
        point.map(|point| Self::new(scene, &model.fitted, point)).transpose()
    }

    fn new(scene: &Scene, model: &Model, scaled_point: &[f64]) -> Result<Self> {
        let Some(index) = select_submodel(scene, model) else {
            let estimates =
                model.decisions().iter().map(|function| function.evaluate_with_error(scaled_point));
            let estimates = estimates.collect::<kernel_methods::Result<Vec<_>>>()?;
            let class = model.predictor().predict_from_estimates(scaled_point, &estimates)?;
            return Ok(Self { predicted_class: Some(class as usize), ..Self::default() });
        };
        let score = model.decisions()[index].compute_score(scaled_point)?;
        let posterior = model.submodels()[index].posterior.as_ref();
        let variances = posterior.map(|posterior| {
            posterior.compute_variances(&Matrix::new(scaled_point.len(), scaled_point.to_vec()))
        });
        Ok(Self {
            f: score.mantissa.snap_to_zero() * libm::exp(score.exponent),
            sign: score.sign(),
            deviation: variances.transpose()?.map(|variances| variances[0].sqrt()),
            predicted_class: None,
            votes: list_votes(model, index, scaled_point),
        })
    }
}

fn list_votes(model: &Model, submodel: usize, scaled_point: &[f64]) -> Vec<ReadingVote> {
    let (kernel, alpha) = (model.decisions()[submodel].kernel(), &model.submodels()[submodel].alpha);
    let points: Vec<usize> = (0..alpha.len()).filter(|&point| alpha[point] != 0.0).collect();
    // Each term's sign and logarithm, so that terms can be compared where they underflow.
    let evaluate_term = |&point: &usize| {
        let support_vector = model.dataset().scaled_points().row(point);
        let (factor, exponent) = match kernel.evaluate_exponent(support_vector, scaled_point) {
            Some(exponent) => (alpha[point], exponent),
            None => (alpha[point] * kernel.evaluate(support_vector, scaled_point), 0.0),
        };
        (factor.signum(), libm::log(factor.abs()) + exponent)
    };
    let (signs, logs): (Vec<f64>, Vec<f64>) = points.iter().map(evaluate_term).unzip();
    let order = argsort(&logs);
    let max_log = order.last().map_or(0.0, |&index| logs[index]);
    let votes = order.iter().rev().map(|&index| ReadingVote {
        point: points[index],
        strength: signs[index] * libm::exp(logs[index] - max_log),
    });
    votes.take(MAX_VOTE_COUNT).take_while(|vote| vote.strength.abs() >= MIN_VOTE_RATIO).collect()
}
