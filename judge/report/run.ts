import { wordsToJudge } from "../core/commands.ts";
import { formatScore, type RunResult, type SolutionResult } from "../core/results.ts";
import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import { hasFailed, isExpected } from "../core/verdict.ts";
import { harmless } from "../core/visible.ts";
import { isUndecided } from "../problem/rules.ts";
import { renderStderr } from "./evidence.ts";
import {
  casesRun,
  describeDoubt,
  describeNotes,
  describeObjective,
  describeUnchecked,
  describeUndecided,
  describeWorkers,
  formatTotal,
  peaksOf,
  signOf,
} from "./solution.ts";
import { renderSurprise } from "./surprise.ts";
import {
  block,
  dimParagraph,
  headerRow,
  inline,
  paragraph,
  renderNote,
  stack,
  table,
  verdictPaint,
  type Cell,
  type Look,
} from "./text.ts";
import { renderUnread } from "./unread.ts";

export function heading(
  { problem, title, limits, objective, solutions }: RunResult,
  { chalk }: Look,
): string {
  const cases = solutions[0].cases.length;
  const facts = [formatCount(cases, "case"), formatDuration(limits.timeMs), formatSize(limits.memoryBytes)];
  if (objective) facts.push(describeObjective(objective));
  return `${chalk.bold(inline(problem))}${title === problem ? "" : `  ${inline(title)}`}  ${chalk.dim(facts.join(" · "))}`;
}

function remark(solution: SolutionResult): string {
  if (solution.unmet) return "not as expected";
  if (!solution.ok)
    return `should be ${isExpected(solution.verdict, solution.expected) ? formatScore(solution.expectedScore) : solution.expected.join("/")}`;
  if (hasFailed(solution)) return "expected";
  if (solution.cases.some(isUndecided)) return "not checked";
  return solution.reference ? "reference" : "";
}

function solutionRow(solution: SolutionResult, { objective }: RunResult, look: Look): Cell[] {
  const { chalk } = look;
  const { score } = solution;
  const run = casesRun(solution);
  const { slowest, memoryBytes } = peaksOf(solution);
  const paint = verdictPaint(solution.verdict, solution.ok, look);
  const cached = run.some((result) => result.cached) ? "*" : "";
  return [
    { text: `${signOf(solution)} ${solution.verdict}`, paint },
    { text: solution.name },
    {
      text: objective || score === undefined ? formatTotal(solution) : String(Number(score.toFixed(2))),
      right: true,
    },
    { text: remark(solution), paint: solution.ok ? chalk.dim : paint },
    { text: slowest ? cached + formatDuration(slowest.cpuMs) : "", right: true },
    { text: slowest ? formatSize(memoryBytes) : "", right: true },
    {
      text: (solution.cases.find(hasFailed) ?? solution.cases.find(isUndecided) ?? slowest)?.name ?? "",
      paint: chalk.dim,
    },
  ];
}

function solutionTable(result: RunResult, look: Look): string[] {
  const { solutions } = result;
  const score = solutions.some((solution) => solution.score !== undefined) ? "score" : "";
  const header = headerRow(
    ["", "", score, "", "time", "memory", "failed or slowest"],
    ["score", "time", "memory"],
    look,
  );
  return table([header, ...solutions.map((solution) => solutionRow(solution, result, look))], " ");
}

function subtaskTable(solutions: readonly SolutionResult[], look: Look): string[] {
  const titles = (solutions.find(({ subtasks }) => subtasks)?.subtasks ?? []).map(({ name, points }, at) =>
    // A grader's score may have no bound.
    solutions.some(({ subtasks }) => (subtasks?.[at].score ?? 0) > points) ? name : `${name} (${points})`,
  );
  const rows = solutions.map(({ name, subtasks = [] }) => [
    name,
    ...subtasks.map(({ score, verdict }) => ({
      text: `${verdict === "AC" ? "" : verdict} ${Number(score.toFixed(2))}`,
      right: true,
    })),
  ]);
  const header = headerRow(["subtasks", ...titles], titles, look);
  return titles.length === 0 ? [] : ["", ...table([header, ...rows], " ")];
}

function summary({ problem, solutions, approximate }: RunResult, look: Look): string[] {
  const { chalk } = look;
  const surprises = solutions.filter(({ ok }) => !ok).length;
  const total = formatCount(solutions.length, "solution");
  const runs = solutions.flatMap(casesRun);
  const cached = runs.filter((result) => result.cached).length;
  const workers = describeWorkers(runs);
  const undecided = describeUndecided(solutions);
  // npm swallows this flag, and leaves no variable by which the judge could tell.
  const hint = look.viaNpm
    ? ` Under npm, flags go after --: ${inline(look.command([...wordsToJudge(problem), "--no-cache"]))}`
    : "";
  return stack(
    describeUnchecked(solutions).map((text) => paragraph(text, look)),
    undecided && chalk.yellow(undecided),
    surprises > 0
      ? chalk.red.bold(`${surprises} of ${total} did not get the expected verdict.`)
      : !undecided &&
          chalk.green(`${total}, ${solutions.length === 1 ? "" : "each "}with the expected verdict.`),
    cached > 0 &&
      chalk.dim(
        `* ${cached} of ${formatCount(runs.length, "run")} cached; --no-cache runs them again.${hint}`,
      ),
    workers && dimParagraph(inline(workers), look),
    approximate && chalk.dim("Times and memory are approximate: there is no C compiler for the supervisor."),
  );
}

/** What goes below the tables: each verdict that was not expected, and then the notes. */
export function renderDetails({ solutions, problem, unread }: RunResult, look: Look): string[] {
  const doubt = describeDoubt(solutions);
  return stack(
    solutions.filter(({ ok }) => !ok).map((solution) => renderSurprise(solution, problem, look)),
    doubt && renderUnread(doubt, unread, look),
    solutions.flatMap(describeNotes).map((note) => ["", renderNote(note, look)]),
  );
}

export function renderRun(result: RunResult, look: Look): string[] {
  return stack(
    heading(result, look),
    "",
    solutionTable(result, look),
    subtaskTable(result.solutions, look),
    renderDetails(result, look),
    "",
    summary(result, look),
  );
}

/** The verdict on one case, while the others are still being judged. */
export function renderFirstVerdict({ solutions: [solution] }: RunResult, look: Look): string[] {
  const { name, verdict, ok, cases, message } = solution;
  const title = `${signOf(solution)} ${name}: ${verdict}${verdict === "CE" ? "" : ` on ${cases[0].name}`}`;
  const reason = !ok && paragraph(message.split("\n")[0], look, "  ");
  return stack(verdictPaint(verdict, ok, look)(inline(title)), reason, "");
}

/** What each solution printed for the one input that it was given. */
export function renderLoneInput({ problem, solutions }: RunResult, look: Look): string[] {
  return solutions.flatMap((solution, index) => {
    const [{ output = "", evidence, wallMs, cpuMs, memoryBytes, checked, limitsOnly, notes = [] }] =
      solution.cases;
    const score = solution.score === undefined ? "" : `score ${formatTotal(solution)} · `;
    const figures = wallMs > 0 ? `  ${score}${formatDuration(cpuMs)} · ${formatSize(memoryBytes)}` : "";
    const verdict =
      solution.verdict === "SKIP"
        ? ""
        : `  ${verdictPaint(solution.verdict, solution.ok, look)(solution.verdict)}${solution.verdict === "AC" && !checked ? look.chalk.dim(limitsOnly ? " not checked" : " against its own output") : ""}`;
    const isLong = output.length > 1 << 16 && evidence?.files;
    return stack(
      index > 0 && "",
      look.chalk.bold(inline(solution.name)) + verdict + look.chalk.dim(`${figures}  ${inline(problem)}`),
      output !== "" && harmless(output.replace(/\n$/, "")),
      block("dialogue", evidence?.dialogue ?? [], look),
      isLong && block("in full", [inline(look.path(evidence.files?.actual ?? ""))], look),
      solution.message !== "" && dimParagraph(solution.message, look, "  "),
      notes.map((note) => renderNote(note, look)),
      evidence && renderStderr(evidence, look),
    );
  });
}
