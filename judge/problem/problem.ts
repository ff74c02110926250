import type { Place } from "../core/errors.ts";
import type { Limits } from "../core/execution.ts";
import { MIB } from "../core/units.ts";
import type { EarnedVerdict } from "../core/verdict.ts";
import type { Description } from "../input/description.ts";
import type { WrittenItem } from "../input/schema.ts";
import type { Comparison } from "../verdict/compare.ts";
import type { ScoringRule } from "../verdict/score.ts";

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryBytes: 256 * MIB, outputBytes: 64 * MIB };

export type Protocol = "icpc" | "testlib";

/** One of a problem's own programs: a generator, validator, checker or interactor. */
export interface Tool {
  /** Absolute. */
  readonly path: string;
  readonly args: readonly string[];
  readonly protocol: Protocol;
}

/** Where solutions read and write, in place of stdin and stdout. */
export interface NamedFiles {
  readonly input?: string;
  readonly output?: string;
}

export interface Sample {
  readonly input: string;
  readonly output: string | undefined;
  readonly inputPlace: Place;
  readonly outputPlace: Place;
}

export type Group = { readonly name: string; readonly count: number; readonly place: Place } & (
  | { readonly generator: Tool }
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

/** A time limit that is measured on this machine: `times` the slowest run of some solutions, rounded up. */
export interface TimeRule {
  readonly from: readonly string[];
  readonly times: number;
  readonly stepMs: number;
  readonly place: Place;
}

/** What some cases have in place of the problem's own. */
export interface Override {
  readonly matches: (caseName: string) => boolean;
  readonly changes: Partial<Pick<Problem, "checker" | "interactor" | "validators">>;
}

export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly source: string | undefined;
  /** problem.yaml, relative to the workspace. */
  readonly file: string;
  readonly limits: Limits;
  /** While there is one, `limits.timeMs` is only the most that a measured run may take. */
  readonly timeRule: TimeRule | undefined;
  readonly reference: Mention | undefined;
  readonly files: NamedFiles;
  readonly checker: Comparison | Tool;
  readonly interactor: Tool | undefined;
  readonly input: Description | undefined;
  readonly writtenInput: readonly WrittenItem[] | undefined;
  /** Changes whenever `input` does. */
  readonly inputHash: string;
  readonly validators: readonly Tool[];
  readonly overrides: readonly Override[];
  readonly samples: readonly Sample[];
  readonly groups: readonly Group[];
  readonly subtasks: readonly Subtask[];
  readonly expectations: readonly Expectation[];
  /** What is allowed, but is probably a slip. */
  readonly warnings: readonly string[];
}

/** The problem as it is for one case, whose first matching override counts. */
export function forCase(problem: Problem, caseName: string): Problem {
  const override = problem.overrides.find(({ matches }) => matches(caseName));
  return override ? { ...problem, ...override.changes } : problem;
}
