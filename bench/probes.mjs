// Measurements that run inside the page. Each is sent there as text, so it can use nothing from outside itself.

/** @typedef {import("../www/index.js").KernelTrickElement} Figure */
/** @typedef {{ slider?: string, range?: number[], panel?: string }} Gesture Without `slider`, a drag on the plot. */

/**
 * Moves a slider or the pointer on every frame. Returns the frames in which the panel's canvas was repainted, as a
 * fraction of the frames that the idle page gets, and the fraction of those pictures that had full resolution.
 * @param {Figure} figure
 * @param {Gesture} gesture
 */
export async function measureDrag(figure, { slider, range = [0.3, 0.7], panel = "boundary" }) {
  const DURATION_MS = 2000;
  const query = (/** @type {string} */ selector) => figure.shadowRoot?.querySelector(selector);
  const runFrames = async (/** @type {(frameIndex: number) => void} */ onFrame) => {
    let frameCount = 0;
    // Chromium delivers pointer moves at the start of a frame, so this requests its frame before the figure does.
    let nextFrame = new Promise(requestAnimationFrame);
    for (const end = performance.now() + DURATION_MS; performance.now() < end; frameCount++) {
      await nextFrame;
      nextFrame = new Promise(requestAnimationFrame);
      onFrame(frameCount);
    }
    return frameCount;
  };
  await figure.settled;
  const idleFrameCount = await runFrames(() => {});

  const canvas = /** @type {HTMLCanvasElement} */ (query(`[part=${panel}]`));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const methods = /** @type {const} */ (["putImageData", "clearRect"]);
  // A preview is stretched over a cleared canvas, and a full-resolution field is copied. A graph has no preview.
  const hasPreviews = panel === "boundary" && figure.model?.points[0].length !== 1;
  let [pictureCount, exactCount] = [0, 0];
  for (const name of methods) {
    context[name] = (/** @type {unknown[]} */ ...args) => {
      pictureCount++;
      exactCount += Number(name === "putImageData" || !hasPreviews);
      Reflect.apply(CanvasRenderingContext2D.prototype[name], context, args);
    };
  }

  const input = /** @type {HTMLInputElement} */ (query(`input[type=range][aria-label*="${slider}"]`));
  const box = canvas.getBoundingClientRect();
  // Where the scene has a zoom, the pointer starts on the first point.
  const [x, y = 0] = figure.model?.points[0] ?? [];
  const scale = box.height / 2 / (figure.scene.zoom?.[3] ?? Number.POSITIVE_INFINITY);
  const dispatchPointerEvent = (/** @type {string} */ type, /** @type {number} */ offset) => {
    const [clientX, clientY] = [box.x + box.width / 2 + x * scale + offset, box.y + box.height / 2 - y * scale];
    canvas.parentElement?.dispatchEvent(new PointerEvent(type, { clientX, clientY, isPrimary: true, pointerId: 1 }));
  };
  if (!slider) dispatchPointerEvent("pointerdown", 0);
  await runFrames((frameIndex) => {
    // A triangle wave, so that every frame has a new value.
    const fraction = 1 - Math.abs((frameIndex % 100) / 50 - 1);
    if (!slider) return dispatchPointerEvent("pointermove", -Math.sign(x) * 150 * fraction);
    const [min, max] = [Number(input.min), Number(input.max)];
    input.valueAsNumber = min + (max - min) * (range[0] + fraction * (range[1] - range[0]));
    input.dispatchEvent(new Event("input"));
  });
  for (const name of methods) Reflect.deleteProperty(context, name);
  return { rate: pictureCount / idleFrameCount, exactFraction: exactCount / pictureCount };
}

/**
 * Milliseconds from setting a scene to its final picture, or a dash if the scene is refused, or a mark that it
 * was still showing progress after ten seconds.
 * @param {Figure} figure
 * @param {import("../www/core.js").Scene} scene
 */
export async function measureSettleTime(figure, scene) {
  const start = performance.now();
  figure.scene = scene;
  const hasTimedOut = await Promise.race([figure.settled, new Promise((resolve) => setTimeout(resolve, 10_000, true))]);
  if (hasTimedOut) return "over 10,000";
  return figure.shadowRoot?.querySelector(".error") ? "–" : performance.now() - start;
}

/**
 * Milliseconds from a change to its final picture, when it interrupts long training.
 * @param {Figure} figure
 */
export async function measureInterruptionTime(figure) {
  figure.scene = { n: 20_000, flip: 0.05, epochs: 10_000 };
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const start = performance.now();
  figure.scene = { preset: "xor" };
  await figure.settled;
  return performance.now() - start;
}

/**
 * Shows `count` different scenes, and waits for every twentieth.
 * @param {Figure} figure
 * @param {number} count
 */
export async function cycleScenes(figure, count) {
  const kernels = /** @type {const} */ (["rbf", "polynomial", "laplacian"]);
  for (let k = 1; k <= count; k++) {
    figure.scene = { seed: k, kernel: kernels[k % 3], gamma: 1 + (k % 7), n: 100 + (k % 100) };
    await (k % 20 ? new Promise((resolve) => setTimeout(resolve)) : figure.settled);
  }
}
