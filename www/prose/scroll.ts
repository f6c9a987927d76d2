// A lesson with mode="scroll": keeps the figure in view, and finds the step that the reader has scrolled to.

/** The reading line's position, as a fraction of the part of the viewport that the figure does not cover. */
const READING_LINE = 0.55;

/** The index of the last step that starts above the reading line, or -1. */
export function findStepInView(steps: Element[], figure: Element): number {
  const figureBox = figure.getBoundingClientRect();
  const isStacked = steps[0].getBoundingClientRect().right > figureBox.left + 1;
  const top = isStacked ? Math.min(figureBox.height, 0.7 * innerHeight) : 0;
  const readingLine = top + READING_LINE * (innerHeight - top);
  return steps.findLastIndex((step) => step.getBoundingClientRect().top < readingLine);
}

/** Keeps a figure that precedes `lesson` at the top of the viewport until the lesson has scrolled past. */
export function pinPrecedingFigure(figure: HTMLElement, lesson: Element): void {
  // The figure leaves while the end of the last step is still visible below it.
  const top = Math.min(0, lesson.getBoundingClientRect().bottom - figure.offsetHeight - innerHeight / 4);
  Object.assign(figure.style, { position: "sticky", top: `${top}px`, zIndex: "1" });
  figure.style.backgroundColor = findBackgroundColor(lesson);
}

/** The host page's colour behind `element`, with which a pinned figure covers the prose that passes under it. */
export function findBackgroundColor(element: Element): string {
  for (let ancestor: Element | null = element; ancestor; ancestor = ancestor.parentElement) {
    const { backgroundColor } = getComputedStyle(ancestor);
    if (backgroundColor !== "rgba(0, 0, 0, 0)") return backgroundColor;
  }
  return "Canvas";
}
