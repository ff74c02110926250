import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import type { ProblemSummary } from "../workflows/list.ts";
import { renderError, table, type Look } from "./text.ts";

export function renderProblems(problems: readonly ProblemSummary[], look: Look): string[] {
  if (problems.length === 0)
    return [`There are no problems yet. Make one with: ${look.command(["new"])} <id>`];
  const { bold, dim, red } = look.chalk;
  const rows = problems.map((problem) => [
    { text: problem.id, paint: bold },
    ...("error" in problem
      ? [{ text: "cannot be loaded", paint: red }]
      : [
          shorten(problem.title, 28),
          { text: formatCount(problem.cases, "case"), right: true },
          { text: formatCount(problem.solutions.length, "solution"), right: true },
          {
            text: `${problem.derivesTime ? "derived" : formatDuration(problem.limits.timeMs)}, ${formatSize(problem.limits.memoryBytes)}`,
            paint: dim,
          },
        ]),
  ]);
  return [
    ...table(rows, ""),
    ...problems.flatMap((problem) => ("error" in problem ? ["", ...renderError(problem.error, look)] : [])),
  ];
}
