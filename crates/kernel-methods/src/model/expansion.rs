//! A polynomial decision function, multiplied out in extended precision.

use super::DecisionFunction;
use crate::Kernel;
use crate::kernel::{Monomial, Polynomial};
use crate::numeric::{DoubleDouble, ErrorBounded, Real};

const MAX_MONOMIAL_COUNT: usize = 256;

#[derive(Debug, Clone)]
pub(super) struct Expansion {
    monomials: Vec<Monomial<DoubleDouble>>,
    polynomial: Polynomial,
    /// Of the support vectors.
    max_norm: f64,
    /// The rounding error, over the largest kernel value.
    error_factor: f64,
}

impl Expansion {
    /// `None` unless `decision` is a polynomial with fewer monomials than terms.
    pub(super) fn new(decision: &DecisionFunction) -> Option<Self> {
        let (&Kernel::Polynomial(polynomial), weights) = (decision.kernel(), decision.weights()) else {
            return None;
        };
        let l1_norm = weights.iter().map(|weight| weight.abs()).sum::<f64>() + decision.bias().abs();
        (polynomial.count_monomials(decision.feature_count()) <= weights.len().min(MAX_MONOMIAL_COUNT) as f64)
            .then(|| Self {
                monomials: polynomial.expand(decision.support(), weights, decision.bias()),
                polynomial,
                max_norm: decision.iter_terms().map(|(x, _)| compute_norm(x)).fold(0.0, f64::max),
                error_factor: l1_norm
                    * (weights.len() + 4 * MAX_MONOMIAL_COUNT) as f64
                    * f64::EPSILON
                    * f64::EPSILON,
            })
    }

    pub(super) fn evaluate(&self, point: &[f64]) -> ErrorBounded {
        let terms =
            self.monomials.iter().map(|monomial| monomial.coefficient * monomial.evaluate_basis(point));
        let value = terms.fold(DoubleDouble::default(), |sum, term| sum + term).high;
        let Polynomial { gamma, degree, coef0 } = self.polynomial;
        let max_kernel_value = Real::powi(gamma * self.max_norm * compute_norm(point) + coef0.abs(), degree);
        ErrorBounded {
            value,
            error: self.error_factor * max_kernel_value.max(1.0) + f64::EPSILON * value.abs(),
        }
    }
}

fn compute_norm(point: &[f64]) -> f64 {
    point.iter().map(|value| value * value).sum::<f64>().sqrt()
}
