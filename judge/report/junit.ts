import { sumOf } from "../core/collections.ts";
import { markup, type Markup } from "../core/markup.ts";
import {
  decidingCase,
  formatScore,
  type Excerpt,
  type RunResult,
  type SolutionResult,
} from "../core/results.ts";
import { describeUnread } from "../core/unread.ts";
import type { RunOrError } from "../workflows/run.ts";
import { describeFinding, describeTest, focused } from "./evidence.ts";
import { caveatsOf, describeDoubt } from "./solution.ts";

function seconds(solutions: readonly SolutionResult[]): string {
  const results = solutions.flatMap(({ cases }) => cases);
  return (sumOf(results, ({ wallMs }) => wallMs) / 1000).toFixed(3);
}

function quoted(label: string, excerpt: Excerpt | undefined): string {
  return excerpt
    ? `\n\n${label}:\n${[...excerpt.lines, ...(excerpt.more ? ["… (cut)"] : [])].join("\n")}`
    : "";
}

/** It failed nothing, but none of its output was held against an independent answer. */
function isSkipped({ ok, verdict, cases }: SolutionResult): boolean {
  return ok && (verdict === "SKIP" || (verdict === "AC" && cases.every(({ checked }) => !checked)));
}

function testCase({ problem, unread }: RunResult, solution: SolutionResult): Markup {
  const { name, verdict, expected, message, ok, unmet } = solution;
  const failure = decidingCase(solution);
  const scores = solution.expectedScore
    ? `; score ${solution.score}, expected ${formatScore(solution.expectedScore)}`
    : "";
  const outcome = `${verdict}${failure ? ` on ${failure.name}` : ""}; expected ${expected.join(" or ")}${scores}${unmet ? `; ${unmet.message}` : ""}`;
  const {
    test,
    input,
    pass,
    expected: answer,
    actual,
    stderr,
    finding,
  } = failure?.evidence ? focused(failure.evidence) : {};
  const doubt = describeDoubt([solution]);
  const details =
    message +
    (test ? `\n\n${describeTest(test).join("\n")}` : "") +
    quoted("input", input) +
    quoted(`input of pass ${pass?.number}`, pass?.input) +
    quoted("expected", answer) +
    quoted("actual", actual) +
    (stderr ? `\n\nstderr:\n${stderr}` : "") +
    (finding ? `\n\nsanitizer:\n${describeFinding(finding).join("\n")}` : "") +
    (doubt ? `\n\n${doubt}\n${describeUnread(unread)}` : "");
  const tag = verdict === "JE" ? "error" : "failure";
  const remarks = caveatsOf(solution);
  const skipped = isSkipped(solution) && markup`<skipped message="${message || remarks[0]}"/>`;
  const body = ok
    ? markup`${skipped}<system-out>${[outcome, ...remarks].join("\n")}</system-out>`
    : markup`<${tag} type="${verdict}" message="${outcome}">${details}</${tag}>`;
  return markup`    <testcase classname="${problem}" name="${name}" time="${seconds([solution])}">${body}</testcase>\n`;
}

function counts(attempts: readonly RunOrError[]): Markup {
  const solutions = attempts.flatMap((attempt) => ("error" in attempt ? [] : attempt.solutions));
  const broken = attempts.filter((attempt) => "error" in attempt).length;
  const errors = solutions.filter(({ verdict }) => verdict === "JE").length;
  const failures = solutions.filter(({ ok }) => !ok).length - errors;
  return markup`tests="${solutions.length + broken}" failures="${failures}" errors="${errors + broken}" skipped="${solutions.filter(isSkipped).length}" time="${seconds(solutions)}"`;
}

function testSuite(attempt: RunOrError): Markup {
  const { problem } = attempt;
  const cases =
    "error" in attempt
      ? markup`    <testcase classname="${problem}" name="problem.yaml"><error message="${attempt.error.message.split("\n")[0]}">${attempt.error.message}</error></testcase>\n`
      : attempt.solutions.map((solution) => testCase(attempt, solution));
  return markup`  <testsuite name="${problem}" ${counts([attempt])}>\n${cases}  </testsuite>\n`;
}

/** A suite for each problem and a test for each solution, which passes when its verdict was expected. */
export function renderJunit(attempts: readonly RunOrError[]): string {
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="judge" ${counts(attempts)}>\n${attempts.map(testSuite)}</testsuites>\n`
    .source;
}
