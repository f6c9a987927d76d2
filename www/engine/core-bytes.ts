// The bytes of the Rust core, which the build embeds as text.

import { codecBase64, coreBase64, coreLength } from "../../build/bytes.js";

/** A few tens of milliseconds of decompression. */
const SLICE_LENGTH = 1 << 16;

/** The exports of wasm/codec. */
export interface Codec {
  memory: WebAssembly.Memory;
  get_buffer(isCompressed: boolean): number;
  advance(end: number, isDecoding: boolean): number;
}

let codec: Codec | undefined;
let decodedLength = 0;

/** Decompresses one more slice, and returns the whole core once there is no other. */
export function decodeNextSlice(): Uint8Array<ArrayBuffer> | undefined {
  // A build with no size limit holds the core uncompressed.
  if (!codecBase64) return decodeBase64(coreBase64);
  if (!codec) {
    codec = new WebAssembly.Instance(new WebAssembly.Module(decodeBase64(codecBase64))).exports as unknown as Codec;
    new Uint8Array(codec.memory.buffer).set(decodeBase64(coreBase64), codec.get_buffer(true));
  }
  decodedLength = Math.min(decodedLength + SLICE_LENGTH, coreLength);
  codec.advance(decodedLength, true);
  if (decodedLength < coreLength) return undefined;
  const bytes = new Uint8Array(codec.memory.buffer, codec.get_buffer(false), coreLength).slice();
  [codec, decodedLength] = [undefined, 0];
  return bytes;
}

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
