import { expect, test } from "vitest";
import { readStatement } from "../read-statement.ts";

const read = (markdown) => readStatement(markdown, "statement.md");
const texts = (passages) => passages.map(({ text }) => text);
const code = (text) => `\n\`\`\`\n${text}\`\`\`\n`;

test("a text that is no statement has empty parts", () => {
  for (const name of ["a.md", "a.html", "a.tex", undefined])
    expect(readStatement("", name)).toMatchObject({
      input: [],
      samples: [],
      limits: {},
      isInteractive: false,
    });
});

test("each section has its passages, with no markup but formulas and code", () => {
  const statement = read(`---\r\ntitle: A - Pears\r\ntime_limit: 2\r\n---\r
Add **two** _small_ [numbers](https://example.com).
## Notes
They cost $5 or $6.
## Input
It has \\(N\\) and <code>a</code>.
${code("$N$\n$A_1$ $\\ldots$ $A_N$\n")}
### 制約
- $1 \\le N$
  - 2*N < 3*10<sup>5</sup>
### Note
It is sorted.
## Output
The sum.
## Sample Input${code("1\n")}## Sample Output${code("2\n")}
## Notes
It explains.`);
  expect(statement).toMatchObject({ title: "Pears", limits: { timeMs: 2000 } });
  expect(texts(statement.legend)).toEqual(["Add two small numbers.", "They cost \\$5 or \\$6."]);
  expect(texts(statement.input)).toEqual(["It has $N$ and `a`.", "N\nA_1 \\ldots A_N", "It is sorted."]);
  expect(texts(statement.constraints)).toEqual(["$1 \\le N$", "2*N < 3*$10^{5}$"]);
});

test("HTML in Markdown is not passed on", () => {
  const { markdown } = read("# P\n\n<script>go()</script>\n\nA <x onclick=y> [b](javascript:go) `<i>`");
  expect(markdown.replace(/\n+/g, "\n")).toBe("# P\nA \\<x onclick=y> [b\\](javascript:go) `<i>`\n");
});

test("a format may be lines of formulas", () => {
  for (const format of ["$N$  \n$A_1$ $A_2$", "$$\\begin{array}{l} N \\\\ A_1 A_2 \\end{array}$$"])
    expect(read(`## Input\n${format}`).input).toEqual([{ kind: "block", text: "N\nA_1 A_2" }]);
});

test("Markdown that was pasted from a page has its exponents raised", () => {
  const { constraints, doubts } = read("## Constraints\n1 ≤ N ≤ 2⋅105\n0 ≤ ai ≤ 109");
  expect([texts(constraints), doubts.length]).toEqual([["1 ≤ N ≤ 2⋅10^{5}", "0 ≤ a_{i} ≤ 10^{9}"], 1]);
});

test.each([
  `### 入力例１${code(" 1\n\n2\n")}### 出力例１${code("3\n\n")}説明です。`,
  `## Examples\nInput:${code(" 1\n\n2\n")}**Output**${code("3\n")}`,
  `## Example${code(" 1\n\n2\n")}${code("3\n")}`,
  `## Example${code("Input:\n 1\n\n2\n\nOutput:\n3\n")}`,
  `## Sample Input 1${code("9\n")}## Sample Input 2${code(" 1\n\n2\n")}## Sample Output 2${code("3\n")}`,
])("the sample in %j keeps its bytes", (markdown) => {
  expect(read(markdown).samples).toEqual([{ input: " 1\n\n2\n", output: "3\n" }]);
});

test("a sample may be a table's row, and its output may be empty", () => {
  expect(read("# P\n| Input | Output |\n|-|-|\n| 1<br>2 | `3` |\n| 4 | |").samples).toEqual([
    { input: "1\n2\n", output: "3\n" },
    { input: "4\n", output: "" },
  ]);
});

test.each([
  "## Constraints\n- $N \\le 9$\n## Partial Score\n- 30 points will be awarded for $N \\le 3$.",
  "## Constraints\n- $N \\le 9$\n- In tests worth 30 points, $N \\le 3$.",
  "## Constraints\n- $N \\le 9$\n\nSubtask 1:\n- $N \\le 3$",
  "## Constraints\n- $N \\le 9$\n### Subtask 1 (30 points)\n- $N \\le 3$",
  "## Constraints and scoring\n- $N \\le 9$\n\n| Group | Points | Limits |\n|-|-|-|\n| 1 | 30 | $N \\le 3$ |",
  "## Scoring\nFor all tests:\n- $N \\le 9$\n\nSubtask 1 has $N \\le 3$.",
  "## 制約\n- $N \\le 9$\n## 小課題\n1. $N \\le 3$ (30 点)\n2. $N \\le 5$",
  "## Constraints\n- $N \\le 9$\n## Subtasks\n1. $N \\le 3$",
])("only the bound for all tests is taken from %j", (markdown) => {
  expect(texts(read(markdown).constraints)).toEqual(["$N \\le 9$"]);
});

test.each([
  ["Its absolute or relative error must be at most $10^{-6}$.", 1e-6, undefined],
  ["An absolute error of $5 \\cdot 10^{-3}$ is allowed.", 5e-3, "absolute"],
  ["相対誤差が 1e-9 以下なら正解です。", 1e-9, "relative"],
  ["It must not have an error above 0.001.", 1e-3, undefined],
  ["It must be accurate to six decimal places.", 1e-6, undefined],
  ["Round it to 2 decimal places.", undefined, undefined],
  ["Print the absolute difference, times 0.5.", undefined, undefined],
])("the tolerance in %j is %s", (sentence, tolerance, kind) => {
  const statement = read(`## Output\n${sentence}`);
  expect([statement.tolerance, statement.toleranceIsOnly]).toEqual([tolerance, kind]);
});

test.each([
  ["Time Limit: 1500 ms, Memory Limit: 65,536 KB", { timeMs: 1500, memoryMiB: 64 }],
  ["実行時間制限: 2 sec / メモリ制限: 1 GB", { timeMs: 2000, memoryMiB: 1024 }],
  ["The time limit is 3 steps.", {}],
])("the limits in %j", (line, limits) => {
  expect(read(`# P\n${line}`).limits).toEqual(limits);
});

test("an interactive problem says so, or has a section for it", () => {
  const all = [
    "This is an interactive task.",
    "## Interaction\nAsk.",
    "これはインタラクティブな問題です。",
    "An interactive map.",
  ];
  expect(all.map((text) => read(`# P\n${text}`).isInteractive)).toEqual([true, true, true, false]);
});
