// Encodes an image without a canvas.

import { encode } from "fast-png";
import type { ImageEncoder } from "../marks/svg.js";

export const encodeImage: ImageEncoder = ({ width, height, data }) => {
  const characters = Array.from(encode({ width, height, data }), (byte) => String.fromCharCode(byte));
  return `data:image/png;base64,${btoa(characters.join(""))}`;
};
