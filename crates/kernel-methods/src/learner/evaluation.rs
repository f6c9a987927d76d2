//! What is computed from a learner's weights: predictions on its data set, their reliability, and ‖w‖.

use super::scores::RunningScores;
use crate::gram::KernelRowCache;
use crate::kernel::{KernelColumns, PackedPoints};
use crate::numeric::{DoubleDouble, LANES, Lanes, add_scaled, dot, flat, max_abs, pack, splat};
use crate::{Dataset, DecisionFunction, Error, Kernel, Matrix, Predictor, Result, Scheduler, Submodel, Task};

/// The largest rounding error of the plain sum, relative to the targets, with which a model is still usable.
const MAX_RELATIVE_ROUNDING_ERROR: f64 = 0.05;
/// The number of support vectors at which that error is measured.
const CONDITIONING_SAMPLE_SIZE: usize = 16;

/// The prediction at every point of the data set, from the cached rows.
pub(super) async fn predict_dataset(
    rows: &mut KernelRowCache,
    submodels: &[Submodel],
    predictor: &Predictor,
    scheduler: &Scheduler,
) -> Result<Vec<f64>> {
    if let [submodel @ Submodel { task: Task::Regression, .. }] = submodels {
        return compute_values(rows, submodel, predictor, scheduler).await;
    }
    let dataset = rows.dataset.clone();
    let mut scores: Vec<RunningScores> = submodels.iter().map(|_| RunningScores::new(rows)).collect();
    scores.iter_mut().zip(submodels).for_each(|(scores, submodel)| scores.bias = submodel.bias);
    for point in 0..dataset.point_count() {
        for (scores, submodel) in
            scores.iter_mut().zip(submodels).filter(|(_, model)| model.alpha[point] != 0.0)
        {
            scores.add_weight(rows, point, submodel.alpha[point])?;
            scheduler.record_work(rows.take_work_ns()).await?;
        }
    }
    let (mut predictions, mut estimates) = (Vec::with_capacity(dataset.point_count()), Vec::new());
    for (index, point) in dataset.scaled_points().iter_rows().enumerate() {
        estimates.clear();
        estimates.extend(scores.iter_mut().map(|scores| scores.estimate_score(rows, index)));
        if estimates.iter().any(|estimate| estimate.sign() == 0) {
            let work_ns = 8 * predictor.decisions()[0].estimate_cost_ns();
            rows.pending_work_ns += work_ns;
            rows.extend_approximation(work_ns);
        }
        predictions.push(predictor.predict_from_estimates(point, &estimates)?);
        scheduler.record_work(rows.take_work_ns()).await?;
    }
    Ok(predictions)
}

/// Sums whole rows, because the values of a low-rank approximation depend on how far it has been extended.
async fn compute_values(
    rows: &mut KernelRowCache,
    submodel: &Submodel,
    predictor: &Predictor,
    scheduler: &Scheduler,
) -> Result<Vec<f64>> {
    let (mut sums, mut max_abs_sum) = (vec![splat(submodel.bias); rows.group_count()], 0.0);
    for (point, &alpha) in submodel.alpha.iter().enumerate().filter(|(_, alpha)| **alpha != 0.0) {
        let row = rows.get_row(point)?;
        add_scaled(&mut sums, alpha, &row.values);
        max_abs_sum += alpha.abs() * row.max_abs;
        scheduler.record_work(rows.take_work_ns()).await?;
    }
    // Where large terms cancel, the order of the sum shows in the RMSE, which must agree with `predict`.
    if f64::EPSILON * max_abs_sum > 1e-8 * max_abs(&rows.dataset.targets().to_values()) {
        return predictor.predict(rows.dataset.points());
    }
    let values = flat(&sums)[..submodel.alpha.len()].to_vec();
    if values.iter().all(|value| value.is_finite()) { Ok(values) } else { Err(Error::Overflow) }
}

/// Fails if cancellation makes the plain sum of a function that was fitted to the targets unreliable.
pub(super) fn check_conditioning(decision: &DecisionFunction, dataset: &Dataset) -> Result<()> {
    let targets = dataset.targets();
    let tolerance =
        MAX_RELATIVE_ROUNDING_ERROR * if targets.is_real() { max_abs(&targets.to_values()) } else { 1.0 };
    // Each value of these kernels is at most 1, so the weights alone bound the error.
    let weight_sum: f64 = decision.weights().iter().map(|weight| weight.abs()).sum();
    if matches!(decision.kernel(), Kernel::Rbf { .. } | Kernel::Laplacian { .. })
        && 1e-14 * weight_sum <= tolerance
    {
        return Ok(());
    }
    let stride = decision.weights().len().div_ceil(CONDITIONING_SAMPLE_SIZE).max(1);
    let values = decision.iter_terms().step_by(stride).flat_map(|(x, _)| x).copied();
    let sample = Matrix::new(decision.feature_count(), values.collect());
    let Some(first) = sample.iter_rows().next() else { return Ok(()) };
    if decision.evaluate_with_error(first)?.error <= 1e-6 * tolerance {
        return Ok(());
    }
    let values = decision.evaluate_packed(&PackedPoints::new(&sample));
    for (point, value) in sample.iter_rows().zip(flat(&values)) {
        let exact = decision.evaluate_extended(point);
        let error = (value - exact).abs();
        if error > tolerance.max(MAX_RELATIVE_ROUNDING_ERROR * exact.abs()) {
            return Err(Error::IllConditioned { error });
        }
    }
    Ok(())
}

/// √(Σᵢⱼ weightᵢ weightⱼ K(xᵢ, xⱼ)), for a positive semi-definite kernel.
pub(super) async fn compute_weight_norm(decision: &DecisionFunction, scheduler: &Scheduler) -> Result<f64> {
    let (support, weights) = (decision.support(), decision.weights());
    let squared_norm = match decision.kernel() {
        // In the explicit features, ‖w‖² is a sum of squares, with no cancellation.
        Kernel::Polynomial(polynomial)
            if polynomial.coef0 >= 0.0 && polynomial.count_monomials(support.column_count()) <= 1001.0 =>
        {
            let expansion = polynomial.expand::<DoubleDouble>(support, weights, 0.0);
            let features = polynomial.list_monomials::<f64>(support.column_count());
            let terms = expansion
                .iter()
                .rev()
                .zip(features.iter().rev())
                .filter(|(_, feature)| feature.coefficient > 0.0);
            terms
                .map(|(term, feature)| term.coefficient.high * (term.coefficient.high / feature.coefficient))
                .sum()
        }
        kernel => {
            let (columns, packed_weights) = (KernelColumns::new(kernel, support), pack(weights, 0.0));
            let mut buffers = vec![vec![Lanes::ZERO; columns.group_count()]; KernelColumns::BATCH_SIZE];
            let (points, mut sum) = (support.iter_rows().collect::<Vec<_>>(), 0.0);
            for (start, batch) in
                (0..).step_by(KernelColumns::BATCH_SIZE).zip(points.chunks(KernelColumns::BATCH_SIZE))
            {
                // K is symmetric, so the columns before the batch count twice, and those after it not at all.
                let [first, end] = [start, start + batch.len()].map(|index: usize| index.div_ceil(LANES));
                let mut rows: Vec<_> =
                    buffers.iter_mut().take(batch.len()).map(|row| &mut row[..end]).collect();
                columns.fill_rows(&mut rows, batch)?;
                for (row, weight) in rows.iter().zip(&weights[start..]) {
                    sum += weight * (dot(row, &packed_weights) + dot(&row[..first], &packed_weights));
                }
                scheduler.record_work(batch.len() * decision.estimate_cost_ns() / 2).await?;
            }
            sum
        }
    };
    if squared_norm.is_finite() { Ok(f64::max(squared_norm, 0.0).sqrt()) } else { Err(Error::Overflow) }
}
