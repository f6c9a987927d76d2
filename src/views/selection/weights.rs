//! The numbers of the binary model on screen, as a homework answer gives them.

use super::get_sides;
use crate::scene::{Key, ValueType};
use crate::selection::FitStatus;
use crate::views::Context;
use crate::{Decision, Result};
use kernel_methods::dataset::Scaler;
use kernel_methods::learner::{SvmParams, SvrParams};
use kernel_methods::numeric::{DoubleDouble, max_abs};
use kernel_methods::{Kernel, Learner, StopReason};
use serde::Serialize;

const MAX_EXPANSION_TERMS: f64 = 1001.0;
/// A term that stays below this fraction of the largest |f| on the training points is rounding error.
const NEGLIGIBLE_FRACTION: f64 = 1e-9;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WeightsView {
    /// The class indices of the negative and the positive side; the negative is missing for all the rest.
    pub classes: [Option<usize>; 2],
    pub class_count: usize,
    pub feature_count: usize,
    pub is_regression: bool,
    pub is_standardized: bool,
    pub status: FitStatus,
    /// Whether each α is at least 0, and is multiplied by its label in f.
    pub has_unsigned_alpha: bool,
    /// Every training point of this model.
    pub points: Vec<WeightedPoint>,
    pub bias: f64,
    /// f = w·x + b, in the coordinates that the kernel receives; or w·φ(x) + b if `is_feature_map`.
    pub linear: Option<LinearFunction>,
    pub is_feature_map: bool,
    /// The same function in the original units, where those differ.
    pub unscaled_linear: Option<LinearFunction>,
    /// The nonzero terms of f for a polynomial kernel above degree 1, from the lowest degree up.
    pub expansion: Option<Vec<ExpansionTerm>>,
    pub weight_norm: Option<f64>,
    /// 2 / ‖w‖ for the SVM, and 2ε for the SVR.
    pub margin_width: Option<f64>,
    /// ½‖w‖² + C Σ slack, for those two learners.
    pub objective: Option<f64>,
    /// The largest C, which stands for a hard margin.
    pub hard_margin_c: f64,
    pub is_hard_margin: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WeightedPoint {
    pub index: usize,
    /// Its class index.
    pub label: usize,
    /// This model's target: ±1 or a real value.
    pub y: f64,
    pub alpha: f64,
    pub score: f64,
    /// The residual for regression; else f / ‖w‖, or f if there is no such norm.
    pub offset: f64,
    /// For the SVM and the SVR.
    pub slack: Option<f64>,
    /// Whether |α| = C.
    pub is_at_bound: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct LinearFunction {
    pub weights: Vec<f64>,
    pub bias: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ExpansionTerm {
    pub powers: Vec<u32>,
    pub coefficient: f64,
}

pub(in crate::views) async fn compute(context: Context<'_>) -> Result<WeightsView> {
    let Context { scene, model, cache, scheduler, .. } = context;
    let (dataset, submodel, decision) = (model.dataset(), model.submodel(), &model.decision);
    let learner = &scene.config().fit.learner;
    let get_target = |&index: &usize| Some((index, submodel.task.get_target(dataset.targets(), index)?));
    let (indices, targets): (Vec<usize>, Vec<f64>) =
        dataset.training_indices().iter().filter_map(get_target).unzip();
    let scores = decision.evaluate_rows(dataset.points(), &indices, scheduler).await?;
    let weight_norm =
        cache.models.get_trainer(scene.config())?.compute_weight_norm(decision, scheduler).await?;
    let nonzero_norm = weight_norm.filter(|&norm| norm > 0.0);

    let (c, margin_width) = match *learner {
        Learner::Svm(SvmParams { c }) => (Some(c), nonzero_norm.map(|norm| 2.0 / norm)),
        Learner::Svr(SvrParams { c, epsilon }) => (Some(c), Some(2.0 * epsilon)),
        Learner::Perceptron(_) | Learner::Ridge(_) | Learner::GaussianProcess(_) => (None, None),
    };
    let has_unsigned_alpha = matches!(learner, Learner::Svm(_) | Learner::Perceptron(_));
    let negligible = NEGLIGIBLE_FRACTION * max_abs(&scores);
    let snap = |value: f64| if value.abs() <= negligible { 0.0 } else { value };
    let describe_point = |((&index, y), score): ((&usize, f64), f64)| {
        let alpha = submodel.alpha[index];
        let is_at_bound = Some(alpha.abs()) == c;
        let violation = match learner {
            Learner::Svr(params) => (y - score).abs() - params.epsilon,
            _ => 1.0 - y * score,
        };
        // At the optimum only a weight at C has slack; elsewhere a violation is the solver's tolerance.
        let has_slack = is_at_bound || submodel.stop != StopReason::Converged;
        WeightedPoint {
            index,
            label: dataset.targets().class_index(index),
            y,
            alpha: if has_unsigned_alpha { alpha.abs() } else { alpha },
            score,
            offset: if scene.is_regression() { y - score } else { score / nonzero_norm.unwrap_or(1.0) },
            slack: c.map(|_| if has_slack { snap(violation).max(0.0) } else { 0.0 }),
            is_at_bound,
        }
    };
    let points: Vec<_> = indices.iter().zip(targets).zip(scores).map(describe_point).collect();
    let total_slack: f64 = points.iter().filter_map(|point| point.slack).sum();

    let (linear, expansion) = expand_decision(decision, negligible);
    let is_feature_map = matches!(decision.kernel(), Kernel::FeatureMap(_));
    let has_other_units = dataset.is_standardized() && !is_feature_map;
    let ValueType::Real(_, hard_margin_c) = Key::C.spec().value_type else {
        unreachable!("c is a real number")
    };
    Ok(WeightsView {
        classes: get_sides(submodel.task),
        class_count: scene.get_class_count(),
        feature_count: dataset.feature_count(),
        is_regression: scene.is_regression(),
        is_standardized: dataset.is_standardized(),
        status: FitStatus::new(learner, submodel.stop == StopReason::Converged),
        has_unsigned_alpha,
        points,
        bias: snap(submodel.bias),
        unscaled_linear: linear
            .as_ref()
            .filter(|_| has_other_units)
            .map(|linear| unscale(linear, dataset.scaler())),
        linear,
        is_feature_map,
        expansion,
        weight_norm,
        margin_width,
        objective: c.zip(weight_norm).map(|(c, norm)| norm * norm / 2.0 + c * total_slack),
        hard_margin_c,
        is_hard_margin: *learner == Learner::Svm(SvmParams { c: hard_margin_c }),
    })
}

/// f in explicit features, where the kernel has few enough: as a linear function, or else as a polynomial. A term
/// that never exceeds `negligible` at a support vector becomes 0.
fn expand_decision(
    decision: &Decision,
    negligible: f64,
) -> (Option<LinearFunction>, Option<Vec<ExpansionTerm>>) {
    let snap = |coefficient: f64, max_basis: f64| {
        if coefficient.abs() * max_basis <= negligible { 0.0 } else { coefficient }
    };
    match decision.kernel() {
        Kernel::Polynomial(polynomial)
            if polynomial.count_monomials(decision.feature_count()) <= MAX_EXPANSION_TERMS =>
        {
            let support = decision.support();
            let monomials = polynomial.expand::<DoubleDouble>(support, decision.weights(), decision.bias());
            let mut terms: Vec<ExpansionTerm> = (monomials.into_iter())
                .map(|monomial| {
                    let bases = support.iter_rows().map(|point| monomial.evaluate_basis(point).high.abs());
                    let max_basis = bases.reduce(f64::max).unwrap_or(1.0);
                    ExpansionTerm {
                        coefficient: snap(monomial.coefficient.high, max_basis),
                        powers: monomial.powers,
                    }
                })
                .collect();
            if polynomial.degree == 1 {
                let weights = terms[1..].iter().map(|term| term.coefficient).collect();
                return (Some(LinearFunction { weights, bias: terms[0].coefficient }), None);
            }
            terms.retain(|term| term.coefficient != 0.0);
            (None, Some(terms))
        }
        Kernel::FeatureMap(map) => {
            let mut sums = vec![(0.0, 0.0); map.labels().len()];
            for (point, weight) in decision.iter_terms() {
                for ((sum, max_basis), feature) in sums.iter_mut().zip(map.evaluate(point)) {
                    (*sum, *max_basis) = (*sum + weight * feature, feature.abs().max(*max_basis));
                }
            }
            let weights = sums.into_iter().map(|(sum, max_basis)| snap(sum, max_basis)).collect();
            (Some(LinearFunction { weights, bias: snap(decision.bias(), 1.0) }), None)
        }
        _ => (None, None),
    }
}

fn unscale(linear: &LinearFunction, scaler: &Scaler) -> LinearFunction {
    let weights: Vec<f64> =
        linear.weights.iter().zip(&scaler.deviation).map(|(w, deviation)| w / deviation).collect();
    let shift: f64 = weights.iter().zip(&scaler.mean).map(|(weight, mean)| weight * mean).sum();
    LinearFunction { weights, bias: linear.bias - shift }
}
