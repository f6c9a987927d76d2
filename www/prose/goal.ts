// A task's goal, such as `accuracy = 1 and gamma < 2`. It is parsed into comparisons, and never run as code.

import type { Figure } from "../state/figure.js";
import { getQuantity, parseNumber } from "./quantities.js";

export type Goal = (figure: Figure) => boolean;

const OPERATORS = new Map<string, (left: number, right: number) => boolean>([
  ["=", (left, right) => left === right],
  ["!=", (left, right) => left !== right],
  ["<", (left, right) => left < right],
  ["<=", (left, right) => left <= right],
  [">", (left, right) => left > right],
  [">=", (left, right) => left >= right],
]);

const MAX_GOAL_LENGTH = 1000;

/** Throws an error that quotes the comparison at fault. */
export function parseGoal(text: string): Goal {
  if (text.length > MAX_GOAL_LENGTH) {
    throw new Error(`goal has ${text.length} characters, and the limit is ${MAX_GOAL_LENGTH}.`);
  }
  const comparisons = text.split(/\band\b/).map((part) => parseComparison(part.trim()));
  return (figure) => comparisons.every((isMet) => isMet(figure));
}

function parseComparison(text: string): Goal {
  const [, name, operator, operand] = /^(\w+)\s*([<>=!]+)\s*(.*)$/s.exec(text) ?? [];
  if (!name) throw new Error(`goal has “${text}” where a comparison such as “accuracy >= 0.9” is expected.`);
  const { read } = getQuantity(name);
  const compare = OPERATORS.get(operator);
  if (!compare) throw new Error(`goal has the operator “${operator}”. Use one of ${[...OPERATORS.keys()].join(" ")}.`);
  const threshold = parseNumber(operand);
  if (!Number.isFinite(threshold)) {
    throw new Error(`goal compares ${name} with “${operand}”, which is not a number. Join comparisons with “and”.`);
  }
  if (/accuracy$/i.test(name) && threshold > 1) {
    throw new Error(`goal compares ${name} with ${operand}, but an accuracy is at most 1. Did you mean ${operand}%?`);
  }
  return (figure) => {
    const value = read(figure);
    return value !== undefined && compare(value, threshold);
  };
}
