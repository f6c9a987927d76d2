// Renders the page's opening figure into index.html, so that it shows before any script has loaded.

import { Window } from "happy-dom";

const PLACEHOLDER = "<!-- first picture -->";

class RasterImage {
  /**
   * @param {Uint8ClampedArray} data
   * @param {number} width
   */
  constructor(data, width) {
    Object.assign(this, { data, width, height: data.length / 4 / width });
  }
}

/**
 * @param {string} page The text of index.html.
 * @param {string} script www/render/first-picture.ts, bundled as the global `firstPicture`.
 */
export async function insertFirstPicture(page, script) {
  const window = new Window();
  // The simulated DOM lacks `part`, and its ImageData does not infer a height.
  Object.defineProperty(window.Element.prototype, "part", { get: () => new Set() });
  Reflect.set(window, "ImageData", RasterImage);
  try {
    const [markup] = /<kernel-trick.*?>/.exec(page) ?? [""];
    const attributes = [...markup.matchAll(/(\w+)="(.*?)"/g)].map(([, name, value]) => [name, value]);
    const call = `firstPicture.renderFirstPicture(${JSON.stringify(Object.fromEntries(attributes))})`;
    const content = window.eval(`${script};${call}`);
    return page.replace(PLACEHOLDER, () => `<template shadowrootmode="closed">${content}</template>`);
  } finally {
    await window.happyDOM.close();
  }
}
