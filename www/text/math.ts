// Typesets a line of plain mathematics as MathML. It reads only brackets and scripts; the core parses the meaning.

import { html, mathml, type TemplateResult } from "lit";

const NAMES = "gamma|sigma|degree|coef0|sqrt|norm|tanh|exp|log|abs|sin|cos|min|max|dot|pi";
const TOKEN = new RegExp(
  String.raw`\{\w+\}|\d+(?:\.\d+)?(?:e[-+]?\d+)?|\.\d+|${NAMES}|[xyz]'?_?\d+|\*\*|\|\||[⁻⁰¹²³⁴-⁹]+|[₀-₉]+|[a-z]['′]?|\S`,
  "gu",
);
const GLYPHS = new Map(
  Object.entries({ gamma: "γ", sigma: "σ", pi: "π", "-": "−", ".": "·", "@": "·", "*": "×", "**": "^", "||": "‖" }),
);
const FENCES = new Map(Object.entries({ norm: "‖", abs: "|" }));

/**
 * `^` raises and `_` lowers the next token or bracketed group. A `{name}` is replaced by the MathML `slots[name]`.
 * `secondArgument` is printed for the variable y.
 */
export function renderMath(
  text: string,
  slots: Record<string, TemplateResult> = {},
  secondArgument = "y",
): TemplateResult {
  const tokens = (text.match(TOKEN) ?? []).map((token) => GLYPHS.get(token) ?? token.replace(/^y/, secondArgument));
  let index = 0;

  /** Consumes the tokens up to and including the bracket that closes a nested group, or else to the end. */
  function readGroup(isNested: boolean): TemplateResult[] {
    const nodes: TemplateResult[] = [];
    while (index < tokens.length && !(isNested && tokens[index] === ")")) nodes.push(readScripts(readAtom()));
    index++;
    return nodes;
  }

  /** The next atom, without its brackets if it is a group. */
  function readArgument(): TemplateResult {
    if (tokens[index] === "−") return mathml`<mrow>${readAtom()}${readArgument()}</mrow>`;
    if (tokens[index] !== "(") return readAtom();
    index++;
    return mathml`<mrow>${readGroup(true)}</mrow>`;
  }

  function readScripts(base: TemplateResult): TemplateResult {
    const token = tokens[index] ?? "";
    const isRaised = /^[\^⁻⁰¹²³⁴-⁹]/.test(token);
    if (!isRaised && !/^[_₀-₉]/.test(token)) return base;
    index++;
    let script: TemplateResult = mathml`<mn>${token.normalize("NFKC")}</mn>`;
    if (token === "^") script = readScripts(readArgument());
    if (token === "_") script = readArgument();
    return readScripts(isRaised ? mathml`<msup>${base}${script}</msup>` : mathml`<msub>${base}${script}</msub>`);
  }

  function readAtom(): TemplateResult {
    const previous = tokens[index - 1] ?? "(";
    const token = tokens[index++] ?? "";
    if (token === "(") return mathml`<mrow><mtext>(</mtext>${readGroup(true)}<mtext>)</mtext></mrow>`;
    // A product needs its sign only before a digit.
    if (token === "×" && /^[\p{L}(‖√]/u.test(tokens[index] ?? "")) return mathml`<mspace width="0.17em"></mspace>`;
    if (token === "sqrt") return mathml`<mrow><mtext>√</mtext>${readAtom()}</mrow>`;
    if (FENCES.has(token)) {
      const fence = mathml`<mtext>${FENCES.get(token)}</mtext>`;
      return mathml`<mrow>${fence}${readArgument()}${fence}</mrow>`;
    }
    const slotName = token.match(/^\{(\w+)\}$/)?.[1];
    if (slotName && Object.hasOwn(slots, slotName)) return slots[slotName];
    const [, variable, subscript] = token.match(/^([xyz]['′]?)_?(\d+)$/) ?? [];
    if (variable) return mathml`<msub>${renderToken(variable, previous)}<mn>${subscript}</mn></msub>`;
    return renderToken(token, previous);
  }

  return html`<math>${readGroup(false)}</math>`;
}

function renderToken(token: string, previous: string): TemplateResult {
  if (/^\.?\d/.test(token)) return mathml`<mn>${token}</mn>`;
  if (/^\p{L}['′]?$/u.test(token)) return mathml`<mi>${token.replace("'", "′")}</mi>`;
  if (/^[=+·×]$/.test(token)) return mathml`<mo>${token}</mo>`;
  // A minus is text, because as an operator WebKit draws nothing where the first font lacks the glyph.
  if (token === "−") return mathml`<mtext>${/^[(=,^×/]$/.test(previous) ? "−" : "\u2009−\u2009"}</mtext>`;
  if (token === ",") return mathml`<mo>,</mo>`;
  const needsSpace = /^\p{L}/u.test(token) && /[\p{L}\d)]$/u.test(previous);
  return mathml`<mtext>${needsSpace ? "\u2009" : ""}${token}</mtext>`;
}
