// A solution that did not get what was expected of it, with all that is needed to chase that.

import { basename, dirname } from "node:path";
import { wordsToJudge } from "../core/commands.ts";
import { decidingCase, formatScore, type CaseResult, type SolutionResult } from "../core/results.ts";
import { formatCount } from "../core/units.ts";
import { hasFailed, isExpected } from "../core/verdict.ts";
import { shorten } from "../core/visible.ts";
import { renderEvidence } from "./evidence.ts";
import { describeSubtasks } from "./solution.ts";
import { block, inline, paragraph, stack, table, verdictPaint, type Look } from "./text.ts";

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
  return block("also", stack(table(rows, ""), rest > 0 && `and ${formatCount(rest, "more case")}`), look);
}

export function renderSurprise(solution: SolutionResult, problem: string, look: Look): string[] {
  const { unmet } = solution;
  const blamed = solution.cases.find(({ name }) => name === unmet?.case);
  const failure = blamed ?? decidingCase(solution);
  const others = blamed ? [] : solution.cases.filter((each) => hasFailed(each) && each !== failure);
  const { verdict } = blamed ?? solution;
  const message = blamed ? `${unmet?.message}\n${blamed.message}`.trim() : solution.message;
  const title = `✗ ${solution.name}: ${verdict}${failure ? ` on ${failure.name}` : ""}`;
  const opening = (text: string): string[] =>
    stack("", verdictPaint(verdict, false, look)(inline(title)), paragraph(text, look, "  "));
  const typed = typedName(solution, problem, look);
  if (unmet && !blamed?.evidence) return opening(blamed ? message : unmet.message);
  if (!unmet && isExpected(verdict, solution.expected)) {
    const wanted = formatScore(solution.expectedScore);
    const scores =
      solution.score === undefined
        ? `A score of ${wanted} is expected, but the problem gives none. Add subtasks, or take score out of expect.`
        : `Its score is ${solution.score}, but ${wanted} is expected.`;
    return opening(`${scores}\n${describeSubtasks(solution)}`.trim());
  }
  if (verdict === "AC") {
    const advice = `It passes every case, but ${solution.expected.join(" or ")} is expected of it. Add a case that catches it, or take it out of expect. To look for one:`;
    return stack(opening(advice), `  ${inline(look.command(["stress", problem, typed]))}`);
  }
  if (!failure?.evidence) return opening(message);
  return stack(
    opening(message),
    "",
    renderEvidence(failure.evidence, verdict === "WA", look),
    block("worker", stack(failure.worker).map(inline), look),
    furtherFailures(others, look),
    block("again", [inline(look.command([...wordsToJudge(problem), typed, "--case", failure.name]))], look),
  );
}
