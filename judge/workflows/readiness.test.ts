import { expect, test } from "vitest";
import type { RunResult } from "../core/results.ts";
import type { Problem } from "../problem/problem.ts";
import { lacksOfRun } from "./readiness.ts";

const PROBLEM = { groups: [] } as unknown as Problem;

const run = (verdict, cpuMs, nearLimit = false) => ({ name: `at-${cpuMs}`, verdict, cpuMs, nearLimit });

function messagesOf(expected, cases) {
  const { verdict } = cases.at(-1);
  const solution = { name: "a.ts", verdict, expected, ok: expected.includes(verdict), cases };
  const result = { limits: { timeMs: 1000 }, solutions: [solution] } as unknown as RunResult;
  return lacksOfRun(PROBLEM, result).map(({ message }) => message);
}

const THIN = "a tight limit: a.ts is right, and needs more than half of the 1 s";

test.for([
  ["half of the time", ["AC"], [run("AC", 500)], []],
  ["more than half", ["AC"], [run("AC", 501), run("AC", 10)], [THIN]],
  ["nearly all, which is said once", ["AC"], [run("AC", 990, true)], [THIN]],
  ["nearly all of the memory", ["AC"], [run("AC", 10, true)], ["a tight limit: a.ts only just passes at-10"]],
  ["a close failure", ["TLE"], [run("TLE", 1100, true)], ["a tight limit: a.ts only just fails at-1100"]],
  ["a close failure and a clear one", ["TLE"], [run("TLE", 1100, true), run("TLE", 1250)], []],
  ["a slow pass that should fail", ["TLE"], [run("AC", 990, true)], ["not the expected verdict: a.ts"]],
  ["a wrong solution that is slow too", ["WA"], [run("AC", 990, true), run("WA", 10)], []],
])("the advice on %s", ([, expected, cases, messages]) => {
  expect(messagesOf(expected, cases)).toEqual(messages);
});
