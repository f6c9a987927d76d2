//! The probability of one bit: a logistic regression on what each context has seen, trained as it goes.

use crate::coder::Coder;
use crate::syntax::CLASS_COUNT;
use bytemuck::cast;
use wide::{f32x8, i8x16, i16x8, i32x8};

const INITIAL_WEIGHT: f32 = 0.2;
const LEARNING_RATE: f32 = 0.004;
/// A counter's rate stops falling after this many bits, so that it follows changes.
const MAX_COUNT: i16 = 11;
const SIGMOID_SIZE: usize = 4096;
const SIGMOID_STEPS_PER_UNIT: f32 = 192.0;

/// For each context, the frequency of 1 as a signed offset from ½ in 12 bits, and then a count in 4 bits.
pub type Counters = i16x8;

pub struct Mixer {
    /// Each probability, and the same in units of 2⁻¹⁶.
    sigmoid: [(f32, u32); SIGMOID_SIZE],
    /// For each class and node, the weight of each context's logit, and the bias.
    node_weights: [[(f32x8, f32); 256]; CLASS_COUNT],
    /// For each class and depth, the weight of each logit times its counter's rate, and that of each repeat length.
    depth_weights: [[(f32x8, [f32; 16]); 4]; CLASS_COUNT],
}

/// What is known before one bit, apart from the counters.
pub struct Evidence {
    pub class: usize,
    pub depth: usize,
    pub node: u8,
    /// ±2 for the bit that an earlier occurrence of the last bytes predicts, or 0.
    pub repeat_input: f32,
    pub repeat_length: usize,
}

impl Mixer {
    /// Fills the table with + × ÷ alone, so that every machine gets the same bits.
    pub fn initialize(&mut self) {
        let step = 1.0 / f64::from(SIGMOID_STEPS_PER_UNIT);
        let (ratio, mut odds) = ((2.0 + step) / (2.0 - step), 1.0);
        let convert = |probability: f64| (probability as f32, (probability * 65536.0) as u32);
        for offset in 0..SIGMOID_SIZE / 2 {
            self.sigmoid[SIGMOID_SIZE / 2 + offset] = convert(odds / (1.0 + odds));
            self.sigmoid[SIGMOID_SIZE / 2 - 1 - offset] = convert(1.0 / (1.0 + odds));
            odds *= ratio;
        }
    }

    /// Codes one bit, and then trains on it.
    #[inline(always)]
    pub fn code_bit(
        &mut self,
        coder: &mut Coder,
        bit: bool,
        evidence: Evidence,
        counters: &mut Counters,
    ) -> bool {
        let (weights, bias) = &mut self.node_weights[evidence.class][usize::from(evidence.node)];
        let (rate_weights, repeat_weights) = &mut self.depth_weights[evidence.class][evidence.depth.min(3)];
        let repeat_weight = &mut repeat_weights[(evidence.repeat_length / 2).min(15)];
        let (frequencies, counts) = (*counters >> 4u32, *counters & i16x8::splat(15));
        let offsets = convert_to_float(frequencies);
        let rates = look_up_rates(counts);
        // The bits of a float are nearly linear in its logarithm.
        let log_ratios = cast::<_, i32x8>(offsets + 2048.5) - cast::<_, i32x8>(2048.5 - offsets);
        let logits = log_ratios.round_float() * (core::f32::consts::LN_2 / (1 << 23) as f32);
        let rate_inputs = logits * (convert_to_float(rates) * (4.0 / 32768.0) - 1.0);

        let [a, b, c, d, e, f, g, h] =
            (logits * (*weights + INITIAL_WEIGHT) + rate_inputs * *rate_weights).to_array();
        let sum =
            ((a + e) + (b + f)) + ((c + g) + (d + h)) + (*bias + evidence.repeat_input * *repeat_weight);
        let position = (sum * SIGMOID_STEPS_PER_UNIT + (SIGMOID_SIZE / 2) as f32) as i32;
        let (probability, scaled_probability) =
            self.sigmoid[position.clamp(0, SIGMOID_SIZE as i32 - 1) as usize];
        let bit = coder.code_bit(bit, scaled_probability);

        let step = LEARNING_RATE * (f32::from(bit) - probability);
        *weights += logits * step;
        *rate_weights += rate_inputs * step;
        *bias += 4.0 * step;
        *repeat_weight += evidence.repeat_input * step;
        let target = i16x8::splat(if bit { 2047 } else { -2047 });
        let frequencies = frequencies + (target - frequencies).mul_scale_round(rates);
        *counters = frequencies << 4u32 | (counts + i16x8::splat(1)).min(i16x8::splat(MAX_COUNT));
        bit
    }
}

/// About 1 / (count + 1.5), in units of 2⁻¹⁵.
#[inline(always)]
fn look_up_rates(counts: i16x8) -> i16x8 {
    const RATES: i8x16 = i8x16::from_array([85, 51, 37, 28, 23, 20, 17, 15, 13, 12, 11, 10, 0, 0, 0, 0]);
    cast::<_, i16x8>(RATES.shuffle_zeroing(cast(counts))) << 8u32
}

#[inline(always)]
fn convert_to_float(values: i16x8) -> f32x8 {
    i32x8::from_i16x8(values).round_float()
}
