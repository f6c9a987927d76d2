//! A binary arithmetic coder. Each bit narrows an interval in proportion to its probability, and the compressed
//! bytes are the digits of a number within the last interval.

use crate::CAPACITY;

pub struct Coder {
    pub bytes: [u8; CAPACITY],
    position: usize,
    is_decoding: bool,
    low: u32,
    high: u32,
    /// When decoding, the next four digits.
    value: u32,
}

impl Coder {
    pub fn initialize(&mut self, is_decoding: bool) {
        let [a, b, c, d, ..] = self.bytes;
        (self.is_decoding, self.high, self.value) = (is_decoding, u32::MAX, u32::from_be_bytes([a, b, c, d]));
    }

    /// Writes `bit`, or when decoding ignores it and reads one. `probability` is that of a 1, in units of 2⁻¹⁶.
    #[inline(always)]
    pub fn code_bit(&mut self, bit: bool, probability: u32) -> bool {
        let middle = self.low + ((u64::from(self.high - self.low) * u64::from(probability)) >> 16) as u32;
        let bit = if self.is_decoding { self.value <= middle } else { bit };
        (self.low, self.high) = if bit { (self.low, middle) } else { (middle + 1, self.high) };
        while (self.low ^ self.high) >> 24 == 0 {
            self.shift_digit();
        }
        bit
    }

    fn shift_digit(&mut self) {
        if self.is_decoding {
            self.value = self.value << 8 | u32::from(self.bytes[self.position + 4]);
        } else {
            self.bytes[self.position] = (self.low >> 24) as u8;
        }
        (self.low, self.high, self.position) = (self.low << 8, self.high << 8 | 0xFF, self.position + 1);
    }

    /// Writes digits that end the number within the current interval, and returns the compressed length.
    pub fn flush(&mut self) -> usize {
        if !self.is_decoding {
            self.bytes[self.position..][..4].copy_from_slice(&self.low.to_be_bytes());
        }
        self.position + 4
    }
}
