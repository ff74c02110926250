// A solution's result in each subtask, with the word of the graders.
import { memoised } from "../core/collections.ts";
import { JudgeFailure } from "../core/errors.ts";
import type { SubtaskResult } from "../core/results.ts";
import { hasFailed, type Ruling } from "../core/verdict.ts";
import { quote } from "../core/visible.ts";
import type { Subtask, SubtaskGrader } from "../problem/problem.ts";
import type { Tool } from "../problem/rules.ts";
import { isPassFail, rangeOf } from "../problem/worth.ts";
import {
  defaultGrader,
  graderInput,
  heldTo,
  parseGraderOutput,
  type GraderResult,
} from "../verdict/grader.ts";
import { failedAndBlocked, outermost, rounded, scoreSubtasks, type Scored } from "../verdict/score.ts";
import type { Services } from "./services.ts";
import { buildTool, toolFailure, toolJob } from "./tools.ts";

const MOST_OUTPUT_BYTES = 200;

async function askGrader(
  services: Services,
  tool: Tool,
  results: readonly GraderResult[],
): Promise<GraderResult> {
  const { store, runner, signal } = services;
  const program = await buildTool(services, "grader", tool);
  const job = toolJob(services, tool, program, {
    args: tool.args,
    stdin: store.putText(graderInput(results)),
  });
  const run = await runner.execute(job, signal);
  const printed = store.text(run.stdout, MOST_OUTPUT_BYTES);
  const failure = toolFailure(program, job, run, run.exitCode === 0);
  const result = failure === undefined && parseGraderOutput(printed);
  if (result) return result;
  const cause = failure ?? `it printed ${quote(printed.trim())}, and not a verdict and a score such as AC 30`;
  throw new JudgeFailure(`The grader ${program.name} failed: ${cause}`);
}

async function combine(
  services: Services,
  grader: SubtaskGrader,
  all: readonly GraderResult[],
): Promise<GraderResult> {
  const end = grader.onReject === "break" ? all.findIndex(({ verdict }) => verdict !== "AC") : -1;
  const results = end < 0 ? all : all.slice(0, end + 1);
  const unjudged = results.find(({ verdict }) => verdict === "JE" || verdict === "SKIP");
  if (unjudged) return { verdict: unjudged.verdict, score: 0 };
  return grader.tool ? askGrader(services, grader.tool, results) : defaultGrader(grader.args, results);
}

function resultOfCase({ verdict, points, share = 1 }: Scored, grader: SubtaskGrader): GraderResult {
  return { verdict, score: verdict === "AC" ? (points ?? share * grader.acceptScore) : grader.rejectScore };
}

function partsOf(subtasks: readonly Subtask[], { parts = [] }: Subtask): Subtask[] {
  return subtasks.filter(({ name }) => parts.includes(name));
}

function holds(subtasks: readonly Subtask[], subtask: Subtask, each: Scored): boolean {
  return (
    each.subtasks.includes(subtask.name) ||
    partsOf(subtasks, subtask).some((part) => holds(subtasks, part, each))
  );
}

/**
 * The solution's ruling, where graders make it another than that of its first failure. They may reject what every case
 * accepts. They forgive a failure only if they accept with all of their points, so a partial score is never AC.
 */
export function gradersRuling(
  subtasks: readonly Subtask[],
  results: readonly SubtaskResult[],
  cases: readonly Scored[],
): Ruling | undefined {
  const tops = outermost(subtasks, subtasks).map((subtask) => ({
    ...results[subtasks.indexOf(subtask)],
    subtask,
  }));
  const isForgiven = (failure: Scored): boolean => {
    const own = tops.filter(({ subtask }) => holds(subtasks, subtask, failure));
    return (
      own.length > 0 &&
      own.every(
        ({ subtask, verdict, score, points }) => subtask.grader && verdict === "AC" && score >= points,
      )
    );
  };
  const failures = cases.filter(hasFailed);
  const standing = failures.find((failure) => !isForgiven(failure));
  if (standing) return standing === failures[0] ? undefined : standing;
  const rejected = tops.find(hasFailed);
  if (rejected)
    return { verdict: rejected.verdict, message: `the grader of ${rejected.name} gives this verdict` };
  return failures.length > 0 ? { verdict: "AC", message: "" } : undefined;
}

/** Throws a `JudgeFailure` if a grader fails. */
export function gradeSubtasks(
  services: Services,
  subtasks: readonly Subtask[],
  cases: readonly Scored[],
): Promise<SubtaskResult[]> {
  const plain = scoreSubtasks(subtasks, cases);
  const { blocked } = failedAndBlocked(subtasks, cases);
  const isOnlyVerdict = isPassFail(subtasks, cases);

  const resultOf = memoised(async (subtask: Subtask): Promise<SubtaskResult> => {
    const { name, points, grader } = subtask;
    if (!grader) return plain[subtasks.indexOf(subtask)];
    // A part stands where its first case does.
    const members = [
      ...cases.flatMap((each, at) =>
        each.subtasks.includes(name) ? { at, ...resultOfCase(each, grader) } : [],
      ),
      ...(await Promise.all(
        partsOf(subtasks, subtask).map(async (part) => ({
          at: cases.findIndex((each) => holds(subtasks, part, each)),
          ...(await resultOf(part)),
        })),
      )),
    ].toSorted((a, b) => a.at - b.at);
    const result = await combine(services, grader, members);
    const score = blocked.has(name) ? 0 : rounded(heldTo(rangeOf(subtasks, subtask, isOnlyVerdict), result));
    return { name, points, score, verdict: result.verdict };
  });
  return Promise.all(subtasks.map((subtask) => resultOf(subtask)));
}
