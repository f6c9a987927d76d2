// What each lesson's steps claim, and how a reader meets their goals. lesson-claims.test.mjs runs them.

import { clickButton, core, readProperty } from "./browser.mjs";

const { fit, decide, spectrum, refute, computeEigenfunctions } = core;
const countSupport = (scene) => fit(scene).alpha.filter(Boolean).length;
const computeScores = (scene, points = fit(scene).points) => decide(fit(scene), points);
const getCounts = (scene) => fit(scene).counts.join(", ");
const isPerfect = (scene) => fit(scene).accuracy === 1;
const isNear = (value, expected, tolerance) => Math.abs(value - expected) <= tolerance;
const getLabelShares = (scene, count) => computeEigenfunctions(scene, count).labelShares;
const crossValidate = (scene) => core.crossValidate(scene, { folds: 5 }).mean;
const countMonomials = (featureCount, degree) =>
  degree ? (countMonomials(featureCount, degree - 1) * (featureCount + degree)) / degree : 1;

/** For a linear model, the distance from its line to the nearest point. */
function computeMargin(scene) {
  const [origin, right, up] = computeScores(scene, [
    [0, 0],
    [1, 0],
    [0, 1],
  ]);
  return Math.min(...computeScores(scene).map(Math.abs)) / Math.hypot(right - origin, up - origin);
}

/** The best accuracy of any line, by trying every threshold in each of 3,600 directions. */
function findBestLineAccuracy({ points, labels }) {
  let bestCount = 0;
  for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 1800) {
    const heights = points.map(([x, y], i) => [x * Math.cos(angle) + y * Math.sin(angle), labels[i]]);
    let count = labels.filter((label) => label > 0).length;
    for (const [, label] of heights.sort(([a], [b]) => a - b)) {
      count -= label;
      bestCount = Math.max(bestCount, count);
    }
  }
  return bestCount / labels.length;
}

/** Types each value into the current step's kt-value of that name. */
const typeValues = (values) => async (page) => {
  for (const [name, value] of Object.entries(values)) {
    await page.locator(`kt-step[aria-current] kt-value[name=${name}]`).focus();
    await page.keyboard.type(`${value}\n`);
  }
};

const dragHandles =
  (...targets) =>
  async (page) => {
    const plot = await page.locator("[part=boundary]").boundingBox();
    for (const [index, [x, y]] of targets.entries()) {
      await page.getByRole("button", { name: `Handle ${index + 1}` }).hover();
      await page.mouse.down();
      await page.mouse.move(plot.x + x * plot.width, plot.y + y * plot.height, { steps: 2 });
      await page.mouse.up();
    }
  };

const clickIn = (panel, x, y) => async (page) => {
  const canvas = page.locator(`[data-panel=${panel}] canvas`).first();
  const { width, height } = await canvas.boundingBox();
  await page
    .locator(`[data-panel=${panel}] .plot`)
    .first()
    .click({ position: { x: x * width, y: y * height } });
};

/**
 * For each lesson, its steps. `solve` meets the step's goal. `claims` maps words of the step to whether they hold;
 * it gets the scene `before` and `after` the step's checks, and the figure's `text` after them.
 */
export const LESSONS = [
  [
    {
      solve: dragHandles([0.3, 0.2], [0.7, 0.8]),
      claims: ({ after }) => {
        const [ax, ay, bx, by] = after.guess;
        const { points, labels } = fit(after);
        const sides = points.map(([x, y], i) => labels[i] * Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax)));
        return { "It has 100% right": new Set(sides).size === 1 };
      },
    },
    {
      solve: dragHandles([0.2, 0.7], [0.8, 0.7]),
      claims: ({ before }) => ({ "gets only 74%": findBestLineAccuracy(fit(before)) === 0.74 }),
    },
    {
      claims: ({ before, after }) => ({
        "After 60 epochs it is no better than a coin":
          fit(before).mistakes.length === 60 && isNear(fit(before).accuracy, 0.5, 0.05),
        "10,000 epochs": fit(after).mistakes.length === 1e4 && isNear(fit(after).accuracy, 0.5, 0.05),
      }),
    },
    {
      solve: async (page) => {
        const handle = page.locator("[data-panel=lift]").getByRole("slider");
        while ((await readProperty(page, "scene")).line > 0.48) await handle.press("ArrowLeft");
      },
      claims: ({ after }) => {
        const { points, labels } = fit(after);
        return {
          "a circle in the original plane": points.every(([x, y], i) => labels[i] * (x * x + y * y - after.line) > 0),
        };
      },
    },
    {
      solve: typeValues({ morph: 1 }),
      claims: ({ before }) => ({ "six features": spectrum(before).rank === 6, "gets 100% right": isPerfect(before) }),
    },
    {
      claims: ({ before }) => {
        const computeAccuracy = (phi) => fit({ preset: "xor", kernel: "phi", phi, learner: "svm", c: 100 }).accuracy;
        return {
          "gets 100% again": isPerfect(before),
          "the four corners land on each other": computeAccuracy("(x1^2, x2^2)") < 0.65,
          "What separates them is the product": computeAccuracy("(x1, x1*x2)") === 1,
        };
      },
    },
  ],
  [
    {
      solve: typeValues({ step: 2 }),
      claims: ({ after }) => ({
        "= (1, 3)":
          computeScores(after, [
            [1, 0],
            [0, 1],
          ]).join() === "1,3",
      }),
    },
    { claims: ({ before }) => ({ "six terms are not zero": getCounts(before) === "1, 1, 0, 0, 0, 0" }) },
    {
      solve: (page) => page.getByRole("button", { name: "the polynomial kernel" }).click(),
      claims: ({ before, after }) => ({ "Separate the rings": !isPerfect(before) && isPerfect(after) }),
    },
    { claims: ({ text }) => ({ "give 36 too": /6 features\D*36\b.*kernel call\D*36\b/.test(text) }) },
    {
      claims: ({ textBefore, text }) => ({
        "does not match": /not match/.test(textBefore),
        "now it matches": /matches/.test(text) && !/not match/.test(text),
      }),
    },
    {
      solve: typeValues({ degree: 10 }),
      claims: ({ text }) => ({
        "has 66 features": text.includes("66 features"),
        "degree 20 has 231": countMonomials(2, 20) === 231,
      }),
    },
    {
      solve: typeValues({ gamma: 0.1 }),
      claims: ({ before, after }) => ({
        "runs out of epochs": fit(after).stop === "epochs",
        "with ease": fit(before).mistakes.length === 2,
      }),
    },
  ],
  [
    {
      solve: typeValues({ step: 3 }),
      claims: ({ before }) => ({
        "starts at 0": getCounts(before) === "0, 0, 0",
        "scores were 0, 1 and −1":
          [0, 1, 2].map((step) => computeScores({ ...before, step })[step]).join() === "0,1,-1",
      }),
    },
    {
      claims: ({ before, after, text }) => ({
        "counts are 1, 1, 1": getCounts(before) === "1, 1, 1",
        "only the middle point is wrong: f(0) = 1": computeScores(before).join() === "3,1,3",
        "end at 1, 3, 1": getCounts(after) === "1, 3, 1",
        "f(x) = 2x² − 1": text.includes("f(x) = 2x² − 1"),
        "end at 1, 2, 1": getCounts({ ...after, tie: "negative" }) === "1, 2, 1",
      }),
    },
    {
      claims: ({ before, after }) => ({
        "counts 1, 2, 0": getCounts(before) === "1, 2, 0",
        "now 0, 2, 1": getCounts(after) === "0, 2, 1",
        "mirror image": computeScores(before).join() === computeScores(after).reverse().join(),
        "Both get all three right": isPerfect(before) && isPerfect(after),
      }),
    },
    {
      claims: ({ after }) => ({
        "until the epochs run out": fit(after).stop === "epochs",
        "even with the RBF kernel": !isPerfect({ ...after, kernel: "rbf" }),
      }),
    },
  ],
  [
    {
      claims: ({ before, text }) => ({
        "these nine points": fit(before).points.length === 9,
        "RBF has nine above zero": spectrum(before, before.points).eigenvalues[8] > 0.1,
        "One for each of its features": text.includes("Rank 6"),
        "The linear kernel has 3": spectrum({ kernel: "linear" }).rank === 3,
      }),
    },
    {
      claims: ({ textBefore, text }) => ({
        "without complaint": !/not a kernel/i.test(textBefore),
        "Eight of its nine eigenvalues are negative": text.includes("8 are negative"),
      }),
    },
    {
      claims: ({ after, textBefore }) => ({
        "no eigenvalue is negative": /None is negative/.test(textBefore),
        "a set where it fails": spectrum(after, refute(after).points).verdict === "negative",
        "the search finds none": refute({ ...after, formula: "exp(-norm(x-y)^2)" }) === null,
      }),
    },
    {
      claims: ({ after }) => ({
        "gets 100% right": isPerfect(after),
        "small enough to check by hand": refute(after).points.length <= 4,
        "worse than a coin": fit({ ...after, preset: "rings" }).accuracy < 0.4,
      }),
    },
  ],
  [
    {
      claims: ({ before, after }) => ({
        "15% of the labels": before.flip === 0.15,
        "still gets 100% right": isPerfect(before),
        "100% of the points that it saw, and 68%": isPerfect(after) && fit(after).holdoutAccuracy === 0.68,
      }),
    },
    {
      solve: typeValues({ gamma: 1 }),
      claims: ({ before, after }) => ({ "Training accuracy fell": fit(after).accuracy < fit(before).accuracy }),
    },
    {
      claims: ({ before, after }) => ({
        "there are 49": countSupport(before) === 49,
        "There are 505": countSupport(after) === 505,
        "56 are enough": countSupport({ ...after, flip: 0 }) === 56,
      }),
    },
  ],
  [
    {
      claims: ({ before, after }) => ({
        "within 0.08 of a point": isNear(computeMargin(before), 0.075, 0.005),
        "Both get 100% right": isPerfect(before) && isPerfect(after),
        "The grey line is the old one": computeMargin(after) > 2 * computeMargin(before),
      }),
    },
    {
      solve: typeValues({ c: 0.3 }),
      claims: ({ before }) => ({
        "0.35 here": isNear(computeMargin(before), 0.35, 0.005),
        "3 support vectors": countSupport(before) === 3,
      }),
    },
    {
      claims: ({ before, after }) => {
        const scores = computeScores(before);
        return {
          "about 1.1": isNear(Math.max(...scores), 1.1, 0.05),
          "100 times as large": computeScores(after).every((score, i) => isNear(score / scores[i], 100, 1e-9)),
        };
      },
    },
  ],
  [
    {
      solve: typeValues({ gamma: 4 }),
      claims: ({ before }) => ({
        "Wider bumps cannot follow the gap": !isPerfect(before),
        "narrower ones must be more numerous": countSupport({ ...before, gamma: 20 }) > 25,
      }),
    },
    {
      claims: ({ before, after }) => {
        const { labels } = fit(after);
        return {
          "only turn the flat rings": core.components(before, 3).every((row) => isNear(row[2], 0, 1e-6)),
          "third direction puts one ring above":
            new Set(core.components(after, 3).map((row, i) => Math.sign(row[2]) * labels[i])).size === 1,
        };
      },
    },
    {
      claims: ({ after }) => {
        const [near, far] = core.predictVariance(fit(after), [[-0.6], [3]]);
        return {
          "narrow near the points": near < 0.1,
          "a mean of 0, and a standard deviation of 1":
            isNear(computeScores(after, [[3]])[0], 0, 1e-6) && isNear(far, 1, 1e-6),
        };
      },
    },
  ],
  [
    {
      claims: ({ before }) => ({
        "has three": spectrum(before).rank === 3,
        "under 3% each": Math.max(...getLabelShares(before, 3)) < 0.03,
      }),
    },
    {
      solve: clickIn("gram", 0.9, 0.82),
      claims: ({ text }) => ({ "explains 92%": /Feature 6.*explains 92%/.test(text) }),
    },
    {
      solve: clickIn("gram", 0.62, 0.82),
      claims: ({ text }) => ({ "explains 78%": /Feature 4.*explains 78%/.test(text) }),
    },
    {
      claims: ({ textBefore, text }) => ({
        "just 6 of them": textBefore.includes(" 6 features do most"),
        "It takes 132": text.includes("132 features do most"),
      }),
    },
  ],
  [
    { solve: typeValues({ gamma: 2 }), claims: ({ after }) => ({ "below 0.25": fit(after).rmse < 0.25 }) },
    {
      solve: typeValues({ ridge: 0.1 }),
      claims: ({ before, after }) => ({
        "swerves to chase the noise": fit(before).holdoutRmse > 10 * fit(before).rmse,
        "Giving up some fit": fit(after).rmse > fit(before).rmse,
      }),
    },
    {
      claims: ({ before, after }) => {
        const computeVariance = (scene) => Math.max(...core.predictVariance(fit(scene), [[-0.7], [0], [0.8]]));
        const scores = computeScores(before);
        return {
          "The formula is identical": computeScores(after).every((score, i) => isNear(score, scores[i], 1e-9)),
          "shrinks with more data": computeVariance({ ...after, n: 40 }) < computeVariance(after) / 5,
        };
      },
    },
    {
      solve: typeValues({ epsilon: 0.15 }),
      claims: ({ before, after }) => ({
        "A quarter of the points draw nearly the same curve":
          countSupport(after) <= before.n / 4 && isNear(fit(after).rmse, fit(before).rmse, 0.02),
      }),
    },
  ],
  [
    {
      solve: typeValues({ gamma: 300, c: 100 }),
      claims: ({ after }) => ({ "the boundary is absurd": crossValidate(after) < 0.85 }),
    },
    {
      solve: typeValues({ gamma: 3 }),
      claims: ({ before }) => {
        const scores = [0.01, 0.1, 1, 3, 10, 30, 300, 1000].map((gamma) => crossValidate({ ...before, gamma }));
        return {
          "curve is highest": Math.min(...scores.slice(2, 6)) > Math.max(...scores.slice(0, 2), ...scores.slice(6)),
        };
      },
    },
    {
      solve: (page) => clickButton(page, "Use the best"),
      claims: ({ before, after }) => ({
        "hold out 30%": before.holdout === 0.3,
        "score 90% or more": crossValidate(after) >= 0.9,
      }),
    },
  ],
  [
    {
      claims: ({ before }) => {
        const { points, labels } = fit(before);
        return {
          "a sphere inside a sphere": points.every(
            (point, i) => point.length === 3 && labels[i] * (Math.hypot(...point) - 0.68) > 0,
          ),
          "the model gets 100% right": isPerfect(before),
        };
      },
    },
    {
      solve: typeValues({ dimensions: 64, degree: 4 }),
      claims: ({ text }) => ({ "814,385 features": text.includes("814,385") && countMonomials(64, 4) === 814385 }),
    },
    {
      solve: typeValues({ dimensions: 50 }),
      claims: ({ after }) => ({
        "Training accuracy is 100%": isPerfect(after),
        "falls below 70%": fit(after).holdoutAccuracy < 0.7,
      }),
    },
  ],
];
