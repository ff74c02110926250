import type { ScoreRange } from "../../core/results.ts";
import type { Services } from "../../grade/services.ts";
import type { TestCase } from "../../grade/test-case.ts";
import type { Problem } from "../../problem/problem.ts";
import { yamlText } from "../../problem/write-spec.ts";
import type { Solutions } from "../../program/solutions.ts";
import type { Scored } from "../../verdict/score.ts";
import type { FileBody } from "../draft.ts";
import type { Remarker } from "../remarks.ts";
import type { PackageFormat } from "./versions.ts";

/** What is known of the scores that the checkers and the graders give. */
export interface Scores {
  /** Whether a case may get a share or points. */
  readonly mayScore: boolean;
  readonly mayGivePoints: boolean;
  /** The results of the problem's own solutions, where a program checks or grades them. */
  readonly seen: readonly (readonly Scored[])[];
  /** For each subtask, it holds the scores that its grader is known to give, before they are held to its range. */
  readonly reach: ReadonlyMap<string, ScoreRange>;
}

/** What every part of writing a package works with. */
export interface Writing {
  readonly services: Services;
  readonly problem: Problem;
  readonly solutions: Solutions;
  readonly cases: readonly TestCase[];
  readonly format: PackageFormat;
  readonly scores: Scores;
  /** It holds the package so far, by path. */
  readonly files: Map<string, FileBody>;
  /** The workspace's files that it has in some other form, or has remarked on. */
  readonly used: Set<string>;
  readonly remark: Remarker;
}

export const BAD_NAME = "the format ignores a name with more than a-z, A-Z, 0-9, _, . and -, so rename it";

/** The nearest name that the format allows. */
export function validName(name: string): string {
  return name
    .replace(/\.c\+\+$/, ".cpp")
    .replace(/[^\w.-]+|^[.-]/g, "_")
    .slice(-200)
    .replace(/^[.-]/, "_");
}

/** A file that would say nothing is not written. */
export function putYaml({ files }: Writing, path: string, data: object): void {
  if (Object.values(data).some((value) => value !== undefined)) files.set(path, Buffer.from(yamlText(data)));
}

/** The format orders by name, so a number in front keeps the judge's order. */
export function numbered(index: number, count: number, name: string): string {
  return `${String(index + 1).padStart(String(count).length, "0")}-${validName(name)}`;
}

/** Legacy's flags are one text, which is split at spaces. */
export function legacyFlags({ remark }: Writing, args: readonly string[]): string | undefined {
  if (args.some((word) => !/^\S+$/.test(word)))
    remark(args.join(" "), "legacy cannot pass an argument that is empty or has a space");
  return args.join(" ") || undefined;
}
