//! One visit of the perceptron, worked out in full, and the run around it.

use super::Context;
use crate::{ErrorKind, Model, Result};
use kernel_methods::learner::{History, PerceptronParams};
use kernel_methods::numeric::{ErrorBounded, Real, sort_by_key};
use kernel_methods::{Kernel, Learner, Scheduler};
use serde::Serialize;

/// A vote is one term of the score. Those beyond the strongest 200 are reported as one sum.
const MAX_LISTED_VOTES: usize = 200;
const MAX_TABLE_POINTS: usize = 12;
const MAX_TABLE_ROWS: usize = 120;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Steps {
    /// The visits made so far, in the whole run, and in one epoch.
    pub step: usize,
    pub total: usize,
    pub epoch_length: usize,
    /// The mistakes in each epoch of the whole run.
    pub mistakes: Vec<u32>,
    /// The step at which the next mistake has been made.
    pub next: Option<usize>,
    /// The last visit made.
    pub visit: Option<Visit>,
    /// For small data: the training points, and the run's first visits, and the last visit of each epoch.
    pub columns: Vec<usize>,
    pub visits: Vec<Visit>,
    pub epochs: Vec<Visit>,
    /// For a linear or polynomial kernel, f expanded, highest degree first.
    pub expansion: Option<Vec<Term>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Visit {
    /// Counted from 1, as is the epoch.
    pub step: usize,
    pub epoch: usize,
    pub point: usize,
    /// The point's label in this binary model: ±1.
    pub label: f64,
    /// The strongest first.
    pub votes: Vec<Vote>,
    /// How many more votes there were, and their sum.
    pub others: (usize, f64),
    /// The bias before the visit.
    pub bias: f64,
    /// Exactly 0 for a tie.
    pub score: f64,
    pub mistake: bool,
    /// The point's count after the visit, and for small data every training point's.
    pub count: u32,
    pub counts: Vec<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Vote {
    pub point: usize,
    pub alpha: f64,
    pub k: f64,
    pub product: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Term {
    pub coefficient: f64,
    pub powers: [u32; 2],
}

pub async fn compute(context: Context<'_>) -> Result<Steps> {
    let (model, scheduler, config) = (context.model, context.scheduler, context.scene.config());
    let (Learner::Perceptron(params), Some(run)) = (&config.fit.learner, &model.submodel().run) else {
        return Err(ErrorKind::NoVisits.into());
    };
    let (step, whole_run) = (run.visit_count, PerceptronParams { max_visits: None, ..params.clone() });
    let trainer = context.cache.models.get_trainer(config)?;
    let history =
        trainer.run_perceptron(model.submodel().task, &whole_run, config.fit.tie, scheduler).await?;
    let epoch_length = history.visits_per_epoch();
    let total = history.visit_count().min(whole_run.compute_visit_limit(epoch_length));

    let order = if epoch_length <= MAX_TABLE_POINTS { history.compute_order(0) } else { Vec::new() };
    let columns = sort_by_key(order, |&index| index as f64);
    let list_visits = async |stride: usize| -> Result<Vec<Visit>> {
        let mut visits = Vec::new();
        for step in (stride..=total).step_by(stride).take(if columns.is_empty() { 0 } else { MAX_TABLE_ROWS })
        {
            visits.push(describe_visit(model, history, step, &columns, scheduler).await?);
        }
        Ok(visits)
    };
    Ok(Steps {
        mistakes: history.replay(total, scheduler).await?.mistakes,
        next: (step..total).find(|&visit| history.is_mistake(visit)).map(|visit| visit + 1),
        visit: if step > 0 {
            Some(describe_visit(model, history, step, &columns, scheduler).await?)
        } else {
            None
        },
        visits: list_visits(1).await?,
        epochs: list_visits(epoch_length.max(1)).await?,
        expansion: expand_polynomial(model),
        step,
        total,
        epoch_length,
        columns,
    })
}

/// Visit number `step`, from 1.
async fn describe_visit(
    model: &Model,
    history: &History,
    step: usize,
    columns: &[usize],
    scheduler: &Scheduler,
) -> Result<Visit> {
    let (dataset, epoch_length) = (model.dataset(), history.visits_per_epoch());
    let (epoch, mistake) = ((step - 1) / epoch_length, history.is_mistake(step - 1));
    let point = history.compute_order(epoch)[(step - 1) % epoch_length];
    let mut counts = history.replay(step - 1, scheduler).await?.counts;

    let get_label = |index| model.submodel().task.get_target(dataset.targets(), index).unwrap_or(0.0);
    let (mut votes, mut score, mut bias) = (Vec::new(), ErrorBounded::default(), 0.0);
    for (index, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
        let alpha = f64::from(count) * get_label(index);
        let k = model
            .kernel()
            .evaluate_with_error(dataset.scaled_points().row(index), dataset.scaled_points().row(point))?;
        score = score + ErrorBounded::from_literal(alpha) * k;
        bias += if history.rules().has_bias { alpha } else { 0.0 };
        // Adding 0 turns −0 into 0.
        votes.push(Vote {
            point: index,
            alpha,
            k: k.snap_to_zero(),
            product: alpha * k.snap_to_zero() + 0.0,
        });
    }
    let mut votes = sort_by_key(votes, |vote| -vote.product.abs());
    let weakest = votes.split_off(votes.len().min(MAX_LISTED_VOTES));

    counts[point] += u32::from(mistake);
    Ok(Visit {
        step,
        epoch: epoch + 1,
        point,
        label: get_label(point),
        votes,
        others: (weakest.len(), weakest.iter().map(|vote| vote.product).sum()),
        bias,
        score: (score + ErrorBounded::exact(bias)).snap_to_zero(),
        mistake,
        count: counts[point],
        counts: columns.iter().map(|&index| counts[index]).collect(),
    })
}

/// f as a polynomial in up to two features, highest degree first.
fn expand_polynomial(model: &Model) -> Option<Vec<Term>> {
    let decision = &model.decision;
    let (Kernel::Polynomial(polynomial), ..=2) = (decision.kernel(), decision.feature_count()) else {
        return None;
    };
    let monomials =
        polynomial.expand::<ErrorBounded>(decision.support(), decision.weights(), decision.bias());
    let terms: Vec<Term> = (monomials.iter())
        .map(|monomial| Term {
            coefficient: monomial.coefficient.snap_to_zero(),
            powers: [0, 1].map(|axis| monomial.power(axis)),
        })
        .filter(|term| term.coefficient != 0.0)
        .collect();
    let terms = sort_by_key(terms, |term| -f64::from(term.powers[0] + term.powers[1]));
    monomials.iter().all(|monomial| monomial.coefficient.value.is_finite()).then_some(terms)
}
