// What reading and writing a package agree on.
import { basename } from "node:path";
import type { EarnedVerdict } from "../../core/verdict.ts";
import { pathPrefixes } from "../../store/paths.ts";

export const PACKAGE_VERDICTS = ["AC", "WA", "TLE", "RTE"] as const;
export type PackageVerdict = (typeof PACKAGE_VERDICTS)[number];

/** The format counts passing the memory or output limit as a crash, and has no word for CE. */
export const OUR_VERDICTS: Readonly<Record<PackageVerdict, readonly EarnedVerdict[]>> = {
  AC: ["AC"],
  WA: ["WA"],
  TLE: ["TLE"],
  RTE: ["RE", "MLE", "OLE"],
};

/** The folders under submissions/, by the verdicts that a first failure in them may have. */
export const SUBMISSION_FOLDERS: ReadonlyMap<string, readonly PackageVerdict[]> = new Map([
  ["accepted", ["AC"]],
  ["wrong_answer", ["WA"]],
  ["time_limit_exceeded", ["TLE"]],
  ["run_time_error", ["RTE"]],
  ["brute_force", ["TLE", "RTE"]],
  ["rejected", ["WA", "TLE", "RTE"]],
]);
export const PARTIAL_FOLDER = "partially_accepted";

/** Of a multi-pass problem that states none. */
export const DEFAULT_PASSES = 2;

export const SUBMISSIONS_FILE = "submissions/submissions.yaml";

const VALID_NAME = /^\w[\w.-]{0,254}$/;
export const STATEMENT_NAME = /^problem(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(tex|md|pdf)$/;

/** The second line of a run script that only starts the program beside it, with the protocol that this speaks. */
export const SCRIPT_MARK = "# Starts the program in this folder. Its protocol:";

export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** The outermost folder or file on a path whose name makes the format ignore it, if there is one. */
export function ignoredPart(path: string): string | undefined {
  return pathPrefixes(path).find((way) => !VALID_NAME.test(basename(way)));
}
