import type { Place } from "../core/errors.ts";
import type { Limits } from "../core/execution.ts";
import type { ScoreRange } from "../core/results.ts";
import type { Signature } from "../core/signature.ts";
import { MIB } from "../core/units.ts";
import type { EarnedVerdict } from "../core/verdict.ts";
import type { WrittenItem } from "../input/kinds/index.ts";
import type { Description } from "../input/model/description.ts";
import type { Bounds } from "../input/narrow.ts";
import type { Demands } from "../verdict/demands.ts";
import type { GraderSettings } from "../verdict/grader.ts";
import type { ScoringRule } from "../verdict/score.ts";
import { withoutAnswer, type Checking, type Rules, type Tool } from "./rules.ts";

export const DEFAULT_LIMITS: Limits = { timeMs: 2000, memoryBytes: 256 * MIB, outputBytes: 64 * MIB };

export interface Sample {
  readonly input: string;
  readonly output?: string;
  readonly inputPlace: Place;
  readonly outputPlace: Place;
}

export interface Generator extends Tool {
  /** Without a seed it makes just one case. */
  readonly isSeeded: boolean;
  /** Where it writes the case, if not to stdout. */
  readonly file: string | undefined;
}

export type Group = {
  readonly name: string;
  readonly count: number;
  readonly isChecked: boolean;
  /** Its cases are checked only where a reference answers them in time. */
  readonly mayGoUnchecked: boolean;
  readonly place: Place;
} & (
  | { readonly generator: Generator }
  | {
      readonly description: Description;
      /** What `with` and `require` said. */ readonly bounds: Bounds;
      /** Its cases have no extremes, and no special shapes. */
      readonly isUniform: boolean;
    }
);

export type DrawnGroup = Extract<Group, { description: Description }>;

/** A name that problem.yaml gives to a solution, not yet matched with a file. */
export interface SolutionName {
  readonly name: string;
  readonly place: Place;
}

export interface Expectation extends SolutionName {
  /** Those that its first failure may have, and AC if it need not fail. */
  readonly verdicts: readonly EarnedVerdict[];
  readonly score?: ScoreRange;
  readonly demands?: Demands;
}

/** Makes one result of several, as a grader of the ICPC format does. */
export interface SubtaskGrader extends GraderSettings {
  /** Without one, the format's default grader is meant. */
  readonly tool: Tool | undefined;
}

export interface Subtask extends ScoringRule {
  readonly globs: readonly string[];
  readonly grader: SubtaskGrader | undefined;
  /** What `with` and `require` said, and `input` narrowed by them. That both validates and draws its inputs. */
  readonly bounds: Bounds | undefined;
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
  readonly checking: Checking;
  readonly place: Place;
}

export interface Problem {
  readonly id: string;
  readonly title: string;
  readonly source: string | undefined;
  readonly authors: readonly string[];
  readonly license: string | undefined;
  readonly rightsOwner: string | undefined;
  /** It is the path of problem.yaml, relative to the workspace. */
  readonly file: string;
  readonly limits: Limits;
  /** While there is one, `limits.timeMs` is only the most that a measured run may take. */
  readonly timeRule: TimeRule | undefined;
  readonly reference: SolutionName | undefined;
  /** It holds for the cases that no override matches. */
  readonly checking: Checking;
  /** Where the spec names a checker that would have nothing to read. */
  readonly unusedChecker: Place | undefined;
  readonly signature: Signature | undefined;
  readonly input: Description | undefined;
  readonly writtenInput: readonly WrittenItem[] | undefined;
  /** Whether a case loses the stray whitespace that `input` forgives. */
  readonly isTidied: boolean;
  /** It changes whenever `input` or the signature does. */
  readonly inputHash: string;
  /** What the statement says of the input, and `input` does not. So an input that the judge made may be forbidden. */
  readonly unread: readonly string[];
  readonly overrides: readonly Override[];
  readonly samples: readonly Sample[];
  readonly groups: readonly Group[];
  /** No input is built for the attacks of these names. */
  readonly skippedAttacks: readonly string[];
  /** With `names`, cases run in the order of their names' last parts, whatever their kinds. */
  readonly order: "kinds" | "names";
  /** The standards as which its C++ is tried again, where that does not build. */
  readonly cppFallback: readonly string[] | undefined;
  readonly subtasks: readonly Subtask[];
  readonly expectations: readonly Expectation[];
  /** What is allowed, but is probably a slip. */
  readonly warnings: readonly string[];
}

/** The first override that matches counts. */
export function checkingFor({ checking, overrides }: Problem, caseName: string): Checking {
  return overrides.find(({ matches }) => matches(caseName))?.checking ?? checking;
}

/** Such a group shows that the reference is a brute force. */
export function hasUncheckedGroup({ groups }: Problem): boolean {
  return groups.some(({ isChecked }) => !isChecked);
}

function groupOf({ groups }: Problem, caseName: string): Group | undefined {
  const group = /^generated\/(.*)-\d+$/.exec(caseName)?.[1];
  return groups.find(({ name }) => name === group);
}

/** Whether the case was drawn from `input`, which lacks some rule of the statement. */
export function mayBeForbidden(problem: Problem, caseName: string): boolean {
  return problem.unread.length > 0 && "description" in (groupOf(problem, caseName) ?? {});
}

export function rulesFor(problem: Problem, caseName: string): Rules {
  const rules = { ...checkingFor(problem, caseName), limits: problem.limits };
  return groupOf(problem, caseName)?.isChecked === false ? withoutAnswer(rules) : rules;
}
