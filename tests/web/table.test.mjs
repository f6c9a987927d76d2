// Importing tables, in the browser and through `readTable`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  APP_URL,
  clickButton,
  core,
  downloadFile,
  dropFile,
  findAxeViolations,
  getAlertText,
  getFigureLocator,
  getPanelText,
  openApp,
  PHONE,
  readProperty,
  waitUntil,
} from "./browser.mjs";

/** Synthetic: grams beside millimetres, sorted by class. */
const BIRDS = ["finch", "robin", "wren"].flatMap((bird, k) =>
  Array.from({ length: 12 }, (_, i) => [10.5 + 4 * k + (i % 4) / 2, 3000 + 900 * (k % 2) + 25 * i, i % 5, bird]),
);
const HEADER = ["bill (mm)", "mass (g)", "age", "species"];

const toCsv = (rows, delimiter = ",", header = HEADER) =>
  [header, ...rows].map((row) => row.join(delimiter)).join("\r\n");
const hasSource = (figure, text) => figure.scene.source?.includes(text);
const toUpload = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
const readFixture = (name) => readFileSync(new URL(`../../crates/table-import/tests/data/${name}`, import.meta.url));

async function importFile(page, name, content) {
  await dropFile(page, name, content);
  await waitUntil(page, hasSource, name);
}

async function pasteText(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

test("readTable gives two columns and two classes, unless its options ask for more", () => {
  const text = toCsv(BIRDS);
  const table = core.readTable(text);
  assert.deepEqual([table.axes, table.classes], [HEADER.slice(0, 2), ["not wren", "wren"]]);
  const wide = core.readTable(text, { x: "all", classes: "all" });
  assert.deepEqual(
    [wide.points[35], wide.labels[35], wide.classes],
    [BIRDS[35].slice(0, 3), 2, ["finch", "robin", "wren"]],
  );
  const regression = core.readTable(text, { x: "all", target: "age" });
  assert.deepEqual([regression.targets, regression.labels], [BIRDS.map((row) => row[2]), undefined]);
  assert.deepEqual(regression.omitted, [{ name: "species", reason: "not numeric" }]);
  for (const expected of [table, wide, regression]) assert.deepEqual(core.readTable(text, expected.options), expected);
  assert.throws(() => core.readTable(text, { target: "age", label: "species" }), { key: "target" });
  assert.deepEqual(core.readTable("1,2,Ade\u0301lie\n3,4,AD\u00c9LIE\n5,6,b").labels, [-1, -1, 1]);
  assert.throws(() => core.readTable(text, { classes: "both" }), { key: "classes" });
});

test("a wide table opens with two columns and every class, and takes all its columns in one click", async () => {
  // Only the last ten of the 30 measurements separate the classes.
  const measure = (row, column) =>
    ((row * 31 + column * 17 + row * row * column) % 97) / 97 + (column >= 20 && column % 3 === row % 3 ? 1.5 : 0);
  const points = Array.from({ length: 150 }, (_, row) =>
    Array.from({ length: 30 }, (_, column) => measure(row, column)),
  );
  const header = ["Sample ID", "site", ...points[0].map((_, column) => `m${column}`), "kind"];
  const rows = points.map((point, row) => [9000 + 7 * row, row % 2 ? "north" : "south", ...point, "abc"[row % 3]]);
  const page = await openApp({ holdout: 0.3 });
  await importFile(page, "wide.csv", toCsv(rows, ",", header));
  const narrow = await readProperty(page, "model");
  assert.deepEqual(
    narrow.points,
    points.map((point) => point.slice(0, 2)),
  );
  assert.deepEqual([narrow.labels.slice(0, 4), narrow.models.length], [[0, 1, 2, 0], 3]);
  assert.ok(narrow.holdoutAccuracy < 0.7);
  assert.match(await getPanelText(page, "table"), /Left out: Sample ID \(row identifier\); site \(not numeric\)/);

  await clickButton(page, "Use all 30 numeric columns");
  await waitUntil(page, hasSource, "30 features");
  const wide = await readProperty(page, "model");
  assert.deepEqual([wide.points, wide.holdoutAccuracy], [points, 1]);
  assert.deepEqual(await findAxeViolations(page), []);
  await page.getByText("Using all 30 numeric columns").click();
  await page.getByLabel("m0", { exact: true }).uncheck();
  await waitUntil(page, hasSource, "29 features");
  await clickButton(page, "Use two columns");
  await waitUntil(page, hasSource, "(m0, m1; label: kind)");
});

test("a dropped file reports skipped rows, and its choices follow undo", async () => {
  const page = await openApp({ preset: "xor" });
  // As Excel saves "Unicode text" where the decimal mark is a comma.
  const text = toCsv([...BIRDS, [12, "NA", 1, "wren"]], "\t").replaceAll(".", ",");
  await importFile(page, "birds.txt", Buffer.from(`\ufeff${text}`, "utf16le"));
  const { points, accuracy, scene } = await readProperty(page, "model");
  assert.deepEqual(
    points,
    BIRDS.map((row) => row.slice(0, 2)),
  );
  assert.deepEqual([accuracy, scene.standardize, scene.shuffle], [1, true, 1]);
  assert.match(await getPanelText(page, "table"), /1 row skipped: line 38/);

  const selectClass = async (name, option, expected) => {
    await page.getByLabel(name).selectOption(option);
    await waitUntil(page, (figure, expected) => String(figure.scene.classes) === expected, expected);
  };
  await page.getByLabel("standardize the features").uncheck();
  await selectClass("Positive class", "wren", "not wren,wren");
  await selectClass("Negative class", "finch", "finch,wren");
  await selectClass("Positive class", "robin", "finch,robin");
  const { standardize, shuffle, labels } = await readProperty(page, "scene");
  assert.deepEqual([Boolean(standardize), shuffle, labels.length], [false, undefined, 24]);

  await clickButton(page, "Undo");
  assert.equal(await page.getByLabel("Positive class").inputValue(), "wren");
  for (let step = 0; step < 4; step++) await clickButton(page, "Undo");
  assert.equal((await readProperty(page, "scene")).preset, "xor");
});

test("a held-out file survives bad files, replaces the slider, and can be removed", async () => {
  const page = await openApp();
  await pasteText(page, toCsv(BIRDS, "\t"));
  await waitUntil(page, hasSource, "pasted cells");
  await page.getByLabel("Add a held-out file…").setInputFiles(toUpload("test.csv", toCsv([BIRDS[0], BIRDS[35]])));
  await waitUntil(page, hasSource, "test.csv");
  await page.getByLabel("Vertical column").selectOption({ label: "age" });
  await waitUntil(page, hasSource, "age");
  const scene = await readProperty(page, "scene");
  assert.deepEqual(
    [scene.holdout, scene.labels.slice(36)],
    [
      [36, 37],
      [0, 2],
    ],
  );
  assert.equal(await page.getByRole("slider", { name: /holdout/ }).count(), 0);

  for (const [name, content, message] of [
    ["book.xlsx", "PK\x03\x04\x14\0\0\0", /paste the cells, or save as CSV/],
    ["latin.csv", readFixture("cp1252-header.csv"), /Line 1 is not valid UTF-8/],
    ["scene.json", '{"gamma": 4', /scene.json is not a scene/],
    ["empty.json", "{}", /no scene keys in empty.json/],
    ["units.csv", "u,v,k\n5 cm,1,a\n6 cm,2,b", /“5 cm”, which is not a plain number/],
  ]) {
    await dropFile(page, name, content);
    await page.getByRole("alert").getByText(message).waitFor();
    assert.deepEqual(await readProperty(page, "scene"), scene);
    assert.equal(await page.getByLabel("Vertical column").inputValue(), "2");
  }
  await getFigureLocator(page).evaluate((figure) => figure.open(new File([new Uint8Array(20_000_001)], "big.csv")));
  assert.match(await getAlertText(page), /limit is 20 MB/);

  await clickButton(page, "Remove the held-out file");
  const { points, holdout, source } = await readProperty(page, "scene");
  assert.deepEqual([points.length, holdout, source], [36, undefined, "pasted cells (bill (mm), age; label: species)"]);
  assert.equal(await page.getByLabel("Vertical column").inputValue(), "2");
  assert.equal(await page.getByRole("slider", { name: /holdout/ }).count(), 1);
});

test("X and y files open together, a real-valued column as regression, and a link as its scene", async () => {
  const page = await openApp({ section: "table", learner: "svm" });
  const names = ["separate-y.txt", "separate-x.txt"];
  await page.getByLabel("Open a file…").setInputFiles(names.map((name) => toUpload(name, readFixture(name))));
  await waitUntil(page, hasSource, "separate-x.txt and separate-y.txt");
  const { points, labels } = await readProperty(page, "model");
  assert.deepEqual(
    [points[0], labels],
    [
      [11.2, 14.5],
      [-1, 1, -1, 1, -1, 1, -1, 1],
    ],
  );

  const rows = Array.from({ length: 20 }, (_, row) => [row / 10, Math.sin(row / 3)]);
  await importFile(page, "wave.csv", toCsv(rows, ",", ["time", "height"]));
  const { targets, rmse, scene } = await readProperty(page, "model");
  assert.deepEqual([targets, scene.learner], [rows.map((row) => row[1]), "ridge"]);
  assert.ok(rmse < 0.1);

  await pasteText(page, `${APP_URL}#preset=moons&gamma=7`);
  await waitUntil(page, (figure) => figure.scene.preset === "moons" && figure.scene.gamma === 7);
});

test("on a phone, an import error is on screen", async () => {
  const page = await openApp({ section: "table" }, PHONE);
  await dropFile(page, "data.mat", readFixture("matlab-v5.mat"));
  const { y, height } = await page.getByText(/MATLAB file/).boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height);
});

test("an exported CSV names its source and reads back the same", async () => {
  const page = await openApp();
  await importFile(page, "birds.csv", toCsv([[0.1 + 0.2, 1e-300, 1, "Zaunkönig"], ...BIRDS]));
  await clickButton(page, "Use all 3 numeric columns");
  await waitUntil(page, hasSource, "age");
  const expected = await readProperty(page, "scene");
  await clickButton(page, "Share");
  const exported = await downloadFile(page, "Points as CSV");
  assert.match(
    exported.toString(),
    /^\ufeff.*birds.csv \(bill \(mm\), mass \(g\), age; label: species\);.* kernel=rbf .*shuffle=1/,
  );

  await page.keyboard.press("Escape");
  await importFile(page, "again.csv", exported);
  const actual = await readProperty(page, "scene");
  for (const key of ["points", "labels", "axes", "classes"]) assert.deepEqual(actual[key], expected[key]);
});
