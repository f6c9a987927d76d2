// A seeded reader who uses whatever controls are on screen.

/** Returns a function that gives uniform numbers in [0, 1). */
export function createRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return state / 2 ** 32;
  };
}

/** Runs in the page. The actions do not wait for each other's results, so that they overtake each other. */
async function performActions(_figure, getRandom, actionCount) {
  const pick = (list) => list[Math.floor(getRandom() * list.length)];
  const texts = ["x.y", "(1 + x.y)^3", "exp(-norm(x-y))", "1/x1", "((", "x1 - y2", "(x1, x2^2)", ""];
  const keys = ["n", "p", "Enter", "Delete", "+", "-", "ArrowUp", "ArrowLeft", "ArrowRight"];
  const selector = "button, select, summary, input:not([type=file]), [role=application], [role=slider], [role=button]";
  // The page's lesson and an author's kt-* elements have shadow roots of their own.
  const findControls = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) => [
      ...(element.matches(selector) && element.checkVisibility() ? [element] : []),
      ...(element.shadowRoot ? findControls(element.shadowRoot) : []),
    ]);
  const getName = (element) => (element.ariaLabel ?? element.textContent).trim();
  // These open the browser's own dialogs, or write files.
  const isExternal = (element) =>
    /^(Save|Download|Export|Open|Choose|Add a held|Share|Present|Lessons)|file/i.test(getName(element));
  const log = [];
  for (let count = 0; count < actionCount; count++) {
    const target = pick(findControls(document).filter((element) => !isExternal(element)));
    if (!target) break;
    if (target.matches("button, summary, [type=checkbox], [type=radio], [role=button]")) target.click();
    else if (target.matches("select, input")) {
      if (target.matches("select")) target.selectedIndex = 1 + Math.floor(getRandom() * (target.length - 1));
      else if (target.type === "number") target.value = pick([0, 1, 2, 7, -1, 0.25, 1e30, ""]);
      // Not the far end, where thousands of points or epochs would only make the test slow.
      else if (target.type === "range") target.value = +target.min + 0.5 * getRandom() * (target.max - target.min);
      else target.value = pick(texts);
      for (const type of ["input", "change"]) target.dispatchEvent(new Event(type, { bubbles: true }));
    } else {
      for (let keyCount = 0; keyCount < 4; keyCount++) {
        const options = { key: pick(keys), shiftKey: getRandom() < 0.2, bubbles: true };
        for (const type of ["keydown", "keyup"]) target.dispatchEvent(new KeyboardEvent(type, options));
      }
    }
    log.push(`${getName(target).slice(0, 30)} ${target.value ?? ""}`);
    if (getRandom() < 0.5) await new Promise(requestAnimationFrame);
  }
  // A run that is playing would never hold still, and a modal dialog would block the test's pointer.
  for (const name of ["Close", "Pause"]) {
    await new Promise(requestAnimationFrame);
    findControls(document)
      .find((element) => getName(element) === name)
      ?.click();
  }
  return log;
}

/** Returns a description of each action. */
export function performRandomActions(page, seed, actionCount) {
  const figure = 'document.querySelector("kernel-trick")';
  return page.evaluate(`(${performActions})(${figure}, (${createRandom})(${seed}), ${actionCount})`);
}
