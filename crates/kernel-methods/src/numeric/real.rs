//! What a kernel needs of a number.
//!
//! Each kernel is written once against [`Real`], and then runs on eight numbers at a time
//! ([`Lanes`](super::Lanes)), or on a number that carries its rounding error ([`ErrorBounded`](super::ErrorBounded)).

use std::ops::{Add, Div, Mul, Neg, Sub};

/// A function of two points that is defined only for `f64`.
pub type PointFunction = dyn Fn(&[f64], &[f64]) -> f64 + Send + Sync;

/// An elementary function.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Function {
    /// eˣ.
    Exp,
    /// The natural logarithm.
    Log,
    /// The square root.
    Sqrt,
    /// The absolute value.
    Abs,
    /// The hyperbolic tangent.
    Tanh,
    /// The sine.
    Sin,
    /// The cosine.
    Cos,
}

/// The arithmetic of a kernel.
pub trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self> + Neg<Output = Self>
{
    /// A number that may be the rounded form of a decimal literal.
    fn from_literal(value: f64) -> Self;
    /// `function(self)`.
    fn apply(self, function: Function) -> Self;
    /// `self` to a real power.
    fn powf(self, exponent: Self) -> Self;
    /// The maximum. Unlike `f64::max` it propagates NaN, so that an undefined value is detected.
    fn max_propagate_nan(self, other: Self) -> Self;
    /// `function(x, y)`.
    fn call(function: &PointFunction, x: &[Self], y: &[Self]) -> Self;

    /// `self` to an integer power, by repeated squaring.
    #[inline(always)]
    fn powi(self, exponent: u32) -> Self {
        let Some(top_bit) = exponent.checked_ilog2() else { return Self::from_literal(1.0) };
        let mut result = self;
        for bit in (0..top_bit).rev() {
            result = result * result;
            if exponent >> bit & 1 == 1 {
                result = result * self;
            }
        }
        result
    }
}

/// `libm` gives the same bits on every machine and in every browser; the platform's functions do not.
impl Real for f64 {
    fn from_literal(value: f64) -> Self {
        value
    }

    fn apply(self, function: Function) -> Self {
        match function {
            Function::Exp => libm::exp(self),
            Function::Log => libm::log(self),
            Function::Sqrt => self.sqrt(),
            Function::Abs => self.abs(),
            Function::Tanh => libm::tanh(self),
            Function::Sin => libm::sin(self),
            Function::Cos => libm::cos(self),
        }
    }

    fn powf(self, exponent: Self) -> Self {
        libm::pow(self, exponent)
    }

    fn max_propagate_nan(self, other: Self) -> Self {
        if self > other || self.is_nan() { self } else { other }
    }

    fn call(function: &PointFunction, x: &[Self], y: &[Self]) -> Self {
        function(x, y)
    }
}
