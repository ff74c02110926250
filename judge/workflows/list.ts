import { JudgeError } from "../core/errors.ts";
import type { Limits } from "../core/execution.ts";
import { loadContest, type Contest } from "../problem/contest.ts";
import { loadProblem } from "../problem/load.ts";
import type { Workspace } from "../problem/workspace.ts";
import type { Language } from "../program/language.ts";
import { Solutions } from "../program/solutions.ts";
import { allCaseNames } from "../suite/suite.ts";

export type ProblemSummary =
  | {
      readonly id: string;
      readonly title: string;
      readonly limits: Limits;
      /** The time limit is measured when the problem is judged, and `limits.timeMs` is not it. */
      readonly derivesTime: boolean;
      readonly cases: number;
      readonly solutions: readonly string[];
    }
  | { readonly id: string; readonly error: JudgeError };

export type ContestSummary =
  | (Pick<Contest, "id" | "title" | "scoring" | "start" | "durationMs"> & {
      readonly problems: readonly { readonly id: string; readonly label: string }[];
    })
  | { readonly id: string; readonly error: JudgeError };

/** A contest whose file is wrong is listed with its error. */
export function listContests(workspace: Workspace): ContestSummary[] {
  return workspace.contestIds().map((id) => {
    try {
      const { title, problems, scoring, start, durationMs } = loadContest(workspace, id);
      const labelled = problems.map((each) => ({ id: each.id, label: each.label }));
      return { id, title, problems: labelled, scoring, start, durationMs };
    } catch (error) {
      if (error instanceof JudgeError) return { id, error };
      throw error;
    }
  });
}

/** Runs nothing. A problem whose spec is wrong is listed with its error. */
export function listProblems(workspace: Workspace, languages: readonly Language[]): ProblemSummary[] {
  return workspace.problemIds().map((id) => {
    try {
      const problem = loadProblem(workspace, id);
      const solutions = new Solutions(workspace, problem, languages).all.map(({ name }) => name);
      return {
        id,
        title: problem.title,
        limits: problem.limits,
        derivesTime: problem.timeRule !== undefined,
        cases: allCaseNames(workspace, problem).length,
        solutions,
      };
    } catch (error) {
      if (error instanceof JudgeError) return { id, error };
      throw error;
    }
  });
}
