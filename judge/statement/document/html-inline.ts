// The text inside one paragraph, or one `pre`, of a page.
import { findAll, hasClass, textOf, type Element, type Node } from "./html-tree.ts";
import { texFromMathml } from "./mathml.ts";
import { codeSpan, escapeText, formula, marked, picture, safeUrl } from "./write.ts";

/** A paragraph is first gathered in pieces, since a subscript takes in what stands before it. */
export interface Piece {
  kind: "text" | "formula" | "code" | "markdown";
  text: string;
}

const TEX_IN_TEXT =
  /\${6}([^$]+)\${6}|\${3}([^$]+)\${3}|\$\$([^$]+)\$\$|\\\[((?:[^\\]|\\[^[\]]){1,2000})\\\]|\\\(((?:[^\\]|\\[^()]){1,2000})\\\)|(?<!\\)\$((?:[^$\\]|\\[^]){1,2000})\$/g;
/** Between two prices there are words, and no formula. */
const PRICES = /^\d[\d,.]*\s[^\\_^<>=≤]*[a-z]{2}[^\\_^<>=≤]*$|^["'”’]\W.*["'“‘]$/;
const VARIABLE =
  /^(?!(?:no|is|or|in|on|of|to|at|be|by|if|it|up)$)(?:[A-Za-zα-ω]{1,2}(?![A-Za-z])|[^\p{L}])+$/u;

const isCode = (element: Element): boolean =>
  /^(code|tt|kbd|samp)$/.test(element.name) || hasClass(element, "tex-font-style-tt");

/** Gives the source of a formula that the element is, or has drawn. */
function texOf(element: Element): string | undefined {
  const { name } = element;
  if (name === "script") return textOf(element).trim();
  if (name === "math" || name === "mjx-container" || hasClass(element, "katex")) {
    const [annotation] = findAll(element, (each) => each.name === "annotation");
    const [math] = findAll(element, (each) => each.name === "math");
    return annotation ? textOf(annotation) : math ? texFromMathml(math) : textOf(element);
  }
  if (name !== "var" && !hasClass(element, "tex-span")) return undefined;
  return withoutDelimiters(flatText(element.children));
}

const withoutDelimiters = (tex: string): string => tex.replace(/^\s*\\\(([^]*)\\\)\s*$/, "$1");

/** Gives the text with its line breaks, and with its formulas as LaTeX with no dollar signs. */
export function flatText(nodes: readonly Node[]): string {
  const parts: string[] = [];
  for (const node of nodes) {
    const part = typeof node === "string" ? node : flatElement(node, parts.at(-1));
    const endsCommand = typeof node !== "string" && /^[A-Za-z]/.test(part);
    if (endsCommand && /\\[A-Za-z]+$/.test(parts.at(-1)?.slice(-20) ?? "")) parts.push(" ");
    if (part !== "") parts.push(part);
  }
  return parts.join("");
}

function flatElement(element: Element, before = "\n"): string {
  const { name, children } = element;
  if (name === "br") return "\n";
  const text = texOf(element)?.replace(/\s*\n\s*/g, " ") ?? flatText(children);
  if (name === "sub" || name === "sup") return `${name === "sub" ? "_" : "^"}{${text.trim()}}`;
  if (name !== "div" && name !== "p" && name !== "li") return text;
  return `${before.endsWith("\n") ? "" : "\n"}${text}${text.endsWith("\n") ? "" : "\n"}`;
}

function addText(pieces: Piece[], text: string): void {
  const last = pieces.at(-1);
  if (last?.kind === "text") last.text += text;
  else pieces.push({ kind: "text", text });
}

function addFormula(pieces: Piece[], tex: string): void {
  const last = pieces.at(-1);
  if (last?.kind === "formula") last.text += /^[A-Za-z]/.test(tex) ? ` ${tex}` : tex;
  else if (tex !== "") pieces.push({ kind: "formula", text: tex });
}

/** The word or number before a subscript or an exponent joins its formula. */
function addScript(pieces: Piece[], element: Element): void {
  const script = flatText([element]);
  if (/^\^\{(?:st|nd|rd|th)\}$/.test(script)) return addText(pieces, `-${script.slice(2, -1)}`);
  if (script.length === 3) return;
  if (pieces.at(-1)?.text === "_") {
    pieces.pop();
    const opener = pieces.findLastIndex((piece) => piece.kind === "markdown" && piece.text === "_");
    if (opener >= 0) pieces.splice(opener, 1);
  }
  const last = pieces.at(-1);
  const base = (last?.kind === "text" && /[A-Za-zα-ω]*\d*\)?$/.exec(last.text.slice(-30))?.[0]) || "";
  if (base.endsWith(")")) return addText(pieces, script);
  if (last && base) last.text = last.text.slice(0, -base.length);
  if (last?.text === "") pieces.pop();
  addFormula(pieces, base + script);
}

/** Adds the node, unless it only wraps others. It then gives the marks that go round those. */
export function addInline(pieces: Piece[], node: Node): readonly [string, string] | undefined {
  if (typeof node === "string") {
    addText(pieces, node.replace(/(?<=[\u3001-\u9fff])\n(?=[\u3001-\u9fff])/g, "").replace(/\s+/g, " "));
    return undefined;
  }
  const { name, attributes, children } = node;
  const tex = texOf(node);
  const isItalic = name === "i" || name === "em";
  if (tex !== undefined) addSpaced(pieces, tex);
  else if (name === "br") addText(pieces, "\n");
  else if (name === "img") pieces.push({ kind: "markdown", text: picture(attributes.src) });
  else if (name === "sub" || name === "sup") addScript(pieces, node);
  else if (isCode(node)) pieces.push({ kind: "code", text: flatText(children) });
  else if (isItalic && isVariable(node)) addSpaced(pieces, flatText(children));
  else if (isItalic) return ["_", "_"];
  else if (name === "b" || name === "strong" || hasClass(node, "tex-font-style-bf")) return ["**", "**"];
  else if (name === "a" && /^https?:/.test(attributes.href ?? "") && safeUrl(attributes.href))
    return ["[", `](${safeUrl(attributes.href)})`];
  else return ["", ""];
  return undefined;
}

function isVariable({ children }: Element): boolean {
  const isScript = (node: Node): boolean => typeof node !== "string" && /^su[bp]$/.test(node.name);
  const text = children.map((node) => (isScript(node) ? "" : textOf(node))).join("");
  if (text.length > 100 || !/\p{L}/u.test(text)) return false;
  return VARIABLE.test(text.trim()) || (children.some(isScript) && /^\s*\w+\s*$/.test(text));
}

function addSpaced(pieces: Piece[], text: string): void {
  if (/^\s/.test(text)) addText(pieces, " ");
  addFormula(pieces, text.trim());
  if (/\s$/.test(text)) addText(pieces, " ");
}

/** A page that has not been drawn yet has its formulas in its text. */
export function textWithFormulas(text: string): string {
  const parts: string[] = [];
  let at = 0;
  for (const match of text.matchAll(TEX_IN_TEXT)) {
    const [whole, wide, inline, double, bracketed, round, single] = match;
    if (single !== undefined && PRICES.test(single)) continue;
    const displayed = wide ?? double ?? bracketed;
    const tex = formula(displayed ?? inline ?? round ?? single, displayed !== undefined);
    parts.push(escapeText(text.slice(at, match.index)), tex);
    at = match.index + whole.length;
  }
  return parts.join("") + escapeText(text.slice(at));
}

export function markdownOf(pieces: readonly Piece[]): string {
  const parts: string[] = [];
  const opened = new Map<string, number>();
  for (const { kind, text } of pieces) {
    const start = opened.get(text);
    if (kind === "text") parts.push(textWithFormulas(text));
    else if (kind === "code") parts.push((parts.at(-1)?.endsWith("`") ? " " : "") + codeSpan(text));
    else if (kind !== "markdown") parts.push(formula(text));
    else if (text !== "_" && text !== "**") parts.push(text);
    else if (start === undefined) opened.set(text, parts.length);
    else {
      opened.delete(text);
      const inner = parts.splice(start).join("");
      const isInWord = /\w$/.test(parts.at(-1)?.slice(-1) ?? "") || inner.includes("\n");
      parts.push(isInWord ? inner : marked(inner, text));
    }
  }
  return parts.join("");
}
