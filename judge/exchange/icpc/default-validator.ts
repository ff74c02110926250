// The flags of the format's default output validator, to and from a checker.

import { UsageError } from "../../core/errors.ts";
import { parseDecimal } from "../../core/numbers.ts";
import { quote } from "../../core/visible.ts";
import type { Comparison } from "../../verdict/compare.ts";

/** problem.yaml's `checker` for the default output validator with these arguments. */
export function checkerFromFlags(flags: readonly string[], isStrict: boolean): object {
  const refusal = (cause: string): UsageError =>
    new UsageError(
      `The default output validator cannot take "${flags.join(" ")}": ${cause}.\nMend the package's flags.`,
    );
  let mode = "tokens";
  let ignoreCase = true;
  const bounds: Record<string, number> = {};
  for (let at = 0; at < flags.length; at++) {
    const flag = flags[at];
    const tolerance = /^float_(?:(absolute|relative)_)?tolerance$/.exec(flag);
    if (flag === "case_sensitive") ignoreCase = false;
    else if (flag === "space_change_sensitive") mode = "exact";
    else if (!tolerance) throw refusal(`${quote(flag)} is not one of its flags`);
    else {
      const value = parseDecimal(flags[++at] ?? "") ?? -1;
      if (value < 0) throw refusal(`${flag} needs a number that is not negative`);
      for (const kind of tolerance[1] ? [tolerance[1]] : ["absolute", "relative"]) {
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
