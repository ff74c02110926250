// What reading and writing a package agree on.
import { basename } from "node:path";
import type { EarnedVerdict } from "../../core/verdict.ts";
import { pathPrefixes } from "../../store/paths.ts";
import type { PackageFormat } from "./versions.ts";

export const PACKAGE_VERDICTS = ["AC", "WA", "TLE", "RTE"] as const;
export type PackageVerdict = (typeof PACKAGE_VERDICTS)[number];

/** The format counts passing the memory or output limit as a crash, and has no word for CE. */
export const OUR_VERDICTS: Readonly<Record<PackageVerdict, readonly EarnedVerdict[]>> = {
  AC: ["AC"],
  WA: ["WA"],
  TLE: ["TLE"],
  RTE: ["RE", "MLE", "OLE"],
};

/** Every case has a permitted verdict, and some case a required one. */
export interface FolderRule {
  readonly permitted: readonly PackageVerdict[];
  readonly required: readonly PackageVerdict[];
}

const CURRENT_FOLDERS: readonly [string, FolderRule][] = [
  ["accepted", { permitted: ["AC"], required: ["AC"] }],
  ["wrong_answer", { permitted: ["AC", "WA"], required: ["WA"] }],
  ["time_limit_exceeded", { permitted: ["AC", "TLE"], required: ["TLE"] }],
  ["run_time_error", { permitted: ["AC", "RTE"], required: ["RTE"] }],
  ["brute_force", { permitted: ["AC", "TLE", "RTE"], required: ["TLE", "RTE"] }],
  ["rejected", { permitted: PACKAGE_VERDICTS, required: ["WA", "TLE", "RTE"] }],
];

/** The folders under submissions/. The last two are not legacy's own, but its packages have them. */
export const SUBMISSION_FOLDERS: Readonly<Record<PackageFormat, ReadonlyMap<string, FolderRule>>> = {
  "2025-09": new Map(CURRENT_FOLDERS),
  legacy: new Map([
    ...CURRENT_FOLDERS,
    ["time_limit_exceeded", { permitted: ["AC", "WA", "TLE"], required: ["TLE"] }],
    ["run_time_error", { permitted: PACKAGE_VERDICTS, required: ["RTE"] }],
  ]),
};
export const PARTIAL_FOLDER = "partially_accepted";

/** A multi-pass problem that states no number of passes has this many. */
export const DEFAULT_PASSES = 2;

/** What the format names as a system's usual limit for an output validator. */
export const USUAL_VALIDATION_MS = 60_000;

export const SUBMISSIONS_FILE = "submissions/submissions.yaml";

const VALID_NAME = /^\w[\w.-]{0,254}$/;
export const STATEMENT_NAME = /^problem(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(tex|md|pdf)$/;

/** The second line of a run script that only starts the program beside it, with the protocol that this speaks and its `quitp`. */
export const SCRIPT_MARK = "# Starts the program in this folder. Its protocol:";

export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** The outermost folder or file on a path whose name makes the format ignore it, if there is one. */
export function ignoredPart(path: string): string | undefined {
  return pathPrefixes(path).find((way) => !VALID_NAME.test(basename(way)));
}
