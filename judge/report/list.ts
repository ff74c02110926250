import { listNames } from "../core/names.ts";
import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import { shorten } from "../core/visible.ts";
import type { ContestSummary, ProblemSummary } from "../workflows/list.ts";
import { renderError, stack, table, type Look } from "./text.ts";

function renderProblems(problems: readonly ProblemSummary[], look: Look): string[] {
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
  return table(rows, "");
}

function renderContests(contests: readonly ContestSummary[], { chalk }: Look): string[] {
  const rows = contests.map((contest) => [
    { text: contest.id, paint: chalk.bold },
    ...("error" in contest
      ? [{ text: "cannot be loaded", paint: chalk.red }]
      : [
          shorten(contest.title, 28),
          { text: listNames(contest.problems.map(({ id, label }) => `${label} ${id}`)), paint: chalk.dim },
        ]),
  ]);
  return rows.length === 0 ? [] : ["", "Contests:", ...table(rows, "")];
}

export function renderList(
  { problems, contests }: { problems: readonly ProblemSummary[]; contests: readonly ContestSummary[] },
  look: Look,
): string[] {
  return stack(
    renderProblems(problems, look),
    renderContests(contests, look),
    [...problems, ...contests].map((each) => "error" in each && ["", renderError(each.error, look)]),
  );
}
