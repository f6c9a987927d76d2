// The DOM-free marks: the palette, scales, labels, legends and SVG text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { decode as decodePng } from "fast-png";

const modules = ["palette", "scale", "shapes", "points", "text", "layers", "legend", "sheet", "svg", "../render/png"];
const { outputFiles } = await build({
  stdin: {
    contents: modules.map((name) => `export * from "../../www/marks/${name}.ts";`).join(""),
    resolveDir: import.meta.dirname,
  },
  bundle: true,
  format: "esm",
  write: false,
});
const marks = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const palette = marks.createPalette();
const FRAME = { x: 0, y: 0, width: 400, height: 400 };

// Normal vision, then Machado, Oliveira and Fernandes's (2009) protanopia, deuteranopia and tritanopia.
const VISION_MATRICES = [
  [1, 0, 0, 0, 1, 0, 0, 0, 1],
  [0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998],
  [0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.01182, 0.04294, 0.968881],
  [1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.3039],
];
const RGB_TO_LMS = [0.412221, 0.536333, 0.051446, 0.211903, 0.6807, 0.107397, 0.088302, 0.281719, 0.629979];
const LMS_TO_OKLAB = [0.210454, 0.793618, -0.004072, 1.977998, -2.428592, 0.450594, 0.025904, 0.782772, -0.808676];
/** A just-noticeable difference in Oklab is about 0.02. */
const MIN_OKLAB_DISTANCE = 0.05;

const multiply = (matrix, vector) => [0, 3, 6].map((row) => vector.reduce((sum, v, i) => sum + matrix[row + i] * v, 0));

function toOklab(color, visionMatrix) {
  const linear = marks.parseColor(color).map((c) => (c <= 10 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
  const perceived = multiply(visionMatrix, linear).map((c) => Math.min(Math.max(c, 0), 1));
  return multiply(LMS_TO_OKLAB, multiply(RGB_TO_LMS, perceived).map(Math.cbrt));
}

test("twelve classes differ in shape, and in colour for every kind of dichromat, in both themes", () => {
  assert.equal(new Set(marks.CLASS_SHAPES).size, 12);
  for (const { classColors, surface } of [marks.createPalette(false), marks.createPalette(true)]) {
    assert.equal(classColors.length, 12);
    const colors = [...classColors, surface];
    for (const matrix of VISION_MATRICES) {
      const coordinates = colors.map((color) => toOklab(color, matrix));
      for (const [i, first] of coordinates.entries()) {
        for (const [j, second] of coordinates.slice(0, i).entries()) {
          const distance = Math.hypot(...first.map((value, axis) => value - second[axis]));
          assert.ok(distance > MIN_OKLAB_DISTANCE, `${colors[i]} and ${colors[j]}: ${distance}`);
        }
      }
    }
  }
});

test("a scale maps its bounds to its frame, and back", () => {
  const scale = new marks.Scale({ left: -1, right: 3, bottom: 10, top: 20 }, { x: 5, y: 7, width: 400, height: 100 });
  assert.deepEqual(scale.toPixels([-1, 20, 3, 10, 0, 15]), [5, 7, 405, 107, 105, 57]);
  assert.deepEqual(scale.toData([105, 57]), [0, 15]);
});

test("each point is drawn once, in its class's colour, and hollow if held out", () => {
  const points = { positions: [0, 1, 2, 3, 4, 5, 6, 7], labels: [1, 0, 11, 1], holdoutIndices: [3], radius: 4 };
  const actual = marks.buildPointMarks(points, palette).map(({ positions, fill }) => [positions, fill]);
  assert.deepEqual(actual, [
    [[2, 3], palette.negative],
    [[0, 1], palette.positive],
    [[4, 5], palette.classColors[11]],
    [[6, 7], palette.paper],
  ]);
});

test("a transition matches points by index, even where their class changes", () => {
  const buildLayers = (positions, labels) => ({
    marks: marks.buildPointMarks({ positions, labels, radius: 4 }, palette),
  });
  const origins = marks.getPointPositions(buildLayers([0, 0, 100, 100], [1, -1]));
  const halfway = marks.interpolatePoints(buildLayers([10, 20, 200, 0, 7, 7], [-1, 1, 1]), origins, 0.5);
  assert.deepEqual(Object.fromEntries(marks.getPointPositions(halfway)), { 0: [5, 10], 1: [150, 50], 2: [7, 7] });
});

test("a callout avoids the points, and its leader ends at the nearest target in the frame", () => {
  const callout = { text: "boundary", frame: FRAME, targets: [-5, 20, 150, 100, 300, 300] };
  assert.ok(marks.buildCallout(callout, palette)[1].x > 200);
  const [leader, label] = marks.buildCallout({ ...callout, obstacles: [360, 18] }, palette);
  assert.ok(label.x < 200);
  assert.deepEqual(leader.lines[0].slice(2), [150, 100]);
  assert.deepEqual(marks.buildCallout({ ...callout, targets: [-5, 20] }, palette), []);
});

test("hiding removes a layer, and highlighting dims the others", () => {
  const layers = {
    marks: ["boundary", "support", undefined].map((layer) => ({ type: "path", stroke: "#000", layer })),
  };
  const actual = marks.styleLayers(layers, ["support"], "boundary").marks;
  assert.deepEqual(
    actual.map(({ layer, opacity }) => [layer, opacity]),
    [
      ["boundary", 1],
      [undefined, 0.3],
    ],
  );
});

test("a legend of twelve long names wraps inside its sheet", () => {
  const legend = marks.getClassLegend(
    Array.from({ length: 12 }, (_, i) => `Iris versicolor ${i}`),
    palette,
  );
  const sheet = marks.layOutSheet([{ title: "Title", size: FRAME, layers: { marks: [] } }], legend, palette);
  const { x, y, layers } = sheet.groups.at(-1);
  const texts = layers.labels.filter(({ type }) => type === "text");
  assert.equal(texts.length, 12);
  for (const text of texts) {
    assert.ok(x + text.x + marks.estimateTextWidth(text.text, text.fontSize) <= sheet.width);
    assert.ok(y + text.y > FRAME.height && y + text.y < sheet.height);
  }
});

test("SVG keeps a user's text as text, and an image's pixels exactly", () => {
  const text = '</text><script a="&">\u0000\ud800😀';
  const image = { width: 2, height: 1, data: new Uint8ClampedArray([1, 2, 3, 4, 250, 251, 252, 255]) };
  const layers = { marks: [{ type: "image", image, rect: FRAME }], labels: [marks.buildText(text, 0, 0, palette)] };
  const svg = marks.renderSheetToSvg(marks.layOutSheet([{ size: FRAME, layers }], [], palette), marks.encodeImage, {
    title: text,
  });
  assert.equal(svg.split('>&#60;/text&#62;&#60;script a="&#38;"&#62;  😀<').length, 3);
  const decoded = decodePng(Buffer.from(svg.match(/base64,([^"]+)/)[1], "base64"));
  assert.deepEqual([...decoded.data], [...image.data]);
});
