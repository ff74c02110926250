import { formatCount, formatDuration, formatNumber, formatSize } from "../core/units.ts";
import { hasFailed } from "../core/verdict.ts";
import { shorten } from "../core/visible.ts";
import { isUndecided } from "../problem/rules.ts";
import type { Interval } from "../stats/interval.ts";
import type { CompareResult } from "../workflows/compare/compare.ts";
import type { Growth } from "../workflows/compare/growth.ts";
import type { ComparedSolution } from "../workflows/compare/ranking.ts";
import { heading, renderDetails } from "./run.ts";
import { describeScoring, renderStandings } from "./scores.ts";
import { describeUndecided } from "./solution.ts";
import { dimParagraph, headerRow, stack, table, verdictPaint, type Cell, type Look } from "./text.ts";

const MOST_DISAGREEMENTS = 8;

export function formatRatio({ estimate, low, high }: Interval): string {
  const digits = estimate < 0.1 ? 3 : estimate < 10 ? 2 : 1;
  return `${estimate.toFixed(digits)}× (${low.toFixed(digits)}–${high.toFixed(digits)})`;
}

export function workMs({ cpuMs, startUpMs }: ComparedSolution): number {
  return Math.max(0, cpuMs - (startUpMs ?? 0));
}

export function describeMethod({ rounds, measuredCases, leastDifference }: CompareResult): string {
  return (
    `CPU time of ${formatCount(measuredCases.length, "slow case")}, over ${rounds} shuffled rounds. Work is that time less the runtime's own start-up. ` +
    `The ratio has its 95% interval; faster or slower means that all of it is more than ${100 * leastDifference}% away from 1.`
  );
}

export function describeGrowth({
  exponent,
  sizeAtLimit,
  stoppedAt,
  rough,
}: Growth): [growth: string, reach: string] {
  const stopped = stoppedAt ? `${stoppedAt.verdict} at n = ${formatNumber(stoppedAt.size)}` : "";
  if (exponent === null) return [stoppedAt ? "not measured" : "too quick to tell", stopped];
  const reach = sizeAtLimit === null ? "" : `time limit at n ≈ ${formatNumber(sizeAtLimit)}`;
  return [
    `≈ n^${exponent.toFixed(1)}${rough ? " (short runs)" : ""}`,
    [reach, stopped].filter(Boolean).join("; "),
  ];
}

function label(index: number): string {
  return String(index + 1);
}

function rankingRow(solution: ComparedSolution, index: number, look: Look): (Cell | string)[] {
  const { green, yellow, dim } = look.chalk;
  const { name, finding, ratio, verdict, ok } = solution;
  const start = [{ text: label(index), paint: dim }, name];
  if (!ratio)
    return [...start, "", "", "", { text: `failed: ${verdict}`, paint: verdictPaint(verdict, ok, look) }];
  const figures = [
    formatDuration(solution.cpuMs),
    formatDuration(workMs(solution)),
    formatSize(solution.memoryBytes),
  ].map((text) => ({ text, right: true }));
  const paint = finding === "faster" ? green : finding === "slower" ? yellow : dim;
  return [
    ...start,
    ...figures,
    {
      text: finding === "baseline" ? finding : `${formatRatio(ratio).replace(/[()]/g, "")} ${finding}`,
      paint,
    },
    ...(verdict === "SKIP" ? [{ text: "not checked", paint: yellow }] : []),
  ];
}

function caseCell(solution: ComparedSolution, at: number, measuredAt: number, look: Look): Cell {
  const result = solution.cases[at];
  if (hasFailed(result))
    return { text: result.verdict, right: true, paint: verdictPaint(result.verdict, solution.ok, look) };
  if (isUndecided(result)) return { text: "?", right: true, paint: look.chalk.yellow };
  const cpuMs = solution.measured[measuredAt]?.estimate;
  return {
    text: result.verdict === "SKIP" ? "–" : String(Math.round(cpuMs ?? result.cpuMs)),
    right: true,
    paint: cpuMs === undefined ? look.chalk.dim : undefined,
  };
}

/** The measured cases, and those on which the solutions disagree: each one's first failure before any second. */
function caseTable({ solutions, measuredCases }: CompareResult, look: Look): string[] {
  const { dim } = look.chalk;
  const names = solutions[0].cases.map(({ name }) => name);
  const disputed = [...names.keys()].filter((at) => solutions.some(({ cases }) => hasFailed(cases[at])));
  const firsts = solutions.map(({ cases }) => cases.findIndex(hasFailed)).filter((at) => at >= 0);
  const shown = new Set(
    [...new Set([...firsts, ...disputed])].slice(0, Math.max(firsts.length, MOST_DISAGREEMENTS)),
  );
  const rows = [...names.entries()].filter(([at, name]) => shown.has(at) || measuredCases.includes(name));
  const labels = solutions.map((_, index) => label(index));
  const header = headerRow(["ms for each case", ...labels], labels, look);
  const body = rows.map(([at, name]) => [
    shorten(name, 36),
    ...solutions.map((solution) => caseCell(solution, at, measuredCases.indexOf(name), look)),
  ]);
  const all = formatCount(names.length, "case");
  const agreement =
    disputed.length === 0 ? `All pass all ${all}.` : `They disagree on ${disputed.length} of ${all}.`;
  const unanswered = names.filter((_, at) => solutions.some(({ cases }) => cases[at].limitsOnly)).length;
  const caveat = unanswered > 0 ? ` On ${unanswered}, the output was not checked.` : "";
  return [
    ...table([header, ...body], " "),
    dim(
      ` ${describeUndecided(solutions) ?? agreement + caveat}${rows.length < names.length ? " --html shows every case." : ""}`,
    ),
  ];
}

function growthTable({ solutions }: CompareResult, look: Look): string[] {
  const rows = solutions.flatMap(({ name, growth }) => (growth ? [[name, ...describeGrowth(growth)]] : []));
  const title = look.chalk.dim(" Growth on random inputs whose sizes are all n. These are estimates.");
  return rows.length === 0 ? [] : ["", title, ...table(rows, " ")];
}

function speedTables(result: CompareResult, look: Look): string[] {
  const figures = ["time", "work", "memory"];
  const header = headerRow(["", "", ...figures, "against the baseline"], figures, look);
  const rows = result.solutions.map((solution, index) => rankingRow(solution, index, look));
  return stack(table([header, ...rows], " "), "", caseTable(result, look));
}

function closing(result: CompareResult, look: Look): string | string[] {
  if (!result.objective)
    return result.rounds > 0
      ? dimParagraph(describeMethod(result), look)
      : "No solution passed, so none was measured.";
  return result.solutions.some(({ objective }) => objective)
    ? dimParagraph(describeScoring(result), look)
    : "No solution could be scored, so none is ranked.";
}

export function renderComparison(result: CompareResult, look: Look): string[] {
  return stack(
    heading(result, look),
    "",
    result.objective ? renderStandings(result, look) : speedTables(result, look),
    growthTable(result, look),
    renderDetails(result, look),
    "",
    closing(result, look),
  );
}
