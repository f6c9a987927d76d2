//! Kernels: K(x, y), a similarity that equals a dot product in some feature space.

mod columns;
mod formula;
mod packed;
mod polynomial;

pub use columns::KernelColumns;
pub use formula::{FeatureMap, Formula, FormulaError, FormulaErrorKind, Symbols};
pub use packed::PackedPoints;
pub use polynomial::{Monomial, Polynomial};

use crate::error::{check_finite, check_positive};
use crate::numeric::Function::{Abs, Exp, Sqrt, Tanh};
use crate::numeric::{ErrorBounded, Lanes, PointFunction, Real, splat};
use crate::{Error, Result};
use std::sync::Arc;

/// A function of two points. Not every variant is positive semi-definite: the perceptron accepts any, and the
/// other learners test theirs.
///
/// ```
/// use kernel_methods::Kernel;
///
/// assert_eq!(Kernel::linear(1.0).evaluate(&[1.0, 2.0], &[3.0, 4.0]), 12.0);
/// let intersection = Kernel::custom(|x, y| x.iter().zip(y).map(|(a, b)| a.min(*b)).sum());
/// assert_eq!(intersection.evaluate(&[1.0, 5.0], &[3.0, 4.0]), 5.0);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub enum Kernel {
    /// (γ x·y + coef0)^degree, the linear kernel included.
    Polynomial(Polynomial),
    /// exp(−γ ‖x − y‖²).
    Rbf {
        /// γ, above 0.
        gamma: f64,
    },
    /// exp(−γ ‖x − y‖₁).
    Laplacian {
        /// γ, above 0.
        gamma: f64,
    },
    /// tanh(γ x·y + coef0), which is not positive semi-definite.
    Sigmoid {
        /// γ, above 0.
        gamma: f64,
        /// The offset.
        coef0: f64,
    },
    /// ‖x − y‖, which is not positive semi-definite.
    Distance,
    /// A parsed formula in x and y.
    Formula(Arc<Formula>),
    /// φ(x)·φ(y) for a parsed φ.
    FeatureMap(Arc<FeatureMap>),
    /// A Rust function: see [`Kernel::custom`].
    Custom(CustomKernel),
}

/// A caller's own kernel function. Only its clones equal it.
#[derive(Clone)]
pub struct CustomKernel(Arc<PointFunction>);

impl PartialEq for CustomKernel {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for CustomKernel {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("CustomKernel")
    }
}

impl Kernel {
    /// x·y + coef0.
    pub fn linear(coef0: f64) -> Self {
        Self::Polynomial(Polynomial { gamma: 1.0, degree: 1, coef0 })
    }

    /// A kernel that calls `function` for each pair of points.
    pub fn custom(function: impl Fn(&[f64], &[f64]) -> f64 + Send + Sync + 'static) -> Self {
        Self::Custom(CustomKernel(Arc::new(function)))
    }

    /// Checks the hyperparameters.
    pub fn validate(&self) -> Result<()> {
        match *self {
            Self::Polynomial(Polynomial { gamma, coef0, .. }) | Self::Sigmoid { gamma, coef0 } => {
                check_positive("gamma", gamma).and(check_finite("coef0", &[coef0]))
            }
            Self::Rbf { gamma } | Self::Laplacian { gamma } => check_positive("gamma", gamma),
            Self::Distance | Self::Formula(_) | Self::FeatureMap(_) | Self::Custom(_) => Ok(()),
        }
    }

    /// K(x, y), for two points of the same length.
    #[inline(always)]
    pub fn evaluate<T: Real>(&self, x: &[T], y: &[T]) -> T {
        match self {
            Self::Polynomial(_) | Self::Sigmoid { .. } => self.apply_profile(inner_product(x, y)),
            Self::Rbf { .. } | Self::Distance => self.apply_profile(squared_distance(x, y)),
            Self::Laplacian { .. } => self.apply_profile(manhattan_distance(x, y)),
            Self::Formula(formula) => formula.evaluate(x, y),
            Self::FeatureMap(map) => map.evaluate_kernel(x, y),
            Self::Custom(function) => T::call(&*function.0, x, y),
        }
    }

    /// A built-in kernel's value, from the inner product or distance that [`Self::evaluate`] uses.
    #[inline(always)]
    fn apply_profile<T: Real>(&self, argument: T) -> T {
        let literal = T::from_literal;
        match *self {
            Self::Polynomial(Polynomial { gamma, degree, coef0 }) => {
                (literal(gamma) * argument + literal(coef0)).powi(degree)
            }
            Self::Sigmoid { gamma, coef0 } => (literal(gamma) * argument + literal(coef0)).apply(Tanh),
            Self::Rbf { gamma } | Self::Laplacian { gamma } => (literal(-gamma) * argument).apply(Exp),
            Self::Distance => argument.apply(Sqrt),
            Self::Formula(_) | Self::FeatureMap(_) | Self::Custom(_) => argument,
        }
    }

    /// ln K(x, y) for the RBF and Laplacian kernels, which stays representable where K underflows.
    pub fn evaluate_exponent<T: Real>(&self, x: &[T], y: &[T]) -> Option<T> {
        match *self {
            Self::Rbf { gamma } => Some(T::from_literal(-gamma) * squared_distance(x, y)),
            Self::Laplacian { gamma } => Some(T::from_literal(-gamma) * manhattan_distance(x, y)),
            _ => None,
        }
    }

    /// K(x, y) with its rounding error, that of decimal coordinates included. A non-finite value is an error.
    pub fn evaluate_with_error(&self, x: &[f64], y: &[f64]) -> Result<ErrorBounded> {
        let literal = ErrorBounded::from_literal;
        if let (&[x1, x2], &[y1, y2]) = (x, y) {
            return self.evaluate_bounded(&[x1, x2].map(literal), &[y1, y2].map(literal));
        }
        let [x, y] = [x, y].map(|point| point.iter().copied().map(literal).collect::<Vec<_>>());
        self.evaluate_bounded(&x, &y)
    }

    /// K(x, y) for coordinates with their own error bounds. A non-finite value is an error.
    #[inline(never)]
    pub fn evaluate_bounded(&self, x: &[ErrorBounded], y: &[ErrorBounded]) -> Result<ErrorBounded> {
        let result = self.evaluate(x, y);
        if result.value.is_finite() {
            return Ok(result);
        }
        let [x, y] = [x, y].map(|point| point.iter().map(|coordinate| coordinate.value).collect());
        Err(Error::NonFiniteKernel { x, y })
    }

    /// `sum += weight × K(x, y)` for each y in `points`. Non-finite values are passed on.
    #[inline(never)]
    pub fn add_row(&self, sum: &mut [Lanes], weight: f64, x: &[f64], points: &PackedPoints) {
        let weight = splat(weight);
        if let &[x1, x2] = x {
            // With a known length the compiler keeps both points in registers.
            let x = [splat(x1), splat(x2)];
            for (sum, y) in sum.iter_mut().zip(points.as_lanes().as_chunks::<2>().0) {
                *sum += weight * self.evaluate(&x, y);
            }
        } else {
            let x: Vec<Lanes> = x.iter().copied().map(splat).collect();
            for (sum, y) in sum.iter_mut().zip(points.iter_groups()) {
                *sum += weight * self.evaluate(&x, y);
            }
        }
    }

    /// Whether a theorem guarantees that every Gram matrix is positive semi-definite.
    pub fn is_known_psd(&self) -> bool {
        match self {
            Self::Polynomial(polynomial) => polynomial.coef0 >= 0.0,
            Self::Rbf { .. } | Self::Laplacian { .. } | Self::FeatureMap(_) => true,
            Self::Sigmoid { .. } | Self::Distance | Self::Formula(_) | Self::Custom(_) => false,
        }
    }

    /// The approximate time for one value of [`Self::add_row`].
    pub fn estimate_cost_ns(&self, feature_count: usize) -> usize {
        let vector_cost = feature_count / 3;
        match self {
            Self::Polynomial(_) | Self::Distance => 1 + vector_cost,
            Self::Rbf { .. } | Self::Laplacian { .. } | Self::Sigmoid { .. } => 4 + vector_cost,
            Self::Formula(formula) => 3 + formula.token_count() / 4 + 4 * vector_cost,
            Self::FeatureMap(map) => 3 + map.token_count() / 2 + 4 * vector_cost,
            Self::Custom(_) => 50 + 4 * vector_cost,
        }
    }
}

/// Σₖ term(xₖ, yₖ), from the first feature to the last.
#[inline(always)]
fn sum_over_features<T: Real>(x: &[T], y: &[T], term: impl Fn(T, T) -> T) -> T {
    if let (&[x1, x2], &[y1, y2]) = (x, y) {
        return term(x1, y1) + term(x2, y2);
    }
    let mut sum = term(x[0], y[0]);
    for (&x, &y) in x[1..].iter().zip(&y[1..]) {
        sum = sum + term(x, y);
    }
    sum
}

#[inline(always)]
fn inner_product<T: Real>(x: &[T], y: &[T]) -> T {
    sum_over_features(
        x,
        y,
        #[inline(always)]
        |x, y| x * y,
    )
}

#[inline(always)]
fn squared_distance<T: Real>(x: &[T], y: &[T]) -> T {
    sum_over_features(
        x,
        y,
        #[inline(always)]
        |x, y| (x - y) * (x - y),
    )
}

#[inline(always)]
fn manhattan_distance<T: Real>(x: &[T], y: &[T]) -> T {
    sum_over_features(
        x,
        y,
        #[inline(always)]
        |x, y| (x - y).apply(Abs),
    )
}
