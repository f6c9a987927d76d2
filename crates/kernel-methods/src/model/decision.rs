//! The function that every learner produces: f(x) = Σᵢ alphaᵢ K(xᵢ, x) + bias.

use super::Score;
use super::expansion::Expansion;
use crate::dataset::Scaler;
use crate::error::{check_finite, check_length};
use crate::kernel::PackedPoints;
use crate::numeric::{DoubleDouble, ErrorBounded, Function, Lanes, Real, flat, splat};
use crate::{Dataset, Error, Kernel, Matrix, Result, Scheduler};
use std::sync::{Arc, OnceLock};

/// A score that its error bound cannot separate from 0 is a tie if the bound is at most this. A larger bound
/// comes from cancellation between large terms, and the score is computed again in extended precision.
const MAX_TIE_ERROR: f64 = 1e-6;
/// The error of a [`DoubleDouble`] sum, relative to that of the same sum in `f64`, with a safety factor.
const EXTENDED_ERROR_RATIO: f64 = 1e-14;

/// A weighted sum of kernel terms, plus a bias.
#[derive(Debug, Clone)]
pub struct DecisionFunction {
    kernel: Kernel,
    scaler: Scaler,
    /// Shared with the data set, because the 66 models of twelve classes would hold each point eleven times.
    points: Arc<Matrix>,
    /// The row of `points` for each term.
    indices: Vec<usize>,
    support: OnceLock<Matrix>,
    weights: Vec<f64>,
    bias: f64,
    /// The expanded polynomial, if it has fewer terms than the sum.
    expansion: OnceLock<Option<Expansion>>,
}

impl DecisionFunction {
    /// `support` holds the scaled point of each weight.
    ///
    /// # Panics
    /// If `support` does not have one row for each weight.
    pub fn new(kernel: Kernel, scaler: Scaler, support: Matrix, weights: Vec<f64>, bias: f64) -> Self {
        assert_eq!(support.row_count(), weights.len(), "support must have one row for each weight");
        Self::from_indices(kernel, scaler, support.into(), (0..weights.len()).collect(), weights, bias)
    }

    fn from_indices(
        kernel: Kernel,
        scaler: Scaler,
        points: Arc<Matrix>,
        indices: Vec<usize>,
        weights: Vec<f64>,
        bias: f64,
    ) -> Self {
        Self {
            kernel,
            scaler,
            points,
            indices,
            support: OnceLock::new(),
            weights,
            bias,
            expansion: OnceLock::new(),
        }
    }

    /// The function with one weight in `alpha` for each point of `dataset`.
    pub fn from_alpha(kernel: &Kernel, dataset: &Dataset, alpha: &[f64], bias: f64) -> Result<Self> {
        check_length("alpha", alpha.len(), dataset.point_count())?;
        check_finite("alpha", alpha).and(check_finite("bias", &[bias]))?;
        let nonzero: Vec<usize> = (0..alpha.len()).filter(|&index| alpha[index] != 0.0).collect();
        // Duplicate points become one term, so that opposite weights on them cancel exactly.
        let groups = dataset.scaled_points().group_duplicate_rows(&nonzero);
        let terms =
            groups.iter().map(|group| (group[0], group.iter().map(|&index| alpha[index]).sum::<f64>()));
        let (indices, weights): (Vec<usize>, Vec<f64>) = terms.filter(|&(_, weight)| weight != 0.0).unzip();
        Ok(Self::from_indices(
            kernel.clone(),
            dataset.scaler().clone(),
            dataset.share_scaled_points(),
            indices,
            weights,
            bias,
        ))
    }

    /// K.
    pub fn kernel(&self) -> &Kernel {
        &self.kernel
    }

    /// The map from the original units to those of [`Self::support`].
    pub fn scaler(&self) -> &Scaler {
        &self.scaler
    }

    /// The scaled point of each term. The first call copies them; [`Self::iter_terms`] does not.
    pub fn support(&self) -> &Matrix {
        self.support.get_or_init(|| self.points.select_rows(&self.indices))
    }

    /// The weight of each term.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The constant term.
    pub fn bias(&self) -> f64 {
        self.bias
    }

    /// The length of a point.
    pub fn feature_count(&self) -> usize {
        self.points.column_count()
    }

    /// Each term's scaled point and weight.
    pub fn iter_terms(&self) -> impl Iterator<Item = (&[f64], f64)> + Clone {
        self.indices.iter().map(|&index| self.points.row(index)).zip(self.weights.iter().copied())
    }

    /// `factor × f`.
    pub fn multiply(&self, factor: f64) -> Self {
        let weights = self.weights.iter().map(|weight| weight * factor).collect();
        Self::from_indices(
            self.kernel.clone(),
            self.scaler.clone(),
            self.points.clone(),
            self.indices.clone(),
            weights,
            self.bias * factor,
        )
    }

    /// f at a point of the plane, in the original units. A 1-D model ignores the second coordinate.
    pub fn at(&self, point: [f64; 2]) -> Result<f64> {
        Ok(self.at_all(&[point])?[0])
    }

    /// [`Self::at`] for many points, which is several times faster for each.
    pub fn at_all(&self, points: &[[f64; 2]]) -> Result<Vec<f64>> {
        match self.feature_count() {
            1 => self.evaluate(&Matrix::new(1, points.iter().map(|point| point[0]).collect())),
            _ => self.evaluate(&points.into()),
        }
    }

    /// The plain `f64` sum at each row of `points`, in the original units.
    pub fn evaluate(&self, points: &Matrix) -> Result<Vec<f64>> {
        check_length("a point", points.column_count(), self.feature_count())?;
        let scaled = self.scaler.scale_points(points);
        let mut values =
            flat(&self.evaluate_packed(&PackedPoints::new(&scaled)))[..scaled.row_count()].to_vec();
        for (value, point) in values.iter_mut().zip(scaled.iter_rows()) {
            // The scalar sum keeps subnormal numbers, and reports why a value is not finite.
            if !(1e-290..f64::INFINITY).contains(&value.abs()) {
                *value = self.evaluate_with_error(point)?.value;
            }
        }
        Ok(values)
    }

    /// [`Self::evaluate`] at the rows of `points` in `indices`, in batches between which it can be suspended.
    pub async fn evaluate_rows(
        &self,
        points: &Matrix,
        indices: &[usize],
        scheduler: &Scheduler,
    ) -> Result<Vec<f64>> {
        let mut values = Vec::with_capacity(indices.len());
        for batch in indices.chunks(64) {
            values.extend(self.evaluate(&points.select_rows(batch))?);
            scheduler.record_work(batch.len() * self.estimate_cost_ns()).await?;
        }
        Ok(values)
    }

    /// The plain sum at many scaled points. Non-finite values are passed on.
    pub fn evaluate_packed(&self, scaled_points: &PackedPoints) -> Vec<Lanes> {
        let mut sums = vec![splat(self.bias); scaled_points.group_count()];
        self.iter_terms().for_each(|(x, weight)| self.kernel.add_row(&mut sums, weight, x, scaled_points));
        sums
    }

    /// The approximate time for one point of [`Self::evaluate_packed`].
    pub fn estimate_cost_ns(&self) -> usize {
        1 + self.weights.len() * self.kernel.estimate_cost_ns(self.feature_count())
    }

    /// The plain sum at a scaled point, with its rounding error.
    pub fn evaluate_with_error(&self, scaled_point: &[f64]) -> Result<ErrorBounded> {
        let mut sum = ErrorBounded::from_literal(self.bias);
        for (x, weight) in self.iter_terms() {
            sum = sum
                + ErrorBounded::from_literal(weight) * self.kernel.evaluate_with_error(x, scaled_point)?;
        }
        if sum.value.is_finite() { Ok(sum) } else { Err(Error::Overflow) }
    }

    /// The sum at a scaled point, without the cancellation error of `f64`. It is NaN above about 10³⁰⁰.
    pub fn evaluate_extended(&self, scaled_point: &[f64]) -> f64 {
        if let Some(expansion) = self.get_expansion() {
            return expansion.evaluate(scaled_point).value;
        }
        let y = convert_point::<DoubleDouble>(scaled_point);
        let terms = self
            .iter_terms()
            .map(|(x, weight)| self.kernel.evaluate(&convert_point(x), &y) * DoubleDouble::from(weight));
        terms.fold(DoubleDouble::from(self.bias), |sum, term| sum + term).high
    }

    fn get_expansion(&self) -> Option<&Expansion> {
        self.expansion.get_or_init(|| Expansion::new(self)).as_ref()
    }

    /// The sign of f at a scaled point, or 0 for a tie: see [`Self::compute_score`].
    pub fn compute_sign(&self, scaled_point: &[f64]) -> Result<i8> {
        Ok(self.compute_score(scaled_point)?.sign())
    }

    /// f at a scaled point, with a sign that survives underflow and cancellation. Every prediction follows it.
    pub fn compute_score(&self, scaled_point: &[f64]) -> Result<Score> {
        let expanded = self.get_expansion().map(|expansion| expansion.evaluate(scaled_point));
        if let Some(sum) = expanded.filter(|sum| sum.value.abs() > 2.0 * MAX_TIE_ERROR + sum.error) {
            return Ok(sum.into());
        }
        let sum = self.evaluate_with_error(scaled_point)?;
        if sum.value.abs() < 1e-290
            && self.bias == 0.0
            && let Some(score) = self.factor_out_exponent(scaled_point)
        {
            return Ok(score);
        }
        if sum.sign() != 0 || sum.error <= MAX_TIE_ERROR {
            return Ok(sum.into());
        }
        let value = self.evaluate_extended(scaled_point);
        Ok(if value.is_finite() {
            ErrorBounded { value, error: sum.error * EXTENDED_ERROR_RATIO }
        } else {
            sum
        }
        .into())
    }

    /// The sum of an exponential kernel with its largest exponent factored out, as log-sum-exp does.
    fn factor_out_exponent(&self, scaled_point: &[f64]) -> Option<Score> {
        let y = convert_point::<ErrorBounded>(scaled_point);
        let exponents = self.iter_terms().map(|(x, _)| self.kernel.evaluate_exponent(&convert_point(x), &y));
        let exponents: Vec<ErrorBounded> = exponents.collect::<Option<_>>()?;
        let largest = *exponents.iter().max_by(|a, b| a.value.total_cmp(&b.value))?;
        let mut mantissa = ErrorBounded::default();
        for (&exponent, &weight) in exponents.iter().zip(&self.weights) {
            // The largest term is the unit, so its own error cancels.
            let difference = if exponent == largest { ErrorBounded::default() } else { exponent - largest };
            mantissa = mantissa + ErrorBounded::from_literal(weight) * difference.apply(Function::Exp);
        }
        Some(Score { mantissa, exponent: largest.value })
    }
}

fn convert_point<T: Real>(point: &[f64]) -> Vec<T> {
    point.iter().copied().map(T::from_literal).collect()
}
