// The worker's entry point. Its first message is the module that the page compiled.

import { initSync } from "../../build/wasm.js";
import { createEngineService } from "./service.js";

self.onmessage = ({ data: module }) => {
  initSync({ module });
  const handleMessage = createEngineService((message, transfer) => self.postMessage(message, { transfer }));
  self.onmessage = ({ data }) => handleMessage(data);
  self.postMessage({ type: "ready" });
};
