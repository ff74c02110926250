// What scores a problem's checkers give. A package must say so beforehand, and problem.yaml does not.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { JudgeFailure } from "../../core/errors.ts";
import { KIT } from "../../core/kit-name.ts";
import type { ScoreRange } from "../../core/results.ts";
import { gradeSubtasks } from "../../grade/subtasks.ts";
import type { TestCase } from "../../grade/test-case.ts";
import { toolRequest } from "../../grade/tools.ts";
import type { Subtask } from "../../problem/problem.ts";
import { judgesOf, type Tool } from "../../problem/rules.ts";
import { rangeOf } from "../../problem/worth.ts";
import { toolEntryAt } from "../../program/entry.ts";
import type { Scored } from "../../verdict/score.ts";
import { isScoringSource } from "../../verdict/testlib.ts";
import { judgeOnAll } from "./write-placement.ts";
import type { Scores, Writing } from "./writing.ts";

/** Kattis's validate.h has `accept_with_score`, and names the file whether or not that is called. */
const POINTS = /\bscore\.txt|["'`/]score["'`{$%]|_with_score|\bgivePoints\b/;
const SHARES = /_multiplier\b/;
/** Matches the kit's `accept`, unless it is only imported, or plainly called with only a message. */
const KIT_SHARES = /\baccept\b(?!\s*[,}]|\((?!\.\.\.)(?:"[^"]*"|'[^']*'|`[^`]*`|\([^()]*\)|[^,()"'`])*\))/;

export const WHOLE_SCORE = 100;
export const NO_SCORES: Scores = { mayScore: false, mayGivePoints: false, seen: [], reach: new Map() };
const NO_BOUNDS: ScoreRange = { low: -Infinity, high: Infinity };

/** A program that cannot be run here can still be handed on. */
function noneIfFailed(error: unknown): never[] {
  if (error instanceof JudgeFailure) return [];
  throw error;
}

interface ScoreKinds {
  readonly points: boolean;
  readonly shares: boolean;
}

/** What its source seems able to give. */
async function scoreKindsIn({ services }: Writing, tool: Tool): Promise<ScoreKinds> {
  const build = await services.build(toolRequest(tool));
  const paths =
    "program" in build
      ? build.program.sources
      : (toolEntryAt(tool.path, services.languages, tool.scripts)?.files ?? []);
  if (tool.protocol === "testlib") {
    const shares = paths.some((path) => isScoringSource(path, readFileSync(path)));
    return { shares, points: shares && tool.quitp !== "percent" };
  }
  const text = paths
    .filter((path) => basename(path) !== "validate.h")
    .map((path) => readFileSync(path, "latin1"))
    .join("\n");
  const shares = SHARES.test(text) || (text.includes(KIT) && KIT_SHARES.test(text));
  return { shares, points: POINTS.test(text) };
}

/** The least and the most that each grader gives on these results, before it is held to its range. */
async function reachOf(
  { services, problem, cases }: Writing,
  seen: Scores["seen"],
): Promise<Map<string, ScoreRange>> {
  const open = problem.subtasks.map((each) => ({
    ...each,
    grader: each.grader && { ...each.grader, range: NO_BOUNDS },
  }));
  const extremes = (["AC", "WA"] as const).map((verdict) =>
    cases.map(({ name, subtasks = [] }) => ({ name, subtasks, verdict, message: "" })),
  );
  const reach = new Map<string, ScoreRange>();
  // A checker's points take the place of acceptScore, which is then no guide.
  const givesPoints = seen.flat().some(({ points }) => points !== undefined);
  for (const results of [...extremes.slice(givesPoints ? 1 : 0), ...seen]) {
    const graded = await gradeSubtasks(services, open, results).catch(noneIfFailed);
    for (const { name, score } of graded) {
      const { low = 0, high = 0 } = reach.get(name) ?? {};
      reach.set(name, { low: Math.min(low, score), high: Math.max(high, score) });
    }
  }
  return reach;
}

/** The problem with one subtask, of these cases, in place of its own. */
export function withOneSubtask(
  writing: Writing,
  rule: Pick<Subtask, "points" | "scoring"> & Partial<Pick<Subtask, "grader">>,
  members: readonly TestCase[],
): Writing {
  const { problem, cases } = writing;
  const name = "all";
  const own = new Set(members);
  const whole: Subtask = {
    name,
    grader: undefined,
    ...rule,
    needs: [],
    globs: ["*"],
    bounds: undefined,
    description: undefined,
    place: { file: problem.file },
  };
  return {
    ...writing,
    problem: { ...problem, subtasks: [whole] },
    cases: cases.map((each) => ({ ...each, subtasks: own.has(each) ? [name] : [] })),
  };
}

/** With no subtasks, points add up and shares make 100. One subtask of all the cases comes to the same. */
function asOneSubtask(writing: Writing, hasPoints: boolean): Writing {
  const { cases, remark } = writing;
  const adding = { tool: undefined, args: ["sum"], onReject: "continue", rejectScore: 0 } as const;
  const grader = hasPoints ? { ...adding, acceptScore: WHOLE_SCORE / cases.length } : undefined;
  remark(
    "subtasks",
    "there are none, so all cases are one group, where those after a failure score too, as under --all",
  );
  return withOneSubtask(writing, { points: hasPoints ? 0 : WHOLE_SCORE, scoring: "sum", grader }, cases);
}

/** Goes by the checkers' sources, and by what they give the problem's own solutions. */
export async function withScores(given: Omit<Writing, "scores">): Promise<Writing> {
  const writing = { ...given, scores: NO_SCORES };
  const { problem, solutions, cases, format, remark } = writing;
  const { subtasks } = problem;
  const tools = cases.flatMap(({ rules }) => judgesOf(rules)).filter((judge) => judge.kind === "program");
  if (tools.length === 0 && !subtasks.some(({ grader }) => grader)) return writing;
  const distinct = new Map(tools.map((tool) => [JSON.stringify({ ...tool, args: undefined }), tool]));
  const kinds = await Promise.all(Array.from(distinct.values(), (tool) => scoreKindsIn(writing, tool)));
  const seen: Scored[][] = [];
  for (const solution of solutions.all) seen.push(await judgeOnAll(writing, solution).catch(noneIfFailed));
  const gave = (kind: "points" | "share"): boolean => seen.flat().some((each) => each[kind] !== undefined);
  const mayGivePoints = gave("points") || kinds.some(({ points }) => points);
  const mayScore = mayGivePoints || gave("share") || kinds.some(({ shares }) => shares);
  const scores = { ...NO_SCORES, mayScore, mayGivePoints, seen };
  if (subtasks.length > 0) {
    // A group with no bound must be given a score for each case, whatever the checker is.
    const isUnbounded = subtasks.some(
      (each) => rangeOf(subtasks, each, false).high === Infinity && each.grader,
    );
    const reach = await reachOf(writing, seen);
    return {
      ...writing,
      scores: { ...scores, reach, mayScore: mayScore || (isUnbounded && format !== "legacy") },
    };
  }
  if (gave("points") || gave("share")) return asOneSubtask({ ...writing, scores }, gave("points"));
  if (mayScore)
    remark(
      "checker",
      "it seems able to give scores, but gave none to any solution, so the package is pass-fail and drops them; add a subtask to keep them",
    );
  return { ...writing, scores };
}
