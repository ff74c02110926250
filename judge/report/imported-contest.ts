import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import type { ContestImport } from "../exchange/contest-import/import-contest.ts";
import type { ImportedMember } from "../exchange/contest-import/stage-problems.ts";
import { sharedRemarks } from "../exchange/remarks.ts";
import type { Verification } from "../workflows/verify/verify.ts";
import { renderRemarks, renderVerification } from "./exchange.ts";
import { headerRow, inline, stack, table, type Look } from "./text.ts";

type Verified = ImportedMember & { readonly verification?: Verification };

const FIGURES = ["cases", "subtasks", "solutions", "time", "memory"];

function renderVerified(problems: readonly Verified[], look: Look): string[] {
  const { bold, green, red } = look.chalk;
  const failed = problems.filter(({ verification }) => !verification?.ok).map(({ problem }) => problem);
  return stack(
    problems.map(
      ({ label, problem, verification }) =>
        verification && [
          "",
          bold(inline(`${label}  ${problem}`)),
          renderVerification(verification, look)
            .slice(1)
            .map((line) => line && `  ${line}`),
        ],
    ),
    "",
    failed.length === 0
      ? green("No submission disagrees with its package.")
      : red.bold(
          inline(
            `${failed.length} of ${formatCount(problems.length, "problem")} did not verify: ${failed.join(", ")}.`,
          ),
        ),
  );
}

export function renderImportedContest(
  {
    contest,
    title,
    file,
    scoring,
    problems,
    leftOut,
  }: Omit<ContestImport, "problems"> & { readonly problems: readonly Verified[] },
  look: Look,
): string[] {
  const { bold, green } = look.chalk;
  const rows = problems.map(({ label, problem, title: own, cases, subtasks, solutions, limits }) => {
    const time = limits.timeMs === null ? "derived" : formatDuration(limits.timeMs);
    const figures = [cases, subtasks, solutions.length, time, formatSize(limits.memoryBytes)];
    return [label, problem, ...figures.map((figure) => ({ text: String(figure), right: true })), own];
  });
  const merged = sharedRemarks(problems).map(({ what, why, labels }) => ({
    what: `${what} of ${labels}`,
    why,
  }));
  return stack(
    `${green("Imported")} ${bold(inline(title))} as ${inline(look.path(file))}`,
    `  ${formatCount(problems.length, "problem")}, scoring: ${scoring}`,
    "",
    table([headerRow(["", "problem", ...FIGURES, "title"], FIGURES, look), ...rows]),
    renderRemarks([...leftOut, ...merged], look),
    problems.some(({ verification }) => verification) && renderVerified(problems, look),
    "",
    `Judge it with: ${look.command(["run", contest])}`,
  );
}
