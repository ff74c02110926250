import { basename, dirname } from "node:path";
import type { CaseResult, RunResult, SolutionResult } from "../core/results.ts";
import { formatCount, formatDuration, formatSize } from "../core/units.ts";
import { hasFailed, isExpected } from "../core/verdict.ts";
import { harmless, shorten } from "../core/visible.ts";
import { block, renderEvidence, renderStderr } from "./evidence.ts";
import { inline, paragraph, table, verdictPaint, type Cell, type Look } from "./text.ts";

const MOST_FURTHER_FAILURES = 10;

function casesRun(solution: SolutionResult): CaseResult[] {
  return solution.cases.filter(({ wallMs }) => wallMs > 0);
}

export function peaksOf(solution: SolutionResult): { slowest: CaseResult | undefined; memoryBytes: number } {
  const run = casesRun(solution);
  return {
    slowest: run.reduce<CaseResult | undefined>((a, b) => (a && a.cpuMs >= b.cpuMs ? a : b), undefined),
    memoryBytes: run.reduce((most, { memoryBytes }) => Math.max(most, memoryBytes), 0),
  };
}

export function heading(
  result: Pick<RunResult, "problem" | "title" | "limits">,
  cases: number,
  { chalk }: Look,
): string {
  const { problem, title, limits } = result;
  const facts = [formatCount(cases, "case"), formatDuration(limits.timeMs), formatSize(limits.memoryBytes)];
  return `${chalk.bold(inline(problem))}${title === problem ? "" : `  ${inline(title)}`}  ${chalk.dim(facts.join(" · "))}`;
}

function hasExpectedVerdict({ verdict, expected }: SolutionResult): boolean {
  return isExpected(verdict, expected);
}

export function formatScore(score: SolutionResult["expectedScore"]): string {
  return [...new Set([score?.low, score?.high])].join("..");
}

export function describeSubtasks({ subtasks = [] }: SolutionResult): string {
  return subtasks
    .map(
      ({ name, score, points, verdict }) =>
        `${name} ${score}/${points}${verdict === "AC" ? "" : ` ${verdict}`}`,
    )
    .join(", ");
}

function remark(solution: SolutionResult): string {
  if (!solution.ok)
    return `not ${hasExpectedVerdict(solution) ? formatScore(solution.expectedScore) : solution.expected.join("/")}`;
  return hasFailed(solution) ? "expected" : solution.reference ? "reference" : "";
}

function solutionRow(solution: SolutionResult, look: Look): Cell[] {
  const { chalk } = look;
  const run = casesRun(solution);
  const { slowest, memoryBytes } = peaksOf(solution);
  const paint = verdictPaint(solution.verdict, solution.ok, look);
  const cached = run.some((result) => result.cached) ? "*" : "";
  return [
    { text: `${solution.ok ? "✓" : "✗"} ${solution.verdict}`, paint },
    { text: solution.name },
    { text: solution.score === undefined ? "" : String(Number(solution.score.toFixed(2))), right: true },
    { text: remark(solution), paint: solution.ok ? chalk.dim : paint },
    { text: slowest ? cached + formatDuration(slowest.cpuMs) : "", right: true },
    { text: slowest ? formatSize(memoryBytes) : "", right: true },
    { text: (solution.cases.find(hasFailed) ?? slowest)?.name ?? "", paint: chalk.dim },
  ];
}

function solutionTable(solutions: readonly SolutionResult[], look: Look): string[] {
  const header = [
    "",
    "",
    solutions.some(({ score }) => score !== undefined) ? "score" : "",
    "",
    "time",
    "memory",
    "failed or slowest",
  ].map((text, column) => ({ text, right: column === 4 || column === 5, paint: look.chalk.dim }));
  return table([header, ...solutions.map((solution) => solutionRow(solution, look))], " ");
}

function subtaskTable(solutions: readonly SolutionResult[], look: Look): string[] {
  const { dim } = look.chalk;
  const header = (solutions[0].subtasks ?? []).map(({ name, points }) => ({
    text: `${name} (${points})`,
    right: true,
    paint: dim,
  }));
  const rows = solutions.map(({ name, subtasks = [] }) => [
    name,
    ...subtasks.map(({ score, verdict }) => ({
      text: `${verdict === "AC" ? "" : verdict} ${Number(score.toFixed(2))}`,
      right: true,
    })),
  ]);
  return header.length === 0
    ? []
    : ["", ...table([[{ text: "subtasks", paint: dim }, ...header], ...rows], " ")];
}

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

function summary({ solutions, approximate }: RunResult, look: Look): string[] {
  const { chalk } = look;
  const surprises = solutions.filter(({ ok }) => !ok).length;
  const total = formatCount(solutions.length, "solution");
  const runs = solutions.flatMap(casesRun);
  const cached = runs.filter((result) => result.cached).length;
  return [
    surprises > 0
      ? chalk.red.bold(`${surprises} of ${total} did not get the expected verdict.`)
      : chalk.green(`${total}, ${solutions.length === 1 ? "" : "each "}with the expected verdict.`),
    ...(cached > 0
      ? [chalk.dim(`* ${cached} of ${formatCount(runs.length, "run")} cached; --no-cache runs them again.`)]
      : []),
    ...(approximate
      ? [chalk.dim("Times and memory are approximate: there is no C compiler for the supervisor.")]
      : []),
  ];
}

export function renderRun(result: RunResult, look: Look): string[] {
  const { solutions, problem } = result;
  return [
    heading(result, solutions[0].cases.length, look),
    "",
    ...solutionTable(solutions, look),
    ...subtaskTable(solutions, look),
    ...solutions.filter(({ ok }) => !ok).flatMap((solution) => renderSurprise(solution, problem, look)),
    "",
    ...summary(result, look),
  ];
}

/** The verdict on one case, while the others are still being judged. */
export function renderFirstVerdict({ solutions: [solution] }: RunResult, look: Look): string[] {
  const { name, verdict, ok, cases, message } = solution;
  const title = `${ok ? "✓" : "✗"} ${name}: ${verdict}${verdict === "CE" ? "" : ` on ${cases[0].name}`}`;
  return [
    verdictPaint(verdict, ok, look)(inline(title)),
    ...(ok ? [] : paragraph(message.split("\n")[0], look, "  ")),
    "",
  ];
}

/** What each solution printed for the one input that it was given. */
export function renderLoneInput({ solutions }: RunResult, look: Look): string[] {
  return solutions.flatMap((solution, index) => {
    const [{ output = "", evidence, wallMs, cpuMs, memoryBytes }] = solution.cases;
    const figures = wallMs > 0 ? `  ${formatDuration(cpuMs)} · ${formatSize(memoryBytes)}` : "";
    const verdict =
      solution.verdict === "SKIP"
        ? ""
        : `  ${verdictPaint(solution.verdict, solution.ok, look)(solution.verdict)}`;
    const isLong = output.length > 1 << 16 && evidence?.files;
    return [
      ...(index > 0 ? [""] : []),
      look.chalk.bold(inline(solution.name)) + verdict + look.chalk.dim(figures),
      ...(output === "" ? [] : [harmless(output.replace(/\n$/, ""))]),
      ...block("dialogue", evidence?.dialogue ?? [], look),
      ...(isLong ? block("in full", [inline(look.path(evidence.files?.actual ?? ""))], look) : []),
      ...(solution.message === ""
        ? []
        : paragraph(solution.message, look, "  ").map((line) => look.chalk.dim(line))),
      ...renderStderr(evidence?.stderr ?? "", look),
    ];
  });
}
