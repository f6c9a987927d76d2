//! From values to colours: one colour for each sign, with an opacity that grows with |f|.

use crate::field::NEGLIGIBLE;
use crate::{Field, Line};
use wide::{f32x4, i32x4};

/// The opacity beside the boundary of a typical field.
const BASE_OPACITY: f32 = 0.07;
/// The same for a field that is near zero almost everywhere, whose signs would otherwise barely show.
const FLAT_FIELD_OPACITY: f32 = 0.2;
/// Low enough that points stay readable on top.
const MAX_OPACITY: f32 = 0.42;
/// A field with a mean normalized intensity of at least this is typical.
const TYPICAL_INTENSITY: f32 = 0.25;
/// The number of bands for each sign in a vector picture.
const BAND_COUNT: usize = 12;
/// Adding 2²³ to a small `f32` leaves the nearest integer in the low bits.
const ROUNDING_BIAS: f32 = 8_388_608.0;

/// A colour scale: the opacity rises from `min_opacity` near 0 to `max_opacity` at ±`max_abs`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shading {
    /// The magnitude at which the opacity saturates. Must be positive.
    pub max_abs: f32,
    /// The opacity of the smallest nonzero magnitude.
    pub min_opacity: f32,
    /// The opacity of `max_abs`.
    pub max_opacity: f32,
    /// Whether the opacity is linear in |f|. Otherwise it is linear in √|f|, which emphasizes the sign.
    pub is_linear: bool,
}

/// One of the nested regions that approximate a shading in a vector picture.
#[derive(Debug, Clone)]
pub struct Band {
    /// Whether f is positive in the region.
    pub is_positive: bool,
    /// The opacity to composite over the bands before it.
    pub opacity: f32,
    /// Closed outlines, for a nonzero fill rule.
    pub outlines: Vec<Line>,
}

impl Field {
    /// A colour scale that spans this field's values and shows its sign everywhere.
    pub fn choose_shading(&self) -> Shading {
        let max_abs = Some(self.max_abs()).filter(|&max| f64::from(max) >= NEGLIGIBLE).unwrap_or(1.0);
        // An odd step avoids sampling the same few columns in every row.
        let samples =
            self.values.iter().step_by((self.values.len() / 1000) | 1).filter(|value| !value.is_nan());
        let (sum, count) = samples
            .fold((0.0, 0.0), |(sum, count), value| (sum + (value.abs() / max_abs).sqrt(), count + 1.0));
        let flatness = (1.0 - sum / count / TYPICAL_INTENSITY).max(0.0);
        let min_opacity = BASE_OPACITY + flatness * (FLAT_FIELD_OPACITY - BASE_OPACITY);
        Shading { max_abs, min_opacity, max_opacity: MAX_OPACITY, is_linear: false }
    }

    /// Converts each value to a non-premultiplied RGBA pixel, in place. `colors` are for negative and positive
    /// values, with red in the lowest byte. 0 and NaN are transparent.
    pub fn into_pixels(self, shading: Shading, colors: [u32; 2]) -> Vec<u32> {
        // Hoisted because each `splat` goes through memory when optimizing for size.
        let [max_abs, min_abs, inverse_max_abs, alpha_range, alpha_offset] = [
            shading.max_abs,
            // Smaller magnitudes look the same, and would make the product below subnormal, which is slow.
            shading.max_abs * 1e-7,
            1.0 / shading.max_abs,
            255.0 * (shading.max_opacity - shading.min_opacity),
            (255.0 * shading.min_opacity).round() + ROUNDING_BIAS,
        ]
        .map(f32x4::splat);
        let [negative, positive] = colors.map(|color| i32x4::splat(color as i32 & 0xFF_FFFF));
        let to_bits = bytemuck::cast::<f32x4, i32x4>;
        let mut values = self.values;
        let (quads, remainder) = values.as_chunks_mut();
        let mut last_quad = [std::array::from_fn(|lane| remainder.get(lane).copied().unwrap_or(0.0))];
        for quads in [quads, &mut last_quad] {
            for quad in quads {
                let value = f32x4::from_array(*quad);
                let ratio = value.abs().fast_min(max_abs).fast_max(min_abs) * inverse_max_abs;
                let intensity = if shading.is_linear { ratio } else { ratio.sqrt() };
                let alpha = to_bits(intensity * alpha_range + alpha_offset) << 24;
                let pixel = to_bits(value.simd_gt(f32x4::ZERO)) & (positive | alpha)
                    | to_bits(value.simd_lt(f32x4::ZERO)) & (negative | alpha);
                *quad = bytemuck::cast(pixel);
            }
        }
        remainder.copy_from_slice(&last_quad[0][..remainder.len()]);
        bytemuck::cast_vec(values)
    }

    /// The same picture as nested regions, in the order of painting.
    pub fn trace_bands(&self, shading: Shading) -> Vec<Band> {
        let mut bands = Vec::new();
        for (is_positive, sign) in [(false, -1.0), (true, 1.0)] {
            let mut covered_opacity = 0.0;
            for index in 0..BAND_COUNT {
                let intensity = index as f32 / BAND_COUNT as f32;
                let level =
                    shading.max_abs * if shading.is_linear { intensity } else { intensity * intensity };
                let outlines = self.trace_region(|value| sign * value - level);
                if outlines.is_empty() {
                    break;
                }
                let middle = intensity + 0.5 / BAND_COUNT as f32;
                let opacity = shading.min_opacity + (shading.max_opacity - shading.min_opacity) * middle;
                bands.push(Band {
                    is_positive,
                    opacity: (opacity - covered_opacity) / (1.0 - covered_opacity),
                    outlines,
                });
                covered_opacity = opacity;
            }
        }
        bands
    }
}
