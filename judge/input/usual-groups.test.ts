import { expect, test } from "vitest";
import { ARGUMENTS, CONSTRUCTS, describedAny } from "../../tests/input-constructs.ts";
import { FORMATS } from "../../tests/input-formats.ts";
import { largestSize } from "./bounds.ts";
import { narrow } from "./narrow.ts";
import { groupsFor } from "./usual-groups.ts";

const groupsOf = (yaml, items = []) => groupsFor(describedAny(yaml), items);

test.for(Object.entries({ ...FORMATS, ...CONSTRUCTS, ...ARGUMENTS }))(
  "%s gets a small group and a whole one",
  ([, [yaml]]) => {
    const { small, large } = groupsOf(yaml);
    expect(largestSize(narrow(describedAny(yaml), small))).toBeLessThanOrEqual(16);
    expect([large.name, large.with]).toEqual(["large", undefined]);
  },
);

test("a size that rests on another keeps its lower bound, and large values are narrowed too", () => {
  const graph =
    "- line: { N: 2..2e5, M: N-1..2e5 }\n- graph: { name: G, nodes: N, edges: M, connected: true, weight: 1..1e9 }";
  expect(groupsOf(graph).small.with).toEqual({ N: "2..8", M: "N-1..16", G: "1..10" });
});

test("values stay wide where narrow ones could not be drawn", () => {
  const list = "- line: { N: 20..2000 }\n- list: { name: A, length: N, each: 1..1e9, distinct: true }";
  expect(groupsOf(list).small.with).toEqual({ N: "20..24" });
});

test("tests whose sum has no bound are fewer in the large group", () => {
  const tests = (sum) =>
    `- line: { T: 1..1e4 }\n- repeat: { times: T, ${sum} of: [{ line: { N: 1..1e5 } }, { list: { length: N, each: 1..9 } }] }`;
  expect(groupsOf(tests("")).large).toEqual({ name: "large", count: 9, with: { T: "1..20" } });
  expect(groupsOf(tests("sum: { N: 2e5 },")).large).toEqual({ name: "large", count: 12 });
});

test("a bound on an area leaves the sides their own", () => {
  const require = "H*W <= 1e6";
  const grid = `- line: { H: 1..1e6, W: 1..1e6 }\n- require: ${require}\n- grid: { rows: H, columns: W, cells: .x }`;
  expect(groupsOf(grid, [{ require }]).large).toEqual({ name: "large", count: 9 });
});

test("no group is made of a description that cannot be drawn", () => {
  expect(groupsOf("- line: { a: 1..9 }\n- require: gcd(a, 11) == 11")).toEqual({});
});

test("an input that is never small has only a large group", () => {
  expect(groupsOf("- grid: { rows: 500, columns: 500, cells: .x }")).toEqual({
    large: { name: "large", count: 9 },
  });
});
