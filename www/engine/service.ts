// Runs the engines of all the page's figures in time slices, round-robin. It runs in the worker, or on the main
// thread where workers are blocked.

import { type CoreError, WasmEngine } from "../../build/wasm.js";
import { type ComputeRequest, type MessageFromEngine, type MessageToEngine, WORKER_FUNCTIONS } from "./protocol.js";

/** A new request runs this long without interruption, so that a fast drag still produces images. */
const FIRST_SLICE_MS = 60;
const LATER_SLICE_MS = 20;
/** The slice of the other figures during a drag, which bounds the latency that they add to it. */
const BACKGROUND_SLICE_MS = 4;
/** During a drag, low-priority views pause for this multiple of the time that they took. */
const THROTTLE_FACTOR = 4;
/** Painting them costs the main thread several times as much, so short ones pause for this multiple instead. */
const PAINT_THROTTLE_FACTOR = 20;
const MAX_PAINT_THROTTLE_MS = 120;
/** Delay after the last drag request before throttled views resume. */
const DRAG_IDLE_MS = 40;

type PostMessage = (message: MessageFromEngine, transfer?: Transferable[]) => void;

interface Job {
  readonly figureId: number;
  readonly engine: WasmEngine;
  request?: ComputeRequest;
  isSubmitted?: boolean;
  throttledUntil?: number;
  resumeTimer?: ReturnType<typeof setTimeout>;
}

/** Returns the function that takes the page's messages. */
export function createEngineService(post: PostMessage): (message: MessageToEngine) => void {
  const jobs = new Map<number, Job>();
  let runQueue: Job[] = [];
  let lastDrag: { job?: Job; time: number } = { time: Number.NEGATIVE_INFINITY };
  // Unlike a timer, a message has no minimum delay; it still lets newer requests arrive first.
  const channel = new MessageChannel();
  let isScheduled = false;

  /** Returns the task that is left unfinished, if any. */
  function runSlice({ figureId, engine }: Job, { requestId, views }: ComputeRequest, budgetMs: number) {
    const update = { ...engine.runTimeSlice(budgetMs), requestId, requestedViews: views.map(({ name }) => name) };
    post({ type: "update", figureId, update }, update.pixels ? [update.pixels.buffer] : []);
    return update.progress?.[0];
  }

  function runNextJob(): void {
    const job = runQueue.shift();
    if (!job?.request) return;
    const { request, isSubmitted } = job;
    const isBackground = job !== lastDrag.job && performance.now() < lastDrag.time + DRAG_IDLE_MS;
    const laterSliceMs = isBackground ? BACKGROUND_SLICE_MS : LATER_SLICE_MS;
    if (!isSubmitted) job.engine.submitRequest(request.settings, request.views);
    job.isSubmitted = true;
    let task = runSlice(job, request, isSubmitted ? laterSliceMs : FIRST_SLICE_MS);
    if (task === "trailing") {
      const start = performance.now();
      if (request.isDrag && start < (job.throttledUntil ?? 0)) {
        job.resumeTimer = setTimeout(() => runGuarded(() => runQueue.push(job)), DRAG_IDLE_MS);
        return;
      }
      task = runSlice(job, request, laterSliceMs);
      const durationMs = performance.now() - start;
      const paintPauseMs = Math.min(PAINT_THROTTLE_FACTOR * durationMs, MAX_PAINT_THROTTLE_MS);
      job.throttledUntil = start + durationMs + Math.max(THROTTLE_FACTOR * durationMs, paintPauseMs);
    }
    if (task) runQueue.push(job);
  }

  function answerCall({ engine }: Job, { callId, name, args }: MessageToEngine & { type: "call" }): void {
    const method = Reflect.get(name in WORKER_FUNCTIONS ? WORKER_FUNCTIONS : engine, name);
    try {
      post({ type: "result", callId, value: Reflect.apply(method, engine, args) });
    } catch (error) {
      const { key, message, span } = error as CoreError;
      if (!key) throw error;
      post({ type: "result", callId, error: { key, message, span } });
    }
  }

  function dequeueJob(job: Job): void {
    clearTimeout(job.resumeTimer);
    runQueue = runQueue.filter((other) => other !== job);
  }

  function handleMessage(message: MessageToEngine): void {
    const { figureId } = message;
    const job = jobs.get(figureId) ?? { figureId, engine: new WasmEngine() };
    jobs.set(figureId, job);
    switch (message.type) {
      case "call":
        answerCall(job, message);
        break;
      case "recycle":
        job.engine.recycleBuffer(message.pixels);
        break;
      case "compute":
        dequeueJob(job);
        job.request = message.request;
        if (message.packedPoints) job.engine.setPoints(message.packedPoints);
        job.isSubmitted = false;
        if (message.request.isDrag) lastDrag = { job, time: performance.now() };
        runQueue.unshift(job);
        break;
      case "cancel":
        dequeueJob(job);
        job.engine.cancel();
        break;
      case "free":
        dequeueJob(job);
        job.engine.free();
        jobs.delete(figureId);
    }
  }

  /** Runs `task`, then schedules the next slice. An exception is a panic, after which the engine is replaced. */
  function runGuarded(task: () => void): void {
    try {
      task();
      if (isScheduled || runQueue.length === 0) return;
      isScheduled = true;
      channel.port2.postMessage(0);
    } catch (error) {
      console.error(error);
      post({ type: "crashed" });
    }
  }

  channel.port1.onmessage = () => {
    isScheduled = false;
    runGuarded(runNextJob);
  };
  return (message) => runGuarded(() => handleMessage(message));
}
