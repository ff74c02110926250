import { listNames } from "../core/names.ts";
import { formatCount, formatSize } from "../core/units.ts";
import { hasFailed } from "../core/verdict.ts";
import type { BundleResult } from "../workflows/bundle.ts";
import { inline, paragraph, stack, type Look } from "./text.ts";

export function renderBundle(
  { problem, solution, out, bytes, kept, verdict, message, cases }: BundleResult,
  look: Look,
): string[] {
  const { green, red, yellow } = look.chalk;
  const failure = cases.find(hasFailed);
  const passed = cases.filter((each) => each.verdict === "AC").length;
  return stack(
    inline(
      `Bundled ${solution}${out ? ` as ${look.path(out)}` : ""} (${formatSize(bytes)}), for ${problem}.`,
    ),
    kept.length > 0 &&
      inline(`It keeps its imports of ${listNames(kept)}, which the public judge must have.`),
    failure && [
      red.bold(inline(`✗ It is ${verdict} on ${failure.name}, as ${solution} itself is.`)),
      paragraph(message, look, "  "),
    ],
    verdict === "AC" && green(`By itself, it passes ${formatCount(passed, "sample")}.`),
    verdict === "SKIP" && yellow("It builds by itself. The samples cannot show whether it is right."),
  );
}
