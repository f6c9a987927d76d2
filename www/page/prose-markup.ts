// The current scene as markup for the prose elements, which the Share menu copies.

import type { KernelTrickElement } from "../element.js";

/** The scene's link without the keys that belong to this page. It is percent-encoded, so it holds no quote. */
function formatSetAttribute({ link }: KernelTrickElement): string {
  return link
    .split("&")
    .filter((entry) => !/^(version|theme|lesson|page)=/.test(entry))
    .join("&");
}

export function formatStepMarkup(figure: KernelTrickElement): string {
  return `<kt-step reset set="${formatSetAttribute(figure)}">\n  <p>What to see here.</p>\n</kt-step>`;
}

export function formatActionMarkup(figure: KernelTrickElement): string {
  return `<kt-action reset set="${formatSetAttribute(figure)}">this scene</kt-action>`;
}
