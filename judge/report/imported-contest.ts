import { groupBy } from "../core/collections.ts";
import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import type { ContestImport } from "../exchange/contest-import/import-contest.ts";
import type { ImportedMember } from "../exchange/contest-import/stage-problems.ts";
import type { Remark } from "../exchange/remarks.ts";
import type { Verification } from "../workflows/verify/verify.ts";
import { renderRemarks, renderVerification } from "./exchange.ts";
import { headerRow, inline, stack, table, type Look } from "./text.ts";

type Verified = ImportedMember & { readonly verification?: Verification };

const FIGURES = ["cases", "subtasks", "solutions", "time", "memory"];

/** The packages of one contest are mostly alike, so what is said of several is said once. */
function remarksOf(problems: readonly ImportedMember[]): Remark[] {
  const all = problems.flatMap(({ label, leftOut }) => leftOut.map((remark) => ({ ...remark, label })));
  return [...groupBy(all, ({ what, why }) => `${what}\n${why}`).values()].map((same) => ({
    what: `${same[0].what} of ${same.map(({ label }) => label).join(", ")}`,
    why: same[0].why,
  }));
}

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
  return stack(
    `${green("Imported")} ${bold(inline(title))} as ${inline(look.path(file))}`,
    `  ${formatCount(problems.length, "problem")}, scoring: ${scoring}`,
    "",
    table([headerRow(["", "problem", ...FIGURES, "title"], FIGURES, look), ...rows]),
    renderRemarks([...leftOut, ...remarksOf(problems)], look),
    problems.some(({ verification }) => verification) && renderVerified(problems, look),
    "",
    `Judge it with: ${look.command(["run", contest])}`,
  );
}
