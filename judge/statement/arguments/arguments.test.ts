import { expect, test } from "vitest";
import { parseSignature } from "../../core/signature.ts";
import { inferInput } from "../infer.ts";

const passages = (texts) => texts.map((text) => ({ kind: "text", text }));

function infer(parameters, constraints, examples, legend = []) {
  const cases = examples.map((values, at) => {
    const bytes = Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
    return { name: `sample/${at + 1}`, bytes, size: bytes.length };
  });
  const statement = constraints && {
    legend: passages(legend),
    input: [],
    constraints: passages(constraints),
  };
  return inferInput({
    statement,
    signature: parseSignature(`f(${parameters}): number`),
    cases,
    casesAre: "samples",
  });
}

/** It gives the items of a statement that was read in full. */
function itemsOf(...evidence) {
  const { input, unread, assumed } = infer(...evidence);
  expect([...unread, ...assumed]).toEqual([]);
  return input;
}

test("an array's length and elements are bounded, and a later number may use its length", () => {
  const constraints = [
    "`2 <= coins.length <= 10^{5}`",
    "`-2^{31} <= coins[i] <= 2^{31} - 1`",
    "`1 <= k <= coins.length`",
  ];
  const { input, comments } = infer("coins: number[], k: number", constraints, [[[4, 1], 2]]);
  expect(input).toEqual([
    { list: { name: "coins", length: "2..1e5", each: "-(2^31)..2^31-1" } },
    { line: { k: "1..len(coins)" } },
  ]);
  expect(comments.get(input[0])).toEqual(["2 <= coins.length <= 10^5", "-2^31 <= coins[i] <= 2^31 - 1"]);
});

test.each([
  ["as code", (text) => text],
  ["as copied text", (text) => text.replaceAll("`", "")],
])("arrays share a length, written %s", (_, written) => {
  const legend = ["You are given two arrays `up` and `down` of length `n`, where `up[i]` is a height."];
  const constraints = ["`1 <= n <= 50`", "`0 <= up[i], down[i] < n`", "All the values of `up` are unique."];
  expect(
    itemsOf(
      "up: number[], down: number[]",
      constraints.map(written),
      [
        [
          [1, 0],
          [0, 0],
        ],
      ],
      legend.map(written),
    ),
  ).toEqual([
    { line: { n: "1..50" } },
    { permutation: { name: "up", length: "n", from: 0 } },
    { list: { name: "down", length: "n", each: "0..n-1" } },
  ]);
});

test("a length may be a multiple of a size that is no parameter", () => {
  const constraints = ["`socks.length == 2 * n`", "`1 <= n <= 9`", "`1 <= socks[i] <= n`"];
  expect(itemsOf("socks: number[]", constraints, [[[1, 2, 2, 1]]])[1]).toEqual({
    list: { name: "socks", length: "2*n", each: "1..n" },
  });
  expect(infer("socks: number[]", constraints, [[[1, 1, 1]]]).unread).toContain("socks.length == 2 * n");
});

test("a board of characters is a grid", () => {
  const constraints = [
    "`m == yard.length`",
    "`n == yard[i].length`",
    "`1 <= m, n <= 20`",
    "`yard[i][j]` is either `'.'` or `'x'`.",
  ];
  expect(itemsOf("yard: string[][]", constraints, [[[[".", "x"]]]]).at(-1)).toEqual({
    grid: { name: "yard", rows: "m", columns: "n", cells: ".x" },
  });
});

test("the legend names the places of a row, and a number goes before the array that it bounds", () => {
  const legend = ["You are given `shifts`, where `shifts[i] = [from_{i}, to_{i}]`."];
  const constraints = [
    "`1 <= shifts.length <= 99`",
    "`shifts[i].length == 2`",
    "`3 <= from_{i} <= shifts[i][1] <= day`",
    "`3 <= day <= 500`",
  ];
  expect(itemsOf("shifts: number[][], day: number", constraints, [[[[3, 4]], 9]], legend)).toEqual([
    { line: { day: "3..500" } },
    { repeat: { name: "shifts", times: "1..99", of: [{ line: { from: "3..day", to: "from..day" } }] } },
  ]);
});

test("edges that form a tree show the number of its nodes", () => {
  const constraints = [
    "`2 <= n <= 100`",
    "`wires.length == n - 1`",
    "`wires[i] = [a_{i}, b_{i}]`",
    "`0 <= a_{i}, b_{i} < n`",
    "`wires` represents a valid tree.",
  ];
  expect(
    itemsOf("wires: number[][]", constraints, [
      [
        [
          [0, 1],
          [2, 1],
        ],
      ],
    ]),
  ).toEqual([{ line: { n: "2..100" } }, { tree: { name: "wires", nodes: "n", from: 0 } }]);
});

test("a search tree is sorted", () => {
  const constraints = ["The number of nodes in the tree is in the range `[0, 40]`.", "`-9 <= Node.val <= 9`"];
  const legend = ["Given the `root` of a binary search tree, return its width."];
  expect(itemsOf("root: TreeNode", constraints, [[[2, 1, 3]], [[]]], legend)).toEqual([
    { tree: { name: "root", nodes: "0..40", each: "-9..9", distinct: true, sorted: true } },
  ]);
});

test("a string of digits stays a string, and a boolean needs no constraint", () => {
  const constraints = ["`1 <= pin.length <= 8`", "`pin` consists of only digits."];
  expect(itemsOf("pin: string, isOpen: boolean", constraints, [["42", true]])).toEqual([
    { string: { name: "pin", chars: "0-9", length: "1..8" } },
    { line: { isOpen: ["true", "false"] } },
  ]);
});

test.each([
  [
    "grid: number[][]",
    [
      [1, 2],
      [3, 4],
    ],
    "All the values of `grid` are unique.",
  ],
  [
    "grid: number[][]",
    [
      [1, 2],
      [3, 4],
    ],
    "`grid[i][j] != i`",
  ],
  ["words: string[]", ["ab", "cd"], "All the letters of `words[i]` are distinct."],
  ["s: string", "12", "`s` does not have leading zeros."],
  ["nums: number[]", [2, 1], "`nums` is sorted in ascending order."],
  ["nums: number[]", [2, 1], "The input is generated such that a peak exists."],
])("what no item says of %s is unread, and is no other rule", (parameters, value, constraint) => {
  const { input, unread } = infer(parameters, [constraint], [[value]]);
  expect(unread).toEqual([constraint.replaceAll("`", "")]);
  expect(JSON.stringify(input)).not.toMatch(/distinct|sorted|not/);
});

test("with no statement, the bounds are taken from the cases", () => {
  const { input, assumed } = infer("nums: number[]", undefined, [[[4, 7]], [[5, 5, 9]]]);
  expect(input).toEqual([{ list: { name: "nums", length: "2..3", each: "4..9" } }]);
  expect(assumed).toContain("The range of nums.length is taken from the samples.");
});

test("arrays three deep are not described", () => {
  expect(infer("cube: number[][][]", [], [[[[[1]]]]]).failure).toBe(
    "No items describe the arguments of the samples.",
  );
});
