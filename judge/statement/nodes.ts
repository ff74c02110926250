// A statement as it is shown. Markdown and LaTeX are read into this, and a page, Typst, LaTeX and Markdown are written from it.
import type { Place } from "../core/errors.ts";

export type Alignment = "left" | "center" | "right";

/** A share is of the line's width. */
export interface Length {
  readonly amount: number;
  readonly unit: "pt" | "share";
}

export type Style = "bold" | "italic" | "mono" | "underline" | "strike" | "sub" | "sup" | "small" | "caps";

/** An aside stands at the right of the text. `limits` holds those that a statement types itself. */
export type BlockRole = "center" | "right" | "quote" | "caption" | "aside" | "limits";

export interface Image {
  readonly kind: "image";
  /** This is its name as it was written. */
  readonly typed: string;
  /** They start at the problem's folder. The first that exists is meant. */
  readonly paths: readonly string[];
  readonly description: string;
  readonly width?: Length;
  readonly height?: Length;
  /** With no width or height, a pixel is so many points. */
  readonly scale: number;
  /** In a PDF, it counts from 1. */
  readonly page?: number;
  readonly place: Place;
}

export interface Cell {
  readonly children: Node[];
  readonly align: Alignment;
  readonly columns: number;
  readonly rows: number;
  readonly isHead: boolean;
}

/** In a dialogue, a turn with no side is the start of the next pass. */
export interface Turn {
  readonly side?: "judge" | "solution";
  readonly text: string;
}

export type Sample = { readonly place: Place; readonly number?: number } & (
  | { readonly kind: "sample"; readonly input: string; readonly output: string | undefined }
  | { readonly kind: "dialogue"; readonly turns: readonly Turn[] }
);

/** As in TeX, paragraphs are not nodes: a gap ends one, and so does any block. */
export type Node =
  | { readonly kind: "text" | "code"; text: string; readonly place: Place }
  | { readonly kind: "listing"; readonly text: string; readonly place: Place }
  | { readonly kind: "formula"; readonly tex: string; readonly isDisplayed: boolean; readonly place: Place }
  | { readonly kind: "style"; readonly style: Style; readonly children: Node[] }
  | { readonly kind: "color"; readonly color: string; readonly children: Node[] }
  | { readonly kind: "link"; readonly url: string; readonly children: Node[] }
  | { readonly kind: "footnote"; readonly children: Node[] }
  /** It stands in a line beside others, and holds blocks. */
  | { readonly kind: "column"; readonly width: Length | undefined; readonly children: Node[] }
  | { readonly kind: "block"; readonly role: BlockRole; readonly width?: Length; readonly children: Node[] }
  | { readonly kind: "heading"; readonly level: number; readonly children: Node[] }
  /** A list with a start is numbered. */
  | { readonly kind: "list"; readonly start: number | undefined; readonly items: Node[][] }
  | { readonly kind: "table"; readonly rows: Cell[][]; readonly isRuled: boolean }
  | { readonly kind: "break" | "gap" | "rule" }
  /** The next sample goes here, or all that are left. */
  | { readonly kind: "samples"; readonly isAll: boolean }
  /** LaTeX that was not understood, as it was typed. The reading has a fault for it. */
  | { readonly kind: "unknown"; readonly text: string }
  | Image
  | Sample;

export interface Fault {
  readonly message: string;
  readonly place: Place;
}

export interface Reading {
  readonly nodes: Node[];
  /** With any of these, the statement would not be shown as it was meant. */
  readonly faults: Fault[];
}

/** A text, with the place of each of its lines. They count from 1. */
export interface Source {
  readonly text: string;
  readonly placeOf: (line: number) => Place;
}

export const GAP: Node = { kind: "gap" };
export const MOST_DEPTH = 40;

const BLOCKS = new Set("listing block heading list table gap rule samples sample dialogue".split(" "));

/** Gives the lists of nodes that lie right inside this one. */
export function partsOf(node: Node): Node[][] {
  if (node.kind === "list") return node.items;
  if (node.kind === "table") return node.rows.flat().map(({ children }) => children);
  return "children" in node ? [node.children] : [];
}

export function* allNodes(nodes: readonly Node[]): Generator<Node> {
  for (const node of nodes) {
    yield node;
    for (const part of partsOf(node)) yield* allNodes(part);
  }
}

export function isBlock(node: Node): boolean {
  if (node.kind === "style" || node.kind === "color" || node.kind === "link")
    return node.children.some(isBlock);
  return BLOCKS.has(node.kind) || (node.kind === "formula" && node.isDisplayed);
}

export function isBlank(node: Node): boolean {
  return node.kind === "text" ? /^[ \t\n]*$/.test(node.text) : node.kind === "gap" || node.kind === "break";
}

export function trimmed(nodes: readonly Node[]): Node[] {
  const isThere = (node: Node): boolean => !isBlank(node);
  return nodes.slice(Math.max(0, nodes.findIndex(isThere)), nodes.findLastIndex(isThere) + 1);
}

/** Gives each paragraph as a list of nodes, and each block as itself. */
export function paragraphsOf(nodes: readonly Node[]): (Node | Node[])[] {
  const parts: (Node | Node[])[] = [];
  for (const node of nodes) {
    const last = parts.at(-1);
    if (isBlock(node)) parts.push(node);
    else if (Array.isArray(last)) last.push(node);
    else parts.push([node]);
  }
  return parts
    .map((part) => (Array.isArray(part) ? trimmed(part) : part))
    .filter((part) => (Array.isArray(part) ? part.length > 0 : part.kind !== "gap"));
}

export function plainText(nodes: readonly Node[]): string {
  return Array.from(allNodes(nodes), (node) =>
    "text" in node ? node.text : node.kind === "formula" ? node.tex : isBlank(node) ? " " : "",
  ).join("");
}

export function columnsOf(rows: readonly (readonly Cell[])[]): number {
  return rows.reduce(
    (most, row) =>
      Math.max(
        most,
        row.reduce((sum, { columns }) => sum + columns, 0),
      ),
    0,
  );
}

const POINTS: Readonly<Record<string, number>> = {
  pt: 1,
  bp: 1,
  px: 0.75,
  "": 0.75,
  em: 11,
  ex: 5,
  mm: 72 / 25.4,
  cm: 72 / 2.54,
  in: 72,
  "\\textheight": 700,
};

/** It reads a length of LaTeX or of HTML. */
export function lengthOf(text = ""): Length | undefined {
  const [, digits, unit] = /^(\d{0,6}\.?\d{0,9}) ?(%|\\?[a-z]*)$/.exec(text.trim()) ?? [];
  const amount = digits === "" && unit.startsWith("\\") ? 1 : Number(digits);
  if (!(amount > 0)) return undefined;
  if (/^\\(text|line|column)width$|^\\hsize$|%/.test(unit))
    return { amount: Math.min(1, unit === "%" ? amount / 100 : amount), unit: "share" };
  return Object.hasOwn(POINTS, unit) ? { amount: amount * POINTS[unit], unit: "pt" } : undefined;
}

const COLORS = new Map(
  Array.from(
    "red:d00 green:080 blue:00d cyan:0aa magenta:d0d yellow:cb0 black:000 white:fff gray:777 grey:777 darkgray:444 lightgray:aaa orange:e70 purple:808 violet:84c brown:953 teal:088 olive:880 pink:e8a".matchAll(
      /(\w+):(\w+)/g,
    ),
    ([, name, digits]) => [name, `#${digits}`],
  ),
);

/** Gives the colour in hexadecimal, which both a page and Typst read. */
export function colorOf(name: string): string | undefined {
  return /^#([\da-f]{3}){1,2}$/i.test(name) ? name : COLORS.get(name.toLowerCase());
}

/** Only the web and mail may be linked to. Any other link is its text alone. */
export function linked(url: string, children: Node[]): Node[] {
  return /^(https?:\/\/|mailto:)\S{1,2000}$/i.test(url) ? [{ kind: "link", url, children }] : children;
}
