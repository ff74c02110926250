import type { Place } from "../core/errors.ts";
import type { Limits } from "../core/execution.ts";
import type { EarnedVerdict } from "../core/verdict.ts";
import type { Description } from "../input/description.ts";
import type { Comparison } from "../verdict/compare.ts";
import type { ScoringRule } from "../verdict/score.ts";

export type Protocol = "icpc" | "testlib";

/** A generator, validator, checker or interactor. */
export interface ProblemProgram {
  /** Absolute. */
  readonly path: string;
  readonly args: readonly string[];
  readonly protocol: Protocol;
}

export interface Sample {
  readonly input: string;
  readonly output: string | undefined;
  readonly inputPlace: Place;
  readonly outputPlace: Place;
}

export type Group = { readonly name: string; readonly count: number; readonly place: Place } & (
  | { readonly program: ProblemProgram }
  | {
      readonly description: Description;
      /** What `with` said. */ readonly bounds: Readonly<Record<string, string>>;
    }
);

/** A name that problem.yaml gives to a solution, not yet matched with a file. */
export interface Mention {
  readonly name: string;
  readonly place: Place;
}

export interface Expectation extends Mention {
  readonly verdicts: readonly EarnedVerdict[];
  readonly score?: { readonly low: number; readonly high: number };
}

export interface Subtask extends ScoringRule {
  readonly globs: readonly string[];
  /** What `with` said, and `input` narrowed by it. */
  readonly bounds: Readonly<Record<string, string>> | undefined;
  readonly description: Description | undefined;
  readonly place: Place;
}

export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly source: string | undefined;
  /** problem.yaml, relative to the workspace. */
  readonly file: string;
  readonly limits: Limits;
  readonly reference: Mention | undefined;
  readonly checker: Comparison | ProblemProgram;
  readonly interactor: ProblemProgram | undefined;
  readonly input: Description | undefined;
  /** Changes whenever `input` does. */
  readonly inputHash: string;
  readonly validators: readonly ProblemProgram[];
  readonly samples: readonly Sample[];
  readonly groups: readonly Group[];
  readonly subtasks: readonly Subtask[];
  readonly expectations: readonly Expectation[];
  /** What is allowed, but is probably a slip. */
  readonly warnings: readonly string[];
}
