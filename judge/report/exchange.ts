import { formatScore } from "../core/results.ts";
import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import type { Imported } from "../exchange/install.ts";
import type { Remark } from "../exchange/remarks.ts";
import type { Verification } from "../workflows/verify/verify.ts";
import { inline, paragraph, renderError, stack, table, type Look } from "./text.ts";

const MOST_REMARKS = 40;

export function renderRemarks(remarks: readonly Remark[], look: Look): string[] {
  if (remarks.length === 0) return [];
  const rest = remarks.length - MOST_REMARKS;
  return stack(
    "",
    look.chalk.yellow("Left out or changed:"),
    remarks.slice(0, MOST_REMARKS).map(({ what, why }) => paragraph(inline(`${what}: ${why}`), look, "  ")),
    rest > 0 && `  and ${rest} more, which --json lists`,
  );
}

export function renderVerification(
  { judged, agreed, disagreements, notJudged, error }: Verification,
  look: Look,
): string[] {
  const { green, red } = look.chalk;
  if (error) return ["", "It is imported, but cannot be judged yet.", ...renderError(error, look)];
  const tally = `${agreed} of ${formatCount(judged, "submission")} got what the package says.`;
  return stack(
    disagreements.map(({ name, message, cause }) => [
      "",
      red(inline(`✗ ${name}`)),
      paragraph(message, look, "  "),
      paragraph(`Likely cause: ${cause}`, look, "  "),
    ]),
    "",
    notJudged.map(({ name, why }) => paragraph(inline(`${name} was not judged: ${why}`), look)),
    judged === 0
      ? "The cases are sound, but there is no submission to verify them with."
      : (agreed === judged ? green : red.bold)(tally),
  );
}

export function renderImported(
  imported: Imported & { readonly verification?: Verification },
  look: Look,
): string[] {
  const { problem, title, folder, limits, cases, subtasks, solutions, leftOut } = imported;
  const { bold, dim, green } = look.chalk;
  const facts = [
    formatCount(cases, "case"),
    ...(subtasks > 0 ? [formatCount(subtasks, "subtask")] : []),
    formatCount(solutions.length, "solution"),
    formatSize(limits.memoryBytes),
    limits.timeMs === null ? "time limit derived at the first judging" : formatDuration(limits.timeMs),
  ];
  return [
    `${green("Imported")} ${bold(inline(title))} as ${inline(look.path(folder))}`,
    ...paragraph(facts.join(", "), look, "  "),
    ...table(
      solutions.map(({ name, expected, expectedScore }) => {
        const text = expectedScore ? `a score of ${formatScore(expectedScore)}` : expected.join(" or ");
        return [name, { text: `expects ${text}`, paint: dim }];
      }),
    ),
    ...renderRemarks(leftOut, look),
    ...(imported.verification ? renderVerification(imported.verification, look) : []),
    "",
    `For stress and audit, describe its input with: ${look.command(["infer", problem])}`,
    `${solutions.length > 0 ? "Judge it" : inline(`Put a solution in solutions/${problem}/, then judge it`)} with: ${look.command(["run", problem])}`,
  ];
}
