import { expect, test } from "vitest";
import { workspaces } from "../../../tests/support.ts";
import { loadProblem } from "../../problem/load.ts";
import { Workspace } from "../../problem/workspace.ts";
import { wrongBoundsOf } from "./wrong-bounds.ts";

const workspace = workspaces();
const LIST = "input: [line: { N: 1..2e5, K: 0..N-1 }, list: { name: A, length: N, each: -1e9..1e9 }]";
const TESTS =
  "input: [line: { t: 1..100 }, repeat: { times: t, sum: { n: 5000 }, of: [line: { n: 1..1e5 }] }]";
const PAIR = "input: [line: { a: 1..99, b: a+1..100 }]";
const CALL = `signature: "f(nums: number[], s: string): number"
input: [list: { name: nums, length: 1..50, each: -9..9 }, string: { name: s, length: 1..70, chars: a-z }]`;

function found(spec: string, text: string, file = "statement.md"): string[] {
  const { root } = workspace({ "problems/p/problem.yaml": spec, [`problems/p/${file}`]: text });
  const opened = new Workspace(root);
  return wrongBoundsOf(opened, loadProblem(opened, "p")).map(
    ({ line, bound, inStatement, inInput }) => `${line} ${bound} ${inStatement} / ${inInput}`,
  );
}

const inSection = (text: string): string => `# P\n\n## Input\n\n${text}\n`;

test.each([
  [LIST, "A line with $N$ ($1 \\le N \\le 10^5$).", "N.max 100000 / 200000"],
  [LIST, "A line with N (0 ≤ N ≤ 200,000).", "N.min 0 / 1"],
  [LIST, "A line with $n$ ($1 \\le n < 2 \\cdot 10^5$).", "N.max 199999 / 200000"],
  [LIST, "$N$ is at most $300\\,000$.", "N.max 300000 / 200000"],
  [LIST, "$0 \\le K \\le N$", "K.max N / N - 1"],
  [LIST, "$-10^9 \\le A_i \\le 10^6$", "A.max 1000000 / 1000000000"],
  [LIST, "$0 \\le N \\le {{N.max}}$", "N.min 0 / 1"],
  [
    LIST,
    "A line with $N$ ($1 \\le N \\le 1000$).\n\n## Constraints\n\n{{constraints}}",
    "N.max 1000 / 200000",
  ],
  [
    `${LIST}\nsubtasks: [{ name: a, points: 9, with: { N: 1..1000 } }]`,
    "$1 \\le N \\le 1000$",
    "N.max 1000 / 200000",
  ],
  [TESTS, "The sum of $n$ over all test cases does not exceed $6000$.", "n.sum.max 6000 / 5000"],
  ["input: [string: { name: S, length: 1..50, chars: ab }]", "$1 \\le |S| \\le 60$", "S.max 60 / 50"],
  ["input: [line: { x: { range: 0..1, decimals: 2 } }]", "$0 \\le x < 1$", "x.max 0.99 / 1"],
  ["input: [line: { x: -50..60 }]", "$|x| \\le 50$", "x.max 50 / 60"],
  [CALL, "- `1 <= nums.length <= 40`", "nums.length.max 40 / 50"],
  [CALL, "- `-9 <= nums[i] <= 10`", "nums.max 10 / 9"],
  [CALL, "- `1 <= s.length <= 7`", "s.length.max 7 / 70"],
])("%#: a wrong bound is found: %s %j", (spec, text, wanted) => {
  expect(found(spec, inSection(text))).toEqual([`5 ${wanted}`]);
});

test.each([
  ["the same in another form", LIST, "$0 < N < 200\\,001$, $0 \\le K < N$ and $|A_i| \\le 1000^3$."],
  [
    "placeholders",
    LIST,
    "${{N.min}} \\le N \\le {{N.max}}$, $A_i \\le 10^{{{K.min}}}$, N ≤ 2·{{K.max}}, $N \\le 5 + {{K.max}}$.",
  ],
  [
    "a subtask in a sentence",
    LIST,
    "$1 \\le N \\le 2 \\cdot 10^5$. In tests worth 30 points, $1 \\le N \\le 100$.",
  ],
  [
    "subtasks in a section",
    LIST,
    "{{constraints}}\n\n## Subtasks\n\n1. $1 \\le N \\le 10$\n2. $1 \\le N \\le 100$",
  ],
  ["subtasks in a table", LIST, "| Group | Points | Limits |\n|-|-|-|\n| 1 | 10 | $1 \\le N \\le 10$ |"],
  ["the output", LIST, "A line with $N$.\n\n## Output\n\nA number $N$ ($1 \\le N \\le 9$)."],
  ["a condition", LIST, "If $K = 0$, then $1 \\le N \\le 9$."],
  ["a number in words", LIST, "$1 \\le N \\le 2$ hundred thousand."],
  ["a constant against a name", LIST, "$0 \\le K \\le 199999$"],
  ["other names", LIST, "$1 \\le M \\le 5$ and $1 \\le a \\le 9$ and $1 \\le B_i \\le 9$."],
  [
    "names that have changed places",
    "input: [line: { n: 1..9, m: 1..50 }]",
    "$1 \\le k \\le 9$ and $1 \\le n \\le 50$.",
  ],
  [
    "a sum over the tests",
    TESTS,
    "$1 \\le n \\le 10^5$. The sum of $n$ over all test cases is at most 5000.",
  ],
  ["a bound that the sum implies", TESTS, "$1 \\le n \\le 5000$"],
  ["a bound that the statement implies", PAIR, "$1 \\le a, b \\le 100$ and $a < b$."],
  ["a step", "input: [line: { n: { range: 1..39, step: 2 } }]", "$1 \\le n \\le 40$. $n$ is odd."],
  ["a step in input", "input: [line: { n: { range: 1..40, step: 2 } }]", "$1 \\le n \\le 39$"],
  [
    "one of two queries",
    "input: [oneOf: [line: { k: 1, x: 1..9 }, line: { k: 2, x: 1..5 }]]",
    "$1 \\le x \\le 5$",
  ],
  ["another thing of the same name", "input: [line: { A: 40..200 }]", "$0.1 \\le A \\le 1$"],
  ["a list's length in words", LIST, "$A$ has from 1 to 40 elements."],
  [
    "several ranges",
    "input: [line: { n: [-1, 2..9, 20..30] }]",
    "$2 \\le n \\le 9$, $20 \\le n \\le 30$ or $n = -1$",
  ],
  ["a comment", LIST, "<!-- $1 \\le N \\le 5$ -->"],
])("there is no alarm for %s", (_, spec, text) => {
  expect(found(spec, inSection(text))).toEqual([]);
});

test("a statement with no sections, or in another language, is read by its first mention", () => {
  expect(found(LIST, "# P\n\nThe input is N (1 ≤ N ≤ 1000). Print N (1 ≤ N ≤ 5).")).toEqual([
    "3 N.max 1000 / 200000",
  ]);
  const swedish = (most: string): string =>
    `# P\n\n## Indata\n\nEtt heltal $N$ ($1 \\le N \\le ${most}$).\n\n## Poäng\n\n- $1 \\le N \\le 10$\n`;
  expect(found(LIST, swedish("500"), "statement.sv.md")).toEqual(["5 N.max 500 / 200000"]);
  expect(found(LIST, swedish("200000"), "statement.sv.md")).toEqual([]);
  expect(found(LIST, swedish("{{N.max}}"), "statement.sv.md")).toEqual([]);
});

test("in LaTeX, the line is that of the formula, and not of a comment or a subtask like it", () => {
  const text = String.raw`\problemname{P}
% The first line has $N$ ($1 \le N \le 1\,000$).
\section*{Scoring}
In group 1, $1 \le N \le 1\,000$.
\section*{Input}
The first line
has $N$ ($1 \le N
  \le 1\,000$).
`;
  expect(found(LIST, text, "statement.tex")).toEqual(["7 N.max 1000 / 200000"]);
});
