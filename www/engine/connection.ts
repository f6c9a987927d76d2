// The one worker that a page's figures share: starts it, replaces it when it fails, and terminates it when idle.

import type { EngineCalls, EngineError, EngineUpdate, MessageFromEngine, MessageToEngine } from "./protocol.js";
import { getCompiledModule } from "./runtime.js";
import { createEngineService } from "./service.js";

export interface Client {
  readonly isPending: boolean;
  receiveUpdate(update: EngineUpdate): void;
  /** Called after the engine was replaced by one that has no state for this client. */
  resubmitRequest(): void;
}

/** How long the worker outlives its last client, which may only be moving within the page. */
const IDLE_TIMEOUT_MS = 500;
/** If the main thread stalled, the worker's messages are queued; they get this long to arrive. */
const WATCHDOG_GRACE_MS = 200;

const clients = new Map<number, Client>();
const pendingCalls = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
let lastId = 0;
let worker: Worker | undefined;
let post: ((message: MessageToEngine) => void) | undefined;
let hasWorkerResponded = false;
/** A busy worker reports many times a second, so one that is silent for this long has died. */
let watchdogTimeoutMs = 3000;
let watchdogTimer: ReturnType<typeof setTimeout> | undefined;

export function registerClient(client: Client): number {
  clients.set(++lastId, client);
  return lastId;
}

export function unregisterClient(figureId: number): void {
  clients.delete(figureId);
  post?.({ type: "free", figureId });
  setTimeout(() => {
    if (clients.size > 0 || pendingCalls.size > 0 || !worker) return;
    worker.terminate();
    worker = post = undefined;
  }, IDLE_TIMEOUT_MS);
}

export function postToEngine(message: MessageToEngine): void {
  if (!post) startWorker();
  post?.(message);
  startWatchdog();
}

export function callEngine(figureId: number, name: keyof EngineCalls, args: unknown[]): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const callId = ++lastId;
    pendingCalls.set(callId, { resolve, reject });
    postToEngine({ type: "call", figureId, callId, name, args });
  });
}

function startWorker(): void {
  const url = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  try {
    const started = new Worker(url);
    worker = started;
    post = (message) => started.postMessage(message, "pixels" in message ? [message.pixels.buffer] : []);
    started.onmessage = ({ data }) => {
      URL.revokeObjectURL(url);
      hasWorkerResponded = true;
      if (started === worker) handleMessage(data);
    };
    // A content security policy blocks a worker asynchronously.
    started.onerror = (event) => {
      event.preventDefault();
      if (started === worker) replaceEngine();
    };
    started.postMessage(getCompiledModule());
  } catch {
    startMainThreadEngine();
  }
}

function startMainThreadEngine(): void {
  worker?.terminate();
  worker = undefined;
  post = createEngineService(handleMessage);
}

function handleMessage(message: MessageFromEngine): void {
  clearTimeout(watchdogTimer);
  watchdogTimer = undefined;
  if (message.type === "crashed") replaceEngine();
  if (message.type === "update") clients.get(message.figureId)?.receiveUpdate(message.update);
  if (message.type === "result") {
    const call = pendingCalls.get(message.callId);
    pendingCalls.delete(message.callId);
    if (message.error) call?.reject(createError(message.error));
    else call?.resolve(message.value);
  }
  startWatchdog();
}

function createError(error: EngineError): Error {
  return Object.assign(new Error(error.message), error);
}

function isResponseExpected(): boolean {
  return pendingCalls.size > 0 || [...clients.values()].some((client) => client.isPending);
}

function startWatchdog(): void {
  if (!worker || watchdogTimer || !isResponseExpected()) return;
  watchdogTimer = setTimeout(() => {
    watchdogTimer = setTimeout(() => {
      watchdogTimer = undefined;
      if (!isResponseExpected()) return;
      watchdogTimeoutMs *= 2;
      replaceEngine();
    }, WATCHDOG_GRACE_MS);
  }, watchdogTimeoutMs);
}

function replaceEngine(): void {
  worker?.terminate();
  if (hasWorkerResponded) startWorker();
  else startMainThreadEngine();
  for (const client of clients.values()) client.resubmitRequest();
  for (const { reject } of pendingCalls.values()) {
    reject(createError({ key: "scene", message: "The engine restarted during this call. Try again." }));
  }
  pendingCalls.clear();
}
