//! A number with a bound on its accumulated rounding error.
//!
//! This is running error analysis (Higham, *Accuracy and Stability of Numerical Algorithms*, §3.3).
//! It is how the crate tells 10⁻¹⁷ left over from 0.1 × 0.9 − 0.3 × 0.3 from a true 10⁻⁴⁰.

use super::{Function, PointFunction, Real};
use std::ops::{Add, Div, Mul, Neg, Sub};

/// The largest relative error of one correctly rounded operation.
const ROUNDOFF: f64 = f64::EPSILON / 2.0;

/// A computed value whose exact counterpart lies within `value ± error`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ErrorBounded {
    /// The `f64` result.
    pub value: f64,
    /// The bound on its absolute error.
    pub error: f64,
}

impl ErrorBounded {
    /// A value with no error.
    pub fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    /// The result of one operation on inputs whose errors moved it by at most `inherited`.
    fn from_operation(value: f64, inherited: f64) -> Self {
        Self { value, error: inherited + ROUNDOFF * value.abs() }
    }

    /// +1 or −1, or 0 if the error interval contains 0.
    #[inline(always)]
    pub fn sign(self) -> i8 {
        i8::from(self.value > self.error) - i8::from(self.value < -self.error)
    }

    /// The value, or 0 if the error interval contains 0.
    pub fn snap_to_zero(self) -> f64 {
        if self.sign() == 0 { 0.0 } else { self.value }
    }
}

impl Real for ErrorBounded {
    /// Integers and short binary fractions are stored exactly; a decimal such as 0.1 is not.
    fn from_literal(value: f64) -> Self {
        if (value * 1024.0).fract() == 0.0 { Self::exact(value) } else { Self::from_operation(value, 0.0) }
    }

    fn apply(self, function: Function) -> Self {
        let value = self.value.apply(function);
        let inherited = match function {
            Function::Abs => return Self { value, ..self },
            _ if self.error == 0.0 => 0.0,
            Function::Exp => value * self.error,
            Function::Log => self.error / self.value,
            Function::Sqrt => (self.error / value).min(self.error.sqrt()),
            Function::Tanh => (1.0 - value * value) * self.error,
            Function::Sin | Function::Cos => self.error,
        };
        // The library's functions are accurate to two ulps, not to half of one.
        Self::from_operation(value, inherited + 2.0 * ROUNDOFF * value.abs())
    }

    fn powf(self, exponent: Self) -> Self {
        let value = self.value.powf(exponent.value);
        let base = self.value.abs();
        if base <= self.error {
            return Self::from_operation(value, (base + self.error).powf(exponent.value));
        }
        let relative = exponent.value.abs() * self.error / base + libm::log(base).abs() * exponent.error;
        Self::from_operation(value, value.abs() * (relative + ROUNDOFF))
    }

    fn max_propagate_nan(self, other: Self) -> Self {
        match (self - other).sign() {
            1 => self,
            -1 => other,
            _ => {
                Self { value: self.value.max_propagate_nan(other.value), error: self.error.max(other.error) }
            }
        }
    }

    /// The function's own error is unknown; a few ulps are assumed.
    fn call(function: &PointFunction, x: &[Self], y: &[Self]) -> Self {
        let [x, y] = [x, y].map(|point| point.iter().map(|v| v.value).collect::<Vec<_>>());
        let value = function(&x, &y);
        Self::from_operation(value, 8.0 * ROUNDOFF * value.abs())
    }
}

impl Add for ErrorBounded {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::from_operation(self.value + other.value, self.error + other.error)
    }
}

impl Sub for ErrorBounded {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::from_operation(self.value - other.value, self.error + other.error)
    }
}

impl Mul for ErrorBounded {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let inherited = self.error * (other.value.abs() + other.error) + other.error * self.value.abs();
        Self::from_operation(self.value * other.value, inherited)
    }
}

impl Div for ErrorBounded {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        let value = self.value / other.value;
        Self::from_operation(value, (self.error + value.abs() * other.error) / other.value.abs())
    }
}

impl Neg for ErrorBounded {
    type Output = Self;
    fn neg(self) -> Self {
        Self { value: -self.value, ..self }
    }
}
