// What reading and writing a package agree on.
import { UsageError } from "../../core/errors.ts";
import { parseDecimal } from "../../core/numbers.ts";
import type { EarnedVerdict } from "../../core/verdict.ts";
import { quote } from "../../core/visible.ts";
import type { Comparison } from "../../verdict/compare.ts";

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

export const VALID_NAME = /^\w[\w.-]{0,254}$/;
export const STATEMENT_NAME = /^problem(?:\.([a-z]{2,3}(?:-[A-Z]{2})?))?\.(tex|md|pdf)$/;

/** The second line of a run script that only starts the program beside it, with the protocol that this speaks. */
export const SCRIPT_MARK = "# Starts the program in this folder. Its protocol:";

export function wordsOf(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

/** problem.yaml's `checker` for the default output validator with these arguments. */
export function checkerFromFlags(flags: readonly string[], isStrict: boolean): object {
  const refusal = (cause: string): UsageError =>
    new UsageError(
      `The default output validator cannot take "${flags.join(" ")}": ${cause}.\nMend the package's flags.`,
    );
  let mode = "tokens";
  let ignoreCase = true;
  const bounds: { absoluteTolerance?: number; relativeTolerance?: number } = {};
  for (let at = 0; at < flags.length; at++) {
    const flag = flags[at];
    const tolerance = /^float_(?:(absolute|relative)_)?tolerance$/.exec(flag);
    if (flag === "case_sensitive") ignoreCase = false;
    else if (flag === "space_change_sensitive") mode = "exact";
    else if (!tolerance) throw refusal(`${quote(flag)} is not one of its flags`);
    else {
      const value = parseDecimal(flags[++at] ?? "") ?? -1;
      if (value < 0) throw refusal(`${flag} needs a number that is not negative`);
      for (const kind of (["absolute", "relative"] as const).filter(
        (each) => (tolerance[1] ?? each) === each,
      )) {
        if (isStrict && `${kind}Tolerance` in bounds) throw refusal("a tolerance is given twice");
        bounds[`${kind}Tolerance`] = value;
      }
    }
  }
  return { mode, ignoreCase, ...bounds, ...(Object.keys(bounds).length > 0 && { exponents: true }) };
}

/** The default output validator's arguments for comparing tokens, or everything. */
export function flagsFromChecker({ mode, ignoreCase, tolerance }: Comparison): string[] {
  const flags = [
    ...(ignoreCase ? [] : ["case_sensitive"]),
    ...(mode === "exact" ? ["space_change_sensitive"] : []),
  ];
  if (!tolerance) return flags;
  const { absolute, relative } = tolerance;
  if (absolute === relative) return [...flags, "float_tolerance", String(absolute)];
  if (absolute > 0) flags.push("float_absolute_tolerance", String(absolute));
  if (relative > 0) flags.push("float_relative_tolerance", String(relative));
  return flags;
}
