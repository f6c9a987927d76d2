// Only type-checked. Each expected error shows that a type is not `any`.

import { type KernelTrickElement, load } from "kernel-trick";

const figure: KernelTrickElement | null = document.querySelector("kernel-trick");
export const picture: Blob | undefined = await figure?.export("svg", "lift");
export const rank: number = (await load()).spectrum(figure?.scene).rank;
export const step: number | undefined = document.querySelector("kt-lesson")?.step;
document.addEventListener("kt-answer", ({ detail }) => detail.attempts.toFixed());

// @ts-expect-error: there is no such format
figure?.export("gif");
// @ts-expect-error: gamma is a number
figure?.scene.gamma?.toUpperCase();
