// Only type-checked. Each expected error shows that a type is not `any`.

import { load, type Model, type SceneError } from "kernel-trick/core";

const core = await load();
const model: Model = core.fit({ kernel: "poly", points: [new Float64Array([0, 1])], labels: [1] });
export const scores: number[] = core.decide(core.fit(model.scene), [[0, 0]]);
export const getErrorKey = (error: SceneError): string => error.key;

const { points, labels } = core.readTable("x,y,label\n0,1,a\n1,0,b", { x: ["x", 1] });
core.fit({ points, labels });

// @ts-expect-error: there is no such kernel
core.fit({ kernel: "cubic" });
// @ts-expect-error: there is no such key
core.fit({ gama: 2 });
// @ts-expect-error: the accuracy may be null
model.accuracy.toFixed();
