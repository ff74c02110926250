// A solution that did not get what was expected of it, with all that is needed to chase that.

import { basename, dirname } from "node:path";
import type { CaseResult, SolutionResult } from "../core/results.ts";
import { formatCount } from "../core/units.ts";
import { hasFailed } from "../core/verdict.ts";
import { shorten } from "../core/visible.ts";
import { renderEvidence } from "./evidence.ts";
import { describeSubtasks, formatScore, hasExpectedVerdict } from "./solution.ts";
import { block, inline, paragraph, table, verdictPaint, type Look } from "./text.ts";

const MOST_FURTHER_FAILURES = 10;

/** How the user would name this solution on the command line. */
function typedName(solution: SolutionResult, problem: string, look: Look): string {
  const folder = dirname(solution.path);
  if (basename(folder) === problem && basename(dirname(folder)) === "solutions")
    return basename(solution.path);
  const path = look.path(solution.path);
  return path.includes("/") ? path : `./${path}`;
}

function furtherFailures(failures: readonly CaseResult[], look: Look): string[] {
  const rows = failures
    .slice(0, MOST_FURTHER_FAILURES)
    .map(({ verdict, name, message }) => [verdict, name, shorten(message.split("\n")[0], 36)]);
  const rest = failures.length - rows.length;
  return block(
    "also",
    [...table(rows, ""), ...(rest > 0 ? [`and ${formatCount(rest, "more case")}`] : [])],
    look,
  );
}

export function renderSurprise(solution: SolutionResult, problem: string, look: Look): string[] {
  const [failure, ...others] = solution.cases.filter(hasFailed);
  const { verdict, message } = solution;
  const title = `✗ ${solution.name}: ${verdict}${failure ? ` on ${failure.name}` : ""}`;
  const lines = ["", verdictPaint(verdict, false, look)(inline(title))];
  if (hasExpectedVerdict(solution)) {
    return [
      ...lines,
      ...paragraph(
        `Its score is ${solution.score ?? "not known"}, but ${formatScore(solution.expectedScore)} is expected.\n${describeSubtasks(solution)}`.trim(),
        look,
        "  ",
      ),
    ];
  }
  if (verdict === "AC") {
    const advice = `It passes every case, but ${solution.expected.join(" or ")} is expected of it. Add a case that catches it, or take it out of expect. To look for one:`;
    return [
      ...lines,
      ...paragraph(advice, look, "  "),
      `  ${inline(look.command(["stress", problem, typedName(solution, problem, look)]))}`,
    ];
  }
  lines.push(...paragraph(message, look, "  "));
  if (!failure?.evidence) return lines;
  const again = look.command([problem, typedName(solution, problem, look), "--case", failure.name]);
  return [
    ...lines,
    "",
    ...renderEvidence(failure.evidence, verdict === "WA", look),
    ...furtherFailures(others, look),
    ...block("again", [inline(again)], look),
  ];
}
