//! The kernel perceptron:
//!
//! ```text
//! set every count to 0
//! for each epoch, for each point i:
//!     score = Σⱼ countⱼ yⱼ K(xⱼ, xᵢ) + b
//!     if the score misclassifies xᵢ:  countᵢ += 1,  and with a bias  b += yᵢ
//! stop after an epoch without a mistake
//! ```

mod history;
mod params;

pub use history::{History, PerceptronState};
pub use params::{PerceptronParams, UpdateRules};

use super::Problem;
use super::scores::RunningScores;
use crate::gram::KernelRowCache;
use crate::{Result, Scheduler, StopReason, Submodel, TiePolicy};

/// A run that can be suspended and continued. Its history gives the state after any visit.
#[derive(Debug)]
pub(super) struct PerceptronRun {
    pub problem: Problem,
    pub tie: TiePolicy,
    pub history: History,
    scores: RunningScores,
}

impl PerceptronRun {
    pub(super) fn new(
        rows: &KernelRowCache,
        problem: &Problem,
        rules: &UpdateRules,
        tie: TiePolicy,
    ) -> Result<Self> {
        let history = History::new(rules, problem)?;
        Ok(Self { problem: problem.clone(), tie, history, scores: RunningScores::new(rows) })
    }

    /// Continues until the run has converged, or has made `visit_limit` visits in all.
    pub(super) async fn advance(
        &mut self,
        rows: &mut KernelRowCache,
        visit_limit: usize,
        scheduler: &Scheduler,
    ) -> Result<()> {
        let Self { problem, tie, history, scores } = self;
        while history.visit_count() < visit_limit && !history.has_converged() {
            for i in history.list_next_visits(visit_limit) {
                let y = problem.targets[i];
                let is_mistake = f64::from(tie.predict_label(scores.compute_sign(rows, i)?)) != y;
                if is_mistake {
                    scores.add_weight(rows, i, y)?;
                    if history.rules().has_bias {
                        scores.bias += y;
                    }
                }
                history.record_visit(is_mistake);
                scheduler.record_work(rows.take_work_ns()).await?;
            }
            scheduler.set_progress(history.visit_count() as f64 / visit_limit as f64);
        }
        Ok(())
    }

    /// The model at the visit limit of `params`, up to which the run must have advanced.
    pub(super) async fn build_submodel(
        &self,
        params: &PerceptronParams,
        scheduler: &Scheduler,
    ) -> Result<Submodel> {
        let Self { problem, history, .. } = self;
        let state = history.replay(params.compute_visit_limit(problem.indices.len()), scheduler).await?;
        let stop = match state.visit_count {
            count if history.has_converged() && count == history.visit_count() => StopReason::Converged,
            count if count == params.epochs.saturating_mul(problem.indices.len()) => {
                StopReason::IterationLimit
            }
            _ => StopReason::VisitLimit,
        };
        let get_count =
            |i: usize| if params.is_averaged { state.mean_counts[i] } else { f64::from(state.counts[i]) };
        // Adding 0 turns −0 into 0.
        let alpha: Vec<f64> =
            problem.targets.iter().enumerate().map(|(i, y)| get_count(i) * y + 0.0).collect();
        // Each update adds its label to b, just as it does to alpha.
        let bias = if params.rules.has_bias { alpha.iter().sum::<f64>() + 0.0 } else { 0.0 };
        Ok(Submodel { run: Some(state), ..Submodel::new(problem.task, alpha, bias, stop) })
    }
}
