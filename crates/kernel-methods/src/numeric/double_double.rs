//! About 32 significant digits, as the unevaluated sum of two `f64` values (Dekker, 1971).

use super::{Function, PointFunction, Real};
use std::ops::{Add, Div, Mul, Neg, Sub};

/// `high + low`. The four operators and integer powers keep full precision; elementary functions have
/// that of `f64`. Products overflow above about 10³⁰⁰.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct DoubleDouble {
    /// The nearest `f64`.
    pub high: f64,
    /// The remainder.
    pub low: f64,
}

impl DoubleDouble {
    /// The exact sum.
    #[inline(always)]
    fn from_sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let rounded_b = high - a;
        Self { high, low: (a - (high - rounded_b)) + (b - rounded_b) }
    }

    /// The exact product. WebAssembly has no fused multiply-add, so each factor is split into 26-bit halves.
    #[inline(always)]
    fn from_product(a: f64, b: f64) -> Self {
        let split = |value: f64| {
            let scaled = 134_217_729.0 * value;
            let high = scaled - (scaled - value);
            (high, value - high)
        };
        let ((a_high, a_low), (b_high, b_low), high) = (split(a), split(b), a * b);
        Self { high, low: ((a_high * b_high - high) + a_high * b_low + a_low * b_high) + a_low * b_low }
    }
}

impl From<f64> for DoubleDouble {
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Real for DoubleDouble {
    fn from_literal(value: f64) -> Self {
        value.into()
    }

    fn apply(self, function: Function) -> Self {
        match function {
            Function::Abs if self.high < 0.0 => -self,
            Function::Abs => self,
            _ => self.high.apply(function).into(),
        }
    }

    fn powf(self, exponent: Self) -> Self {
        Real::powf(self.high, exponent.high).into()
    }

    fn max_propagate_nan(self, other: Self) -> Self {
        if (self - other).high > 0.0 || self.high.is_nan() { self } else { other }
    }

    fn call(function: &PointFunction, x: &[Self], y: &[Self]) -> Self {
        let [x, y] = [x, y].map(|point| point.iter().map(|v| v.high).collect::<Vec<_>>());
        function(&x, &y).into()
    }
}

impl Add for DoubleDouble {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let sum = Self::from_sum(self.high, other.high);
        Self::from_sum(sum.high, sum.low + (self.low + other.low))
    }
}

impl Sub for DoubleDouble {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for DoubleDouble {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let product = Self::from_product(self.high, other.high);
        Self::from_sum(product.high, product.low + (self.high * other.low + self.low * other.high))
    }
}

impl Div for DoubleDouble {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        let quotient = self.high / other.high;
        Self::from_sum(quotient, (self - other * quotient.into()).high / other.high)
    }
}

impl Neg for DoubleDouble {
    type Output = Self;
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn products_and_sums_match_integer_arithmetic([a, b, c, d] in [-(1i64 << 50)..1 << 50, -(1i64 << 50)..1 << 50, -(1i64 << 50)..1 << 50, -(1i64 << 50)..1 << 50]) {
            let convert = |value: i64| DoubleDouble::from(value as f64);
            let actual = convert(a) * convert(b) - convert(c) * convert(d);
            let expected = i128::from(a) * i128::from(b) - i128::from(c) * i128::from(d);
            prop_assert_eq!(actual.high as i128 + actual.low as i128, expected);
        }
    }
}
