// Text that is nested or repeated past a limit is refused by that limit's name. A solution's output gets a verdict.
import { expect, test } from "vitest";
import { problem, refilledWorkspace, SAMPLE } from "../support.ts";

const refilled = refilledWorkspace();

const nested = (open, inner, close, count) => open.repeat(count) + inner + close.repeat(count);
const withPattern = (pattern) => `input: [{ line: { s: { pattern: "${pattern}" } } }]`;
const wide = Array.from({ length: 500 }, (_, at) => `[a${String.fromCharCode(0x4e00 + at)}]`).join("");

test.for([
  ["a deep pattern", withPattern(nested("(", "a", ")", 20_000)), "more than 100 levels"],
  ["a long pattern", withPattern("()".repeat(500_000)), "longer than 100,000"],
  ["a huge repeat", withPattern(`a{${"9".repeat(400)}}`), "more than 2000 characters"],
  ["repeats of nothing", withPattern(`a${nested("(", "", "){999}", 9)}`), "10,000,000 steps"],
  ["many wide classes", withPattern(wide), "10,000,000 steps"],
  ["many optional parts", withPattern("(a?){1999}"), "100,000,000 steps"],
  ["a deep bound", `input: [{ line: { n: "1..${nested("(", "9", ")", 60_000)}" } }]`, "200 parts"],
  [
    "a long condition",
    `input: [{ line: { n: 1..9 } }, { require: 0 < n${" + n".repeat(60_000)} }]`,
    "200 parts",
  ],
  ["a deep type", `signature: "f(a: number${"[]".repeat(60_000)}): number"`, "longer than 2000"],
  [
    "a deep argument",
    `signature: "f(a: number[]): number"\nsamples: [{ input: "${nested("[", "1", "]", 60_000)}", output: 1 }]`,
    "more than 1,000 levels",
  ],
])("%s is refused", async ([, spec, limit]) => {
  const { exitCode, error } = await refilled(problem(spec)).json("p");
  expect([exitCode, error.message]).toEqual([2, expect.stringContaining(limit)]);
  expect(error.message.length).toBeLessThan(500);
});

test("a pattern at the limit of nesting is drawn from", async () => {
  const spec = `${withPattern(nested("(", "a|b", ")", 100))}\nreference: a\ngenerated: [{ name: g, count: 2 }]`;
  const { verdicts } = await refilled(problem(spec, { "a.js": "console.log(1)" })).json("p");
  expect(verdicts).toEqual({ "a.js": "AC" });
});

test("deep and endless JSON from a solution is WA", async () => {
  const deep = (count) => `console.log("[".repeat(${count}) + "]".repeat(${count}))`;
  const solutions = {
    "at-the-limit.js": deep(1000),
    "deep.js": deep(3000),
    "long.js": 'console.log(`[${"1,".repeat(5e6)}1]`)',
    "text.js": 'console.log(JSON.stringify("\\"" + "[".repeat(3000)))',
  };
  const { of } = await refilled(problem(`checker: json\n${SAMPLE}`, solutions)).json("p");
  expect(Object.keys(solutions).map((name) => `${of[name].verdict} ${of[name].message}`)).toEqual(
    [/^WA expected 3/, /^WA .* 1,000 levels/, /^WA .* values/, /^WA expected 3/].map((form) =>
      expect.stringMatching(form),
    ),
  );
});

test("deep XML in a package is refused", async () => {
  const folder = refilled({
    "package/problem.xml": `<problem>${nested("<a>", "", "</a>", 60_000)}</problem>`,
  });
  const { exitCode, error } = await folder.json("import package");
  expect([exitCode, error.message]).toEqual([2, expect.stringContaining("limit of 100 levels")]);
});
