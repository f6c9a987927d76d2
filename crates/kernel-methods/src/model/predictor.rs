//! From the scores of one or more decision functions to a label, a class or a value.

use super::{DecisionFunction, Score, Task, TiePolicy};
use crate::error::{check_finite, check_length};
use crate::kernel::KernelColumns;
use crate::numeric::{ErrorBounded, Lanes, add_scaled, flat, splat};
use crate::{Dataset, Kernel, Matrix, Result};

/// New points are scored in chunks of this many, which bounds the memory and keeps the rows in cache.
const CHUNK_SIZE: usize = 1024;

/// The weights that a learner found for one task.
#[derive(Debug, Clone, Copy)]
pub struct TaskWeights<'a> {
    /// What they predict.
    pub task: Task,
    /// One weight for each point of the data set.
    pub alpha: &'a [f64],
    /// The constant term.
    pub bias: f64,
}

/// Everything that prediction needs. It can be rebuilt from stored weights.
#[derive(Debug, Clone)]
pub struct Predictor {
    tasks: Vec<Task>,
    decisions: Vec<DecisionFunction>,
    tie: TiePolicy,
    /// The union of the support vectors, so that the decision functions share each kernel value.
    support: Matrix,
    /// For each of those rows, the index and weight of each decision function that uses it.
    support_weights: Vec<Vec<(usize, f64)>>,
}

impl Predictor {
    /// `weights` has one entry for each task of [`Task::list`].
    pub fn new(kernel: &Kernel, dataset: &Dataset, weights: &[TaskWeights], tie: TiePolicy) -> Result<Self> {
        check_length("weights", weights.len(), weights.len().max(1))?;
        let decisions =
            weights.iter().map(|w| DecisionFunction::from_alpha(kernel, dataset, w.alpha, w.bias));
        let decisions = decisions.collect::<Result<_>>()?;
        let list_weights = |point: usize| -> Vec<(usize, f64)> {
            weights.iter().map(|w| w.alpha[point]).enumerate().filter(|&(_, alpha)| alpha != 0.0).collect()
        };
        let (indices, support_weights): (Vec<usize>, _) = (0..dataset.point_count())
            .map(|point| (point, list_weights(point)))
            .filter(|(_, list)| !list.is_empty())
            .unzip();
        let support = dataset.scaled_points().select_rows(&indices);
        Ok(Self { tasks: weights.iter().map(|w| w.task).collect(), decisions, tie, support, support_weights })
    }

    /// The task of each decision function.
    pub fn tasks(&self) -> &[Task] {
        &self.tasks
    }

    /// At least one decision function.
    pub fn decisions(&self) -> &[DecisionFunction] {
        &self.decisions
    }

    /// The number of points with a nonzero weight in any decision function.
    pub fn support_count(&self) -> usize {
        self.support.row_count()
    }

    /// The plain sum of each decision function (columns) at each point (rows).
    pub fn decide(&self, points: &Matrix) -> Result<Matrix> {
        if let [decision] = &self.decisions[..] {
            return Ok(Matrix::new(1, decision.evaluate(points)?));
        }
        let mut values = Vec::new();
        self.visit_estimates(points, &mut |_, estimates| {
            values.extend(estimates.iter().map(|estimate| estimate.value));
            Ok(())
        })?;
        Ok(Matrix::new(self.decisions.len(), values))
    }

    /// The label ±1 (0 for a tie under [`TiePolicy::Update`]), class index or value at each point.
    pub fn predict(&self, points: &Matrix) -> Result<Vec<f64>> {
        if self.tasks == [Task::Regression] {
            return self.decisions[0].evaluate(points);
        }
        let mut predictions = Vec::with_capacity(points.row_count());
        self.visit_estimates(points, &mut |point, estimates| {
            predictions.push(self.predict_from_estimates(point, estimates)?);
            Ok(())
        })?;
        Ok(predictions)
    }

    /// The prediction at one scaled point, given an estimate of each decision function there. Where an estimate's
    /// error bound leaves the outcome open, [`DecisionFunction::compute_score`] decides.
    pub fn predict_from_estimates(&self, scaled_point: &[f64], estimates: &[ErrorBounded]) -> Result<f64> {
        let compute_sign = |index: usize| match estimates[index].sign() {
            0 => self.decisions[index].compute_sign(scaled_point),
            sign => Ok(sign),
        };
        match self.tasks[0] {
            Task::Regression => Ok(estimates[0].value),
            Task::Binary => Ok(self.tie.predict_label(compute_sign(0)?).into()),
            Task::OneVsRest(_) => {
                Ok(self.get_class(self.find_largest_score(scaled_point, estimates)?, 1) as f64)
            }
            Task::OneVsOne(..) => {
                let mut vote_counts = Vec::new();
                for index in 0..self.tasks.len() {
                    let class = self.get_class(index, compute_sign(index)?);
                    vote_counts.resize(vote_counts.len().max(class + 1), 0);
                    vote_counts[class] += 1;
                }
                Ok((0..vote_counts.len()).rev().max_by_key(|&class| vote_counts[class]).unwrap_or(0) as f64)
            }
        }
    }

    /// The class for which the decision function at `index` votes with a score of this sign.
    fn get_class(&self, index: usize, sign: i8) -> usize {
        match self.tasks[index] {
            Task::OneVsOne(_, negative) if sign < 0 => negative,
            Task::OneVsOne(positive, _) | Task::OneVsRest(positive) => positive,
            Task::Regression | Task::Binary => usize::from(sign > 0),
        }
    }

    fn find_largest_score(&self, scaled_point: &[f64], estimates: &[ErrorBounded]) -> Result<usize> {
        let lower_bound = estimates.iter().map(|e| e.value - e.error).fold(f64::NEG_INFINITY, f64::max);
        let is_candidate = |&index: &usize| estimates[index].value + estimates[index].error >= lower_bound;
        let candidates: Vec<usize> = (0..estimates.len()).filter(is_candidate).collect();
        if let [index] = candidates[..] {
            return Ok(index);
        }
        let mut best: Option<(usize, Score)> = None;
        for index in candidates {
            let score = self.decisions[index].compute_score(scaled_point)?;
            if best.is_none_or(|(_, best)| score.compare(best) > 0) {
                best = Some((index, score));
            }
        }
        best.map(|(index, _)| index).ok_or(crate::Error::Overflow)
    }

    /// Calls `visit` with each scaled point and the estimate of each decision function there.
    fn visit_estimates(&self, points: &Matrix, visit: &mut EstimateVisitor) -> Result<()> {
        let (first, feature_count) = (&self.decisions[0], self.support.column_count());
        check_length("a point", points.column_count(), feature_count)?;
        check_finite("a coordinate", points.as_slice())?;
        let support: Vec<&[f64]> = self.support.iter_rows().collect();
        for chunk in points.as_slice().chunks(CHUNK_SIZE * feature_count) {
            let chunk = first.scaler().scale_points(&Matrix::new(feature_count, chunk.to_vec()));
            let columns = KernelColumns::new(first.kernel(), &chunk);
            let entry_error = columns.estimate_entry_error(&self.support, &chunk);
            let relative_error = 1e-13 + f64::EPSILON * support.len() as f64;
            let mut sums: Vec<_> =
                self.decisions.iter().map(|f| vec![splat(f.bias()); columns.group_count()]).collect();
            let mut errors: Vec<f64> =
                self.decisions.iter().map(|f| relative_error * f.bias().abs()).collect();
            let mut buffer = vec![Lanes::ZERO; KernelColumns::BATCH_SIZE * columns.group_count()];
            for (xs, weights) in support
                .chunks(KernelColumns::BATCH_SIZE)
                .zip(self.support_weights.chunks(KernelColumns::BATCH_SIZE))
            {
                let mut rows: Vec<&mut [Lanes]> =
                    buffer.chunks_mut(columns.group_count()).take(xs.len()).collect();
                let maxima = columns.fill_rows(&mut rows, xs)?;
                for ((row, maximum), weights) in rows.iter().zip(maxima).zip(weights) {
                    for &(index, weight) in weights {
                        add_scaled(&mut sums[index], weight, row);
                        errors[index] += weight.abs() * (relative_error * maximum + entry_error);
                    }
                }
            }
            let mut estimates = Vec::new();
            for (index, point) in chunk.iter_rows().enumerate() {
                estimates.clear();
                estimates.extend(
                    sums.iter()
                        .zip(&errors)
                        .map(|(sum, &error)| ErrorBounded { value: flat(sum)[index], error }),
                );
                visit(point, &estimates)?;
            }
        }
        Ok(())
    }
}

type EstimateVisitor<'a> = dyn FnMut(&[f64], &[ErrorBounded]) -> Result<()> + 'a;
