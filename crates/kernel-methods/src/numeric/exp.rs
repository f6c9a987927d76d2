//! `exp` and `tanh` of eight numbers at a time, to within two ulps.
//!
//! Most of the time in training and drawing is spent here. Only + − × ÷ are used, so every machine gives the
//! same bits.

use super::{Lanes, splat};
use bytemuck::cast;
use std::f64::consts::{LN_2, LOG2_E};
use wide::u64x8;

/// ln 2 in two parts. The first is short enough that its multiples are exact.
const LN_2_HIGH: f64 = f64::from_bits(LN_2.to_bits() & !0xFFFF_FFFF);
const LN_2_LOW: f64 = 4.749_325_039_031_672_6e-7;
/// Added to a small number, this rounds it to an integer k, and leaves the exponent of 2ᵏ⁻¹ in the lowest bits.
const ROUNDING_OFFSET: f64 = (3u64 << 51) as f64 + 1022.0;

/// Values below 10⁻³⁰⁷ may become 0, which keeps slow subnormal numbers out of the sums.
#[inline(never)]
pub(super) fn exp(x: Lanes) -> Lanes {
    let (half_power, remainder) = reduce_argument(x.fast_min(splat(710.0)));
    ((remainder + remainder + splat(2.0)) * half_power) | x.is_nan()
}

#[inline(never)]
pub(super) fn tanh(x: Lanes) -> Lanes {
    let (half_power, remainder) = reduce_argument(x.abs() * splat(-2.0));
    let power = half_power + half_power;
    // exp(−2|x|) − 1, without the cancellation near 0.
    let expm1 = power * remainder + (power - splat(1.0));
    (expm1 / (expm1 + splat(2.0))).abs() | (x & splat(-0.0)) | x.is_nan()
}

/// Writes x as k ln 2 + r with |r| < 0.35, so that eˣ = 2ᵏ eʳ. Gives 2ᵏ⁻¹, which cannot overflow, and eʳ − 1.
#[inline(always)]
fn reduce_argument(x: Lanes) -> (Lanes, Lanes) {
    let x = x.fast_max(splat(-708.5));
    let rounded = x * splat(LOG2_E) + splat(ROUNDING_OFFSET);
    let k = rounded - splat(ROUNDING_OFFSET);
    let r = x - k * splat(LN_2_HIGH) - k * splat(LN_2_LOW);
    // Taylor's series up to r¹³, with its odd and even terms apart so that neither waits for the other.
    let square = r * r;
    let (mut odd, mut even) = (splat(1.0 / 6_227_020_800.0), splat(1.0 / 479_001_600.0));
    for &[next_odd, next_even] in &RECIPROCAL_FACTORIALS {
        (odd, even) = (odd * square + splat(next_odd), even * square + splat(next_even));
    }
    (cast(cast::<_, u64x8>(rounded) << 52), r + square * (even + r * odd))
}

/// From 1 / 11! down to 1 / 2!.
const RECIPROCAL_FACTORIALS: [[f64; 2]; 5] = [
    [1.0 / 39_916_800.0, 1.0 / 3_628_800.0],
    [1.0 / 362_880.0, 1.0 / 40_320.0],
    [1.0 / 5040.0, 1.0 / 720.0],
    [1.0 / 120.0, 1.0 / 24.0],
    [1.0 / 6.0, 1.0 / 2.0],
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_and_tanh_agree_with_libm() {
        let steps = (-200_000..200_000).map(|k| f64::from(k) / 271.0);
        let small = (0..4000).map(|k| (-0.9f64).powi(k));
        let special = [0.0, 709.78, 709.79, f64::MAX, f64::MIN, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
        for x in steps.chain(small).chain(special) {
            for (actual, expected, ulps) in
                [(exp(x.into()), libm::exp(x), 1.0), (tanh(x.into()), libm::tanh(x), 3.0)]
            {
                let actual = actual.as_array()[7];
                let is_close =
                    (actual - expected).abs() <= ulps * f64::EPSILON * expected.abs().min(f64::MAX);
                let is_same = actual == expected || actual.is_nan() && expected.is_nan();
                assert!(
                    is_close || is_same || actual == 0.0 && expected.abs() < 1e-307,
                    "{x}: {actual:e}, {expected:e}"
                );
            }
        }
    }
}
