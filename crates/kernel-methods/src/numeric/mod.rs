//! Arithmetic that gives the same bits on every machine.

mod double_double;
mod error_bounded;
mod exp;
mod lanes;
mod real;

pub use double_double::DoubleDouble;
pub use error_bounded::ErrorBounded;
pub use lanes::*;
pub use real::{Function, PointFunction, Real};

/// The indices of `keys` from the smallest key to the largest; equal keys keep their order.
pub fn argsort(keys: &[f64]) -> Vec<usize> {
    argsort_by(keys.len(), &|a, b| keys[a].total_cmp(&keys[b]))
}

/// `0..count` in the order of `compare`; equal items keep their order. The standard sort is compiled again for each
/// closure type, which adds kilobytes to a WebAssembly module, so every caller shares this one.
#[inline(never)]
pub fn argsort_by(count: usize, compare: &dyn Fn(usize, usize) -> std::cmp::Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    order
}

/// The minimum and maximum of `values`; (∞, −∞) if there are none.
pub fn compute_range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high), v| (if v < low { v } else { low }, fast_max(v, high));
    values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

/// The largest absolute value; 0 if there are none.
pub fn max_abs(values: &[f64]) -> f64 {
    let (groups, remainder) = values.as_chunks::<LANES>();
    let maxima =
        groups.iter().fold(Lanes::ZERO, |maxima, &group| maxima.fast_max(Lanes::from_array(group).abs()));
    maxima.as_array().iter().chain(remainder).fold(0.0, |maximum, v| fast_max(v.abs(), maximum))
}

/// `f64::max` for hot loops: in WebAssembly, that is a slow call. Returns `minimum` if `value` is NaN.
#[inline(always)]
pub fn fast_max(value: f64, minimum: f64) -> f64 {
    if value > minimum { value } else { minimum }
}

/// The nearest number with `digit_count` significant decimal digits.
pub fn round_to_significant_digits(value: f64, digit_count: usize) -> f64 {
    let shift = digit_count as f64 - 1.0 - (libm::log(value.abs()) / std::f64::consts::LN_10).floor();
    // Powers of ten are exact, and their reciprocals are not.
    let power = libm::pow(10.0, shift.abs());
    let rounded = if shift > 0.0 { (value * power).round() / power } else { (value / power).round() * power };
    if rounded.is_finite() { rounded } else { value }
}

/// `items` in ascending order of their keys, by [`argsort`]. Equal keys keep their order.
pub fn sort_by_key<T>(items: Vec<T>, get_key: impl Fn(&T) -> f64) -> Vec<T> {
    let order = argsort(&items.iter().map(get_key).collect::<Vec<_>>());
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order.into_iter().filter_map(|index| items[index].take()).collect()
}
