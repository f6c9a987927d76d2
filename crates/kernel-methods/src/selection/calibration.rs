//! From scores to probabilities: Platt (1999), "Probabilistic outputs for support vector machines".

use super::roc::count_classes;
use crate::Result;
use crate::numeric::max_abs;

const MAX_ITERATIONS: usize = 100;
/// Keeps the Hessian regular when all the scores are equal.
const HESSIAN_DAMPING: f64 = 1e-12;

/// P(+1 | f) = 1 / (1 + exp(−(slope · f + intercept))).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlattScaling {
    /// The rise in the log-odds for each unit of f.
    pub slope: f64,
    /// The log-odds at f = 0.
    pub intercept: f64,
}

/// The points whose predicted probability falls in one interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ReliabilityBin {
    /// The number of points, which is at least 1.
    pub point_count: usize,
    /// The mean of their predicted probabilities.
    pub mean_probability: f64,
    /// The fraction of them that are positive.
    pub positive_fraction: f64,
}

impl PlattScaling {
    /// Minimizes the cross-entropy by Newton's method. The targets are Platt's, (N₊ + 1) / (N₊ + 2) and
    /// 1 / (N₋ + 2) in place of 1 and 0, so the slope is finite even where the scores separate the classes.
    pub fn fit(scores: &[f64], is_positive: &[bool]) -> Result<Self> {
        let [negative_count, positive_count] = count_classes(scores, is_positive)?;
        let targets = [1.0 / (negative_count + 2.0), (positive_count + 1.0) / (positive_count + 2.0)];
        // Newton's method runs on scores within ±1, because f can have any scale.
        let center = scores.iter().sum::<f64>() / scores.len() as f64;
        let deviations: Vec<f64> = scores.iter().map(|score| score - center).collect();
        let scale = Some(max_abs(&deviations)).filter(|scale| scale.is_normal()).unwrap_or(1.0);
        let get_sample = |index: usize| (deviations[index] / scale, targets[usize::from(is_positive[index])]);
        let compute_loss = |[slope, intercept]: [f64; 2]| -> f64 {
            let logits = (0..scores.len()).map(get_sample).map(|(x, target)| (slope * x + intercept, target));
            logits.map(|(logit, target)| compute_softplus(logit) - target * logit).sum()
        };

        let [mut slope, mut intercept] = [0.0; 2];
        for _ in 0..MAX_ITERATIONS {
            // The gradient (g0, g1) and the Hessian h, by the slope and by the intercept.
            let [mut g0, mut g1, mut h00, mut h01, mut h11] =
                [0.0, 0.0, HESSIAN_DAMPING, 0.0, HESSIAN_DAMPING];
            for (x, target) in (0..scores.len()).map(get_sample) {
                let probability = compute_sigmoid(slope * x + intercept);
                let (residual, variance) = (probability - target, probability * (1.0 - probability));
                [g0, g1] = [g0 + residual * x, g1 + residual];
                [h00, h01, h11] = [h00 + variance * x * x, h01 + variance * x, h11 + variance];
            }
            let (determinant, loss) = (h00 * h11 - h01 * h01, compute_loss([slope, intercept]));
            let mut candidates = (0..40).map(|halving_count| {
                let length = 1.0 / (determinant * (1u64 << halving_count) as f64);
                [slope - length * (h11 * g0 - h01 * g1), intercept - length * (h00 * g1 - h01 * g0)]
            });
            let Some(improved) = candidates.find(|&candidate| compute_loss(candidate) < loss) else { break };
            [slope, intercept] = improved;
        }
        Ok(Self { slope: slope / scale, intercept: intercept - slope / scale * center })
    }

    /// The probability of the positive class at this score.
    pub fn predict_probability(&self, score: f64) -> f64 {
        compute_sigmoid(self.slope * score + self.intercept)
    }

    /// The reliability diagram over `bin_count` equal intervals of probability, without the empty ones.
    pub fn compute_reliability(
        &self,
        scores: &[f64],
        is_positive: &[bool],
        bin_count: std::num::NonZeroUsize,
    ) -> Vec<ReliabilityBin> {
        let mut totals = vec![(0, 0.0, 0.0); bin_count.get()];
        for (&score, &is_positive) in scores.iter().zip(is_positive) {
            let probability = self.predict_probability(score);
            let index = ((probability * bin_count.get() as f64) as usize).min(bin_count.get() - 1);
            let (count, probabilities, positives) = totals[index];
            totals[index] = (count + 1, probabilities + probability, positives + f64::from(is_positive));
        }
        let occupied = totals.into_iter().filter(|total| total.0 > 0);
        let bins = occupied.map(|(point_count, probabilities, positives)| ReliabilityBin {
            point_count,
            mean_probability: probabilities / point_count as f64,
            positive_fraction: positives / point_count as f64,
        });
        bins.collect()
    }
}

fn compute_sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}

/// log(1 + exp(logit)), without overflow.
fn compute_softplus(logit: f64) -> f64 {
    logit.max(0.0) + libm::log1p(libm::exp(-logit.abs()))
}
