import { formatCount } from "../core/units.ts";
import type { ContestExport } from "../exchange/export-contest.ts";
import type { ExportResult } from "../exchange/export.ts";
import { FORMAT_READERS, JUDGE_FORMATS, type JudgeFormat } from "../exchange/icpc/versions.ts";
import type { PackageSummary } from "../exchange/make-package.ts";
import { sharedRemarks } from "../exchange/remarks.ts";
import { renderRemarks } from "./exchange.ts";
import { inline, paragraph, table, type Look } from "./text.ts";

function factsOf({ format, cases, submissions }: PackageSummary): string[] {
  return [
    format === "domjudge" ? "DOMjudge's format" : `ICPC package format ${format}`,
    formatCount(cases, "case"),
    formatCount(submissions.length, "submission"),
  ];
}

/** Each tool refuses the formats of the others, or reads only a part of them. */
function renderReaders(format: JudgeFormat, readBy: readonly string[], look: Look): string[] {
  const others = JUDGE_FORMATS.filter((each) => each !== format || readBy.length === 0).map(
    (each) => `For ${FORMAT_READERS[each].join(" and ")}, use --format ${each}.`,
  );
  const own = readBy.length > 0 ? `This is for ${readBy.join(" and ")}.` : "No one tool takes all of these.";
  return paragraph([own, ...others].join(" "), look, "  ");
}

export function renderExported(result: ExportResult, look: Look): string[] {
  const { problem, format, out, readBy, leftOut } = result;
  return [
    `${look.chalk.green("Exported")} ${inline(problem)} to ${inline(look.path(out))}`,
    `  ${factsOf(result).join(", ")}`,
    ...renderReaders(format, readBy, look),
    ...renderRemarks(leftOut, look),
  ];
}

export function renderExportedContest(
  { contest, format, out, readBy, problems, leftOut }: ContestExport,
  look: Look,
): string[] {
  const merged = sharedRemarks(problems).map(({ what, why, labels }) => ({
    what: `${labels}: ${what}`,
    why,
  }));
  return [
    `${look.chalk.green("Exported")} ${inline(contest)} to ${inline(look.path(out))}`,
    ...table(problems.map((each) => [each.label, each.folder, ...factsOf(each)])),
    ...renderReaders(format, readBy, look),
    ...renderRemarks([...leftOut, ...merged], look),
    ...(format === "domjudge" ? ["", "To import it, run DOMjudge's import-contest in that folder."] : []),
  ];
}
