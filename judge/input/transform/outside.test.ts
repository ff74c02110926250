import { describe, expect, test } from "vitest";
import { YamlFile } from "../../problem/yaml-file.ts";
import { inputSchema } from "../schema.ts";
import { brokenRules } from "./outside.ts";

describe("inputs just outside a description", () => {
  const rulesOf = (yaml) =>
    new YamlFile(yaml, "input").interpret(inputSchema, (written) => brokenRules(written, 1));

  test.for([
    [
      "- line: { n: 1..50 }\n- list: { name: a, length: n, each: -5..99, distinct: true, sorted: true }",
      {
        "n below 1": "n is 0",
        "n above 50": "n is 51",
        "an element of a below -5": "is -6",
        "an element of a above 99": "is 100",
        "a repeated value in a": "again",
        "disorder in a": "out of order",
        "the length of a below n": "found the end",
        "a token too many": "expected the end of the line",
        "the last line missing": "found the end of the input",
      },
    ],
    [
      "- line: { p: { range: 0..0.5, decimals: 2 }, u: 1..9, v: { range: 1..9, not: u }, op: [add, cut] }",
      {
        "p below 0": "p is -0.01",
        "p above 0.5": "p is 0.51",
        "v equal to u": "but not u",
        "op none of add, cut": '"addx"',
      },
    ],
    [
      "- string: { name: s, length: 1..20, chars: a-z }\n- grid: { name: g, rows: 2, columns: 3, cells: .#, once: A }",
      {
        "a stray character in s": 'holds "{"',
        "the length of s above 20": "length 21",
        "no A in g": "has no",
        "a second A in g": "a second",
      },
    ],
    [
      "- line: { n: 2..9 }\n- tree: { name: t, nodes: n, weight: 1..3 }\n- permutation: { name: p, length: n, from: 0 }",
      {
        "a cycle in t": "closes a cycle",
        "a node of t below 1": "is 0",
        "a weight of t above 3": "is 4",
        "a repeated value in p": "again",
        "an element of p below 0": "is -1",
      },
    ],
    [
      "- line: { n: 1..9, m: 0..20 }\n- graph: { name: g, nodes: n, edges: m, simple: true, connected: true }",
      {
        "a loop in g": "is a loop",
        "a repeated edge in g": "repeats",
        "several pieces in g": "pieces",
      },
    ],
    [
      "- line: { t: 1..9 }\n- repeat: { times: t, sum: { n: 50 }, of: [{ line: { n: 1..50 } }, oneOf: [line: { x: 1..n }]] }",
      {
        "the sum of n above 50": "reaches 51",
        "x above n": "allowed: 1..n",
      },
    ],
  ] as const)("%s", ([yaml, expected]) => {
    const found = new Map(rulesOf(yaml).map(({ rule, inputs }) => [rule, inputs]));
    for (const [rule, words] of Object.entries(expected)) {
      expect([...found.keys()]).toContain(rule);
      for (const { reason } of found.get(rule)) expect(reason).toContain(words);
    }
  });

  test("a size above its bound has that many elements, unless they are too many to make", () => {
    const rules = rulesOf(
      "- line: { n: 1..50, m: 1..1e9 }\n- list: { length: n, each: 7 }\n- list: { length: m, each: 7 }",
    );
    const { text } = rules.find(({ rule }) => rule === "n above 50").inputs[0];
    expect(text.split("\n")[1]).toBe(Array(51).fill(7).join(" "));
    expect(rules.map(({ rule }) => rule)).not.toContain("m above 1e9");
  });
});
