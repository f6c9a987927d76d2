//! A compressor for WebAssembly modules, by context mixing (Mahoney, 2005).
//!
//! The core must fit in one script, and gzip, Brotli and LZMA all leave it far too large. They see only bytes; this
//! model predicts each byte from the instructions before it. The same code compresses and decompresses, so the two
//! cannot disagree. It has no allocator, because it is shipped uncompressed.

#![cfg_attr(target_arch = "wasm32", no_std)]

mod coder;
mod mixer;
mod model;
mod syntax;

use coder::Coder;
use model::Model;

/// The largest input and output, in bytes.
const CAPACITY: usize = 4 << 20;

/// It is valid, and unused, when all its bytes are zero.
struct Codec {
    model: Model,
    coder: Coder,
    plain: [u8; CAPACITY],
    position: usize,
}

impl Codec {
    /// Continues up to `end` in the plain bytes, and returns the length of the compressed bytes so far.
    fn advance(&mut self, end: usize, is_decoding: bool) -> usize {
        if self.position == 0 {
            self.model.initialize();
            self.coder.initialize(is_decoding);
        }
        for position in self.position..end {
            self.model.code_byte(&mut self.coder, &mut self.plain, position);
        }
        self.position = end;
        self.coder.flush()
    }
}

// SAFETY: every field consists of numbers, Booleans and optional nonzero integers. Zeros take no space in the module.
static mut CODEC: Codec = unsafe { core::mem::zeroed() };

/// The address of the compressed bytes, or of the plain bytes.
#[unsafe(no_mangle)]
pub extern "C" fn get_buffer(is_compressed: bool) -> *mut u8 {
    // SAFETY: only addresses are taken.
    unsafe { if is_compressed { &raw mut CODEC.coder.bytes } else { &raw mut CODEC.plain } }.cast()
}

/// Fills one buffer from the other, up to `end` in the plain bytes, and returns the compressed length.
///
/// # Safety
/// Only one thread may use an instance of the module.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn advance(end: usize, is_decoding: bool) -> usize {
    let codec = &raw mut CODEC;
    // SAFETY: there is no other reference.
    unsafe { &mut *codec }.advance(end, is_decoding)
}

#[cfg(target_arch = "wasm32")]
#[panic_handler]
fn handle_panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn make_codec() -> Box<Codec> {
        // SAFETY: As for `CODEC`. It is too large for the stack.
        unsafe { Box::new_zeroed().assume_init() }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 16, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn decompression_restores_any_code_section(body in prop::collection::vec(any::<u8>(), 0..900), repeat_count in 1..20usize) {
            let expected = [&b"\0asm\x01\0\0\0\x0a\xff\x1f"[..], &body.repeat(repeat_count)].concat();
            let (mut encoder, mut decoder) = (make_codec(), make_codec());
            encoder.plain[..expected.len()].copy_from_slice(&expected);
            let length = encoder.advance(expected.len(), false);
            decoder.coder.bytes[..length].copy_from_slice(&encoder.coder.bytes[..length]);
            decoder.advance(expected.len() / 2, true);
            decoder.advance(expected.len(), true);
            prop_assert_eq!(&decoder.plain[..expected.len()], expected);
        }
    }
}
