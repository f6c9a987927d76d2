//! Eight numbers at a time, in SIMD registers.

use super::exp::{exp, tanh};
use super::{Function, PointFunction, Real};

/// Eight `f64` values.
pub type Lanes = wide::f64x8;
/// The number of values in [`Lanes`].
pub const LANES: usize = 8;

/// One number in every lane. Use this, not `Lanes::splat` or `lanes * number`: optimised for size, those
/// become a loop through memory, which is ten times slower than the arithmetic that they feed.
#[inline(always)]
pub fn splat(value: f64) -> Lanes {
    let pair = wide::f64x2::from_array([value, value]);
    bytemuck::cast([pair, pair, pair, pair])
}

impl Real for Lanes {
    #[inline(always)]
    fn from_literal(value: f64) -> Self {
        splat(value)
    }

    #[inline(always)]
    fn apply(self, function: Function) -> Self {
        match function {
            Function::Sqrt => self.sqrt(),
            Function::Abs => self.abs(),
            Function::Exp => exp(self),
            Function::Tanh => tanh(self),
            _ => apply_per_lane(self, function),
        }
    }

    fn powf(self, exponent: Self) -> Self {
        Self::from_array(std::array::from_fn(|lane| self.as_array()[lane].powf(exponent.as_array()[lane])))
    }

    fn max_propagate_nan(self, other: Self) -> Self {
        (self.simd_gt(other) | self.is_nan()).select(self, other)
    }

    fn call(function: &PointFunction, x: &[Self], y: &[Self]) -> Self {
        let extract =
            |point: &[Self], lane: usize| point.iter().map(|v| v.as_array()[lane]).collect::<Vec<_>>();
        Self::from_array(std::array::from_fn(|lane| function(&extract(x, lane), &extract(y, lane))))
    }
}

#[inline(never)]
fn apply_per_lane(mut values: Lanes, function: Function) -> Lanes {
    values.as_mut_array().iter_mut().for_each(|value| *value = value.apply(function));
    values
}

/// `values` in groups of eight, with the last group filled up with `padding`.
pub fn pack(values: &[f64], padding: f64) -> Vec<Lanes> {
    let mut packed = vec![splat(padding); values.len().div_ceil(LANES)];
    flat_mut(&mut packed)[..values.len()].copy_from_slice(values);
    packed
}

/// The groups as one slice of numbers, padding included.
#[inline(always)]
pub fn flat(lanes: &[Lanes]) -> &[f64] {
    bytemuck::cast_slice(lanes)
}

/// The mutable form of [`flat`].
#[inline(always)]
pub fn flat_mut(lanes: &mut [Lanes]) -> &mut [f64] {
    bytemuck::cast_slice_mut(lanes)
}

/// `sum += weight × row`.
pub fn add_scaled(sum: &mut [Lanes], weight: f64, row: &[Lanes]) {
    let weight = splat(weight);
    for (sum, &value) in sum.iter_mut().zip(row) {
        *sum += weight * value;
    }
}

/// The dot product, over the length of the shorter.
pub fn dot(a: &[Lanes], b: &[Lanes]) -> f64 {
    let mut sum = Lanes::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sum += a * b;
    }
    horizontal_sum(sum)
}

/// The dot products of `shared` with two vectors, which read it only once.
#[inline(never)]
pub fn dot_pair(shared: &[Lanes], first: &[Lanes], second: &[Lanes]) -> [f64; 2] {
    let (mut first_sum, mut second_sum) = (Lanes::ZERO, Lanes::ZERO);
    for ((&shared, &first), &second) in shared.iter().zip(first).zip(second) {
        first_sum += shared * first;
        second_sum += shared * second;
    }
    [horizontal_sum(first_sum), horizontal_sum(second_sum)]
}

/// The sum of the lanes in a fixed order, which `reduce_add` does not promise across machines.
#[inline(always)]
pub fn horizontal_sum(lanes: Lanes) -> f64 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + b) + (c + d)) + ((e + f) + (g + h))
}

/// The largest absolute value, or `None` if any value is infinite or NaN.
pub fn max_abs_if_finite(values: &[Lanes]) -> Option<f64> {
    let (mut maximum, mut nan_flags) = (Lanes::ZERO, Lanes::ZERO);
    for &value in values {
        maximum = maximum.fast_max(value.abs());
        // 0 × v is NaN exactly when v is not finite.
        nan_flags += Lanes::ZERO * value;
    }
    (!nan_flags.is_nan().any()).then(|| super::max_abs(maximum.as_array()))
}
