import { renderToString } from "katex";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { PINNED } from "../../tests/pinned-specs.ts";
import { FORMS, GRID, PAIR, QUERIES, TESTS, TREE } from "../../tests/subtask-forms.ts";
import { parseSignature } from "../core/signature.ts";
import { YamlFile } from "../problem/yaml-file.ts";
import { constraintsOf, type Constraints } from "./constraints.ts";
import { loosenings, type WrittenItem } from "./kinds/index.ts";
import type { Bounds } from "./narrow.ts";
import { inputSchema } from "./schema.ts";

const itemsIn = (yaml: string): WrittenItem[] =>
  new YamlFile(yaml, "input").interpret(inputSchema, (items) => items);
const boundsIn = (yaml: string): Bounds => parse(yaml, { schema: "failsafe" });
const told = (yaml: string, inWords = true, signature?: string): Constraints =>
  constraintsOf(itemsIn(yaml), signature === undefined ? undefined : parseSignature(signature), inWords);
const formulasIn = (markdown: string): string[] =>
  Array.from(markdown.replace(/(`+).+?\1/g, "").matchAll(/\$([^$]*)\$/g), ([, latex]) => latex);

const SPECS = Object.entries(PINNED).map(([name, { input, signature }]) => ({
  name,
  items: itemsIn(JSON.stringify(input)),
  signature: signature === undefined ? undefined : parseSignature(signature),
}));

test("KaTeX renders every formula, in English and in any other language", () => {
  const odd = `- line: { max_é: 1..9, w: ['a_b', '$', '\\', '{'], x2: 1..9, c: { chars: "#%&~^|<> ", length: 1 } }\n- require: w != "a_b"`;
  const texts = [true, false].flatMap((inWords) => [
    ...SPECS.flatMap(({ items, signature }) => constraintsOf(items, signature, inWords).lines),
    ...FORMS.map(([input, bounds]) => told(input, inWords).narrower(boundsIn(bounds))),
    ...told(odd, inWords).lines,
  ]);
  const formulas = new Set(texts.flatMap(formulasIn));
  expect(formulas.size).toBeGreaterThan(400);
  for (const latex of formulas) expect(() => renderToString(latex, { strict: "error" })).not.toThrow();
});

test("an input with any one rule loosened has other constraints", () => {
  const unsaid = SPECS.filter(({ signature }) => !signature).flatMap(({ name, items }) => {
    const textOf = (some: readonly WrittenItem[]): string =>
      constraintsOf(some, undefined, true).lines.join();
    return loosenings(items).flatMap(({ rule, changed }) =>
      textOf(changed) === textOf(items) ? `${name}: ${rule}` : [],
    );
  });
  expect(unsaid).toEqual([]);
});

test("every form of subtask says something", () => {
  expect(FORMS.filter(([input, bounds]) => told(input).narrower(boundsIn(bounds)) === "")).toEqual([]);
});

describe("the list", () => {
  test("of tests and queries reads as a contest's does", () => {
    expect(told(TESTS).lines).toEqual([
      "- $1 \\le T \\le 100$",
      "- $1 \\le N \\le 800$",
      "- $1 \\le K \\le 1000$",
      "- $1 \\le A_i \\le 1000$ $(1 \\le i \\le N)$",
      "- The sum of $N$ over all test cases is at most $800$.",
      "- All numbers are integers.",
    ]);
    expect(told(QUERIES).lines.slice(2, 5)).toEqual([
      "- For each query, one of these holds:",
      "  - $\\mathit{kind} = 1$; $1 \\le i \\le N$; $0 \\le x \\le 10^9$",
      "  - $\\mathit{kind} = 2$; $1 \\le l \\le r \\le N$",
    ]);
  });

  test("has formulas for words in another language", () => {
    const yaml =
      "- repeat: { times: 1..9, sum: { S: 50 }, of: [string: { name: S, length: 1..9, chars: a-z }, line: { op: [add, cut] }] }";
    expect(told(yaml, false).lines.slice(1)).toEqual([
      "- $1 \\le \\lvert S \\rvert \\le 9$",
      "- $S \\in \\{\\texttt{a}, \\dots, \\texttt{z}\\}^{\\ast}$",
      "- $\\mathit{op} \\in \\{\\texttt{add}, \\texttt{cut}\\}$",
      "- $\\sum \\lvert S \\rvert \\le 50$",
    ]);
  });

  test("of a class has a line for each method", () => {
    const yaml =
      "- line: { size: 1..9 }\n- repeat: { times: 1..99, of: [oneOf: [line: { call: get, key: 0..9 }, line: { call: clear }]] }";
    const signature = "class Cache { constructor(size: number); get(key: number): number; clear(): void }";
    expect(told(yaml, true, signature).lines.slice(1, 5)).toEqual([
      "- The number of calls is from $1$ to $99$.",
      "- For each call, one of these holds:",
      "  - $\\mathit{call}$ is `get`; $0 \\le \\mathit{key} \\le 9$",
      "  - $\\mathit{call}$ is `clear`",
    ]);
  });

  test.each([
    ["a: 1..9, b: 1..9, c: 1..9", "$1 \\le a, b, c \\le 9$"],
    ["a: 1..9, b: a+1..9", "$1 \\le a < b \\le 9$"],
    ["a: 1..9, b: 1..9, c: b..9", "$1 \\le a, b \\le 9$ $b \\le c \\le 9$"],
    ["a: 1..9, b: a..9, c: 1..9", "$1 \\le a \\le b \\le 9$ $1 \\le c \\le 9$"],
    ["a: 1..9, b: { range: a+1..9, decimals: 1 }", "$1 \\le a \\le 9$ $a + 1 \\le b \\le 9$ $b$"],
    ["a: 1..9, b: 0..a-(a-1)/2", "$1 \\le a \\le 9$ $0 \\le b \\le a - \\lfloor (a - 1) / 2 \\rfloor$"],
    ["a: 1..9, b: -(a+1)..a*1000000007", "$1 \\le a \\le 9$ $-(a + 1) \\le b \\le a \\cdot (10^9 + 7)$"],
    ["a: 1..9, b: 0..2e5^a", "$1 \\le a \\le 9$ $0 \\le b \\le (2 \\cdot 10^5)^a$"],
    ["a: 1..9, b: 0..a%4*2+2*a^2", "$1 \\le a \\le 9$ $0 \\le b \\le (a \\bmod 4) \\cdot 2 + 2a^2$"],
  ])("of %s keeps the meaning", (fields, wanted) => {
    const formulas = formulasIn(told(`- line: { ${fields} }`).lines.join());
    expect(formulas.map((latex) => `$${latex}$`).join(" ")).toBe(wanted);
  });
});

test.each([
  [PAIR, "with: { N: 1..10, M: 1..400, A: 5..1e9 }", "$N \\le 10$; $A_i \\ge 5$"],
  [PAIR, "with: { A: { length: 1..7, distinct: true } }", "$N \\le 7$; $A_i \\ne A_j$ $(i \\ne j)$"],
  [
    PAIR,
    "require: 1 < N <= M or not N % 2 == 0",
    "$(1 < N \\le M) \\text{ or } \\text{not } (N \\bmod 2 = 0)$",
  ],
  [TREE, "with: { G: { degree: 2, connected: true } }", "Each node of the tree $G$ has degree at most $2$"],
  [GRID, "with: { map: '..#' }", "The grid $\\mathit{map}$ consists of `.` and `#`"],
  [QUERIES, "with: { kind: 2 }", "$\\mathit{kind} = 2$"],
  [QUERIES, "with: { x: 1..3 }", "$1 \\le x \\le 3$"],
])("%#: a subtask says only what is narrower", (input, bounds, wanted) => {
  expect(told(input).narrower(boundsIn(bounds))).toBe(wanted);
});
